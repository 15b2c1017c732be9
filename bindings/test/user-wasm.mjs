// Prints the highlight captures of a file, with the WebAssembly module.

import assert from 'node:assert';
import {readFileSync} from 'node:fs';
import {Language, Parser, Query} from 'web-tree-sitter';

await Parser.init();
const mlir = await Language.load('tree-sitter-mlir.wasm');
const root = new Parser().setLanguage(mlir).parse(readFileSync(process.argv[2], 'utf8')).rootNode;
assert(!root.hasError);
const query = new Query(mlir, readFileSync('highlights.scm', 'utf8'));
for (const {name, node} of query.captures(root)) console.log(name, node.text);
