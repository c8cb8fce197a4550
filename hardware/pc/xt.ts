// The PC that runs a user's own program: the board with its 8086, under the BIOS. It knows no DOS.

import type { Model } from '../rig/contract/machine';
import { spellByNumber } from './bios/alt-input';
import type { Setup } from './bios/bios';
import { Bios } from './bios/bios';
import { PC } from './boards/board';
import { XtBoard } from './boards/xt-board';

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

  dispose(): void {
    this.processor.dispose();
  }
}

export const xt: Model<Xt> = {
  ...PC,
  summary: 'PC with an 8086 and 640 KB: VGA text mode, keyboard, mouse, speaker',
  pointer: { width: 800, height: 600 },
  // biome-ignore format: the text modes, then the graphics modes and mode X
  otherSizes: [[640, 400], [640, 350], [720, 350], [320, 200], [640, 200], [640, 480], [320, 240]].map(([width, height]) => ({ width, height })),
  largestPicture: { width: 800, height: 600, colours: 256 },
  spell: (character) => PC.spell(character) ?? spellByNumber(character),
  create: () => new Xt(),
};
