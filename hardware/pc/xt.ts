// The PC that runs a user's own program: the board with its 8086, under the BIOS. It knows no DOS.

import type { Model } from '../rig/contract/machine';
import type { Point } from '../rig/contract/picture';
import { spellByNumber } from './bios/alt-input';
import type { Setup } from './bios/bios';
import { Bios } from './bios/bios';
import { PC } from './boards/board';
import { XtBoard } from './boards/xt-board';
import { DAC_ENTRIES } from './vga/registers';
import { TALLEST_PICTURE, WIDEST_PICTURE } from './vga/terms';

const LARGEST = { width: WIDEST_PICTURE, height: TALLEST_PICTURE };

export class Xt extends XtBoard {
  /** From `switchOn`. */
  bios!: Bios;

  get stateful(): readonly object[] {
    return [...this.boardState, ...this.bios.stateful];
  }

  /** Fills the vectors. Whoever calls this then loads a program, and points the processor at it. */
  switchOn(setup: Setup): void {
    this.bios = new Bios(this, setup);
  }

  tick(): void {
    const { bios } = this;
    if (bios.isAtStandstill) return;
    bios.beginTick();
    this.runTick(bios.mayBeIdle);
    bios.endTick();
  }

  override text(): string[] {
    return this.vga.showsText ? super.text() : this.bios.video.reader.linesIn(this.vga.draw(this.frame));
  }

  findText(text: string): Point | undefined {
    return this.vga.showsText ? undefined : this.bios.video.reader.find(this.vga.draw(this.frame), text);
  }

  dispose(): void {
    this.processor.dispose();
  }
}

export const xt: Model<Xt> = {
  ...PC,
  summary: 'PC with an 8086 and 640 KB: VGA, keyboard, mouse, speaker',
  pointer: LARGEST,
  // biome-ignore format: the text modes, then the graphics modes and mode X
  otherSizes: [[640, 400], [640, 350], [720, 350], [320, 200], [640, 200], [640, 480], [320, 240]].map(([width, height]) => ({ width, height })),
  largestPicture: { ...LARGEST, colours: DAC_ENTRIES },
  spell: (character) => PC.spell(character) ?? spellByNumber(character),
  create: () => new Xt(),
};
