/** @file Comments, and those that LLVM's test tools read. */

/** @type {import('./helpers.js').Rules} */
export default {
  comment: _ => /\/\/[^\r\n]*/,

  // The text between the children has no node, and belongs to the comment.
  directive_comment: $ => seq($._directive_start, directive($), $._directive_end),

  // The generator folds `_item: token` into the token only in states with no other action, and
  // the start of a composite extra is one. As an ordinary item it is a reduction like the rest,
  // which saves a node for each token of a custom body.
  _body_directive: $ => seq($._directive_start, $._directive, $._directive_end),

  _directive: $ => directive($),
};

/** @type {($: import('./helpers.js').Symbols) => Rule} */
const directive = $ => choice(
  seq(field('name', $.lit_directive), optional($.shell_command)),
  seq(field('name', $.check_directive), repeat(choice($.check_variable, $.check_regex))),
  field('name', alias($._literal_check_directive, $.check_directive)),
  seq(field('name', $.diagnostic_directive), optional($.diagnostic_message)),
);
