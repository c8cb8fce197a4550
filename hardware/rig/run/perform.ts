// Carries out the statements that give input or let time pass. Each yields the ticks that must pass, and returns why it
// failed, if it did.

import { counted } from '../base/text';
import type { FileReader } from '../contract/options';
import type { Pacing } from '../contract/own-statement';
import type { Program } from '../contract/rom';
import { describeMiss, holds } from '../reel/condition';
import type { Gesture } from '../reel/gestures';
import { textMiss } from '../reel/screen-text';
import type { Expectation, Goal, Statement } from '../reel/statement';
import type { Session } from './session';

type Steps = Generator<number, string | undefined>;

/** Why an expectation about this very tick does not hold, if it does not. */
export function missAtOnce(goal: Goal, session: Session): string | undefined {
  const { rom, program } = session;
  if (goal.kind === 'probe') return holds(goal.condition, program) ? undefined : describeMiss(goal.condition, program);
  const lines = session.readableText();
  if (!lines) throw new SyntaxError(`${rom.name} has no text that can be read; expect a frame or a probe instead`);
  return textMiss(goal, lines);
}

function* actGestures(gestures: readonly Gesture[], session: Session): Steps {
  for (const { beats, times } of gestures) {
    for (let beat = 0; beat < beats.length * times; beat++) {
      for (const input of beats[beat % beats.length]) session.input(input);
      yield 1;
    }
  }
  return undefined;
}

function* actPaced(gestures: readonly Gesture[], session: Session, pacing: Pacing<Program>): Steps {
  for (const { beats, times } of gestures) {
    for (let left = times; left > 0; left--) {
      for (let waited = 0; !pacing.isReady(session.program); waited++) {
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

function* waitUntil(goal: Goal, ticks: number, session: Session): Steps {
  const isReached = (): boolean =>
    goal.kind === 'probe' ? holds(goal.condition, session.program) : !missAtOnce(goal, session);
  for (let waited = 0; waited < ticks && !isReached(); waited++) yield 1;
  const miss = missAtOnce(goal, session);
  return miss && `after waiting ${counted(ticks, 'tick')}: ${miss}`;
}

export function* perform(statement: Exclude<Statement, Expectation>, session: Session, read: FileReader): Steps {
  const { rom, program } = session;
  if (statement.kind === 'input') for (const input of statement.inputs) session.input(input);
  else if (statement.kind === 'wait') yield statement.ticks;
  else if (statement.kind === 'until') return yield* waitUntil(statement.goal, statement.ticks, session);
  else if (statement.kind === 'action')
    return yield* statement.own.act({
      program,
      give: (input) => session.input(input),
      read: (name) => read(name).bytes,
    });
  else if (statement.isPaced && rom.pacing) return yield* actPaced(statement.gestures, session, rom.pacing);
  else yield* actGestures(statement.gestures, session);
  return undefined;
}
