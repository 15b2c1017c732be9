// Uses the extension in code-server, as a user does. The screenshots stay in this folder.

import assert from 'node:assert/strict';
import {copyFileSync, existsSync, readFileSync, writeFileSync} from 'node:fs';

import {eventually, finish, folder, inEditor, page} from './editor.mjs';

const {keyboard} = page;
const project = `${folder}project`;

const token = text => page.locator('.view-line > span > span').getByText(text, {exact: true});
const colour = locator => locator.last().evaluate(span => span.ownerDocument.defaultView.getComputedStyle(span).color);
const notice = text => page.locator('.notifications-toasts').getByText(text);
const screenshot = name => page.screenshot({path: `${folder}${name}.png`});

const command = (...parameters) => inEditor(async ({commands}, ...all) => void await commands.executeCommand(...all), ...parameters);
const text = () => inEditor(({window}) => window.activeTextEditor.document.getText());
const textBecomes = expected => eventually(async () => assert.equal(await text(), expected));
const setPath = path => inEditor(({workspace}, path) => workspace.getConfiguration().update('mlirSyntax.path', path ?? undefined, true), path);

// Shows a file of the project, with the cursor before some text.
async function open(name, content, before = '') {
  if (content !== undefined) writeFileSync(`${project}/${name}`, content);
  await inEditor(async ({Range, Uri, window, workspace}, path, before) => {
    const document = await workspace.openTextDocument(Uri.file(path));
    const at = document.positionAt(before ? document.getText().indexOf(before) : Infinity);
    await window.showTextDocument(document, {selection: new Range(at, at), preview: false});
  }, `${project}/${name}`, before);
}

const ask = request => inEditor(({commands, window}, name) => commands.executeCommand(name, window.activeTextEditor.document.uri), request);
const serverAnswers = () => eventually(async () => assert.ok((await ask('vscode.executeDocumentSymbolProvider'))?.length));
const language = () => inEditor(({window}) => window.activeTextEditor.document.languageId);

// Types key by key. After each line it lets the server answer, as a person's pause does.
async function type(keys) {
  for (const part of keys.split(/(?<=[\n^])/)) {
    await keyboard.type(part);
    await inEditor(({commands, window: {activeTextEditor: editor}}, key) => commands.executeCommand(
      'vscode.executeFormatOnTypeProvider', editor.document.uri, editor.selection.active, key, {tabSize: 2, insertSpaces: true},
    ), part.at(-1));
  }
}

// On a busy machine, VS Code may drop the request that typing made.
async function typeUntilOffered(keys, suggestion) {
  await keyboard.type(keys);
  await eventually(async () => {
    await command('editor.action.triggerSuggest');
    await page.locator('.suggest-widget.visible .monaco-list-row', {hasText: suggestion}).first().waitFor({timeout: 5000});
  });
}

const SAMPLES = ['acme.mul', '@scale', '%weights', 'f32', '"fast"', '1.0', '[[#AXIS:]]', '[[INPUT]]', '[[INPUT:.*]]', '{{.*}}', 'CHECK-LABEL:'];
const sampleColours = () => Promise.all(SAMPLES.map(sample => colour(page.locator('.view-line > span > span', {hasText: sample}))));

async function assertColoursDiffer(...texts) {
  await eventually(async () => {
    const colours = await Promise.all(texts.map(text => colour(token(text))));
    assert.equal(new Set(colours).size, texts.length, `${texts} are ${colours}`);
  });
}

