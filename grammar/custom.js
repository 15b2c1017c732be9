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
  // `vector(%n)`, `array<4 x i8>` and `%a < %b`, and before the pretty location of an argument.
  _words: $ => choice(
    seq(optional($._at_plain_token), choice(
      $.identifier,
      prec(1, seq(alias($.identifier, $.attribute_name), choice('=', $.angle_group))),
    )),
    seq(alias('attributes', $.identifier), $.dictionary_attribute),
    seq($._at_plain_token, choice(alias(/<-?|>=?/, $.operator), prettyLocation($))),
  ),

  // `%i = %start`, and `%outer as %inner` or `%outer -> %inner`, before a region.
  _binding: $ => seq(
    $._at_argument,
    optional(prec(1, seq($.value_use, optional($.result_number), choice(alias('as', $.identifier), '->')))),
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
      ':',
      optional(choice(
        field('type', choice($.type, $.stripped_type)),
        seq($._at_function_type, field('type', $.type)),
      )),
    )),
    optional(field('attributes', $.dictionary_attribute)),
    optional(field('location', $.location_attribute)),
  )),

  // A dialect's type without its `!dialect.` prefix, or without its name too.
  stripped_type: $ => prec.right(2, choice(
    seq(optional($._at_plain_token), field('name', $.identifier), optional(field('body', $.angle_group))),
    field('body', $.angle_group),
  )),

  paren_group: $ => seq(alias($._group_paren, '('), flat(1, $._item, items($)), closeParen($)),

  // `[0, 4)` is a range.
  square_group: $ => seq('[', optional(items($)), choice(closeSquare($), ')')),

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
