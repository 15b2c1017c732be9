/** @file The list of passes. Only the rows in sight exist, so its length costs nothing. */

import {byId, element} from './dom.js';
import {partitionPoint} from './log.js';

/** @import {Pass} from './log.js' */

const ROW_HEIGHT = 22;
/** How many rows are made beyond each edge. */
const SPARE_ROWS = 8;

export class List {
  /** @type {Pass[]} Those that the filters let through. */
  passes = [];
  /** @type {Map<number, [number, number]> | undefined} By place, the counts of what is searched for. */
  #counts;
  /** @type {Pass | undefined} */
  #selected;
  #onPick;
  #box = byId('passes');

  /** @param {(pass: Pass) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
    this.#box.addEventListener('scroll', () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.#box);
  }

  /**
   * @param {Pass[]} passes
   * @param {Map<number, [number, number]> | undefined} counts
   */
  show(passes, counts) {
    [this.passes, this.#counts] = [passes, counts];
    byId('rows').style.height = `${passes.length * ROW_HEIGHT}px`;
    this.select(this.#selected);
  }

  /** @param {Pass | undefined} pass */
  select(pass) {
    this.#selected = pass;
    const at = partitionPoint(this.passes, other => other.place < (pass?.place ?? 0));
    const [top, room] = [at * ROW_HEIGHT, this.#box.clientHeight - ROW_HEIGHT];
    const offset = top - this.#box.scrollTop;
    const isNear = offset > -2 * ROW_HEIGHT && offset < room + 2 * ROW_HEIGHT;
    this.#box.scrollTop = top - (isNear ? Math.max(0, Math.min(offset, room)) : room / 2);
    this.#box.setAttribute('aria-activedescendant', `pass-${pass?.place}`);
    this.#draw();
  }

  #draw() {
    const first = Math.max(0, Math.floor(this.#box.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const passes = this.passes.slice(first, first + this.#box.clientHeight / ROW_HEIGHT + 2 * SPARE_ROWS);
    byId('rows').style.paddingTop = `${first * ROW_HEIGHT}px`;
    byId('rows').replaceChildren(...passes.map(pass => this.#row(pass)));
  }

  /** @param {Pass} pass */
  #row(pass) {
    const effect = pass.changed === null ? 'unknown' : pass.changed ? 'changed' : 'same';
    const row = element('div', pass.failed ? 'failed' : effect,
      element('span', 'index', `${pass.place}`),
      element('span', 'name', pass.name),
      element('span', 'subject', pass.subject),
      ...this.#figures(pass));
    const worst = ['error', 'warning'].find(severity => pass.messages.some(message => message.severity === severity));
    const message = worst ?? pass.messages[0]?.severity;
    if (pass.badge) row.append(element('span', 'faint', pass.badge));
    if (pass.failed) row.append(element('b', 'error', 'failed'));
    else if (message) row.append(element('b', message, message));
    Object.assign(row, {id: `pass-${pass.place}`, role: 'option', title: `${pass.name} ${pass.subject}`});
    row.ariaSelected = `${pass === this.#selected}`;
    row.addEventListener('click', () => this.#onPick(pass));
    return row;
  }

  /**
   * How the count of what is searched for changes, or else how many lines do.
   * @param {Pass} pass
   */
  #figures(pass) {
    const counts = this.#counts?.get(pass.place);
    if (counts) return [element('span', counts[1] > counts[0] ? 'plus' : 'minus', counts.join(' → '))];
    return [['+', 'plus'], ['-', 'minus']].flatMap(([sign, className]) => {
      const lines = pass.diff?.[1].reduce((sum, [own, count]) => sum + (own === sign ? count : 0), 0);
      return lines ? [element('span', className, `${sign}${lines}`)] : [];
    });
  }
}
