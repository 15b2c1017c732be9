/** @file Tells MLIR by its text where its name does not, and starts the server for the first such document. */

const vscode = require('vscode');

const {FIRST_LINES, isMlir} = require('./detect.cjs');

/** What VS Code calls a file of no language that it knows. */
const UNKNOWN = ['log', 'plaintext'];

/**
 * It is loaded late, since any plain text activates the extension.
 *
 * @type {typeof import('./server.cjs') | undefined}
 */
let server;

/** @type {(document: vscode.TextDocument) => string[]} */
const firstLines = document =>
  Array.from({length: Math.min(document.lineCount, FIRST_LINES)}, (_, at) => document.lineAt(at).text.slice(0, 400));

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  /** @type {WeakSet<vscode.TextDocument>} */
  const seen = new WeakSet();

  /** @param {vscode.TextDocument} document */
  async function onOpen(document) {
    // A change of language counts as opening again, and the user's own choice must stand.
    const mayDetect = !seen.has(document) && UNKNOWN.includes(document.languageId) && document.uri.scheme !== 'output';
    seen.add(document);
    if (document.languageId === 'mlir' && !server) {
      server = require('./server.cjs');
      await server.restart();
    } else if (mayDetect && isMlir(document.uri.path, firstLines(document))) {
      await vscode.languages.setTextDocumentLanguage(document, 'mlir');
    }
  }

  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(onOpen),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server?.restart()),
    vscode.workspace.onDidChangeConfiguration(change => server && change.affectsConfiguration(server.SETTING) && server.restart()),
  );
  vscode.workspace.textDocuments.forEach(onOpen);
}

/** @returns {Promise<void>} */
async function deactivate() {
  await server?.stop();
}

module.exports = {activate, deactivate};
