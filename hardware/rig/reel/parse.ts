import { InputError, inFile, locate, quote, unknownName } from '../base/input-error';
import { MAX_TICKS } from '../base/limits';
import { grouped } from '../base/text';
import { unlessItThrows } from '../base/unless-it-throws';
import { type FileRole, type Host, NO_FILES } from '../contract/host';
import type { Setting } from '../contract/options';
import type { Region } from '../contract/picture';
import type { Rom } from '../contract/rom';
import { type Condition, needsSample } from './condition';
import { HEADER_KEYWORDS, Header, type Pin } from './header';
import { fromReel, Includes, type Source } from './includes';
import { masksAfter } from './masks';
import { lineInReel, type Origin, originOf, placeOf } from './origin';
import { filesOf, parseStatement, STATEMENTS, type Statement, ticksOf, withFilesRenamed } from './statement';
import { isTitle, warningOfTitle } from './titles';
import { fileName, linesOf, splitStatement } from './words';

export interface NamedFile {
  readonly name: string;
  readonly role: FileRole;
  /** The first line that names it. */
  readonly origin: Origin;
}

export interface Step extends Origin {
  readonly statement: Statement;
  /** The line, as it would stand in the reel itself. */
  readonly text: string;
}

/** The steps of a reel's own lines are small and all alike, which keeps the playback's reads of them quick. */
function stepOf({ file, line, includeLine }: Origin, statement: Statement, text: string): Step {
  return file === undefined ? { line, statement, text } : { file, line, includeLine, statement, text };
}

/** Its line numbers are its own, and its paths are from its own folder, even where an included file has them. */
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
  /** The files that it includes, at any depth, by name. */
  readonly includes: ReadonlyMap<string, Source>;
  /** The most ticks that it can take. */
  readonly ticks: number;
  /** The kinds of statement in its body, so that playback keeps no watch that nothing asks for. */
  readonly kinds: ReadonlySet<Statement['kind']>;
  /** The files that its body names, other than those that it carries. */
  readonly files: readonly NamedFile[];
  /** The conditions that can be checked only against a running game. */
  readonly unchecked: ReadonlyMap<Condition, Origin>;
  /** What is likely a mistake, although the reel can be played. Each is a whole message. */
  readonly warnings: readonly string[];
  /** The body. It is parsed again on each pass, so memory stays flat however long the reel is. */
  readonly steps: Iterable<Step>;
}

export interface ParseSettings {
  /** For the files that it includes. */
  readonly host?: Host;
  readonly maxTicks?: number;
}

const OUTER_KEYWORDS: readonly string[] = [...HEADER_KEYWORDS, 'include'];
const REMEMBERED_LINES = 4096;
const MOST_WARNINGS = 20;

/** How far one pass has come. */
interface Reading {
  /** From the reel itself to the file that has the line. */
  readonly open: readonly Source[];
  readonly isFirstPass: boolean;
  /** Whether the header has begun. */
  isBelowTitle: boolean;
}

class ReelParser {
  readonly warnings: string[] = [];
  readonly header: Header;
  readonly includes: Includes;
  /** Long reels repeat a few lines over and over. */
  private readonly remembered = new Map<string, Statement>();

  constructor(
    private readonly reel: Source,
    private readonly roms: readonly Rom[],
    private readonly host: Host,
  ) {
    this.header = new Header(roms);
    this.includes = new Includes(host);
  }

  /** The first pass also reads the header. */
  steps(isFirstPass: boolean): Generator<Step> {
    return this.stepsOf({ open: [this.reel], isFirstPass, isBelowTitle: false });
  }

  warn(origin: Origin, text: string): void {
    if (this.warnings.length < MOST_WARNINGS)
      this.warnings.push(`${placeOf(this.reel.path, origin)}: warning: ${text}`);
  }

  private *stepsOf(reading: Reading, includeLine?: number): Generator<Step> {
    const { open, isFirstPass } = reading;
    const source = open[open.length - 1];
    const file = includeLine === undefined ? undefined : source.path;
    const start = isFirstPass || file !== undefined ? 0 : this.firstBodyLine;
    reading.isBelowTitle ||= start > this.header.firstLine;
    for (const { number: line, text } of linesOf(source.text)) {
      if (line < start) continue;
      const known = source.folder === '' ? this.remembered.get(text) : undefined;
      let found: Step | Source | undefined = known && stepOf({ file, line, includeLine }, known, text);
      try {
        found ??= this.parseLine(text, originOf({ file, line, includeLine }), reading);
      } catch (error) {
        throw locate(error, source.path, line);
      }
      if (!found) continue;
      if ('statement' in found) {
        yield found;
        continue;
      }
      const inner = { ...reading, open: [...open, found] };
      yield* this.stepsOf(inner, includeLine ?? line);
      reading.isBelowTitle = inner.isBelowTitle;
    }
  }

  private get firstBodyLine(): number {
    const { end } = this.header;
    return end ? lineInReel(end) : Number.POSITIVE_INFINITY;
  }

