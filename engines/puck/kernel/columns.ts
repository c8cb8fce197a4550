// Ships and cards are kept as columns: each field has a word for every slot, so four neighbours load as one vector.
// A reference is the address of its slot's word in the first column. `T` is `i32` for one slot, and `v128` for four.
// TypeScript allows a decorator on only one of a pair of accessors. The optimiser inlines the setters anyway.
import { SLOTS } from '../codes';
import { CardRow, ShipRow } from './rows';

export const COLUMN_BYTES: usize = 4 * SLOTS;
export const SHIPS_BYTES: usize = SLOTS * offsetof<ShipRow>();
export const CARDS_BYTES: usize = SLOTS * offsetof<CardRow>();

@unmanaged
export class Columns {
  @inline get at(): usize {
    return changetype<usize>(this);
  }
}

/** Zeroes one slot's word in each column of a table. */
export function clearRow(row: Columns, tableBytes: usize): void {
  for (let column: usize = 0; column < tableBytes; column += COLUMN_BYTES) store<i32>(row.at + column, 0);
}

// biome-ignore format: a table
@unmanaged
export class ShipColumns<T> extends Columns {
  @inline get turnRate(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('turnRate')); }
  set turnRate(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('turnRate')); }
  @inline get acceleration(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('acceleration')); }
  set acceleration(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('acceleration')); }
  @inline get deceleration(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('deceleration')); }
  set deceleration(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('deceleration')); }
  @inline get maxSpeed(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('maxSpeed')); }
  set maxSpeed(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('maxSpeed')); }
  @inline get warpCost(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('warpCost')); }
  set warpCost(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('warpCost')); }
  @inline get recharge(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('recharge')); }
  set recharge(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('recharge')); }
  @inline get maxFuel(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('maxFuel')); }
  set maxFuel(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('maxFuel')); }
  @inline get maxShield(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('maxShield')); }
  set maxShield(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('maxShield')); }
  @inline get maxDamage(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('maxDamage')); }
  set maxDamage(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('maxDamage')); }
  @inline get repairRate(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('repairRate')); }
  set repairRate(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('repairRate')); }
  @inline get mass(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('mass')); }
  set mass(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('mass')); }
  @inline get beamStrength(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('beamStrength')); }
  set beamStrength(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('beamStrength')); }
  @inline get beamReach(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('beamReach')); }
  set beamReach(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('beamReach')); }
  @inline get engineCooling(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('engineCooling')); }
  set engineCooling(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('engineCooling')); }
  @inline get maxEngineHeat(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('maxEngineHeat')); }
  set maxEngineHeat(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('maxEngineHeat')); }
  @inline get weaponCooling(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('weaponCooling')); }
  set weaponCooling(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('weaponCooling')); }
  @inline get maxWeaponHeat(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('maxWeaponHeat')); }
  set maxWeaponHeat(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('maxWeaponHeat')); }
  @inline get cloakCost(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('cloakCost')); }
  set cloakCost(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('cloakCost')); }
  @inline get torpedoDamage(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('torpedoDamage')); }
  set torpedoDamage(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('torpedoDamage')); }
  @inline get torpedoSpeed(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('torpedoSpeed')); }
  set torpedoSpeed(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('torpedoSpeed')); }
  @inline get torpedoFuse(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('torpedoFuse')); }
  set torpedoFuse(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('torpedoFuse')); }
  @inline get torpedoCost(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('torpedoCost')); }
  set torpedoCost(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('torpedoCost')); }
  @inline get phaserDamage(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('phaserDamage')); }
  set phaserDamage(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('phaserDamage')); }
  @inline get phaserCost(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('phaserCost')); }
  set phaserCost(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('phaserCost')); }
  @inline get phaserTicks(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('phaserTicks')); }
  set phaserTicks(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('phaserTicks')); }
  @inline get plasmaDamage(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('plasmaDamage')); }
  set plasmaDamage(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('plasmaDamage')); }
  @inline get plasmaFuse(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('plasmaFuse')); }
  set plasmaFuse(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('plasmaFuse')); }
  @inline get plasmaCost(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('plasmaCost')); }
  set plasmaCost(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('plasmaCost')); }
  @inline get slot(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('slot')); }
  set slot(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('slot')); }
  @inline get status(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('status')); }
  set status(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('status')); }
  @inline get team(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('team')); }
  set team(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('team')); }
  @inline get kind(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('kind')); }
  set kind(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('kind')); }
  @inline get shieldCost(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('shieldCost')); }
  set shieldCost(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('shieldCost')); }
  @inline get flags(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('flags')); }
  set flags(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('flags')); }
  @inline get hostile(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('hostile')); }
  set hostile(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('hostile')); }
  @inline get x(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('x')); }
  set x(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('x')); }
  @inline get y(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('y')); }
  set y(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('y')); }
  @inline get dir(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('dir')); }
  set dir(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('dir')); }
  @inline get speed(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('speed')); }
  set speed(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('speed')); }
  @inline get wantDir(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('wantDir')); }
  set wantDir(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('wantDir')); }
  @inline get wantSpeed(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('wantSpeed')); }
  set wantSpeed(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('wantSpeed')); }
  @inline get subDir(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('subDir')); }
  set subDir(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('subDir')); }
  @inline get subSpeed(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('subSpeed')); }
  set subSpeed(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('subSpeed')); }
  @inline get fuel(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('fuel')); }
  set fuel(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('fuel')); }
  @inline get shield(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('shield')); }
  set shield(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('shield')); }
  @inline get damage(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('damage')); }
  set damage(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('damage')); }
  @inline get subShield(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('subShield')); }
  set subShield(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('subShield')); }
  @inline get subDamage(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('subDamage')); }
  set subDamage(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('subDamage')); }
  @inline get engineHeat(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('engineHeat')); }
  set engineHeat(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('engineHeat')); }
  @inline get weaponHeat(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('weaponHeat')); }
  set weaponHeat(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('weaponHeat')); }
  @inline get engineRest(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('engineRest')); }
  set engineRest(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('engineRest')); }
  @inline get weaponRest(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('weaponRest')); }
  set weaponRest(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('weaponRest')); }
  @inline get timer(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('timer')); }
  set timer(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('timer')); }
  @inline get quitTimer(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('quitTimer')); }
  set quitTimer(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('quitTimer')); }
  @inline get refitTimer(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('refitTimer')); }
  set refitTimer(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('refitTimer')); }
  @inline get cloakPhase(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('cloakPhase')); }
  set cloakPhase(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('cloakPhase')); }
  @inline get age(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('age')); }
  set age(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('age')); }
  @inline get lastShotAge(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('lastShotAge')); }
  set lastShotAge(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('lastShotAge')); }
  @inline get beamTarget(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('beamTarget')); }
  set beamTarget(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('beamTarget')); }
  @inline get lockTarget(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('lockTarget')); }
  set lockTarget(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('lockTarget')); }
  @inline get planet(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('planet')); }
  set planet(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('planet')); }
  @inline get hasPlasma(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('hasPlasma')); }
  set hasPlasma(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('hasPlasma')); }
  @inline get tubes(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('tubes')); }
  set tubes(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('tubes')); }
  @inline get phaserBusy(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('phaserBusy')); }
  set phaserBusy(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('phaserBusy')); }
  @inline get phaserResult(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('phaserResult')); }
  set phaserResult(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('phaserResult')); }
  @inline get phaserDir(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('phaserDir')); }
  set phaserDir(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('phaserDir')); }
  @inline get phaserTarget(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('phaserTarget')); }
  set phaserTarget(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('phaserTarget')); }
  @inline get phaserDue(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('phaserDue')); }
  set phaserDue(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('phaserDue')); }
  @inline get kills(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('kills')); }
  set kills(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('kills')); }
  @inline get cause(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('cause')); }
  set cause(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('cause')); }
  @inline get killer(): T { return load<T>(this.at, SLOTS * offsetof<ShipRow>('killer')); }
  set killer(to: T) { store<T>(this.at, to, SLOTS * offsetof<ShipRow>('killer')); }
}

