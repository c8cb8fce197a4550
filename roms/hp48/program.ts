// The HP48 as a keyreel program. HP's firmware does the work; this watches its state, and loads files onto its stack.

import type { Drop, SaturnCalculator } from '../../hardware/hp48sx/calculator';
import { TICKS_PER_SECOND } from '../../hardware/hp48sx/devices/timers';
import type { FirmwareImage } from '../../hardware/hp48sx/saturn/image';
import type { Json } from '../../hardware/rig/base/json';
import { grouped } from '../../hardware/rig/base/text';
import type { Region } from '../../hardware/rig/contract/picture';
import type { Program, Report, Usage } from '../../hardware/rig/contract/rom';
import { Crash, Stop } from '../../hardware/rig/contract/stop';
import { compile } from './compiler';
import { type Contents, contentsOf, NO_CONTENTS, whileBusy } from './contents';
import { captureMemory, restoreMemory } from './kept-memory';
import { memoryText } from './memory-file';
import { complaintAbout, parseObjectFile } from './object-file';
import { FIRMWARE_VARIABLE, type Settings } from './options';
import { RplMemory } from './rpl-memory';
import { ScreenReader } from './screen-reader';
import { Settling } from './settling';

const LONGEST_BOOT_TICKS: number = 20 * TICKS_PER_SECOND;
/** The menu key that answers NO to "Try To Recover Memory?". */
const NO_MENU_KEY = 'f';
/** The firmware's buffer holds 15. */
const MOST_KEYS_BUFFERED = 12;
/** The causes in WSLOG that a program brings about. A reset from the keyboard is not logged. */
const CRASHES: Readonly<Record<string, string>> = {
  3: 'it ran through address 0',
  7: 'it overwrote the start of RAM',
  8: 'it left the memory controller in disorder',
  d: 'it raised an error with no handler',
};

export class Hp48Program implements Program {
  readonly state: {
    contents: Contents;
    readAt: number;
    inputs: number;
    lastWarmStart?: string;
    lastLoad: string;
    hasLoadFailed: boolean;
  } = {
    /** As they stood when the calculator was last idle, and the count of instructions then. */
    contents: NO_CONTENTS,
    readAt: -1,
    /** The ticks in which a key moved or a file was handed in. */
    inputs: 0,
    /** What became of the last file that was handed in. */
    lastLoad: '',
    hasLoadFailed: false,
  };
  readonly stateful: readonly object[];
  private readonly image: FirmwareImage;
  private readonly settling: Settling;
  private readonly memory: RplMemory;
  private readonly reader: ScreenReader;
  private kept?: { readonly changeStamp: string; readonly memory: string };

  constructor(
    readonly machine: SaturnCalculator,
    { firmware, start, memory }: Settings,
    private readonly report: Report,
  ) {
    if (!firmware)
      throw new SyntaxError(
        `an image of the HP48 S or SX firmware is needed, and keyreel has none: name yours in ${FIRMWARE_VARIABLE}, or with the option "firmware"`,
      );
    if (memory && memory.calculator.revision !== firmware.revision)
      throw new SyntaxError(
        `the memory is of revision ${memory.calculator.revision}, and the image is revision ${firmware.revision}`,
      );
    if (memory && start === 'cold')
      throw new SyntaxError('a cold start has no memory, so set only one of "start cold" and "memory"');
    this.image = firmware;
    this.settling = new Settling(machine);
    this.memory = new RplMemory(machine);
    this.reader = new ScreenReader(firmware.bytes);
    this.stateful = [this.state, this.settling.state];
    machine.insert(firmware.bytes);
    if (memory) restoreMemory(machine, memory.calculator, firmware);
    if (start === 'ready') this.getReady(memory !== undefined);
    this.kept = memory && { changeStamp: this.changeStamp(), memory: memory.text };
  }

  /** Whether the calculator has settled, and no input is on its way to it. */
  get isWaiting(): boolean {
    const { matrix, tray } = this.machine;
    return this.settling.state.hasSettled && matrix.state.waiting.length === 0 && tray.length === 0;
  }

