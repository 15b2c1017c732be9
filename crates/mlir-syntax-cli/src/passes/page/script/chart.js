/**
 * @file The chart: for each run, the dialects of the whole program as stacked areas.
 *
 * It is drawn here because the small chart libraries leave stacking and values on hover to their users, and would add
 * several times this code to every page.
 */

import {makeBands, rankDialects} from './bands.js';
import {byId, element, shape} from './dom.js';
import {drawLegend, drawTooltip} from './legend.js';
import {log} from './log.js';
import {makeScale, tickStep} from './scale.js';

/** @import {Dialect} from './bands.js' */

/** The room for the labels of the axes, in pixels. */
const MARGIN = {left: 44, top: 6, bottom: 16};
/** A drag of fewer pixels is a click. */
const SHORTEST_DRAG = 5;
/** Where the peak is so many times the median, as after lowering to LLVM, a linear scale would flatten the rest. */
const FLAT = 4;

export class Chart {
  #dialects = rankDialects();
  #bands = makeBands(this.#dialects);
  /** The first place in sight, and how many are. */
  #first = 1;
  #span = log.length;
  #selected = 1;
  #width = 1;
  /** @type {number | undefined} */
  #dragStart;
  #box = byId('plots');
  /** These move on layers of their own, so that the areas are not painted again. */
  #cursor = element('div', 'cursor');
  #shade = element('div', 'shade');
  #scale = /** @type {HTMLSelectElement} */ (byId('scale'));

