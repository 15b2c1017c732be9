// For `cargo xtask typing`: types the functions of functions.json, and writes the texts to typed.json.
//
// Brackets close themselves, as they do by default. So where one spans lines, the typist moves past its partner.

import {readFileSync, writeFileSync} from 'node:fs';

import {eventually, finish, folder, inEditor, page} from './editor.mjs';

// Cuts each line into text to type and brackets to move past. VS Code types a text key by key, but asks the server only
// at its end. So, unless a line plainly starts an operation, a text also ends at its first sign that may move the line.
function plan(lines) {
  const open = [];
  return lines.map((line, row) => {
    const steps = [];
    const mayMove = !/^(%[^=]*= )?\w+\.\w/.test(line);
    let from = 0;
    for (const {0: sign, index} of line.matchAll(/"(?:[^"\\]|\\.)*"|\/\/.*|[()[\]{}=:^]/g)) {
      if (/^[([{]/.test(sign)) open.push(row);
      const passes = /^[)\]}]/.test(sign) && open.pop() < row;
      if (passes || (mayMove && from === 0 && /^[(=:^]/.test(sign))) {
        steps.push({text: line.slice(from, passes ? index : index + 1)}, passes ? {text: sign, passes} : {});
        from = index + 1;
      }
    }
    return [...steps, {text: line.slice(from)}].filter(step => step.text);
  });
}

async function retype({commands, window: {activeTextEditor: editor}, Range, Selection}, lines) {
  const {document} = editor;
  const remove = (from, to) => editor.edit(edit => edit.delete(new Range(from, to)));

  async function type(text) {
    await commands.executeCommand('type', {text});
    if (!/[\n()\]}=:^]$/.test(text)) return;
    // The editor has asked the server for the indent. The answer to the same question comes after that one.
    const question = [document.uri, editor.selection.active, text.at(-1), {tabSize: 2, insertSpaces: true}];
    await commands.executeCommand('vscode.executeFormatOnTypeProvider', ...question);
  }

  // Where the next character that is not blank stands, if it is `bracket`.
  function find(bracket) {
    const [text, from] = [document.getText(), document.offsetAt(editor.selection.active)];
    const at = text.length - text.slice(from).trimStart().length;
    return text[at] === bracket ? document.positionAt(at) : undefined;
  }

  await remove(document.positionAt(0), document.positionAt(Infinity));
  let hasEntered = true;
  for (const [row, steps] of lines.entries()) {
    const isBelow = () => steps[0]?.passes && find(steps[0].text)?.line > editor.selection.active.line;
    if (!hasEntered && !isBelow()) {
      await type('\n');
      const line = document.lineAt(editor.selection.active).rangeIncludingLineBreak;
      if (isBelow()) await remove(line.start, line.end);
    }
    hasEntered = false;
    for (const [at, {text, passes}] of steps.entries()) {
      if (!passes || !find(text)) {
        // Enter goes with the text where it can, which saves a round trip.
        hasEntered = at === steps.length - 1 && row < lines.length - 1 && !lines[row + 1][0]?.passes;
        await type(hasEntered ? `${text}\n` : text);
        continue;
      }
      if (at > 0 && !find(text).isEqual(editor.selection.active)) await remove(editor.selection.active, find(text));
      const after = find(text).translate(0, 1);
      editor.selection = new Selection(after, after);
    }
  }
  return document.getText();
}

// Drawing, and what has no bearing on indents, would take most of the time.
await inEditor(async ({Uri, window, workspace}, path) => {
  const off = {
    'breadcrumbs.enabled': false,
    'editor.codeLens': false,
    'editor.folding': false,
    'editor.lightbulb.enabled': 'off',
    'editor.minimap.enabled': false,
    'editor.occurrencesHighlight': 'off',
    'editor.quickSuggestions': {other: 'off'},
    'editor.semanticHighlighting.enabled': false,
    'editor.stickyScroll.enabled': false,
    'editor.suggestOnTriggerCharacters': false,
  };
  const settings = workspace.getConfiguration(undefined, {languageId: 'mlir'});
  for (const [name, value] of Object.entries(off)) await settings.update(name, value, true, name.startsWith('editor'));
  await window.showTextDocument(Uri.file(path));
}, `${folder}project/test.mlir`);
await eventually(() => inEditor(async ({commands, window}) => {
  const symbols = await commands.executeCommand('vscode.executeDocumentSymbolProvider', window.activeTextEditor.document.uri);
  if (!symbols) throw new Error('the server has not started');
}));
await page.evaluate(() => globalThis.requestAnimationFrame = draw => setTimeout(draw, 5000));

const typed = [];
for (const lines of JSON.parse(readFileSync(`${folder}functions.json`, 'utf8'))) {
  typed.push(await inEditor(retype, plan(lines)));
  writeFileSync(`${folder}typed.json`, JSON.stringify(typed));
}
await finish(0);
