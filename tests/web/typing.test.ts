// What a DOS program in the page gets from real keyboards.
import { afterAll, expect, test } from 'vitest';
import { echoOf } from '../dos/support';
import { scratch } from '../support/cli';
import { tap, typing } from '../support/keyboards';
import { closeAll, openPage, probe, save, textOf, upload } from './pages';

afterAll(closeAll);

const ON_A_MAC = "Object.defineProperty(navigator, 'platform', { value: 'MacIntel' })";
const NUM_LOCK = tap('NumLock', 'NumLock');
const FIGURES = [
  ...tap('Numpad1', '1'),
  ...tap('NumpadDecimal', '.'),
  ...tap('Numpad5', '5'),
  ...tap('NumpadAdd', '+'),
];

async function send(page, events) {
  const session = await page.createCDPSession();
  for (const { type, code, key, altKey, ctrlKey, shiftKey } of events) {
    const modifiers = (altKey ? 1 : 0) | (ctrlKey ? 2 : 0) | (shiftKey ? 8 : 0);
    const isKeypad = code.startsWith('Numpad');
    await session.send('Input.dispatchKeyEvent', {
      type: type === 'keyup' ? 'keyUp' : 'keyDown',
      code,
      key,
      modifiers,
      isKeypad,
    });
  }
}

test.for([
  ['Caps Lock', typing('AB c1!', { layout: 'us', hasCapsLock: true }), 'AB c1!'],
  // DOS gives a cursor key as 0 and its scan code, which for Up is 48h.
  ['Num Lock', [NUM_LOCK, FIGURES, NUM_LOCK, tap('Numpad8', 'ArrowUp')], '1.5+\0H'],
  [
    'German on Linux',
    [typing('zy/=#<äß@\\', { layout: 'german' }), tap('Equal', 'Dead'), tap('KeyE', 'é')],
    'zy/=#<äß@\\é',
  ],
  ['AltGr on Windows', typing('@{[]}|~aÄ', { layout: 'german', system: 'windows, with flags alone' }), '@{[]}|~aÄ'],
  ['Option on a Mac', typing('@\\a', { layout: 'german', system: 'mac' }), '@\\a', ON_A_MAC],
])('%s types the text, and so does the saved reel', async ([, events, text, script], context) => {
  const box = scratch({ 'ECHO.COM': echoOf(context) });
  const page = await openPage(context, { script });
  await upload(page, box.path('ECHO.COM'));
  await textOf(page, '#games [aria-pressed=true]').toBe('dos');
  await page.focus('#stage');
  await send(page, [...events.flat(), ...tap('Enter', 'Enter')]);
  await probe(page, 'exit').toBe('0');
  await save(page, '#save-reel', box.path('typed.reel'));
  const { passed, output } = (await box.run('run typed.reel --json --output')).json();
  expect([passed, output]).toEqual([true, `${text}\r`]);
});
