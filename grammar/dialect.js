/**
 * @file Dialect types and attributes. LLVM finds the end of their `<...>` by a byte scan, so all
 * that is certain inside is that brackets nest and that strings and `->` are units.
 *
 * The two have the same nodes but separate rules, because a bare word is mostly a type within a type, as in
 * `!x.list<int>`, and a flag within an attribute, as in `#x.mode<fast>` (docs/contributing/parser.md, note 13).
 */

import {closeAngle, closeBrace, closeParen, closeSquare} from './brackets.js';
import {pack} from './helpers.js';

/** @typedef {import('./helpers.js').Symbols} Symbols */

const TOUCHING_ANGLE = token.immediate(prec(1, '<'));
const SIZE = /[0-9]+|\?/;

/** @type {import('./helpers.js').Rules} */
export default {
  dialect_type: $ => named($.dialect_type_name, $.type_alias, typeBody($)),

  dialect_attribute: $ => seq(
    named($.dialect_attribute_name, $.attribute_alias, $.dialect_body),
    optional(seq(':', field('type', $.type))),
  ),

  _untyped_dialect_attribute: $ => named($.dialect_attribute_name, $.attribute_alias, $.dialect_body),

  // A dialect's type without its `!dialect.` prefix.
  stripped_type: $ => prec.right(2, seq(
    field('name', $.identifier),
    optional(field('body', alias($._type_angle_group, $.angle_group))),
  )),

  dialect_body: $ => seq(TOUCHING_ANGLE, optional(items($)), closeAngle($)),

  _dialect_items: $ => pack(5, $._dialect_item),

  _dialect_item: $ => choice(
    ...commonItems($),
    prec(1, seq(alias($.identifier, $.attribute_name), '=')),
    alias($._glued_dimensions, $.dimension_list),
    alias($._dialect_paren_group, $.paren_group),
    alias($._dialect_square_group, $.square_group),
    alias($._dialect_angle_group, $.angle_group),
    alias($._dialect_brace_group, $.brace_group),
  ),

  _dialect_paren_group: $ => seq('(', optional(items($)), closeParen($)),

  _dialect_square_group: $ => seq('[', optional(items($)), closeSquare($)),

  _dialect_angle_group: $ => seq('<', optional(items($)), closeAngle($)),

  _dialect_brace_group: $ => seq('{', optional(items($)), closeBrace($)),

  _type_body: $ => seq(TOUCHING_ANGLE, optional($._type_parameters), closeAngle($)),

  // What follows a shape's element is read as attributes are, as in a memref. That more sizes may follow the
  // first tells the scanner where the element stands.
  _type_parameters: $ => choice(
    prec(2, seq(dimensions($), optional(looseDimensions($)), optional(items($)))),
    typeItems($),
  ),

  _type_items: $ => pack(4, $._type_item),

  _type_item: $ => choice(
    ...commonItems($),
    seq($._at_plain_value, '=', $.identifier),
    dimensions($),
    $.none_type,
    $.token_type,
    alias($._type_paren_group, $.paren_group),
    alias($._type_square_group, $.square_group),
    alias($._type_angle_group, $.angle_group),
    alias($._type_brace_group, $.brace_group),
  ),

  _type_paren_group: $ => seq('(', optional(typeItems($)), closeParen($)),

  _type_square_group: $ => seq('[', optional(typeItems($)), closeSquare($)),

  _type_angle_group: $ => seq('<', optional($._type_parameters), closeAngle($)),

  _type_brace_group: $ => seq('{', optional(typeItems($)), closeBrace($)),

  // `4 x 8 x`, `*x`, and the `x` of `[4]xf32`.
  _loose_dimensions: _ => token(seq(
    optional(seq(choice(SIZE, '*'), / */)),
    'x',
    repeat(seq(/ */, SIZE, / *x/)),
  )),

  // Any byte that starts no other token.
  punctuation: _ => /[^ \t\r\n\x00"<>()\[\]{}A-Za-z0-9_,=:+*|?-]/,
};

/** @type {($: Symbols) => Rule} */
export const typeBody = $ => alias($._type_body, $.dialect_body);

/** @type {($: Symbols) => Rule} */
const items = $ => repeat1($._dialect_items);

/** @type {($: Symbols) => Rule} */
const typeItems = $ => repeat1($._type_items);

/** @type {($: Symbols) => Rule} */
const looseDimensions = $ => seq($._at_dimensions, alias($._loose_dimensions, $.dimension_list));

/** @type {($: Symbols) => Rule} */
const dimensions = $ => choice(alias($._glued_dimensions, $.dimension_list), looseDimensions($));

/** @type {($: Symbols) => RuleOrLiteral[]} */
const commonItems = $ => [
  $.identifier,
  prec(1, seq(alias($.identifier, $.attribute_name), alias($._dialect_angle_group, $.angle_group))),
  seq($._at_key, alias($.identifier, $.attribute_name)),
  seq($._at_type_name, $.stripped_type),
  $.integer,
  $.float,
  $._string,
  $.boolean,
  $.integer_type,
  $.float_type,
  $.index_type,
  $.type_alias,
  $.dialect_type,
  $.attribute_alias,
  alias($._untyped_dialect_attribute, $.dialect_attribute),
  $.symbol_reference,
  alias($._body_directive, $.directive_comment),
  ',', '=', ':', '->',
  alias(/[-+*|?]/, $.operator),
  $.punctuation,
  alias($._slashes, $.punctuation),
];

/**
 * A name with a dot, or any name that a body touches.
 *
 * @param {SymbolRule<string>} dotted
 * @param {SymbolRule<string>} undotted
 * @param {Rule} body
 * @returns {Rule}
 */
function named(dotted, undotted, body) {
  return choice(
    seq(field('name', dotted), optional(field('body', body))),
    seq(field('name', alias(undotted, dotted)), field('body', body)),
  );
}
