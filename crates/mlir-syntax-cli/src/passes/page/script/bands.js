/**
 * @file The numbers behind the chart. All work is in proportion to how often a count changes, never to the number of
 * dialects times the number of passes.
 *
 * @typedef {object} Dialect
 * @property {string} name
 * @property {[number, number][][]} changes For each run, the places at which its count changes, and the new counts.
 * @property {boolean} isShown
 *
 * @typedef {object} Band One colour of the chart.
 * @property {string} name
 * @property {string} colour
 * @property {Dialect[]} dialects
 * @property {Float64Array[]} counts For each run and each place, the sum of the dialects that are shown.
 */

import {log, partitionPoint} from './log.js';

const COLOURS = [
  '#4e79a7', '#f28e2b', '#59a14f', '#e15759', '#b07aa1', '#76b7b2',
  '#edc948', '#9c755f', '#ff9da7', '#a0cbe8', '#8cd17d', '#d37295',
];
const OTHERS_COLOUR = '#9a9a9a';

/** All dialects. First come those that make up most of the program at some place. */
export function rankDialects() {
  /** @type {Map<string, Dialect>} */
  const byName = new Map();
  log.runs.forEach((run, at) => run.dialects.forEach(([name, changes]) => {
    const dialect = byName.get(name) ?? {name, changes: log.runs.map(() => []), isShown: true};
    dialect.changes[at] = changes;
    byName.set(name, dialect);
  }));
  const totals = sum([...byName.values()]);
  const weight = (/** @type {Dialect} */ {changes}) => changes.reduce((most, own, run) => (
    own.reduce((most, [place, count]) => Math.max(most, count && count / totals[run][place]), most)), 0);
  const weighed = [...byName.values()].map(dialect => ({dialect, weight: weight(dialect)}));
  return weighed.sort((a, b) => b.weight - a.weight).map(({dialect}) => dialect);
}

/** @param {Dialect[]} dialects */
function sum(dialects) {
  return log.runs.map((_, run) => {
    const counts = new Float64Array(log.length + 1);
    for (const {changes} of dialects.filter(dialect => dialect.isShown)) {
      changes[run].forEach(([place, count], at) => (counts[place] += count - (changes[run][at - 1]?.[1] ?? 0)));
    }
    for (let place = 1; place <= log.length; place++) counts[place] += counts[place - 1];
    return counts;
  });
}

/**
 * A band for each dialect that has a colour, and one for all the others.
 * @param {Dialect[]} ranked
 * @returns {Band[]}
 */
export function makeBands(ranked) {
  const bands = ranked.slice(0, COLOURS.length).map((own, at) => ({name: own.name, colour: COLOURS[at], dialects: [own]}));
  const rest = ranked.slice(COLOURS.length);
  if (rest.length) bands.push({name: rest.length > 1 ? `${rest.length} others` : rest[0].name, colour: OTHERS_COLOUR, dialects: rest});
  return bands.map(band => ({...band, counts: sum(band.dialects)}));
}

/**
 * Its count in each run, whether it is shown or not.
 * @param {Dialect} dialect
 * @param {number} place
 */
export const countsAt = (dialect, place) => (
  dialect.changes.map(changes => changes[partitionPoint(changes, ([own]) => own <= place) - 1]?.[1] ?? 0));

/**
 * Those of these dialects that the program has at a place, with their counts, the largest first.
 * @param {Dialect[]} dialects
 * @param {number} place
 */
export function presentAt(dialects, place) {
  const all = dialects.map(dialect => ({dialect, counts: countsAt(dialect, place)}));
  return all.filter(({counts}) => counts.some(Boolean)).sort((a, b) => Math.max(...b.counts) - Math.max(...a.counts));
}
