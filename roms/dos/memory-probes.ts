// The probes `byte[...]`, `word[...]` and `dword[...]`.

import { addressOf } from '../../hardware/pc/x86/memory';
import { quote } from '../../hardware/rig/base/input-error';
import type { Probe, ProbeFamily } from '../../hardware/rig/contract/rom';
import type { PcProgram } from './pc-program';
import { parseAddress, resolveAddress, unknownSymbol } from './symbols/address';

const NOT_LOADED = -1;

export function memoryFamily(size: 'byte' | 'word' | 'dword'): ProbeFamily<PcProgram> {
  const help = `the ${size} at an address, such as B800:0000, ds:0496, es:di or a symbol`;
  const find = (name: string): Probe<PcProgram> | undefined => {
    if (!name.startsWith(`${size}[`)) return undefined;
    const address = name.endsWith(']') ? parseAddress(name.slice(size.length + 1, -1)) : undefined;
    if (!address) throw new SyntaxError(`expected an address, as in ${size}[B800:0000], found ${quote(name)}`);
    const isFixed = typeof address.segment === 'number' && address.registers.length === 0;
    const read = (program: PcProgram): number => {
      const { memory, registers } = program.machine.processor;
      const found = resolveAddress(address, isFixed ? registers : program.ownRegisters, program.loads);
      if (found) return memory[size](addressOf(found.segment, found.offset));
      if (program.mayLoadMore) return NOT_LOADED;
      throw unknownSymbol(address, program.loads);
    };
    const unknown = { value: NOT_LOADED, because: 'no program with that symbol has been loaded' };
    return { help, type: 'integer', read, ...(address.symbol !== undefined && { unknown }) };
  };
  return { help, find };
}
