// A program's image at the place where it was loaded. Its symbols are read only when somebody asks.

import type { Executable } from '../../../engines/dos/executable';
import type { ProgramImage } from '../../../engines/symbols/base/symbols';
import { meets } from '../../../hardware/pc/x86/observer';
import type { SymbolTable } from './symbol-table';

const COM_ORIGIN = 0x100;

export function imageOf({ image: bytes, header }: Executable): ProgramImage {
  if (!header) return { bytes, origin: COM_ORIGIN, entry: 0 };
  const placeOf = ({ segment, offset }: typeof header.entry): number => (16 * segment + offset) & 0xfffff;
  return { bytes, origin: 0, entry: placeOf(header.entry), relocations: header.relocations.map(placeOf) };
}

/** It is frozen, so that snapshots share it. */
export class Load {
  #image?: ProgramImage;
  #symbols?: SymbolTable;

  constructor(
    /** As DOS knows it. */
    readonly path: string,
    readonly start: number,
    readonly end: number,
    /** DOS's own shell, which is no program of the user's. */
    readonly isShell: boolean,
    private readonly makeImage: () => ProgramImage,
    private readonly findSymbols: (load: Load) => SymbolTable,
  ) {
    Object.freeze(this);
  }

  get image(): ProgramImage {
    this.#image ??= this.makeImage();
    return this.#image;
  }

  get symbolsIfRead(): SymbolTable | undefined {
    return this.#symbols;
  }

  get symbols(): SymbolTable {
    this.#symbols ??= this.findSymbols(this);
    return this.#symbols;
  }
}

/** The images that have not been loaded over, the latest first. Those of programs that have ended are still among them. */
export type Loads = readonly Load[];

/** An image lasts while its start does, since a program may load an overlay into a buffer of its own. */
export function withLoad(loads: Loads, load: Load): Loads {
  return Object.freeze([load, ...loads.filter(({ start, end }) => start < load.start || !meets(load, start, end))]);
}

export function loadAt(loads: Loads, address: number): Load | undefined {
  return loads.find(({ start, end }) => address >= start && address < end);
}

/** The shell has some of its code in its PSP. It is asked at every step, and a frozen array's methods are slow. */
export function isShellAt(loads: Loads, address: number): boolean {
  for (let at = 0; at < loads.length; at++) {
    const { isShell, start, end } = loads[at];
    if (isShell && address >= start - COM_ORIGIN && address < end) return true;
  }
  return false;
}
