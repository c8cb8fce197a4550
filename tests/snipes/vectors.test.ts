// The 1982 rules against games recorded from the reference.
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { traceLines } from '../../cli/commands/snipes/trace';
import { parseRecording, writeRecording } from '../../engines/snipes/recording';
import { Playback } from '../../hardware/rig/judge/playback';
import { recordingOfReel, reelOfRecording } from '../../roms/snipes/recordings';
import { vector } from '../support/needs';
import { hostOf, reelOf } from '../support/rig';

const linesOf = (name) =>
  readFileSync(vector(`snipes/${name}.tsv`), 'utf8')
    .trim()
    .split('\n');
const hex = (bytes) => crc32(bytes).toString(16).padStart(8, '0');

function rowsOf(name) {
  const [header, ...rows] = linesOf(name).map((line) => line.split('\t'));
  return rows.map((row) => Object.fromEntries(header.map((column, at) => [column, row[at]])));
}

describe.each(rowsOf('index'))('$name: $note', ({ name, frames, outcome }) => {
  const bytes = readFileSync(vector(`snipes/${name}.SnipesGame`));
  const recording = parseRecording(bytes);

  test('every column matches', () => {
    const [header, ...traced] = traceLines(recording);
    const [wantedHeader, ...wanted] = linesOf(name);
    expect([header, traced.length]).toEqual([wantedHeader, Number(frames) + 1]);
    expect(wanted.map((line) => traced[Number.parseInt(line, 10)])).toEqual(wanted);
  });

  if (name === '18-K7') {
    test('import names the first byte that no keyboard can make', () => {
      expect(() => reelOfRecording(recording)).toThrow(/^frame 8 /);
    });
    return;
  }

  test('as key presses it gives the same screen, sound and state, and exports to the same bytes', () => {
    const reel = reelOf(reelOfRecording(recording));
    const playback = new Playback(reel, hostOf());
    const { session } = playback;
    for (const { frame, traceCrc, ...wanted } of rowsOf(name)) {
      playback.runTo(Number(frame));
      const { random, snipeKills, ghostKills, freeSlots } = session.program.describe();
      const actual = {
        ...session.probes(),
        ...{ a: random[0], b: random[1], snipeKills, ghostKills, freeSlots },
        fieldCrc: hex(session.program.game.field),
        screenCrc: hex(session.machine.vga.memory.subarray(0, 2000)),
      };
      expect(Object.keys(wanted).map((column) => String(actual[column]))).toEqual(Object.values(wanted));
    }
    expect([playback.finished, session.tick, playback.failures()]).toEqual([true, Number(frames), []]);
    expect(session.probes().outcome).toBe(outcome.replace('unfinished', 'playing'));
    expect(bytes.equals(writeRecording(recordingOfReel(new Playback(reel, hostOf()))))).toBe(true);
  });
});
