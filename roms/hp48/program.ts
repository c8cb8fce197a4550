// The firmware does the work. This watches it, and puts the files that are handed in on its stack.
import { TICKS_PER_SECOND } from '../../hardware/hp48sx/devices/timers';
import type { Drop, SaturnCalculator } from '../../hardware/hp48sx/saturn/calculator';
import type { FirmwareImage } from '../../hardware/hp48sx/saturn/image';
import { Refusal } from '../../hardware/rig/crash';
import type { Json } from '../../hardware/rig/json';
import type { Program, Report, Usage } from '../../hardware/rig/rom';
import { grouped } from '../../hardware/rig/text';
import { compile } from './compiler';
import { restoreMemory, writeMemory } from './kept-memory';
import { complaintAbout, parseObjectFile } from './object-file';
import { FIRMWARE_VARIABLE, type Settings } from './options';
import { RplMemory } from './rpl-memory';
import { Settling } from './settling';

const LONGEST_BOOT_TICKS: number = 20 * TICKS_PER_SECOND;
/** The answer to "Try To Recover Memory?". */
const NO_KEY = 'f';
/** The firmware's buffer holds 15. */
const MOST_KEYS_BUFFERED = 12;
const NO_STACK: readonly string[] = Object.freeze([]);

export class Hp48Program implements Program {
  readonly state: { stack: readonly string[]; readAt: number; lastLoad: string; hasLoadFailed: boolean } = {
    /** As it stood when the calculator was last idle, from level 1 up, and the count of instructions then. */
    stack: NO_STACK,
    readAt: -1,
    /** What became of the last file that was handed in. */
    lastLoad: '',
    hasLoadFailed: false,
  };
  readonly stateful: readonly object[];
  private readonly image: FirmwareImage;
  private readonly settling: Settling;
  private readonly memory: RplMemory;
  private kept?: { readonly moment: string; readonly memory: string };

  constructor(
    readonly machine: SaturnCalculator,
    { firmware, start, memory }: Settings,
    private readonly report: Report,
  ) {
    if (!firmware)
      throw new SyntaxError(
        `an image of the HP48 S or SX firmware is needed, and keyreel has none: name yours in ${FIRMWARE_VARIABLE}, or with the option "firmware"`,
      );
    if (memory && memory.revision !== firmware.revision)
      throw new SyntaxError(
        `the memory is of revision ${memory.revision}, and the image is revision ${firmware.revision}`,
      );
    if (memory && start === 'cold')
      throw new SyntaxError('a cold start has no memory, so set only one of "start cold" and "memory"');
    this.image = firmware;
    this.settling = new Settling(machine);
    this.memory = new RplMemory(machine);
    this.stateful = [this.state, this.settling.state];
    machine.insert(firmware.rom);
    if (memory) restoreMemory(machine, memory, firmware);
    this.kept = memory && { moment: '', memory: memory.text };
    if (start === 'ready') this.getReady(memory !== undefined);
  }

  /** Whether the calculator has settled, and no input is on its way to it. */
  get isWaiting(): boolean {
    const { matrix, tray } = this.machine;
    return this.settling.state.hasSettled && matrix.state.waiting.length === 0 && tray.length === 0;
  }

  get hasRoomForKey(): boolean {
    return this.memory.keysBuffered < MOST_KEYS_BUFFERED;
  }

  /** From level 1 up. While the firmware runs it has no stack that could be read, and this is the last that it had. */
  get stack(): readonly string[] {
    const isFresher =
      this.machine.isAsleep && this.state.readAt !== this.machine.state.instructions && this.memory.isSound;
    return isFresher ? this.memory.stack() : this.state.stack;
  }

  tick(): void {
    const { machine, settling } = this;
    settling.watch();
    if (!settling.state.hasSettled || !machine.isAsleep) return;
    const drop = machine.tray.shift();
    if (drop) this.load(drop);
    if (drop || this.state.readAt !== machine.state.instructions) this.readStack();
  }

  describe(): Json {
    return { stack: this.state.stack };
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

  /** A busy calculator keeps what it had when it last slept, so that a program that hangs does not outlast its run. */
  keep(): Record<string, string> {
    const { machine, state } = this;
    const moment = `${machine.state.instructions} ${state.stack.length}`;
    if (machine.isAsleep && moment !== this.kept?.moment && this.memory.isSound)
      this.kept = { moment, memory: writeMemory(machine, this.image) };
    return this.kept ? { memory: this.kept.memory } : {};
  }

  dispose(): void {
    this.machine.dispose();
  }

  private getReady(hasMemory: boolean): void {
    const { settling } = this;
    let hasSettled = false;
    try {
      hasSettled = settling.settle(LONGEST_BOOT_TICKS) && (hasMemory || settling.tap(NO_KEY, LONGEST_BOOT_TICKS));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    if (!hasMemory && !(hasSettled && this.memory.isSound))
      throw new SyntaxError(
        'the image does not boot as far as the stack, so it is damaged; "start cold" runs it as it is',
      );
    this.machine.state.instructions = 0;
    this.readStack();
  }

  private readStack(): void {
    this.state.stack = this.memory.isSound ? Object.freeze(this.memory.stack()) : NO_STACK;
    this.state.readAt = this.machine.state.instructions;
  }

  private load({ name, bytes }: Drop): void {
    const { memory, state } = this;
    try {
      const file = parseObjectFile(bytes);
      if (!memory.isSound)
        throw new SyntaxError(
          'the calculator has no stack to put it on; after a cold start, "press f" clears its memory',
        );
      const item = 'object' in file ? file.object : compile(file.source, this.image.rom, this.machine.memory.ram);
      if (!memory.push(item))
        throw new SyntaxError(
          `there is no room for it: the calculator has ${grouped(memory.freeNibbles >> 1)} bytes free`,
        );
      Object.assign(state, { lastLoad: `${name} is on the stack, and shows after the next key`, hasLoadFailed: false });
      this.report('loaded', name);
    } catch (error) {
      Object.assign(state, { lastLoad: complaintAbout(name, error), hasLoadFailed: true });
    }
  }
}
