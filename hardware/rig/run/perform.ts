// Carries out the statements that give input or let time pass. Each yields the ticks that must pass, and returns why it
// failed, if it did.

import { counted } from '../base/text';
import type { Input } from '../contract/machine';
import type { FileReader } from '../contract/options';
import type { Pacing } from '../contract/own-statement';
import type { Picture, Region } from '../contract/picture';
import type { Program } from '../contract/rom';
import { describeMiss, holds } from '../reel/condition';
import type { Goal } from '../reel/expectation';
import type { Gesture } from '../reel/gestures';
import { textMiss } from '../reel/screen-text';
import type { PlainAction } from '../reel/statement';
import { looksSameUnderMasks, noteOnMasks, refuseBlindness } from './masking';
import type { Session } from './session';

type Steps = Generator<number, string | undefined>;

export function textOnShow(session: Session, hidden?: readonly Region[]): readonly string[] {
  const lines = session.readableText(hidden);
  if (lines) return lines;
  throw new SyntaxError(`${session.rom.name} has no text that can be read; expect a frame or a probe instead`);
}

/** Why an expectation about this very tick does not hold, if it does not. */
export function missAtOnce(goal: Goal, session: Session): string | undefined {
  const { machine, program } = session;
  if (goal.kind === 'probe') return holds(goal.condition, program) ? undefined : describeMiss(goal.condition, program);
  return goal.kind === 'own' ? goal.own.miss(program) : textMiss(goal, textOnShow(session), machine);
}

/** Gives none of them if one points outside the range that the pointer has at this moment, and then says so. */
export function giveInputs(inputs: readonly Input[], session: Session): string | undefined {
  // Indexed, since an iterator costs more than the one or two keys of a recording's line.
  for (let at = 0; at < inputs.length; at++) {
    const input = inputs[at];
    if (input.kind !== 'point') continue;
    const range = session.machine.pointerRange?.();
    if (range && (input.x >= range.width || input.y >= range.height))
      return `the point ${input.x} ${input.y} is off the screen: in its present mode, X is from 0 to ${range.width - 1} and Y from 0 to ${range.height - 1}`;
  }
  for (let at = 0; at < inputs.length; at++) session.input(inputs[at]);
  return undefined;
}

function* actGestures(gestures: readonly Gesture[], session: Session): Steps {
  for (const { beats, times } of gestures) {
    for (let beat = 0; beat < beats.length * times; beat++) {
      const miss = giveInputs(beats[beat % beats.length], session);
      // A drag that is broken off still lets its button go.
      if (miss && beat > 0) giveInputs(beats[beats.length - 1], session);
      if (miss) return miss;
      yield 1;
    }
  }
  return undefined;
}

function* actPaced(gestures: readonly Gesture[], session: Session, pacing: Pacing<Program>): Steps {
  for (const { beats, times } of gestures) {
    for (let left = times; left > 0; left--) {
      for (let waited = 0; !pacing.isReady(session.program); waited++) {
        if (waited === pacing.patienceTicks && session.program.finished?.())
          return 'the program has ended, and takes no more keys';
        if (waited === pacing.patienceTicks)
          return `after waiting ${counted(waited, 'tick')}, the program is still not ready for a key; hold and release never wait`;
        yield 1;
      }
      for (const [at, inputs] of beats.entries()) {
        for (const input of inputs) session.input(input.kind === 'key' ? { ...input, isPaced: true } : input);
        yield at === 0 ? pacing.holdTicks : 1;
      }
    }
  }
  return undefined;
}

export function afterWaiting(ticks: number, miss: string): string {
  return `after waiting ${counted(ticks, 'tick')}: ${miss}`;
}

function watcherOf(goal: Goal, session: Session): () => boolean {
  if (goal.kind === 'probe') return () => holds(goal.condition, session.program);
  return (goal.kind === 'own' && goal.own.watch?.(session.program)) || (() => !missAtOnce(goal, session));
}

function* waitUntil(goal: Goal, ticks: number, session: Session): Steps {
  const isReached = watcherOf(goal, session);
  for (let waited = 0; waited < ticks && !isReached(); waited++) yield 1;
  const miss = missAtOnce(goal, session);
  return miss && afterWaiting(ticks, miss);
}

/** It goes by colours, so what a program changes unseen, such as a palette entry that no pixel has, does not count. */
function* waitUntilStill(stillTicks: number, ticks: number, session: Session): Steps {
  const { machine } = session;
  const look = (spare?: Picture): Picture => machine.steadyPicture?.(spare) ?? machine.picture(spare);
  const limit = session.tick + ticks;
  let changedAt = session.tick;
  let shown = look();
  let spare: Picture | undefined;
  while (session.tick - changedAt < stillTicks) {
    if (session.tick >= limit) {
      const wanted = `expected the screen to be still for ${counted(stillTicks, 'tick')}`;
      return afterWaiting(ticks, `${wanted}, but it last changed at tick ${changedAt}${noteOnMasks(session, shown)}`);
    }
    yield 1;
    const now = look(spare);
    if (!looksSameUnderMasks(session, now, shown)) changedAt = session.tick;
    spare = shown;
    shown = now;
  }
  refuseBlindness(session, shown);
  return undefined;
}

export function* perform(statement: PlainAction, session: Session, read: FileReader): Steps {
  const { rom, program } = session;
  if (statement.kind === 'input') return giveInputs(statement.inputs, session);
  if (statement.kind === 'until') {
    const { goal, ticks } = statement;
    return yield* goal.kind === 'still' ? waitUntilStill(goal.ticks, ticks, session) : waitUntil(goal, ticks, session);
  }
  if (statement.kind === 'wait') yield statement.ticks;
  else if (statement.kind === 'mask') session.mask(statement.change);
  else if (statement.kind === 'action')
    return yield* statement.own.act({
      program,
      give: (input) => session.input(input),
      read: (name) => read(name).bytes,
    });
  else if (statement.isPaced && rom.pacing) return yield* actPaced(statement.gestures, session, rom.pacing);
  else return yield* actGestures(statement.gestures, session);
  return undefined;
}
