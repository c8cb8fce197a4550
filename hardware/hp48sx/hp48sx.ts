// The HP48SX: its devices, wired together. No processor is emulated, so a program is TypeScript that uses them.
import type { Input, Machine, Model } from '../rig/machine';
import type { Picture } from '../rig/picture';
import { withBezel } from './bezel';
import { Bitmap } from './bitmap';
import { Firmware } from './firmware';
import { GROB_FORMAT } from './grob';
import { KeyMatrix } from './key-matrix';
import { KEYS } from './keys';
import { ANNUNCIATORS, ANNUNCIATORS_ENABLED, HEIGHT, Lcd, ROW_BYTES, START_CONTRAST, WIDTH } from './lcd';
import { Memory, RAM_START } from './memory';
import { SerialPort } from './serial';
import { RUN, TICKS_PER_SECOND, TIMER2_CONTROL, Timers } from './timers';

const PANEL_BYTES: number = HEIGHT * ROW_BYTES;

export class Hp48sx implements Machine {
  readonly memory: Memory = new Memory();
  readonly displayMemory: Uint8Array = this.memory.ram;
  readonly lcd: Lcd = new Lcd(this.memory);
  readonly matrix: KeyMatrix = new KeyMatrix();
  readonly firmware: Firmware = new Firmware(this.matrix, this.lcd);
  readonly serial: SerialPort = new SerialPort();
  /** The bitmap at the start of RAM, which fills the panel until a program shows another. */
  readonly screen: Bitmap = new Bitmap(this.memory, RAM_START, WIDTH, HEIGHT);
  private readonly timers = new Timers(this.memory);
  readonly stateful: readonly object[] = [
    this.memory.ram,
    this.memory.io,
    this.matrix.state,
    this.firmware.state,
    this.firmware.keys.state,
    this.timers.state,
    this.serial.state,
    this.serial.cable.state,
  ];

  constructor() {
    this.lcd.isOn = true;
    this.lcd.contrast = START_CONTRAST;
    this.lcd.showMain(this.screen);
    this.lcd.showMenu();
    this.memory.set(ANNUNCIATORS, ANNUNCIATORS_ENABLED);
    this.memory.set(TIMER2_CONTROL, RUN);
  }

  input(input: Input): void {
    if (input.kind === 'key') this.matrix.change(input.key, input.down);
    else if (input.kind === 'receive') this.serial.cable.deliver(input.bytes);
    else if (input.kind === 'hangup') this.serial.cable.hangUp();
  }

  tick(): void {
    this.timers.tick();
    this.serial.tick();
    this.firmware.tick();
  }

  picture(): Picture {
    return this.lcd.picture();
  }

  bezel(): Picture {
    return withBezel(this.picture(), this.lcd.annunciators);
  }

  /** The panel as a GROB's rows, then a byte each for power, contrast and annunciators. */
  visible(): Uint8Array {
    const { lcd } = this;
    const bytes = lcd.scan(new Uint8Array(PANEL_BYTES + 3));
    bytes.set([Number(lcd.isOn), lcd.contrast, lcd.annunciators], PANEL_BYTES);
    return bytes;
  }

  takeSent(): string {
    return this.serial.cable.takeSent();
  }
}

export const hp48sx: Model<Hp48sx> = {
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
  create: () => new Hp48sx(),
};
