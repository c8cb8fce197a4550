// The HP48's devices, wired together, with no software. A firmware or a processor extends it, and says what a tick is.
import type { Input, Machine, Model } from '../../rig/contract/machine';
import type { Picture } from '../../rig/contract/picture';
import { withBezel } from '../devices/bezel';
import { GROB_FORMAT } from '../devices/grob';
import { KeyMatrix } from '../devices/key-matrix';
import { KEYS } from '../devices/keys';
import { HEIGHT, Lcd, ROW_BYTES } from '../devices/lcd';
import type { Memory } from '../devices/memory';
import { SerialPort } from '../devices/serial';
import { TICKS_PER_SECOND, Timers } from '../devices/timers';

const PANEL_BYTES: number = HEIGHT * ROW_BYTES;

export abstract class CalculatorBoard implements Machine {
  readonly lcd: Lcd;
  readonly timers: Timers;
  readonly matrix: KeyMatrix = new KeyMatrix();
  readonly serial: SerialPort = new SerialPort();
  abstract readonly stateful: readonly object[];

  constructor(readonly memory: Memory) {
    this.lcd = new Lcd(memory);
    this.timers = new Timers(memory);
  }

  get displayMemory(): Uint8Array {
    return this.memory.ram;
  }

  /** Without the memory: its owner lists that in its own state. */
  protected get deviceState(): object[] {
    return [this.matrix.state, this.timers.state, this.serial.state, this.serial.cable.state];
  }

  abstract tick(): void;

  input(input: Input): void {
    if (input.kind === 'key') this.matrix.change(input.key, input.down);
    else if (input.kind === 'receive') this.serial.cable.deliver(input.bytes);
    else if (input.kind === 'hangup') this.serial.cable.hangUp();
  }

  picture(): Picture {
    return this.lcd.picture();
  }

  bezel(): Picture {
    return withBezel(this.picture(), this.lcd.annunciators);
  }

  /** The panel as a GROB's rows, then a byte each for power, contrast and annunciators. */
  visible(): Uint8Array {
    const bytes = this.lcd.scan(new Uint8Array(PANEL_BYTES + 3));
    bytes.set(this.indicators(), PANEL_BYTES);
    return bytes;
  }

  indicators(): readonly number[] {
    const { lcd } = this;
    return [Number(lcd.isOn), lcd.contrast, lcd.annunciators];
  }

  takeSent(): string {
    return this.serial.cable.takeSent();
  }
}

/** What every model on this board has in common. */
export const CALCULATOR: Omit<Model, 'create'> = {
  name: 'hp48sx',
  summary: 'HP48SX calculator: 131x64 LCD, 49 keys, serial port',
  rate: { ticks: TICKS_PER_SECOND, seconds: 1 },
  keys: KEYS,
  spell: (character) => {
    const key = KEYS.find(({ types }) => types === character.toLowerCase());
    return key && [key.name];
  },
  peer: true,
  nativeFormat: GROB_FORMAT,
};
