import { ADDRESSES } from '../../engines/rpl/objects';
import { quote } from '../../hardware/rig/base/input-error';
import { hex } from '../../hardware/rig/base/text';
import type { Probe, ProbeFamily } from '../../hardware/rig/contract/rom';
import { LEVELS, VARIABLES } from './object-probes';
import type { Hp48Program } from './program';

/** More would not fit a number exactly. */
const MOST_NIBBLES = 13;

export const PROBES: Readonly<Record<string, Probe<Hp48Program>>> = {
  waiting: {
    help: '1 when the calculator has settled, and 0 from a key until then',
    type: 'integer',
    read: ({ isWaiting }) => Number(isWaiting),
  },
  depth: { help: 'objects on the stack', type: 'integer', read: ({ stack }) => stack.length },
  error: {
    help: "the last error's number, as ERRN gives it, or 0",
    type: 'integer',
    hexDigits: 3,
    read: ({ memory }) => memory.lastError,
  },
  pc: {
    help: "the processor's program counter",
    type: 'integer',
    hexDigits: 5,
    read: ({ machine }) => machine.processor.registers.pc,
  },
  instructions: {
    help: 'instructions run since tick 0',
    type: 'integer',
    read: ({ machine }) => machine.processor.instructions,
  },
  clocks: {
    help: "the processor's cycles since the last mark, less those spent waiting for a key",
    type: 'integer',
    read: ({ machine }) => machine.meter.cycles,
  },
};

const nibbles: ProbeFamily<Hp48Program> = {
  help: `1 to ${MOST_NIBBLES} nibbles from a hexadecimal address, as a number with the first of them lowest`,
  find: (name) => {
    if (!name.startsWith('nibbles[')) return undefined;
    const [, digits, length = '1'] = /^nibbles\[(?:0x|#)?([\da-f]{1,5})h?(?::(\d+))?\]$/.exec(name) ?? [];
    const address = Number.parseInt(digits, 16);
    const count = Number(length);
    if (!digits || count < 1 || count > MOST_NIBBLES)
      throw new SyntaxError(
        `expected an address up to ${hex(ADDRESSES - 1, 5)} and a length from 1 to ${MOST_NIBBLES}, as in nibbles[70579:5], found ${quote(name)}`,
      );
    const read = ({ machine }: Hp48Program): number => {
      let value = 0;
      for (let at = count - 1; at >= 0; at--) value = 16 * value + machine.inspect((address + at) % ADDRESSES);
      return value;
    };
    return { help: nibbles.help, type: 'integer', read };
  },
};

export const PROBE_FAMILIES: Readonly<Record<string, ProbeFamily<Hp48Program>>> = {
  'stack.N': LEVELS,
  'var.NAME': VARIABLES,
  'nibbles[ADDRESS:LENGTH]': nibbles,
};
