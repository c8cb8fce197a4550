// Runs of HP's firmware that two other emulators end on the same pixels.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { shared } from '../support/needs';
import { rowsOfPicture } from '../support/rig';
import { IDLE, imageOf, playOn } from './support';

test.for([
  ['SX', 'replays.json', 12],
  ['GX', 'gx-replays.json', 8],
])('every replay on the %s ends on its picture', ([model, file, count], context) => {
  const replays = JSON.parse(readFileSync(shared(context, `vectors/saturn/${file}`), 'utf8'));
  expect(replays.length).toBeGreaterThanOrEqual(count);
  for (const { name, keys, lcd } of replays) {
    const files = Object.fromEntries(
      keys.flatMap(({ load }, at) => (load ? [[`file${at}`, Buffer.from(load, 'hex')]] : [])),
    );
    const steps = keys.map((key, at) => (key.load ? `load file${at}` : `press ${key}`));
    const { session, failures } = playOn(imageOf(context, model), ['set start cold', ...steps, IDLE].join('\n'), files);
    expect.soft(failures, name).toEqual([]);
    expect.soft(rowsOfPicture(session.machine.picture()), name).toEqual(lcd);
    session.dispose();
  }
});
