import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli';

const WALK = 'wait 5\npress up\nwait 5\npress down\nwait 5';

async function ticksExported(reel, flags = '--on-change screen') {
  const box = scratch({ 'a.reel': reel });
  const result = await box.run(`run a.reel --frames f --name-by tick ${flags}`);
  return { ...result, ticks: readdirSync(box.path('f')).map((name) => Number(/\d+/.exec(name))) };
}

test('--on-change screen takes the frames that differ from the last, and says how many', async () => {
  const { ticks, stdout, stderr } = await ticksExported(`rom move\n${WALK}`);
  expect(ticks).toEqual((await ticksExported(`rom move\n${WALK}`, '--on-change moves')).ticks);
  expect([ticks.length, stdout, stderr]).toEqual([3, 'wrote 3 frames to f\na.reel: passed after 19 ticks\n', '']);
});

test('it heeds masks, and keeps its word out of data', async () => {
  const { ticks, json, stderr } = await ticksExported(
    `rom move\nmask 0 0 131 64\n${WALK}`,
    '--on-change SCREEN --json',
  );
  expect([ticks, json().passed, stderr]).toEqual([[0], true, 'wrote 1 frame to f\n']);
});

test('a probe of that name comes first, with a warning that gives the other', async () => {
  const reel = 'rom gfpoken\npress down\npress down';
  expect(await ticksExported(reel)).toMatchObject({
    ticks: [0],
    stderr: expect.stringContaining('--on-change picture'),
  });
  expect((await ticksExported(reel, '--on-change picture')).ticks.length).toBeGreaterThan(2);
});