  /** Gives a statement of the body, or a file to include. */
  private parseLine(text: string, origin: Origin, reading: Reading): Step | Source | undefined {
    const { open, isFirstPass } = reading;
    const source = open[open.length - 1];
    const [keyword, rest] = splitStatement(text);
    if (keyword === '' && isFirstPass && /^\s*#include\s*["<]/i.test(text))
      this.warn(origin, 'this line is a comment; to include the file, leave out the #');
    if (keyword === '') return undefined;
    if (!reading.isBelowTitle && isTitle(keyword, rest, (name) => this.isThere(fromReel(source, name)))) {
      const warning = isFirstPass && warningOfTitle(keyword);
      if (warning) this.warn(origin, warning);
      return undefined;
    }
    if (keyword === 'include' && !this.header.rom?.statements?.include)
      return this.includes.enter(fileName(rest, 'include FILE'), open, isFirstPass);
    if (!HEADER_KEYWORDS.includes(keyword)) return this.parseStep(text, keyword, rest, origin, source);
    reading.isBelowTitle ||= keyword !== 'pin';
    if (isFirstPass) this.header.read(keyword, rest, origin, open);
    return undefined;
  }

  private parseStep(written: string, keyword: string, rest: string, origin: Origin, source: Source): Step {
    const { header } = this;
    const { rom, data } = header;
    if (!rom && !Object.hasOwn(STATEMENTS, keyword))
      throw unknownName('statement', keyword, [...OUTER_KEYWORDS, ...Object.keys(STATEMENTS)]);
    if (!rom) throw new SyntaxError(`a line such as "rom ${this.roms[0].name}" must come before ${keyword}`);
    const statement = parseStatement(keyword, rest, rom, OUTER_KEYWORDS);
    header.end ??= origin;
    if (source.folder !== '' && filesOf(statement).length > 0) {
      const text = withFilesRenamed(written, statement, (name) => (data.has(name) ? name : fromReel(source, name)));
      return stepOf(origin, parseStatement(...splitStatement(text), rom), text);
    }
    if (this.remembered.size === REMEMBERED_LINES) this.remembered.clear();
    if (statement.kind !== 'check' && keyword !== 'drop') this.remembered.set(written, statement);
    return stepOf(origin, statement, written);
  }

  private isThere(name: string): boolean {
    return unlessItThrows(() => this.host.read(name).bytes) !== undefined;
  }
}

/** What the first pass learns of the body. */
function survey(
  parser: ReelParser,
  name: string,
  maxTicks: number,
): Pick<Reel, 'ticks' | 'kinds' | 'files' | 'unchecked'> {
  let ticks = 0;
  let masks: readonly Region[] = [];
  const kinds = new Set<Statement['kind']>();
  const unchecked = new Map<Condition, Origin>();
  const files = new Map<string, NamedFile>();
  for (const step of parser.steps(true)) {
    const { statement } = step;
    for (const [file, role] of filesOf(statement)) {
      const key = `${role} ${file}`;
      if (!files.has(key) && !parser.header.data.has(file))
        files.set(key, { name: file, role, origin: originOf(step) });
    }
    const asked = statement.kind === 'until' ? statement.goal : statement;
    if (asked.kind === 'probe' && needsSample(asked.condition) && !unchecked.has(asked.condition))
      unchecked.set(asked.condition, originOf(step));
    if (statement.kind === 'mask') masks = inFile(placeOf(name, step), () => masksAfter(masks, statement.change));
    ticks += ticksOf(statement);
    kinds.add(statement.kind);
    if (ticks > maxTicks) {
      throw new InputError(
        `${placeOf(name, step)}: the reel runs past ${grouped(maxTicks)} ticks; --max-ticks raises the limit`,
      );
    }
  }
  return { ticks, kinds, files: [...files.values()], unchecked };
}

/** Reads the header and checks every line, so that a bad reel is refused before it starts. */
export function parseReel(
  text: string,
  name: string,
  roms: readonly Rom[],
  { host = NO_FILES, maxTicks = MAX_TICKS }: ParseSettings = {},
): Reel {
  const parser = new ReelParser({ text, path: name, folder: '' }, roms, host);
  const body = survey(parser, name, maxTicks);
  const { version, versionLine, rom, romLine, pins, data, lastLine: lastHeaderLine } = parser.header;
  if (!rom) throw new InputError(`${name}:1: this is not a reel: it has no line such as "rom ${roms[0].name}"`);
  const settings = parser.header.settings();
  const named = new Set(
    settings.filter((setting) => rom.options[setting.name]?.pinned !== false).map((setting) => setting.text),
  );
  for (const pin of pins) {
    if (!named.has(pin.name) || data.has(pin.name))
      parser.warn(pin, `this pin checks nothing: ${quote(pin.name)} is not among the reel's pinned files`);
  }
  const steps = { [Symbol.iterator]: (): Iterator<Step> => parser.steps(false) };
  const header = { version, versionLine, rom, romLine, settings, pins, data, lastHeaderLine };
  return { name, text, ...header, ...body, includes: parser.includes.sources, warnings: parser.warnings, steps };
}

const UNCHECKING: readonly Statement['kind'][] = ['input', 'wait', 'gestures', 'action', 'mask'];

/** Whether it has no line that could find the game at fault. */
export function checksNothing({ kinds }: Reel): boolean {
  return [...kinds].every((kind) => UNCHECKING.includes(kind));
}

/** The file that an origin names: one that the reel includes, or nothing for the reel itself. */
export function includedAt({ includes }: Pick<Reel, 'includes'>, file: string | undefined): Source | undefined {
  return [...includes.values()].find(({ path }) => path === file);
}