const steps = {
  async 'without its server, the extension says what to do and still colours'() {
    await setPath('/no/such/program');
    await open('test.mlir');
    await notice(/"\/no\/such\/program" was not found.*mlirSyntax\.path/).waitFor();
    await assertColoursDiffer('acme.mul', '@scale', '%weights', 'f32', '"fast"', '1.0');
    const base = await sampleColours();
    await screenshot('base');
    await command('notifications.clearAll');
    await setPath(null);
    // Only the server knows the use of an argument.
    await assertColoursDiffer('%input', '%weights');
    assert.deepEqual(await sampleColours(), base);
  },

  async 'a hover is coloured, in both themes'() {
    await page.locator('.squiggly-warning').waitFor();
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({colorScheme});
      await page.locator(colorScheme === 'dark' ? '.monaco-workbench.vs-dark' : '.monaco-workbench.vs').waitFor();
      await open('test.mlir', undefined, 'input, %weights');
      await command('editor.action.showHover');
      const type = page.locator('.monaco-hover .monaco-tokenized-source span').getByText('f32', {exact: true});
      await eventually(async () => assert.equal(await colour(type), await colour(token('f32'))));
      await assertColoursDiffer('acme.mul', '@scale', '%input', '%weights', 'f32', '"fast"', '1.0');
      await screenshot(colorScheme);
      await keyboard.press('Escape');
    }
  },

  async 'a rename and a quick fix change the test'() {
    await open('test.mlir', undefined, 'scale(');
    await keyboard.press('F2');
    await page.locator('.rename-input:focus').fill('@resize');
    await keyboard.press('Enter');
    await token('@resize').nth(1).waitFor();
    await open('test.mlir', undefined, 'CHECK_NEXT');
    await keyboard.press('Control+.');
    await page.locator('.action-widget').getByText('Change to `CHECK-NEXT:`').waitFor();
    await keyboard.press('Enter');
    await page.locator('.squiggly-warning').waitFor({state: 'detached'});
    assert.match(await text(), /CHECK-LABEL: func.func @resize\n[^]*CHECK-NEXT:[^]*func.func @resize\(/);
  },

  async 'Enter leaves a word as it is, and Tab completes it'() {
    const start = '%a = acme.add_one : i16\n';
    await open('words.mlir', start);
    for (const line of ['%b = acme.b : i1', 'acme.add']) {
      await typeUntilOffered(line, line.endsWith('i1') ? 'i16' : 'acme.add_one');
      await type('\n');
    }
    await typeUntilOffered('// CHECK-NE', 'CHECK-NEXT');
    await keyboard.press('Tab');
    await eventually(async () => assert.equal((await text()).trim(), `${start}%b = acme.b : i1\nacme.add\n// CHECK-NEXT:`));
  },

  async 'a function is indented as it is typed'() {
    await open('typed.mlir', '');
    await type('func.func @f(%a: f32,\n%c: i1');
    await keyboard.press('End');
    await type(' {\nlinalg.generic\nins(%a : f32)\nouts(%a : f32) {\n^bb0(%b: f32):\nlinalg.yield %b');
    await textBecomes(
      'func.func @f(%a: f32,\n             %c: i1) {\n  linalg.generic\n    ins(%a : f32)\n    outs(%a : f32) {\n'
      + '  ^bb0(%b: f32):\n    linalg.yield %b\n  }\n}',
    );
  },

  async 'brackets in comments neither close themselves nor pair with code'() {
    const start = '// CHECK: acme.f({\nacme.f @f {\n  // CHECK: )]\n}\n';
    await open('brackets.mlir', start);
    await assertColoursDiffer('@f', 'acme.f');
    await keyboard.type('// ([{"');
    await textBecomes(`${start}// ([{"`);
    // VS Code pairs all brackets until it has read the whole file with the grammar.
    await page.locator('.unexpected-closing-bracket').first().waitFor({state: 'detached'});
    await open('brackets.mlir', undefined, '{\n  //');
    await command('editor.action.jumpToBracket');
    await page.locator('.statusbar').getByText('Ln 4, Col 1').waitFor();
    await keyboard.type(')');
    await page.locator('.unexpected-closing-bracket').waitFor();
  },

  async 'formatting a broken file says why it does nothing'() {
    await open('broken.mlir', 'func.func @f() {\n%a = \n}\n');
    await serverAnswers();
    await command('editor.action.formatDocument');
    await notice(/line [23]/i).waitFor();
    await command('notifications.clearAll');
  },

  async 'the old side of a diff has no diagnostics'() {
    const found = await inEditor(async ({Uri, commands, languages, workspace}, path) => {
      const [old, file] = [Uri.file(path).with({scheme: 'git'}), Uri.file(path)];
      workspace.registerTextDocumentContentProvider('git', {provideTextDocumentContent: () => 'acme.f @old() {\n%b = \n}\n'});
      await commands.executeCommand('vscode.diff', old, file);
      const symbols = await commands.executeCommand('vscode.executeDocumentSymbolProvider', old);
      // An edit of the file is checked after the old side would have been.
      await new Promise(resolve => {
        languages.onDidChangeDiagnostics(({uris}) => uris.some(uri => `${uri}` === `${file}`) && resolve());
        commands.executeCommand('type', {text: '%c = \n'});
      });
      return [symbols.length, languages.getDiagnostics(old).length, languages.getDiagnostics(file).length > 0];
    }, `${project}/broken.mlir`);
    assert.deepEqual(found, [1, 0, true]);
  },

  async 'MLIR is told by its first lines'() {
    const dump = '$ acme-opt\nwarning: late\n// -----// IR Dump After CSE (cse) //----- //\nmodule {\n}\n';
    await open('other.log', 'module load gcc\n');
    await open('chip.fir', '; FIRRTL\ncircuit Top:\n');
    for (const [name, content] of [['run.log', dump], ['stderr', dump], ['out.txt', '// x\n#map = affine_map<() -> ()>\n'], ['a.fir', '// x\n']]) {
      await open(name, content);
      await eventually(async () => assert.equal(await language(), 'mlir', name));
    }
    for (const [name, expected] of [['other.log', 'log'], ['chip.fir', 'plaintext']]) {
      await open(name);
      assert.equal(await language(), expected);
    }
  },

  async 'MLIR is coloured within other languages, and nothing else is'() {
    const expected = {
      'strings.py': 'func.func module acme.long func.func acme.formatted acme.lone acme.next acme.imported',
      'strings.cpp': 'acme.tagged func.func module acme.other',
      'fences.td': 'acme.fenced acme.unclosed',
      'fences.md': 'acme.fenced',
    };
    // Its own name keeps Python's linters away.
    copyFileSync(`${project}/strings.py.in`, `${project}/strings.py`);
    await open('test.mlir', undefined, 'acme.mul');
    const [ofOperation, ofString] = [await colour(token('acme.mul')), await colour(token('"fast"'))];
    const textIn = colour => page.locator('.view-line > span > span').evaluateAll((spans, colour) => spans
      .filter(span => span.ownerDocument.defaultView.getComputedStyle(span).color === colour)
      .map(span => span.textContent).join(' '), colour);
    for (const [name, operations] of Object.entries(expected)) {
      await open(name, undefined, '\n');
      await eventually(async () => assert.deepEqual(
        (await textIn(ofOperation)).match(/\w+\.\w+|module/g)?.sort(), operations.split(' ').sort(),
      ));
      assert.doesNotMatch(await textIn(ofString), /after_/);
      // The brackets of a string that is cut short must not pair with the host's.
      if (name.startsWith('strings')) await page.locator('.unexpected-closing-bracket').first().waitFor({state: 'detached'});
      await screenshot(name);
    }
  },

  async 'a huge log has colours and breadcrumbs'() {
    // From 300,000 lines on, VS Code turns its own colouring off.
    const dump = `// -----// IR Dump After CSE (cse) //----- //\nmodule {\nx.func @f(%a: f32) {\n\n\n\n\nx.return\n}\n}\n${'\n'.repeat(10)}`;
    await open('passes.log', `${dump.repeat(16_000)}${dump.replace('x.return', 'x.last')}`, 'x.last');
    await assertColoursDiffer('x.last', 'f32');
    await page.locator('.monaco-breadcrumbs').getByText(/16001\. After /).waitFor();
    await screenshot('log');
  },

  // It comes last, since trust restarts the extensions.
  async 'a test is run and updated only once the workspace is trusted'() {
    await command('workbench.action.files.saveFiles');
    await command('workbench.action.closeAllEditors');
    const marker = `${project}/lit/ran`;
    await open('lit/stale.mlir', undefined, 'acme.old\n  return');
    await serverAnswers();
    assert.deepEqual(await ask('vscode.executeCodeLensProvider'), []);
    await inEditor(({commands, window}) => void commands.executeCommand('mlir-syntax.runTest', `${window.activeTextEditor.document.uri}`));
    await notice('not trusted').waitFor();
    assert.ok(!existsSync(marker));

    await page.locator('.statusbar').getByText('Restricted Mode').click();
    await page.getByRole('button', {name: /^Trust\b/}).first().click();
    await page.locator('.statusbar').getByText('Restricted Mode').waitFor({state: 'detached'});
    await keyboard.press('Escape');
    await eventually(() => open('lit/stale.mlir', undefined, 'acme.old\n  return'));
    const lens = page.locator('.codelens-decoration').getByText('Run test');
    await lens.waitFor();
    assert.ok(!existsSync(marker));

    // The lens saves this edit first.
    await keyboard.type(' ');
    await lens.click();
    await notice('line 3: CHECK: expected string not found').waitFor();
    await page.locator('.squiggly-error').waitFor();
    assert.ok(existsSync(marker));
    await screenshot('lit');

    const before = readFileSync(`${project}/lit/stale.mlir`, 'utf8');
    await open('lit/stale.mlir', undefined, 'return');
    await keyboard.press('Control+.');
    await page.locator('.action-widget').getByText('Update the CHECK lines of this case').waitFor();
    await keyboard.press('Enter');
    await eventually(async () => assert.match(await text(), /CHECK-NEXT: +acme\.new/));
    await keyboard.press('Control+z');
    await textBecomes(before);
  },
};

let status = 0;
for (const [name, step] of Object.entries(steps).filter(([name], at) => !at || name.match(process.argv[2] ?? ''))) {
  try {
    await step();
    console.log(`passed: ${name}`);
  } catch (error) {
    console.error(`FAILED: ${name}\n`, error);
    await screenshot(`failure-${++status}`);
    await keyboard.press('Escape');
  }
}
await finish(status);
