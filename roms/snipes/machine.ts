// The PC that Snipes runs on. It is the usual one, but its VGA is the one that is linked into the game's kernel.
import instantiate, { type Kernel } from '#kernels/snipes';
import { Pc, pc } from '../../hardware/pc/pc';
import { Pool } from '../../hardware/rig/base/pool';
import type { Model } from '../../hardware/rig/contract/machine';

export const kernels: Pool<Kernel> = new Pool(() => instantiate());

export class SnipesPc extends Pc {
  constructor(readonly kernel: Kernel = kernels.take()) {
    super(kernel);
  }

  override dispose(): void {
    kernels.give(this.kernel);
  }
}

export const snipesPc: Model<SnipesPc> = { ...pc, create: () => new SnipesPc() };
