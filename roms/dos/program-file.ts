// What the `program` option can name: a file for DOS to run, a floppy to boot, or DOS's prompt.
import { hasMzSignature, parseExecutable } from '../../engines/dos/executable';
import type { ProgramImage } from '../../engines/symbols/base/symbols';
import { BOOT_ADDRESS } from '../../hardware/pc/bios/bootstrap';
import type { FloppyImage } from '../../hardware/pc/devices/floppy';
import { inFile } from '../../hardware/rig/base/input-error';
import type { Folder } from '../../hardware/rig/contract/host';
import type { FileReader } from '../../hardware/rig/contract/options';
import { hasBootSignature, isNamedAsImage, parseFloppyImage } from './floppy-image';
import { imageOf } from './symbols/load';
import { Nearby } from './symbols/nearby';

interface HostFile {
  /** On the host. */
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly warning?: string;
  /** Where its listing and its map may be. */
  readonly nearby: Nearby;
}

export interface ProgramFile extends HostFile {
  readonly kind: 'dos';
  /** The folder that it is in, if the host has folders. */
  readonly folder?: Folder;
}

export interface FloppyFile extends HostFile, FloppyImage {
  readonly kind: 'floppy';
}

export interface Prompt {
  readonly kind: 'prompt';
}

export type NamedProgram = ProgramFile | FloppyFile | Prompt;

/** In place of a file's name, it asks for the prompt. */
export const PROMPT = 'COMMAND';

export const namesPrompt = (name: string): boolean => name.toUpperCase() === PROMPT;

export const isBatch = (name: string): boolean => /\.bat$/i.test(name);

/** A segment. Nothing larger could be a .COM. */
const SEGMENT_BYTES = 0x10000;
const UNSIGNED = 'its first sector does not end in 55h AAh';

/** Assemblers name a .COM file .bin too, so there only the signature tells a boot sector. */
function isFloppy(name: string, bytes: Uint8Array): boolean {
  if (!isNamedAsImage(name)) return false;
  if (hasBootSignature(bytes)) return true;
  return !hasMzSignature(bytes) && !(/\.bin$/i.test(name) && bytes.length < SEGMENT_BYTES);
}

export function readProgram(name: string, read: FileReader): NamedProgram {
  if (namesPrompt(name)) return { kind: 'prompt' };
  const { path, bytes } = read(name);
  const nearby = Nearby.beside(read.host, name);
  if (isFloppy(name, bytes)) {
    const warning = hasBootSignature(bytes)
      ? undefined
      : `${UNSIGNED}; it is booted, as on IBM's PC, but most later machines would not boot it`;
    return { kind: 'floppy', path, warning, nearby, ...inFile(path, () => parseFloppyImage(bytes)) };
  }
  if (!isBatch(name)) inFile(path, () => parseExecutable(bytes));
  const warning =
    isNamedAsImage(name) && !hasMzSignature(bytes)
      ? `${UNSIGNED}; it is run under DOS as a .COM, so name it .com if it is one, or .img to boot it`
      : undefined;
  return {
    kind: 'dos',
    path,
    bytes,
    warning,
    nearby,
    folder: read.host?.folder?.(name.replace(/[^/\\]*$/, '') || '.'),
  };
}

/** The sectors after a boot sector are taken to be loaded after it, as far as its segment goes. */
export function bootImage({ bytes }: FloppyImage): ProgramImage {
  return { bytes: bytes.subarray(0, SEGMENT_BYTES - BOOT_ADDRESS), origin: BOOT_ADDRESS, entry: 0 };
}

/** Nothing for a batch file or the prompt, which may run any program. */
export function imageOfProgram(named: NamedProgram | undefined): ProgramImage | undefined {
  if (named?.kind === 'floppy') return bootImage(named);
  return named?.kind === 'dos' && !isBatch(named.path) ? imageOf(parseExecutable(named.bytes)) : undefined;
}
