// The kinds of option that a ROM can declare. Reels, flags and the web page all give values as text.

import { inFile, lookUp, quote, unknownName } from '../base/input-error';
import type { Json } from '../base/json';
import type { Folder, Host } from './host';

/** The values of the options declared before this one. */
export type Earlier = Readonly<Record<string, unknown>>;

export interface FileReader {
  /** Reads a file that the reel names or carries. `path` is the name to use in messages. */
  (name: string): { readonly bytes: Uint8Array; readonly path: string };
  readonly host?: Host;
}

export interface OptionContext {
  readonly earlier: Earlier;
  readonly read: FileReader;
}

export interface Option<T = unknown> {
  readonly type: 'integer' | 'choice' | 'switch' | 'text' | 'file' | 'folder';
  readonly help: string;
  /** The values allowed, in words. */
  readonly range: string;
  readonly choices?: readonly string[];
  /** The endings of the files that it takes, in lower case. */
  readonly extensions?: readonly string[];
  /** Without one, an option that is not set is `undefined`. */
  readonly default?: string;
  /** A default that follows from earlier options, such as a preset or a save. It wins over `default`. */
  derive?(earlier: Earlier): string | undefined;
  /** The default in a live game, given what the person has chosen. */
  live?(chosen: Readonly<Record<string, string>>): string | undefined;
  /** The value that a recording sets instead, if this option only starts a pilot whose input is recorded. */
  readonly recordedAs?: string;
  /** For a kept file: the options that ask for a new game, so that a player leaves the file out when one is given. */
  readonly yieldsTo?: readonly string[];
  /** For a kept file that holds a person's own work: a player that leaves it out sets it aside before it saves. */
  readonly isIrreplaceable?: boolean;
  /** For a kept file that holds less than a reel does: the events by which the game writes it and opens it again. */
  readonly bookmark?: { readonly set: string; readonly open: string };
  /** For a kept file: what to keep of the text that is stored and of this run's, so that no progress is lost. */
  reconcile?(stored: string, ours: string, values: Earlier): string;
  /**
   * For a file: the form that its pin is taken over, which is frozen once it is released. By default it is the parsed
   * content. A file under test has `false`, and is never pinned.
   */
  readonly pinned?: false | ((value: never) => Json);
  /** What a recording keeps of the file: by default its `content`; or only its `name`, from the reel; or `nothing`. */
  readonly recorded?: 'content' | 'name' | 'nothing';
  /** The environment variable that names the file if the option is not set. */
  readonly variable?: string;
  /** For an option that takes either a file or the content itself: whether this value is a file's name. */
  namesFile?(text: string): boolean;
  /** Throws a `SyntaxError`. */
  parse(text: string, context: OptionContext): T;
}

export type Options = Readonly<Record<string, Option>>;
export type Values<O extends Options> = { readonly [Name in keyof O]: ReturnType<O[Name]['parse']> };

/** Whether the value is the name of a file or a folder. */
export function namesFile(option: Option | undefined, text: string): boolean {
  return option?.namesFile?.(text) ?? (option?.type === 'file' || option?.type === 'folder');
}

/** Whether the value is the program that is under test. */
export function namesProgram(option: Option | undefined): boolean {
  return option?.type === 'file' && option.pinned === false && option.recorded === 'name';
}

export function parseInteger(text: string, min: number, max: number): number {
  const value = /^[+-]?\d+$/.test(text) ? Number(text) : Number.NaN;
  if (value >= min && value <= max) return value;
  throw new SyntaxError(`expected a whole number from ${min} to ${max}, found ${quote(text)}`);
}

export function integerOption(help: string, min: number, max: number, initial: number): Option<number> {
  const range = `${min} to ${max}`;
  return { type: 'integer', help, range, default: String(initial), parse: (text) => parseInteger(text, min, max) };
}

/** The first choice is the default. */
export function choiceOption<const C extends string>(help: string, choices: readonly C[]): Option<C> {
  const parse = (text: string): C => {
    const choice = choices.find((known) => known === text.toLowerCase());
    if (choice === undefined) throw unknownName('value', text, choices);
    return choice;
  };
  return { type: 'choice', help, range: choices.join(', '), choices, default: choices[0], parse };
}

const SWITCH_WORDS = { on: true, off: false, yes: true, no: false, true: true, false: false, 1: true, 0: false };

