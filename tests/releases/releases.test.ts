import { describe, expect, test } from 'vitest';
import { parseImage } from '../../hardware/hp48sx/image';
import { assemble } from '../../hardware/hp48sx/saturn/listing';
import { imageOf } from '../hp48/support';
import { copyOf } from './support';

/** As they are, and again once `stamp` has raised them. */
async function expectToPass(box, count, env) {
  const passing = { passed: count, failed: 0, errors: 0 };
  expect((await box.run('test --json', { env })).json()).toMatchObject(passing);
  expect((await box.run('stamp .', { env })).status).toBe(0);
  const raised = (await box.run('test --json', { env })).json();
  expect(raised).toMatchObject({ ...passing, toRaise: 0 });
  for (const { path } of raised.reels) expect(box.read(path)).toMatch(/^reel 2\b/im);
  expect((await box.run('stamp .', { env })).stdout).not.toContain('stamped');
}

describe('release 1', () => {
  test('its reels pass, with their digests, pins, frames and save', async () => {
    await expectToPass(copyOf('1/reels'), 11);
  });

  test('every pin is still checked', async () => {
    const box = copyOf('1/reels');
    const reels = (await box.run('test --reporter json')).json().reels;
    for (const { path } of reels) box.write(path, box.read(path).replace(/^(pin \S+) \w+/gm, `$1 ${'1'.repeat(16)}`));
    const failures = (await box.run('test --reporter json')).json().reels.flatMap((reel) => reel.failures);
    expect(failures.map(({ kind }) => kind)).toEqual(Array(10).fill('pin'));
  });
});

describe('release 2', () => {
  test('its DOS reels pass, to the clock', async () => {
    await expectToPass(copyOf('2/dos'), 8);
  });

  test('its HP48 reels and its kept memory pass, on an image of our own', async () => {
    const box = copyOf('2/stand-in');
    box.write('image.rom', assemble(box.read('image.txt')));
    await expectToPass(box, 3, { KEYREEL_HP48_ROM: box.path('image.rom') });
  });

  test('its HP48 reels and its kept memory pass, on the firmware', async (context) => {
    if (parseImage(imageOf(context)).revision !== 'J') context.skip('these reels are for revision J');
    const box = copyOf('2/hp48');
    expect((await box.run('test fib.reel --update')).status).toBe(0);
    await expectToPass(box, 6);
  });
});
