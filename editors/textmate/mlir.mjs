/**
 * @file The base grammar, which colours a line by the shapes of its tokens until the server has answered.
 *
 * No rule spans lines, so nothing that is half typed spoils the lines below. Each scope is the one by which VS Code
 * colours the server's token for that text, so that nothing flickers. The test `agreement.mjs` measures that.
 */

import {readFileSync} from 'node:fs';

/** @typedef {Record<string, unknown>} Rule */

const r = String.raw;

const WORD_LISTS = readFileSync(new URL('../../src/scanner/words.h', import.meta.url), 'utf8');

/**
 * The words of some of the scanner's lists, as alternatives of a regex.
 *
 * @type {(...lists: string[]) => string}
 */
const words = (...lists) => lists.map(list => {
  const found = WORD_LISTS.match(`#define ${list} "(.*) "`);
  if (!found) throw new Error(`src/scanner/words.h has no list ${list}`);
  return found[1].replaceAll(' ', '|');
}).join('|');

// By the names of the server's token types. editors/vscode/package.json gives those that are not VS Code's defaults.
const SCOPES = {
  comment: 'comment.line.double-slash',
  enumMember: 'constant.language',
  function: 'entity.name.function',
  keyword: 'keyword.control',
  label: 'entity.name.tag',
  macro: 'keyword.other.directive',
  number: 'constant.numeric',
  parameter: 'variable.other.constant',
  patternDefinition: 'variable.other.constant.pattern',
  property: 'meta.preprocessor.string',
  regexp: 'constant.character.escape',
  string: 'string.quoted.double',
  type: 'entity.name.type',
  variable: 'variable.other.readwrite',
};

/** @type {(type: keyof SCOPES) => Rule} */
const named = type => ({name: `${SCOPES[type]}.mlir`});

/** @type {(type: keyof SCOPES, match: string) => Rule} */
const token = (type, match) => ({...named(type), match});

/** @type {(...rules: Rule[]) => Record<number, Rule>} */
const captures = (...rules) => Object.fromEntries(rules.map((rule, at) => [at + 1, rule]));

/** @type {(...names: string[]) => Rule} */
export const include = (...names) => ({patterns: names.map(name => ({include: name}))});

const NAME = r`[\w$.-]+`;
const WORD = r`[A-Za-z_][\w$.]*`;
const STRING = r`"(?:[^"\\]|\\.)*+"`;
const START = r`(?<![\w$.])`;
const END = r`(?![\w$.])`;
// A type starts a word, or follows the `x` of a shape.
const TYPE_START = r`(?:${START}|(?<=[\d?*\]} ]x))`;
const SHAPED = 'tensor|memref|vector|complex|tuple';
const SCALAR = r`[su]?i\d+|f(?:16|32|64|80|128)|f[468]E\w+|[bt]f\d\d|mxi8|index|none`;

const CHECK = r`(?:CHECK[\w-]*|[\w-]+-(?:${words('FILECHECK_SUFFIXES')}|COUNT-\d+))`;
/** The name of a FileCheck directive, without its colon. */
export const DIRECTIVE = r`(?:${CHECK}|(?!(?:${words('PROSE_LABELS', 'LIT_KEYWORDS')}):)[A-Z](?:[A-Z\d_-]|(?<=\d)[a-z])*)`;

/**
 * A comment that a tool reads: its start, the directive, and the rest.
 *
 * @type {(match: string, rest: Rule) => Rule}
 */
const directive = (match, rest) => ({
  ...named('comment'),
  match: r`(//[/ \t]*)${match}(.*)`,
  captures: captures({}, named('macro'), rest),
});

const comments = [
  token('macro', r`// (?:-----(?!-)|\*\*\* IR Dump ).*`),
  directive(r`((?:${words('LIT_KEYWORDS')}):)`, {}),
  directive(r`(${DIRECTIVE}\{LITERAL\}:)`, include('#tokens')),
  directive(r`(${DIRECTIVE}:)`, include('#pattern')),
  directive(r`(?:@(?=e))?(expected-(?:error|warning|note|remark)(?:-re)?)\b`, {patterns: [token('macro', r`\{\{.*\}\}`)]}),
  token('comment', '//.*'),
];

const pattern = [
  token('number', r`\[\[[#@].*?\]\]`),
  token('patternDefinition', r`\[\[[\w$]+:(?:\\.|\[[^\]]*\]|[^\]])*?\]\]`),
  token('variable', r`\[\[[\w$]+\]\]`),
  token('regexp', r`\{\{.*?\}\}`),
  token('variable', r`%[\w$.-]*`),
  // A sigil whose name is a variable or a regex.
  ...Object.entries({'@': 'function', '#': 'property', '!': 'type', '\\^': 'label'})
    .map(([sigil, type]) => token(/** @type {keyof SCOPES} */ (type), r`${sigil}(?=\[\[|\{\{)`)),
  // A string that holds a variable or a regex is read as the rest of the pattern is.
  {match: r`"(?=[ ,:()\]}>]|[^"]*[\[{])`},
  {include: '#tokens'},
];

// What code and a pattern have in common.
const tokens = [
  token('function', r`@(?:${WORD}|${STRING})`),
  token('label', r`\^${NAME}`),
  token('type', r`!${NAME}`),
  token('number', r`(?<=\w)#\d+`),
  token('property', r`#${NAME}`),
  // A string before `(` names an operation, unless it names a location.
  token('keyword', r`(?<![(\[]|, |at )"[\w.$]+"(?= ?\()`),
  token('property', r`(?:${START}${WORD}|${STRING})(?=\s*=(?!=))`),
  token('string', STRING),
  token('type', r`${TYPE_START}(?:(?:${SCALAR})${END}|(?:${SHAPED})(?=\s*<))`),
  token('number', r`(?:(?<=[<\[\]}])x|${START})(?:0x[\dA-F]+\b|-?\d+\.\d*(?:[eE][-+]?\d+)?|(?:(?:\d+|[?*]|\[\d+\])x)+|-?\d+(?![\w$])|\?)`),
  token('enumMember', r`${START}(?:(?:true|false|unit)${END}|(?:dense|dense_resource|sparse|array)(?=<))`),
  token('property', r`${START}(?:affine_map|affine_set|strided)(?=<)`),
  token('keyword', r`${START}[A-Za-z_][\w$]*\.[\w$.]++(?![<,}>])`),
  token('keyword', r`${START}(?:${words('CORE_OPERATIONS', 'UNPREFIXED_OPERATIONS')})${END}`),
];

const code = [
  // The results of an operation, and its name if that has no dialect's prefix.
  {
    match: r`^\s*(%[\w$.%:, -]+)=\s*(${WORD})?`,
    captures: captures({patterns: [token('variable', `%${NAME}`), token('number', r`\d+`)]}, named('keyword')),
  },
  // The uses of an argument are known only by the name that MLIR's printer gives it.
  token('parameter', r`%(?:arg\d+${END}|${NAME}(?=:(?!\d)|\s*=))`),
  token('variable', `%${NAME}`),
  {include: '#tokens'},
];

export default {
  name: 'MLIR',
  scopeName: 'source.mlir',
  ...include('#comments', '#code'),
  repository: Object.fromEntries(Object.entries({comments, pattern, tokens, code}).map(([name, patterns]) => [name, {patterns}])),
};
