/**
 * @file Closing brackets that a half-typed line may lack.
 *
 * Where the next line starts an operation, the scanner sends `_cut` and then `_unwind`. Nothing
 * takes `_unwind` straight after `_cut`, so the parser reports the innermost bracket as MISSING,
 * or wraps an unfinished part in an ERROR. Every outer bracket then closes on `_unwind` alone:
 * one round of error recovery is predictable, and several in a row are not.
 */

/** @typedef {import('./helpers.js').Symbols} Symbols */

/** @type {($: Symbols) => Rule} */
export const closeParen = $ => choice(')', $._cut_paren, $._unwind);

/** @type {($: Symbols) => Rule} */
export const closeSquare = $ => choice(']', $._cut_square, $._unwind);

/** @type {($: Symbols) => Rule} */
export const closeAngle = $ => choice('>', $._cut_angle, $._unwind);

/** @type {($: Symbols) => Rule} */
export const closeBrace = $ => choice('}', $._cut_brace, $._unwind);

/** @type {($: Symbols) => Rule} */
export const closeColon = $ => choice($._cut_colon, $._unwind);

/** @type {import('./helpers.js').Rules} */
export default {
  _cut_paren: $ => seq($._cut, ')'),

  _cut_square: $ => seq($._cut, ']'),

  _cut_angle: $ => seq($._cut, '>'),

  _cut_colon: $ => seq($._cut, ':'),

  // A `}` that starts a line may be the region's, so `_cut` comes before each of them. Only in
  // this state does the scanner learn that it was not.
  _cut_brace: $ => seq($._cut, alias($._brace_after_cut, '}')),
};
