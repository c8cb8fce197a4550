import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { CLI } from '../support/cli';
import { program } from '../support/needs';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const servers = [];
let browser;
let usual;

/** For `afterAll`. Test files share this module. */
export async function closeAll() {
  await browser?.close();
  for (const server of servers.splice(0)) server.kill();
  [browser, usual] = [];
}

export async function serve(args = [], cwd = undefined) {
  const server = spawn(process.execPath, [CLI, 'web', '--port', '0', ...args], { cwd });
  servers.push(server);
  return /http:\S+/.exec(await once(server.stdout, 'data'))[0];
}

export function usualAddress() {
  usual ??= serve();
  return usual;
}

export async function openTab(profile, address) {
  const page = await profile.newPage();
  await page.goto(address ?? (await usualAddress()));
  await page.waitForSelector('#probes tr', { state: 'attached' });
  return page;
}

/** A page in a fresh profile, in which any error or outside request fails the test. */
export async function openPage(context, { address, script, ...options } = {}) {
  // The shell is the same browser without its windows, and opens a page in a third of the time.
  const executablePath = program(context, 'chromium-headless-shell', 'chromium');
  browser ??= await chromium.launch({ executablePath, args: QUIET });
  const profile = await browser.newContext(options);
  const faults = [];
  profile.on('weberror', (error) => faults.push(error.error().stack));
  profile.on(
    'request',
    (request) => /^(data:|blob:|file:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
  );
  if (script) await profile.addInitScript(script);
  onTestFinished(async () => {
    await profile.close();
    expect(faults).toEqual([]);
  });
  return openTab(profile, address);
}

export const textOf = (page, selector) => expect.poll(() => page.textContent(selector), { timeout: 30_000 });
export const probe = (page, name) => textOf(page, `#probes tr:has(th:text-is("${name}")) td`);
export const tickOf = async (page) => Number(await page.inputValue('#scrub'));

export const passes = (page, tick) => expect.poll(() => tickOf(page), { timeout: 30_000 }).toBeGreaterThan(tick);

export async function choose(page, name) {
  await page.click(`#games button:text-is("${name}")`);
  await textOf(page, '#games [aria-pressed=true]').toBe(name);
}

export function pick(page, files) {
  const made = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(text),
  }));
  return page.setInputFiles('#files', made);
}

/** Drags files or folders from the disk onto the page, as a file manager does. */
export async function drag(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 200,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

/** Gives the name that the page suggested. */
export async function save(page, button, path) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click(button)]);
  await download.saveAs(path);
  return download.suggestedFilename();
}
