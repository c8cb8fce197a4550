// What the operating system does behind every program: it scans the keys into the key buffer, steps the contrast for ON
// with + or -, and turns the calculator off and on. Left out: key repeat, the other ON chords, alarms and the battery.

import { type KeyMatrix, ON_BIT, OUT_LINES } from '../devices/key-matrix';
import { KEYS, ON_CODE } from '../devices/keys';
import type { Lcd } from '../devices/lcd';
import { TICKS_PER_SECOND } from '../devices/timers';
import { KeyBuffer } from './key-buffer';

/** The matrix is sampled about once a millisecond. */
const SCANS_PER_TICK = 16;
const IDLE_TICKS: number = 10 * 60 * TICKS_PER_SECOND;
/** By key code: minus and plus. */
const CONTRAST_STEPS: Readonly<Record<number, number>> = { 85: -1, 95: 1 };
const PALEST = 3;
const DARKEST = 19;

const KEYS_ON_LINE = Array.from({ length: OUT_LINES }, (_, line) => KEYS.filter((key) => key.out === line));

export class Firmware {
  readonly keys: KeyBuffer = new KeyBuffer();
  readonly state: { awake: boolean; idle: number; seen: Uint8Array; on: 'up' | 'down' | 'spent' } = {
    awake: true,
    idle: 0,
    /** The IN lines at the last scan, for each OUT line. */
    seen: new Uint8Array(OUT_LINES),
    /** ON counts as a key when it is let go, unless it has woken the calculator or been part of a chord. */
    on: 'up',
  };

  constructor(
    private readonly matrix: KeyMatrix,
    private readonly lcd: Lcd,
  ) {}

  tick(): void {
    for (let scan = 0; scan < SCANS_PER_TICK && this.matrix.state.waiting.length > 0; scan++) this.scan();
    if (this.state.awake && ++this.state.idle > IDLE_TICKS) this.powerOff();
  }

  /** For a program that is busy although no key is pressed. */
  stayAwake(): void {
    this.state.idle = 0;
  }

  powerOff(): void {
    this.setPower(false);
  }

  private setPower(awake: boolean): void {
    this.state.awake = awake;
    this.lcd.isOn = awake;
    this.keys.flush();
    this.stayAwake();
  }

  private scan(): void {
    const { matrix, state } = this;
    matrix.settle();
    matrix.writeOut(0);
    this.senseOn((matrix.readIn() & ON_BIT) !== 0);
    for (let line = 0; line < OUT_LINES; line++) {
      matrix.writeOut(1 << line);
      const sensed = matrix.readIn() & ~ON_BIT;
      const fresh = sensed & ~state.seen[line];
      state.seen[line] = sensed;
      if (fresh === 0 || !state.awake) continue;
      for (const key of KEYS_ON_LINE[line]) if (fresh & (1 << key.in)) this.press(key.code);
    }
  }

  private senseOn(down: boolean): void {
    const { state } = this;
    if (down && state.on === 'up') {
      state.on = state.awake ? 'down' : 'spent';
      if (!state.awake) this.setPower(true);
    } else if (!down) {
      const wasTapped = state.on === 'down' && state.awake;
      state.on = 'up';
      if (wasTapped) this.press(ON_CODE);
    }
  }

  private press(code: number): void {
    this.stayAwake();
    const step = CONTRAST_STEPS[code];
    if (this.state.on === 'up' || step === undefined) {
      this.keys.put(code);
      return;
    }
    this.state.on = 'spent';
    this.lcd.contrast = Math.max(PALEST, Math.min(DARKEST, this.lcd.contrast + step));
  }
}
