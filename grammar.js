/**
 * @file MLIR grammar for tree-sitter. It knows no dialect; docs/contributing/parser.md tells how.
 * @license MIT
 */

import affine from './grammar/affine.js';
import attributes from './grammar/attributes.js';
import brackets from './grammar/brackets.js';
import comments from './grammar/comments.js';
import custom from './grammar/custom.js';
import dialect from './grammar/dialect.js';
import elements from './grammar/elements.js';
import externals from './grammar/externals.js';
import file from './grammar/file.js';
import locations from './grammar/locations.js';
import operations from './grammar/operations.js';
import tokens from './grammar/tokens.js';
import types from './grammar/types.js';

export default grammar({
  name: 'mlir',

  externals,

  // MLIR reads the NUL byte as a blank.
  extras: $ => [/[ \t\r\n\x00]/, $.comment, $.directive_comment, $.split_marker, $._cut],

  word: $ => $.identifier,

  supertypes: $ => [$.type, $.attribute, $.location, $.affine_expression],

  inline: $ => [$._definition, $._run_item, $._string, $._key],

  rules: {
    ...file,
    ...operations,
    ...custom,
    ...dialect,
    ...types,
    ...attributes,
    ...elements,
    ...affine,
    ...locations,
    ...brackets,
    ...comments,
    ...tokens,
  },
});
