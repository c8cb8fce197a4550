// One reel, replayed for `keyreel run`: its trace, its exports and its verdict.

import { refuse } from '../../hardware/rig/base/input-error';
import { counted } from '../../hardware/rig/base/text';
import { warningsOf } from '../../hardware/rig/contract/options';
import type { Rom } from '../../hardware/rig/contract/rom';
import { evidenceOf } from '../../hardware/rig/judge/evidence';
import { type Failure, gravestCause } from '../../hardware/rig/judge/failure';
import { Playback } from '../../hardware/rig/judge/playback';
import { checksNothing } from '../../hardware/rig/reel/parse';
import type { Session } from '../../hardware/rig/run/session';
import { ROMS } from '../../roms/list';
import { explained, symbolWarnings, warningsOfSymbolsUsed } from '../debug/explain';
import { saveWrittenFiles } from '../drive/written-files';
import type { Context } from '../host/context';
import { interruptibly } from '../host/interrupt';
import { displayName, STANDARD_STREAM } from '../host/paths';
import { Exporter } from '../images/exports';
import { type ExportFlags, namedFiles } from '../images/outputs';
import { LastPasses } from '../passes/last-pass';
import { protect } from '../reels/readings';
import type { ReelFile } from '../reels/reels';
import { modulesOf } from '../reels/rom-modules';
import { settingsForReel } from '../reels/settings';
import { doubtsAbout } from '../reports/doubts';
import {
  failureReport,
  failuresInJson,
  type ReportedFailure,
  reportFailure,
  stemFor,
  variationOf,
} from '../reports/failures';
import { type Invocation, nextStep, programOptionOf } from '../reports/next-step';
import { firstDifference } from './against';
import { checkObjectOutput, saveObject } from './object-output';

export interface RunFlags extends ExportFlags, Invocation {
  readonly json?: boolean;
  readonly trace?: boolean;
  readonly events?: boolean;
  readonly state?: boolean;
  readonly text?: boolean;
  readonly output?: boolean;
  readonly files?: string;
  readonly against?: string;
  readonly failures: string;
}

/** Where standard output is data for another program, the verdict must not be mixed into it. */
const printsData = ({ state, text, trace, events, output }: RunFlags): boolean =>
  Boolean(state || text || trace || events || output);

function report(
  context: Context,
  { session, reel, refusal }: Playback,
  failures: readonly ReportedFailure[],
  next: string | undefined,
  flags: RunFlags,
): void {
  const { program } = session;
  const passed = failures.length === 0;
  context.status.note(passed ? 'passed' : 'failed');
  if (refusal) context.status.noteError(refusal);
  if (flags.json) {
    const extras = {
      state: flags.state && program.describe(),
      text: flags.text && session.text(),
      output: flags.output && program.outputText?.(),
    };
    context.output.printJson({
      rom: session.rom.name,
      ticks: session.tick,
      passed,
      cause: gravestCause(failures),
      error: refusal?.message,
      checksNothing: checksNothing(reel) || undefined,
      probes: session.probes(),
      failures: failuresInJson(failures),
      next,
      ...extras,
    });
    return;
  }
  if (flags.state) context.output.print(session.state());
  if (flags.text)
    context.output.print(
      session
        .text()
        .map((line) => line.trimEnd())
        .join('\n'),
    );
  if (flags.output) context.output.writeData(Buffer.from(program.outputText?.() ?? ''));
  if (printsData(flags)) {
    // What was asked for is a refusal's evidence.
    const others = failures.filter(({ kind }) => kind !== 'refusal');
    for (const line of failureReport(reel.name, others, next)) context.output.warn(line);
    return;
  }
  const verdict = refusal ? 'REFUSED' : 'FAILED';
  context.output.print(`${reel.name}: ${passed ? 'passed' : verdict} after ${counted(session.tick, 'tick')}`);
  for (const line of failureReport(reel.name, failures, next)) context.output.print(line);
}

