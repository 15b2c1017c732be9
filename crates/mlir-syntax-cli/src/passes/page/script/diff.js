/** @file The pane that shows one pass: its messages, and its diff or its dump. */

import {lineElement, plainText, rangesOf} from './code.js';
import {button, byId, counted, element} from './dom.js';
import {arrange, linesOf, nearChanges} from './fold.js';
import {headingOf, log, partitionPoint} from './log.js';

/** @import {Message, Pass} from './log.js' */
/** @import {Line} from './code.js' */
/** @import {Gap, Row} from './fold.js' */

/** Rows are made this many at a time, when they come near the screen. */
const CHUNK_ROWS = 16;
/** So many chunks are also made while the reader rests, for the browser's own search to see. */
const CHUNKS_AHEAD = 250;
const LINE_HEIGHT = 18;
/** How many lines a gap gives up at a click. */
const MORE_LINES = 20;

/** @param {Message[]} messages */
export function messageList(messages) {
  const list = element('div', 'messages');
  for (const {severity, text} of messages) {
    const [first, ...rest] = text.split(/(?=\n)/);
    list.append(element('pre', `message ${severity}`, first, element('span', '', rest.join(''))));
  }
  return list;
}

export class Diff {
  /** @type {Pass | undefined} */
  #pass;
  /** @type {Line[]} */
  #lines = [];
  #isDiff = false;
  #shown = new Uint8Array();
  #wanted = '';
  /** @type {Map<Element, (Row | Gap)[]>} The chunks that are still empty. */
  #waiting = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #found = new Highlight();
  #box = byId('diff');
  #context = /** @type {HTMLSelectElement} */ (byId('context'));
  #view = /** @type {HTMLSelectElement} */ (byId('view'));
  #observer = new IntersectionObserver(
    entries => entries.forEach(entry => entry.isIntersecting && this.#fill(entry.target)),
    {root: this.#box, rootMargin: '25% 0px'});

  constructor() {
    for (const lines of [...new Set([log.context, 3, 10, 50, Infinity])].sort((a, b) => a - b)) {
      this.#context.add(new Option(lines < Infinity ? counted(lines, 'line') : 'Whole dump', `${lines}`));
    }
    this.#context.value = `${log.context}`;
    this.#context.addEventListener('change', () => this.#refold());
    this.#view.addEventListener('change', () => this.#changeView());
    CSS.highlights.set('found', this.#found);
  }

  /**
   * @param {Pass} pass
   * @param {string} wanted What is searched for. It is highlighted, and its first change is brought into sight.
   */
  show(pass, wanted) {
    const listing = (this.#view.value !== 'dump' && pass.diff) || pass.dump;
    [this.#pass, this.#wanted, this.#lines, this.#isDiff] = [pass, wanted, linesOf(listing), listing === pass.diff];
    this.#context.disabled = !this.#isDiff;
    this.#shown = nearChanges(this.#lines, Number(this.#context.value));
    byId('heading').textContent = headingOf(pass);
    const last = this.#lines.reduce((most, line) => Math.max(most, line.number, line.counterpart), 0);
    this.#box.style.setProperty('--digits', `${String(last).length}`);
    const isNews = (/** @type {Line} */ line) => line.sign !== ' ' || !this.#isDiff;
    const first = this.#lines.findIndex(line => isNews(line) && (!wanted || plainText(line.text).includes(wanted)));
    const isBuried = wanted || (this.#context.value === 'Infinity' && !pass.messages.length);
    this.#draw(isBuried && first > 0 ? {start: first, top: this.#box.clientHeight / 3} : undefined);
  }

  /**
   * Shows a notice in place of a pass.
   * @param {string} heading
   * @param {(Node | string)[]} notice
   */
  showNone(heading, ...notice) {
    this.#pass = undefined;
    byId('heading').textContent = heading;
    this.#box.replaceChildren(element('p', '', ...notice));
  }

  /** @param {'sides' | 'dump'} view */
  toggleView(view) {
    this.#view.value = this.#view.value === view ? 'unified' : view;
    this.#changeView();
  }

  #changeView() {
    if (this.#isDiff && this.#view.value !== 'dump') this.#draw(this.#rowInSight());
    else if (this.#pass) this.show(this.#pass, this.#wanted);
  }

  toggleWhole() {
    this.#context.value = this.#context.value === 'Infinity' ? `${log.context}` : 'Infinity';
    this.#refold();
  }

  #refold() {
    this.#shown = nearChanges(this.#lines, Number(this.#context.value));
    this.#draw(this.#rowInSight());
  }

  /** The first changed row in sight, or else the first row, and how far down it stands. */
  #rowInSight() {
    if (this.#box.scrollTop === 0 && this.#pass?.messages.length) return undefined;
    const {top, bottom} = this.#box.getBoundingClientRect();
    const isInSight = (/** @type {Element} */ node) => {
      const own = node.getBoundingClientRect();
      return own.bottom > top && own.top < bottom;
    };
    const chunks = [...this.#box.querySelectorAll('.chunk')].filter(isInSight);
    const rows = chunks.flatMap(chunk => [...chunk.querySelectorAll('[data-start]')]).filter(isInSight);
    const startOf = (/** @type {Element} */ row) => Number(row.getAttribute('data-start'));
    const row = rows.find(row => this.#lines[startOf(row)].sign !== ' ') ?? rows[0];
    return row && {start: startOf(row), top: row.getBoundingClientRect().top - top};
  }

  /** @param {{start: number, top: number} | undefined} anchor A line, and how far down the pane to put it. */
  #draw(anchor) {
    const pass = this.#pass;
    if (!pass) return;
    this.#observer.disconnect();
    this.#waiting.clear();
    this.#found.clear();
    this.#box.replaceChildren(element('p', 'faint', pass.facts.join(' · ')));
    this.#box.append(messageList(pass.messages));
    this.#box.append(...pass.notes.map(note => element('p', '', note)));

    const items = arrange(this.#lines, this.#shown, pass.headings, this.#isDiff && this.#view.value === 'sides');
    for (let at = 0; at < items.length; at += CHUNK_ROWS) {
      const [chunk, own] = [this.#box.appendChild(element('div', 'chunk')), items.slice(at, at + CHUNK_ROWS)];
      chunk.style.containIntrinsicHeight = `auto ${own.length * LINE_HEIGHT}px`;
      this.#waiting.set(chunk, own);
      this.#observer.observe(chunk);
    }
    const chunks = [...this.#waiting.keys()];
    const target = anchor ? Math.max(0, partitionPoint(items, item => item.start <= anchor.start) - 1) : 0;
    const own = Math.floor(target / CHUNK_ROWS);
    // The first frame needs a screenful at its true height, and so does scrolling to the anchor.
    const screenful = this.#box.clientHeight;
    for (const stretch of [chunks.slice(own), anchor ? chunks.slice(0, own).reverse() : []]) {
      for (let [at, height] = [0, 0]; stretch[at] && height < screenful; at++) {
        const chunk = /** @type {HTMLElement} */ (stretch[at]);
        this.#fill(chunk);
        chunk.style.contentVisibility = 'visible';
        height += chunk.offsetHeight;
      }
    }
    this.#box.scrollTop = 0;
    const row = anchor && chunks[own]?.children[target % CHUNK_ROWS];
    if (row) this.#box.scrollTop = row.getBoundingClientRect().top - this.#box.getBoundingClientRect().top - anchor.top;
    this.#fillLater(chunks.slice(0, CHUNKS_AHEAD), 500);
  }

  /**
   * @param {Element[]} chunks
   * @param {number} delay
   */
  #fillLater([chunk, ...rest], delay) {
    clearTimeout(this.#timer);
    if (!chunk) return;
    this.#timer = setTimeout(() => {
      this.#fill(chunk);
      this.#fillLater(rest, 0);
    }, delay);
  }

  /** @param {Element} chunk */
  #fill(chunk) {
    chunk.append(...(this.#waiting.get(chunk) ?? []).map(item => ('end' in item ? this.#gap(item) : this.#row(item))));
    this.#waiting.delete(chunk);
  }

  /** @param {Row} row */
  #row({start, lines}) {
    const nodes = lines.map((line, side) => {
      if (!line) return element('div', 'absent');
      const isOldSide = lines.length > 1 && side === 0 && line.sign === ' ';
      const node = lineElement(line, isOldSide ? line.counterpart : line.number);
      if (this.#wanted) rangesOf(node, this.#wanted).forEach(range => this.#found.add(range));
      return node;
    });
    const row = nodes.length > 1 ? element('div', 'pair', ...nodes) : nodes[0];
    row.dataset.start = `${start}`;
    return row;
  }

  /** @param {Gap} gap */
  #gap({start, end, heading}) {
    const node = element('div', 'gap');
    const offer = (/** @type {string} */ label, /** @type {number} */ from, /** @type {number} */ to) => {
      node.append(button(() => {
        const top = node.getBoundingClientRect().top - this.#box.getBoundingClientRect().top;
        this.#shown.fill(1, from, to);
        this.#draw({start, top});
        this.#box.focus();
      }, label));
    };
    if (end - start > MORE_LINES && start > 0) offer(`↓ ${MORE_LINES} more`, start, start + MORE_LINES);
    if (end - start > MORE_LINES && end < this.#lines.length) offer(`↑ ${MORE_LINES} more`, end - MORE_LINES, end);
    offer(`Show ${counted(end - start, 'unchanged line')}`, start, end);
    node.append(heading);
    return node;
  }
}
