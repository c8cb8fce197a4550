// Runs one reel of a test suite. It only reads: what an update would write comes back with the result.

import { dirname, extname } from 'node:path';
import { digest } from '../../hardware/rig/base/digest';
import { InputError, inFile } from '../../hardware/rig/base/input-error';
import type { Model } from '../../hardware/rig/contract/machine';
import { type Setting, warningsOf } from '../../hardware/rig/contract/options';
import { GOLDEN_ENDING, isGoldenName } from '../../hardware/rig/contract/own-statement';
import type { Picture } from '../../hardware/rig/contract/picture';
import type { Rom } from '../../hardware/rig/contract/rom';
import { type Cause, type Failure, gravestCause } from '../../hardware/rig/judge/failure';
import { GoldenFrame, nativeFormatOf } from '../../hardware/rig/judge/frame-check';
import type { JudgeHooks } from '../../hardware/rig/judge/judge';
import { Playback, type PlaybackHooks } from '../../hardware/rig/judge/playback';
import { gainsByRaising } from '../../hardware/rig/record/stamp';
import { planUpdate, type UpdateScope } from '../../hardware/rig/record/update';
import { type Origin, placeOf } from '../../hardware/rig/reel/origin';
import { checksNothing, type Reel } from '../../hardware/rig/reel/parse';
import { isFrameWait } from '../../hardware/rig/reel/statement';
import { Fault } from '../../hardware/rig/run/fault';
import { CoverageCounter } from '../../roms/dos/debug/coverage';
import { PcProgram } from '../../roms/dos/pc-program';
import { explained, symbolWarnings, warningsOfSymbolsUsed } from '../debug/explain';
import type { Context } from '../host/context';
import { besideReel, displayName, isWithin } from '../host/paths';
import { contentOf } from '../images/modes';
import { encodePng } from '../images/png';
import { newReadings } from '../reels/readings';
import { loadReel, type ReelFile, type ReelFlags, revised } from '../reels/reels';
import { settingsForReel } from '../reels/settings';
import { doubtsAbout } from '../reports/doubts';
import { reportFailure, stemFor, variationOf } from '../reports/failures';
import { reportFault } from '../reports/fault';
import { programOptionOf } from '../reports/next-step';
import type { FrameUse, ReelResult } from '../reports/result';

export interface Examination extends ReelFlags {
  readonly update?: UpdateScope;
  /** Without it, a failure keeps neither pictures nor anything else of what was there. */
  readonly failuresFolder?: string;
  readonly set?: readonly Setting[];
  readonly endsAtTimeout?: boolean;
  readonly countsCoverage?: boolean;
}

type Outcome = Pick<ReelResult, 'ticks' | 'frames' | 'revision' | 'warnings' | 'isLeftAlone' | 'coverage'> & {
  readonly failures: readonly Failure[];
  readonly refusal?: InputError;
};

function goldenFile(path: string, picture: Picture, model: Model): Uint8Array | undefined {
  if (extname(path).toLowerCase() === '.png') return encodePng(picture);
  return nativeFormatOf(path, model)?.encode(picture, path);
}

/** A limit that is too short may fall between two screens, and then the wait would end at any blank one. */
function blankWaits({ name, steps }: Reel, blanks: ReadonlyMap<string, string>): string[] {
  const places = (blanks.size > 0 ? [...steps] : []).flatMap((step) =>
    isFrameWait(step.statement) ? placeOf(name, step) : [],
  );
  return places
    .filter((place) => blanks.has(place))
    .map((place) => `${place}: the new ${blanks.get(place)} is all one colour; is the wait long enough?`);
}

function replay({ reel, host }: ReelFile, hooks: PlaybackHooks, countsCoverage = false): Outcome {
  const playback = new Playback(reel, host, { ...hooks, keepsRefusal: true });
  const { session } = playback;
  const counter =
    countsCoverage && session.program instanceof PcProgram ? new CoverageCounter(session.program) : undefined;
  playback.runTo();
  const { refusal } = playback;
  const warnings = [
    ...warningsOf(session.configuration),
    ...warningsOfSymbolsUsed(session.program),
    ...doubtsAbout(playback),
  ];
  const coverage = counter?.finish();
  const failures = playback.failures();
  session.dispose();
  return { ticks: session.tick, failures, refusal, coverage, frames: [], warnings };
}

