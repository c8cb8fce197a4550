// Reels on disk: loading and revising them.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { inFile } from '../../hardware/rig/base/input-error';
import { decodeText } from '../../hardware/rig/base/text';
import type { Host } from '../../hardware/rig/contract/host';
import { namesFile } from '../../hardware/rig/contract/options';
import type { Rom } from '../../hardware/rig/contract/rom';
import type { ReelEdits } from '../../hardware/rig/reel/edit';
import { placeOf } from '../../hardware/rig/reel/origin';
import { parseReel, type Reel } from '../../hardware/rig/reel/parse';
import type { Context } from '../host/context';
import { versionOf } from '../host/files';
import { besideReel, displayName, STANDARD_STREAM } from '../host/paths';
import { hostBeside, type Past } from './disk-host';
import { Reach } from './reach';
import { newReadings, noteFile, type Readings } from './readings';

/** The flags of every command that takes a reel. */
export interface ReelFlags {
  readonly maxTicks?: number;
  readonly allow?: readonly string[];
}

export interface ReelFile {
  readonly path: string;
  readonly reel: Reel;
  readonly host: Host;
  readonly reach: Reach;
  /** It grows as the reel is played. */
  readonly readings: Readings;
  /** The file as it was read. */
  readonly bytes: Uint8Array;
  readonly version: string;
}

const PIECES_A_BLOCK = 4096;
const MARK_BYTES = { 'utf-8': 3, 'utf-16le': 2, 'utf-16be': 2 } as const;

/** Records the files that a reel names, since a run may end before it comes to them. */
export function noteNamedFiles(path: string, { rom, settings, data, files }: Reel, readings: Readings): void {
  for (const { name, text } of settings) {
    if (namesFile(rom.options[name], text) && !data.has(text))
      noteFile(readings, besideReel(path, text), { role: 'input' });
  }
  for (const { name, role } of files) noteFile(readings, besideReel(path, name), { role });
}

/** Hand in `readings` to have them even if the reel is refused. */
export function loadReel(
  context: Context,
  path: string,
  roms: readonly Rom[],
  { maxTicks, allow }: ReelFlags = {},
  { readings = newReadings(), past }: { readonly readings?: Readings; readonly past?: Past } = {},
): ReelFile {
  const version = versionOf(path);
  if (path !== STANDARD_STREAM) noteFile(readings, path, { role: 'input', version });
  const bytes = context.inputs.read(path);
  const reach = new Reach(path, allow);
  const host = hostBeside(context, path, { reach, readings, past });
  const reel = parseReel(decodeText(bytes), displayName(path), roms, { host, maxTicks });
  noteNamedFiles(path, reel, readings);
  for (const { name, origin } of reel.files)
    inFile(placeOf(reel.name, origin), () => reach.check(name, besideReel(path, name), 'file'));
  return { path, reel, host, reach, readings, bytes, version };
}

/** The reel's file with these edits. It is edited as code units and not as text, so that every other byte stays. */
export function* revised({ bytes }: ReelFile, edits: ReelEdits): Generator<Uint8Array> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const marked = getBOMEncoding(bytes);
  const mark = marked ? MARK_BYTES[marked] : 0;
  const encoding = marked?.startsWith('utf-16') ? 'utf16le' : 'latin1';
  const ordered = (units: Buffer): Buffer =>
    marked === 'utf-16be' ? Buffer.from(units.subarray(0, units.length & ~1)).swap16() : units;
  const pieces: string[] = [];
  const block = (): Buffer => ordered(Buffer.from(pieces.splice(0).join(''), encoding));
  yield file.subarray(0, mark);
  for (const piece of edits.piecesOf(ordered(file.subarray(mark)).toString(encoding))) {
    if (pieces.push(piece) === PIECES_A_BLOCK) yield block();
  }
  yield block();
}
