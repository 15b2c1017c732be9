/** @file Starts the language server. Every colour and every feature comes from there. */

const vscode = require('vscode');
const {LanguageClient} = require('vscode-languageclient/node');

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function activate() {
  const command = vscode.workspace.getConfiguration('mlirSyntax').get('path', 'mlir-syntax');
  client = new LanguageClient('mlirSyntax', 'MLIR (mlir-syntax)', {command, args: ['lsp']}, {
    documentSelector: [{language: 'mlir'}],
    initializationOptions: {semanticTokens: 'all'},
  });
  await client.start();
}

/** @returns {Promise<void>} */
async function deactivate() {
  await client?.stop();
}

module.exports = {activate, deactivate};
