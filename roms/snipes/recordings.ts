// Between `.SnipesGame` recordings and reels of key presses.

import type { Recording } from '../../engines/snipes/recording';
import { seedOfState, stateOfSeed } from '../../engines/snipes/seed';
import { Gauge, Kind } from '../../engines/snipes/terms';
import type { Playback } from '../../hardware/rig/judge/playback';
import { VERSION_LINE } from '../../hardware/rig/reel/migrations';
import { keysFor } from './controls';
import type { SnipesProgram } from './program';
import { openRecording, type ShownGame } from './shown-game';

/** Keys change only for frames that look at them, so a key that is held reads as one line. */
function playAsKeys(game: ShownGame, inputs: Uint8Array, lines: string[]): void {
  let held: readonly string[] = [];
  let frame = 0;
  let waited = 0;
  const wait = (): void => {
    if (frame > waited) lines.push(`wait ${frame - waited}`);
    waited = frame;
  };
  const change = (verb: string, keys: readonly string[], except: readonly string[]): void => {
    const changed = keys.filter((key) => !except.includes(key));
    if (changed.length === 0) return;
    wait();
    lines.push(`${verb} ${changed.join(' ')}`);
  };
  for (; frame < inputs.length && game.outcome === 'playing'; frame++) {
    const keys = keysFor(inputs[frame]);
    if (!keys) {
      const byte = `0x${inputs[frame].toString(16)}`;
      throw new SyntaxError(
        `frame ${frame + 1} boosts and fires at once (byte ${byte}), which no keyboard can do; "keyreel snipes trace" plays such a file`,
      );
    }
    if (game.takesInput) {
      change('release', held, keys);
      change('hold', keys, held);
      held = keys;
    }
    game.playFrame(inputs[frame]);
  }
  wait();
}

/** The reel ends by expecting the state in which the recording ends. Bytes after a win or a loss are ignored. */
export function reelOfRecording(recording: Recording): string {
  const { level, random, inputs } = recording;
  const lines = [
    VERSION_LINE,
    'rom snipes',
    'set rules dos',
    `set level ${level}`,
    `set seed ${seedOfState(random)}`,
    '',
  ];
  const game = openRecording(recording);
  try {
    playAsKeys(game, inputs, lines);
    const ending = {
      outcome: game.outcome,
      score: game.read(Gauge.Score),
      lives: game.read(Gauge.Lives),
      hives: game.count(Kind.Hives),
      x: game.read(Gauge.X),
      y: game.read(Gauge.Y),
    };
    return lines
      .concat(
        Object.entries(ending).map(([probe, value]) => `expect ${probe} = ${value}`),
        '',
      )
      .join('\n');
  } finally {
    game.dispose();
  }
}

/** Plays a reel and records its first game, byte for byte as the original's recorder would. Pauses leave no trace. */
export function recordingOfReel(playback: Playback): Recording {
  const { game, state, settings } = playback.session.program as SnipesProgram;
  if (settings.rules !== 'dos') {
    throw new SyntaxError(
      'a .SnipesGame file can hold only a game under "set rules dos", and this one has the Linux rules',
    );
  }
  let inputs = new Uint8Array(1024);
  let frames = 0;
  for (const _ of playback.ticks()) {
    if (state.games > 1) break;
    if (state.frames === frames) continue;
    if (frames === inputs.length) {
      const full = inputs;
      inputs = new Uint8Array(2 * frames);
      inputs.set(full);
    }
    inputs[frames++] = game.read(Gauge.Heeded);
  }
  return { random: stateOfSeed(settings.seed), level: settings.level, inputs: inputs.subarray(0, frames) };
}
