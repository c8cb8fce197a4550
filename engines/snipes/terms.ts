// What the kernel and its host agree on. This file is both TypeScript and AssemblyScript.

export const COLUMNS = 128;
export const ROWS = 120;
export const SLOTS = 253;
export const MOST_SHOTS = 51;

/** Bit 7 of an input byte. The rest is a move plus nine times a fire, each 0 for none or else a direction plus 1. */
export const BOOST = 0x80;
export const CHOICES = 9;

/** The switches in which levels and rulesets differ. */
export enum Feature {
  Ghosts = 1,
  Bounce = 2,
  DeadlyWalls = 4,
  BreakableWalls = 8,
  /** Spears do not harm hives. */
  ToughHives = 16,
  /** Whatever blocks the player is as deadly as a wall. */
  DeadlyBumps = 32,
  /** A diagonal stride crosses two columns on every third row. */
  WideRows = 64,
  SkewedShots = 128,
  SlowVertical = 256,
}

export enum Outcome {
  Playing,
  Won,
  Lost,
}

/** What can happen in a frame, as bit numbers. */
export enum Happening {
  BulletFired,
  SpearFired,
  Bounced,
  WallBroken,
  Hatched,
  GhostRaised,
  SnipeKilled,
  GhostKilled,
  HiveKilled,
  Bitten,
  PlayerShot,
  PlayerCrashed,
  Returned,
  Won,
  Lost,
}

export enum Kind {
  Hives,
  Snipes,
  Ghosts,
  Shots,
  Explosions,
}

/** The numbers that can be read from a game. */
export enum Gauge {
  Frame,
  RandomA,
  RandomB,
  Score,
  Lives,
  X,
  Y,
  SnipeKills,
  GhostKills,
  FreeSlots,
  Walls,
  Outcome,
  Life,
  MoveTimer,
  FireTimer,
  Credit,
  Heeded,
}

export enum Life {
  Alive,
  Exploding,
  Gone,
}
