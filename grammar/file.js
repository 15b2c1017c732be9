/** @file The top level: operations, alias definitions and file metadata. */

import {closeBrace, closeRegion} from './brackets.js';
import {list} from './helpers.js';
import {operations} from './operations.js';
import {anyType} from './types.js';

/** @type {import('./helpers.js').Rules} */
export default {
  // `_unwind` is never sent here. Because it is valid, error recovery can resume here (docs/contributing/parser.md, note 9).
  source_file: $ => seq(optional($._unwind), repeat(choice(
    operations($),
    $._definition_run,
    $.dump_header,
    $._stray_blocks,
  ))),

  // A run, as of operations (note 7).
  _definition_run: $ => prec.right(seq(
    $._definition,
    repeat($._definition),
    optional(choice($._run_end, $._unwind)),
  )),

  _definition: $ => choice($.attribute_alias_definition, $.type_alias_definition, $.file_metadata),

  // Blocks outside any region are one error, a missing `{`, and not one for each label (note 8).
  _stray_blocks: $ => seq($._missing_brace, $._unwind, $._blocks, closeRegion($)),

  _missing_brace: $ => seq($._at_stray_label, '{'),

  // What a compiler printed between the dumps of a log, with its excerpt and any operation that it quotes.
  compiler_message: $ => seq(
    optional(field('location', $.message_location)),
    field('severity', $.message_severity),
    $._message_text,
  ),

  attribute_alias_definition: $ => seq(
    field('name', alias($.attribute_alias, $.attribute_alias_name)),
    '=',
    field('value', choice($.attribute, alias($._pretty_alias, $.pretty_location))),
    definitionEnd($),
  ),

  type_alias_definition: $ => seq(
    field('name', alias($.type_alias, $.type_alias_name)),
    '=',
    optional('type'), // before LLVM 15
    field('value', anyType($)),
    definitionEnd($),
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

/**
 * No location is ever sent here. Allowing one lets the value share its parse states with the type of
 * a generic operation.
 *
 * @type {($: import('./helpers.js').Symbols) => Rule}
 */
const definitionEnd = $ => seq(optional($._pretty_location), $._end);
