// The memory that somebody asks about: an address, by itself or in the form of a probe, as in `count` or `word[ds:0496]`.

import { Reach } from '../../../hardware/pc/x86/kernel/terms';
import { addressOf } from '../../../hardware/pc/x86/memory';
import type { AddressRange } from '../../../hardware/pc/x86/observer';
import { quote } from '../../../hardware/rig/base/input-error';
import type { PcProgram } from '../pc-program';
import { type Address, parseAddress, resolveAddress, unknownSymbol } from '../symbols/address';
import type { Loads } from '../symbols/load';

export interface Watch {
  readonly address: Address;
  readonly size?: number;
}

const SIZES: Readonly<Record<string, number>> = { byte: 1, word: 2, dword: 4 };

export function parseWatch(text: string): Watch {
  const [, size = '', inner = text] = /^\s*(byte|word|dword)?\s*\[(.*)\]\s*$/i.exec(text) ?? [];
  const address = parseAddress(inner);
  if (!address)
    throw new SyntaxError(`expected an address, as in count, ds:0496 or word[B800:0000], found ${quote(text)}`);
  return { address, size: SIZES[size.toLowerCase()] };
}

/** By the registers as they are now. Without a size it is all of a variable, or else one byte. */
export function rangeOfWatch({ address, size }: Watch, program: PcProgram, loads: Loads = program.loads): AddressRange {
  const found = resolveAddress(address, program.ownRegisters, loads);
  if (!found) throw unknownSymbol(address, loads);
  const { addressMask } = program.machine.processor.registers;
  const start = addressOf(found.segment, found.offset) & addressMask;
  return { start, end: Math.min(start + (size || found.size || 1), Reach.Bytes) };
}
