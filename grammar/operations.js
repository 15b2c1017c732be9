/** @file Operations, the generic form, regions and blocks. */

import {closeAngle, closeParen} from './brackets.js';
import {list, list1, packed} from './helpers.js';

/** @type {import('./helpers.js').Rules} */
export default {
  operation: $ => seq(
    optional(choice(seq(field('result', firstResult($)), '='), $._results)),
    choice(
      seq($._generic_form, optional(field('location', $.location_attribute))),
      seq(
        field('name', $.custom_operation_name),
        optional(field('body', $.custom_body)),
        optional($._custom_ending),
      ),
    ),
    $._end,
  ),

  // Anything but one plain result.
  _results: $ => seq(
    choice(
      seq(field('result', firstResult($)), choice($._result_count, $._next_result)),
      field('result', $.placeholder),
    ),
    repeat($._next_result),
    '=',
  ),

  _next_result: $ => seq(
    ',',
    field('result', choice(alias($.value_use, $.result_name), $.placeholder)),
    optional($._result_count),
  ),

  _result_count: $ => seq(':', alias($._unsigned, $.result_count)),

  _custom_ending: $ => choice(seq($._at_trailing_location, field('location', $.location_attribute)), $._cut),

  _generic_form: $ => seq(
    field('name', $.generic_operation_name),
    field('operands', $.operand_list),
    optional(field('successors', $.successor_list)),
    optional(field('properties', $.properties)),
    optional(field('regions', $.region_list)),
    optional(field('attributes', $.dictionary_attribute)),
    choice(seq(':', field('type', $.type)), $._cut_colon),
  ),

  // A line that stops short of its type gets a MISSING colon, and stays an operation.
  _cut_colon: $ => seq($._cut, ':'),

  operand_list: $ => {
    const operand = choice(seq($.value_use, optional($.result_number)), $.placeholder);
    return seq('(', list(operand), closeParen($));
  },

  successor_list: $ => seq('[', list1($.block_use), ']'),

  properties: $ => seq('<', $.attribute, closeAngle($)),

  region_list: $ => seq('(', list1($.region), closeParen($)),

  region: $ => seq(
    alias($._region_open, '{'),
    optional($._blocks),
    choice(alias($._region_close, '}'), $._cut_region),
  ),

  _cut_region: $ => seq($._cut, alias($._region_close, '}')),

  _blocks: $ => choice(
    seq(choice(alias($._entry_block, $.block), $.block), repeat($.block)),
    '...', // --mlir-print-skip-regions
  ),

  _entry_block: $ => operations($),

  block: $ => seq(field('label', $.block_label), optional(operations($))),

  // tree-sitter never reuses the nodes of a repetition, so an edit would cost one step for each
  // operation of the block. It does reuse these runs, which the scanner ends where the text's
  // hash says so: an edit moves no other run's boundary.
  _operation_run: $ => seq($._operations, $._run_end),

  _operations: $ => seq($.operation, optional(packed(4, $.operation))),

  block_label: $ => seq(
    field('name', alias($.block_use, $.block_name)),
    optional(field('arguments', alias($._block_argument_list, $.argument_list))),
    choice(':', $._cut_colon),
  ),

  _block_argument_list: $ => seq('(', list(alias($._block_argument, $.argument)), closeParen($)),

  _block_argument: $ => seq(
    field('name', alias($.value_use, $.argument_name)),
    optional($.result_number),
    ':',
    field('type', $.type),
    optional(field('location', $.location_attribute)),
  ),
};

/**
 * One or more operations.
 *
 * @param {import('./helpers.js').Symbols} $
 * @returns {Rule}
 */
function operations($) {
  return choice($._operations, seq(repeat1($._operation_run), optional($._operations)));
}

/** @type {($: import('./helpers.js').Symbols) => Rule} */
const firstResult = $ => alias($._first_result, $.result_name);
