import { readFileSync } from 'node:fs';
import { launch } from 'puppeteer-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { GAMES } from '../../roms/list';
import { scratch } from '../support/cli';
import { program } from '../support/needs';
import { closeAll, read, textOf, upload, usualAddress } from './pages';

afterAll(closeAll);

/** Whatever Firefox would ask of other hosts goes to a closed port of this one. */
const OFFLINE = {
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': 9,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': 9,
  'network.dns.disabled': true,
  'network.proxy.failover_direct': false,
};

test('in Firefox every game plays, lasts across a reload, and gives a reel that passes under Node', async (context) => {
  const box = scratch({ 'a.reel': 'rom snipes\nwait 9\nexpect frame a.png\nexpect lives = 1' });
  const downloads = {
    'browser.download.folderList': 2,
    'browser.download.dir': box.path('.'),
    'browser.download.alwaysOpenPanel': false,
  };
  const executablePath = program(context, 'firefox-esr');
  const browser = await launch({ browser: 'firefox', executablePath, extraPrefsFirefox: { ...OFFLINE, ...downloads } });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error));
  await page.setViewport({ width: 1366, height: 650 });
  await page.goto(await usualAddress());
  for (const [at, { name }] of GAMES.entries()) {
    await textOf(page, '#clock').toMatch(/tick/);
    await page.click(`#games button:nth-child(${at + 1})`);
    await textOf(page, '#games [aria-pressed=true]').toBe(name);
    for (const key of ['ArrowRight', 'ArrowDown', 'Enter']) await page.keyboard.press(key, { delay: 60 });
    await textOf(page, '#clock').toMatch(/^tick ([4-9]|\d\d)/);
    await page.click('#toggle');
    await textOf(page, '#mode').toBe('paused');
    const digests = await read(page, '#digests');
    await page.reload();
    await textOf(page, '#digests').toBe(digests);
    await page.click('#save-reel');
    await expect.poll(() => readFileSync(box.path(`${name}.reel`), 'utf8'), { timeout: 30_000 }).toContain(digests);
    expect((await box.run(`test ${name}.reel`)).status).toBe(0);
  }
  box.write('good.reel', 'rom snipes\nwait 9\nexpect frame a.png');
  await box.run('test good.reel --update');
  await upload(page, box.path('a.reel'), box.path('a.png'));
  await textOf(page, '#verdict').toBe('1 of 2 failed');
  expect(faults).toEqual([]);
}, 180_000);
