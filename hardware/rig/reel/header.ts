// The lines of a reel that hold for all of its run: `reel`, `rom`, `set`, `data` and `pin`.
import { lookUp, quote } from '../base/input-error';
import { namesFile, type Setting } from '../contract/options';
import type { Rom } from '../contract/rom';
import { fromReel, type Source } from './includes';
import { REEL_VERSION, VERSION_LINE } from './migrations';
import { lineInReel, lineOf, type Origin } from './origin';
import { parseBytes, parseDigest } from './statement';
import { argumentsOf, splitHead, wholeValue } from './words';

export interface Pin extends Origin {
  readonly name: string;
  readonly digest: string;
}

export const HEADER_KEYWORDS: readonly string[] = ['reel', 'rom', 'set', 'pin', 'data'];

export function findRom(name: string, roms: readonly Rom[]): Rom {
  return lookUp('ROM', name, Object.fromEntries(roms.map((rom) => [rom.name, rom])));
}

function parseVersion(text: string): number {
  const version = /^\d+$/.test(text) ? Number(text) : 0;
  if (version < 1) throw new SyntaxError(`expected a format version, as in "${VERSION_LINE}", found ${quote(text)}`);
  if (version > REEL_VERSION) {
    throw new SyntaxError(
      `this is a version ${version} reel, and keyreel reads up to ${REEL_VERSION}; upgrade keyreel`,
    );
  }
  return version;
}

function parseSetting(text: string): { name: string; text: string } {
  const [name, rest] = splitHead(text);
  const value = rest.replace(/^=\s*/, '');
  if (name === '' || value === '') throw new SyntaxError('expected set OPTION VALUE');
  return { name, text: wholeValue(value) };
}

function parsePin(text: string, source: Source): Pick<Pin, 'name' | 'digest'> {
  const gap = text.search(/\s\S+$/);
  if (gap < 0) throw new SyntaxError('expected pin FILE DIGEST, which "keyreel stamp" writes');
  return { name: fromReel(source, wholeValue(text.slice(0, gap).trim())), digest: parseDigest(text.slice(gap + 1)) };
}

/** Its line numbers are the reel's own. */
export class Header {
  readonly pins: Pin[] = [];
  readonly data: Map<string, Uint8Array> = new Map();
  version = 1;
  versionLine?: number;
  rom?: Rom;
  romLine = 0;
  firstLine: number = Number.POSITIVE_INFINITY;
  lastLine = 0;
  /** The first statement that is not of the header. */
  end?: Origin;
  private romSource?: Source;
  private readonly written: { readonly setting: Setting; readonly open: readonly Source[] }[] = [];

  constructor(private readonly roms: readonly Rom[]) {}

  /** `open` are the files from the reel itself to the one that has the line. */
  read(keyword: string, rest: string, origin: Origin, open: readonly Source[]): void {
    const source = open[open.length - 1];
    if (keyword === 'pin') {
      this.pins.push({ ...parsePin(rest, source), ...origin });
      return;
    }
    // An included file may be a whole reel, and so say again what has been said.
    const mayRepeat = origin.file !== undefined && (keyword === 'reel' || keyword === 'rom');
    if (this.end && !mayRepeat) {
      const isInSameFile = this.end.file === origin.file;
      const first = lineOf(isInSameFile ? { line: this.end.line } : { line: lineInReel(this.end) });
      const where = isInSameFile || origin.file === undefined ? first : `${first} of the reel`;
      throw new SyntaxError(`${keyword} must come before the input; move it above ${where}`);
    }
    this.firstLine = Math.min(this.firstLine, lineInReel(origin));
    if (!this.end) this.lastLine = lineInReel(origin);
    if (keyword === 'reel') this.chooseVersion(parseVersion(rest), origin);
    else if (keyword === 'rom') this.chooseRom(rest, origin, source);
    else if (keyword === 'set')
      this.written.push({ setting: { ...parseSetting(rest), source: source.path, line: origin.line }, open });
    else {
      const [name, base64] = argumentsOf(rest, 'data NAME BASE64', 2);
      this.data.set(name, parseBytes(name, base64));
    }
  }

  /**
   * Call once all is read, since only the ROM and the data tell which values are paths. The later wins, so a file's own
   * come after those that it includes, wherever they stand.
   */
  settings(): Setting[] {
    return this.written
      .toSorted((a, b) => b.open.length - a.open.length)
      .map(({ setting, open }) => {
        const { name, text } = setting;
        const isPath = namesFile(this.rom?.options[name], text) && !this.data.has(text);
        return isPath ? { ...setting, text: fromReel(open[open.length - 1], text) } : setting;
      });
  }

  /** The reel's own line wins. */
  private chooseVersion(version: number, { file, line }: Origin): void {
    if (file === undefined) this.versionLine = line;
    if (file === undefined || this.versionLine === undefined) this.version = version;
  }

  private chooseRom(text: string, origin: Origin, source: Source): void {
    if (this.romSource === source && origin.file === undefined) throw new SyntaxError('a reel has only one rom line');
    const rom = findRom(argumentsOf(text, 'rom NAME', 1)[0], this.roms);
    if (this.rom && this.rom !== rom)
      throw new SyntaxError(`this is for ${rom.name}, but ${this.romSource?.path} is for ${this.rom.name}`);
    if (!this.rom) this.romLine = lineInReel(origin);
    this.rom = rom;
    if (!this.romSource || origin.file === undefined) this.romSource = source;
  }
}
