/**
 * @file A benchmark, and no test: how long a page takes to open, and to step to a pass.
 *
 * After the test has installed its packages: `node target/tmp/page/timing.mjs PAGE.html`
 */
/* global window, KeyboardEvent, requestAnimationFrame */

import {execSync} from 'node:child_process';
import {pathToFileURL} from 'node:url';

import {chromium} from 'playwright-core';

const browser = await chromium.launch({executablePath: execSync('command -v chromium').toString().trim()});
const page = await browser.newPage({viewport: {width: 1400, height: 850}});
await page.goto(pathToFileURL(process.argv[2]).href);
await page.locator('.line').first().waitFor();
console.log(`open: ${Math.round(await page.evaluate(() => performance.now()))} ms`);

for (const [key, name] of [['n', 'next change'], ['k', 'previous pass']]) {
  // From the key to the end of the frame that shows the pass. Chromium ignores more than 20 new addresses a second.
  const times = await page.evaluate(async key => {
    const times = [];
    for (let step = 0; step < 150; step++) {
      const start = performance.now();
      window.dispatchEvent(new KeyboardEvent('keydown', {key}));
      await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
      times.push(Math.round(performance.now() - start));
      await new Promise(done => setTimeout(done, 50));
    }
    return times.sort((a, b) => a - b);
  }, key);
  console.log(`${name}: median ${times[times.length >> 1]} ms, slowest ${times.at(-1)} ms`);
}
await browser.close();
