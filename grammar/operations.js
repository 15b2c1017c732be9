/** @file Operations, the generic form, regions and blocks. */

import {closeAngle, closeColon, closeParen, closeRegion} from './brackets.js';
import {flat, list, list1, pack} from './helpers.js';
import {prettyLocation} from './locations.js';
import {anyType} from './types.js';

/**
 * Operations in a row. The token after them is the same at the top level and in any block, so they
 * are parsed in the same states everywhere, and stay reusable when an edit moves them (docs/contributing/parser.md, note 8).
 *
 * @type {($: import('./helpers.js').Symbols) => Rule}
 */
export const operations = $ => seq($._operation_run, optional($._operation_runs), $._operations_end);

/** @type {import('./helpers.js').Rules} */
export default {
  operation: $ => seq(
    optional(choice(seq(field('result', $.result_name), '='), $._results)),
    choice(
      seq($._generic_form, optional(field('location', choice($.location_attribute, prettyLocation($))))),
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

  _custom_ending: $ => choice(
    seq($._at_trailing_location, field('location', $.location_attribute)),
    field('location', prettyLocation($)),
    $._unwind,
  ),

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
    return seq('(', optional(seq(operand, optional(seq(',', list1(operand))))), closeParen($));
  },

  successor_list: $ => seq('[', list1($.block_use), ']'),

  properties: $ => seq('<', $.attribute, closeAngle($)),

  region_list: $ => seq('(', list1($.region), closeParen($)),

  // Most regions have one block, which needs no `_blocks` around it.
  region: $ => prec(1, seq(
    alias($._region_open, '{'),
    optional($._line_break), // note 6
    optional(choice(alias($._entry_block, $.block), $._blocks, $._firewall)),
    closeRegion($),
  )),

  // This rule never matches. It keeps an error within the region that it is in (note 10).
  _firewall: $ => seq(
    choice(
      $.identifier, $.value_use, $.integer, $.float, $.string, $._quote, $.operator, $.symbol_use,
      $.integer_type, $.float_type, $.index_type, $.type_alias, $.attribute_alias,
      ',', ':', '=', '->', '-', '(', ')', '[', ']', '<', '>', '{', $._group_paren,
    ),
    $._in_recovery,
  ),

  _blocks: $ => choice(
    seq(alias($._entry_block, $.block), optional($._run_end), repeat($._block_run)),
    seq($._block_run, repeat($._block_run)),
    alias(token(prec(1, '...')), '...'), // --mlir-print-skip-regions
  ),

  _entry_block: $ => operations($),

  block: $ => seq(field('label', $.block_label), optional($._line_break), optional(operations($))),

  // Runs let tree-sitter reuse many blocks or operations in one step (note 7).
  _block_run: $ => prec.right(seq($.block, repeat($.block), optional($._run_end))),

  _operation_runs: $ => seq($._operation_run, repeat($._operation_run)),

  _operation_run: $ => prec.right(seq(
    $._run_item,
    flat(3, $._run_item, repeat1($._run_items)),
    optional($._unwind),
    optional($._run_end),
  )),

  _run_items: $ => pack(5, $._run_item),

  _run_item: $ => choice($.operation, $.compiler_message),

  block_label: $ => seq(
    field('name', alias($.block_use, $.block_name)),
    optional(field('arguments', alias($._block_argument_list, $.argument_list))),
    choice(':', seq(optional($._cut_colon), $._unwind)),
  ),

  _block_argument_list: $ => seq('(', list(alias($._block_argument, $.argument)), closeParen($)),

  _block_argument: $ => seq(
    field('name', alias($.value_use, $.argument_name)),
    optional($.result_number),
    ':',
    field('type', anyType($)),
    optional(field('location', choice($.location_attribute, prettyLocation($)))),
  ),
};
