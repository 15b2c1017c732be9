import js from '@eslint/js';
import globals from 'globals';

const DSL = [
  'alias', 'blank', 'choice', 'field', 'grammar', 'optional', 'prec', 'repeat', 'repeat1', 'seq', 'token',
];

export default [
  {ignores: ['target/', 'fuzz/target/', 'build/']},
  js.configs.recommended,
  {
    languageOptions: {globals: globals.node},
    rules: {'eqeqeq': 'error', 'prefer-const': 'error', 'no-unused-vars': ['error', {argsIgnorePattern: '^_$'}]},
  },
  {files: ['crates/**/page/script/*.js'], languageOptions: {globals: globals.browser}},
  {
    files: ['**/grammar.js', 'grammar/*.js'],
    languageOptions: {globals: Object.fromEntries(DSL.map(name => [name, 'readonly']))},
    // MLIR's lexer gives meaning to NUL, and these patterns are read by Rust, which needs `\[` in a class.
    rules: {'no-control-regex': 'off', 'no-useless-escape': ['error', {allowRegexCharacters: ['[']}]},
  },
];
