import { crc32 } from 'node:zlib';
import { seededPick } from '../engines/random';
import { DECIDED } from '../engines/snipes/game';
import { levelNamed } from '../engines/snipes/levels';
import { parseRecording, type Recording } from '../engines/snipes/recording';
import { CHOICES } from '../engines/snipes/terms';
import { type Pc, pc } from '../hardware/pc/pc';
import { NO_FILES } from '../hardware/rig/contract/host';
import { ticksPerSecond } from '../hardware/rig/contract/machine';
import { parseReel } from '../hardware/rig/reel/parse';
import { reelOfRecording } from '../roms/snipes/recordings';
import { snipes } from '../roms/snipes/rom';
import { openRecording } from '../roms/snipes/shown-game';
import { playFrame } from './baselines/snipes/frame';
import { World } from './baselines/snipes/world';
import { prepareReplay } from './replay';
import type { Workload } from './workload';

const FRAMES = 3000;
const FRAMES_A_CHOICE = 8;

/** Random play on a crowded level whose walls are harmless, from a start at which it lasts. */
function builtInRecording(): Recording {
  const pick = seededPick(1);
  const choices = Array.from({ length: FRAMES / FRAMES_A_CHOICE }, () => pick(CHOICES * CHOICES));
  const inputs = Uint8Array.from({ length: FRAMES }, (_, frame) => choices[Math.floor(frame / FRAMES_A_CHOICE)]);
  return { random: { a: 1, b: 1 }, level: 'D9', inputs };
}

function recordingFrom(input?: Uint8Array): Recording {
  const recording = input ? parseRecording(input) : builtInRecording();
  if (recording.inputs.length === 0)
    throw new SyntaxError('this recording has no frames, so there is nothing to measure');
  return recording;
}

const snipeMove: Workload = {
  name: 'snipe-move',
  summary: "Snipes' logic alone, under the 1982 rules",
  unit: 'frames/s',
  input: 'a .SnipesGame file',
  prepare: (input) => {
    const recording = recordingFrom(input);
    const { inputs } = recording;
    const game = openRecording(recording);
    const afterSetup = game.memory.slice();
    let frames = 0;
    const pass = (): number => {
      game.memory.set(afterSetup);
      let played = 0;
      while (played < inputs.length && !(game.playFrame(inputs[played++]) & DECIDED));
      frames = played;
      return crc32(game.field);
    };
    const baseline = (): number => {
      game.memory.set(afterSetup);
      const world = new World(levelNamed(recording.level, 'dos'), game);
      for (let played = 0; played < inputs.length && playFrame(world, inputs[played++]); );
      return crc32(world.field);
    };
    pass();
    return { units: frames, pass, baseline, realTime: ticksPerSecond(pc) };
  },
};

const snipesReplay: Workload = {
  name: 'snipes-replay',
  summary: 'the same game as key presses, through the keyboard and the ROM into VGA memory',
  unit: 'frames/s',
  input: 'a .SnipesGame file',
  prepare: (input) => {
    const reel = parseReel(reelOfRecording(recordingFrom(input)), 'snipes-replay', [snipes]);
    return prepareReplay(reel, NO_FILES, ({ machine }) => {
      const { memory, columns, rows } = (machine as Pc).vga;
      return crc32(memory.subarray(0, 2 * columns * rows));
    });
  },
};

export const SNIPES_WORKLOADS: readonly Workload[] = [snipeMove, snipesReplay];
