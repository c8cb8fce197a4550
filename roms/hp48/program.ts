// The HP48 as a keyreel program. HP's firmware does the work; this watches its state, and loads files onto its stack.

import type { Drop, SaturnCalculator } from '../../hardware/hp48sx/calculator';
import type { FirmwareImage } from '../../hardware/hp48sx/image';
import { modelOf } from '../../hardware/hp48sx/models';
import type { Json } from '../../hardware/rig/base/json';
import type { Region } from '../../hardware/rig/contract/picture';
import type { Program, Report, Usage } from '../../hardware/rig/contract/rom';
import { Crash, Stop } from '../../hardware/rig/contract/stop';
import { captureMemory, restoreMemory } from './kept/kept-memory';
import { memoryText } from './kept/memory-file';
import { FIRMWARE_VARIABLE, type Settings } from './options';
import { OtherModel } from './other-model';
import { type Contents, contentsOf, NO_CONTENTS, whileBusy } from './rpl/contents';
import { pushFile, Unloadable } from './rpl/loader';
import { RplMemory } from './rpl/memory';
import { complaintAbout, parseObjectFile } from './rpl/object-file';
import { ObjectReader } from './rpl/object-reader';
import { Settling } from './rpl/settling';
import { copyOf, type MemoryCopy } from './rpl/spare';
import { ScreenReader } from './screen/screen-reader';

/** The firmware's buffer holds 15. */
const MOST_KEYS_BUFFERED = 12;
/** The causes in WSLOG that a program brings about. A reset from the keyboard is not logged. */
const CRASHES: Readonly<Record<string, string>> = {
  3: 'it ran through address 0',
  7: 'it overwrote the start of RAM',
  8: 'it left the memory controller in disorder',
  D: 'it raised an error with no handler',
};

interface Load {
  /** A file is refused if it could never be loaded. */
  readonly outcome: 'loaded' | 'failed' | 'refused';
  readonly message: string;
}

function checkedImage({ firmware, start, memory }: Settings): FirmwareImage {
  if (!firmware)
    throw new SyntaxError(
      `an image of the HP48's firmware is needed, and keyreel has none: name yours in ${FIRMWARE_VARIABLE}, or with the option "firmware"`,
    );
  if (memory && memory.calculator.revision !== firmware.revision)
    throw new SyntaxError(
      `the memory is of revision ${memory.calculator.revision}, and the image is revision ${firmware.revision}`,
    );
  if (memory && start === 'cold')
    throw new SyntaxError('a cold start has no memory, so set only one of "start cold" and "memory"');
  return firmware;
}

export class Hp48Program implements Program {
  readonly state: {
    contents: Contents;
    copy?: MemoryCopy;
    readAt: number;
    inputs: number;
    lastWarmStart?: string;
    hasCrashed?: boolean;
    lastLoad: Load;
  } = {
    /** As they stood when the calculator was last idle, with a copy of its memory and the count of instructions then. */
    contents: NO_CONTENTS,
    readAt: -1,
    /** The ticks in which a key moved or a file was handed in. */
    inputs: 0,
    /** What became of the last file that was handed in. */
    lastLoad: { outcome: 'loaded', message: '' },
  };
  readonly stateful: readonly object[];
  readonly image: FirmwareImage;
  readonly memory: RplMemory;
  readonly objects: ObjectReader = new ObjectReader(this);
  private readonly settling: Settling;
  private readonly otherModel: OtherModel;
  private readonly reader: ScreenReader;
  private kept?: { readonly changeStamp: string; readonly memory: string };

