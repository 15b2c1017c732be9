/**
 * @file Decides which lines of a pass are shown, and which stand side by side.
 *
 * @typedef {{start: number, end: number, heading: string}} Gap Lines that are left out, and what comes after them.
 * @typedef {{start: number, lines: (Line | undefined)[]}} Row One line, or a left and a right one.
 */

import {log} from './log.js';

/** @import {Listing} from './log.js' */
/** @import {Line} from './code.js' */

/**
 * @param {Listing} listing
 * @returns {Line[]}
 */
export function linesOf([listing, stretches]) {
  const texts = log.listings[listing];
  let next = 0;
  return stretches.flatMap(([sign, count, number, counterpart, replaces]) => Array.from({length: count}, (_, at) => ({
    sign,
    number: number + at,
    counterpart: counterpart && counterpart + at,
    replaces: replaces && replaces + at,
    text: texts[next++],
  })));
}

/**
 * For each line, 1 if it is near a change. With no change, all lines are.
 * @param {Line[]} lines
 * @param {number} context
 */
export function nearChanges(lines, context) {
  const shown = new Uint8Array(lines.length);
  let done = 0;
  lines.forEach((line, at) => {
    if (line.sign === ' ') return;
    shown.fill(1, Math.max(done, at - context), at + context + 1);
    done = at + context + 1;
  });
  return done ? shown : shown.fill(1);
}

/**
 * @param {Line[]} lines
 * @param {Uint8Array} shown
 * @param {[number, string][]} headings
 * @param {boolean} hasSides
 * @returns {(Row | Gap)[]}
 */
export function arrange(lines, shown, headings, hasSides) {
  /** @type {(Row | Gap)[]} */
  const items = [];
  let [at, heading] = [0, 0];
  /** @param {() => boolean} isTaken */
  const take = isTaken => {
    const start = at;
    while (at < lines.length && isTaken()) at++;
    return lines.slice(start, at);
  };
  while (at < lines.length) {
    const start = at;
    if (!shown[at]) {
      take(() => !shown[at]);
      while (headings[heading]?.[0] < at) heading++;
      items.push({start, end: at, heading: headings[heading]?.[1] ?? ''});
    } else if (!hasSides || lines[at].sign === ' ') {
      items.push({start, lines: hasSides ? [lines[at], lines[at++]] : [lines[at++]]});
    } else {
      const [left, right] = ['-', '+'].map(sign => take(() => lines[at].sign === sign));
      pairUp(left, right).forEach((pair, row) => items.push({start: start + row, lines: pair}));
    }
  }
  return items;
}

/**
 * Puts each added line beside the one that it replaces. The lines between two such pairs fill rows from the top.
 * @param {Line[]} removed
 * @param {Line[]} added
 * @returns {(Line | undefined)[][]}
 */
function pairUp(removed, added) {
  const places = new Map(removed.map((line, at) => [line.number, at]));
  /** @type {(Line | undefined)[][]} */
  const rows = [];
  let [left, right] = [0, 0];
  const fillUpTo = (/** @type {number} */ leftEnd, /** @type {number} */ rightEnd) => {
    while (left < leftEnd || right < rightEnd) {
      rows.push([left < leftEnd ? removed[left++] : undefined, right < rightEnd ? added[right++] : undefined]);
    }
  };
  added.forEach((line, at) => {
    const place = places.get(line.replaces) ?? -1;
    if (place < left) return;
    fillUpTo(place, at);
    fillUpTo(place + 1, at + 1);
  });
  fillUpTo(removed.length, added.length);
  return rows;
}
