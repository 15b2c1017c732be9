/** @file Finds the passes that bring something in or take it out. */

import {plainText} from './code.js';
import {log, partitionPoint} from './log.js';

/** @import {Listing} from './log.js' */

const SUGGESTIONS = 12;

/** @type {string[] | undefined} */
let plainTexts;

/**
 * The answer of `passes --find`, which the command has worked out for every name and every token. A longer text is
 * looked for in the lines of the diffs, and so is any text when two runs are compared.
 *
 * @param {string} text
 * @returns {{counts: Map<number, [number, number]>, isByLines: boolean}} By place, the counts before and after the pass.
 */
export function find(text) {
  const [term, figures] = log.terms[partitionPoint(log.terms, ([term]) => term < text)] ?? [];
  /** @type {Map<number, [number, number]>} */
  const counts = new Map();
  if (term === text) {
    for (let at = 0; at < figures.length; at += 3) counts.set(figures[at], [figures[at + 1], figures[at + 2]]);
    return {counts, isByLines: false};
  }
  if (log.runs.length === 1 && !/[\s<>()[\]{}=,:]/.test(text)) return {counts, isByLines: false};
  const hasText = linesWith(text);
  for (const {place, diff} of log.passes) {
    const [before, after] = diff ? countLines(diff, hasText) : [0, 0];
    if (before !== after) counts.set(place, [before, after]);
  }
  return {counts, isByLines: true};
}

/**
 * For each of `log.texts`, whether it holds a text.
 * @param {string} text
 */
function linesWith(text) {
  plainTexts ??= log.texts.map((_, at) => plainText(at));
  return plainTexts.map(line => line.includes(text));
}

/**
 * The first pass whose dump holds a text, if only as a part of a word.
 * @param {string} text
 */
export function firstWith(text) {
  const hasText = linesWith(text);
  const listings = log.listings.map(lines => lines.some(line => hasText[line]));
  return log.passes.find(pass => listings[pass.dump[0]]);
}

/**
 * @param {Listing} diff
 * @param {boolean[]} hasText For each of `log.texts`.
 */
function countLines([listing, stretches], hasText) {
  const counts = {'-': 0, '+': 0, ' ': 0};
  let at = 0;
  for (const [sign, length] of stretches) {
    for (const end = at + length; at < end; at++) counts[sign] += Number(hasText[log.listings[listing][at]]);
  }
  return [counts[' '] + counts['-'], counts[' '] + counts['+']];
}

/**
 * Some of the terms that start so.
 * @param {string} start
 */
export function suggest(start) {
  const first = partitionPoint(log.terms, ([term]) => term < start);
  return log.terms.slice(first, first + SUGGESTIONS).map(([term]) => term).filter(term => term.startsWith(start));
}