  /** @param {(place: number) => void} onPick */
  constructor(onPick) {
    const box = this.#box;
    new ResizeObserver(() => this.#draw()).observe(box);
    const totals = this.#bands[0]?.counts[0].map((_, place) => this.#total(0, place)).slice(1).sort() ?? [];
    if (totals[totals.length - 1] > FLAT * totals[totals.length >> 1]) this.#scale.value = 'logarithmic';
    this.#scale.addEventListener('change', () => this.#draw());
    byId('zoom-in').addEventListener('click', () => this.#zoom(this.#selected, 1 / 3, 0.5));
    byId('zoom-out').addEventListener('click', () => this.#zoom(this.#selected, 3, 0.5));
    byId('zoom-reset').addEventListener('click', () => this.#look(1, log.length));
    box.addEventListener('dblclick', () => this.#look(1, log.length));
    box.addEventListener('wheel', event => {
      event.preventDefault();
      const x = this.#xOf(event);
      if (event.deltaY) this.#zoom(this.#placeAt(x), event.deltaY < 0 ? 0.8 : 1.25, x / this.#width);
    }, {passive: false});
    box.addEventListener('pointerdown', event => {
      this.#dragStart = event.button === 0 ? this.#xOf(event) : undefined;
      box.setPointerCapture(event.pointerId);
    });
    box.addEventListener('pointermove', event => {
      const x = this.#xOf(event);
      this.#brush(this.#dragStart ?? x, x);
      drawTooltip(this.#bands, this.#placeAt(x), event);
    });
    box.addEventListener('pointerup', event => {
      if (this.#dragStart === undefined) return;
      const ends = [this.#dragStart, this.#xOf(event)].sort((a, b) => a - b);
      const [first, last] = ends.map(x => this.#placeAt(x));
      this.#dragStart = undefined;
      if (ends[1] - ends[0] < SHORTEST_DRAG) onPick(first);
      else this.#look(first, last - first + 1);
    });
    box.addEventListener('pointerleave', () => {
      [byId('tooltip').hidden, this.#dragStart] = [true, undefined];
      this.#brush(-1, -1);
    });
  }

  /** @param {number} place */
  select(place) {
    this.#selected = place;
    if (place < this.#first || place >= this.#first + this.#span) this.#zoom(place, 1, 0.5);
    this.#drawCursor();
    drawLegend(this.#bands, place, (dialects, isAlone) => this.#toggle(dialects, isAlone));
  }

  /**
   * @param {Dialect[]} dialects
   * @param {boolean} isAlone Show only these, or all again if they are alone already.
   */
  #toggle(dialects, isAlone) {
    const [own, wasShown] = [new Set(dialects), dialects.some(dialect => dialect.isShown)];
    const wasAlone = this.#dialects.every(dialect => dialect.isShown === own.has(dialect));
    for (const dialect of isAlone ? this.#dialects : dialects) {
      dialect.isShown = isAlone ? wasAlone || own.has(dialect) : !wasShown;
    }
    this.#bands = makeBands(this.#dialects);
    this.#draw();
    this.select(this.#selected);
  }

  /**
   * @param {number} place
   * @param {number} factor
   * @param {number} fraction How far along the chart the place is to stand.
   */
  #zoom(place, factor, fraction) {
    const span = factor < 1 ? Math.floor(this.#span * factor) : Math.ceil(this.#span * factor);
    this.#look(Math.round(place + 0.5 - span * fraction), span);
  }

  /**
   * @param {number} first
   * @param {number} span
   */
  #look(first, span) {
    this.#span = Math.min(log.length, Math.max(2, span));
    this.#first = Math.max(1, Math.min(first, log.length - this.#span + 1));
    this.#draw();
  }

  /** @param {MouseEvent} event */
  #xOf(event) {
    return Math.max(0, Math.min(this.#width - 1, event.clientX - this.#box.getBoundingClientRect().left - MARGIN.left));
  }

  /** @param {number} x */
  #placeAt(x) {
    return this.#first + Math.floor(x / this.#width * this.#span);
  }

  /** @param {number} place The left edge of a place has a whole number. */
  #x(place) {
    return MARGIN.left + (place - this.#first) / this.#span * this.#width;
  }

  /**
   * @param {number} run
   * @param {number} place
   */
  #total(run, place) {
    return this.#bands.reduce((sum, band) => sum + band.counts[run][place], 0);
  }

  /**
   * The places to draw, each with its left edge and its total. Of those that share a pixel, the largest stands for all.
   * @param {number} run
   */
  #columns(run) {
    /** @type {{place: number, x: number, total: number}[]} */
    const columns = [];
    for (let place = this.#first; place < this.#first + this.#span; place++) {
      const total = this.#total(run, place);
      const [column, last] = [{place, x: Math.round(this.#x(place)), total}, columns.at(-1)];
      if (last?.x !== column.x) columns.push(column);
      else if (total > last.total) Object.assign(last, column);
    }
    return columns;
  }

  #draw() {
    this.#width = this.#box.clientWidth - MARGIN.left;
    if (this.#width <= 0) return;
    const right = MARGIN.left + this.#width;
    const floor = this.#box.clientHeight / log.runs.length - MARGIN.bottom;
    const runs = log.runs.map((_, run) => this.#columns(run));
    const peak = runs.flat().reduce((most, {total}) => Math.max(most, total), 1);
    const {height, ticks} = makeScale(this.#scale.value, peak, floor / 25);
    const y = (/** @type {number} */ fraction) => (floor - fraction * (floor - MARGIN.top)).toFixed(1);
    this.#box.replaceChildren(...runs.map((columns, run) => {
      const plot = shape('svg', {'role': 'img', 'aria-label': `Operations by dialect in ${log.runs[run].title}`});
      for (const [label, at] of ticks) {
        plot.append(shape('line', {class: 'grid', x1: MARGIN.left, x2: right, y1: y(at), y2: y(at)}));
        plot.append(shape('text', {'x': MARGIN.left - 4, 'y': y(at), 'dy': 4, 'text-anchor': 'end'}, label));
      }
      // On any scale, a band takes its share of the column's height. Each is drawn down to the axis, the lower
      // ones over it.
      const tops = columns.map(() => 0);
      plot.append(...this.#bands.map(({colour, counts}) => {
        const steps = columns.map(({place, x, total}, at) => {
          tops[at] += total && counts[run][place] / total * height(total);
          return `H${x}V${y(tops[at])}`;
        });
        return shape('path', {d: `M${MARGIN.left} ${floor}${steps.join('')}H${right}V${floor}Z`, fill: colour});
      }).reverse());
      const step = tickStep(this.#span, this.#width / 70);
      for (let place = Math.ceil(this.#first / step) * step; place < this.#first + this.#span; place += step) {
        plot.append(shape('text', {'x': this.#x(place + 0.5), 'y': floor + 12, 'text-anchor': 'middle'}, `${place}`));
      }
      if (log.runs.length > 1) plot.append(shape('text', {class: 'run', x: MARGIN.left + 6, y: MARGIN.top + 12}, log.runs[run].title));
      return plot;
    }), this.#shade, this.#cursor);
    this.#drawCursor();
  }

  #drawCursor() {
    this.#cursor.hidden = this.#selected < this.#first || this.#selected >= this.#first + this.#span;
    this.#cursor.style.translate = `${this.#x(this.#selected + 0.5) - 1}px`;
  }

  /**
   * Shades the places between two points, or none if those are negative.
   * @param {number} from
   * @param {number} to
   */
  #brush(from, to) {
    const [left, right] = [this.#placeAt(Math.min(from, to)), this.#placeAt(Math.max(from, to)) + 1].map(it => this.#x(it));
    Object.assign(this.#shade.style, {translate: `${left}px`, width: `${from < 0 ? 0 : Math.max(1, right - left)}px`});
  }
}
