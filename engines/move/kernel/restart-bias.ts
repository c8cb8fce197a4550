// How each restart of a packing search changes its heuristics. A search that starts badly seldom recovers, so many
// short attempts that rank moves differently solve levels that one long one does not.
import { mix } from './board';
import { Traits } from './traits';

/** The trait that an attempt ranks above the packing order. */
const enum Priority {
  Packing,
  OneRegion,
  OpenDoors,
  ClearWays,
  Nearness,
  Count,
}

const NOISE_RANGE: i32 = 16;
const PUSHES_A_STAGE: i32 = 8;
const DETOURS_A_STAGE: i32 = 2;

export class RestartBias {
  private random: u64;
  private priority: i32;
  private isNoisy: bool;
  private ignoresDoors: bool;
  private ignoresWays: bool;
  private ignoresStranded: bool;
  private ignoresDistance: bool;

  /** Attempt 0 leaves the heuristics unchanged. */
  constructor(attempt: i32) {
    const randomBits = attempt === 0 ? 0 : mix(attempt);
    this.random = randomBits;
    this.priority = attempt % Priority.Count;
    this.isNoisy = (randomBits & 3) !== 0;
    this.ignoresDoors = ((randomBits >> 2) & 3) === 1;
    this.ignoresWays = ((randomBits >> 4) & 3) === 1;
    this.ignoresStranded = ((randomBits >> 6) & 3) === 1;
    this.ignoresDistance = ((randomBits >> 8) & 1) === 1;
  }

  /** Pushes to add to a planner's move, so that it finds another order. */
  noise(): i32 {
    if (!this.isNoisy) return 0;
    this.random = mix(this.random);
    return i32(this.random) & (NOISE_RANGE - 1);
  }

  adjust(traits: Traits): void {
    if (this.ignoresStranded) traits.stranded = 0;
    if (this.priority === Priority.OneRegion) traits.stranded += traits.regions;
    else if (this.priority === Priority.OpenDoors) traits.stranded += traits.blockedDoors;
    else if (this.priority === Priority.ClearWays) traits.stranded += traits.obstruction / DETOURS_A_STAGE;
    else if (this.priority === Priority.Nearness) traits.blockedDoors = traits.distance / PUSHES_A_STAGE;
    if (this.ignoresDoors && this.priority !== Priority.Nearness) traits.blockedDoors = 0;
    if (this.ignoresWays) traits.obstruction = 0;
    if (this.ignoresDistance) traits.distance = this.noise();
  }
}
