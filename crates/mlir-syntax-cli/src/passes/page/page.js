/**
 * @file The page of `mlir-syntax passes --html`. Text from the log enters it only as text nodes.
 *
 * @typedef {['+' | '-' | ' ', number, ...number[]]} Line Its sign, its number in the log, and its
 *   parts as places in `texts`. Every second part is marked.
 * @typedef {{within: string | null, lines: Line[]}} Hunk
 *
 * @typedef {object} Dump
 * @property {number} index
 * @property {number} line
 * @property {string} when
 * @property {string} name The pass's argument, if it has one.
 * @property {string} pass
 * @property {string} subject What the pass ran on.
 * @property {boolean} failed
 * @property {boolean | null} changed
 * @property {number} operations
 * @property {Hunk[]} hunks
 *
 * @typedef {object} Log
 * @property {string} title
 * @property {number} total How many dumps the log has. A filter of the command may have left some out.
 * @property {[string, [number, number][]][]} dialects Each with the dumps at which its count changes, and the new counts.
 * @property {string[]} texts
 * @property {Dump[]} dumps
 *
 * @typedef {{name: string, counts: number[]}} Band One colour of the chart, with a count for each dump.
 */

const COLOURS = [
  '#4e79a7', '#f28e2b', '#59a14f', '#e15759', '#b07aa1', '#76b7b2',
  '#edc948', '#9c755f', '#ff9da7', '#a0cbe8', '#8cd17d', '#bab0ac',
];

/** A longer diff is shown this many lines at a time. */
const LINES_AT_ONCE = 2000;

const LINE_CLASSES = {'+': 'line added', '-': 'line removed', ' ': 'line'};

/** @param {string} id */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Log} */
const log = JSON.parse(byId('data').textContent ?? '');
const filter = /** @type {HTMLInputElement} */ (byId('filter'));
const hideUnchanged = /** @type {HTMLInputElement} */ (byId('changed'));
const bands = makeBands();
const cursor = shape('line', {});
const rows = log.dumps.map(makeRow);

/** The place in `log.dumps` of the dump that is shown. */
let current = -1;

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), {className});
  node.append(...children);
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const node = document.createElementNS(byId('chart').namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  return node;
}

/** @param {number[]} numbers */
function largest(numbers) {
  return numbers.reduce((most, number) => Math.max(most, number), 0);
}

/** @returns {Band[]} The largest dialects, and the rest as one. */
function makeBands() {
  const all = log.dialects.map(([name, changes]) => {
    const counts = new Array(log.total).fill(0);
    changes.forEach(([index, count], at) => counts.fill(count, index - 1, (changes[at + 1]?.[0] ?? Infinity) - 1));
    return {name, counts, peak: largest(counts)};
  });
  all.sort((a, b) => b.peak - a.peak);
  if (all.length <= COLOURS.length) return all;
  const rest = all.splice(COLOURS.length - 1);
  const counts = rest[0].counts.map((_, at) => rest.reduce((sum, band) => sum + band.counts[at], 0));
  return [...all, {name: `${rest.length} others`, counts}];
}

/** Stacks the bands. Each is drawn down to the axis, and the lower ones over it. */
function drawChart() {
  let tops = new Array(log.total).fill(0);
  const areas = bands.map((band, at) => {
    tops = tops.map((top, x) => top + band.counts[x]);
    const steps = tops.map((top, x) => (top === tops[x - 1] ? '' : `H${x}V${-top}`));
    const area = shape('path', {d: `M0 0${steps.join('')}H${log.total}V0Z`, fill: COLOURS[at]});
    area.appendChild(shape('title', {})).append(band.name);
    return area;
  });
  const height = Math.max(1, largest(tops));
  cursor.setAttribute('y1', `${-height}`);
  byId('chart').setAttribute('viewBox', `0 ${-height} ${log.total} ${height}`);
  byId('chart').append(...areas.reverse(), cursor);
  byId('scale').append(`Operations by dialect, up to ${height}`);
}

/** @param {Dump} dump */
function pointChartAt(dump) {
  ['x1', 'x2'].forEach(name => cursor.setAttribute(name, `${dump.index - 0.5}`));
  byId('legend').replaceChildren(...bands.map((band, at) => {
    const [swatch, count] = [element('i', ''), band.counts[dump.index - 1]];
    swatch.style.background = COLOURS[at];
    return element('span', count ? '' : 'faint', swatch, band.name, element('b', '', `${count}`));
  }));
}

/**
 * @param {Dump} dump
 * @param {number} at
 */
function makeRow(dump, at) {
  const effect = dump.changed === null ? 'unknown' : dump.changed ? 'changed' : 'same';
  const row = element('li', dump.failed ? 'failed' : effect,
    element('span', 'index', `${dump.index}`),
    element('span', 'name', dump.when === 'before' ? `before ${dump.name}` : dump.name),
    element('span', 'subject', dump.subject));
  const signs = dump.hunks.flatMap(hunk => hunk.lines.map(([sign]) => sign));
  for (const [sign, className] of [['+', 'plus'], ['-', 'minus']]) {
    const count = signs.filter(other => other === sign).length;
    if (count) row.append(element('span', className, `${sign}${count}`));
  }
  if (dump.failed) row.append(element('b', 'minus', 'failed'));
  else if (dump.changed === null) row.append(element('span', 'faint', '?'));
  row.addEventListener('click', () => select(at));
  return row;
}

