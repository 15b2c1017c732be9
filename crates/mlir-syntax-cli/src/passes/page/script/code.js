/**
 * @file One line of a dump or a diff.
 *
 * A text is a list of parts with line breaks between them. The first character of a part is no text: its code, less
 * that of `0`, is twice the place of its colour in `log.styles`, plus one if the part is marked as changed.
 *
 * @typedef {object} Line
 * @property {'+' | '-' | ' '} sign
 * @property {number} number Its line in the log.
 * @property {number} counterpart Its line on the other side, or 0. A changed line that has one has only moved.
 * @property {number} replaces The removed line of which it is the new form, or 0.
 * @property {number} text A place in `log.texts`.
 */

import {element} from './dom.js';
import {log} from './log.js';

const SIGN_CLASSES = {'+': 'line added', '-': 'line removed', ' ': 'line'};

/** @param {number} text A place in `log.texts`. */
export const plainText = text => log.texts[text].replace(/(^|\n)./gs, '');

/**
 * @param {Line} line
 * @param {number} number The one to show.
 */
export function lineElement(line, number = line.number) {
  const indent = /^(?:0( *))?/.exec(log.texts[line.text])?.[1] ?? '';
  const code = element('code', '', element('span', 'indent', indent));
  code.style.setProperty('--indent', `${indent.length}`);
  log.texts[line.text].split('\n').forEach((part, at) => {
    const style = part.charCodeAt(0) - '0'.charCodeAt(0);
    const text = part.slice(at ? 1 : 1 + indent.length);
    if (text) code.append(style ? element('span', `${log.styles[style >> 1]}${style & 1 ? ' marked' : ''}`, text) : text);
  });
  const hasMoved = line.sign !== ' ' && line.counterpart > 0;
  const node = element('div', hasMoved ? 'line moved' : SIGN_CLASSES[line.sign], code);
  Object.assign(node.dataset, {sign: line.sign, margin: `${number} ${line.sign}`});
  if (hasMoved) node.dataset.note = `moved ${line.sign === '-' ? 'to' : 'from'} ${line.counterpart}`;
  return node;
}

/**
 * The places in a line's element where a text stands.
 * @param {Element} line
 * @param {string} wanted
 */
export function rangesOf(line, wanted) {
  const [text, ranges] = [line.textContent ?? '', /** @type {Range[]} */ ([])];
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  let [node, passed] = [/** @type {Text} */ (walker.nextNode()), 0];
  /**
   * @param {number} offset No less than the one before.
   * @returns {[Text, number]}
   */
  const pointAt = offset => {
    for (; offset > passed + node.length; node = /** @type {Text} */ (walker.nextNode())) passed += node.length;
    return [node, offset - passed];
  };
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length)) {
    const range = new Range();
    range.setStart(...pointAt(at));
    range.setEnd(...pointAt(at + wanted.length));
    ranges.push(range);
  }
  return ranges;
}