  constructor(
    readonly machine: SaturnCalculator,
    settings: Settings,
    private readonly report: Report,
  ) {
    const { start, memory, card1 = 0, card2 = 0, blend } = settings;
    this.image = checkedImage(settings);
    machine.insert(this.image.bytes, modelOf(this.image.revision), [card1, card2]);
    this.settling = new Settling(machine);
    this.memory = new RplMemory(machine);
    this.otherModel = new OtherModel(machine);
    this.reader = new ScreenReader(this.image.bytes, machine.model);
    this.stateful = [this.state, this.settling.state, this.otherModel.state];
    if (memory) restoreMemory(machine, memory.calculator, this.image);
    if (start === 'ready') this.getReady(memory !== undefined);
    if (blend) machine.startBlend(blend);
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

  /** The memory cannot be read while the firmware runs. */
  get fresherMemory(): RplMemory | undefined {
    const { machine, memory } = this;
    const isFresher = machine.isAsleep && this.state.readAt !== machine.processor.instructions && memory.isSound;
    return isFresher ? memory : undefined;
  }

  get lastCopy(): MemoryCopy | undefined {
    return this.state.copy;
  }

  /** Each object in brief, from level 1 up. */
  get stack(): readonly string[] {
    return this.fresherMemory?.stack() ?? this.state.contents.stack;
  }

  copyNow(): MemoryCopy {
    return copyOf(this.machine, this.image.bytes);
  }

  tick(): void {
    const { machine, settling } = this;
    settling.watch();
    if (machine.state.keysMoved) this.state.inputs++;
    this.otherModel.watch();
    if (!settling.state.hasSettled || !machine.isAsleep) return;
    const drop = machine.tray.shift();
    if (drop) this.load(drop);
    else if (this.state.readAt === machine.processor.instructions) return;
    const known = this.state.lastWarmStart;
    this.readContents();
    const logged = this.memory.lastWarmStart;
    this.state.hasCrashed = known !== undefined && logged !== known && logged[0] in CRASHES;
    if (this.state.hasCrashed)
      throw new Crash(`${CRASHES[logged[0]]}, and the calculator has restarted (WSLOG ${logged[0]})`);
    if (this.state.copy) this.otherModel.noteRest();
  }

  describe(): Json {
    return this.isWaiting ? this.state.contents : whileBusy(this.state.contents);
  }

  text(hidden?: readonly Region[]): readonly string[] | undefined {
    return this.reader.read(this.machine.ink(), hidden);
  }

  complaints(): readonly string[] {
    const isWell = this.isWaiting && this.state.copy !== undefined && !this.state.hasCrashed;
    return isWell ? [] : this.otherModel.complaints();
  }

  /** For a reel that has passed, which may have expected no more than a hung program gives. */
  doubts(): readonly string[] {
    return this.otherModel.isLikely ? this.complaints() : [];
  }

  /** A memory is of no use to another revision, so the players keep one for each. */
  usage(option: string): Usage | undefined {
    return option === 'revision' ? { used: [this.image.revision] } : undefined;
  }

  caption(): string {
    return `HP48${this.machine.model.name}, revision ${this.image.revision}`;
  }

  advice(): string | undefined {
    return this.state.lastLoad.message || undefined;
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
    let hasBooted = false;
    try {
      hasBooted = this.settling.boot(!hasMemory);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
    }
    if (!hasMemory && !hasBooted)
      throw new SyntaxError(
        'the image does not boot as far as the stack, so it is damaged; "start cold" runs it as it is',
      );
    this.machine.processor.instructions = 0;
    this.machine.meter.mark();
    this.readContents();
  }

  private readContents(): void {
    const { state, memory } = this;
    const { isSound } = memory;
    const contents = contentsOf(memory);
    // The firmware wakes sixteen times a second to blink the cursor, and a card may have megabytes to copy.
    if (JSON.stringify(contents) !== JSON.stringify(state.contents)) state.copy = isSound ? this.copyNow() : undefined;
    state.contents = contents;
    if (isSound) state.lastWarmStart = memory.lastWarmStart;
    state.readAt = this.machine.processor.instructions;
  }

  private load({ name, bytes }: Drop): void {
    const { state } = this;
    state.inputs++;
    try {
      const file = parseObjectFile(bytes);
      pushFile(this.memory, file, () => this.copyNow());
      this.otherModel.noteFile(name, file);
      state.lastLoad = { outcome: 'loaded', message: `${name} is on the stack, and shows after the next key` };
      this.report('loaded', name);
    } catch (error) {
      state.lastLoad = {
        outcome: error instanceof Unloadable ? 'refused' : 'failed',
        message: complaintAbout(name, error),
      };
    }
  }
}
