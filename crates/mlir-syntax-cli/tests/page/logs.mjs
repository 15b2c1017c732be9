/** @file The logs of cases.mjs. */

const range = count => Array.from({length: count}, (_, at) => at);
const header = (pass, failed = '') => `// -----// IR Dump After ${pass}Pass${failed} (${pass}) //----- //\n`;
const dump = (pass, text, failed) => `${header(pass, failed)}${text}\n\n`;
const func = (name, lines) => `func.func @${name}(%arg0: f32) {\n${lines.map(line => `  ${line}\n`).join('')}  return\n}`;
const module = (...parts) => `module {\n${parts.join('\n').replace(/^/gm, '  ')}\n}`;

const padding = word => range(60).map(at => `pad.${word} ${at}`);
const main = (...lines) => func('main', [...padding('above'), ...lines, ...padding('below')]);
const inner = `module @inner {\n${func('leaf', ['deep.op'])}\n}`;

export const HOSTILE = '</script><!--<script><img src=x>';

const start = main('%0 = old.value %arg0 : f32');
const lowered = main(`%0 = new.value %arg0 {unroll = 2, note = "${HOSTILE}"} : tensor<4xf64>`);
export const LAST_MODULE = module(lowered, inner);

const untilLowered = after => dump('start', module(start, inner)) + dump('idle', start) + dump('lower', after);

/** Dump 3 changes a function, 4 shows a nested module, and 6 fails. */
export const FAILING = `${untilLowered(lowered)}net.py:1:1: warning: slow\n${dump('nested', inner)}${dump('whole', LAST_MODULE)}`
  + `net.py:3:1: error: cannot do <b>this</b>\n${dump('<i>last</i>', lowered, ' Failed')}`;

export const GOOD = untilLowered(lowered);
export const BAD = untilLowered(lowered.replace('unroll = 2', 'unroll = 4'));

/** The second dump puts a new operation before one that it edits. */
export const EDITING = dump('start', func('f', ['a.fill 1'])) + dump('edit', func('f', ['b.begin', 'a.fill 2']));

/** Each function brings a dialect of its own. */
export const manyDialects = count => range(count).map(at => dump('each', func(`f${at}`, [`d${at}.op`]))).join('');