// biome-ignore format: a table
@unmanaged
export class CardColumns<T> extends Columns {
  @inline get markX(): T { return load<T>(this.at, SLOTS * offsetof<CardRow>('markX')); }
  set markX(to: T) { store<T>(this.at, to, SLOTS * offsetof<CardRow>('markX')); }
  @inline get markY(): T { return load<T>(this.at, SLOTS * offsetof<CardRow>('markY')); }
  set markY(to: T) { store<T>(this.at, to, SLOTS * offsetof<CardRow>('markY')); }
  @inline get wasAlive(): T { return load<T>(this.at, SLOTS * offsetof<CardRow>('wasAlive')); }
  set wasAlive(to: T) { store<T>(this.at, to, SLOTS * offsetof<CardRow>('wasAlive')); }
  @inline get sittingOut(): T { return load<T>(this.at, SLOTS * offsetof<CardRow>('sittingOut')); }
  set sittingOut(to: T) { store<T>(this.at, to, SLOTS * offsetof<CardRow>('sittingOut')); }
  @inline get goals(): T { return load<T>(this.at, SLOTS * offsetof<CardRow>('goals')); }
  set goals(to: T) { store<T>(this.at, to, SLOTS * offsetof<CardRow>('goals')); }
  @inline get assists(): T { return load<T>(this.at, SLOTS * offsetof<CardRow>('assists')); }
  set assists(to: T) { store<T>(this.at, to, SLOTS * offsetof<CardRow>('assists')); }
  @inline get seconds(): T { return load<T>(this.at, SLOTS * offsetof<CardRow>('seconds')); }
  set seconds(to: T) { store<T>(this.at, to, SLOTS * offsetof<CardRow>('seconds')); }
  @inline get wantsNewGame(): T { return load<T>(this.at, SLOTS * offsetof<CardRow>('wantsNewGame')); }
  set wantsNewGame(to: T) { store<T>(this.at, to, SLOTS * offsetof<CardRow>('wantsNewGame')); }
}
