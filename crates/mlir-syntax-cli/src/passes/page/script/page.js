/** @file Ties the parts of the page together: the filters, the keys and the address. */

import {Chart} from './chart.js';
import {Diff, messageList} from './diff.js';
import {byId, counted, element, inputById} from './dom.js';
import {List} from './list.js';
import {headingOf, log, partitionPoint, passNear} from './log.js';
import {find, firstWith, suggest} from './search.js';

/** @import {Pass} from './log.js' */

const [filterBox, findBox, hideUnchanged] = ['filter', 'find', 'changed'].map(inputById);
const isComparison = log.runs.length > 1;
const diff = new Diff();
const list = new List(pick);
const chart = new Chart(place => pick(passNear(list.passes, place)));
const searchedNames = log.passes.map(pass => `${pass.name} ${pass.title} ${pass.subject}`.toLowerCase());

/** @type {Pass | undefined} None while the address names none. */
let current;

const wanted = () => findBox.value.trim();

/**
 * `#12`, or `#12&find=f64`
 * @param {Pass} pass
 */
const address = pass => `#${pass.place}${wanted() && `&${new URLSearchParams({find: wanted()})}`}`;

/** @param {Pass | undefined} pass */
function show(pass) {
  current = pass;
  list.select(pass);
  chart.select(pass?.place ?? log.start);
  if (pass) diff.show(pass, wanted());
}

/**
 * Shows a pass, and makes it a stop for Back and Forward.
 * @param {Pass | undefined} pass
 */
function visit(pass) {
  if (!pass || pass === current) return;
  show(pass);
  history.pushState(null, '', address(pass));
}

/** @param {Pass | undefined} pass */
function pick(pass) {
  visit(pass);
  byId('diff').focus();
}

function followAddress() {
  const [name, ...rest] = location.hash.slice(1).split('&');
  findBox.value = new URLSearchParams(rest.join('&')).get('find') ?? '';
  applyFilters();
  const place = name || `${log.start}`;
  show(log.passes.find(pass => `${pass.place}` === place || pass.partner?.toString() === place));
  if (current) return;
  const start = passNear(log.passes, log.start);
  if (!start) return diff.showNone('No pass', 'The filters of the command left out every pass.');
  const isLeftOut = /^[1-9]\d*$/.test(place) && Number(place) <= log.length;
  const cause = isLeftOut ? 'The filters of the command left it out.' : `The numbers go from 1 to ${log.length}.`;
  const link = Object.assign(element('a', '', headingOf(start)), {href: address(start)});
  diff.showNone(`This page has no dump ${place}`, `${cause} Go to `, link, '.');
}

/** @param {Pass} pass */
const isEventful = pass => pass.failed || pass.changed === true;

function applyFilters() {
  const words = filterBox.value.toLowerCase().split(/\s+/);
  const found = wanted() ? find(wanted()) : undefined;
  const passes = log.passes.filter((pass, at) => {
    const isIdle = pass.changed === false && !pass.failed && !pass.messages.length;
    const isFound = !found || found.counts.has(pass.place);
    return isFound && !(hideUnchanged.checked && isIdle) && words.every(word => searchedNames[at].includes(word));
  });
  list.show(passes, found?.counts);

  const changes = `${passes.filter(pass => pass.changed).length} ${isComparison ? 'with a difference' : 'with a change'}`;
  const share = passes.length < log.passes.length ? `${passes.length} of ` : '';
  byId('summary').textContent = `${share}${counted(log.passes.length, 'pass')}, ${changes}`;
  const subject = `${found?.isByLines ? 'lines' : 'operations'} with ${wanted()}`;
  const where = isComparison ? 'differs between the runs at' : 'changes in';
  byId('answer').textContent = found ? `The number of ${subject} ${where} ${counted(found.counts.size, 'pass')}.` : '';
  if (found?.counts.size === 0) {
    const first = firstWith(wanted());
    const link = first && Object.assign(element('a', '', `dump ${first.place}`), {href: address(first)});
    byId('answer').append(...(link ? [' The text first stands in ', link, '.'] : [' No dump has this text.']));
  }
}

function onFind() {
  applyFilters();
  const suggestions = wanted() ? suggest(wanted()).filter(term => term !== wanted()) : [];
  byId('suggestions').replaceChildren(...suggestions.map(term => new Option(term)));
  if (!current) return;
  diff.show(current, wanted());
  history.replaceState(null, '', address(current));
}

/**
 * Goes to the next or the previous pass of the list that is wanted.
 * @param {1 | -1} direction
 * @param {(pass: Pass) => boolean} isWanted
 */
function step(direction, isWanted = () => true) {
  const place = current?.place ?? 0;
  let at = direction > 0 ? partitionPoint(list.passes, pass => pass.place <= place)
    : partitionPoint(list.passes, pass => pass.place < place) - 1;
  while (list.passes[at] && !isWanted(list.passes[at])) at += direction;
  visit(list.passes[at]);
}

/** @param {Pass} pass */
const hasMessage = pass => pass.messages.length > 0;

/** @type {Record<string, () => void>} The arrows are left to the browser, which scrolls the diff with them. */
const KEYS = {
  'j': () => step(1),
  'k': () => step(-1),
  'n': () => step(1, isEventful),
  'p': () => step(-1, isEventful),
  'm': () => visit(list.passes.find(pass => pass.place > (current?.place ?? 0) && hasMessage(pass)) ?? list.passes.find(hasMessage)),
  's': () => diff.toggleView('sides'),
  'd': () => diff.toggleView('dump'),
  'w': () => diff.toggleWhole(),
  '/': () => filterBox.select(),
  'f': () => findBox.select(),
  'Escape': () => byId('diff').focus(),
};

/** @type {Record<string, () => void>} */
const KEYS_IN_LIST = {
  ...KEYS,
  ArrowDown: KEYS.j,
  ArrowUp: KEYS.k,
  Home: () => visit(list.passes[0]),
  End: () => visit(list.passes.at(-1)),
  Enter: KEYS.Escape,
};

/** @type {Record<string, () => void>} */
const KEYS_WHILE_TYPING = {Enter: () => pick(list.passes[0]), Escape: KEYS.Escape};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = event.target === filterBox || event.target === findBox;
  const action = (isTyping ? KEYS_WHILE_TYPING : event.target === byId('passes') ? KEYS_IN_LIST : KEYS)[event.key];
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  } else if (event.target === document.body && event.key !== 'Tab') {
    byId('diff').focus();
  }
}

if (log.stray.length) {
  const heading = element('summary', '', `${counted(log.stray.length, 'message')} outside the passes that the log shows`);
  byId('stray').append(heading, messageList(log.stray));
  byId('stray').hidden = false;
  byId('stray').toggleAttribute('open', log.stray[0].severity === 'error' && !log.passes.some(pass => pass.failed));
}
if (isComparison) byId('changed-label').textContent = 'Hide equal';
if (matchMedia('(max-width: 800px), (max-height: 500px)').matches) byId('chart').removeAttribute('open');
followAddress();
byId('diff').focus();

filterBox.addEventListener('input', applyFilters);
hideUnchanged.addEventListener('change', applyFilters);
findBox.addEventListener('input', onFind);
window.addEventListener('popstate', followAddress);
window.addEventListener('keydown', onKey);