function update(reelFile: ReelFile, overrides: readonly Setting[], scope: UpdateScope): Outcome {
  const { path: reelPath, reel, host, version } = reelFile;
  const frames: FrameUse[] = [];
  const blanks = new Map<string, string>();
  const empties: string[] = [];
  /** `content` gives the new file, unless the name is not one for it. */
  const hear = (
    at: Origin,
    file: string,
    seen: Pick<FrameUse, 'isFrame' | 'digest' | 'masked'>,
    content?: () => Uint8Array | undefined,
  ): void => {
    const path = besideReel(reelPath, file);
    const place = placeOf(reel.name, at);
    const cannotUpdate = `${place}: cannot update ${file}`;
    const refuse = (cause: string): never => {
      throw new InputError(`${cannotUpdate}: ${cause}`);
    };
    if (content && reel.data.has(file)) refuse('the reel carries it');
    if (content && ![reelPath, at.file ?? reelPath].some((source) => isWithin(dirname(source), path)))
      refuse("it is not below the reel's folder");
    const misnamed = `its name is not a picture's, or for a file does not end in ${GOLDEN_ENDING}`;
    frames.push({ path, place, ...seen, content: content && (inFile(cannotUpdate, content) ?? refuse(misnamed)) });
  };
  const listeners: JudgeHooks = {
    frame: (at, file, actual, matches, masked) => {
      if (!matches && !contentOf(actual)) blanks.set(placeOf(reel.name, at), file);
      const seen = {
        isFrame: true,
        digest: GoldenFrame.ofPicture(actual, file, reel.rom.machine).digest(masked),
        masked,
      };
      hear(at, file, seen, matches ? undefined : () => goldenFile(file, actual, reel.rom.machine));
    },
    golden: (at, file, actual, matches, masked) => {
      if (!matches && actual.length === 0)
        empties.push(`${placeOf(reel.name, at)}: warning: the new ${file} is empty; does a wait come before it?`);
      const content = (): Uint8Array | undefined => (isGoldenName(file) ? actual : undefined);
      hear(at, file, { isFrame: false, digest: digest(actual), masked }, matches ? undefined : content);
    },
  };
  const planned = planUpdate(reel, host, scope, { ...listeners, overrides });
  const { ticks, failures, refusal, edits, changedChecks: checks, changedPins: pins } = planned;
  const warnings = warningsOf(planned.configuration);
  if (!planned.accepted) return { ticks, failures, refusal, frames: [], warnings, isLeftAlone: true };
  const revision = edits && { content: Buffer.concat([...revised(reelFile, edits)]), version, checks, pins };
  return { ticks, failures, frames, revision, warnings: [...warnings, ...empties, ...blankWaits(reel, blanks)] };
}

type Findings = Omit<ReelResult, 'path' | 'name' | 'seconds' | 'readings'>;

/** Where a run's pictures go, if anywhere. */
function stemOf(path: string, { failuresFolder, set = [] }: Examination): string | undefined {
  return failuresFolder && stemFor(path, failuresFolder, variationOf(set));
}

function findingsOf(context: Context, file: ReelFile, examination: Examination): Findings {
  const { update: scope, set = [], endsAtTimeout, countsCoverage } = examination;
  const stem = stemOf(file.path, examination);
  const overrides = settingsForReel(set, file);
  const endsAt = (cause: Cause): boolean => endsAtTimeout === true && cause === 'timeout';
  const { refusal, ...outcome } = scope
    ? update(file, overrides, scope)
    : replay(file, { overrides, endsAt, keepsEvidence: stem !== undefined }, countsCoverage);
  const reported = outcome.failures.map((failure) => reportFailure(context, failure, stem));
  const failures = stem === undefined ? reported : explained(reported, file, overrides, examination, !endsAtTimeout);
  const warnings = [...new Set([...outcome.warnings, ...symbolWarnings(failures)])];
  const verdict = failures.length > 0 ? 'failed' : 'passed';
  const status = refusal ? 'error' : verdict;
  return { ...outcome, warnings, status, cause: gravestCause(failures), failures, error: refusal?.message };
}

/** A ROM that throws on one reel must not stop the others. */
function findingsOfError(context: Context, path: string, error: unknown, examination: Examination): Findings {
  const nothing = { status: 'error', ticks: 0, failures: [], frames: [], warnings: [] } as const;
  if (error instanceof InputError) return { ...nothing, cause: 'input', error: error.message };
  const fault = error instanceof Fault ? error : new Fault(displayName(path), { line: 1 }, 0, error);
  // Any other exception was not at a line of the reel.
  const failures = fault === error ? [reportFault(context, fault, stemOf(path, examination))] : [];
  return { ...nothing, cause: 'crash', ticks: fault.tick, failures, error: fault.report(), isFault: true };
}

export function examine(context: Context, path: string, roms: readonly Rom[], examination: Examination): ReelResult {
  const began = performance.now();
  const readings = newReadings();
  let known: Partial<ReelResult> = {};
  let findings: Findings;
  try {
    const file = loadReel(context, path, roms, examination, { readings });
    const { reel } = file;
    known = {
      rom: reel.rom.name,
      warnings: reel.warnings,
      checksNothing: checksNothing(reel),
      gainsByRaising: gainsByRaising(reel),
      programOption: programOptionOf(reel),
    };
    findings = findingsOf(context, file, examination);
  } catch (error) {
    findings = findingsOfError(context, path, error, examination);
  }
  const seconds = (performance.now() - began) / 1000;
  const warnings = [...(known.warnings ?? []), ...findings.warnings];
  return { path, name: displayName(path), seconds, readings, ...known, ...findings, warnings };
}

/** One run of a suite: a reel, and the setting that `--each` gives it. */
export interface Task {
  readonly path: string;
  readonly each?: Setting;
}

export function examineTask(
  context: Context,
  { path, each }: Task,
  roms: readonly Rom[],
  examination: Examination,
): ReelResult {
  if (!each) return examine(context, path, roms, examination);
  const set = [...(examination.set ?? []), each];
  return { ...examine(context, path, roms, { ...examination, set, endsAtTimeout: true }), each: each.text };
}
