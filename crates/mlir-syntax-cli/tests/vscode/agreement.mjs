// Measures how often the TextMate grammar gives a character the scope by which VS Code colours the server's token:
//   node agreement.mjs BINARY EXTENSION LEAST_PERCENT FILE_OR_FOLDER...
// It counts each character, blanks aside, that the grammar colours.

import {spawn} from 'node:child_process';
import {readFileSync, readdirSync, statSync} from 'node:fs';
import {createRequire} from 'node:module';
import {join} from 'node:path';

import {StreamMessageReader, StreamMessageWriter, createMessageConnection} from 'vscode-jsonrpc/node';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';

const [binary, extension, least, ...paths] = process.argv.slice(2);
const readJson = name => JSON.parse(readFileSync(join(extension, name), 'utf8'));

// VS Code's own scopes for the standard types of token, and then ours.
const scopes = {
  comment: ['comment'],
  function: ['entity.name.function'],
  keyword: ['keyword.control'],
  number: ['constant.numeric'],
  operator: ['keyword.operator'],
  string: ['string'],
  type: ['entity.name.type'],
  variable: ['variable.other.readwrite'],
  ...readJson('package.json').contributes.semanticTokenScopes[0].scopes,
};

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')));
const registry = new textmate.Registry({onigLib: oniguruma, loadGrammar: async () => readJson('syntaxes/mlir.json')});
const grammar = await registry.loadGrammar('source.mlir');

const child = spawn(binary, ['lsp'], {stdio: ['pipe', 'pipe', 'inherit']});
const server = createMessageConnection(new StreamMessageReader(child.stdout), new StreamMessageWriter(child.stdin));
server.listen();
const {capabilities} = await server.sendRequest('initialize', {capabilities: {}, initializationOptions: {semanticTokens: 'all'}});
await server.sendNotification('initialized', {});

// For each line, the server's type of token at each column.
async function typesOf(lines) {
  const textDocument = {uri: 'measured:file.mlir', languageId: 'mlir', version: 1};
  await server.sendNotification('textDocument/didOpen', {textDocument: {...textDocument, text: lines.join('\n')}});
  const types = lines.map(() => []);
  for (let first = 0; first < lines.length; first += 500) {
    const range = {start: {line: first, character: 0}, end: {line: first + 500, character: 0}};
    const {data} = await server.sendRequest('textDocument/semanticTokens/range', {textDocument, range});
    for (let at = 0, line = 0, column = 0; at < data.length; at += 5) {
      [line, column] = [line + data[at], data[at + 1] + (data[at] ? 0 : column)];
      const type = capabilities.semanticTokensProvider.legend.tokenTypes[data[at + 3]];
      for (let next = column; next < column + data[at + 2]; next++) types[line][next] = type;
    }
  }
  await server.sendNotification('textDocument/didClose', {textDocument});
  return types;
}

const files = paths.flatMap(path => statSync(path).isFile()
  ? path
  : readdirSync(path, {recursive: true}).filter(name => name.endsWith('.mlir')).map(name => join(path, name)));
const misses = new Map();
let [all, coloured, agreed] = [0, 0, 0];
for (const file of files) {
  const lines = readFileSync(file, 'utf8').split(/\r\n?|\n/);
  const types = await typesOf(lines);
  let state = textmate.INITIAL;
  lines.forEach((line, row) => {
    // VS Code's default for `editor.maxTokenizationLineLength`.
    if (line.length >= 20_000) return;
    const {tokens, ruleStack} = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const token of tokens) {
      const scope = token.scopes.at(-1);
      for (let column = token.startIndex; column < Math.min(token.endIndex, line.length); column++) {
        if (line[column] <= ' ') continue;
        all++;
        if (scope === 'source.mlir') continue;
        coloured++;
        const type = types[row][column];
        if (scope.startsWith(`${scopes[type]?.[0]}.`)) {
          agreed++;
        } else {
          const kind = `${scope} for ${type}`;
          const example = `${line.slice(token.startIndex, token.endIndex).slice(0, 40)} in ${file}:${row + 1}`;
          misses.set(kind, {count: (misses.get(kind)?.count ?? 0) + 1, example});
        }
      }
    }
  });
}

const percent = (part, whole) => (100 * part / whole).toFixed(2);
console.log(`${files.length} files: the grammar colours ${percent(coloured, all)}% of ${all} characters`);
console.log(`The server agrees on ${percent(agreed, coloured)}% of those. The commonest misses:`);
for (const [kind, {count, example}] of [...misses].sort((one, other) => other[1].count - one[1].count).slice(0, 12)) {
  console.log(`${percent(count, coloured).padStart(6)}% ${kind}, as ${example}`);
}
child.kill();
process.exit(100 * agreed / coloured >= Number(least) ? 0 : 1);
