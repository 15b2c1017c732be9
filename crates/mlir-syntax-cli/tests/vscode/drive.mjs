// Uses the extension in code-server: node drive.mjs PROGRAM FOLDER LOG
// FOLDER holds test.mlir, and gets the screenshots.

import assert from 'node:assert/strict';
import {execSync, spawn} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {createInterface} from 'node:readline';

import {chromium} from 'playwright-core';

const [program, folder, log] = process.argv.slice(2);
const flags = ['--auth', 'none', '--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];
// In a group of its own, so that the processes that it starts end with it.
const server = spawn(program, flags, {
  detached: true,
  stdio: ['ignore', 'pipe', 'inherit'],
  env: {...process.env, EXTENSIONS_GALLERY: '{}'},
});
process.on('exit', () => process.kill(-server.pid, 'SIGKILL'));

let address;
for await (const line of createInterface({input: server.stdout})) {
  if ((address = line.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0])) break;
}
server.stdout.resume();

const browser = await chromium.launch({
  executablePath: execSync('command -v chromium').toString().trim(),
  args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});
const page = await browser.newPage({viewport: {width: 1200, height: 700}, colorScheme: 'dark'});
page.setDefaultTimeout(120_000);

const token = text => page.locator('.view-line > span > span').getByText(text, {exact: true});
const colour = text => token(text).last().evaluate(span => span.ownerDocument.defaultView.getComputedStyle(span).color);

async function open(path) {
  const payload = JSON.stringify([['openFile', `vscode-remote://${new URL(address).host}${path}`]]);
  await page.goto(`${address}/?${new URLSearchParams({ew: 'true', payload})}`);
}

// A click on a line that is being repainted puts the cursor elsewhere, so it is made again until its effect shows.
async function clickUntil(target, effect) {
  for (let left = 8; ; left--) {
    await target.click();
    try {
      return await effect.waitFor(left ? {timeout: 5000} : {});
    } catch (error) {
      if (!left) throw error;
    }
  }
}

const cursorOn = line => page.locator('.statusbar').getByText(`Ln ${line},`);

async function assertColoursDiffer(...texts) {
  const colours = await Promise.all(texts.map(colour));
  assert.equal(new Set(colours).size, texts.length, `${texts} are ${colours}`);
}

try {
  await open(`${folder}/test.mlir`);
  await assertColoursDiffer('acme.mul', '@scale', '%input', '%weights', 'f32', '"fast"', '1.0');
  await assertColoursDiffer('[[INPUT:.*]]', '[[INPUT]]', '[[#AXIS:]]', '{{.*}}');

  await token('%input').last().hover();
  await page.locator('.monaco-hover').getByText('%input : tensor<4xf32>').waitFor();
  await page.locator('.squiggly-warning').waitFor();
  await page.screenshot({path: `${folder}/test.png`});

  await clickUntil(token('@scale').last(), cursorOn(9));
  await page.keyboard.press('F2');
  await page.locator('.rename-input:focus').fill('@resize');
  await page.keyboard.press('Enter');
  await token('@resize').nth(1).waitFor();

  await clickUntil(page.locator('.view-line', {hasText: 'CHECK_NEXT'}), cursorOn(8));
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget').getByText('Change to `CHECK-NEXT:`').waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.squiggly-warning').waitFor({state: 'detached'});

  await page.keyboard.press('Control+s');
  await page.locator('.tab.dirty').waitFor({state: 'detached'});
  const saved = readFileSync(`${folder}/test.mlir`, 'utf8');
  assert.match(saved, /CHECK-LABEL: func.func @resize\n[^]*CHECK-NEXT:[^]*func.func @resize\(/);

  await open(log);
  await assertColoursDiffer('module', 'f32');
  await page.locator('.view-lines').click();
  await page.keyboard.press('Control+End');
  await page.locator('.line-numbers').getByText(/^\d{6,}$/).first().waitFor();
  const lastReturn = page.locator('.view-line > span > span').getByText(/^\w+\.return$/).last();
  await clickUntil(lastReturn, page.locator('.monaco-breadcrumbs').getByText(/^After /));
  await page.screenshot({path: `${folder}/log.png`});
} catch (error) {
  await page.screenshot({path: `${folder}/failure.png`});
  throw error;
} finally {
  await browser.close();
}
process.exit();
