import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseImage } from '../../hardware/hp48sx/saturn/image';
import { assemble } from '../../hardware/hp48sx/saturn/listing';
import { imageOf } from '../hp48/support';
import { scratch } from '../support/cli';
import { installPackage } from '../support/package';

const stored = (name) => join(import.meta.dirname, name);

function copyOf(folder) {
  const box = scratch();
  cpSync(stored(folder), box.folder, { recursive: true });
  return box;
}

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

function packagedExamples(release) {
  const box = copyOf(`${release}/examples`);
  box.write('frame.test.ts', readFileSync(stored(`${release}/examples/frame.example.ts`)));
  const tools = installPackage(box);
  expect(tools.tsc()).toMatchObject({ stdout: '', status: 0 });
  expect(tools.node('dist/search.js').stdout).toBe('solved in 6 moves\n');
  expect(tools.vitest().status).toBe(0);
  return tools;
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

  test("its manual's programs compile against the package, and run", () => {
    const { keyreel } = packagedExamples(1);
    expect(keyreel('test lamps.reel hello.reel --rom-module dist/lamps.js --rom-module dist/hello.js')).toMatchObject({
      stdout: expect.stringContaining('2 passed, 0 failed'),
      stderr: '',
    });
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

  test("its manual's programs compile against the package, and run", () => {
    const { node, keyreel } = packagedExamples(2);
    expect(node('dist/harbour.js')).toMatchObject({ stdout: expect.stringMatching(/\w/), status: 0 });
    expect(keyreel('test first.reel save.reel lamps.reel --rom-module lamps.ts').stdout).toContain(
      '3 passed, 0 failed',
    );
    expect(keyreel('fuzz dice --episodes 3 --rom-module dice.ts').status).toBe(0);
    expect(keyreel('fuzz hello --episodes 3 --rom-module hello.ts').status).toBe(0);
  });
});
