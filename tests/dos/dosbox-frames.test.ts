// Scenes of our own give the same pixels here as in DOSBox 0.74-3. frames/digests.json keeps what DOSBox showed.
// After changing a scene, record them again, and look at DOSBox's pictures in out/dosbox-frames:
//
//     KEYREEL_RECORD_DOSBOX=1 npx vitest run tests/dos/dosbox-frames.test.ts -t DOSBox
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/needs';
import { framesInDosbox } from './frames/dosbox';
import { describeDifference, digestOf, fromPicture, pngOf } from './frames/frame';
import { assembleScene, SCENES } from './frames/scenes';
import { start } from './support';

const DIGESTS = join(import.meta.dirname, 'frames/digests.json');
const OUT = 'out/dosbox-frames';

const kept = () => JSON.parse(readFileSync(DIGESTS, 'utf8'));

function save(scene, emulator, frame) {
  const path = `${OUT}/${scene.name}.${emulator}.png`;
  mkdirSync(join(ROOT, OUT), { recursive: true });
  writeFileSync(join(ROOT, path), pngOf(frame));
  return path;
}

function record(frames) {
  const digests = Object.fromEntries(SCENES.map((scene) => [scene.name, digestOf(frames.get(scene))]));
  writeFileSync(DIGESTS, `${JSON.stringify(digests, undefined, 2)}\n`);
  for (const [scene, frame] of frames) save(scene, 'dosbox', frame);
}

function frameInKeyreel(context, scene) {
  const playback = start('set mhz 50\nwait until waiting = 1 within 20s', { 'A.COM': assembleScene(context, scene) });
  playback.runTo();
  expect(playback.failures().map(({ message }) => message)).toEqual([]);
  return fromPicture(scene, playback.session.machine.picture());
}

test.for(SCENES.map((scene) => [scene.name, scene]))('%s has the pixels that were kept', ([, scene], context) => {
  const ours = frameInKeyreel(context, scene);
  const digest = digestOf(ours);
  const where = digest === kept()[scene.name] ? undefined : `see ${save(scene, 'keyreel', ours)}`;
  expect(digest, where).toBe(kept()[scene.name]);
});

test('each scene has a digest, of a picture of the size that it asks for', () => {
  const sizes = Object.entries(kept()).map(([name, digest]) => [name, digest.split(' ')[0]]);
  expect(sizes).toEqual(SCENES.map(({ name, width, height }) => [name, `${width}x${height}`]));
});

// It takes six times as long on a very busy computer.
test('DOSBox shows the pixels that were kept, and that keyreel shows', { timeout: 300_000 }, async (context) => {
  const frames = await framesInDosbox(context, SCENES);
  if (process.env.KEYREEL_RECORD_DOSBOX) record(frames);
  for (const scene of SCENES) {
    const ours = frameInKeyreel(context, scene);
    const theirs = frames.get(scene);
    const digests = { dosbox: digestOf(theirs), keyreel: digestOf(ours) };
    const digest = kept()[scene.name];
    if (digests.dosbox === digest && digests.keyreel === digest) continue;
    const paths = [save(scene, 'keyreel', ours), save(scene, 'dosbox', theirs)].join(' against ');
    expect.soft(digests, `${paths}: ${describeDifference(ours, theirs)}`).toEqual({ dosbox: digest, keyreel: digest });
  }
});
