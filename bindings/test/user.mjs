// Prints the highlight captures of a file, with the installed Node package.

import assert from 'node:assert';
import {readFileSync} from 'node:fs';
import Parser from 'tree-sitter';
import mlir from 'tree-sitter-mlir';

const parser = new Parser();
parser.setLanguage(mlir);
const root = parser.parse(readFileSync(process.argv[2], 'utf8')).rootNode;
assert(!root.hasError);
for (const {name, node} of new Parser.Query(mlir, mlir.HIGHLIGHTS_QUERY).captures(root)) console.log(name, node.text);
