/** @file Comments, and those that LLVM's test tools read. */

import {flat, pack} from './helpers.js';

/** @type {import('./helpers.js').Rules} */
export default {
  comment: _ => /\/\/[^\r\n]*/,

  // The text between the children has no node, and belongs to the comment.
  directive_comment: $ => seq($._directive_start, directive($), $._directive_end),

  // The same comment as an ordinary item of a body. This saves a node for each token of a body
  // (docs/contributing/parser.md, note 12).
  _body_directive: $ => seq($._directive_start, $._directive, $._directive_end),

  _directive: $ => directive($),

  _long_pattern: $ => repeat1($._pattern_parts),

  _pattern_parts: $ => pack(8, $._pattern_part),

  _pattern_part: $ => choice(
    $.check_variable,
    field('definition', alias($._check_definition, $.check_variable)),
    field('numeric', alias($._check_numeric, $.check_variable)),
    $.check_regex,
    ...patternTokens($),
    $._directive_start, // never sent here; as for `_body_directive`, it saves a node for each token
  ),
};

/** @type {($: import('./helpers.js').Symbols) => Rule} */
const directive = $ => choice(
  seq(field('name', $.lit_directive), optional($.shell_command)),
  seq(field('name', $.check_directive), flat(14, $._pattern_part, $._long_pattern)),
  seq(field('name', alias($._literal_check_directive, $.check_directive)), repeat(choice(...patternTokens($)))),
  seq(field('name', $.diagnostic_directive), optional($.diagnostic_message)),
);

/**
 * The code in a pattern. These are kinds of their own, so that no query or tool takes them for code.
 *
 * @type {($: import('./helpers.js').Symbols) => RuleOrLiteral[]}
 */
export const patternTokens = $ => [
  $.pattern_operation,
  $.pattern_builtin_type,
  $.pattern_type,
  $.pattern_attribute,
  $.pattern_constant,
  $.pattern_symbol,
  $.pattern_value,
  $.pattern_block,
  $.pattern_keyword,
  $.pattern_number,
  $.pattern_string,
  $._pattern_text,
];
