// Finds a program's listing and map, and reads them once for all the reels that run it.

import type { ProgramImage, TextFile } from '../../../engines/symbols/base/symbols';
import { stemOf } from '../../../engines/symbols/base/text';
import { readSymbols } from '../../../engines/symbols/read-symbols';
import { isSameBytes } from '../../../hardware/rig/base/differences';
import { decodeText } from '../../../hardware/rig/base/text';
import type { Option } from '../../../hardware/rig/contract/options';
import { type FoundFile, Nearby } from './nearby';
import { SymbolTable } from './symbol-table';

/** What the option `symbols` names. */
export interface NamedSymbols {
  readonly file?: FoundFile;
  readonly nearby: Nearby;
  readonly warnings: readonly string[];
}

interface Reading {
  readonly image: Uint8Array;
  readonly files: readonly FoundFile[];
  /** What each name of a source led to. */
  readonly sources: ReadonlyMap<string, FoundFile | undefined>;
  readonly table: SymbolTable;
}

export const SYMBOL_ENDINGS: readonly string[] = ['.lst', '.map'];

const MOST_MODULES = 100;

/** By the first file's content. */
const readings = new WeakMap<Uint8Array, Reading>();

const asText = ({ path, bytes }: FoundFile): TextFile => ({ path, text: decodeText(bytes) });

function isSameFile(one: FoundFile | undefined, other: FoundFile | undefined): boolean {
  return one && other ? one.path === other.path && isSameBytes(one.bytes, other.bytes) : one === other;
}

/** The listings that may be of its other modules: with a map to hold them to, all that have no program of their name. */
function otherListings(own: readonly FoundFile[], image: ProgramImage, nearby: Nearby): FoundFile[] {
  if (!image.relocations || !own.some(({ path }) => /\.map$/i.test(path))) return [];
  const taken = [...own.map(({ path }) => path), ...nearby.names(/\.(com|exe)$/i)].map((name) =>
    stemOf(name).toLowerCase(),
  );
  const names = nearby.names(/\.lst$/i).filter((name) => !taken.includes(stemOf(name).toLowerCase()));
  return names.slice(0, MOST_MODULES).flatMap((name) => nearby.find(name) ?? []);
}

function tableFrom(own: readonly FoundFile[], image: ProgramImage, nearby: Nearby): SymbolTable {
  if (own.length === 0) return SymbolTable.NONE;
  const others = otherListings(own, image, nearby);
  const files = [...own, ...others];
  const known = readings.get(files[0].bytes);
  if (
    known?.files.length === files.length &&
    known.files.every((file, at) => isSameFile(file, files[at])) &&
    isSameBytes(known.image, image.bytes) &&
    [...known.sources].every(([name, source]) => isSameFile(source, nearby.find(name)))
  )
    return known.table;
  const sources = new Map<string, FoundFile | undefined>();
  const ownTexts = own.map(asText);
  const maps = ownTexts.filter(({ path }) => /\.map$/i.test(path));
  const fits = (listing: TextFile): boolean =>
    readSymbols([listing, ...maps], image, () => undefined).warnings.length === 0;
  const symbols = readSymbols([...ownTexts, ...others.map(asText).filter(fits)], image, (name) => {
    const source = nearby.find(name);
    sources.set(name, source);
    return source && asText(source);
  });
  const table = new SymbolTable(symbols);
  readings.set(files[0].bytes, { image: image.bytes, files, sources, table });
  return table;
}

export function symbolsBeside(name: string, image: ProgramImage, nearby: Nearby): SymbolTable {
  const files = SYMBOL_ENDINGS.flatMap((ending) => nearby.find(stemOf(name) + ending) ?? []);
  return tableFrom(files, image, nearby);
}

/** A listing is helped by the map of its name, and a map by the listing. */
export function symbolsNamed({ file, nearby }: NamedSymbols, image: ProgramImage): SymbolTable {
  if (!file) return SymbolTable.NONE;
  const endings = SYMBOL_ENDINGS.filter((ending) => !file.path.toLowerCase().endsWith(ending));
  const partners = endings.length === 1 ? [nearby.find(stemOf(file.path) + endings[0]) ?? []].flat() : [];
  return tableFrom([file, ...partners], image, nearby);
}

/** Whatever is wrong with the file is only a warning, since symbols never change a verdict. */
export function symbolsOption(
  imageIn: (earlier: Record<string, unknown>) => ProgramImage | undefined,
): Option<NamedSymbols | undefined> {
  const parse: Option<NamedSymbols>['parse'] = (name, { read, earlier }) => {
    const nearby = Nearby.beside(read.host, name);
    try {
      const named = { file: read(name), nearby, warnings: [] };
      const image = imageIn(earlier);
      return image ? { ...named, warnings: symbolsNamed(named, image).warnings } : named;
    } catch (error) {
      if (!(error instanceof Error && ['SyntaxError', 'InputError'].includes(error.name))) throw error;
      return { nearby, warnings: [`${name}: warning: ${error.message}`] };
    }
  };
  return {
    type: 'text',
    help: "the program's listing or map; by default NAME.lst and NAME.map beside it",
    range: 'a file',
    pinned: false,
    recorded: 'name',
    namesFile: () => true,
    parse,
  };
}
