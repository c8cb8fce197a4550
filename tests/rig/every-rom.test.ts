// What the rig promises of every ROM that needs no firmware, shown on each of its bundled reels and on random keys.

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findReels } from '../../cli/host/folders';
import { loadReel } from '../../cli/reels/reels';
import { seededPick } from '../../engines/random';
import { Playback } from '../../hardware/rig/judge/playback';
import { Session } from '../../hardware/rig/run/session';
import { ROMS } from '../../roms/list';
import { quietContext } from '../support/cli';
import { ROOT } from '../support/needs';
import { hostOf, reelOf, SELF_CONTAINED } from '../support/rig';

const TICKS = 120;
const bundled = findReels([join(ROOT, 'tests/reels')]).map((path) => loadReel(quietContext(), path, ROMS));

function randomReel(rom) {
  const pick = seededPick(7);
  const keys = rom.controls.flatMap((control) => control.keys);
  const lines = Array.from({ length: TICKS / 2 }, () => {
    if (rom.randomStatement && pick(2)) return rom.randomStatement(pick);
    return `${['press', 'press', 'hold', 'release'][pick(4)]} ${keys[pick(keys.length)]}\nwait ${pick(3)}`;
  });
  return { reel: reelOf(`rom ${rom.name}\n${lines.join('\n')}`), host: hostOf() };
}

/** The reel's own input before each tick. A pilot's is left out, because a restored pilot makes it again. */
function inputByTick({ reel, host }) {
  const { session } = new Playback(reel, host);
  const playback = new Playback({ ...reel, rom: { ...reel.rom, pilot: undefined } }, host);
  const inputs = Array.from({ length: TICKS + 1 }, () => []);
  playback.session.onInput = (input) => inputs[playback.session.tick].push(input);
  playback.runTo(TICKS);
  return { session, inputs: inputs.slice(0, playback.session.tick) };
}

function look(session) {
  return [session.machine.picture(), session.machine.cells?.(), session.text(), session.probes()];
}

function advance(session, inputs) {
  for (const input of inputs[session.tick]) session.input(input);
  session.step(1);
  return session.digests();
}

describe.each(SELF_CONTAINED.map((rom) => [rom.name, rom]))('%s', (_, rom) => {
  const own = bundled.filter(({ reel }) => reel.rom === rom);
  const runs = [randomReel(rom), ...own];

  test('its bundled reels pass', () => {
    expect(own.length).toBeGreaterThan(0);
    for (const { reel, host } of own) {
      const playback = new Playback(reel, host);
      playback.runTo();
      expect(playback.failures().map(({ line, message }) => `${reel.name}:${line}: ${message}`)).toEqual([]);
    }
  });

  test('a snapshot taken at any tick continues identically, in another session too', () => {
    for (const run of runs) {
      const { session, inputs } = inputByTick(run);
      const snapshots = [];
      const digests = [session.digests()];
      while (session.tick < inputs.length) {
        snapshots.push(session.snapshot());
        digests.push(advance(session, inputs));
      }
      const other = new Session(rom, session.configuration);
      // Backwards, so that the state written over is never the one that came just before.
      for (const snapshot of snapshots.reverse()) {
        other.restore(snapshot);
        expect(other.digests()).toEqual(digests[snapshot.tick]);
        const end = snapshot.tick % 50 === 0 ? inputs.length : Math.min(inputs.length, snapshot.tick + 3);
        while (other.tick < end) expect(advance(other, inputs)).toEqual(digests[other.tick]);
      }
    }
  });

  test('neither drawing nor the size of the steps changes a digest, and the invariants hold', () => {
    for (const { reel, host } of runs) {
      const [leaping, watched] = [new Playback(reel, host), new Playback(reel, host)];
      leaping.runTo(TICKS);
      const { session } = watched;
      for (const tick of watched.ticks(TICKS)) {
        if (tick % 4 === 0) look(session);
        for (const [name, holds] of Object.entries(rom.invariants ?? {}))
          expect(holds(session.program), name).toBe(true);
      }
      expect([session.tick, session.digests()]).toEqual([leaping.session.tick, leaping.session.digests()]);
      leaping.session.dispose();
      session.dispose();
    }
  });

  test('its controls and its probes are as declared', () => {
    const names = rom.machine.keys.map((key) => key.name);
    expect(names).toEqual(expect.arrayContaining(rom.controls.flatMap((control) => control.keys)));
    for (const name of [...Object.keys(rom.probes), ...Object.keys(rom.options)]) expect(name).toBe(name.toLowerCase());
  });
});
