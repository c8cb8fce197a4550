// How the page stands up to a long DOS game, in Chromium on Linux: `npm run bench:page -- [PROGRAM] [--minutes N] [--real-time]`.
// Without the last flag the page is given a quarter of a second for each of its frames, so that the game takes little real time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { type Browser, launch, type Page } from 'puppeteer-core';

const KEYS_A_SECOND = 2;
const ROUNDS = 5;

const { values, positionals } = parseArgs({
  options: { minutes: { type: 'string', default: '15' }, 'real-time': { type: 'boolean' } },
  allowPositionals: true,
});
const [program] = positionals;

/** The page's own script runs these, so they are text. */
const FAST_CLOCK = `{
  const frames = [];
  const { port1, port2 } = new MessageChannel();
  let now = 0;
  port1.onmessage = () => frames.shift()((now += 250));
  const real = requestAnimationFrame;
  window.requestAnimationFrame = (frame) => {
    if (!window.isFast) return real(() => frame((now += 16)));
    frames.push(frame);
    port2.postMessage(0);
  };
  window.nextFrame = () => new Promise((done) => requestAnimationFrame(done));
  window.send = (type, code) => dispatchEvent(new KeyboardEvent(type, { code, key: code }));
}`;

const play = (seconds: number): string => `(async () => {
  const clock = () => Number(/([\\d.]+) s$/.exec(document.getElementById('clock').textContent)[1]);
  const codes = ['ArrowRight', 'ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight'];
  const mode = document.getElementById('mode');
  if (mode.textContent === 'paused') document.getElementById('toggle').click();
  window.isFast = ${!values['real-time']};
  for (let end = clock() + ${seconds}, count = 0; clock() < end; count++) {
    if (mode.textContent === 'ended') throw new Error('the program has ended');
    send('keydown', codes[count % codes.length]);
    for (let frame = window.isFast ? 0 : 8; frame >= 0; frame--) await nextFrame();
    send('keyup', codes[count % codes.length]);
    while (clock() < end - ${seconds} + (count + 1) / ${KEYS_A_SECOND} && mode.textContent === 'live') await nextFrame();
  }
  window.isFast = false;
})()`;

/** From a click until the page has drawn its result, in milliseconds. */
const timeOf = (id: string): string => `(async () => {
  await new Promise((done) => setTimeout(done, 300));
  const start = performance.now();
  document.getElementById('${id}').click();
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
})()`;

/** The most that any page's process has held, in megabytes. */
async function peakMemory(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.target().createCDPSession()).send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]));
  return Math.max(...peaks) / 1024;
}

async function measure(browser: Browser, page: Page): Promise<void> {
  const times: Record<string, number[]> = { toggle: [], undo: [] };
  for (let round = 0; round < ROUNDS; round++) {
    await page.evaluate(play(round === 0 ? 60 * Number(values.minutes) : 5));
    for (const id of Object.keys(times)) times[id].push((await page.evaluate(timeOf(id))) as number);
  }
  const shown = (all: number[]): string => `${all.map(Math.round).join(', ')} ms`;
  console.log(await page.$eval('#clock', ({ textContent }) => textContent));
  console.log(`Pause: ${shown(times.toggle)}\nUndo: ${shown(times.undo)}`);
  for (let share = 0; share <= 20; share++)
    await page.evaluate(`{ const scrub = document.getElementById('scrub');
      scrub.value = scrub.max * ${((7 * share) % 20) / 20}; scrub.dispatchEvent(new Event('input')); }`);
  console.log(`Peak memory, after scrubbing too: ${Math.round(await peakMemory(browser))} MB`);
  const start = performance.now();
  await page.reload();
  await page.waitForSelector('body[data-mode=paused]', { timeout: 120_000 });
  console.log(`Reload: ${Math.round(performance.now() - start)} ms`);
}

const server = spawn(process.execPath, ['dist/keyreel.cjs', 'web', '--port', '0']);
const browser = await launch({
  executablePath: '/usr/bin/chromium-headless-shell',
  headless: 'shell',
  protocolTimeout: 0,
  // Chromium will not start its sandbox as root.
  args: process.getuid?.() === 0 ? ['--no-sandbox'] : [],
});
try {
  const page = await browser.newPage();
  await page.setViewport({ width: 1366, height: 650 });
  await page.evaluateOnNewDocument(FAST_CLOCK);
  await page.goto(/http:\S+/.exec(String(await once(server.stdout, 'data')))?.[0] ?? '');
  await page.waitForSelector('body[data-mode]');
  if (program) await (await page.$('input#files'))?.uploadFile(program);
  else await page.click('#games ::-p-text(dos)');
  await page.waitForSelector('#drive-panel:not([hidden])');
  await measure(browser, page);
} finally {
  await browser.close();
  server.kill();
}
