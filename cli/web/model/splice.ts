// Changes to a reel's text at a tick or at a line. Every other line stays as it was typed.
import { InputError } from '../../../hardware/rig/base/input-error';
import type { Place, Timeline } from '../../../hardware/rig/live/timeline';
import { lineInReel } from '../../../hardware/rig/reel/origin';
import type { Step } from '../../../hardware/rig/reel/parse';
import { parseStatement } from '../../../hardware/rig/reel/statement';
import { commentStart, splitStatement } from '../../../hardware/rig/reel/words';
import { type Moment, statementsFor } from '../../../hardware/rig/reel/write';
import type { Cue, Run } from './run';

/** A reel, parted at the current tick. */
export interface Parting {
  /** The number of lines that lie wholly before it. */
  readonly keptLines: number;
  /** What leads from them to the tick, if that is in the middle of a statement. */
  readonly leading: readonly string[];
  /** What takes the place of the rest of that statement. */
  readonly trailing?: { readonly line: number; readonly statements: readonly string[] };
}

/** Joins lines with the line ending that the reel has. */
export function textLike(reel: string, lines: readonly string[]): string {
  const newline = /\r\n?|\n/.exec(reel)?.[0] ?? '\n';
  return lines.map((line) => line + newline).join('');
}

function statementsBetween({ tape, session }: Timeline, from: Place, to: Place): string[] {
  const moments: Moment[] = [];
  for (const { tick, input } of tape.slice(from.given, to.given)) {
    if (moments.at(-1)?.tick !== tick) moments.push({ tick, inputs: [] });
    moments.at(-1)?.inputs.push(input);
  }
  return statementsFor(moments, from.tick, to.tick, session.rom.pacing !== undefined);
}

/**
 * A wait for something can take up its watch again. One for stillness counts afresh, so if that would make it end later, and
 * move all that follows, it waits only for the rest of its time.
 */
function restOfWait({ lines, reel, failures }: Run, { line }: Cue, ticksLeft: number): Parting['trailing'] {
  const statement = parseStatement(...splitStatement(lines[line - 1]), reel.rom);
  if (statement.kind !== 'until' || statement.goal.kind !== 'still' || statement.goal.ticks <= ticksLeft)
    return undefined;
  if (failures.some((failure) => lineInReel(failure) === line)) return undefined;
  return { line, statements: [`wait until still for ${ticksLeft} within ${statement.ticks}`] };
}

/** An included file is not the page's to change, so the reel can be parted only before it, below the header, or after it. */
function refuseWithin({ cues, reel, timeline }: Run, { line }: Cue, { file }: Step): void {
  const start = cues.find((cue) => cue.line === line) as Cue;
  const { here } = timeline;
  if (start.tick === here.tick && start.given === here.given && line > reel.lastHeaderLine) return;
  const { tick } = cues.find((cue) => cue.line > line) ?? timeline.last;
  throw new InputError(`this tick is within ${file}, which is included and stays as it is; go on to tick ${tick}`);
}

function partingOf(run: Run): Parting {
  const { cues, lines, timeline } = run;
  const { here } = timeline;
  const after = (at: number): Place => cues[at + 1] ?? timeline.last;
  const first = cues.findIndex((_, at) => after(at).tick > here.tick || after(at).given > here.given);
  if (first < 0) return { keptLines: lines.length, leading: [] };

  const cue = cues[first];
  if (cue.included) refuseWithin(run, cue, cue.included);
  const parting = { keptLines: cue.line - 1, leading: statementsBetween(timeline, cue, here) };
  if (parting.leading.length === 0) return parting;
  if (cue.kind === 'until') return { ...parting, trailing: restOfWait(run, cue, after(first).tick - here.tick) };
  return { ...parting, trailing: { line: cue.line, statements: statementsBetween(timeline, here, after(first)) } };
}

/** The text up to the current tick, and then these statements. */
export function cutText(run: Run, statements: readonly string[] = []): string {
  const { keptLines, leading } = partingOf(run);
  return textLike(run.text, [...run.lines.slice(0, keptLines), ...leading, ...statements]);
}

/** Adds a statement at the current tick, and says on which line. */
export function textWith(run: Run, statement: string): { text: string; line: number } {
  const { lines } = run;
  const { keptLines, leading, trailing } = partingOf(run);
  const parted = trailing ? lines[trailing.line - 1] : '';
  const comment = parted.slice(commentStart(parted));
  const before = [...lines.slice(0, keptLines), ...(comment ? [comment] : []), ...leading];
  const after = [...(trailing?.statements ?? []), ...lines.slice(trailing?.line ?? keptLines)];
  return { text: textLike(run.text, [...before, statement, ...after]), line: before.length + 1 };
}

/** Without a replacement, the line goes. */
export function textWithLine({ text, lines }: Run, line: number, replacement: string): string {
  return textLike(text, lines.toSpliced(line - 1, 1, ...(replacement ? [replacement] : [])));
}

/** What a text needs before lines can be added to it. */
export function missingEnding(text: string): string {
  return /[\r\n]/.test(text.at(-1) ?? '') ? '' : textLike(text, ['']);
}
