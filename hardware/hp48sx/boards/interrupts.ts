// The Saturn's interrupt logic, and its sleep after SHUTDN. Left out: the serial port, cards and the battery as causes,
// and the millisecond between samples of the keys: IN is recomputed whenever a key or OUT changes.
import { type KeyMatrix, ON_BIT } from '../devices/key-matrix';
import type { Timers } from '../devices/timers';

export interface InterruptState {
  isAsleep: boolean;
  isInService: boolean;
  areKeysAllowed: boolean;
  isKeyPending: boolean;
  /** Whether software has requested an interrupt, through the card control register. */
  isRequested: boolean;
  /** IN, as last worked out. */
  sensed: number;
}

export class Interrupts {
  readonly state: InterruptState = {
    isAsleep: false,
    isInService: false,
    areKeysAllowed: true,
    isKeyPending: false,
    isRequested: false,
    sensed: 0,
  };

  constructor(
    private readonly matrix: KeyMatrix,
    private readonly timers: Timers,
  ) {}

  /** Call when a key or OUT has changed. */
  sense(): void {
    const { state } = this;
    const sensed = this.matrix.readIn();
    const isFresh = (state.sensed & ~ON_BIT) === 0 && (sensed & ~ON_BIT) !== 0;
    // The interrupt handler's own scan of the keys must not raise another interrupt.
    if (isFresh && !(state.isInService && state.areKeysAllowed)) state.isKeyPending = true;
    if (sensed === 0) state.isKeyPending = false;
    state.sensed = sensed;
  }

  rearmKeys(): void {
    if (this.state.sensed !== 0) this.state.isKeyPending = true;
  }

  /** Whether the processor runs now. Waking is not itself an interrupt. */
  isAwake(): boolean {
    const { state } = this;
    if (state.isAsleep && (this.timers.wake() || state.sensed !== 0)) state.isAsleep = false;
    return !state.isAsleep;
  }

  /** Whether an interrupt begins before the next instruction. */
  take(): boolean {
    const { state } = this;
    if (state.isInService) return false;
    const isKey = (state.sensed & ON_BIT) !== 0 || (state.isKeyPending && state.areKeysAllowed);
    if (!isKey && !state.isRequested && !this.timers.asksForInterrupt) return false;
    state.isInService = true;
    state.isKeyPending = false;
    state.isRequested = false;
    return true;
  }
}
