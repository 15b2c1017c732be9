/**
 * @file Dialect types and attributes. LLVM finds the end of their `<...>` by a byte scan, so all
 * that is certain inside is that brackets nest and that strings and `->` are units.
 */

import {closeAngle, closeBrace, closeParen, closeSquare} from './brackets.js';
import {pack} from './helpers.js';

/** @type {import('./helpers.js').Rules} */
export default {
  dialect_type: $ => named($, $.dialect_type_name, $.type_alias),

  dialect_attribute: $ => seq(
    named($, $.dialect_attribute_name, $.attribute_alias),
    optional(seq(':', field('type', $.type))),
  ),

  _untyped_dialect_attribute: $ => named($, $.dialect_attribute_name, $.attribute_alias),

  dialect_body: $ => seq(token.immediate(prec(1, '<')), optional(items($)), closeAngle($)),

  _dialect_items: $ => pack(5, $._dialect_item),

  _dialect_item: $ => choice(
    $.identifier,
    prec(1, seq(
      alias($.identifier, $.attribute_name),
      choice('=', alias($._dialect_angle_group, $.angle_group)),
    )),
    $.integer,
    $.float,
    $._string,
    $.boolean,
    alias($._glued_dimensions, $.dimension_list),
    $.integer_type,
    $.float_type,
    $.index_type,
    $.type_alias,
    $.dialect_type,
    $.attribute_alias,
    alias($._untyped_dialect_attribute, $.dialect_attribute),
    $.symbol_reference,
    alias($._dialect_paren_group, $.paren_group),
    alias($._dialect_square_group, $.square_group),
    alias($._dialect_angle_group, $.angle_group),
    alias($._dialect_brace_group, $.brace_group),
    alias($._body_directive, $.directive_comment),
    ',', '=', ':', '->',
    alias(/[-+*|?]/, $.operator),
    $.punctuation,
    alias($._slashes, $.punctuation),
  ),

  _dialect_paren_group: $ => seq('(', optional(items($)), closeParen($)),

  _dialect_square_group: $ => seq('[', optional(items($)), closeSquare($)),

  _dialect_angle_group: $ => seq('<', optional(items($)), closeAngle($)),

  _dialect_brace_group: $ => seq('{', optional(items($)), closeBrace($)),

  // Any byte that starts no other token.
  punctuation: _ => /[^ \t\r\n\x00"<>()\[\]{}A-Za-z0-9_,=:+*|?-]/,
};

/** @type {($: import('./helpers.js').Symbols) => Rule} */
const items = $ => repeat1($._dialect_items);

/**
 * A name with a dot, or any name that a body touches.
 *
 * @param {import('./helpers.js').Symbols} $
 * @param {SymbolRule<string>} dotted
 * @param {SymbolRule<string>} undotted
 * @returns {Rule}
 */
function named($, dotted, undotted) {
  return choice(
    seq(field('name', dotted), optional(field('body', $.dialect_body))),
    seq(field('name', alias(undotted, dotted)), field('body', $.dialect_body)),
  );
}
