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
  spell: (character) => PC.spell(character) ?? spellByNumber(character),
  create: () => new Xt(),
};
