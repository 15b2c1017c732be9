/**
 * @file Closing brackets that a half-typed line may lack. The scanner sends `_cut` where the next
 * line starts an operation, and the parser then inserts the bracket as MISSING.
 */

/** @typedef {import('./helpers.js').Symbols} Symbols */

/** @type {($: Symbols) => Rule} */
export const closeParen = $ => choice(')', $._cut_paren);

/** @type {($: Symbols) => Rule} */
export const closeSquare = $ => choice(']', $._cut_square);

/** @type {($: Symbols) => Rule} */
export const closeAngle = $ => choice('>', $._cut_angle);

/** @type {($: Symbols) => Rule} */
export const closeBrace = $ => choice('}', $._cut_brace);

/** @type {import('./helpers.js').Rules} */
export default {
  _cut_paren: $ => seq($._cut, ')'),

  _cut_square: $ => seq($._cut, ']'),

  _cut_angle: $ => seq($._cut, '>'),

  // A `}` that starts a line may be the region's, so `_cut` comes before each of them. Only in
  // this state does the scanner learn that it was not.
  _cut_brace: $ => seq($._cut, alias($._brace_after_cut, '}')),
};
