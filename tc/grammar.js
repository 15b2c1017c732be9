/**
 * @file Linalg's Tensor Comprehension language, which `mlir-linalg-ods-gen` read.
 * @license MIT
 */

import {list, list1} from '../grammar/helpers.js';

const PRECEDENCE = {sum: 1, product: 2, negation: 3};

export default grammar({
  name: 'linalg_tc',

  extras: $ => [/[ \t\r\n\x00]/, $.comment],

  word: $ => $.identifier,

  supertypes: $ => [$.expression, $.affine_expression, $.attribute_type],

  rules: {
    source_file: $ => repeat($.definition),

    definition: $ => seq(
      'ods_def', '<', field('class', alias($.identifier, $.class_name)), '>',
      optional(field('interfaces', $.interface_list)),
      ':', 'def', field('name', $.identifier),
      field('inputs', $.tensor_list),
      alias(/-[ \t]*>/, '->'),
      field('outputs', $.tensor_list),
      optional(field('attributes', $.attribute_list)),
      optional(field('documentation', $.doc_string)),
      field('body', $.body),
    ),

    interface_list: $ => seq('implements_interface', '<', list1(alias($.identifier, $.class_name)), '>'),

    tensor_list: $ => seq('(', list1($.tensor), ')'),

    tensor: $ => seq(
      field('name', alias($.identifier, $.tensor_name)), ':', element($), field('shape', $.index_list),
    ),

    attribute_list: $ => seq('attr', '(', list1($.attribute), ')'),

    attribute: $ => seq(
      field('name', alias($.identifier, $.attribute_name)),
      optional(field('optional', alias('?', $.optional_marker))),
      ':', field('type', $.attribute_type),
    ),

    attribute_type: $ => choice($.scalar_type, $.vector_type, $.array_type),

    scalar_type: $ => element($),

    vector_type: $ => seq(field('shape', $.dimension_list), element($)),

    array_type: $ => seq(element($), '[', ']'),

    dimension_list: _ => /[0-9]+\s*x(\s*[0-9]+\s*x)*/,

    body: $ => seq('{', repeat($.statement), '}'),

    statement: $ => seq(list(field('left', $.tensor_access)), '=', list(field('right', $.expression)), ';'),

    expression: $ => choice($.tensor_access, $.call),

    // Indices hold no call and arguments nothing else, so the shape tells a tensor from a function.
    tensor_access: $ => seq(field('name', alias($.identifier, $.tensor_name)), field('indices', $.index_list)),

    call: $ => seq(
      field('function', $.identifier),
      choice(
        field('arguments', $.argument_list),
        seq(
          field('reduction', $.reduction),
          field('arguments', choice($.argument_list, alias($._no_arguments, $.argument_list))),
        ),
      ),
    ),

    reduction: $ => seq('<', list($.affine_expression), '>'),

    argument_list: $ => seq('(', list1($.expression), ')'),

    _no_arguments: _ => seq('(', ')'),

    index_list: $ => seq('(', list($.affine_expression), ')'),

    affine_expression: $ => choice(
      $.integer,
      alias($.identifier, $.affine_variable),
      $.attribute_access,
      $.affine_unary_expression,
      $.affine_binary_expression,
      $.affine_parenthesized_expression,
    ),

    attribute_access: $ => seq(
      field('name', alias($.identifier, $.attribute_name)), '[', list1(field('index', $.integer)), ']',
    ),

    affine_unary_expression: $ => prec(PRECEDENCE.negation, seq(
      field('operator', '-'), field('operand', $.affine_expression),
    )),

    affine_binary_expression: $ => {
      /** @type {(...operators: string[]) => Rule} */
      const binary = (...operators) => seq(
        field('left', $.affine_expression),
        field('operator', choice(...operators)),
        field('right', $.affine_expression),
      );
      return choice(
        prec.left(PRECEDENCE.sum, binary('+', '-')),
        prec.left(PRECEDENCE.product, binary('*', 'floordiv', 'ceildiv', 'mod')),
      );
    },

    affine_parenthesized_expression: $ => seq('(', $.affine_expression, ')'),

    doc_string: _ => /"""([^"]|"[^"]|""[^"])*"""/,

    comment: _ => /\/\/[^\r\n]*/,

    integer: _ => /[0-9]+/,

    // The dash is part of a name: `w-1` is one.
    identifier: _ => /[A-Za-z_][A-Za-z0-9_-]*/,
  },
});

/**
 * @param {import('../grammar/helpers.js').Symbols} $
 * @returns {Rule}
 */
function element($) {
  return field('element', alias($.identifier, $.element_type));
}
