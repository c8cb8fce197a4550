// Replays a reel here and on another side, and finds the first tick at which they differ.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { comparePixels, pngSize } from '../../hardware/rig/frame-check';
import type { Json } from '../../hardware/rig/json';
import { Playback } from '../../hardware/rig/playback';
import type { Session } from '../../hardware/rig/session';
import { decodeText } from '../../hardware/rig/text';
import { trimmedText } from '../../hardware/rig/witness';
import { peekBytes } from '../host/files';
import type { OtherBuild } from '../host/other-build';
import type { ReelFile } from '../host/reels';
import { decodePng } from '../images/png';
import { differingFields, differingLines, type FieldDifference } from './differences';
import { type SavedPictures, savePictures, stemFor } from './failures';

export interface OtherSide {
  readonly build: OtherBuild;
  /** What its `run` needs besides the reel. */
  readonly flags: readonly string[];
  /** Where it may leave files. */
  readonly scratch: string;
}

/** By what they are lines of: `screen`, `output` or a file's name. */
type Lines = Record<string, readonly string[]>;

export interface Comparison {
  readonly same: boolean;
  /** The first that differs, or else the last. */
  readonly tick: number;
  readonly fields: readonly FieldDifference[];
  /** The line that was being played. */
  readonly line?: number;
  readonly lines?: Lines;
  /** For a program with output, the same when both sides have ended. */
  readonly linesAtEnd?: Lines;
  readonly picture?: SavedPictures & { readonly message?: string };
  readonly note?: string;
}

interface View {
  readonly state: Json;
  readonly texts: Lines;
}

const linesIn = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));
const fileLines = (bytes: Uint8Array): string[] => linesIn(decodeText(bytes, 'latin1'));

function viewHere(session: Session): View {
  const { program } = session;
  const files = [...(program.written?.() ?? [])].map(([name, bytes]) => [name, fileLines(bytes)]);
  const output = program.outputText && { output: linesIn(program.outputText()) };
  return {
    state: JSON.parse(session.state()),
    texts: { screen: trimmedText(session.text()), ...output, ...Object.fromEntries(files) },
  };
}

/** Without a tick, at its end. */
async function viewThere(
  path: string,
  { build, flags, scratch }: OtherSide,
  hasFiles: boolean,
  tick?: number,
): Promise<View & { png: Uint8Array }> {
  const [png, folder] = [join(scratch, `${tick}.png`), join(scratch, `files-${tick}`)];
  const extras = [
    ...(tick === undefined ? [] : ['--to', String(tick)]),
    ...(hasFiles ? ['--output', '--files', folder] : []),
  ];
  const { stdout } = await build.run(['run', path, ...flags, '--json', '--state', '--text', '--png', png, ...extras]);
  const { state, text, output } = JSON.parse(stdout.trimEnd().split('\n').at(-1) ?? '');
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  const files = names
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [name.replaceAll('\\', '/'), fileLines(peekBytes(join(folder, name)))]);
  const texts = {
    screen: trimmedText(text),
    ...(hasFiles && { output: linesIn(output) }),
    ...Object.fromEntries(files),
  };
  return { state, texts, png: peekBytes(png) };
}

function differingTexts(here: Lines, there: Lines): Lines {
  const pairs = Object.keys({ ...here, ...there }).map(
    (name) => [name, differingLines(here[name] ?? [], there[name] ?? [], name === 'screen' ? 0 : 1)] as const,
  );
  return Object.fromEntries(pairs.filter(([, lines]) => lines.length > 0));
}

function pictureDifference(session: Session, png: Uint8Array): ReturnType<typeof comparePixels> {
  const [picture, size] = [session.machine.picture(), pngSize(png)];
  if (size?.width === picture.width && size.height === picture.height)
    return comparePixels(picture, decodePng(png), png);
  return {
    message: `it is ${picture.width}x${picture.height} here, and ${size?.width}x${size?.height} there`,
    expected: png,
  };
}

/** Leaves the playback at the first tick whose digests differ, or that only one side has. Gives the line that led to it. */
async function runToDifference(
  playback: Playback,
  path: string,
  { build, flags }: OtherSide,
): Promise<{ line: number; note?: string } | undefined> {
  const { session } = playback;
  let line = playback.line;
  for await (const text of build.lines(['run', path, ...flags, '--trace'])) {
    // A ROM may print lines of its own.
    if (!text.startsWith('{"tick":')) continue;
    const { tick, game, screen } = JSON.parse(text);
    line = playback.finished ? line : playback.line;
    playback.runTo(tick);
    if (session.tick < tick) return { line, note: 'the reel ends here, but goes on there' };
    const ours = session.digests();
    if (ours.game !== game || ours.screen !== screen) return { line };
  }
  return playback.finished ? undefined : { line: playback.line, note: 'the reel ends there, but goes on here' };
}

export async function compareSides(
  { path, reel, host }: ReelFile,
  side: OtherSide,
  folder: string,
): Promise<Comparison> {
  const playback = new Playback(reel, host);
  const { session } = playback;
  const hasFiles = session.program.written !== undefined;
  playback.runTo(0);
  // A trace starts with tick 1.
  let there = await viewThere(path, side, hasFiles, 0);
  const startsAlike =
    differingFields(viewHere(session).state, there.state).next().done && !pictureDifference(session, there.png);
  const found = startsAlike ? await runToDifference(playback, path, side) : { line: reel.lastHeaderLine };
  const { tick } = session;
  if (!found) return { same: true, tick, fields: [] };
  if (tick > 0) there = await viewThere(path, side, hasFiles, tick);
  const here = viewHere(session);
  const difference = pictureDifference(session, there.png);
  const saved = savePictures(
    stemFor(path, folder, `tick${tick}`),
    session.machine.picture(),
    difference ?? { expected: there.png },
    ['here', 'there'],
  );
  const fields = [...differingFields(here.state, there.state)];
  const comparison = {
    same: false,
    tick,
    fields,
    ...found,
    lines: differingTexts(here.texts, there.texts),
    picture: { ...saved, message: difference?.message },
  };
  if (!hasFiles) return comparison;
  playback.runTo();
  return {
    ...comparison,
    linesAtEnd: differingTexts(viewHere(session).texts, (await viewThere(path, side, hasFiles)).texts),
  };
}