async function traceFailures(playback: Playback, against: string, to?: number): Promise<Failure[]> {
  const message = await firstDifference(playback, against, to);
  const { origin, session } = playback;
  if (!message) return [];
  return [
    { kind: 'trace', cause: 'expectation', ...origin, tick: session.tick, message, evidence: evidenceOf(session) },
  ];
}

async function nextStepAfter(
  context: Context,
  failures: readonly ReportedFailure[],
  { path, reel }: ReelFile,
  roms: readonly Rom[],
  flags: RunFlags,
): Promise<string | undefined> {
  const kinds = failures.map(({ kind }) => kind);
  if (kinds.length === 0 || kinds.includes('refusal') || path === STANDARD_STREAM) return undefined;
  const hasPassedBefore = (await LastPasses.open(context, modulesOf(context, roms)))?.before(path) !== undefined;
  const isOwnRom = !ROMS.includes(reel.rom);
  return nextStep({ path, kinds, hasPassedBefore, programOption: programOptionOf(reel), isOwnRom }, flags);
}

export async function runReel(context: Context, file: ReelFile, roms: readonly Rom[], flags: RunFlags): Promise<void> {
  const { path, reel, host, readings } = file;
  if (namedFiles(flags).includes(STANDARD_STREAM) && (flags.json || printsData(flags)))
    refuse('standard output can take either a file or the results');
  const overrides = settingsForReel(flags.set ?? [], file);
  const event: Session['onEvent'] = flags.events
    ? (name, args, tick) => context.output.printJson({ tick, event: name, args })
    : undefined;
  const playback = new Playback(reel, host, { overrides, keepsEvidence: true, keepsRefusal: true, event });
  const again = (): Playback => new Playback(reel, host, { overrides, keepsRefusal: true });
  const { session } = playback;
  const warnings = [...reel.warnings, ...warningsOf(session.configuration)];
  for (const warning of warnings) context.output.warn(warning);
  if ((flags.output || flags.files) && !session.program.written)
    refuse(`--output and --files are for a DOS program, and this reel is for ${reel.rom.name}`);
  if (flags.output && !session.program.outputText)
    refuse('--output needs DOS, and this reel boots a floppy; --text prints the screen');
  if (flags.against) context.inputs.note(flags.against);
  protect(context, [readings]);
  if (flags.object !== undefined) checkObjectOutput(session);
  const exporter = new Exporter(context, playback, flags, again);
  const { to } = exporter.series;
  const differences = flags.against === undefined ? [] : await traceFailures(again(), flags.against, to);
  if (!flags.trace && !exporter.isSeries) playback.runTo(to);
  await interruptibly(playback.ticks(to), (tick) => {
    if (flags.trace && tick > 0 && context.output.hasReader)
      context.output.printJson({ tick, probes: session.probes(), ...session.digests() });
    exporter.look();
  });
  await interruptibly([exporter], () => {
    exporter.finish();
    if (flags.files) saveWrittenFiles(context, session.program, flags.files, readings);
    if (flags.object !== undefined) saveObject(context, flags.object, playback);
  });
  const stem = stemFor(path, flags.failures, variationOf(overrides));
  const reported = [...differences, ...playback.failures()].map((failure) => reportFailure(context, failure, stem));
  const failures = explained(reported, file, overrides, flags);
  for (const warning of new Set([
    ...warningsOfSymbolsUsed(session.program),
    ...symbolWarnings(failures),
    ...doubtsAbout(playback),
  ]))
    if (!warnings.includes(warning)) context.output.warn(warning);
  const next = await nextStepAfter(context, failures, file, roms, flags);
  if (flags.frames) {
    const news = `wrote ${counted(exporter.count, 'frame')} to ${displayName(flags.frames)}`;
    if (flags.json || printsData(flags)) context.output.warn(news);
    else context.output.print(news);
  }
  report(context, playback, failures, next, flags);
}
