import { distance } from 'fastest-levenshtein';
import { InputError, locate, lookUp, nearest, quote, unknownName } from '../base/input-error';
import { MAX_TICKS } from '../base/limits';
import { grouped } from '../base/text';
import type { FileRole } from '../contract/host';
import type { Setting } from '../contract/options';
import type { Rom } from '../contract/rom';
import { type Condition, needsSample } from './condition';
import { REEL_VERSION, VERSION_LINE } from './migrations';
import { filesOf, parseBytes, parseDigest, parseStatement, STATEMENTS, type Statement, ticksOf } from './statement';
import { argumentsOf, linesOf, splitHead, splitStatement, wholeValue } from './words';

export interface Pin {
  readonly file: string;
  readonly digest: string;
  readonly line: number;
}

export interface NamedFile {
  readonly name: string;
  readonly role: FileRole;
  /** The first line that names it. */
  readonly line: number;
}

export interface Step {
  readonly line: number;
  readonly statement: Statement;
}

export interface Reel {
  /** The name to use in messages. */
  readonly name: string;
  readonly text: string;
  readonly version: number;
  /** Nothing if it leaves its version out. */
  readonly versionLine?: number;
  readonly rom: Rom;
  readonly romLine: number;
  readonly settings: readonly Setting[];
  readonly pins: readonly Pin[];
  /** The files that it carries, by name. */
  readonly data: ReadonlyMap<string, Uint8Array>;
  /** The last `reel`, `rom`, `set` or `data` line. */
  readonly lastHeaderLine: number;
  /** The most ticks that it can take. */
  readonly ticks: number;
  /** The kinds of statement in its body, so that playback keeps no watch that nothing asks for. */
  readonly kinds: ReadonlySet<Statement['kind']>;
  /** The files that its body names, other than those that it carries. */
  readonly files: readonly NamedFile[];
  /** The conditions that can be checked only against a running game, by line. */
  readonly unchecked: ReadonlyMap<Condition, number>;
  /** What is likely a mistake, although the reel can be played. Each is a whole message. */
  readonly warnings: readonly string[];
  /** The body. It is parsed again on each pass, so memory stays flat however long the reel is. */
  readonly steps: Iterable<Step>;
}

const HEADER_KEYWORDS: readonly string[] = ['reel', 'rom', 'set', 'pin', 'data'];
const KEYWORDS: readonly string[] = [...HEADER_KEYWORDS, ...Object.keys(STATEMENTS)];
/** A line above the first statement that starts with another word is a title, as it was in the first reels. */
const TITLE_KEYWORDS: readonly string[] = KEYWORDS.filter((keyword) => keyword !== 'drop');
const REMEMBERED_LINES = 4096;

const MOST_WARNINGS = 20;

function isNearlyKeyword(word: string): boolean {
  const letters = (text: string): string => [...text].sort().join();
  const isSwapped = (known: string): boolean => word.length === known.length && letters(word) === letters(known);
  return TITLE_KEYWORDS.some(
    (known) => Math.abs(word.length - known.length) <= 1 && (isSwapped(known) || distance(word, known) === 1),
  );
}

/** Whether a line above the first statement is prose, and not a statement with a slip in it. */
function isTitle(keyword: string, rest: string): boolean {
  if (keyword === 'reel') return !/^v?[\d.]*$/i.test(rest);
  const isShort = rest.split(/\s+/, 3).length < 3;
  return !TITLE_KEYWORDS.includes(keyword) && !(isShort && isNearlyKeyword(keyword));
}

class ReelParser {
  readonly warnings: string[] = [];
  readonly settings: Setting[] = [];
  readonly pins: Pin[] = [];
  readonly data = new Map<string, Uint8Array>();
  version = 1;
  versionLine?: number;
  rom?: Rom;
  romLine = 0;
  lastHeaderLine = 0;
  private firstBodyLine = Number.POSITIVE_INFINITY;
  /** Long reels repeat a few lines over and over. */
  private readonly remembered = new Map<string, Statement>();

  constructor(
    private readonly name: string,
    private readonly text: string,
    private readonly roms: readonly Rom[],
  ) {}

  /** The first pass also reads the header. */
  *steps(isFirstPass: boolean): Generator<Step> {
    for (const { number: line, text } of linesOf(this.text)) {
      if (!isFirstPass && line < this.firstBodyLine) continue;
      let statement = this.remembered.get(text);
      try {
        statement ??= this.parseLine(text, line, isFirstPass);
      } catch (error) {
        throw locate(error, this.name, line);
      }
      if (statement) yield { line, statement };
    }
  }

  warn(line: number, text: string): void {
    if (this.warnings.length < MOST_WARNINGS) this.warnings.push(`${this.name}:${line}: warning: ${text}`);
  }

