// Tells when a program was written for the other model. Machine code names the firmware's variables by their addresses, and
// those differ, so it draws nowhere or hangs. No file says which model it needs, but there are signs.
import { CELL, cellOf, digitsOf, PROLOGUE } from '../../engines/rpl/objects';
import type { SaturnCalculator } from '../../hardware/hp48sx/calculator';
import { START } from '../../hardware/hp48sx/devices/lcd';
import { TICKS_PER_SECOND } from '../../hardware/hp48sx/devices/timers';
import { type CalculatorModel, otherModel } from '../../hardware/hp48sx/models';
import { Storage } from '../../hardware/hp48sx/saturn/kernel/chip/terms';
import { hex } from '../../hardware/rig/base/text';
import { Crash } from '../../hardware/rig/contract/stop';
import type { ObjectFile } from './rpl/object-file';

/** D0=(5), D1=(5), LC(5) and LA(5), each with the address that it loads. */
const LOADS_OF_ADDRESS = /(?:1B|1F|34|80824)(?=(.{5}))/g;

/** From the keys to the flags: the pointers to the screen and the stack are among them. */
const isVariableOf = ({ cells }: CalculatorModel, address: number): boolean =>
  address >= cells.KEYBUFFER && address <= cells.ERROR;

function addressesIn(digits: string): number[] {
  return Array.from(digits.matchAll(LOADS_OF_ADDRESS), ([, address]) =>
    Number.parseInt([...address].reverse().join(''), 16),
  );
}

export class OtherModel {
  readonly state: { byFile?: string; byRunning?: string; hasAddresses?: boolean; blindTicks: number } = {
    /** The ticks for which the display has been pointed at no RAM. */
    blindTicks: 0,
  };
  private readonly other: CalculatorModel;

  constructor(private readonly machine: SaturnCalculator) {
    const { state } = this;
    const other = otherModel(machine.model);
    this.other = other;
    machine.onStray = (address) => {
      if (isVariableOf(other, address))
        state.byRunning ??= `the program is for the HP48${other.name}: it has used address ${hex(address, CELL)}, where that model has its RAM`;
    };
  }

  /** Whether there is a better sign than a file's header. */
  get isLikely(): boolean {
    return this.state.hasAddresses === true || this.state.byRunning !== undefined;
  }

  /** Packed code shows no addresses, and then the header counts. Tools write any letter there, so it is the weakest sign. */
  noteFile(name: string, file: ObjectFile): void {
    const { machine, other, state } = this;
    if (!('object' in file)) return;
    const digits = digitsOf(file.object);
    if (!digits.includes(digitsOf(cellOf(PROLOGUE.code)))) return;
    const addresses = addressesIn(digits);
    const [ours, theirs] = [machine.model, other].map(
      (model) => addresses.filter((at) => isVariableOf(model, at)).length,
    );
    state.hasAddresses ||= theirs > ours;
    const sign = theirs > ours ? "has that model's addresses in it" : `is from a revision ${file.revision}`;
    if (theirs > ours || (theirs === ours && other.revisions.includes(file.revision ?? '')))
      state.byFile = `${name} may be only for the HP48${other.name}, since its machine code ${sign}`;
  }

  /** A program that has come back to the firmware's wait has got away with it. */
  noteRest(): void {
    this.state.byRunning = undefined;
  }

  /** Call after each tick. Such a program may go on for ever behind a screen of bars, and a reel of that must not pass. */
  watch(): void {
    const { machine, state } = this;
    if (!state.byRunning && !state.byFile) return;
    const isBlind = machine.lcd.isOn && machine.processor.storageAt(machine.memory.get(START)) !== Storage.Ram;
    state.blindTicks = isBlind ? state.blindTicks + 1 : 0;
    if (state.blindTicks === TICKS_PER_SECOND) throw new Crash('it has pointed the display at an address with no RAM');
  }

  /** For a calculator that is busy or has crashed. */
  complaints(): string[] {
    const sign = this.state.byRunning ?? this.state.byFile;
    return sign
      ? [
          `${sign}. This is an HP48${this.machine.model.name}; try it with an image of the ${this.other.name}'s firmware`,
        ]
      : [];
  }
}
