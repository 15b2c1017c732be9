/** @file The scanner's tokens, in the order of `Token` in src/scanner/scan.h. */

import {patternTokens} from './comments.js';

/**
 * A name that starts with `_at` is a marker: it has no width, and tells the parser what the
 * scanner saw ahead.
 *
 * @param {import('./helpers.js').Symbols} $
 * @returns {RuleOrLiteral[]}
 */
export default $ => [
  // Comments.
  $.split_marker,
  $.dump_header,
  $._directive_start,
  $.lit_directive,
  $.check_directive,
  $._literal_check_directive,
  $.diagnostic_directive,
  $.shell_command,
  $.check_variable,
  $._check_definition,
  $._check_numeric,
  $.check_regex,
  ...patternTokens($),
  $.diagnostic_message,
  $._directive_end,

  // Where statements start and end.
  $.result_name,
  $.custom_operation_name,
  $.generic_operation_name,
  $._end,
  $._run_end,
  $._operations_end,
  $._at_stray_label,
  $._cut,
  $._unwind,
  $._brace_after_cut,
  $._stray_text,

  // What an item of a custom body is.
  $._region_open,
  $._line_break,
  $._region_close,
  $._brace_group_open,
  $._argument_list_open,
  $.symbol_name,
  $._at_continuation,
  $._at_plain_token,
  $._at_name,
  $._at_function_type,
  $._at_trailing_location,

  // Types without a prefix, and what stands within a dialect's type.
  $._at_types,
  $._at_type_name,
  $._at_key,
  $._at_plain_value,
  $._at_dimensions,

  // What only a log holds.
  $.message_location,
  $.message_severity,
  $._message_text,
  $._pretty_location,
  $._pretty_alias,

  // Literals.
  $.elements_payload,
  $._long_string,
  $._long_string_tail,
  $._at_short_string_tail,
  $._slashes,

  // Never sent: the scanner only asks whether they are valid.
  $._in_string,
  $._in_recovery,
];
