// The rules in force, and the numbers of the game that belong to no list. Like all of the kernel's state they are in
// static memory, never in globals, so a snapshot is one copy.
import { Feature, Happening } from '../terms';

@unmanaged
class Rules {
  features: i32 = 0;
  hives: i32 = 0;
  /** The most snipes and ghosts together. */
  cap: i32 = 0;
  lives: i32 = 0;
  accuracy: i32 = 0;
  biteMask: i32 = 0;

  @inline has(feature: Feature): bool {
    return (this.features & feature) !== 0;
  }
}

@unmanaged
class Progress {
  /** The frame that is on show and will be played next. */
  frame: u16 = 0;
  score: i16 = 0;
  outcome: i32 = 0;
  snipeKills: i32 = 0;
  ghostKills: i32 = 0;
  freeSlots: i32 = 0;
  /** Wall cells still standing. */
  walls: i32 = 0;
  /** A bit for each `Happening` of the last frame. */
  happenings: i32 = 0;
  /** As much of the last frame's input byte as was acted on, which is what the original's recorder keeps. */
  heeded: i32 = 0;

  @inline note(happening: Happening): void {
    this.happenings |= 1 << happening;
  }
}

@unmanaged
class Player {
  cell: i32 = 0;
  lives: i32 = 0;
  life: i32 = 0;
  moveTimer: i32 = 0;
  fireTimer: i32 = 0;
  /** What has been saved up towards a vertical stride, when those are slowed. */
  credit: i32 = 0;
}

export const rules: Rules = changetype<Rules>(memory.data(offsetof<Rules>()));
export const game: Progress = changetype<Progress>(memory.data(offsetof<Progress>()));
export const player: Player = changetype<Player>(memory.data(offsetof<Player>()));
