import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished } from 'vitest';
import { CLI, scratch } from '../support/cli';
import { program } from '../support/needs';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const servers = [];
/** By browser profile: the faults of its pages, its settings and the folder of its downloads. */
const profiles = new WeakMap();
let browser;
let usual;

/** For `afterAll`. Test files share this module. */
export async function closeAll() {
  await browser?.close();
  for (const server of servers.splice(0)) server.kill();
  [browser, usual] = [];
}

export async function serve(args = [], cwd = undefined, image = '') {
  const env = { ...process.env, KEYREEL_HP48_ROM: image };
  const server = spawn(process.execPath, [CLI, 'web', '--port', '0', ...args], { cwd, env });
  servers.push(server);
  return /http:\S+/.exec(await once(server.stdout, 'data'))[0];
}

export function usualAddress() {
  usual ??= serve();
  return usual;
}

export async function openTab(profile, address) {
  const { faults, viewport, script } = profiles.get(profile);
  const page = await profile.newPage();
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('request', (request) => {
    if (!/^(data:|blob:|file:|http:\/\/127\.0\.0\.1:)/.test(request.url())) faults.push(request.url());
  });
  await page.setViewport(viewport);
  if (script) await page.evaluateOnNewDocument(script);
  await page.goto(address ?? (await usualAddress()));
  await page.waitForSelector('body[data-mode]');
  return page;
}

/** A page in a fresh profile, in which any error or outside request fails the test. */
export async function openPage(context, { address, script, viewport = { width: 1280, height: 720 } } = {}) {
  // The shell is the same browser without its windows, and opens a page in a third of the time.
  const executablePath = program(context, 'chromium-headless-shell', 'chromium');
  const headless = executablePath.endsWith('shell') ? 'shell' : true;
  // Chromium will not start its sandbox as root.
  browser ??= await launch({
    executablePath,
    headless,
    args: process.getuid?.() === 0 ? [...QUIET, '--no-sandbox'] : QUIET,
  });
  const downloads = scratch().folder;
  const profile = await browser.createBrowserContext({
    downloadBehavior: { policy: 'allow', downloadPath: downloads },
  });
  const faults = [];
  profiles.set(profile, { faults, viewport, script, downloads });
  onTestFinished(async () => {
    await profile.close();
    expect(faults).toEqual([]);
  });
  return openTab(profile, address);
}

const PATIENCE = { timeout: 30_000, interval: 20 };

/** A selector for the element of this tag, within that id, whose whole text this is. */
export const withText = (id, tag, text) => `::-p-xpath(//*[@id="${id}"]//${tag}[normalize-space()="${text}"])`;
export const read = (page, selector, property = 'textContent') =>
  page.$eval(selector, (found, name) => found[name], property);
export const boxOf = (page, selector) => page.$eval(selector, (found) => found.getBoundingClientRect().toJSON());
/** It waits until the element is there, in sight and enabled. */
export const click = (page, selector, options) => page.locator(selector).click(options);
export const fill = (page, selector, text) => page.locator(selector).fill(text);

export const textOf = (page, selector) => expect.poll(() => read(page, selector), PATIENCE);
export const probe = (page, name) => textOf(page, `::-p-xpath(//*[@id="probes"]//tr[th="${name}"]/td)`);
export const tickOf = async (page) => Number(await read(page, '#scrub', 'value'));

export const passes = (page, tick) => expect.poll(() => tickOf(page), PATIENCE).toBeGreaterThan(tick);

export async function choose(page, name) {
  await click(page, withText('games', 'button', name));
  await textOf(page, '#games [aria-pressed=true]').toBe(name);
}

export async function upload(page, ...paths) {
  await (await page.$('#files')).uploadFile(...paths);
}

/** Chooses files of these names and texts. */
export function pick(page, files) {
  return upload(page, ...Object.keys(files).map(scratch(files).path));
}

/** Drags files or folders from the disk onto the page, as a file manager does. */
export async function drag(page, ...files) {
  const session = await page.createCDPSession();
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 200,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

export async function reload(page) {
  await page.reload();
  await page.waitForSelector('body[data-mode]');
}

/** Presses keys, which may be chords such as `Control+z`. */
export async function keys(page, ...chords) {
  for (const chord of chords.map((each) => each.split('+'))) {
    for (const key of chord) await page.keyboard.down(key);
    for (const key of chord.reverse()) await page.keyboard.up(key);
  }
}

export async function addExpectation(page, typed) {
  await fill(page, '#condition', typed);
  await page.keyboard.press('Enter');
  await expect.poll(() => read(page, '#condition', 'value'), PATIENCE).toBe('');
}

/** The text that a button downloads. */
export async function downloaded(page, button = '#save-reel') {
  const box = scratch();
  await save(page, button, box.path('file'));
  return box.read('file');
}

/** Gives the name that the page suggested. */
export async function save(page, button, path) {
  const { downloads } = profiles.get(page.browserContext());
  // Chromium may hold the name with an empty file until the download is whole.
  const isWhole = (name) =>
    !/^\.|\.crdownload$/.test(name) && statSync(join(downloads, name), { throwIfNoEntry: false })?.size > 0;
  const finished = () => readdirSync(downloads).filter(isWhole);
  await click(page, button);
  await expect.poll(finished, PATIENCE).toHaveLength(1);
  const [name] = finished();
  renameSync(join(downloads, name), path);
  return name;
}
