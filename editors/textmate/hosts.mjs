/** @file The grammars that VS Code injects into other languages, to colour the MLIR within them. */

import detect from '../vscode/detect.cjs';
import {DIRECTIVE, include} from './mlir.mjs';

/** @typedef {import('./mlir.mjs').Rule} Rule */

const r = String.raw;

// Themes reset the string's colour under this scope, and package.json makes comments there `//`.
const EMBEDDED = 'meta.embedded.block.mlir';

// The word `string` in a scope makes VS Code treat the text as one: its brackets pair with none of the host's.
const IN_STRING = `${EMBEDDED} meta.within-string.mlir`;

const {OPENING, UNDECIDED} = detect;

/**
 * Cuts each line out and then reads it alone, so that no rule of MLIR's can run past the end of the host's string.
 *
 * @param {string} text a regex for one character that is not that end
 * @param {Rule[]} own the host's own syntax within the string
 * @returns {Rule[]}
 */
const byLine = (text, own = []) => [
  {match: `${text}+`, captures: {0: {patterns: [...own, {include: 'source.mlir'}]}}},
  // This never matches first. VS Code does not load a grammar that only a capture names.
  {include: 'source.mlir'},
];

/**
 * The rules for a string whose first code is plainly MLIR. They are tried once, right after its opening quote.
 *
 * @param {object} string
 * @param {string} string.open a lookbehind for the opening quote
 * @param {string} string.close
 * @param {boolean} string.spansLines
 * @param {Rule[]} string.own
 * @returns {Rule[]}
 */
function inString({open, close, spansLines, own}) {
  const text = r`(?:${own.length ? r`\\.|` : ''}(?!${close}).)`;
  /** @type {(begin: string) => Rule} */
  const body = begin => ({name: IN_STRING, begin, end: `(?=${close})${spansLines ? '' : '|$'}`, patterns: byLine(text, own)});
  const onLaterLine = {
    name: 'meta.lead-in.mlir',
    begin: r`\G${open}(?=\\?\s*$|\s*(?:${UNDECIDED}))\\?`,
    end: r`(?=\S)`,
    applyEndPatternLast: true,
    patterns: [body(`(?=${OPENING})`), {name: 'string.unquoted.mlir', match: `(?=${UNDECIDED})${text}+`}],
  };
  return [body(r`\G${open}(?=\s*(?:${OPENING}))`), ...spansLines ? [onLaterLine] : []];
}

/** @type {(own: Rule[]) => Rule[]} */
const inPythonString = own => ['"""', "'''", '"', "'"].flatMap(quote => inString({
  open: quote.length > 1 ? `(?<=${quote})` : `(?<=${quote})(?<!${quote}{3})`,
  close: quote,
  spansLines: quote.length > 1,
  own,
}));

const escape = {name: 'constant.character.escape.python', match: r`\\.?`};

const placeholder = {name: 'constant.character.format.placeholder.other.python'};

const replacementFields = [
  {name: 'constant.character.escape.python', match: r`\{\{|\}\}`},
  {match: r`(\{)((?:[^{}]|\{[^{}]*\})*)(\})`, captures: {1: placeholder, 2: include('source.python#expression'), 3: placeholder}},
];

const checkLine = {
  name: 'comment.line.number-sign.python',
  match: r`(#)[ \t]*(${DIRECTIVE}(?:\{LITERAL\})?:)(.*)`,
  captures: {
    1: {name: 'punctuation.definition.comment.python'},
    2: {name: 'keyword.other.directive.mlir'},
    3: include('source.mlir#pattern'),
  },
};

// A grammar reads from the top down, so it knows a test of MLIR by a line above the CHECK lines or by the first of them.
const MLIR_TEST = r`^(?=#\s*RUN:.*mlir|(?:from|import)\s[^#]*mlir)`;
const MLIR_PATTERN = r`^(?=\s*#\s*CHECK[\w-]*:.*(?:%\S+ = "?[a-z_]+\.[a-z_]|\b[a-z_]+\.[\w.]+ (?:[a-z]+ )?[%@]|\b(?:tensor|memref)<))`;

/** @type {(name: string, selector: string, patterns: Rule[]) => [string, Rule]} */
const injection = (name, selector, patterns) => [name, {scopeName: `mlir.${name}`, injectionSelector: selector, patterns}];

const OUTSIDE = `-${EMBEDDED} -meta.lead-in.mlir`;

export default [
  injection('python-string', `L:string -meta.fstring ${OUTSIDE}`, inPythonString([escape])),
  injection('python-f-string', `L:meta.fstring ${OUTSIDE}`, inPythonString([escape, ...replacementFields])),
  injection('python-test', 'L:source.python -meta -string -comment', [
    {name: 'meta.test.mlir', begin: MLIR_TEST, end: '(?!)', ...include('source.python')},
  ]),
  injection('python-check', 'L:meta.test.mlir -string -comment -meta.fstring', [checkLine]),
  injection('python-check-run', 'L:source.python -meta.test.mlir -meta.checks.mlir -string -comment -meta.fstring', [
    {name: 'meta.checks.mlir', begin: MLIR_PATTERN, while: r`^(?=\s*#)`, patterns: [checkLine, {include: 'source.python'}]},
  ]),
  injection('cpp', `L:string.quoted.double.raw ${OUTSIDE}`, [
    {name: IN_STRING, begin: r`\G(?<="(?i:mlir)\()`, end: r`(?=\)(?i:mlir)")`, patterns: byLine(r`(?:(?!\)(?i:mlir)").)`)},
    ...inString({open: r`(?<="\()`, close: r`\)"`, spansLines: true, own: []}),
    ...inString({open: r`(?<=\w\()`, close: r`\)\w{1,16}"`, spansLines: true, own: []}),
  ]),
  injection('tablegen', `L:source.tablegen -${EMBEDDED}`, [{
    // `}]` ends the description, even if its fence is not closed.
    begin: r`^\s*${'```'}\s*mlir\s*$`,
    end: r`${'```'}|(?=\}\])`,
    contentName: IN_STRING,
    patterns: byLine(r`(?:(?!${'```'}|\}\]).)`),
  }]),
  injection('markdown', 'L:text.html.markdown -markup.fenced_code -markup.raw -comment', [{
    name: 'markup.fenced_code.block.markdown',
    begin: r`(?:^|\G)\s*(${'`'}{3,}|~{3,})\s*((?i:mlir))(?:[\s:,{][^${'`'}]*)?$`,
    end: r`(?:^|\G)\s*(\1[${'`'}~]*)\s*$`,
    beginCaptures: {1: {name: 'punctuation.definition.markdown'}, 2: {name: 'fenced_code.block.language.markdown'}},
    endCaptures: {1: {name: 'punctuation.definition.markdown'}},
    contentName: EMBEDDED,
    ...include('source.mlir'),
  }]),
];
