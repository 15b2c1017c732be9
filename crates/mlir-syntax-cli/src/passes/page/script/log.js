/**
 * @file The data that the command has packed into the page.
 *
 * @typedef {object} Log
 * @property {Run[]} runs One, or the two that are compared.
 * @property {number} length How many places the chart has. A filter of the command may have left some without a pass.
 * @property {Pass[]} passes In order of place.
 * @property {number} start The place to open at.
 * @property {Message[]} stray The messages that belong to no pass.
 * @property {number} context How many unchanged lines to show around a change.
 * @property {string[]} styles The CSS class of each colour.
 * @property {string[]} texts The distinct lines. code.js tells how their colours are written.
 * @property {number[][]} listings The distinct dumps and diffs, with a place in `texts` for each line.
 * @property {[string, number[]][]} terms What can be found, each with a place and the counts before and after it, for
 *   every pass that changes its count.
 *
 * @typedef {object} Run
 * @property {string} title
 * @property {[string, [number, number][]][]} dialects Each with the places at which its count changes, and the new counts.
 *
 * @typedef {object} Pass
 * @property {number} place From 1. It is the number in the list and in the address.
 * @property {number | null} partner Another number that leads here: that of the pass's other dump.
 * @property {string} name
 * @property {string} title Its longer name.
 * @property {string} subject What it ran on.
 * @property {string[]} facts
 * @property {string[]} notes Sentences to show above its lines.
 * @property {string | null} badge A word for the list.
 * @property {boolean} failed
 * @property {boolean | null} changed
 * @property {Message[]} messages
 * @property {Listing} dump
 * @property {Listing | null} diff With all its context.
 * @property {[number, string][]} headings Rows of the diff, each with what the change that starts there lies within.
 *
 * @typedef {{severity: string, text: string}} Message
 *
 * @typedef {[number, Stretch[]]} Listing A place in `listings`, and the stretches that cover it.
 * @typedef {['+' | '-' | ' ', number, number, number, number]} Stretch Lines that follow each other and share a sign: the
 *   sign, how many they are, and the first one's `number`, `counterpart` and `replaces`, as code.js describes them.
 */

import {byId} from './dom.js';

/** @returns {Promise<Log>} */
async function unpack() {
  const binary = atob(byId('data').textContent ?? '');
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

export const log = await unpack();

/**
 * How many items come before the first that fails a test, where none after that one passes it.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} isBefore
 */
export function partitionPoint(items, isBefore) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The first of these passes at or after a place, or else the last.
 * @param {Pass[]} passes
 * @param {number} place
 * @returns {Pass | undefined}
 */
export const passNear = (passes, place) => passes[partitionPoint(passes, pass => pass.place < place)] ?? passes.at(-1);

/** @param {Pass} pass */
export const headingOf = pass => `${pass.place}. ${pass.name}${pass.subject && ` on ${pass.subject}`}`;
