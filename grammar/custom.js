/**
 * @file The body of a custom operation: typed leaves, types, attributes, balanced groups and
 * regions, in any order.
 */

import {closeAngle, closeBrace, closeParen, closeSquare} from './brackets.js';
import {flat, pack} from './helpers.js';
import {prettyLocation} from './locations.js';

const CONNECTORS = [',', '=', ':', '->'];

/** @type {import('./helpers.js').Rules} */
export default {
  custom_body: $ => seq($._body_item, flat(6, $._body_item, repeat1($._body_item))),

  // Where the operation must go on, `_at_continuation` leads to states in which it cannot end.
  _body_item: $ => choice(
    $._item,
    seq($._at_continuation, repeat(choice(...CONNECTORS)), $._term),
  ),

  _item: $ => choice(
    $._term,
    ...CONNECTORS,
    seq($._at_types, choice(',', ':', '->', $.identifier)),
    alias($._body_directive, $.directive_comment),
  ),

  _term: $ => choice(
    $.value_use,
    $.result_number,
    $.block_use,
    $.symbol_name,
    $.symbol_reference,
    $.integer,
    $.float,
    $._string,
    $.boolean,
    alias($._glued_dimensions, $.dimension_list),
    $.type,
    seq($._at_type_name, $.stripped_type),
    seq($._at_name, $.operation_reference),
    $._body_attribute,
    $.region,
    $.argument_list,
    $.paren_group,
    $.square_group,
    $.angle_group,
    $.brace_group,
    $._words,
    $._binding,
    $.operator,
  ),

  // These stand outside the `attribute` supertype: here a `: type` after one is the dialect's.
  _body_attribute: $ => choice(
    $.attribute_alias,
    alias($._untyped_dialect_attribute, $.dialect_attribute),
    $.dictionary_attribute,
    $.dense_array_attribute,
    alias($._body_dense, $.dense_elements_attribute),
    alias($._body_sparse, $.sparse_elements_attribute),
    alias($._body_dense_resource, $.dense_resource_attribute),
    $.opaque_elements_attribute,
    $.strided_layout_attribute,
    $.affine_map_attribute,
    $.affine_set_attribute,
    $.location_attribute,
  ),

  // `_at_plain_token` comes before a keyword or an angle bracket that lacks its builtin meaning here, as in
  // `vector(%n)`, `dense<auto>` and `%a < %b`, and before the pretty location of an argument.
  _words: $ => choice(
    seq(optional($._at_plain_token), choice(
      $.identifier,
      prec(1, seq(alias($.identifier, $.attribute_name), choice('=', $.angle_group))),
    )),
    seq($._at_name, $._at_key, alias($.identifier, $.attribute_name)),
    seq(alias('attributes', $.identifier), $.dictionary_attribute),
    seq($._at_plain_token, choice(alias(/<-?|>=?/, $.operator), prettyLocation($))),
  ),

  // An operation that this one names, as in `applies acme.add` and `wraps "acme.add"(%a)`. It shares its marker
  // with a binding and a key, since one more token would make a sixth of the parse states large (note 12).
  operation_reference: $ => choice($.identifier, $.string),

  // `%i = %start`, `%outer as %inner`, `%outer -> %inner` and `[...] as %inner`, before a region.
  _binding: $ => seq(
    $._at_name,
    optional(choice(
      prec(1, seq($.value_use, optional($.result_number), choice(seq(optional($._at_name), alias('as', $.identifier)), '->'))),
      alias('as', $.identifier),
    )),
    alias($._untyped_argument, $.argument),
  ),

  _untyped_argument: $ => field('name', alias($.value_use, $.argument_name)),

  argument_list: $ => seq(
    alias($._argument_list_open, '('),
    repeat(choice($.argument, prec(2, seq('=', $.value_use)), $._item)),
    closeParen($),
  ),

  argument: $ => prec.right(1, seq(
    field('name', alias($.value_use, $.argument_name)),
    optional(seq(
      optional($._at_types),
      ':',
      optional(choice(
        field('type', choice($.type, alias($._nameless_type, $.stripped_type))),
        seq($._at_type_name, field('type', $.stripped_type)),
        seq($._at_function_type, field('type', $.type)),
      )),
    )),
    optional(field('attributes', $.dictionary_attribute)),
    optional(field('location', $.location_attribute)),
  )),

  // A dialect's type without its prefix and its name, as in `%a: <4xf32>`.
  _nameless_type: $ => prec(2, field('body', $.angle_group)),

  paren_group: $ => seq(alias($._group_paren, '('), flat(3, $._item, items($)), closeParen($)),

  // `[0, 4)` is a range.
  square_group: $ => seq('[', flat(3, $._item, items($)), choice(closeSquare($), ')')),

  angle_group: $ => seq('<', optional(items($)), closeAngle($)),

  brace_group: $ => seq(alias($._brace_group_open, '{'), optional(items($)), closeBrace($)),

  _items: $ => pack(5, $._item),

  operator: _ => /[-+*/|?]|\.\.\.|==|<=|=>/,

  // Outranks the `(` of a function type: parentheses in a custom body may hold anything. A string
  // here would make this a rule with a child, at the cost of a node.
  _group_paren: _ => token(prec(1, /\(/)),

  _glued_dimensions: _ => /(([0-9]+|\?)x)+/,
};

/** @type {($: import('./helpers.js').Symbols) => Rule} */
const items = $ => repeat1($._items);
