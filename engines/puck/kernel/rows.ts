// The fields of a ship and of a card, in the order of their columns. The host gets their names from these classes.

/** Every ship has a copy of its class's row, which Puck edits. */
@unmanaged
export class Stats {
  turnRate: i32 = 0;
  /** Thousandths of a warp a tick. */
  acceleration: i32 = 0;
  deceleration: i32 = 0;
  maxSpeed: i32 = 0;
  warpCost: i32 = 0;
  recharge: i32 = 0;
  maxFuel: i32 = 0;
  maxShield: i32 = 0;
  maxDamage: i32 = 0;
  /** Thousandths of a point a tick. */
  repairRate: i32 = 0;
  mass: i32 = 0;
  beamStrength: i32 = 0;
  /** Per cent of the full range. */
  beamReach: i32 = 0;
  engineCooling: i32 = 0;
  maxEngineHeat: i32 = 0;
  weaponCooling: i32 = 0;
  maxWeaponHeat: i32 = 0;
  cloakCost: i32 = 0;
  torpedoDamage: i32 = 0;
  torpedoSpeed: i32 = 0;
  torpedoFuse: i32 = 0;
  torpedoCost: i32 = 0;
  phaserDamage: i32 = 0;
  phaserCost: i32 = 0;
  phaserTicks: i32 = 0;
  plasmaDamage: i32 = 0;
  plasmaFuse: i32 = 0;
  plasmaCost: i32 = 0;
}

@unmanaged
export class ShipRow extends Stats {
  slot: i32 = 0;
  status: i32 = 0;
  team: i32 = 0;
  /** The class that it is shown as. */
  kind: i32 = 0;
  /** The trait of that class, copied here so that four ships' load as one vector. */
  shieldCost: i32 = 0;
  flags: i32 = 0;
  hostile: i32 = 0;
  x: i32 = 0;
  y: i32 = 0;
  dir: i32 = 0;
  speed: i32 = 0;
  wantDir: i32 = 0;
  wantSpeed: i32 = 0;
  /** These two accumulate in thousandths, as do `subShield` and `subDamage`. */
  subDir: i32 = 0;
  subSpeed: i32 = 0;
  fuel: i32 = 0;
  shield: i32 = 0;
  damage: i32 = 0;
  subShield: i32 = 0;
  subDamage: i32 = 0;
  engineHeat: i32 = 0;
  weaponHeat: i32 = 0;
  /** Ticks until what has overheated works again. */
  engineRest: i32 = 0;
  weaponRest: i32 = 0;
  /** Ticks left of exploding, or of being dead. */
  timer: i32 = 0;
  quitTimer: i32 = 0;
  refitTimer: i32 = 0;
  cloakPhase: i32 = 0;
  age: i32 = 0;
  lastShotAge: i32 = 0;
  beamTarget: i32 = 0;
  lockTarget: i32 = 0;
  /** The planet that it orbits or is locked on. */
  planet: i32 = 0;
  hasPlasma: i32 = 0;
  /** A bit for each torpedo tube in use, and one above them for the plasma. */
  tubes: i32 = 0;
  phaserBusy: i32 = 0;
  phaserResult: i32 = 0;
  phaserDir: i32 = 0;
  /** The ship struck, or the owner of the plasma struck. */
  phaserTarget: i32 = 0;
  phaserDue: i32 = 0;
  /** In hundredths. */
  kills: i32 = 0;
  cause: i32 = 0;
  /** A slot, or a planet if that was the cause. */
  killer: i32 = 0;
}

/** What Puck keeps about a skater. */
@unmanaged
export class CardRow {
  /** Where it was last seen alive. An x of 0 means nowhere. */
  markX: i32 = 0;
  markY: i32 = 0;
  wasAlive: i32 = 0;
  sittingOut: i32 = 0;
  goals: i32 = 0;
  assists: i32 = 0;
  seconds: i32 = 0;
  wantsNewGame: i32 = 0;
}
