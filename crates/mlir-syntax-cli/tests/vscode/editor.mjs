// Starts code-server and a browser, and opens project/ in them. It is not trusted at first.

import {execSync, spawn} from 'node:child_process';
import {mkdtempSync, rmSync} from 'node:fs';
import {createServer} from 'node:net';
import {tmpdir} from 'node:os';
import {createInterface} from 'node:readline';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';

import {chromium} from 'playwright-core';

const PATIENCE = Number(process.env.PATIENCE_MS ?? 120_000);

export const folder = fileURLToPath(new URL('.', import.meta.url));

// Repeats a check until it does not throw.
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

// The extension in extensions/driver connects each time that the extensions are started.
const sockets = mkdtempSync(`${tmpdir()}/driver`);
let driver;
createServer(socket => {
  const own = driver = {socket, replies: createInterface({input: socket})[Symbol.asyncIterator]()};
  socket.on('error', () => {}).on('close', () => driver === own && (driver = undefined));
}).listen(`${sockets}/socket`);

// Runs a function within VS Code, as `action(vscode, ...parameters)`.
export async function inEditor(action, ...parameters) {
  const {socket, replies} = await eventually(() => driver ?? Promise.reject(new Error('the driver is not connected')));
  socket.write(`${JSON.stringify([action.toString(), ...parameters])}\n`);
  const {value, error} = JSON.parse((await replies.next()).value ?? '{"error": "the extensions were restarted"}');
  if (error) throw new Error(error);
  return value;
}

const flags = ['--auth', 'none', '--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];
// In a group of its own, so that the processes that it starts end with it.
const server = spawn(`${folder}editor`, flags, {
  detached: true,
  stdio: ['ignore', 'pipe', 'inherit'],
  env: {...process.env, EXTENSIONS_GALLERY: '{}', DRIVER_SOCKET: `${sockets}/socket`},
});
process.on('exit', () => {
  process.kill(-server.pid, 'SIGKILL');
  rmSync(sockets, {recursive: true});
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

let address;
for await (const line of createInterface({input: server.stdout})) {
  if ((address = line.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0])) break;
}
server.stdout.resume();

const browser = await chromium.launch({
  executablePath: execSync('command -v chromium').toString().trim(),
  args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});
export const page = await browser.newPage({viewport: {width: 1300, height: 700}, colorScheme: 'dark'});
page.setDefaultTimeout(PATIENCE);
await page.goto(`${address}/?${new URLSearchParams({folder: `${folder}project`})}`);

export async function finish(status) {
  await browser.close();
  process.exit(status);
}
