/** @file Operations, the generic form, regions and blocks. */

import {closeAngle, closeColon, closeParen} from './brackets.js';
import {list, list1, packed} from './helpers.js';

/** @type {import('./helpers.js').Rules} */
export default {
  operation: $ => seq(
    optional(choice(seq(field('result', $.result_name), '='), $._results)),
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
      seq(field('result', $.result_name), choice($._result_count, $._next_result)),
      field('result', $.placeholder),
    ),
    repeat($._next_result),
    '=',
  ),

  _next_result: $ => seq(
    ',',
    field('result', choice($.result_name, $.placeholder)),
    optional($._result_count),
  ),

  _result_count: $ => seq(':', alias($._unsigned, $.result_count)),

  _custom_ending: $ => choice(seq($._at_trailing_location, field('location', $.location_attribute)), $._unwind),

  _generic_form: $ => seq(
    field('name', $.generic_operation_name),
    field('operands', $.operand_list),
    optional(choice(field('properties', $.properties), $._control_flow)),
    optional(field('attributes', $.dictionary_attribute)),
    choice(seq(':', field('type', $.type)), closeColon($)),
  ),

  // Successors or regions, with the properties that may stand between them.
  _control_flow: $ => {
    const properties = optional(field('properties', $.properties));
    const regions = field('regions', $.region_list);
    return choice(
      seq(field('successors', $.successor_list), properties, optional(regions)),
      seq(properties, regions),
    );
  },

  operand_list: $ => {
    const operand = choice(seq($.value_use, optional($.result_number)), $.placeholder);
    return seq('(', list(operand), closeParen($));
  },

  successor_list: $ => seq('[', list1($.block_use), ']'),

  properties: $ => seq('<', $.attribute, closeAngle($)),

  region_list: $ => seq('(', list1($.region), closeParen($)),

  region: $ => seq(
    alias($._region_open, '{'),
    optional(choice($._blocks, $._firewall)),
    choice(alias($._region_close, '}'), $._cut_region, $._unwind),
  ),

  // Never matched. Error recovery pops to the nearest state that takes the offending token, and a
  // custom body takes nearly any: this stops it from popping out of the region to get there.
  _firewall: $ => seq(
    choice(
      $.identifier, $.value_use, $.integer, $.float, $.string, $._quote, $.operator, $.symbol_use,
      $.integer_type, $.float_type, $.index_type, $.type_alias, $.attribute_alias,
      ',', ':', '=', '->', '-', '(', ')', '[', ']', '<', '>', '{', $._group_paren,
    ),
    $._in_recovery,
  ),

  _cut_region: $ => seq($._cut, alias($._region_close, '}')),

  _blocks: $ => choice(
    seq(choice(alias($._entry_block, $.block), $.block), repeat($.block)),
    alias(token(prec(1, '...')), '...'), // --mlir-print-skip-regions
  ),

  _entry_block: $ => repeat1($._operation_run),

  block: $ => seq(field('label', $.block_label), repeat($._operation_run)),

  // tree-sitter never reuses the nodes of a repetition, so an edit would cost one step for each
  // operation of the block. It does reuse these runs, which the scanner ends where the text's
  // hash says so: an edit moves no other run's boundary.
  _operation_run: $ => prec.right(seq($.operation, optional(packed(4, $.operation)), optional($._run_end))),

  block_label: $ => seq(
    field('name', alias($.block_use, $.block_name)),
    optional(field('arguments', alias($._block_argument_list, $.argument_list))),
    choice(':', closeColon($)),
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
