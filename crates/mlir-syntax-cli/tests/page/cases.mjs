/** @file Uses the page as a reader does. tests/page.rs runs this, with the binary in MLIR_SYNTAX. */
/* global document, getComputedStyle, CSS */

import assert from 'node:assert/strict';
import {execSync, spawnSync} from 'node:child_process';
import {writeFileSync} from 'node:fs';
import {after, test} from 'node:test';
import {pathToFileURL} from 'node:url';

import {chromium} from 'playwright-core';

import {BAD, EDITING, FAILING, GOOD, HOSTILE, LAST_MODULE, manyDialects} from './logs.mjs';

const browser = await chromium.launch({
  executablePath: execSync('command -v chromium').toString().trim(),
  args: ['--host-resolver-rules=MAP * ~NOTFOUND'],
});
after(() => browser.close());

const run = (...words) => spawnSync(process.env.MLIR_SYNTAX, words, {encoding: 'utf8'});
const objects = (...words) => run(...words, '--format', 'json').stdout.split('\n').filter(Boolean).map(line => JSON.parse(line));

const files = {'failing.log': FAILING, 'good.log': GOOD, 'bad.log': BAD, 'last.mlir': LAST_MODULE, 'many.log': manyDialects(30_000)};
Object.entries(files).forEach(([name, text]) => writeFileSync(name, text));
assert.equal(run('passes', 'failing.log', '--html', 'failing.html').status, 0);

