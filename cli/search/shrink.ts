// Cuts a failing reel down to the least input after which the same expectation fails in the same way.

import { digest } from '../../hardware/rig/base/digest';
import { InputError } from '../../hardware/rig/base/input-error';
import { namesFile } from '../../hardware/rig/contract/options';
import { toRgba } from '../../hardware/rig/contract/picture';
import { type Failure, isBrokenExpectation } from '../../hardware/rig/judge/failure';
import { Playback } from '../../hardware/rig/judge/playback';
import { dataLine } from '../../hardware/rig/record/recorder';
import { VERSION_LINE } from '../../hardware/rig/reel/migrations';
import { parseReel, type Reel, type Step } from '../../hardware/rig/reel/parse';
import { filesOf, isFrameWait, splitLimit } from '../../hardware/rig/reel/statement';
import { asValue, commentStart, linesOf, quoted, splitStatement } from '../../hardware/rig/reel/words';
import { Fault } from '../../hardware/rig/run/fault';
import type { Context } from '../host/context';
import { besideReel } from '../host/paths';
import { nameInNewReel } from '../reels/reach';
import type { ReelFile } from '../reels/reels';
import { linesOfMoves, type Move, minimize } from './minimize';

/** A ROM's exception counts as a crash. That ends the run, as a refusal does, so it is the last. */
function failuresOf(reel: Reel, { host }: ReelFile): { failures: Failure[]; refusal?: InputError } {
  try {
    const playback = new Playback(reel, host, { frame: () => {}, keepsRefusal: true });
    playback.runTo();
    const failures = playback.failures();
    playback.session.dispose();
    return { failures, refusal: playback.refusal };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const message = String(error.cause).replace(/\d+/g, 'N');
    return { failures: [{ kind: 'crash', cause: 'crash', line: error.line, tick: error.tick, message }] };
  }
}

function movesOf({ statement }: Step, line: string): Move[] {
  if (statement.kind === 'wait') return [{ kind: 'wait', count: statement.ticks }];
  if (statement.kind === 'input' || statement.kind === 'until' || statement.kind === 'action')
    return [{ kind: 'other', line }];
  if (statement.kind !== 'gestures') return [];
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

/** The lines that name files, as a reel elsewhere must have them. A file's name ends its statement, but for a wait's limit. */
function movedLines(
  steps: readonly Step[],
  lines: readonly string[],
  rename: (name: string) => string,
): Map<string, string> {
  const moved = new Map<string, string>();
  for (const { line, statement } of steps) {
    const file = filesOf(statement).at(-1)?.[0];
    if (file === undefined) continue;
    const [text, limit] = isFrameWait(statement) ? splitLimit(lines[line - 1]) : [lines[line - 1], ''];
    const start = text.endsWith(file) ? text.length - file.length : text.search(/["“][^"“]*["”]$/);
    const name = rename(file);
    moved.set(text + limit, text.slice(0, start) + (/ within /i.test(name) ? quoted(name) : asValue(name)) + limit);
  }
  return moved;
}

/** `rename` gives the name by which the new reel finds a file. */
function headerLines({ rom, settings, data }: Reel, rename: (name: string) => string): string[] {
  const setLines = settings.map(
    ({ name, text }) =>
      `set ${name} ${asValue(namesFile(rom.options[name], text) && !data.has(text) ? rename(text) : text)}`,
  );
  return [VERSION_LINE, `rom ${rom.name}`, ...setLines, ...[...data].map((entry) => dataLine(...entry)), ''];
}

export function shrinkReel(
  context: Context,
  file: ReelFile,
  seconds: number,
  out?: string,
): { text: string; isMinimal: boolean } {
  const { reel, path } = file;
  const { failures: all, refusal } = failuresOf(reel, file);
  if (all.some(({ cause }) => cause === 'input')) throw refusal;
  const target = all.find(isBrokenExpectation) ?? all.find(({ kind }) => kind === 'frame' || kind === 'golden');
  if (all.length === 0) throw new InputError(`${reel.name}: it passes, so there is no failure to shrink`);
  if (!target) {
    throw new InputError(
      `${reel.name}:${all[0].line}: a digest mismatch cannot be shrunk, since any cut changes the digests; add an expect line for what is wrong`,
    );
  }
  const lines = Array.from(linesOf(reel.text), ({ text }) => text.slice(0, commentStart(text)).trim());
  const steps = [...reel.steps].filter(({ line }) => line <= target.line);
  const isCrash = target.kind === 'crash' || target.kind === 'refusal';
  // Input that crashes can be cut like any other. Otherwise the failing line stays as it is, at the end.
  const isLastKept = !isCrash || steps.slice(-1).some((step) => movesOf(step, '').length === 0);
  // A wait for a frame that never came would fail before the target does, so only its time is kept.
  const missed = new Set(all.filter(({ kind }) => kind === 'frame').map(({ line }) => line));
  const moves = steps.slice(0, isLastKept ? -1 : undefined).flatMap((step): Move[] => {
    const { line, statement } = step;
    return isFrameWait(statement) && missed.has(line)
      ? [{ kind: 'wait', count: statement.ticks }]
      : movesOf(step, lines[line - 1]);
  });
  const textOf = (kept: readonly Move[], rename = (name: string): string => name): string => {
    const moved = movedLines(steps, lines, rename);
    const body = [...linesOfMoves(kept), ...(isLastKept ? [lines[target.line - 1]] : [])];
    return [...headerLines(reel, rename), ...body.map((line) => moved.get(line) ?? line)].join('\n');
  };
  const failureAfter = (kept: readonly Move[]): Failure | undefined => {
    const text = textOf(kept);
    const [first] = failuresOf(parseReel(text, reel.name, [reel.rom], reel.ticks), file).failures;
    const isTarget = first?.kind === target.kind && (isCrash || first.line === text.split('\n').length);
    return isTarget ? first : undefined;
  };
  // If it fails with no input at all, mere failure says nothing, and the actual value must stay as it was too.
  const bare = failureAfter([]);
  const isExact = target.kind !== 'probe' || bare !== undefined;
  const isMeaningless = bare && (steps.at(-1)?.statement.kind === 'until' || symptomOf(bare) === symptomOf(target));
  if (isMeaningless && moves.length > 0 && !isCrash && target.kind !== 'invariants') {
    throw new InputError(
      `${reel.name}:${target.line}: this cannot be shrunk: it fails with no input at all, so a cut reel would fail on correct code too; add an expect line that holds at the start and is broken by the fault`,
    );
  }
  const shows = (kept: readonly Move[]): boolean => {
    const failure = failureAfter(kept);
    return failure !== undefined && (!isExact || symptomOf(failure) === symptomOf(target));
  };
  const result = minimize(moves, shows, seconds);
  const rename =
    out === undefined
      ? undefined
      : (name: string): string => (reel.data.has(name) ? name : nameInNewReel(context, out, besideReel(path, name)));
  return { text: `${textOf(result.moves, rename)}\n`, isMinimal: result.isMinimal };
}
