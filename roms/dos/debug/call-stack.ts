// Follows calls and returns, to know the routines that are under way. It goes by where each return leads, since programs
// also return by jumps, drop frames and switch stacks.

import { Op } from '../../../hardware/pc/x86/kernel/terms';
import { addressOf } from '../../../hardware/pc/x86/memory';
import type { Observer } from '../../../hardware/pc/x86/observer';
import type { Processor } from '../../../hardware/pc/x86/processor';
import type { PcProgram } from '../pc-program';
import type { FarPlace } from '../symbols/firmware-caller';
import type { Load, Loads } from '../symbols/load';
import { isSystem, linearOf } from './location';

export interface Frame {
  readonly kind: 'program' | 'call' | 'interrupt';
  readonly entry: FarPlace;
  /** The instruction that made it, or that was interrupted. */
  readonly site: FarPlace;
  readonly returnTo: FarPlace;
  /** Where its return address is. */
  readonly ss: number;
  readonly sp: number;
  readonly loads: Loads;
  /** For an interrupt: its number, and AH. */
  readonly vector?: number;
  readonly ah?: number;
  /** Whether it has called a routine of the program's. */
  hasCalled?: boolean;
}

/** A return that has not gone back to the call of its routine. */
export interface StrayReturn {
  readonly site: FarPlace;
  readonly frame: Frame;
  /** The innermost frames as they then were, with that one last. */
  readonly frames: readonly Frame[];
  /** Where it took its address from. */
  readonly sp: number;
  readonly target: FarPlace;
  readonly tick: number;
  /** The clock just after it. */
  readonly time: number;
}

const DEEPEST = 0x8000;
/** A routine may skip the arguments that follow its call. */
const LONGEST_ARGUMENTS = 256;
const POP_REGISTER = 0x58;
const MOST_STRAYS = 64;
const MOST_FRAMES_KEPT = 32;

const isCall = (op: Op): boolean => op === Op.Call || op === Op.CallTo || op === Op.CallFar;

/** How far an offset in the stack is above a frame's return address. A stack may wrap round the end of its segment. */
export const bytesAbove = (sp: number, frame: Frame): number => ((sp - frame.sp) << 16) >> 16;

export class CallStack implements Observer {
  /** The outermost first. */
  frames: Frame[] = [];
  /** The latest of each instruction's, in the order in which they came. */
  readonly strays: Map<number, StrayReturn> = new Map();
  transfers = 0;
  private readonly processor: Processor;
  private isDevicesInterrupt = false;

  constructor(
    private readonly program: PcProgram,
    private readonly onEnter?: (frame: Frame, depth: number) => void,
  ) {
    this.processor = program.machine.processor;
    this.enterProgram();
  }

  beforeInterrupt(): void {
    this.isDevicesInterrupt = true;
  }

  afterInterrupt(vector: number, lastIp: number): void {
    const { registers, memory } = this.processor;
    const stacked = (offset: number): number => memory.word(addressOf(registers.ss, (registers.sp + offset) & 0xffff));
    const returnTo = { cs: stacked(2), ip: stacked(0) };
    // A routine may have its return address in a register for the moment, so a device's interrupt proves nothing.
    if (!this.isDevicesInterrupt) this.dropBelow(registers.sp + 1);
    this.enter('interrupt', this.isDevicesInterrupt ? returnTo : { cs: returnTo.cs, ip: lastIp }, returnTo, vector);
    this.isDevicesInterrupt = false;
  }

  afterTransfer(op: Op, cs: number, ip: number, next: number, sp: number): void {
    const { registers, memory } = this.processor;
    const target = addressOf(registers.cs, registers.ip);
    this.transfers++;
    if (isCall(op)) {
      // A call of a POP that follows it only fetches IP.
      if (target === addressOf(cs, next) && (memory.byte(target) & ~7) === POP_REGISTER) return;
      this.dropBelow(registers.sp + 1);
      this.enter('call', { cs, ip }, { cs, ip: next });
    } else if (op !== Op.JumpTo && op !== Op.JumpFar) this.goBack({ cs, ip }, sp, target);
    else if (this.leadsBack(this.frames.length - 1, target)) this.frames.pop();
  }

  /** Call it before reading the frames. */
  dropEnded(): void {
    this.dropBelow(this.processor.registers.sp);
  }

  /** After a time in which no call was followed: keeps only the frames whose return addresses are still in place. */
  dropOverwritten(): void {
    const { memory } = this.processor;
    this.dropEnded();
    // A tick that is played again makes its loads anew.
    const isLoaded = ({ path, start }: Load): boolean =>
      this.program.loads.some((load) => load.path === path && load.start === start);
    const isGone = ({ kind, ss, sp, site, returnTo, loads }: Frame): boolean => {
      if (isSystem(loads, linearOf(site))) return false;
      return kind === 'program' ? !isLoaded(loads[0]) : memory.word(addressOf(ss, sp)) !== returnTo.ip;
    };
    const ended = this.frames.findIndex(isGone);
    if (ended >= 0) this.frames.length = ended;
  }

