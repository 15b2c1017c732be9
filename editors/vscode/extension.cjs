/** @file Starts the language server. Every colour and every feature comes from there. */

const vscode = require('vscode');
const {LanguageClient} = require('vscode-languageclient/node');

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function start() {
  const command = vscode.workspace.getConfiguration('mlirSyntax').get('path', 'mlir-syntax');
  client = new LanguageClient('mlirSyntax', 'MLIR (mlir-syntax)', {command, args: ['lsp']}, {
    documentSelector: [{language: 'mlir'}],
    initializationOptions: {semanticTokens: 'all'},
  });
  await client.start();
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const firstLine = new RegExp(context.extension.packageJSON.contributes.languages[0].firstLine);
  /** @type {WeakSet<vscode.TextDocument>} */
  const seen = new WeakSet();

  /** @param {vscode.TextDocument} document */
  async function onOpen(document) {
    // A change of language counts as opening again, and the user's own choice must stand.
    const isNew = !seen.has(document);
    seen.add(document);
    if (document.languageId === 'mlir' && !client) {
      await start();
    } else if (isNew && document.languageId === 'log' && firstLine.test(document.lineAt(0).text)) {
      // VS Code takes any `.log` file for a plain log, without a look at its first line.
      await vscode.languages.setTextDocumentLanguage(document, 'mlir');
    }
  }

  context.subscriptions.push(vscode.workspace.onDidOpenTextDocument(onOpen));
  vscode.workspace.textDocuments.forEach(onOpen);
}

/** @returns {Promise<void>} */
async function deactivate() {
  await client?.stop();
}

module.exports = {activate, deactivate};
