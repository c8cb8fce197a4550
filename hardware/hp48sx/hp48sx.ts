// The HP48SX as a ROM in TypeScript gets it: the board, under a stand-in for its firmware.
import type { Model } from '../rig/contract/machine';
import { CALCULATOR, CalculatorBoard } from './boards/board';
import { ANNUNCIATORS, ANNUNCIATORS_ENABLED, HEIGHT, START_CONTRAST, WIDTH } from './devices/lcd';
import { Memory, RAM_START } from './devices/memory';
import { COUNTS_PER_TICK, RUN, TIMER2_CONTROL } from './devices/timers';
import { Bitmap } from './firmware/bitmap';
import { Firmware } from './firmware/firmware';

export class Hp48sx extends CalculatorBoard {
  readonly firmware: Firmware = new Firmware(this.matrix, this.lcd);
  /** The bitmap at the start of RAM, which fills the panel until a program shows another. */
  readonly screen: Bitmap = new Bitmap(this.memory, RAM_START, WIDTH, HEIGHT);
  readonly stateful: readonly object[] = [
    this.memory.ram,
    this.memory.io,
    ...this.deviceState,
    this.firmware.state,
    this.firmware.keys.state,
  ];

  constructor() {
    super(new Memory());
    this.lcd.isOn = true;
    this.lcd.contrast = START_CONTRAST;
    this.lcd.showMain(this.screen);
    this.lcd.showMenu();
    this.memory.set(ANNUNCIATORS, ANNUNCIATORS_ENABLED);
    this.memory.set(TIMER2_CONTROL, RUN);
  }

  tick(): void {
    this.timers.advance(COUNTS_PER_TICK);
    this.serial.tick();
    this.firmware.tick();
  }
}

export const hp48sx: Model<Hp48sx> = { ...CALCULATOR, create: () => new Hp48sx() };