  private leadsBack(at: number, target: number): boolean {
    const frame: Frame | undefined = this.frames[at];
    return frame !== undefined && frame.kind !== 'program' && linearOf(frame.returnTo) === target;
  }

  /** How many frames are left without those whose return addresses lie below this offset in the present stack. */
  private depthFrom(sp: number): number {
    const { frames } = this;
    const { ss } = this.processor.registers;
    const isBelow = (frame: Frame): boolean => frame.kind !== 'program' && frame.ss === ss && bytesAbove(sp, frame) > 0;
    let depth = frames.length;
    while (depth > 0 && isBelow(frames[depth - 1])) depth--;
    return depth;
  }

  private dropBelow(sp: number): void {
    const depth = this.depthFrom(sp);
    if (depth < this.frames.length) this.frames.length = depth;
  }

  private enter(kind: Frame['kind'], site: FarPlace, returnTo: FarPlace, vector?: number): void {
    const { frames } = this;
    const { cs, ip, ss, sp, ah } = this.processor.registers;
    if (frames.length === DEEPEST) return;
    const frame = { kind, entry: { cs, ip }, site, returnTo, ss, sp, loads: this.program.loads, vector, ah };
    if (kind === 'call' && frames.length > 0) frames[frames.length - 1].hasCalled = true;
    frames.push(frame);
    this.onEnter?.(frame, frames.length);
  }

  /** Says whether the processor is at the first instruction of the latest program. */
  private enterProgram(): boolean {
    const { cs, ip } = this.processor.registers;
    const [load] = this.program.loads;
    if (!load || addressOf(cs, ip) !== load.start + load.image.entry) return false;
    this.strays.clear();
    this.enter('program', { cs, ip }, { cs, ip });
    return true;
  }

  /** `sp` is from before the return. */
  private goBack(site: FarPlace, sp: number, target: number): void {
    const { frames } = this;
    const top = frames.length - 1;
    const own = this.depthFrom(sp) - 1;
    const isOwnSlot = own >= 0 && frames[own].sp === sp && frames[own].ss === this.processor.registers.ss;
    if (isOwnSlot && this.leadsBack(own, target)) {
      if (own < top) this.noteStray(site, sp);
      else this.forgive(frames[own]);
      frames.length = own;
    } else if (this.leadsBack(top, target)) frames.pop();
    else if (isSystem(this.program.loads, linearOf(site))) this.leaveSystem(target, isOwnSlot ? own : own + 1);
    else if (isOwnSlot && frames[own].kind !== 'program') {
      const skipped = target - linearOf(frames[own].returnTo);
      if (own < top || skipped < 0 || skipped > LONGEST_ARGUMENTS) this.noteStray(site, sp);
      frames.length = own;
    } else {
      this.noteStray(site, sp);
      frames.length = own + 1;
    }
  }

  /** DOS starts a program, and ends one, by a return on another stack. */
  private leaveSystem(target: number, depthOtherwise: number): void {
    const { frames } = this;
    if (this.enterProgram()) return;
    const hasSwitched = frames.at(-1)?.ss !== this.processor.registers.ss;
    for (let at = frames.length - 1; hasSwitched && at >= 0; at--) {
      if (!this.leadsBack(at, target)) continue;
      frames.length = at;
      return;
    }
    frames.length = depthOtherwise;
  }

  private noteStray(site: FarPlace, sp: number): void {
    const { strays, processor, program } = this;
    const { cs, ip, ss } = processor.registers;
    const frame = this.frames.at(-1);
    // A program may end by returning to the INT 20h at the start of its PSP, and a task may resume on a stack of its own.
    if (!frame || frame.ss !== ss || (frame.kind === 'program' && ip === 0) || isSystem(program.loads, linearOf(site)))
      return;
    strays.delete(linearOf(site));
    if (strays.size === MOST_STRAYS) strays.delete(strays.keys().next().value as number);
    strays.set(linearOf(site), {
      site,
      frame,
      frames: this.frames.slice(-MOST_FRAMES_KEPT),
      sp,
      target: { cs, ip },
      tick: program.machine.state.ticks + 1,
      time: processor.now,
    });
  }

  /** A routine that comes back in the end has used a return as a jump. */
  private forgive(frame: Frame): void {
    if (this.strays.size === 0) return;
    for (const [site, stray] of this.strays) if (stray.frame === frame) this.strays.delete(site);
  }
}
