// Cells on which a box is in the way.
import {
  boxCount,
  boxes,
  cellCount,
  drop,
  floorCount,
  floors,
  isGoal,
  isWall,
  lift,
  SIDES,
  starts,
  strides,
} from './board';
import { Traits } from './traits';
import { pullFromGoals, pushesToCell } from './travel';

/** Counting detours takes time in the square of the floor, so larger levels go without. */
const MOST_FLOOR: i32 = 1000;

/** Whether a box here splits the floor around it, so that the player must find another way round. */
function isDoorway(cell: i32): bool {
  let arcs = 0;
  for (let side = 0; side < SIDES; side++) {
    const next = strides[(side + 1) % SIDES];
    const neighbour = cell + strides[side];
    if (!isWall(neighbour) && (isWall(neighbour + next) || isWall(cell + next))) arcs++;
  }
  return arcs > 1;
}

export class Obstructions {
  private doorways: StaticArray<bool> = new StaticArray<bool>(cellCount);
  /** How many of the level's boxes have farther to go when this cell is blocked. */
  private detours: StaticArray<u16> = new StaticArray<u16>(cellCount);

  /** The board must be empty. */
  constructor() {
    for (let at = 0; at < floorCount; at++) this.doorways[floors[at]] = !isGoal(floors[at]) && isDoorway(floors[at]);
    if (floorCount <= MOST_FLOOR) this.countDetours();
  }

  appraise(traits: Traits): void {
    const doorways = this.doorways;
    const detours = this.detours;
    let blockedDoors = 0;
    let obstruction = 0;
    for (let box = 0; box < boxCount; box++) {
      blockedDoors += i32(doorways[boxes[box]]);
      obstruction += detours[boxes[box]];
    }
    traits.blockedDoors = blockedDoors;
    traits.obstruction = obstruction;
  }

  private countDetours(): void {
    const direct = new StaticArray<u16>(boxCount);
    pullFromGoals();
    for (let box = 0; box < boxCount; box++) direct[box] = pushesToCell(starts[box]);
    for (let at = 0; at < floorCount; at++) {
      const cell = floors[at];
      if (isGoal(cell)) continue;
      drop(cell);
      pullFromGoals();
      for (let box = 0; box < boxCount; box++) {
        if (starts[box] !== cell && pushesToCell(starts[box]) > direct[box]) this.detours[cell]++;
      }
      lift(cell);
    }
  }
}
