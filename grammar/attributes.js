/** @file Builtin attributes, except elements, affine structures and locations. */

import {closeAngle, closeBrace, closeSquare} from './brackets.js';
import {list, list1} from './helpers.js';
import {anyType} from './types.js';

/** @type {import('./helpers.js').Rules} */
export default {
  attribute: $ => choice(
    $.unit_attribute,
    $.boolean,
    $.integer_attribute,
    $.float_attribute,
    $.string_attribute,
    $.symbol_reference,
    $.array_attribute,
    $.dictionary_attribute,
    $.dense_array_attribute,
    alias($._bracket_array, $.dense_array_attribute),
    $.dense_elements_attribute,
    $.sparse_elements_attribute,
    $.dense_resource_attribute,
    $.opaque_elements_attribute,
    $.distinct_attribute,
    $.strided_layout_attribute,
    $.affine_map_attribute,
    $.affine_set_attribute,
    $.location_attribute,
    $.dialect_attribute,
    $.attribute_alias,
    $.type,
  ),

  unit_attribute: _ => 'unit',

  // The sign is part of a number that it touches, and a token of its own otherwise.
  integer_attribute: $ => typed($, seq(optional('-'), field('value', $.integer))),

  float_attribute: $ => typed($, seq(optional('-'), field('value', $.float))),

  string_attribute: $ => typed($, field('value', $._string)),

  symbol_reference: $ => seq($.symbol_use, optional($._nested_symbols)),

  _nested_symbols: $ => prec.right(repeat1(seq(alias(/:[ \t]*:/, '::'), $.symbol_use))),

  array_attribute: $ => seq('[', optional($._attributes), closeSquare($)),

  _attributes: $ => list1($.attribute),

  dictionary_attribute: $ => seq('{', optional($._named_attributes), closeBrace($)),

  _named_attributes: $ => list1($.named_attribute),

  named_attribute: $ => seq(field('name', $._key), optional(seq('=', field('value', $.attribute)))),

  _key: $ => choice(alias($.identifier, $.attribute_name), $._string),

  distinct_attribute: $ => seq('distinct', $._distinct_parameters, closeAngle($)),

  _distinct_parameters: $ => seq(
    '[', field('id', alias($._unsigned, $.integer)), ']',
    '<', optional(field('value', $.attribute)),
  ),

  strided_layout_attribute: $ => seq('strided', '<', $._strided_parameters, '>'),

  _strided_parameters: $ => seq(
    field('strides', $.stride_list),
    optional(seq(',', 'offset', ':', field('offset', $._stride))),
  ),

  // How LLVM 15 spelled a strided layout in a memref.
  _bare_strided_layout: $ => seq(
    'offset', ':', field('offset', $._stride), ',',
    'strides', ':', field('strides', $.stride_list),
  ),

  stride_list: $ => seq('[', list($._stride), ']'),

  _stride: $ => choice(alias('?', $.dynamic_size), $.integer, seq('-', $.integer)),
};

/**
 * @param {import('./helpers.js').Symbols} $
 * @param {Rule} value
 * @returns {Rule}
 */
function typed($, value) {
  return seq(value, optional(seq(':', field('type', anyType($)))));
}
