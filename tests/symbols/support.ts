import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseExecutable } from '../../engines/dos/executable';
import { readSymbols } from '../../engines/symbols/read-symbols';
import { program } from '../support/needs';

const SAMPLES = join(import.meta.dirname, 'samples');

export const sampleText = (name) => readFileSync(join(SAMPLES, name), 'latin1');
export const sampleFile = (name) => ({ path: basename(name), text: sampleText(name) });
const sampleBytes = (name) => new Uint8Array(readFileSync(join(SAMPLES, name)));

/** The samples' sources, by name. */
export const SOURCES = Object.fromEntries(
  [...readdirSync(SAMPLES), 'nasm/LINKED.ASM']
    .filter((name) => /\.(ASM|INC|C|PAS)$/.test(name))
    .map((name) => [basename(name), sampleText(name)]),
);

export function imageOf(file, origin = 0x100) {
  const placeOf = ({ segment, offset }) => 16 * segment + offset;
  if (origin !== 0x100) return { bytes: file, origin, entry: 0 };
  const { image, header } = parseExecutable(file);
  if (!header) return { bytes: image, origin, entry: 0 };
  return { bytes: image, origin: 0, entry: placeOf(header.entry), relocations: header.relocations.map(placeOf) };
}

export const sampleImage = (name) => imageOf(sampleBytes(name));

export const finderOf = (sources) => (name) => {
  const wanted = name.split(/[\\/]/).at(-1).toUpperCase();
  const path = Object.keys(sources).find((key) => key.toUpperCase() === wanted && sources[key] !== undefined);
  return path === undefined ? undefined : { path, text: sources[path] };
};

/** `sources` replaces some of the samples' own, and takes away those that it gives as undefined. */
export const readSample = (programName, names, sources = {}) =>
  readSymbols(names.map(sampleFile), sampleImage(programName), finderOf({ ...SOURCES, ...sources }));

/** Assembles `a.asm`, one of `sources`. With a `[map]` directive, NASM's own map is the standard output. */
export function assemble(context, sources, origin = 0x100) {
  const nasm = program(context, 'nasm');
  const folder = mkdtempSync(join(tmpdir(), 'keyreel-symbols-'));
  try {
    for (const [name, text] of Object.entries(sources)) writeFileSync(join(folder, name), text);
    const map = execFileSync(nasm, ['a.asm', '-o', 'a.bin', '-l', 'a.lst'], { cwd: folder, stdio: 'pipe' }).toString();
    const listing = { path: 'a.lst', text: readFileSync(join(folder, 'a.lst'), 'utf8') };
    const image = imageOf(new Uint8Array(readFileSync(join(folder, 'a.bin'))), origin);
    return { listing, image, map, symbols: readSymbols([listing], image, finderOf(sources)) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const hex = (number) => number.toString(16);

/** As in `80 Main routine`, with the size if there is one. */
export const namesOf = ({ names }) =>
  names.map(({ place, name, kind, size }) => [hex(place), name, kind, size ?? []].flat().join(' '));

/** As in `80+3 code SHOP.ASM:19`. */
export const linesOf = ({ lines }) =>
  lines.map(
    ({ place, length, isCode, file, line }) => `${hex(place)}+${length} ${isCode ? 'code' : 'data'} ${file}:${line}`,
  );

export const named = ({ names }, name) => names.find((candidate) => candidate.name === name);

/** The text of the line that made the byte at a place, with single spaces. */
export function textAt({ lines, sources }, place) {
  const found = lines.find((line) => line.place <= place && place < line.place + line.length);
  return found && sources.get(found.file).split('\n')[found.line - 1].trim().replace(/\s+/g, ' ');
}

/** The number of the first line that has this text in it. */
export const lineWith = (text, part) => text.split('\n').findIndex((line) => line.includes(part)) + 1;
