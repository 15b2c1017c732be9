// CommonJS, so that both `require` and `import` load it.

const {readFileSync} = require('node:fs');
const {join} = require('node:path');

const root = join(__dirname, '..', '..');

/** @type {(path: string) => string} */
const read = path => readFileSync(join(root, path), 'utf8');

module.exports = Object.assign(require('node-gyp-build')(root), {
  name: 'mlir',
  nodeTypeInfo: JSON.parse(read('src/node-types.json')),
  HIGHLIGHTS_QUERY: read('queries/highlights.scm'),
  INJECTIONS_QUERY: read('queries/injections.scm'),
  LOCALS_QUERY: read('queries/locals.scm'),
  TAGS_QUERY: read('queries/tags.scm'),
});
