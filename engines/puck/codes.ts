// The numbers that the kernels and their host share. This file is both AssemblyScript and TypeScript.

export const SLOTS = 32;
/** Slots below this are for skaters. */
export const SKATER_SLOTS = 12;
export const PUCK = 16;
export const ANNOUNCER = 17;
export const NOBODY = -1;

export const PLANETS = 40;
export const TORPEDOES_A_SHIP = 8;
/** Projectiles are numbered slot * 8 + tube for torpedoes, then from here by slot for plasmas. */
export const FIRST_PLASMA = 256;
export const PROJECTILES = 288;

export const TICKS_A_SECOND = 10;
export const PERIOD_SECONDS = 1200;
export const PERIODS = 3;
export const GOAL_CALLS = 11;
export const CHATTER_LINES = 16;

/** Units a tick at warp 1. */
export const WARP = 20;
export const PHASER_RANGE_A_POINT = 60;
export const FULL_BEAM_RANGE = 6000;
export const SHOT_SPEED = 40;
/** A beam stops a puck that is slower than this, and deflects any other. */
export const TOO_FAST_TO_STOP = 13;
export const SHOT_RANGE = 3000;

export enum Team {
  independent = 0,
  federation = 1,
  romulan = 2,
  klingon = 4,
  orion = 8,
}

export enum ShipClass {
  sc,
  dd,
  ca,
  bb,
  as,
  sb,
  ga,
}

export enum Status {
  free,
  waiting,
  alive,
  exploding,
  dead,
}

/** The values are those of Netrek's protocol, as are the teams, classes, statuses and causes. */
export enum Flag {
  shields = 0x1,
  repairing = 0x2,
  orbiting = 0x8,
  cloaked = 0x10,
  weaponsHot = 0x20,
  enginesHot = 0x40,
  shipLock = 0x4000,
  planetLock = 0x8000,
  beamOn = 0x400000,
  pressing = 0x800000,
}

export enum Alert {
  green = 0x800,
  yellow = 0x1000,
  red = 0x2000,
}

export enum Cause {
  none = 0,
  quit = 1,
  torpedo = 2,
  phaser = 3,
  planet = 4,
  blast = 5,
  /** The referee's own explosions are put down to this too. */
  plasma = 11,
}

export enum Flight {
  free,
  moving,
  exploding,
  detonated,
  cancelled,
}

export enum PhaserResult {
  off = 0,
  ship = 1,
  miss = 2,
  plasma = 4,
}

export enum PlanetFlag {
  repair = 0x10,
  fuel = 0x20,
  home = 0x100,
}

/** What a player can tell a ship. */
export enum Order {
  speed,
  course,
  shields,
  repair,
  cloak,
  tractor,
  pressor,
  beamoff,
  orbit,
  lockship,
  lockplanet,
  torp,
  plasma,
  phaser,
  det,
  detown,
  refit,
  quit,
  enter,
}

/** What a message can ask of Puck, the robot that is both the puck and the referee. */
export enum Mail {
  other,
  help,
  stat,
  version,
  score,
  sitout,
  goalie,
  ungoalie,
  newgame,
  eject,
}

/** The ten compile-time switches of the original. */
export enum Switch {
  SOCCER_SHOOT = 0x1,
  HAVE_GOALIE = 0x2,
  WALL_BOUNCE = 0x4,
  GOAL_CLEAR = 0x8,
  NEWGAME_RESET = 0x10,
  NO_BRUTALITY = 0x20,
  ALLOW_EJECT = 0x40,
  SHORT_GAME = 0x80,
  ANNOUNCER = 0x100,
  OFFSIDE = 0x200,
}

/** What the kernel reports, each with up to three numbers. The vectors list the calls up to `game_end`. */
export enum Call {
  drop,
  faceoff_in,
  faceoff_win,
  shot,
  deflect,
  possession,
  boing,
  goal,
  offside,
  violation,
  sitout,
  back,
  goalie,
  ungoalie,
  newgame,
  period_cut,
  period_end,
  game_end,
  rules,
  score,
  result,
  time_left,
  cheer,
  chatter,
  asked,
  refused,
  vote,
  eject,
  join,
  leave,
  death,
  shutdown,
}

/** The side of a goal that the puck has bounced off. */
export enum Side {
  left,
  right,
  top,
  bottom,
}

export enum Refusal {
  team,
  slot,
  starbase,
  refit,
  already_out,
  post_taken,
  too_far_up,
  not_goalie,
  not_team_mate,
  voted,
}
