// Stops a program that has crashed, at the instruction where it did, and tells that apart from one that needs a newer
// processor or an 8087. Left out: an endless loop, which cannot be told from long work.
import { hex } from '../../rig/base/text';
import { Crash, Refusal } from '../../rig/contract/stop';
import type { XtBoard } from '../boards/xt-board';
import { IRQ } from '../devices/interrupt-controller';
import { Flag, Notice } from '../x86/kernel/terms';
import { addressOf, farAddress } from '../x86/memory';
import { BIOS_SEGMENT, type Firmware } from './firmware';

const BOUND_VECTOR = 5;
const WIRED_LINES: number = Object.values(IRQ).reduce((lines: number, line) => lines | (1 << line), 0);
const BYTES_LOOKED_AT = 8;
// These three patterns match code as a string, with one character per byte.
/** The segment overrides (26h, 2Eh, 36h, 3Eh), LOCK and REP. */
const PREFIXES = /^[&.6>\xf0\xf2\xf3]*(?=..)/s;
/**
 * Opcodes of the 286 and later: 63h to 67h ("c" to "g"), and 0Fh followed by any byte but those that are never valid.
 */
const LATER_OPCODES = /^([c-g]|\cO[^\v\xb9\xff])/;
/**
 * Bytes 63h to 67h followed by what looks like text. "fP" to "f`" do not count: they are the 386's 32-bit pushes and
 * pops.
 */
const LOOKS_LIKE_TEXT = /^([c-g]+([a-z ,.!?:'][ -~\r\n]|\$|\r\n)|(?!f[P-`])[c-g][ -~\r\n]{5})/;

/**
 * Whether an 8087 instruction only initialises it, or saves or loads its state. Programs probe for an 8087 with those,
 * and conclude that there is none when memory is unchanged.
 */
function is8087Control(opcode: number, modRm: number): boolean {
  if (modRm >= 0xc0) return (opcode === 0xdb && modRm >= 0xe0 && modRm <= 0xe4) || (opcode === 0xdf && modRm === 0xe0);
  return (opcode === 0xd9 || opcode === 0xdd) && (modRm & 0x20) !== 0;
}

export class CrashWatch {
  constructor(
    private readonly xt: XtBoard,
    private readonly firmware: Firmware,
  ) {}

  notice(what: Notice, offset: number): void {
    const { registers } = this.firmware;
    const code = this.codeAt(registers.cs, offset);
    if (what === Notice.Escape && is8087Control(code.charCodeAt(0), code.charCodeAt(1))) return;
    if (what === Notice.OutOfBounds && this.firmware.isHooked(BOUND_VECTOR)) return;
    registers.ip = offset;
    const place = farAddress(registers.cs, offset);
    if (what === Notice.Escape) throw new Refusal(`${place}: ${named(code)} needs an 8087, which is not simulated`);
    if (what === Notice.OutOfBounds) throw new Crash('BOUND has failed, and INT 5 has no handler', place);
    throw new Crash('nothing was loaded or written there', place);
  }

  /** The handler of INT 6. */
  onInvalidOpcode(): never {
    const { firmware } = this;
    const code = this.codeAt(firmware.caller.cs, firmware.caller.ip);
    if (LOOKS_LIKE_TEXT.test(code)) firmware.crash('it has run into text, which is no code', 0);
    if (!LATER_OPCODES.test(code)) firmware.crash(`${named(code)} is valid on no processor`, 0);
    const isLongJump = code.charCodeAt(0) === 0x0f && code.charCodeAt(1) >> 4 === 8;
    const advice = isLongJump ? '; it is a near conditional jump, which NASM avoids if the source says "cpu 8086"' : '';
    return firmware.refuse(`${named(code)} needs a 286 or later, which is not simulated${advice}`, 0);
  }

  /** Call after each tick. */
  checkHalt(): void {
    const { isHalted, control, cs, ip } = this.firmware.registers;
    const canWake = (control & Flag.Interrupt) !== 0 && this.xt.interrupts.letsThrough(WIRED_LINES);
    if (isHalted && !canWake && cs !== BIOS_SEGMENT)
      throw new Crash('it has halted with interrupts off, so nothing can wake it', farAddress(cs, ip - 1));
  }

  /** The bytes from the opcode on, without prefixes, as a string. */
  private codeAt(segment: number, offset: number): string {
    const byteAt = (_: unknown, at: number): number =>
      this.firmware.memory.byte(addressOf(segment, (offset + at) & 0xffff));
    return String.fromCharCode(...Array.from({ length: BYTES_LOOKED_AT }, byteAt)).replace(PREFIXES, '');
  }
}

function named(code: string): string {
  return `the instruction ${hex(code.charCodeAt(0))} ${hex(code.charCodeAt(1))}`;
}
