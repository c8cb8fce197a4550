// The package's entry point. Everything exported here is public API, so it is kept small.

import { InputError, inFile } from '../hardware/rig/base/input-error';
import type { Host } from '../hardware/rig/contract/host';
import { memoryHost, plainName } from '../hardware/rig/contract/memory-host';
import { configure } from '../hardware/rig/contract/options';
import type { Rom } from '../hardware/rig/contract/rom';
import { Game } from '../hardware/rig/game';
import type { Failure } from '../hardware/rig/judge/failure';
import { fileReader, NO_DATA, Playback } from '../hardware/rig/judge/playback';
import { findRom } from '../hardware/rig/reel/header';
import { parseReel } from '../hardware/rig/reel/parse';
import { EventLog } from '../hardware/rig/run/events';
import { Fault } from '../hardware/rig/run/fault';
import { Session } from '../hardware/rig/run/session';
import { ROMS } from './list';

export { type SeededRandom, seededRandom } from '../engines/random';
export type { Hp48sx } from '../hardware/hp48sx/hp48sx';
export { hp48sx } from '../hardware/hp48sx/hp48sx';
export type { Netrek } from '../hardware/netrek/netrek';
export { netrek } from '../hardware/netrek/netrek';
export { FONT_OPTION } from '../hardware/pc/fonts/psf';
export type { Pc } from '../hardware/pc/pc';
export { pc } from '../hardware/pc/pc';
export { InputError } from '../hardware/rig/base/input-error';
export { choiceOption, fileOption, integerOption, switchOption, textOption } from '../hardware/rig/contract/options';
export type { Picture } from '../hardware/rig/contract/picture';
export type { Program, Report, Rom } from '../hardware/rig/contract/rom';
export { defineRom } from '../hardware/rig/contract/rom';
export type { Game, GameSnapshot, Pixels } from '../hardware/rig/game';
export type { Failure } from '../hardware/rig/judge/failure';
export type { GameEvent } from '../hardware/rig/run/events';
export { drawText } from './lcd-text';

type Content = string | Uint8Array;

/**
 * The files that options and reels name: a table of contents by name, or a function such as one that reads a folder.
 * Only a table can be listed, so only a table is a DOS program's drive.
 */
export type Files = Readonly<Record<string, Content>> | ((name: string) => Content | undefined);

export interface BootSettings {
  readonly files?: Files;
  /** Keeps the input, so that `reel()` can write it out. */
  readonly record?: boolean;
  /** Gives four bytes a pixel. Only a wait for a PNG frame needs it. */
  readonly decodePng?: (bytes: Uint8Array) => Uint8Array;
}

export interface ReelSettings {
  readonly files?: Files;
  /** The reel's name in messages. */
  readonly name?: string;
  /** Your own ROMs, beside the built-in ones. */
  readonly roms?: readonly Rom[];
  /** Gives four bytes a pixel. Only a reel that expects a PNG frame needs it. */
  readonly decodePng?: (bytes: Uint8Array) => Uint8Array;
}

export interface ReelResult {
  readonly passed: boolean;
  readonly failures: readonly Failure[];
  /** The game as the reel left it. */
  readonly game: Game;
}

const bytesOf = (content: Content): Uint8Array =>
  typeof content === 'string' ? new TextEncoder().encode(content) : content;

/** `files` stands in for the disk, and for the environment too: a recording names no firmware, yet must replay. */
function hostOf(files: Files = {}): Host {
  const read: Host['read'] = (path) => {
    let content: Content | undefined;
    if (typeof files === 'function') content = files(path);
    else if (Object.hasOwn(files, path)) content = files[path];
    return { path, bytes: content === undefined ? undefined : bytesOf(content) };
  };
  const fileIn = (variable: string): string => {
    if (read(variable).bytes) return variable;
    throw new InputError(
      `the library reads no environment: put the file that ${variable} would name in "files", under that name`,
    );
  };
  // A function cannot be asked what is in a folder, so only a table has any.
  if (typeof files === 'function') return { read, fileIn };
  const table = (): [string, Uint8Array][] =>
    Object.entries(files).map(([name, content]) => [plainName(name), bytesOf(content)]);
  return { read, fileIn, folder: (name) => memoryHost(new Map(table())).folder?.(name) };
}

/** Starts a game. Options are as in a reel's `set` lines. Bad ones throw an `InputError`. */
export function boot(
  rom: string | Rom,
  options: Readonly<Record<string, string | number | boolean>> = {},
  { files, record = false, decodePng }: BootSettings = {},
): Game {
  return inFile('boot', () => {
    const chosen = typeof rom === 'string' ? findRom(rom, ROMS) : rom;
    const settings = Object.entries(options).map(([name, value]) => ({ name, text: String(value), source: 'boot' }));
    const events = new EventLog();
    const read = fileReader(NO_DATA, { ...hostOf(files), decodePng });
    return new Game(new Session(chosen, configure(chosen.options, settings, read), events.hear), events, read, record);
  });
}

/** Plays a reel to its end. One that cannot be read throws an `InputError`. */
export function playReel(text: string, { files, name = 'reel', roms = [], decodePng }: ReelSettings = {}): ReelResult {
  try {
    const events = new EventLog();
    const host = { ...hostOf(files), decodePng };
    const playback = new Playback(parseReel(text, name, [...ROMS, ...roms], { host }), host, { event: events.hear });
    playback.runTo();
    const failures = playback.failures();
    return { passed: failures.length === 0, failures, game: new Game(playback.session, events, playback.read, false) };
  } catch (error) {
    // A caller catches what its own ROM threw.
    throw error instanceof Fault ? error.cause : error;
  }
}
