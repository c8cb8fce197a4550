// Cuts a failing reel down to the least input after which the same expectation fails in the same way.
import { digest } from '../../hardware/rig/digest';
import { InputError } from '../../hardware/rig/input-error';
import type { Failure } from '../../hardware/rig/judge';
import { Playback } from '../../hardware/rig/playback';
import { dataLine } from '../../hardware/rig/recorder';
import { parseReel, type Reel, type Step } from '../../hardware/rig/reel/parse';
import { asValue, commentStart, linesOf, splitStatement } from '../../hardware/rig/reel/words';
import { isBrokenExpectation } from '../../hardware/rig/stamp';
import { besideReel, nameFromReel } from '../files';
import type { ReelFile } from '../reels';
import { linesOfMoves, type Move, minimize } from './minimize';

function failuresOf(reel: Reel, { host }: ReelFile): Failure[] {
  const playback = new Playback(reel, host, { frame: () => {} });
  playback.runTo();
  const failures = playback.failures();
  playback.session.dispose();
  return failures;
}

function movesOf({ statement }: Step, line: string): Move[] {
  if (statement.kind === 'wait') return [{ kind: 'wait', count: statement.ticks }];
  if (statement.kind === 'input' || statement.kind === 'until') return [{ kind: 'other', line }];
  if (statement.kind !== 'gestures') return [];
  if (/^(click|drag)$/.test(splitStatement(line)[0])) return [{ kind: 'other', line }];
  return statement.gestures.map(({ beats, times }) => {
    const keys = beats[0].flatMap((input) => (input.kind === 'key' ? input.key : [])).join('+');
    return { kind: 'press', keys, count: times };
  });
}

/** What was found in place of what was expected, whenever that was. */
function symptomOf({ message, frame }: Failure): string {
  return frame ? digest(frame.actual.pixels) : message.replace(/ at tick \d+| \(the game .*|, actual events.*/g, '');
}

/** `rename` gives the name by which the new reel finds a file. */
function headerLines({ rom, settings, data }: Reel, rename: (name: string) => string): string[] {
  const setLines = settings.map(
    ({ name, text }) =>
      `set ${name} ${asValue(rom.options[name].type === 'file' && !data.has(text) ? rename(text) : text)}`,
  );
  return ['reel 1', `rom ${rom.name}`, ...setLines, ...[...data].map((entry) => dataLine(...entry)), ''];
}

export function shrinkReel(file: ReelFile, seconds: number, out?: string): { text: string; isMinimal: boolean } {
  const { reel, path } = file;
  const all = failuresOf(reel, file);
  const target = all.find(isBrokenExpectation) ?? all.find(({ kind }) => kind === 'frame');
  if (all.length === 0) throw new InputError(`${reel.name}: it passes, so there is no failure to shrink`);
  if (!target) {
    throw new InputError(
      `${reel.name}:${all[0].line}: a digest mismatch cannot be shrunk, since any cut changes the digests; add an expect line for what is wrong`,
    );
  }
  const lines = Array.from(linesOf(reel.text), ({ text }) => text.slice(0, commentStart(text)).trim());
  const moves = [...reel.steps].flatMap((step) => (step.line < target.line ? movesOf(step, lines[step.line - 1]) : []));
  const textOf = (kept: readonly Move[], rename = (name: string): string => name): string => {
    const last = target.frame ? `expect frame ${asValue(rename(target.frame.file))}` : lines[target.line - 1];
    return [...headerLines(reel, rename), ...linesOfMoves(kept), last].join('\n');
  };
  const failureAfter = (kept: readonly Move[]): Failure | undefined => {
    const text = textOf(kept);
    const [first] = failuresOf(parseReel(text, reel.name, [reel.rom], reel.ticks), file);
    return first?.line === text.split('\n').length ? first : undefined;
  };
  // If it fails with no input at all, mere failure says nothing, and the actual value must stay as it was too.
  const isExact = target.kind !== 'probe' || failureAfter([]) !== undefined;
  const shows = (kept: readonly Move[]): boolean => {
    const failure = failureAfter(kept);
    return failure !== undefined && (!isExact || symptomOf(failure) === symptomOf(target));
  };
  const result = minimize(moves, shows, seconds);
  const rename =
    out === undefined
      ? undefined
      : (name: string): string => (reel.data.has(name) ? name : nameFromReel(out, besideReel(path, name)));
  return { text: `${textOf(result.moves, rename)}\n`, isMinimal: result.isMinimal };
}
