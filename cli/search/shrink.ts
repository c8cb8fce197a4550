// Cuts a failing reel down to the least input after which the same expectation fails in the same way.

import { digest } from '../../hardware/rig/base/digest';
import { InputError } from '../../hardware/rig/base/input-error';
import { toRgba } from '../../hardware/rig/contract/picture';
import { type Failure, isBrokenExpectation, isDigest } from '../../hardware/rig/judge/failure';
import { Playback, type PlaybackHooks } from '../../hardware/rig/judge/playback';
import { placeOf } from '../../hardware/rig/reel/origin';
import { parseReel, type Reel, type Step } from '../../hardware/rig/reel/parse';
import { filesOf, isAction, isFrameWait } from '../../hardware/rig/reel/statement';
import { splitStatement } from '../../hardware/rig/reel/words';
import { Fault } from '../../hardware/rig/run/fault';
import type { Context } from '../host/context';
import type { ReelFile } from '../reels/reels';
import { linesOfMoves, type Move, minimize } from './minimize';
import { type Rewriter, rewriterOf } from './rewriting';

/** A ROM's exception counts as a crash. That ends the run, as a refusal does, so it is the last. */
function failuresOf(
  reel: Reel,
  { host }: ReelFile,
  step?: PlaybackHooks['step'],
): { failures: Failure[]; refusal?: InputError } {
  try {
    const playback = new Playback(reel, host, { frame: () => {}, keepsRefusal: true, step });
    playback.runTo();
    const failures = playback.failures();
    playback.session.dispose();
    return { failures, refusal: playback.refusal };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const message = String(error.cause).replace(/\d+/g, 'N');
    return { failures: [{ kind: 'crash', cause: 'crash', ...error.origin, tick: error.tick, message }] };
  }
}

function movesOf({ statement }: Step, line: string): Move[] {
  if (statement.kind === 'wait') return [{ kind: 'wait', count: statement.ticks }];
  if (statement.kind !== 'gestures') return isAction(statement) ? [{ kind: 'other', line }] : [];
  if (/^(click|drag)$/.test(splitStatement(line)[0])) return [{ kind: 'other', line }];
  return statement.gestures.map(({ beats, times }) => {
    const keys = beats[0].flatMap((input) => (input.kind === 'key' ? input.key : [])).join('+');
    return { kind: 'press', keys, count: times };
  });
}

/** What was found in place of what was expected, whenever that was. */
function symptomOf({ message, frame }: Failure): string {
  if (frame) return `${frame.actual.width} ${digest(new Uint8Array(toRgba(frame.actual).buffer))}`;
  return message.replace(/ at tick \d+| \(the game .*|, actual events.*/g, '');
}

const isMask = (move: Move): boolean => move.kind === 'other' && splitStatement(move.line)[0] === 'mask';

/** A step as it was played. */
interface Played {
  readonly step: Step;
  readonly tick: number;
}

/** An included line may be played more than once. */
function indexOf(failure: Failure, played: readonly Played[]): number {
  const { file, line, includeLine } = failure;
  return played.findLastIndex(
    ({ step, tick }) =>
      step.line === line && step.file === file && step.includeLine === includeLine && tick <= failure.tick,
  );
}

function targetAmong(failures: readonly Failure[], { name }: Reel): Failure {
  if (failures.length === 0) throw new InputError(`${name}: it passes, so there is no failure to shrink`);
  const target = failures.find(isBrokenExpectation) ?? failures.find((failure) => !isDigest(failure));
  if (target) return target;
  throw new InputError(
    `${placeOf(name, failures[0])}: a digest mismatch cannot be shrunk, since any cut changes the digests; add an expect line for what is wrong`,
  );
}

export function shrinkReel(
  context: Context,
  file: ReelFile,
  seconds: number,
  out?: string,
): { text: string; isMinimal: boolean } {
  const { reel } = file;
  const played: Played[] = [];
  const { failures: all, refusal } = failuresOf(reel, file, (step, { tick }) => played.push({ step, tick }));
  if (all.some(({ cause }) => cause === 'input')) throw refusal;
  const target = targetAmong(all, reel);
  const steps = played.slice(0, indexOf(target, played) + 1).map(({ step }) => step);
  const last = steps.at(-1);
  if (last?.statement.kind === 'probe' && last.statement.condition.name === 'clocks' && reel.rom.machine.countsClocks)
    throw new InputError(`${placeOf(reel.name, target)}: a count of clocks cannot be shrunk, since any cut changes it`);
  const isCrash = target.kind === 'crash' || target.kind === 'refusal';
  // Input that crashes can be cut like any other. Otherwise the failing line stays as it is, at the end.
  const ending = last && (!isCrash || !isAction(last.statement)) ? [last] : [];
  // A wait for a frame that never came would fail before the target does, so only its time is kept.
  const missed = new Set(all.filter(({ kind }) => kind === 'frame').map((failure) => indexOf(failure, played)));
  const here = rewriterOf(context, file);
  const moves = steps.slice(0, steps.length - ending.length).flatMap((step, at): Move[] => {
    const { statement } = step;
    return isFrameWait(statement) && missed.has(at)
      ? [{ kind: 'wait', count: statement.ticks }]
      : movesOf(step, here.lineOf(step));
  });
  const withFiles = new Map(
    steps.filter(({ statement }) => filesOf(statement).length > 0).map((step) => [here.lineOf(step), step]),
  );
  const textOf = (kept: readonly Move[], { header, lineOf }: Rewriter = here): string => {
    const body = linesOfMoves(kept).map((line) => {
      const step = withFiles.get(line);
      return step ? lineOf(step) : line;
    });
    return [...header, ...body, ...ending.map(lineOf)].join('\n');
  };
  const failureAfter = (kept: readonly Move[]): Failure | undefined => {
    const text = textOf(kept);
    const [first] = failuresOf(parseReel(text, reel.name, [reel.rom], { maxTicks: reel.ticks }), file).failures;
    const isTarget = first?.kind === target.kind && (isCrash || first.line === text.split('\n').length);
    return isTarget ? first : undefined;
  };
  // If it fails with no input at all, mere failure says nothing, and the actual value must stay as it was too.
  const masks = moves.filter(isMask);
  const bare = failureAfter(masks);
  const isExact = target.kind !== 'probe' || bare !== undefined;
  const isMeaningless = bare && (last?.statement.kind === 'until' || symptomOf(bare) === symptomOf(target));
  if (isMeaningless && moves.length > masks.length && !isCrash && target.kind !== 'invariants') {
    throw new InputError(
      `${placeOf(reel.name, target)}: this cannot be shrunk: it fails with no input at all, so a cut reel would fail on correct code too; add an expect line that holds at the start and is broken by the fault`,
    );
  }
  const shows = (kept: readonly Move[]): boolean => {
    // Without a mask, the cut reel could fail on correct code too.
    const failure = kept.filter(isMask).length === masks.length ? failureAfter(kept) : undefined;
    return failure !== undefined && (!isExact || symptomOf(failure) === symptomOf(target));
  };
  const result = minimize(moves, shows, seconds);
  return { text: `${textOf(result.moves, rewriterOf(context, file, out))}\n`, isMinimal: result.isMinimal };
}
