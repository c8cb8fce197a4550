// Decides whether the calculator has finished its work. One sleep does not show that, since the firmware also sleeps
// through short delays. It has settled when it is asleep and has slept through most of half a second. With the clock
// shown beside a blinking cursor it sleeps less than that, so then any sleep in two of the last three half seconds is
// enough.

import type { SaturnCalculator } from '../../../hardware/hp48sx/calculator';
import { TICKS_PER_SECOND } from '../../../hardware/hp48sx/devices/timers';
import { RplMemory } from './memory';

const CLOCK_FLAG = -40;
/** Two of the last three half seconds, a bit each. */
const REPEATED_NAPS: readonly number[] = [0b011, 0b101, 0b110, 0b111];
const WINDOW_TICKS: number = TICKS_PER_SECOND / 2;
export const HOLD_TICKS = 4;
export const PATIENCE_TICKS: number = 10 * 60 * TICKS_PER_SECOND;

const LONGEST_BOOT_TICKS: number = 20 * TICKS_PER_SECOND;
/** The menu key that answers NO to "Try To Recover Memory?". */
const NO_MENU_KEY = 'f';

export class Settling {
  readonly state: { ticks: number; slept: number; naps: number; isCalm: boolean; hasSettled: boolean } = {
    /** How far into the half second it is, and the cycles of it that were spent asleep. */
    ticks: 0,
    slept: 0,
    /** Which of the last three half seconds since a key had any sleep. */
    naps: 0,
    /** Whether the last whole half second since a key was mostly sleep. */
    isCalm: false,
    /** Once true, it stays true while the firmware wakes to blink the cursor. */
    hasSettled: false,
  };

  constructor(private readonly machine: SaturnCalculator) {}

  /** Call after each of the machine's ticks. */
  watch(): void {
    const { state, machine } = this;
    if (machine.state.keysMoved) {
      state.ticks = 0;
      state.slept = 0;
      state.naps = 0;
      state.isCalm = false;
    }
    state.slept += machine.state.slept;
    if (++state.ticks === WINDOW_TICKS) {
      state.naps = ((state.naps << 1) | Number(state.slept > 0)) & 0b111;
      state.isCalm =
        2 * state.slept > WINDOW_TICKS * machine.cyclesPerTick ||
        (REPEATED_NAPS.includes(state.naps) && new RplMemory(machine).isFlagSet(CLOCK_FLAG));
      state.ticks = 0;
      state.slept = 0;
    }
    state.hasSettled = state.isCalm && (state.hasSettled || machine.isAsleep);
  }

  /** Runs the machine, outside any reel's time, and says whether it settled within so many ticks. */
  settle(ticks: number): boolean {
    for (let left = ticks; left > 0; left--) {
      this.machine.tick();
      this.watch();
      if (this.state.hasSettled && this.machine.isAsleep) return true;
    }
    return false;
  }

  /** Runs from power-up to the stack, and says whether it got there. An empty RAM must first be cleared. */
  boot(isRamEmpty: boolean): boolean {
    const hasSettled = this.settle(LONGEST_BOOT_TICKS) && (!isRamEmpty || this.tap(NO_MENU_KEY, LONGEST_BOOT_TICKS));
    return hasSettled && new RplMemory(this.machine).isSound;
  }

  /** Presses and releases a key, and then runs the machine as `settle` does. */
  tap(key: string, ticks: number): boolean {
    this.machine.input({ kind: 'key', key, down: true });
    this.settle(HOLD_TICKS);
    this.machine.input({ kind: 'key', key, down: false });
    return this.settle(ticks);
  }
}
