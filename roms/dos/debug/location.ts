// An address in the terms of the user's source.

import { addressOf, farAddress } from '../../../hardware/pc/x86/memory';
import { type FarPlace, isFirmware } from '../symbols/firmware-caller';
import { isShellAt, type Loads, loadAt } from '../symbols/load';

export interface Location {
  /** As in `0A1C:0103`. */
  readonly address: string;
  /** The routine that it is in. */
  readonly symbol?: string;
  readonly file?: string;
  readonly line?: number;
  /** The text of that line. */
  readonly source?: string;
}

const LONGEST_SOURCE = 200;

export const linearOf = ({ cs, ip }: FarPlace): number => addressOf(cs, ip);

/** Whether it is the BIOS's, DOS's or the shell's. */
export function isSystem(loads: Loads, address: number): boolean {
  return isFirmware(address) || isShellAt(loads, address);
}

export function locate(loads: Loads, far: FarPlace): Location {
  const address = farAddress(far.cs, far.ip);
  const load = loadAt(loads, linearOf(far));
  if (!load) return { address };
  const { symbols, start } = load;
  const { file, line } = symbols.lineAt(linearOf(far) - start) ?? {};
  const source = file && line ? symbols.linesOf(file)[line - 1]?.trim().replace(/\s+/g, ' ') : undefined;
  const name = symbols.nameAround(linearOf(far) - start);
  // A library's segment may have no names, and is no part of the last routine before it.
  const isElsewhere = name && load.image.relocations && line === undefined && start + name.frame !== 16 * far.cs;
  const symbol = isElsewhere ? undefined : name?.name;
  return { address, symbol, file, line, source: source?.slice(0, LONGEST_SOURCE) };
}

/** As in `count` or `buffer+3`, if a symbol of any program reaches there. A stack often follows the last variable with no name of its own. */
export function nameOfAddress(loads: Loads, address: number, isNearStack: boolean): string | undefined {
  for (const { start, symbols } of loads) {
    const name = symbols.nameAround(address - start);
    if (!name) continue;
    const distance = address - start - name.place;
    if (isNearStack && distance >= (name.size ?? 1)) return undefined;
    return distance === 0 ? name.name : `${name.name}+${distance}`;
  }
  return undefined;
}

/** `sum.asm:12`, or else the address. */
export function placeText({ address, file, line }: Location): string {
  return file === undefined ? address : `${file}:${line}`;
}
