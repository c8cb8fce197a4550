// One player slot, and four side by side. Their fields are listed in rows.ts.
import { Flag, FULL_BEAM_RANGE, ShipClass, Status } from '../codes';
import { ShipColumns } from './columns';
import { squared } from './directions';
import { vectorOf } from './lanes';

export const LOCKS: i32 = Flag.shipLock | Flag.planetLock;
export const BEAM: i32 = Flag.beamOn | Flag.pressing;

const ALIVE: v128 = vectorOf(Status.alive);

@unmanaged
export class Ship extends ShipColumns<i32> {
  /** Itself, as a set of slots. */
  @inline get bit(): u32 {
    return 1 << this.slot;
  }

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

/** The four slots from a multiple of four, a lane each. Its tests give masks. */
@unmanaged
export class Quad extends ShipColumns<v128> {
  @inline get first(): i32 {
    return this.shipIn(0).slot;
  }

  @inline get isAlive(): v128 {
    return i32x4.eq(this.status, ALIVE);
  }

  @inline shipIn(lane: i32): Ship {
    return changetype<Ship>(this.at + 4 * lane);
  }

  /** For one flag only. Its bit is moved up to the sign, and spread from there. */
  @inline has(flag: Flag): v128 {
    return i32x4.shr_s(i32x4.shl(this.flags, clz<i32>(flag)), 31);
  }
}
