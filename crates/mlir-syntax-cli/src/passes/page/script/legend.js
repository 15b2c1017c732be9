/** @file The chart's legend, which hides and shows dialects, and the values that appear on hover. */

import {countsAt, presentAt} from './bands.js';
import {button, byId, element} from './dom.js';
import {headingOf, log, passNear} from './log.js';

/** @import {Band, Dialect} from './bands.js' */

/** How many of the dialects that share a band are listed under the legend, and on hover. */
const OTHERS_IN_LEGEND = 200;
const OTHERS_ON_HOVER = 12;

/**
 * @param {string} colour
 * @param {string} name
 * @param {number[]} counts One for each run.
 */
function entry(colour, name, counts) {
  const swatch = element('i', '');
  swatch.style.background = colour;
  return [swatch, name, element('b', '', counts.join(' | '))];
}

/**
 * @param {Band[]} bands
 * @param {number} place Whose counts to show.
 * @param {(dialects: Dialect[], isAlone: boolean) => void} onToggle
 */
export function drawLegend(bands, place, onToggle) {
  const [legend, others] = [byId('legend'), byId('others')];
  const focused = document.activeElement?.getAttribute('data-name');
  /** @type {(name: string, colour: string, dialects: Dialect[], counts: number[]) => HTMLElement} */
  const toggle = (name, colour, dialects, counts) => {
    const node = button(event => onToggle(dialects, event.shiftKey), ...entry(colour, name, counts));
    node.title = 'Click to hide or show. Shift-click to show it alone.';
    node.ariaPressed = `${dialects.some(dialect => dialect.isShown)}`;
    node.dataset.name = name;
    return node;
  };
  legend.replaceChildren(...bands.map(({name, colour, dialects, counts}) => (
    toggle(name, colour, dialects, dialects.length > 1 ? counts.map(own => own[place]) : countsAt(dialects[0], place)))));

  const shared = bands.find(band => band.dialects.length > 1);
  if (shared) {
    const opener = legend.appendChild(button(() => {
      others.hidden = !others.hidden;
      drawLegend(bands, place, onToggle);
    }, others.hidden ? 'list them' : 'close the list'));
    opener.ariaExpanded = `${!others.hidden}`;
    opener.dataset.name = ' opener';
  }
  if (shared && !others.hidden) {
    const all = new Set([...presentAt(shared.dialects, place).map(({dialect}) => dialect), ...shared.dialects]);
    const listed = [...all].slice(0, OTHERS_IN_LEGEND);
    others.replaceChildren(...listed.map(own => toggle(own.name, shared.colour, [own], countsAt(own, place))));
    if (all.size > listed.length) others.append(`and ${all.size - listed.length} smaller ones`);
  }
  if (focused) [...byId('chart').querySelectorAll('button')].find(node => node.dataset.name === focused)?.focus();
}

/**
 * @param {Band[]} bands
 * @param {number} place
 * @param {MouseEvent} pointer
 */
export function drawTooltip(bands, place, pointer) {
  const [tooltip, pass] = [byId('tooltip'), passNear(log.passes, place)];
  const totals = log.runs.map((_, run) => bands.reduce((total, band) => total + band.counts[run][place], 0));
  const isWhole = bands.every(band => band.dialects.every(dialect => dialect.isShown));
  tooltip.replaceChildren(
    element('strong', '', pass?.place === place ? headingOf(pass) : `Dump ${place}`),
    element('div', '', isWhole ? 'all operations' : 'those shown', element('b', '', totals.join(' | '))));
  for (const {colour, dialects} of bands) {
    const present = presentAt(dialects.filter(dialect => dialect.isShown), place);
    for (const {dialect, counts} of present.slice(0, OTHERS_ON_HOVER)) {
      tooltip.append(element('div', '', ...entry(colour, dialect.name, counts)));
    }
    if (present.length > OTHERS_ON_HOVER) tooltip.append(`and ${present.length - OTHERS_ON_HOVER} smaller ones`);
  }
  tooltip.hidden = false;
  const [gap, width] = [16, tooltip.offsetWidth];
  const left = pointer.clientX + gap + width < innerWidth ? pointer.clientX + gap : pointer.clientX - gap - width;
  Object.assign(tooltip.style, {left: `${Math.max(0, left)}px`, top: `${pointer.clientY + gap}px`});
}
