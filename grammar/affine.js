/** @file Affine maps and integer sets. */

import {list} from './helpers.js';

const PRECEDENCE = {sum: 1, product: 2, negation: 3};

/** @type {import('./helpers.js').Rules} */
export default {
  affine_map_attribute: $ => seq('affine_map', $._affine_map, '>'),

  _affine_map: $ => seq('<', variables($), '->', field('results', $.affine_result_list)),

  affine_set_attribute: $ => seq('affine_set', $._affine_set, '>'),

  _affine_set: $ => seq('<', variables($), ':', field('constraints', $.affine_constraint_list)),

  affine_dimension_list: $ => seq('(', list(alias($.identifier, $.affine_variable)), ')'),

  affine_symbol_list: $ => seq('[', list(alias($.identifier, $.affine_variable)), ']'),

  affine_result_list: $ => seq('(', list($.affine_expression), ')'),

  affine_constraint_list: $ => seq('(', list($.affine_constraint), ')'),

  // LLVM reads each comparison as two tokens, so blanks may part them.
  affine_constraint: $ => seq(
    field('left', $.affine_expression),
    field('operator', choice(alias(/>[ \t]*=/, '>='), alias(/<[ \t]*=/, '<='), alias(/=[ \t]*=/, '=='))),
    field('right', $.affine_expression),
  ),

  affine_expression: $ => choice(
    alias($.identifier, $.affine_variable),
    alias($._unsigned, $.integer),
    $.affine_unary_expression,
    $.affine_binary_expression,
    $.affine_parenthesized_expression,
  ),

  affine_unary_expression: $ => prec(PRECEDENCE.negation, seq(
    field('operator', '-'),
    field('operand', $.affine_expression),
  )),

  affine_binary_expression: $ => choice(
    prec.left(PRECEDENCE.sum, binary($, choice('+', '-'))),
    prec.left(PRECEDENCE.product, binary($, choice('*', 'floordiv', 'ceildiv', 'mod'))),
  ),

  affine_parenthesized_expression: $ => seq('(', $.affine_expression, ')'),
};

/** @type {($: import('./helpers.js').Symbols) => Rule} */
const variables = $ => seq(
  field('dimensions', $.affine_dimension_list),
  optional(field('symbols', $.affine_symbol_list)),
);

/** @type {($: import('./helpers.js').Symbols, operator: Rule) => Rule} */
const binary = ($, operator) => seq(
  field('left', $.affine_expression),
  field('operator', operator),
  field('right', $.affine_expression),
);
