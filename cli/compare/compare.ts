// Replays a reel here and on another side, and finds the first tick at which they differ.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { differingLines } from '../../hardware/rig/base/differences';
import { InputError } from '../../hardware/rig/base/input-error';
import type { Json } from '../../hardware/rig/base/json';
import { differingBytes, isBinary } from '../../hardware/rig/base/shown-differences';
import { decodeText } from '../../hardware/rig/base/text';
import { sameSize, sizeText } from '../../hardware/rig/contract/picture';
import { trimmedText } from '../../hardware/rig/judge/evidence';
import type { Failure } from '../../hardware/rig/judge/failure';
import { type FrameDifference, GoldenFrame, pngSize } from '../../hardware/rig/judge/frame-check';
import { Playback } from '../../hardware/rig/judge/playback';
import { REEL_VERSION, REEL_VERSIONS } from '../../hardware/rig/reel/migrations';
import type { Origin } from '../../hardware/rig/reel/origin';
import { maskedCells, maskedRegions, withBlanks } from '../../hardware/rig/run/masking';
import type { Session } from '../../hardware/rig/run/session';
import type { Context } from '../host/context';
import { peekBytes } from '../host/files';
import { interruptibly } from '../host/interrupt';
import { decodePng } from '../host/png';
import type { ReelFile } from '../reels/reels';
import type { Comparison, Lines } from '../reports/comparison';
import { savePictures, stemFor } from '../reports/failures';
import { differingFields } from '../reports/fields';
import type { OtherSide } from './other-side';

interface View {
  readonly state: Json;
  readonly texts: Lines;
  readonly files: ReadonlyMap<string, Uint8Array>;
}

interface OtherView extends View {
  readonly png: Uint8Array;
  readonly stop?: string;
}

/** What `run --json` prints. An earlier release leaves some of it out. */
interface Result {
  readonly state: Json;
  readonly text: string[];
  readonly output: string;
  readonly failures: readonly Pick<Failure, 'kind' | 'message'>[];
}

const SIDES = ['here ', 'there'];
const MOST_LINES = 20;

const linesIn = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));
const isResult = (line: string): boolean => line.startsWith('{"rom":');
const stopIn = (failures: Result['failures']): string | undefined =>
  failures.find(({ kind }) => kind === 'crash' || kind === 'refusal')?.message.split('\n')[0];

function linesThere({ build, call, scratch }: OtherSide, flags: readonly string[]): AsyncGenerator<string> {
  return build.lines({ ...call, args: ['run', ...call.args, '--failures', scratch, '--json', ...flags] }, isResult);
}

function viewHere(session: Session, version: number): View {
  const { program } = session;
  const output = program.outputText && { output: linesIn(program.outputText()) };
  const texts = { screen: trimmedText(withBlanks(session.text(), maskedCells(session))), ...output };
  return { state: JSON.parse(session.state(version)), texts, files: program.written?.() ?? new Map() };
}

/** Without a tick, at its end. */
async function viewThere(side: OtherSide, session: Session, tick?: number): Promise<OtherView> {
  const { program } = session;
  const png = join(side.scratch, `${tick}.png`);
  const folder = join(side.scratch, `files-${tick}`);
  const extras = [
    ...(tick === undefined ? [] : ['--to', String(tick)]),
    ...(program.outputText ? ['--output'] : []),
    ...(program.written ? ['--files', folder] : []),
  ];
  let last = '';
  for await (const line of linesThere(side, ['--state', '--text', '--png', png, ...extras])) last = line;
  const { state, text, output, failures }: Result = JSON.parse(last);
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  const files = names
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [name.replaceAll('\\', '/'), peekBytes(join(folder, name))] as const);
  const texts = {
    screen: trimmedText(withBlanks(text, maskedCells(session))),
    ...(program.outputText && { output: linesIn(output) }),
  };
  return { state, texts, files: new Map(files), png: peekBytes(png), stop: stopIn(failures) };
}

/** The version of reels in whose form the other side describes its state. */
function versionThere(session: Session, state: Json): number {
  const fieldsOf = (described: Json): string => Object.keys(Object(described)).join();
  return (
    REEL_VERSIONS.find((version) => fieldsOf(JSON.parse(session.state(version))) === fieldsOf(state)) ?? REEL_VERSION
  );
}

/** The first few that differ, each with its side and its number there. */
function linesOfSides(here: readonly string[], there: readonly string[], firstNumber = 1): string[] {
  const lines = differingLines(here, there);
  const shown = lines
    .slice(0, MOST_LINES)
    .map(({ side, index, text }) => `${SIDES[side]} ${firstNumber + index}: ${text}`);
  return lines.length > MOST_LINES ? [...shown, '...'] : shown;
}

