// Where a machine's pointer can be.
import type { Machine, Model } from './machine';
import type { Point, Size } from './picture';

export interface PointerOwner {
  readonly rom: { readonly machine: Model };
  readonly machine: Machine;
}

/** At this moment. Nothing if the machine has no pointer. */
export function pointerRangeOf({ rom, machine }: PointerOwner): Size | undefined {
  return machine.pointerRange?.() ?? rom.machine.pointer;
}

/** The nearest place that the pointer can be. */
export function clampPoint({ x, y }: Point, range: Size): Point {
  const clamp = (value: number, size: number): number => Math.max(0, Math.min(size - 1, Math.floor(value)));
  return { x: clamp(x, range.width), y: clamp(y, range.height) };
}
