// Reports a reel's failures with what was there, and leaves their pictures.

import { basename, join, resolve } from 'node:path';
import { digest } from '../../hardware/rig/base/digest';
import { InputError } from '../../hardware/rig/base/input-error';
import { onOneLine } from '../../hardware/rig/base/text';
import type { Setting } from '../../hardware/rig/contract/options';
import type { Picture, Region } from '../../hardware/rig/contract/picture';
import type { Evidence } from '../../hardware/rig/judge/evidence';
import type { Failure } from '../../hardware/rig/judge/failure';
import { type FrameDifference, startsAsPng } from '../../hardware/rig/judge/frame-check';
import { type Origin, placeOf } from '../../hardware/rig/reel/origin';
import type { PostMortem } from '../../roms/dos/debug/post-mortem';
import type { Context } from '../host/context';
import { type Claim, writeFile } from '../host/safe-write';
import { encodePng } from '../images/png';
import { postMortemLines } from './steps';

export const FAILURES_FOLDER = 'keyreel-failures';

const PICTURE: Claim = { as: 'own', what: 'a picture', isOurs: startsAsPng };
const MOST_PROBES_PRINTED = 40;
const LINE_WIDTH = 100;

export interface SavedPictures {
  readonly expected?: string;
  readonly actual?: string;
  readonly diff?: string;
  /** The box round the pixels that differ. */
  readonly area?: Region;
}

export interface ReportedFailure
  extends Omit<Failure, 'frame' | 'evidence'>,
    SavedPictures,
    Partial<Pick<Evidence, 'probes' | 'shownProbes' | 'text'>> {
  /** For a DOS program: what led here, and the commands that show more. */
  readonly postMortem?: PostMortem;
  readonly debug?: readonly string[];
}

/** Where a run's pictures go. Reels in different folders may share a name, and runs of one reel may differ by a flag. */
export function stemFor(reelPath: string, folder: string, variation: readonly string[] = []): string {
  const name = onOneLine(basename(reelPath, '.reel')).replaceAll('\\', '');
  // `--each` makes thousands of variations, and no two may share their pictures.
  const mark = digest([resolve(reelPath), ...variation].join('\n')).slice(0, variation.length > 0 ? undefined : 6);
  return join(folder, `${name}-${mark}`);
}

export const variationOf = (settings: readonly Setting[]): string[] =>
  settings.map(({ name, text }) => `${name}=${text}`);

/** Many lines, of many files, may come by one `include`, and a line more than once. */
export function stemAt(stem: string, { file, line, includeLine, tick }: Origin & { readonly tick: number }): string {
  if (file === undefined) return `${stem}-line${line}`;
  return `${stem}-line${includeLine}-${digest(`${file}:${line}:${tick}`).slice(0, 6)}`;
}

/** `names` are what the files are called after: the picture, and what it was held against. */
export function savePictures(
  context: Context,
  stem: string,
  actual: Picture,
  difference?: Omit<FrameDifference, 'message'>,
  names = ['actual', 'expected'],
): SavedPictures {
  const save = (name: string, picture: Picture | Uint8Array | undefined): string | undefined => {
    if (picture) writeFile(context, `${stem}.${name}.png`, 'pixels' in picture ? encodePng(picture) : picture, PICTURE);
    return picture && `${stem}.${name}.png`;
  };
  return {
    expected: save(names[1], difference?.expected),
    actual: save(names[0], actual),
    diff: save('diff', difference?.diff),
    area: difference?.area,
  };
}

/** With no stem, no picture is saved. */
export function reportFailure(context: Context, { frame, evidence, ...bare }: Failure, stem?: string): ReportedFailure {
  const failure = { ...bare, probes: evidence?.probes, shownProbes: evidence?.shownProbes, text: evidence?.text };
  const picture = frame?.actual ?? evidence?.picture;
  if (!picture || stem === undefined) return failure;
  try {
    const saved = savePictures(context, stemAt(stem, failure), picture, frame);
    const pointer = frame ? `; see ${onOneLine([saved.actual, saved.diff].filter(Boolean).join(' and '))}` : '';
    return { ...failure, message: failure.message.replace(/(?=\n)|$/, () => pointer), ...saved };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...failure, message: `${failure.message}; ${error.message}` };
  }
}

/** Users' text is shown behind a bar, so that it cannot pass for a line of the report. */
export function barred(lines: readonly string[]): string[] {
  return lines.map((line) => `    | ${onOneLine(line)}`.trimEnd());
}

export function failureLine(reelName: string, failure: Origin & Pick<Failure, 'tick' | 'message'>): string {
  const { includeLine, tick, message } = failure;
  const [first, ...details] = message.split('\n');
  const way = includeLine === undefined ? [] : [`    included from ${placeOf(reelName, { line: includeLine })}`];
  return [`${placeOf(reelName, failure)}: tick ${tick}: ${first}`, ...way, ...barred(details)].join('\n');
}

function probeLines(probes: Evidence['shownProbes']): string[] {
  const all = Object.entries(probes).map(([name, value]) => `${name}=${value}`);
  const words = all.length > MOST_PROBES_PRINTED ? [...all.slice(0, MOST_PROBES_PRINTED), '...'] : all;
  const lines: string[] = [];
  for (const word of words) {
    const isFull = (lines.at(-1)?.length ?? LINE_WIDTH) + word.length >= LINE_WIDTH;
    lines.push(`${isFull ? `    ${lines.length === 0 ? 'probes:' : '       '}` : lines.pop()} ${word}`);
  }
  return lines;
}

/** Each failure, what was there at each of their ticks, and last the next step. A refusal's message is given elsewhere. */
export function failureReport(
  reelName: string,
  failures: readonly ReportedFailure[],
  next: string | undefined,
): string[] {
  const lines = failures.flatMap((failure, at) => {
    const { shownProbes = {}, text = [], actual, postMortem, debug = [] } = failure;
    const head = failureLine(reelName, failure.kind === 'refusal' ? { ...failure, message: 'refused' } : failure);
    const inside = [
      ...(postMortem ? postMortemLines(postMortem) : []),
      ...debug.map((command) => `debug: ${command}`),
    ].map((line) => `    ${line}`);
    if (failures[at + 1]?.tick === failure.tick) return [head, ...inside];
    const frame = actual === undefined ? [] : [`    frame: ${onOneLine(actual)}`];
    return [head, ...probeLines(shownProbes), ...barred(text), ...frame, ...inside];
  });
  return next === undefined ? lines : [...lines, `next: ${next}`];
}

export function failuresInJson(failures: readonly ReportedFailure[]): object[] {
  return failures.map(({ shownProbes, ...failure }) => failure);
}
