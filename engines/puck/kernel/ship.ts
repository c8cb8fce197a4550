// One player slot. Every field is a 32-bit word, which is how the host reads it.
import { Flag, FULL_BEAM_RANGE, ShipClass, Status } from '../codes';
import { Stats } from './classes';
import { squared } from './directions';

export const LOCKS: i32 = Flag.shipLock | Flag.planetLock;
export const BEAM: i32 = Flag.beamOn | Flag.pressing;
/** `subSpeed`, `subDir`, `subShield` and `subDamage` accumulate in thousandths. */
export const THOUSAND: i32 = 1000;

@unmanaged
export class Ship extends Stats {
  slot: i32 = 0;
  status: i32 = 0;
  team: i32 = 0;
  /** The class that it is shown as. */
  kind: i32 = 0;
  flags: i32 = 0;
  hostile: i32 = 0;
  x: i32 = 0;
  y: i32 = 0;
  dir: i32 = 0;
  speed: i32 = 0;
  wantDir: i32 = 0;
  wantSpeed: i32 = 0;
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

  @inline get isAlive(): bool {
    return this.status === Status.alive;
  }

  @inline get isStarbase(): bool {
    return this.kind === ShipClass.sb;
  }

  /** Quirk: the reach is a 32-bit float, so a scout's 70% comes to just under 4,200. */
  @inline get beamRange(): f64 {
    return <f64>FULL_BEAM_RANGE * <f64>(<f32>(<f64>this.beamReach / 100));
  }

  @inline has(flags: i32): bool {
    return (this.flags & flags) !== 0;
  }

  @inline raise(flags: i32): void {
    this.flags |= flags;
  }

  @inline clear(flags: i32): void {
    this.flags &= ~flags;
  }

  @inline face(dir: i32): void {
    this.dir = this.wantDir = dir;
  }

  @inline stop(): void {
    this.speed = this.wantSpeed = 0;
  }

  @inline moveTo(x: i32, y: i32): void {
    this.x = x;
    this.y = y;
  }

  @inline fillUp(): void {
    this.fuel = this.maxFuel;
    this.shield = this.maxShield;
  }

  @inline distanceTo(x: i32, y: i32): f64 {
    return sqrt(squared(x - this.x, y - this.y));
  }

  @inline isBeaming(slot: i32): bool {
    return this.has(Flag.beamOn) && this.beamTarget === slot;
  }

  /** Independents fight nobody. Between two teams, it takes only one side to be hostile. */
  @inline isEnemyOf(team: i32, hostile: i32): bool {
    return this.team !== team && this.team * team !== 0 && (this.hostile | hostile) !== 0;
  }
}
