// Stands in for held keys where a terminal reports presses and repeats, but no releases.

import type { Program } from '../../hardware/rig/contract/rom';
import type { Latching } from '../../hardware/rig/live/aids';
import type { InputQueue } from '../../hardware/rig/live/input-queue';

const BURST_TICKS = 4;
/** A key counts as repeating until it has been silent for this long. */
const SILENT_TICKS = 3;

export class Latch {
  private now = 0;
  private readonly latched = new Set<string>();
  private readonly burstEnds = new Map<string, number>();
  private readonly mutedUntil = new Map<string, number>();

  constructor(
    private readonly rules: Latching<Program>,
    private readonly program: Program,
    private readonly queue: InputQueue,
  ) {}

  /** Says whether the key is one of those that latch. */
  press(typed: string): boolean {
    const key = this.rules.synonyms?.[typed] ?? typed;
    if (!this.rules.applies(this.program)) return false;
    const { axes, stop, bursts, toggle } = this.rules;
    const opposite = axes.find((axis) => axis.includes(key))?.find((other) => other !== key);
    if (this.now < (this.mutedUntil.get(key) ?? 0)) this.mute(key);
    else if (opposite !== undefined && this.latched.has(opposite)) {
      this.set(opposite, false);
      this.mute(key);
    } else if (opposite !== undefined) this.set(key, true);
    else if (key === stop) for (const moving of axes.flat()) this.set(moving, false);
    else if (key === toggle) {
      this.set(key, !this.latched.has(key));
      this.mute(key);
    } else if (Object.hasOwn(bursts, key)) this.burst(bursts[key]);
    else return false;
    return true;
  }

  /** Call after each tick. */
  tick(): void {
    this.now++;
    if (!this.rules.applies(this.program)) this.releaseAll();
    for (const [key, end] of this.burstEnds) if (this.now >= end) this.set(key, false);
  }

  releaseAll(): void {
    for (const key of this.latched) this.set(key, false);
  }

  private burst(chord: readonly string[]): void {
    for (const key of [this.rules.toggle, ...this.burstEnds.keys()]) if (!chord.includes(key)) this.set(key, false);
    for (const key of chord) {
      this.set(key, true);
      this.burstEnds.set(key, this.now + BURST_TICKS);
    }
  }

  private mute(key: string): void {
    this.mutedUntil.set(key, this.now + SILENT_TICKS);
  }

  private set(key: string, down: boolean): void {
    if (down) this.latched.add(key);
    else this.latched.delete(key);
    this.burstEnds.delete(key);
    this.queue.key(key, down);
  }
}
