// `keyreel debug`: the instructions before a reel's first failure, or in any part of its run.

import type { AddressRange } from '../../hardware/pc/x86/observer';
import { inFile, refuse } from '../../hardware/rig/base/input-error';
import { counted } from '../../hardware/rig/base/text';
import { parseTime } from '../../hardware/rig/reel/time';
import { endOfTick, type Query } from '../../roms/dos/debug/past';
import { postMortemOf } from '../../roms/dos/debug/post-mortem';
import { Replay } from '../../roms/dos/debug/replay';
import { type ShownStep, StepDescriber } from '../../roms/dos/debug/shown-steps';
import { parseWatch, rangeOfWatch } from '../../roms/dos/debug/watch';
import type { Context } from '../host/context';
import { interruptibly } from '../host/interrupt';
import type { ReelFile } from '../reels/reels';
import { settingsForReel } from '../reels/settings';
import { failureLine } from '../reports/failures';
import type { Invocation } from '../reports/next-step';
import { situationLines, stepLines } from '../reports/steps';
import { noteVerdict, warningsOfRun } from './dos-reel';

export interface DebugFlags extends Invocation {
  readonly last?: number;
  readonly from?: string;
  readonly to?: string;
  readonly writes?: string;
  readonly json?: boolean;
}

export const USUAL_STEPS = 40;
/** A long trace is aligned and printed in parts of this many lines. */
const LINES_A_PART = 1000;

function inJson({ tick, address, symbol, file, line, text, source, changes, remark }: ShownStep): string {
  const location = { symbol: symbol ?? null, file: file ?? null, line: line ?? null };
  return JSON.stringify({ tick, address, ...location, text, source, changes, remark });
}

function printSteps({ output }: Context, steps: readonly ShownStep[], { json }: DebugFlags): void {
  if (steps.length > 0) output.print((json ? steps.map(inJson) : stepLines(steps, true)).join('\n'));
}

/** Where the replay has ended, and why. */
function headline({ playback: { reel, session, finished, failuresSoFar } }: Replay): string {
  const failure = failuresSoFar.find(({ tick }) => tick === session.tick);
  if (failure) return failureLine(reel.name, failure);
  return `${reel.name}: ${finished ? 'its end, at ' : ''}tick ${session.tick}`;
}

async function printRange(
  context: Context,
  replay: Replay,
  first: number,
  query: Query,
  flags: DebugFlags,
): Promise<number> {
  const { past } = replay;
  const describer = new StepDescriber(past.program.settings.cpu);
  const waiting: ShownStep[] = [];
  let count = 0;
  const spans = past.eachStep(first, past.timeline.end, query, (step) => {
    count++;
    if (context.output.hasReader && waiting.push(describer.describe(step)) === LINES_A_PART)
      printSteps(context, waiting.splice(0), flags);
  });
  await interruptibly(spans, () => context.output.hasReader || spans.return(undefined));
  printSteps(context, waiting, flags);
  describer.dispose();
  return count;
}

function printLast(context: Context, { past }: Replay, first: number, query: Query, flags: DebugFlags): number {
  const { last = USUAL_STEPS } = flags;
  const describer = new StepDescriber(past.program.settings.cpu);
  const steps = past.stepsBefore(endOfTick(past.timeline.end), last, query, first);
  if (!flags.json && query.writes && steps.length === last) context.output.print(`the last ${last}; --last shows more`);
  for (let at = 0; at < steps.length; at += LINES_A_PART)
    printSteps(
      context,
      steps.slice(at, at + LINES_A_PART).map((step) => describer.describe(step)),
      flags,
    );
  describer.dispose();
  return steps.length;
}

export async function debugReel(context: Context, file: ReelFile, flags: DebugFlags): Promise<void> {
  const { reel, host } = file;
  const [from, to] = (['from', 'to'] as const).map((name) => {
    const text = flags[name];
    return text === undefined ? undefined : inFile(`--${name}`, () => parseTime(text.trim(), reel.rom.machine));
  });
  if (from !== undefined && to !== undefined && from > to) refuse(`--from, tick ${from}, is after --to, tick ${to}`);
  const watch = flags.writes === undefined ? undefined : inFile('--writes', () => parseWatch(flags.writes as string));
  const overrides = settingsForReel(flags.set ?? [], file);
  const replay = new Replay(reel, host, {
    overrides,
    lastTick: to,
    endsAt: () => to === undefined,
    followsCalls: !flags.json && !watch,
  });
  const { past, playback, history } = replay;
  const { end } = past.timeline;
  for (const warning of new Set(warningsOfRun(playback))) context.output.warn(warning);
  if (from !== undefined && from > end)
    refuse(`--from is tick ${from}, and the run ends at tick ${end}: ${headline(replay)}`);
  const writes: AddressRange | undefined = watch && inFile('--writes', () => rangeOfWatch(watch, past.program));
  if (!flags.json) {
    context.output.print(headline(replay));
    if (history && end > 0) for (const line of situationLines(postMortemOf(history))) context.output.print(`  ${line}`);
  }
  const count =
    from !== undefined && flags.last === undefined
      ? await printRange(context, replay, from, { writes }, flags)
      : printLast(context, replay, from ?? 0, { writes }, flags);
  if (count === 0) {
    const news = writes ? `nothing wrote to ${flags.writes}` : 'the program ran no instruction';
    context.output[flags.json ? 'warn' : 'print'](`${news} in ${counted(end - Math.max(0, (from ?? 0) - 1), 'tick')}`);
  }
  noteVerdict(context, playback);
  replay.dispose();
}