export function switchOption(help: string, initial = false): Option<boolean> {
  const parse = (text: string): boolean => lookUp('value', text, SWITCH_WORDS);
  return { type: 'switch', help, range: 'on, off', choices: ['on', 'off'], default: initial ? 'on' : 'off', parse };
}

export function textOption<T>(help: string, range: string, parse: Option<T>['parse'], initial: string): Option<T>;
export function textOption<T>(help: string, range: string, parse: Option<T>['parse']): Option<T | undefined>;
export function textOption<T>(help: string, range: string, parse: Option<T>['parse'], initial?: string): Option<T> {
  return { type: 'text', help, range, default: initial, parse };
}

/** `parse` must depend on its arguments alone and its result must never be changed, because reels share it. */
export function fileOption<T>(
  help: string,
  extensions: readonly string[],
  parse: (bytes: Uint8Array, path: string) => T,
): Option<T | undefined> {
  const parsed = new WeakMap<Uint8Array, T>();
  const load = (name: string, context: OptionContext): T => {
    const { bytes, path } = context.read(name);
    const content = parsed.get(bytes) ?? inFile(path, () => parse(bytes, path));
    parsed.set(bytes, content);
    return content;
  };
  return { type: 'file', help, range: `a file (${extensions.join(', ')})`, extensions, parse: load };
}

/** A folder is under test, and may be large: it is never pinned, and a recording only names it. */
export function folderOption(help: string): Option<Folder | undefined> {
  const parse = (name: string, { read }: OptionContext): Folder => {
    const folder = read.host?.folder?.(name);
    if (!folder) throw new SyntaxError(`there is no folder ${quote(name)}`);
    return folder;
  };
  return { type: 'folder', help, range: 'a folder', pinned: false, recorded: 'name', parse };
}

/** An option's value as typed, and where: a reel and its line, or a flag. */
export interface Setting {
  readonly name: string;
  readonly text: string;
  readonly source: string;
  readonly line?: number;
  /** False if a player made it up, as it does a fresh seed. */
  readonly isChosen?: boolean;
}

export interface Configuration {
  readonly values: Earlier;
  /** The text of every option that has a value, defaults included. */
  readonly texts: Readonly<Record<string, string>>;
  /** Every file that was read, by the name that it was given. */
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/** Parses every option in the order declared. Of two settings for one option, the later wins. */
export function configure(options: Options, settings: readonly Setting[], read: OptionContext['read']): Configuration {
  const given = new Map<Option, Setting>();
  for (const setting of settings) {
    given.set(
      inFile(setting.source, () => lookUp('option', setting.name, options), setting.line),
      setting,
    );
  }
  const values: Record<string, unknown> = {};
  const texts: Record<string, string> = {};
  const files = new Map<string, Uint8Array>();
  const readAndNote = (name: string): ReturnType<FileReader> => {
    const file = read(name);
    files.set(name, file.bytes);
    return file;
  };
  const context = { earlier: values, read: Object.assign(readAndNote, { host: read?.host }) };
  for (const [name, option] of Object.entries(options)) {
    const setting = given.get(option);
    const text =
      setting?.text ??
      (option.variable && read?.host?.fileIn?.(option.variable)) ??
      option.derive?.(values) ??
      option.default;
    if (text === undefined) continue;
    const parse = (): unknown => {
      try {
        return option.parse(text, context);
      } catch (error) {
        const isNamed = setting?.source === `--${name}`;
        throw error instanceof SyntaxError && !isNamed ? new SyntaxError(`${name}: ${error.message}`) : error;
      }
    };
    values[name] = inFile(setting?.source ?? option.variable ?? 'options', parse, setting?.line);
    texts[name] = text;
  }
  return { values, texts, files };
}

/** A file that opens, but not cleanly, says so in a `warning` field of its parsed content, or in whole `warnings`. */
export function warningsOf({ values, texts }: Configuration): string[] {
  return Object.entries(values).flatMap(([name, value]) => {
    const { warning, warnings } = (value ?? {}) as { warning?: unknown; warnings?: unknown };
    if (Array.isArray(warnings)) return warnings.filter((each) => typeof each === 'string');
    return typeof warning === 'string' ? `${texts[name]}: warning: ${warning}` : [];
  });
}
