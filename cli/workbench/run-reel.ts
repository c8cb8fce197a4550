// One reel, replayed for `keyreel run`: its trace, its exports and its verdict.

import { type Failure, gravestCause } from '../../hardware/rig/failure';
import { warningsOf } from '../../hardware/rig/options';
import { Playback } from '../../hardware/rig/playback';
import { checksNothing } from '../../hardware/rig/reel/parse';
import type { Rom } from '../../hardware/rig/rom';
import type { Session } from '../../hardware/rig/session';
import { counted } from '../../hardware/rig/text';
import { witnessOf } from '../../hardware/rig/witness';
import { ROMS } from '../../roms/list';
import { refuse } from '../flags/common';
import { settingsForReel } from '../flags/paths';
import { saveWrittenFiles } from '../games/dos/written-files';
import { noteInput } from '../host/files';
import { interruptibly } from '../host/interrupt';
import { isHeard, print, printJson, warn, writeData } from '../host/output';
import { STANDARD_STREAM } from '../host/paths';
import { protect } from '../host/readings';
import type { ReelFile } from '../host/reels';
import { modulesOf } from '../host/rom-modules';
import { noteError, noteOutcome } from '../host/status';
import { Exporter } from '../images/exports';
import { type ExportFlags, namedFiles } from '../images/outputs';
import { firstDifference } from './against';
import { failureReport, failuresInJson, type ReportedFailure, reportFailure, stemFor } from './failures';
import { LastPasses } from './last-pass';
import { type Invocation, nextStep, programOptionOf } from './next-step';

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
  { session, reel, refusal }: Playback,
  failures: readonly ReportedFailure[],
  next: string | undefined,
  flags: RunFlags,
): void {
  const { program } = session;
  const passed = failures.length === 0;
  noteOutcome(passed ? 'passed' : 'failed');
  if (refusal) noteError(refusal);
  if (flags.json) {
    const extras = {
      state: flags.state && program.describe(),
      text: flags.text && session.text(),
      output: flags.output && program.outputText?.(),
    };
    printJson({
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
  if (flags.state) print(session.state());
  if (flags.text)
    print(
      session
        .text()
        .map((line) => line.trimEnd())
        .join('\n'),
    );
  if (flags.output) writeData(Buffer.from(program.outputText?.() ?? ''));
  if (printsData(flags)) {
    // What was asked for is a refusal's evidence.
    const others = failures.filter(({ kind }) => kind !== 'refusal');
    for (const line of failureReport(reel.name, others, next)) warn(line);
    return;
  }
  const verdict = refusal ? 'REFUSED' : 'FAILED';
  print(`${reel.name}: ${passed ? 'passed' : verdict} after ${counted(session.tick, 'tick')}`);
  for (const line of failureReport(reel.name, failures, next)) print(line);
}

async function traceFailures(playback: Playback, against: string, to?: number): Promise<Failure[]> {
  const message = await firstDifference(playback, against, to);
  const { line, session } = playback;
  if (!message) return [];
  return [{ kind: 'trace', cause: 'expectation', line, tick: session.tick, message, witness: witnessOf(session) }];
}

async function nextStepAfter(
  failures: readonly ReportedFailure[],
  { path, reel }: ReelFile,
  roms: readonly Rom[],
  flags: RunFlags,
): Promise<string | undefined> {
  const kinds = failures.map(({ kind }) => kind);
  if (kinds.length === 0 || kinds.includes('refusal') || path === STANDARD_STREAM) return undefined;
  const hasPassedBefore = (await LastPasses.open(modulesOf(roms)))?.before(path) !== undefined;
  const isOwnRom = !ROMS.includes(reel.rom);
  return nextStep({ path, kinds, hasPassedBefore, programOption: programOptionOf(reel), isOwnRom }, flags);
}

export async function runReel(file: ReelFile, roms: readonly Rom[], flags: RunFlags): Promise<void> {
  const { path, reel, host, readings } = file;
  if (namedFiles(flags).includes(STANDARD_STREAM) && (flags.json || printsData(flags)))
    refuse('standard output can take either a picture or the results');
  const overrides = settingsForReel(flags.set ?? [], file);
  const event: Session['onEvent'] = flags.events
    ? (name, args, tick) => printJson({ tick, event: name, args })
    : undefined;
  const playback = new Playback(reel, host, { overrides, isWitnessed: true, keepsRefusal: true, event });
  const again = (): Playback => new Playback(reel, host, { overrides, keepsRefusal: true });
  const { session } = playback;
  for (const warning of [...reel.warnings, ...warningsOf(session.configuration)]) warn(warning);
  if ((flags.output || flags.files) && !session.program.written)
    refuse(`--output and --files are for a DOS program, and this reel is for ${reel.rom.name}`);
  if (flags.against) noteInput(flags.against);
  protect([readings]);
  const exporter = new Exporter(playback, flags, again);
  const { to } = exporter.series;
  const differences = flags.against === undefined ? [] : await traceFailures(again(), flags.against, to);
  if (!flags.trace && !exporter.isSeries) playback.runTo(to);
  await interruptibly(playback.ticks(to), (tick) => {
    if (flags.trace && tick > 0 && isHeard()) printJson({ tick, probes: session.probes(), ...session.digests() });
    exporter.look();
  });
  await interruptibly([exporter], () => {
    exporter.finish();
    if (flags.files) saveWrittenFiles(session.program, flags.files, readings);
  });
  const stem = stemFor(
    path,
    flags.failures,
    overrides.map(({ name, text }) => `${name}=${text}`),
  );
  const failures = [...differences, ...playback.failures()].map((failure) => reportFailure(failure, stem));
  report(playback, failures, await nextStepAfter(failures, file, roms, flags), flags);
}
