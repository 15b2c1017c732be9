/**
 * @file Closing brackets that a half-typed line may lack.
 *
 * Each is one of three things: the bracket itself; the bracket after a cut, where the parser then
 * reports it as MISSING; or an unwind, which closes it silently. docs/contributing/parser.md, note 9, tells why.
 */

/** @typedef {import('./helpers.js').Symbols} Symbols */

/** @type {($: Symbols) => Rule} */
export const closeParen = $ => choice(')', $._cut_paren, $._unwind);

/** @type {($: Symbols) => Rule} */
export const closeSquare = $ => choice(']', $._cut_square, $._unwind);

/** @type {($: Symbols) => Rule} */
export const closeAngle = $ => choice('>', $._cut_angle);

/** @type {($: Symbols) => Rule} */
export const closeBrace = $ => choice('}', $._cut_brace, $._unwind);

/** @type {($: Symbols) => Rule} */
export const closeColon = $ => choice($._cut_colon, $._unwind);

/** @type {($: Symbols) => Rule} */
export const closeRegion = $ => choice(alias($._region_close, '}'), $._cut_region, $._unwind);

/** @type {import('./helpers.js').Rules} */
export default {
  _cut_paren: $ => seq($._cut, ')'),

  _cut_square: $ => seq($._cut, ']'),

  _cut_angle: $ => choice(seq($._cut, '>'), $._unwind),

  _cut_colon: $ => seq($._cut, ':'),

  _cut_region: $ => seq($._cut, alias($._region_close, '}')),

  // A `}` that starts a line may close the region, so the scanner sends a cut before it. That this
  // token is valid after the cut tells the scanner that the brace closes a dictionary or a group.
  _cut_brace: $ => seq($._cut, alias($._brace_after_cut, '}')),
};
