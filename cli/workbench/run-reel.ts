// One reel, replayed for `keyreel run`: its trace, its exports and its verdict.

import { join } from 'node:path';
import { type Setting, warningsOf } from '../../hardware/rig/options';
import { Playback } from '../../hardware/rig/playback';
import { goldenOf } from '../../hardware/rig/reel/statement';
import type { Rom } from '../../hardware/rig/rom';
import type { Session } from '../../hardware/rig/session';
import { counted } from '../../hardware/rig/text';
import { witnessOf } from '../../hardware/rig/witness';
import { ROMS } from '../../roms/list';
import { refuse } from '../flags/common';
import { settingsForReel } from '../flags/paths';
import { checkClaim, OUTPUT, writeFile } from '../host/custody';
import { noteInput } from '../host/files';
import { interruptibly } from '../host/interrupt';
import { isHeard, print, printJson, warn, writeData } from '../host/output';
import { besideReel, isWithin, STANDARD_STREAM } from '../host/paths';
import type { ReelFile } from '../host/reels';
import { modulesOf } from '../host/rom-modules';
import { noteOutcome } from '../host/status';
import { Exporter } from '../images/exports';
import { type ExportFlags, namedFiles } from '../images/outputs';
import { firstDifference } from './against';
import { filesUnderTest } from './examine';
import { failureReport, type ReportedFailure, reportFailure } from './failures';
import { LastPasses } from './last-pass';
import { type Invocation, nextStep } from './next-step';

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
  session: Session,
  name: string,
  failures: readonly ReportedFailure[],
  next: string | undefined,
  flags: RunFlags,
): void {
  const { program } = session;
  const passed = failures.length === 0;
  noteOutcome(passed ? 'passed' : 'failed');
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
      probes: session.probes(),
      failures,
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
  if (!printsData(flags)) print(`${name}: ${passed ? 'passed' : 'FAILED'} after ${counted(session.tick, 'tick')}`);
  for (const line of failureReport(name, failures, next)) (printsData(flags) ? warn : print)(line);
}

async function traceFailures(
  { path, reel, host }: ReelFile,
  overrides: readonly Setting[],
  { against, failures }: RunFlags,
  to?: number,
): Promise<ReportedFailure[]> {
  if (against === undefined) return [];
  const playback = new Playback(reel, host, { overrides });
  const message = await firstDifference(playback, against, to);
  const { line, session } = playback;
  return message
    ? [reportFailure(path, { kind: 'trace', line, tick: session.tick, message, witness: witnessOf(session) }, failures)]
    : [];
}

/** A series is written while the reel plays, so the frames that it has yet to read are made known first. */
function noteGoldenFiles({ path, reel }: ReelFile): void {
  for (const { statement } of reel.steps) {
    const file = goldenOf(statement);
    if (file !== undefined) noteInput(besideReel(path, file), 'golden');
  }
}

function saveWrittenFiles({ program }: Session, folder: string): void {
  const files = [...(program.written?.() ?? [])].map(([name, bytes]) => [join(folder, name), bytes] as const);
  for (const [path] of files) {
    if (!isWithin(folder, path)) refuse(`cannot write ${path}: a link leads out of ${folder}`);
    checkClaim(path, OUTPUT);
  }
  for (const [path, bytes] of files) writeFile(path, bytes);
}

async function nextStepAfter(
  failures: readonly ReportedFailure[],
  { path, reel }: ReelFile,
  roms: readonly Rom[],
  flags: RunFlags,
): Promise<string | undefined> {
  if (failures.length === 0 || path === STANDARD_STREAM) return undefined;
  const underTest = filesUnderTest(path, reel);
  const hasPassedBefore = (await LastPasses.open(modulesOf(roms)))?.before({ path, underTest }) !== undefined;
  const kinds = failures.map(({ kind }) => kind);
  return nextStep(
    { path, kinds, hasPassedBefore, underTest: Object.keys(underTest), isOwnRom: !ROMS.includes(reel.rom) },
    flags,
  );
}

export async function runReel(file: ReelFile, roms: readonly Rom[], flags: RunFlags): Promise<void> {
  const { path, reel, host } = file;
  if (namedFiles(flags).includes(STANDARD_STREAM) && (flags.json || printsData(flags)))
    refuse('standard output can take either a picture or the results');
  const overrides = settingsForReel(flags.set ?? [], reel.rom, path);
  const event: Session['onEvent'] = flags.events
    ? (name, args, tick) => printJson({ tick, event: name, args })
    : undefined;
  const playback = new Playback(reel, host, { overrides, isWitnessed: true, event });
  const { session } = playback;
  for (const warning of [...reel.warnings, ...warningsOf(session.configuration)]) warn(warning);
  if ((flags.output || flags.files) && !session.program.written)
    refuse(`--output and --files are for a DOS program, and this reel is for ${reel.rom.name}`);
  if (flags.against) noteInput(flags.against);
  if (flags.frames) noteGoldenFiles(file);
  const exporter = new Exporter(playback, flags, () => new Playback(reel, host, { overrides }));
  const { to } = exporter.series;
  const differences = await traceFailures(file, overrides, flags, to);
  if (!flags.trace && !exporter.isSeries) playback.runTo(to);
  await interruptibly(playback.ticks(to), (tick) => {
    if (flags.trace && tick > 0 && isHeard()) printJson({ tick, probes: session.probes(), ...session.digests() });
    exporter.look();
  });
  await interruptibly([exporter], () => {
    exporter.finish();
    if (flags.files) saveWrittenFiles(session, flags.files);
  });
  const failures = [
    ...differences,
    ...playback.failures().map((failure) => reportFailure(path, failure, flags.failures)),
  ];
  report(session, reel.name, failures, await nextStepAfter(failures, file, roms, flags), flags);
}
