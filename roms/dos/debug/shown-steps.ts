// A step in words: its place in the source, its instruction, and what it changed.

import { Disassembler, type Disassembly } from '../../../hardware/pc/x86/disassembler/disassembler';
import { Flag, Operand } from '../../../hardware/pc/x86/kernel/terms';
import { addressOf, farAddress } from '../../../hardware/pc/x86/memory';
import type { CpuModel } from '../../../hardware/pc/x86/models';
import { counted, hex } from '../../../hardware/rig/base/text';
import { loadAt } from '../symbols/load';
import { type Location, linearOf, locate, nameOfAddress } from './location';
import type { RegisterValues, Step, Store } from './steps';

export interface ShownStep extends Location {
  readonly tick: number;
  /** The instruction, as NASM would have it. */
  readonly text: string;
  /** Such as `ax=0005`, `zf=1` and `[count]=0005`, in hexadecimal. */
  readonly changes: readonly string[];
  readonly remark?: string;
}

export const effectText = ({ changes, remark }: ShownStep): string =>
  [...changes, ...(remark ? [`(${remark})`] : [])].join(' ');

/** In the order of the kernel's record. */
const REGISTERS = ['ax', 'cx', 'dx', 'bx', 'sp', 'bp', 'si', 'di', 'es', 'cs', 'ss', 'ds', 'fs', 'gs'] as const;
// biome-ignore format: a row a kind
const FLAGS: Readonly<Record<string, Flag>> = {
  cf: Flag.Carry, zf: Flag.Zero, sf: Flag.Sign, of: Flag.Overflow,
  df: Flag.Direction, if: Flag.Interrupt, tf: Flag.Trap,
};
/** What the firmware leaves below SP is of no interest. */
const SCRATCH_BYTES = 64;
const MOST_STORES_SHOWN = 4;
/** The command tail, which is also the first DTA, lies just below a program. All lower is DOS's business. */
const TAIL_BYTES = 0x80;

/** The register that an `Operand` names. */
export const registerIn = ({ words }: RegisterValues, operand: Operand): number => words[(operand - Operand.Ax) / 4];

const stackTopOf = (values: RegisterValues): number =>
  addressOf(registerIn(values, Operand.Ss), registerIn(values, Operand.Sp) & 0xffff);

/** Up to four bytes are one number. */
function bytesText(bytes: Uint8Array): string {
  const digits = Array.from(bytes, (byte) => hex(byte));
  return bytes.length <= 4 ? digits.reverse().join('') : digits.join(' ');
}

function registerChanges({ kind, before, after }: Step): string[] {
  if (!after || kind === 'interrupt' || kind === 'system') return [];
  // The rest of a call begins in the firmware, with flags and a stack of its own.
  const hidden = kind === 'call' ? ['cs', 'sp'] : ['cs'];
  const registers = REGISTERS.flatMap((name, at) => {
    const changed = before.words[at] ^ after.words[at];
    if (changed === 0 || hidden.includes(name)) return [];
    return changed >>> 16 ? `e${name}=${hex(after.words[at] >>> 0, 8)}` : `${name}=${hex(after.words[at] & 0xffff, 4)}`;
  });
  const flags = Object.entries(FLAGS).filter(([, flag]) => kind !== 'call' && (before.flags ^ after.flags) & flag);
  return [...registers, ...flags.map(([name, flag]) => `${name}=${Number((after.flags & flag) !== 0)}`)];
}

/** By a symbol, or else by a segment register that reaches it. */
export function addressText({ loads, loaded, before }: Step, address: number): string {
  const isNearStack = Math.abs(address - stackTopOf(before)) < SCRATCH_BYTES;
  const likeliest = isNearStack ? [Operand.Ss] : [];
  const segments = [...likeliest, Operand.Ds, Operand.Es, Operand.Ss, Operand.Cs].map((operand) =>
    registerIn(before, operand),
  );
  const segment = segments.find((each) => (address - 16 * each) >>> 16 === 0) ?? address >> 4;
  return nameOfAddress(loaded ? [loaded] : loads, address, isNearStack) ?? farAddress(segment, address - 16 * segment);
}

function storeChanges(step: Step): string[] {
  const { kind, before, after, stores, watched, callsOut } = step;
  const top = stackTopOf(before);
  const isScratch = ({ start }: Store): boolean => start >= top - SCRATCH_BYTES && start < top + (callsOut ? 6 : 0);
  const lowest = (loadAt(step.loads, linearOf(step))?.start ?? top) - TAIL_BYTES;
  const isOwn = (store: Store): boolean => !isScratch(store) && (!callsOut || store.start >= lowest);
  const text = ({ start, end, bytes }: Store): string =>
    `[${addressText(step, start)}]=${bytes ? bytesText(bytes) : `(${counted(end - start, 'byte')})`}`;
  if (watched)
    return [`[${addressText(step, watched.start)}]=${bytesText(watched.after)} (was ${bytesText(watched.before)})`];
  const own = (after || kind === 'instruction') && !step.loaded ? stores.filter(isOwn) : [];
  return [...own.slice(0, MOST_STORES_SHOWN).map(text), ...(own.length > MOST_STORES_SHOWN ? ['...'] : [])];
}

export class StepDescriber {
  private readonly disassembler: Disassembler;

  constructor(model: CpuModel) {
    this.disassembler = new Disassembler(model);
  }

  disassemble({ code, ip }: Pick<Step, 'code' | 'ip'>): Disassembly {
    return this.disassembler.at(code, ip);
  }

  /** The address of its operand in memory, if it has one. */
  operandOf(step: Step): number | undefined {
    const { memory } = this.disassemble(step);
    if (!memory) return undefined;
    const { segment, base, index, scale, displacement, addressWidth } = memory;
    const offset = registerIn(step.before, base) + (registerIn(step.before, index) << scale) + displacement;
    return addressOf(registerIn(step.before, segment), offset & addressWidth & 0xffff);
  }

  describe(step: Step): ShownStep {
    const { tick, kind, loads, cs, ip, vector = 0, skipped, loaded } = step;
    const loading = loaded && `DOS loads ${loaded.path}`;
    if (kind === 'interrupt' || kind === 'system') {
      const text = kind === 'system' ? `(${loading ?? "DOS's shell"})` : `(the BIOS, on interrupt ${hex(vector)}h)`;
      return { tick, address: farAddress(cs, ip), text, changes: storeChanges(step) };
    }
    const { text, destination } = this.disassemble(step);
    const target = destination && linearOf({ cs: destination.segment ?? cs, ip: destination.offset });
    const load = target === undefined ? undefined : loadAt(loads, target);
    const location = locate(loads, step);
    // A line of assembler names its own destination.
    const callee =
      load && target && text.startsWith('call') ? load.symbols.nameAt(target - load.start)?.name : undefined;
    const remarks = [
      callee !== undefined && !location.source?.includes(callee) && `to ${callee}`,
      loading,
      kind === 'call' && 'the call goes on',
      skipped && `then ${counted(skipped, 'more round')} of this loop, which change nothing`,
    ];
    const changes = [...registerChanges(step), ...storeChanges(step)];
    return { tick, ...location, text, changes, remark: remarks.filter(Boolean).join('; ') || undefined };
  }

  dispose(): void {
    this.disassembler.dispose();
  }
}
