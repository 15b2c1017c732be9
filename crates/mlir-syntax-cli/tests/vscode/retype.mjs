// For `cargo xtask typing`: types the functions of functions.json, and writes the texts to typed.json.

import {readFileSync, writeFileSync} from 'node:fs';

import {eventually, finish, folder, inEditor, page} from './editor.mjs';

// Drawing takes most of the time.
await page.setViewportSize({width: 500, height: 250});
await inEditor(async vscode => void await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({language: 'mlir'})));
await eventually(() => inEditor(async ({commands, window}) => {
  const legend = await commands.executeCommand('vscode.provideDocumentRangeSemanticTokensLegend', window.activeTextEditor.document.uri);
  if (!legend) throw new Error('the server has not started');
}));

// Turns lines into keys. A `{` at the end of a line closes itself, and the typist later moves down to its `}`. The
// middle of a line is one "key", since nothing closes itself in it and that saves time.
function keysOf(lines) {
  const open = [], paired = new Set(), closing = new Set();
  lines.forEach((line, row) => {
    for (const {0: sign, index} of line.matchAll(/"(?:[^"\\]|\\.)*"|\/\/.*|[{}]/g)) {
      if (sign === '{') open.push({row, endsLine: index === line.length - 1});
      const opening = sign === '}' && open.pop();
      if (opening && opening.endsLine && index === 0 && opening.row < row - 1) {
        paired.add(opening.row);
        closing.add(row);
      }
    }
  });
  return lines.flatMap((line, row) => {
    const [, first, middle] = line.slice(0, paired.has(row) ? -1 : undefined).match(/^([\])}>^]?)(.*)/s);
    const start = closing.has(row) ? ['Down'] : [row ? '\n' : '', first];
    // The editor has put a partner after a lone bracket or quote.
    const partner = /^[[({"]$/.test(middle) ? 'Delete' : '';
    return [...start, middle, partner, paired.has(row) ? '{' : ''].filter(Boolean);
  });
}

async function press({commands: {executeCommand: run}, window: {activeTextEditor: editor}, Range}, keys) {
  await editor.edit(edit => edit.delete(new Range(0, 0, editor.document.lineCount, 0)));
  for (const text of keys) {
    if (text === 'Down') {
      await run('cursorMove', {to: 'down', by: 'line'});
      await run('cursorLineEnd');
    } else if (text === 'Delete') {
      if (editor.selection.active.isBefore(editor.document.lineAt(editor.selection.active).range.end)) await run('deleteRight');
    } else {
      await run('type', {text});
      // The editor has asked the server for the indent. The answer to the same question comes after that one.
      const options = {tabSize: 2, insertSpaces: true};
      await run('vscode.executeFormatOnTypeProvider', editor.document.uri, editor.selection.active, text.at(-1), options);
    }
  }
  return editor.document.getText();
}

const typed = [];
for (const lines of JSON.parse(readFileSync(`${folder}functions.json`, 'utf8'))) typed.push(await inEditor(press, keysOf(lines)));
writeFileSync(`${folder}typed.json`, JSON.stringify(typed));
await finish(0);
