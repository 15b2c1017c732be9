/** @file Names and literals. A sigil and its name are one token. */

const BARE_ID = /[A-Za-z_][A-Za-z0-9_$.]*/;
const SUFFIX_ID = /[0-9]+|[A-Za-z_$.-][A-Za-z0-9_$.-]*/;
const ALIAS_ID = /[A-Za-z_$-][A-Za-z0-9_$-]*/;
const DOTTED_ID = /[A-Za-z_$-][A-Za-z0-9_$-]*\.[A-Za-z0-9_$.-]*/;
const UNSIGNED = /[0-9]+|0x[0-9A-Fa-f]+/;
const UNESCAPED = /[^"\\\n\v\f]/;

/** @type {import('./helpers.js').Rules} */
export default {
  value_use: _ => token(seq('%', SUFFIX_ID)),

  // The `#1` of `%x#1`.
  result_number: _ => token(prec(1, /#[0-9]+/)),

  block_use: _ => token(seq('^', SUFFIX_ID)),

  symbol_use: _ => token(seq('@', choice(BARE_ID, /"([^"\\\n]|\\.)*"/))),

  attribute_alias: _ => token(seq('#', choice(ALIAS_ID, /[0-9]+/))),

  type_alias: _ => token(seq('!', choice(ALIAS_ID, /[0-9]+/))),

  dialect_attribute_name: _ => token(seq('#', DOTTED_ID)),

  dialect_type_name: _ => token(seq('!', DOTTED_ID)),

  // What LLVM prints for a broken value, type or attribute, such as `<<UNKNOWN SSA VALUE>>`.
  placeholder: _ => /<<[A-Z][A-Z ]+>>/,

  boolean: _ => token(choice('true', 'false')),

  integer: _ => token(seq(optional('-'), UNSIGNED)),

  _unsigned: _ => UNSIGNED,

  float: _ => /-?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?/,

  _string: $ => choice($.string, alias($._escaped_string, $.string)),

  string: _ => token(seq('"', repeat(UNESCAPED), '"')),

  _escaped_string: $ => seq($._string_start, alias(token.immediate(prec(1, '"')), '"')),

  // Past a kilobyte, escapes get no nodes: a binary blob has millions.
  _string_start: $ => seq(
    $._quote,
    choice(
      seq($._long_string_tail, optional($._in_string)),
      seq(
        $._at_short_string_tail,
        repeat(choice($.escape_sequence, token.immediate(prec(1, repeat1(UNESCAPED))), $._in_string)),
      ),
    ),
  ),

  _quote: _ => token(seq('"', repeat(UNESCAPED))),

  escape_sequence: _ => token.immediate(/\\(["\\nt]|[0-9A-Fa-f]{2})/),

  // Last, so that every keyword outranks it.
  identifier: _ => BARE_ID,
};
