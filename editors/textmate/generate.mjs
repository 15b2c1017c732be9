/** @file Prints the TextMate grammars as one JSON object, by their names. `cargo xtask generate` writes the files. */

import hosts from './hosts.mjs';
import mlir from './mlir.mjs';

const comment = 'Generated from editors/textmate by `cargo xtask generate`.';
const grammars = Object.entries({mlir, ...Object.fromEntries(hosts)});
console.log(JSON.stringify(grammars.map(([name, grammar]) => [name, `${JSON.stringify({comment, ...grammar}, null, 2)}\n`])));