/** @param {Line} line */
function makeLine([sign, number, ...parts]) {
  const code = element('code', '');
  parts.forEach((part, at) => code.append(at % 2 ? element('mark', '', log.texts[part]) : log.texts[part]));
  const line = element('div', LINE_CLASSES[sign], code);
  line.dataset.margin = `${number} ${sign}`;
  return line;
}

/** @param {(Line | string)[]} items Lines, and the headings of hunks. */
function appendLines(items) {
  const nodes = items.slice(0, LINES_AT_ONCE).map(item => (Array.isArray(item) ? makeLine(item) : element('h3', '', item)));
  byId('diff').append(...nodes);
  if (items.length > LINES_AT_ONCE) {
    const more = byId('diff').appendChild(element('button', '', `Show more (${items.length - LINES_AT_ONCE} lines left)`));
    more.addEventListener('click', () => {
      more.remove();
      appendLines(items.slice(LINES_AT_ONCE));
    });
  }
}

/** @param {Dump} dump */
function showDiff(dump) {
  const facts = [dump.pass, `dumped ${dump.when} the pass, at line ${dump.line}`, `operations: ${dump.operations}`];
  byId('diff').replaceChildren(
    element('h2', '', `${dump.index}. ${dump.name} on ${dump.subject}`),
    element('p', 'faint', facts.join(' · ')));
  if (dump.failed) byId('diff').append(element('p', 'minus', 'The pass failed.'));
  if (dump.changed === false) byId('diff').append(element('p', '', 'The pass changed nothing.'));
  if (dump.changed === null) byId('diff').append(element('p', '', 'The log does not show both sides of this pass.'));
  appendLines(dump.hunks.flatMap(hunk => [hunk.within ?? '⋯', ...hunk.lines]));
  byId('diff').scrollTop = 0;
}

/** @param {number} at A place in `log.dumps`. Any other number does nothing. */
function select(at) {
  const dump = log.dumps[at];
  if (!dump) return;
  rows[current]?.removeAttribute('aria-current');
  rows[at].setAttribute('aria-current', 'true');
  current = at;
  showDiff(dump);
  pointChartAt(dump);
  rows[at].scrollIntoView({block: 'nearest'});
  location.replace(`#${dump.index}`);
}

/**
 * @param {1 | -1} direction
 * @param {(dump: Dump) => boolean} isWanted
 */
function step(direction, isWanted = () => true) {
  let at = current + direction;
  while (rows[at] && (rows[at].hidden || !isWanted(log.dumps[at]))) at += direction;
  select(at);
}

/** @param {Dump} dump */
const isEventful = dump => dump.failed || dump.changed === true;

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/);
  log.dumps.forEach((dump, at) => {
    const text = `${dump.name} ${dump.pass} ${dump.subject}`.toLowerCase();
    const isIdle = dump.changed === false && !dump.failed;
    rows[at].hidden = (hideUnchanged.checked && isIdle) || !words.every(word => text.includes(word));
  });
  const shown = log.dumps.filter((_, at) => !rows[at].hidden);
  byId('summary').textContent = `${shown.length} of ${log.total} dumps, ${shown.filter(dump => dump.changed).length} with a change`;
}

/** @param {MouseEvent} event */
function selectInChart(event) {
  const {left, width} = byId('chart').getBoundingClientRect();
  const index = (event.clientX - left) / width * log.total;
  select(log.dumps.findIndex((dump, at) => dump.index >= index && !rows[at].hidden));
}

function selectByAddress() {
  const at = log.dumps.findIndex(dump => `#${dump.index}` === location.hash);
  if (at !== current) select(at);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  'j': () => step(1),
  'k': () => step(-1),
  'ArrowDown': () => step(1),
  'ArrowUp': () => step(-1),
  'n': () => step(1, isEventful),
  'p': () => step(-1, isEventful),
  '/': () => filter.focus(),
  'Enter': () => byId('diff').focus(),
  'Escape': () => byId('diff').focus(),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = event.target === filter && event.key.length === 1;
  const isOnButton = event.target instanceof HTMLButtonElement && event.key === 'Enter';
  if (KEYS[event.key] && !isTyping && !isOnButton && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    KEYS[event.key]();
  }
}

document.title = byId('title').textContent = log.title;
rows.forEach(row => byId('passes').append(row));
drawChart();
applyFilter();
selectByAddress();
if (current < 0) select(Math.max(0, log.dumps.findIndex(isEventful)));
byId('diff').focus();

filter.addEventListener('input', applyFilter);
hideUnchanged.addEventListener('change', applyFilter);
byId('chart').addEventListener('click', selectInChart);
window.addEventListener('hashchange', selectByAddress);
window.addEventListener('keydown', onKey);
