/** @file Starts and stops the language server. */

const {execFile} = require('node:child_process');
const {homedir} = require('node:os');
const {promisify} = require('node:util');
const vscode = require('vscode');
const {LanguageClient} = require('vscode-languageclient/node');

const SETTING = 'mlirSyntax.path';

/** @type {LanguageClient | undefined} */
let client;

/** @type {vscode.LogOutputChannel | undefined} */
let outputChannel;

/** Each start or stop waits for the one before it. */
let latest = Promise.resolve();

/**
 * @param {string} command
 * @param {NodeJS.ErrnoException} error
 */
async function explain(command, error) {
  const cause = error.code === 'ENOENT' ? 'was not found' : `cannot be run: ${error.message.trim()}`;
  // A notification would make a link of `[text](target)`.
  const problem = `The MLIR language server "${command}" ${cause}.`.replaceAll('](', '] (');
  const remedy = `Install mlir-syntax and run "mlir-syntax setup vscode", or give its path in the setting ${SETTING}.`;
  if (await vscode.window.showErrorMessage(`${problem} ${remedy}`, 'Open Setting')) {
    await vscode.commands.executeCommand('workbench.action.openSettings', SETTING);
  }
}

/** @type {import('vscode-languageclient/node').Middleware} */
const middleware = {
  // lit reads the test from the disk.
  async executeCommand(command, parameters, next) {
    if (command === 'mlir-syntax.runTest') await vscode.workspace.save(vscode.Uri.parse(parameters[0]));
    return next(command, parameters);
  },
};

async function start() {
  const command = vscode.workspace.getConfiguration().get(SETTING) || 'mlir-syntax';
  // Not the workspace's folder, where a relative path, or Windows, would find a program of the workspace's own.
  const options = {cwd: homedir()};
  try {
    await promisify(execFile)(command, ['--version'], options);
  } catch (error) {
    return void explain(command, /** @type {NodeJS.ErrnoException} */ (error));
  }
  outputChannel ??= vscode.window.createOutputChannel('MLIR (mlir-syntax)', {log: true});
  client = new LanguageClient('mlirSyntax', outputChannel.name, {command, args: ['lsp'], options}, {
    documentSelector: [{language: 'mlir'}],
    initializationOptions: {semanticTokens: 'all', trusted: vscode.workspace.isTrusted},
    middleware,
    outputChannel,
  });
  await client.start();
}

/** @returns {Promise<void>} */
function stop() {
  // The client has already told the user of a failure.
  return latest = latest.then(() => client?.dispose()).catch(() => {}).then(() => client = undefined);
}

/** @returns {Promise<void>} */
function restart() {
  return latest = stop().then(start).catch(() => {});
}

module.exports = {SETTING, restart, stop};