  private parseLine(text: string, line: number, isFirstPass: boolean): Statement | undefined {
    const [keyword, rest] = splitStatement(text);
    if (keyword === '') return undefined;
    if (this.lastHeaderLine === 0 && isTitle(keyword, rest)) {
      if (isNearlyKeyword(keyword))
        this.warn(line, `this line is taken for a title; did you mean "${nearest(keyword, KEYWORDS)}"?`);
      return undefined;
    }
    if (HEADER_KEYWORDS.includes(keyword)) {
      if (isFirstPass) this.parseHeader(keyword, rest, line);
      return undefined;
    }
    if (!this.rom && !Object.hasOwn(STATEMENTS, keyword)) throw unknownName('statement', keyword, KEYWORDS);
    if (!this.rom) throw new SyntaxError(`a line such as "rom ${this.roms[0].name}" must come before ${keyword}`);
    const statement = parseStatement(keyword, rest, this.rom, HEADER_KEYWORDS);
    this.firstBodyLine = Math.min(this.firstBodyLine, line);
    if (this.remembered.size === REMEMBERED_LINES) this.remembered.clear();
    if (statement.kind !== 'check' && keyword !== 'drop') this.remembered.set(text, statement);
    return statement;
  }

  private parseHeader(keyword: string, rest: string, line: number): void {
    if (keyword === 'pin') {
      const gap = rest.search(/\s\S+$/);
      if (gap < 0) throw new SyntaxError('expected pin FILE DIGEST, which "keyreel stamp" writes');
      this.pins.push({ file: wholeValue(rest.slice(0, gap).trim()), digest: parseDigest(rest.slice(gap + 1)), line });
      return;
    }
    if (line > this.firstBodyLine) {
      throw new SyntaxError(`${keyword} must come before the input; move it above line ${this.firstBodyLine}`);
    }
    this.lastHeaderLine = line;
    if (keyword === 'reel') {
      this.version = parseVersion(rest);
      this.versionLine = line;
    } else if (keyword === 'rom') this.chooseRom(rest, line);
    else if (keyword === 'set') this.settings.push({ ...parseSetting(rest), source: this.name, line });
    else this.data.set(...parseData(rest));
  }

  private chooseRom(text: string, line: number): void {
    if (this.rom) throw new SyntaxError('a reel has only one rom line');
    this.rom = findRom(argumentsOf(text, 'rom NAME', 1)[0], this.roms);
    this.romLine = line;
  }
}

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

function parseData(text: string): [string, Uint8Array] {
  const [name, base64] = argumentsOf(text, 'data NAME BASE64', 2);
  return [name, parseBytes(name, base64)];
}

/** Reads the header and checks every line, so that a bad reel is refused before it starts. */
export function parseReel(text: string, name: string, roms: readonly Rom[], maxTicks: number = MAX_TICKS): Reel {
  const parser = new ReelParser(name, text, roms);
  let ticks = 0;
  const kinds = new Set<Statement['kind']>();
  const unchecked = new Map<Condition, number>();
  const files = new Map<string, NamedFile>();
  for (const { line, statement } of parser.steps(true)) {
    for (const [file, role] of filesOf(statement)) {
      const key = `${role} ${file}`;
      if (!files.has(key) && !parser.data.has(file)) files.set(key, { name: file, role, line });
    }
    const asked = statement.kind === 'until' ? statement.goal : statement;
    if (asked.kind === 'probe' && needsSample(asked.condition) && !unchecked.has(asked.condition))
      unchecked.set(asked.condition, line);
    ticks += ticksOf(statement);
    kinds.add(statement.kind);
    if (ticks > maxTicks) {
      throw new InputError(
        `${name}:${line}: the reel runs past ${grouped(maxTicks)} ticks; --max-ticks raises the limit`,
      );
    }
  }
  const { version, versionLine, rom, romLine, settings, pins, data, lastHeaderLine, warnings } = parser;
  if (!rom) throw new InputError(`${name}:1: this is not a reel: it has no line such as "rom ${roms[0].name}"`);
  const named = new Set(
    settings.filter((setting) => rom.options[setting.name]?.pinned !== false).map((setting) => setting.text),
  );
  for (const { file, line } of pins) {
    if (!named.has(file) || data.has(file))
      parser.warn(line, `this pin checks nothing: ${quote(file)} is not among the reel's pinned files`);
  }
  const steps = { [Symbol.iterator]: (): Iterator<Step> => parser.steps(false) };
  const header = { version, versionLine, rom, romLine, settings, pins, data, lastHeaderLine };
  return { name, text, ...header, ticks, kinds, files: [...files.values()], unchecked, warnings, steps };
}

/** Whether it has no line that could find the game at fault. */
export function checksNothing({ kinds }: Reel): boolean {
  return [...kinds].every((kind) => kind === 'input' || kind === 'wait' || kind === 'gestures' || kind === 'action');
}
