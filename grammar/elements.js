/** @file Constants with many elements: dense, sparse, resources and dense arrays. */

import {closeAngle, closeColon} from './brackets.js';
import {list1, pack} from './helpers.js';
import {anyType} from './types.js';

/** @type {import('./helpers.js').Rules} */
export default {
  dense_elements_attribute: $ => choice(seq($._dense, $._of_type), seq($._type_first_dense, closeAngle($))),

  sparse_elements_attribute: $ => seq($._sparse, $._of_type),

  dense_resource_attribute: $ => seq($._dense_resource, $._of_type),

  // Before LLVM 16.
  opaque_elements_attribute: $ => seq($._opaque, choice($._of_type, '>')),

  // In a custom body the operation may supply the type, as `memref.global` does.
  _body_dense: $ => choice(seq($._dense, choice($._of_type, '>')), seq($._type_first_dense, closeAngle($))),

  _body_sparse: $ => seq($._sparse, choice($._of_type, '>')),

  _body_dense_resource: $ => seq($._dense_resource, choice($._of_type, '>')),

  _of_type: $ => prec(1, seq('>', optional($._at_types), ':', field('type', anyType($)))),

  _dense: $ => seq('dense', '<', optional(field('value', $._elements))),

  // The spelling of releases after LLVM 22, whose elements are whole attributes.
  _type_first_dense: $ => seq('dense', '<', field('type', $.type), choice(':', closeColon($)), field('value', $.attribute)),

  _sparse: $ => seq(
    'sparse', '<', optional(seq(field('indices', $._elements), ',', field('value', $._elements))),
  ),

  _dense_resource: $ => seq('dense_resource', '<', field('name', $._key)),

  _opaque: $ => seq('opaque', '<', field('dialect', $._string), ',', field('value', $._string)),

  dense_array_attribute: $ => seq($._array, closeAngle($)),

  _array: $ => seq('array', '<', field('type', $.type), optional(seq(':', arrayValue($)))),

  // How LLVM 15 spelled a dense array.
  _bracket_array: $ => seq($._bracket_array_start, ']'),

  _bracket_array_start: $ => seq(
    '[', ':', field('type', choice($.integer_type, $.float_type)), optional(arrayValue($)),
  ),

  _array_elements: $ => list1($._scalar_element),

  // A literal of over a kilobyte is a single token: a node for each element would cost 50 times
  // the text.
  _elements: $ => choice($._element, $.elements_payload, alias($._long_string, $.string)),

  _element: $ => choice($._scalar_element, $._string, $.complex_element, $.element_list),

  _scalar_element: $ => choice($.integer, $.float, $.boolean, seq('-', choice($.integer, $.float))),

  complex_element: $ => seq(
    alias($._group_paren, '('),
    field('real', $._scalar_element), ',', field('imaginary', $._scalar_element),
    ')',
  ),

  element_list: $ => seq('[', optional(seq($._element, repeat($._next_elements))), ']'),

  _next_elements: $ => pack(4, seq(',', $._element)),
};

/** @type {($: import('./helpers.js').Symbols) => Rule} */
const arrayValue = $ => field('value', choice($.elements_payload, alias($._array_elements, $.element_list)));
