import type { Bios, Setup } from '../../hardware/pc/bios/bios';
import { addressOf } from '../../hardware/pc/x86/memory';
import type { Xt } from '../../hardware/pc/xt';
import type { Json } from '../../hardware/rig/base/json';
import type { Program } from '../../hardware/rig/contract/rom';
import type { DriveEntry } from './drive-entries';
import type { Settings } from './options';
import type { AddressRegisters } from './symbols/address';
import { firmwareCaller, isFirmware } from './symbols/firmware-caller';
import type { Load, Loads } from './symbols/load';

export const RUNNING = -1;

/** A user's program on the PC, whether DOS runs it or it is booted. */
export abstract class PcProgram implements Program {
  readonly bios: Bios;
  abstract readonly stateful: readonly object[];
  /** Hears of each image just before it is loaded. */
  onLoad?: (load: Load) => void;

  constructor(
    readonly machine: Xt,
    readonly settings: Settings & Setup,
  ) {
    const { year, month, day, seconds } = settings.date;
    machine.switchOn(settings);
    this.bios = machine.bios;
    this.bios.clock.setDate({ year, month, day });
    this.bios.clock.hundredths = 100 * seconds;
  }

  /** The exit code, or `RUNNING`. */
  abstract get exit(): number;

  abstract get loads(): Loads;

  /** Whether a symbol that is not known yet may be expected to come. */
  abstract get mayLoadMore(): boolean;

  /** The registers, with the program's own CS, IP and SP while it is in a call of DOS or the BIOS. */
  get ownRegisters(): AddressRegisters {
    const { registers, memory } = this.machine.processor;
    const { ax, bx, cx, dx, si, di, bp, sp, cs, ds, es, ss, fs, gs, ip } = registers;
    const caller = isFirmware(addressOf(cs, ip)) ? firmwareCaller(registers, memory) : undefined;
    return { ax, bx, cx, dx, si, di, bp, sp, cs, ds, es, ss, fs, gs, ip, ...caller };
  }

  get isWatchingMouse(): boolean {
    return this.bios.mouseWatch.state.isWaiting && this.exit === RUNNING;
  }

  get isWaiting(): boolean {
    return this.bios.isWaiting && this.exit === RUNNING;
  }

  abstract tick(): void;
  abstract describe(): Json;
  abstract written(): ReadonlyMap<string, Uint8Array>;
  /** All that it can read and write, for a player to list. */
  abstract entries(): DriveEntry[];

  finished(): boolean {
    return this.exit !== RUNNING;
  }
}
