/**
 * @file Combinators that the topic modules share.
 *
 * Two costs shape the rules. Each node of a tree takes time and memory, so common shapes are
 * spelled out flat. Each shape of a rule takes parse states in every context that the rule has,
 * so rare shapes hide in rules of their own.
 */

/** @typedef {GrammarSymbols<string>} Symbols */
/** @typedef {Record<string, ($: Symbols) => RuleOrLiteral>} Rules */

/**
 * Up to `count` items as direct children of the enclosing rule, and after that many, `rest`.
 *
 * @param {number} count
 * @param {RuleOrLiteral} item
 * @param {RuleOrLiteral} [rest]
 * @returns {Rule}
 */
export function flat(count, item, rest) {
  if (count === 0) return rest ? optional(rest) : blank();
  return optional(seq(item, flat(count - 1, item, rest)));
}

/**
 * One to `width` items, as many as there are. A repetition costs two hidden nodes for each item, so
 * one of these is cheaper. It must be a rule of its own: within `repeat`, the generator ends it after one item.
 *
 * @param {number} width
 * @param {RuleOrLiteral} item
 * @returns {Rule}
 */
export function pack(width, item) {
  return prec.right(seq(item, flat(width - 1, item)));
}

/**
 * One or more items with commas between them.
 *
 * @param {RuleOrLiteral} item
 * @returns {Rule}
 */
export function list1(item) {
  return seq(item, repeat(seq(',', item)));
}

/**
 * As {@link list1}, possibly empty.
 *
 * @param {RuleOrLiteral} item
 * @returns {Rule}
 */
export function list(item) {
  return optional(list1(item));
}