/** A case gets the page at an address. It fails if the page throws, or asks for any other file. */
function onPage(name, address, use, options = {}) {
  test(name, async () => {
    const [page, faults] = [await browser.newPage({viewport: {width: 1300, height: 800}, ...options}), []];
    const [file, hash = ''] = (typeof address === 'function' ? address() : address).split(/(?=#)/);
    page.setDefaultTimeout(120_000);
    page.on('pageerror', error => faults.push(error));
    page.on('request', request => request.url().includes(file) || faults.push(request.url()));
    await page.goto(pathToFileURL(file) + hash);
    await page.locator('#heading:not(:empty)').waitFor();
    await use(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const reaches = (page, heading) => page.locator('#heading', {hasText: heading}).waitFor();
const lineCount = (page, count) => page.waitForFunction(count => document.querySelectorAll('.line').length === count, count);
const style = (locator, property) => locator.first().evaluate((node, property) => getComputedStyle(node)[property], property);

onPage('it opens at the failure, and text stays text', 'failing.html', async page => {
  assert.deepEqual(await texts(page, '#heading'), ['6. <i>last</i> on func.func @main']);
  assert.deepEqual(await texts(page, '#diff .message'), ['net.py:3:1: error: cannot do <b>this</b>']);
  await page.keyboard.press('m');
  assert.deepEqual(await texts(page, '#heading, #diff .message'), ['4. nested on builtin.module @inner', 'net.py:1:1: warning: slow']);
  await page.keyboard.press('p');
  assert.ok((await texts(page, '.added'))[0].includes(HOSTILE));
  assert.equal(await page.locator('img, #diff b, #rows i').count(), 0);
});

onPage('a diff has colours, context on demand, and two sides', 'failing.html#3', async page => {
  assert.deepEqual(await texts(page, '.removed .function-builtin, .added .function-builtin'), ['old.value', 'new.value']);
  assert.notEqual(await style(page.locator('.added .function-builtin'), 'color'), await style(page.locator('.added'), 'color'));
  await lineCount(page, 8);
  await page.getByText('↑ 20 more').click();
  await lineCount(page, 28);
  await page.selectOption('#context', 'Whole dump');
  await lineCount(page, 125);
  await page.selectOption('#view', 'Side by side');
  const [left, right] = await Promise.all(['.removed', '.added'].map(side => page.locator(side).boundingBox()));
  assert.ok(left.y === right.y && left.x < right.x && left.y > 0 && left.y < 800, 'the change stays in sight');
  await page.keyboard.press('d');
  assert.deepEqual(await texts(page, '.pair, .removed, [data-start="0"]'), ['func.func @main(%arg0: f32) {']);
});

const editingPage = () => {
  writeFileSync('editing.log', EDITING);
  assert.equal(run('passes', 'editing.log', '--html', 'editing.html').status, 0);
  return 'editing.html';
};

onPage('an edited line stands beside its old form', editingPage, async page => {
  await page.keyboard.press('s');
  const rows = await page.locator('.pair:has(.added)').evaluateAll(rows => rows.map(row => [...row.children].map(side => side.textContent.trim())));
  assert.deepEqual(rows, [['', 'b.begin'], ['a.fill 1', 'a.fill 2']]);
});

onPage('the search answers as --find does', 'failing.html', async page => {
  for (const text of ['old.value', 'new', 'value', 'f32', 'f64', 'unroll', '@main', 'absent', 'unroll = 2', 'tensor<4xf64>']) {
    await page.fill('#find', text);
    const rows = await page.locator('#rows > div').evaluateAll(rows => rows.map(row => `${row.firstChild.textContent}: ${row.children[3].textContent}`));
    const wanted = objects('passes', 'failing.log', '--find', text).map(row => `${row.index}: ${row.count_before} → ${row.count_after}`);
    assert.deepEqual(rows, wanted, text);
  }
  await page.keyboard.press('Enter');
  await page.reload();
  await reaches(page, '3. lower');
  assert.deepEqual(await page.evaluate(() => [...CSS.highlights.get('found')].map(String)), ['tensor<4xf64>']);
});

onPage('the chart counts the whole program, and can be explored', 'failing.html#4', async page => {
  const wanted = {};
  for (const {name, count} of objects('operations', '--count', 'last.mlir')) {
    const dialect = {module: 'builtin', return: 'func'}[name] ?? name.split('.')[0];
    wanted[dialect] = (wanted[dialect] ?? 0) + count;
  }
  const entries = Object.entries({...wanted, old: 0}).map(entry => entry.join(''));
  assert.deepEqual((await texts(page, '#legend button')).sort(), entries.sort());

  const {x, y, width, height} = await page.locator('#plots').boundingBox();
  await page.mouse.move(x + width * 0.95, y + height / 2);
  assert.match(await page.locator('#tooltip').innerText(), /^6\. .*all operations\s+128\s.*pad\s+120/s);
  assert.ok((await texts(page, '#plots text')).includes('100'));
  await page.locator('#legend button', {hasText: 'pad'}).click();
  assert.ok(!(await texts(page, '#plots text')).includes('100'), 'the scale follows what is shown');

  await page.selectOption('#scale', '100%');
  assert.ok((await texts(page, '#plots text')).includes('50%'));

  await page.mouse.move(x + width * 0.25, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.45, y + height / 2);
  await page.mouse.up();
  assert.deepEqual(await texts(page, '#plots [text-anchor=middle]'), ['2', '3']);
  await page.mouse.click(x + width * 0.3, y + height / 2);
  await reaches(page, '2. idle');
});

onPage('Back and Forward go through the passes that were visited', 'failing.html#1', async page => {
  await page.keyboard.press('j');
  await page.click('#pass-5');
  await page.goBack();
  await reaches(page, '2. idle');
  await page.goBack();
  await reaches(page, '1. start');
  await page.goForward();
  await reaches(page, '2. idle');
  await page.fill('#filter', 'inner');
  assert.deepEqual(await texts(page, '#rows .index'), ['4']);
});

onPage('an address that names no dump says so', 'failing.html#99', async page => {
  assert.deepEqual(await texts(page, '#heading, .line'), ['This page has no dump 99']);
  await page.click('#diff a');
  await reaches(page, '6. ');
});

onPage('the keyboard scrolls a diff', 'failing.html#1', async page => {
  await page.click('#pass-2');
  await page.keyboard.press('ArrowDown');
  await page.waitForFunction(() => document.querySelector('#diff').scrollTop > 0);
  await reaches(page, '2. idle');
});

onPage('a narrow, dark window stays readable', 'failing.html#3', async page => {
  assert.ok((await page.locator('.added code').boundingBox()).width > 340);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
  const [text, ground] = [await style(page.locator('#chart summary'), 'color'), await style(page.locator('body'), 'backgroundColor')];
  assert.deepEqual([text, ground], ['rgb(230, 237, 243)', 'rgb(13, 17, 23)']);
}, {viewport: {width: 400, height: 800}, colorScheme: 'dark'});

onPage('two runs open where they part', () => {
  assert.equal(run('passes', 'good.log', '--against', 'bad.log', '--html', 'two.html').status, 1);
  return 'two.html';
}, async page => {
  await reaches(page, '3. lower');
  assert.deepEqual(await texts(page, '.marked'), ['2', '4']);
  await page.locator('#plots svg').nth(1).waitFor();
});

onPage('30,000 dumps of as many dialects make few elements', () => {
  assert.equal(run('passes', 'many.log', '--html', 'many.html').status, 0);
  return 'many.html#30000';
}, async page => {
  await page.getByText('list them').click();
  assert.match(await page.locator('#legend').innerText(), /29989 others\s*29989/);
  assert.equal(await page.locator('#others button').count(), 200);
  assert.deepEqual(await texts(page, '[aria-selected=true] .subject'), ['func.func @f29999']);
  assert.ok(await page.locator('*').count() < 2000);
});