function differingFile(here: Uint8Array = new Uint8Array(), there: Uint8Array = new Uint8Array()): string[] {
  if (Buffer.compare(here, there) === 0) return [];
  if (isBinary(here) || isBinary(there)) return differingBytes(here, there, SIDES);
  return linesOfSides(linesIn(decodeText(here, 'latin1')), linesIn(decodeText(there, 'latin1')));
}

function differingTexts(here: View, there: View): Lines {
  const texts = Object.keys(here.texts).map(
    (name) => [name, linesOfSides(here.texts[name], there.texts[name] ?? [], name === 'screen' ? 0 : 1)] as const,
  );
  const files = [...new Set([...here.files.keys(), ...there.files.keys()])].map(
    (name) => [name, differingFile(here.files.get(name), there.files.get(name))] as const,
  );
  return Object.fromEntries([...texts, ...files].filter(([, lines]) => lines.length > 0));
}

function pictureDifference(session: Session, png: Uint8Array): FrameDifference | undefined {
  const picture = session.machine.picture();
  const size = pngSize(png) ?? { width: 0, height: 0 };
  if (sameSize(size, picture))
    return GoldenFrame.ofPng(png, size, decodePng(png)).differenceFrom(picture, maskedRegions(session, picture));
  return { message: `it is ${sizeText(picture)} here, and ${sizeText(size)} there`, expected: png };
}

/** Leaves the playback at the first tick whose digests differ, or that only one side has. Gives the line that led to it. */
async function runToDifference(
  playback: Playback,
  side: OtherSide,
  version: number,
): Promise<{ origin: Origin; note?: string } | undefined> {
  const { session } = playback;
  let { origin } = playback;
  let stopThere: string | undefined;
  // A ROM may print lines of its own.
  for await (const text of linesThere(side, ['--trace'])) {
    if (isResult(text)) stopThere = stopIn(JSON.parse(text).failures);
    if (!text.startsWith('{"tick":')) continue;
    const { tick, game, screen } = JSON.parse(text);
    origin = playback.finished ? origin : playback.origin;
    playback.runTo(tick);
    if (session.tick < tick) return { origin, note: 'the reel ends here, but goes on there' };
    const ours = session.digests(version);
    if (ours.game !== game || ours.screen !== screen) return { origin };
  }
  if (playback.finished && stopThere === stopIn(playback.failures())) return undefined;
  const note = playback.finished ? 'the run is not stopped there' : 'the reel ends there, but goes on here';
  return { origin: playback.origin, note: stopThere ? `there, ${stopThere}` : note };
}

/** Nothing if the other side is refused before its end, and is of a release that keeps no evidence of that. */
async function differencesAtEnd(playback: Playback, side: OtherSide, version: number): Promise<Partial<Comparison>> {
  await interruptibly(playback.ticks(), () => {});
  const there = await viewThere(side, playback.session).catch((error) =>
    error instanceof InputError ? undefined : Promise.reject(error),
  );
  if (!there) return {};
  const here = viewHere(playback.session, version);
  return {
    fieldsAtEnd: [...differingFields(here.state, there.state)],
    linesAtEnd: differingTexts(here, there),
    stopsAtEnd: { here: stopIn(playback.failures()), there: there.stop },
  };
}

export async function compareSides(
  context: Context,
  { path, reel, host }: ReelFile,
  side: OtherSide,
  folder: string,
): Promise<Comparison> {
  const playback = new Playback(reel, host, { keepsRefusal: true });
  const { session } = playback;
  playback.runTo(0);
  if (playback.refusal) throw playback.refusal;
  // A trace starts with tick 1.
  let there = await viewThere(side, session, 0);
  const version = versionThere(session, there.state);
  const startsAlike =
    differingFields(viewHere(session, version).state, there.state).next().done &&
    !pictureDifference(session, there.png);
  const found = startsAlike
    ? await runToDifference(playback, side, version)
    : { origin: { line: reel.lastHeaderLine } };
  const { tick } = session;
  const stop = stopIn(playback.failures());
  if (!found) return { same: true, tick, fields: [], note: stop, error: (playback as Playback).refusal?.message };
  if (tick > 0) there = await viewThere(side, session, tick);
  const here = viewHere(session, version);
  const difference = pictureDifference(session, there.png);
  const saved = savePictures(
    context,
    `${stemFor(path, folder, side.variation)}-tick${tick}`,
    session.machine.picture(),
    difference ?? { expected: there.png },
    ['here', 'there'],
  );
  return {
    same: false,
    tick,
    fields: [...differingFields(here.state, there.state)],
    ...found.origin,
    note: [stop && `here, ${stop}`, found.note].filter(Boolean).join('; ') || undefined,
    lines: differingTexts(here, there),
    picture: { ...saved, message: difference?.message },
    ...(session.rom.ending && (await differencesAtEnd(playback, side, version))),
  };
}
