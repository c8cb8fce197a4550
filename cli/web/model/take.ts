// A reel played through once, by the code that the command line uses: when each line comes, and what fails.

import type { Host } from '../../../hardware/rig/contract/host';
import type { Rom } from '../../../hardware/rig/contract/rom';
import type { Failure } from '../../../hardware/rig/judge/failure';
import { Playback } from '../../../hardware/rig/judge/playback';
import { refreshPins } from '../../../hardware/rig/record/stamp';
import { ReelEdits } from '../../../hardware/rig/reel/edit';
import { parseReel, type Reel } from '../../../hardware/rig/reel/parse';
import { isAction, type Statement, ticksOf } from '../../../hardware/rig/reel/statement';
import { EventLog, type GameEvent } from '../../../hardware/rig/run/events';
import { Session } from '../../../hardware/rig/run/session';
import { type TimedInput, Timeline } from './timeline';

/** Where a run is when a statement begins. */
export interface Place {
  readonly tick: number;
  /** How much of the tape has been given. */
  readonly given: number;
}

export interface Cue extends Place {
  readonly line: number;
  readonly kind: Statement['kind'];
  readonly isExpectation: boolean;
}

export interface Take {
  readonly reel: Reel;
  readonly cues: readonly Cue[];
  readonly failures: readonly Failure[];
  readonly events: readonly GameEvent[];
}

export interface Played {
  readonly take: Take;
  readonly timeline: Timeline;
  /** The text with pins that hold for this run. */
  readonly repinned: string;
}

/** The page plays a reel through before it shows it, and must not freeze for long. */
const MOST_TICKS = 5_000_000;

function cueOf(line: number, statement: Statement, place: Place): Cue {
  return { ...place, line, kind: statement.kind, isExpectation: statement.kind === 'until' || !isAction(statement) };
}

export function readReel(text: string, name: string, roms: readonly Rom[]): Reel {
  return parseReel(text, name, roms, MOST_TICKS);
}

export function playThrough(reel: Reel, host: Host): Played {
  const [cues, tape, log]: [Cue[], TimedInput[], EventLog] = [[], [], new EventLog()];
  const playback = new Playback(reel, host, {
    step: ({ line, statement }, { tick }) => cues.push(cueOf(line, statement, { tick, given: tape.length })),
    event: log.hear,
    keepsRefusal: true,
  });
  const { session } = playback;
  session.onInput = (input, isPiloted) => isPiloted || tape.push({ tick: session.tick, input });
  try {
    playback.runTo();
    // Where a program has asked for too much, there is a run to look at.
    if (playback.refusal && !session.stop) throw playback.refusal;
    const pins = new ReelEdits();
    refreshPins(reel, session, pins);
    return {
      take: { reel, cues, failures: playback.failures(), events: log.list() },
      timeline: new Timeline(new Session(reel.rom, session.configuration), tape, session.tick),
      repinned: pins.applyTo(reel.text),
    };
  } finally {
    session.dispose();
  }
}

function inputsIn(statement: Statement): number {
  if (statement.kind === 'input') return statement.inputs.length;
  if (statement.kind !== 'gestures') return 0;
  return statement.gestures.reduce((sum, { beats, times }) => sum + beats.flat().length * times, 0);
}

/**
 * The take of a reel that keeps this one's first lines and goes on from `start` with recorded statements. Those keep
 * exact time and their checks hold, so nothing need be played again.
 */
export function continued(take: Take, reel: Reel, keptLines: number, start: Place): Take {
  const cues = take.cues.filter(({ line }) => line <= keptLines);
  let place = start;
  for (const { line, statement } of reel.steps) {
    if (line <= keptLines) continue;
    cues.push(cueOf(line, statement, place));
    place = { tick: place.tick + ticksOf(statement), given: place.given + inputsIn(statement) };
  }
  const failures = take.failures.filter(({ line }) => line <= keptLines);
  return { reel, cues, failures, events: take.events.filter(({ tick }) => tick <= place.tick) };
}
