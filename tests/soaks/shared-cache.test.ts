import { expect, test } from 'vitest';
import { comOf, DO, TO_THE_END } from '../dos/support';
import { bash, scratch } from '../support/cli';

test('a last pass is not forgotten when runs share a folder at once', async (context) => {
  const names = [...'abcd'];
  const box = scratch();
  const add = (name, program) => {
    box.write(`${name}.com`, program);
    box.write(`${name}.reel`, `rom dos\nset program ${name}.com\n${TO_THE_END}\n`);
  };
  // More reels, each with a program of its own, keep the runs at the cache for long enough to meet there.
  const filler = comOf(context, DO.print('filler'));
  for (const name of names) {
    add(name, comOf(context, DO.print(`old ${name}`)));
    for (let at = 0; at < 100; at++) add(name + at, Buffer.concat([filler, Buffer.from(name + at)]));
  }
  bash(box, `export XDG_CACHE_HOME=$PWD/.cache; ${names.map((name) => `keyreel test ${name}*.reel &`).join(' ')} wait`);
  for (const name of names) box.write(`${name}.com`, comOf(context, DO.print('new')));
  for (const name of names) {
    const compared = await box.run(`compare ${name}.reel`, { env: { XDG_CACHE_HOME: box.path('.cache') } });
    expect(compared).toMatchObject({ status: 1, stdout: expect.stringContaining(`there 1: old ${name}`) });
  }
});
