/** @file The top level: operations, alias definitions and file metadata. */

import {closeBrace} from './brackets.js';
import {list, packed} from './helpers.js';

/** @type {import('./helpers.js').Rules} */
export default {
  // `_unwind` is never sent here. Being valid makes this a place where error recovery resumes.
  source_file: $ => seq(optional($._unwind), repeat($._statement_run)),

  // See `_operation_run`.
  _statement_run: $ => prec.right(seq(
    $._statement,
    optional(packed(4, $._statement)),
    optional(choice($._run_end, $._unwind)),
  )),

  _statement: $ => choice(
    $.operation,
    $.attribute_alias_definition,
    $.type_alias_definition,
    $.file_metadata,
  ),

  attribute_alias_definition: $ => seq(
    field('name', alias($.attribute_alias, $.attribute_alias_name)),
    '=',
    field('value', $.attribute),
    $._end,
  ),

  type_alias_definition: $ => seq(
    field('name', alias($.type_alias, $.type_alias_name)),
    '=',
    optional('type'), // before LLVM 15
    field('value', $.type),
    $._end,
  ),

  file_metadata: $ => seq('{-#', list($.metadata_section), choice(seq(optional($._cut), '#-}'), $._unwind)),

  metadata_section: $ => seq(
    field('name', alias($.identifier, $.attribute_name)),
    ':', '{', list($.resource_group), closeBrace($),
  ),

  resource_group: $ => seq(
    field('name', alias($.identifier, $.attribute_name)),
    ':', '{', list($.resource), closeBrace($),
  ),

  resource: $ => seq(
    field('name', $._key),
    ':',
    field('value', choice($._string, alias($._long_string, $.string), $.boolean)),
  ),
};
