import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/cli';
import { installPackage } from '../support/package';

describe('release 1', () => {
  const stored = (name) => join(import.meta.dirname, '1', name);

  function copyOf(folder) {
    const box = scratch();
    cpSync(stored(folder), box.folder, { recursive: true });
    return box;
  }

  test('its reels pass, with their digests, pins, frames and save', () => {
    expect(copyOf('reels').run('test --reporter json').json()).toMatchObject({ passed: 11, failed: 0, errors: 0 });
  });

  test('every pin is still checked', () => {
    const box = copyOf('reels');
    const reels = box.run('test --reporter json').json().reels;
    for (const { path } of reels) box.write(path, box.read(path).replace(/^(pin \S+) \w+/gm, `$1 ${'1'.repeat(16)}`));
    const failures = box
      .run('test --reporter json')
      .json()
      .reels.flatMap((reel) => reel.failures);
    expect(failures.map(({ kind }) => kind)).toEqual(Array(10).fill('pin'));
  });

  test("its manual's programs compile against the package, and run", () => {
    const box = copyOf('examples');
    box.write('frame.test.ts', readFileSync(stored('examples/frame.example.ts')));
    const { node, keyreel, tsc, vitest } = installPackage(box);
    expect(tsc()).toMatchObject({ stdout: '', status: 0 });
    expect(node('dist/search.js').stdout).toBe('solved in 6 moves\n');
    expect(vitest().status).toBe(0);
    expect(keyreel('test lamps.reel hello.reel --rom-module dist/lamps.js --rom-module dist/hello.js')).toMatchObject({
      stdout: expect.stringContaining('2 passed, 0 failed'),
      stderr: '',
    });
  });
});