  get hasRoomForKey(): boolean {
    return this.memory.keysBuffered < MOST_KEYS_BUFFERED;
  }

  /** From level 1 up. The stack cannot be read while the firmware runs, so then this is the last one that was read. */
  get stack(): readonly string[] {
    const isFresher =
      this.machine.isAsleep && this.state.readAt !== this.machine.processor.instructions && this.memory.isSound;
    return isFresher ? this.memory.stack() : this.state.contents.stack;
  }

  tick(): void {
    const { machine, settling } = this;
    settling.watch();
    if (machine.state.keysMoved) this.state.inputs++;
    if (!settling.state.hasSettled || !machine.isAsleep) return;
    const drop = machine.tray.shift();
    if (drop) this.load(drop);
    else if (this.state.readAt === machine.processor.instructions) return;
    const known = this.state.lastWarmStart;
    this.readContents();
    const logged = this.memory.lastWarmStart;
    if (known !== undefined && logged !== known && CRASHES[logged[0]])
      throw new Crash(`${CRASHES[logged[0]]}, and the calculator has restarted (WSLOG ${logged[0].toUpperCase()})`);
  }

  describe(): Json {
    return this.isWaiting ? this.state.contents : whileBusy(this.state.contents);
  }

  text(hidden?: readonly Region[]): readonly string[] | undefined {
    return this.reader.read(this.machine.lcd.scan(), hidden);
  }

  /** A memory is of no use to another revision, so the players keep one for each. */
  usage(option: string): Usage | undefined {
    return option === 'revision' ? { used: [this.image.revision] } : undefined;
  }

  caption(): string {
    return `HP48SX, revision ${this.image.revision}`;
  }

  advice(): string | undefined {
    return this.state.lastLoad || undefined;
  }

  /** A busy calculator saves the memory from its last sleep, so that the next run does not resume a hung program. */
  keep(): Record<string, string> {
    const { machine } = this;
    const changeStamp = this.changeStamp();
    if (machine.isAsleep && changeStamp !== this.kept?.changeStamp && this.memory.isSound)
      this.kept = { changeStamp, memory: memoryText(captureMemory(machine, this.image)) };
    return this.kept ? { memory: this.kept.memory } : {};
  }

  /** It changes with all that a user does, but not with a blink of the cursor or a tick of the clock. */
  private changeStamp(): string {
    const { state, settling, machine } = this;
    return JSON.stringify([state.inputs, settling.state.hasSettled || machine.processor.instructions, state.contents]);
  }

  private getReady(hasMemory: boolean): void {
    const { settling } = this;
    let hasSettled = false;
    try {
      hasSettled = settling.settle(LONGEST_BOOT_TICKS) && (hasMemory || settling.tap(NO_MENU_KEY, LONGEST_BOOT_TICKS));
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
    }
    if (!hasMemory && !(hasSettled && this.memory.isSound))
      throw new SyntaxError(
        'the image does not boot as far as the stack, so it is damaged; "start cold" runs it as it is',
      );
    this.machine.processor.instructions = 0;
    this.machine.meter.mark();
    this.readContents();
  }

  private readContents(): void {
    this.state.contents = contentsOf(this.memory);
    if (this.memory.isSound) this.state.lastWarmStart = this.memory.lastWarmStart;
    this.state.readAt = this.machine.processor.instructions;
  }

  private load({ name, bytes }: Drop): void {
    const { memory, state } = this;
    state.inputs++;
    try {
      const file = parseObjectFile(bytes);
      if (!memory.isSound)
        throw new SyntaxError(
          'the calculator has no stack to put it on; after a cold start, "press f" clears its memory',
        );
      const item = 'object' in file ? file.object : compile(file.source, this.image.bytes, this.machine.memory.ram);
      if (!memory.push(item))
        throw new SyntaxError(
          `there is no room for it: the calculator has ${grouped(memory.freeNibbles >> 1)} bytes free`,
        );
      state.lastLoad = `${name} is on the stack, and shows after the next key`;
      state.hasLoadFailed = false;
      this.report('loaded', name);
    } catch (error) {
      state.lastLoad = complaintAbout(name, error);
      state.hasLoadFailed = true;
    }
  }
}
