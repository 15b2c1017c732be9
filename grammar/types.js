/** @file Builtin types. */

import {closeAngle, closeParen} from './brackets.js';
import {typeBody} from './dialect.js';
import {list, list1} from './helpers.js';

const GAP = /([ \t\r\n\x00]|\/\/[^\r\n]*[\r\n])*/;
const SIZE = /[0-9]+/;

/**
 * Where only a type can stand, any word is taken for one. The tree around a builtin type that is newer than
 * this grammar then stays whole, and the library reports the word.
 *
 * @type {($: import('./helpers.js').Symbols) => Rule}
 */
export const anyType = $ => choice($.type, $.unknown_type);

/** @type {import('./helpers.js').Rules} */
export default {
  type: $ => choice(
    $.integer_type,
    $.float_type,
    $.index_type,
    $.none_type,
    $.token_type,
    $.complex_type,
    $.tuple_type,
    $.function_type,
    $.tensor_type,
    $.memref_type,
    $.vector_type,
    $.dialect_type,
    $.type_alias,
    $.placeholder,
  ),

  integer_type: _ => /[su]?i[0-9]+/,

  // `mxi8` is a fixed-point number, which LLVM added after release 22.
  float_type: _ => /bf16|tf32|mxi8|f(16|32|64|80|128)|f[468]E[0-9]M[0-9](B11)?(FN(UZ?)?)?/,

  index_type: _ => 'index',

  none_type: _ => 'none',

  token_type: _ => 'token', // after LLVM 22

  unknown_type: $ => seq(field('name', $.identifier), optional(field('body', typeBody($)))),

  complex_type: $ => seq('complex', '<', field('element', anyType($)), closeAngle($)),

  tuple_type: $ => seq('tuple', $._tuple_parameters, closeAngle($)),

  _tuple_parameters: $ => seq('<', list(field('element', anyType($)))),

  // A result that is itself a function needs parentheses, so `(` after the arrow opens a list.
  function_type: $ => seq(
    field('inputs', $.type_list),
    '->',
    field('results', choice(alias($._result_type_list, $.type_list), anyType($))),
  ),

  type_list: $ => seq('(', optional($._types), closeParen($)),

  _types: $ => seq(anyType($), optional(seq(',', list1(anyType($))))),

  _result_type_list: $ => seq(alias($._group_paren, '('), optional($._types), closeParen($)),

  tensor_type: $ => seq('tensor', '<', choice(commonShaped($), $._tensor_parameters), closeAngle($)),

  _tensor_parameters: $ => choice(
    field('element', anyType($)),
    seq(field('shape', $.dimension_list), field('element', $.unknown_type)),
    seq(
      choice(shaped($, $.dimension_list), field('element', anyType($))),
      ',', optional(field('encoding', $.attribute)),
    ),
  ),

  memref_type: $ => prec(1, seq('memref', '<', choice(commonShaped($), $._memref_parameters), closeAngle($))),

  // Only its value tells whether a lone attribute is the layout or the memory space.
  _memref_parameters: $ => seq(
    choice(shaped($, $.dimension_list), field('element', anyType($))),
    repeat(seq(',', field('attribute', choice(
      $.attribute,
      alias($._bare_strided_layout, $.strided_layout_attribute),
    )))),
  ),

  vector_type: $ => seq('vector', '<', $._vector_parameters, closeAngle($)),

  _vector_parameters: $ => choice(
    shaped($, alias($._vector_dimensions, $.dimension_list)),
    field('element', anyType($)),
  ),

  // One token for the whole shape, its last `x` included: shapes are most of a model's text.
  dimension_list: _ => token(choice(seq('*', GAP, 'x'), sizes(choice(SIZE, '?')))),

  // `[4x8]` is how LLVM 15 grouped scalable sizes.
  _vector_dimensions: _ => token(sizes(choice(SIZE, /\[[ \t]*[0-9][0-9x \t]*\]/))),
};

/**
 * What most tensors and memrefs hold. It stands in their own rules, which saves a node.
 *
 * @type {($: import('./helpers.js').Symbols) => Rule}
 */
const commonShaped = $ => seq(field('shape', $.dimension_list), field('element', $.type));

/** @type {($: import('./helpers.js').Symbols, shape: Rule) => Rule} */
const shaped = ($, shape) => seq(field('shape', shape), field('element', anyType($)));

/**
 * @param {RuleOrLiteral} size
 * @returns {Rule}
 */
function sizes(size) {
  return seq(size, GAP, 'x', repeat(seq(GAP, size, GAP, 'x')));
}
