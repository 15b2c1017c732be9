/** @file Source locations. */

import {closeAngle, closeParen} from './brackets.js';
import {list} from './helpers.js';

/**
 * A location as `--mlir-pretty-debuginfo` prints it, with no `loc(...)` around it.
 *
 * @type {($: import('./helpers.js').Symbols) => Rule}
 */
export const prettyLocation = $ => alias($._pretty_location, $.pretty_location);

/** @type {import('./helpers.js').Rules} */
export default {
  location_attribute: $ => seq('loc', '(', $.location, closeParen($)),

  location: $ => choice(
    $.unknown_location,
    $.file_location,
    $.name_location,
    $.callsite_location,
    $.fused_location,
    $.attribute_alias,
    alias($._untyped_dialect_attribute, $.dialect_attribute),
  ),

  unknown_location: _ => 'unknown',

  file_location: $ => seq(
    field('file', $._string),
    ':', field('line', number($)),
    optional(seq(':', field('column', number($)), optional($._range_end))),
  ),

  _range_end: $ => seq('to', optional(field('end_line', number($))), ':', field('end_column', number($))),

  name_location: $ => seq(field('name', $._string), optional(seq('(', field('child', $.location), ')'))),

  callsite_location: $ => seq(
    'callsite', '(', field('callee', $.location), 'at', field('caller', $.location), ')',
  ),

  fused_location: $ => seq('fused', $._fused_parameters, ']'),

  _fused_parameters: $ => seq(
    optional(seq('<', field('metadata', $.attribute), closeAngle($))),
    '[', list($.location),
  ),
};

/** @type {($: import('./helpers.js').Symbols) => Rule} */
const number = $ => alias($._unsigned, $.integer);
