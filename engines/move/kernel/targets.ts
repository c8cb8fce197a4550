// Where the boxes must go, and how far that is for a box alone in the level.
import { boxCount, cellCount, cellOf, floorCount, floors, SIDES, stanceAt } from './board';
import { arrivalCount, arrivals, beginTravel, departFromAnySide, pushesTo, travel, UNREACHED } from './travel';

/** Forwards the targets are the goals. Backwards, pulling, they are the cells where the boxes began. */
export class Targets {
  /** A row for each cell, with a column for each target. */
  distances: StaticArray<u16> = new StaticArray<u16>(cellCount * boxCount);
  /** By stance: whether some target can still be reached. */
  live: StaticArray<bool> = new StaticArray<bool>(SIDES * cellCount);

  /** The empty level's blocks must be mapped. */
  constructor(
    public cells: StaticArray<u16>,
    public isPulling: bool,
  ) {
    this.distances.fill(UNREACHED);
    for (let target = 0; target < boxCount; target++) this.measureFrom(target);
  }

  isDead(cell: i32): bool {
    return load<u32>(changetype<usize>(this.live) + SIDES * cell) === 0;
  }

  private measureFrom(target: i32): void {
    beginTravel();
    departFromAnySide(this.cells[target]);
    travel(!this.isPulling);
    // Farthest first, so that each cell ends with the distance of its nearest stance.
    for (let at = arrivalCount - 1; at >= 0; at--) {
      this.distances[cellOf(arrivals[at]) * boxCount + target] = pushesTo[arrivals[at]];
    }
    for (let at = 0; at < floorCount; at++) {
      for (let stance = stanceAt(floors[at], 0); cellOf(stance) === i32(floors[at]); stance++) {
        if (pushesTo[stance] !== UNREACHED) this.live[stance] = true;
      }
    }
  }
}
