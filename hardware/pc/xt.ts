// The PC that runs a user's own program: the board with its 8086, under the BIOS. It knows no DOS.

import type { ColouredText, Input, Model } from '../rig/contract/machine';
import type { Point, Size } from '../rig/contract/picture';
import { Refusal } from '../rig/contract/stop';
import { spellByNumber } from './bios/alt-input';
import type { Setup } from './bios/bios';
import { Bios } from './bios/bios';
import { PC } from './boards/board';
import { XtBoard } from './boards/xt-board';
import { DAC_ENTRIES } from './vga/registers';
import { TALLEST_PICTURE, WIDEST_PICTURE } from './vga/terms';
import { Flag } from './x86/kernel/terms';
import { farAddress } from './x86/memory';

const LARGEST = { width: WIDEST_PICTURE, height: TALLEST_PICTURE };
const FLOPPY_STATUS_PORT = 0x3f4;

export class Xt extends XtBoard {
  /** From `switchOn`. */
  bios!: Bios;
  /** Whether it has started from a floppy, with no operating system of ours. */
  isBooted = false;

  get stateful(): readonly object[] {
    return [...this.boardState, ...this.bios.stateful];
  }

  /** With nothing to return to, a booted program ends by halting with interrupts off. For any other that is a crash. */
  get hasEnded(): boolean {
    const { registers } = this.processor;
    return this.isBooted && registers.isHalted === 1 && (registers.control & Flag.Interrupt) === 0;
  }

  /** Fills the vectors. Whoever calls this then loads a program, and points the processor at it. */
  switchOn(setup: Setup): void {
    this.bios = new Bios(this, setup);
  }

  tick(): void {
    const { bios } = this;
    if (bios.isAtStandstill || this.hasEnded) return;
    bios.beginTick();
    this.runTick(bios.mayBeIdle);
    if (!this.hasEnded) bios.endTick();
  }

  override input(input: Input): void {
    if (input.kind === 'mark') this.bios.waitMeter.mark();
    else super.input(input);
  }

  /** A driver that goes past the BIOS would wait for ever for the floppy controller. */
  override readPort(port: number): number {
    if (port !== FLOPPY_STATUS_PORT || !this.isBooted) return super.readPort(port);
    const { cs, ip } = this.processor.registers;
    throw new Refusal(`${farAddress(cs, ip - 1)}: port 3F4h is the floppy controller's, and only INT 13h is simulated`);
  }

  override text(): string[] {
    return this.vga.showsText ? super.text() : this.bios.video.reader.linesIn(this.vga.draw(this.frame));
  }

  findText(text: string): Point | undefined {
    return this.vga.showsText ? undefined : this.bios.video.reader.find(this.vga.draw(this.frame), text);
  }

  override findColouredText(text: string): Iterable<ColouredText> {
    if (this.vga.showsText) return super.findColouredText(text);
    return this.bios.video.reader.findColoured(this.vga.draw(this.frame), text);
  }

  override characterSize(): Size {
    return this.vga.showsText ? super.characterSize() : this.bios.video.reader.characterSize;
  }

  dispose(): void {
    this.processor.dispose();
  }
}

export const xt: Model<Xt> = {
  ...PC,
  summary: 'PC with an 8086, an 80186 or a 386: VGA, keyboard, mouse, speaker',
  pointer: LARGEST,
  countsClocks: true,
  // biome-ignore format: the text modes, then the graphics modes and mode X
  otherSizes: [[640, 400], [640, 350], [720, 350], [320, 200], [640, 200], [640, 480], [320, 240]].map(([width, height]) => ({ width, height })),
  largestPicture: { ...LARGEST, colours: DAC_ENTRIES },
  spell: (character) => PC.spell(character) ?? spellByNumber(character),
  create: () => new Xt(),
};
