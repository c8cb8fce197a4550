// Read-only views of the kernel's records. Each list names a record's words in the order that the kernel declares them.

// biome-ignore format: grouped as in the kernel
export const STATS_FIELDS = [
  'turnRate', 'acceleration', 'deceleration', 'maxSpeed', 'warpCost', 'recharge', 'maxFuel', 'maxShield', 'maxDamage',
  'repairRate', 'mass', 'beamStrength', 'beamReach', 'engineCooling', 'maxEngineHeat', 'weaponCooling', 'maxWeaponHeat',
  'cloakCost', 'torpedoDamage', 'torpedoSpeed', 'torpedoFuse', 'torpedoCost', 'phaserDamage', 'phaserCost',
  'phaserTicks', 'plasmaDamage', 'plasmaFuse', 'plasmaCost',
] as const;

// biome-ignore format: grouped as in the kernel
export const SHIP_FIELDS = [
  'slot', 'status', 'team', 'kind', 'flags', 'hostile', 'x', 'y', 'dir', 'speed', 'wantDir', 'wantSpeed', 'subDir',
  'subSpeed', 'fuel', 'shield', 'damage', 'subShield', 'subDamage', 'engineHeat', 'weaponHeat', 'engineRest',
  'weaponRest', 'timer', 'quitTimer', 'refitTimer', 'cloakPhase', 'age', 'lastShotAge', 'beamTarget', 'lockTarget',
  'planet', 'hasPlasma', 'tubes', 'phaserBusy', 'phaserResult', 'phaserDir', 'phaserTarget', 'phaserDue', 'kills',
  'cause', 'killer',
] as const;

// biome-ignore format: grouped as in the kernel
export const WORLD_FIELDS = [
  'tick', 'random', 'inUse', 'robots', 'planets', 'isHockey',
  'followsManual', 'persec', 'switches', 'allowsStarbases', 'hasFixes', 'gameLimit',
  'games', 'period', 'clock', 'faceoff', 'shotClock', 'shooter', 'lastX', 'lastY', 'chatOdds', 'offsideTeam', 'letters',
] as const;

// biome-ignore format: one line
export const CARD_FIELDS = ['markX', 'markY', 'wasAlive', 'sittingOut', 'goals', 'assists', 'seconds', 'wantsNewGame'] as const;
// biome-ignore format: one line
export const PROJECTILE_FIELDS = ['status', 'x', 'y', 'dir', 'speed', 'fuse', 'power', 'team', 'hostile', 'detonator'] as const;
export const SQUAD_FIELDS = ['goals', 'holder', 'previousHolder', 'goalie', 'goaliesKind'] as const;
export const PLANET_FIELDS = ['x', 'y', 'owner', 'flags', 'armies'] as const;
export const LETTER_FIELDS = ['sender', 'request', 'target'] as const;

type View<Fields extends readonly string[]> = Readonly<Record<Fields[number], number>>;

export type Ship = View<typeof STATS_FIELDS> & View<typeof SHIP_FIELDS>;
export type World = View<typeof WORLD_FIELDS>;
export type Card = View<typeof CARD_FIELDS>;
export type Projectile = View<typeof PROJECTILE_FIELDS>;
export type Squad = View<typeof SQUAD_FIELDS>;
export type Planet = View<typeof PLANET_FIELDS>;
export type Letter = View<typeof LETTER_FIELDS>;

export type ViewMaker<T> = (words: Int32Array, address: number) => T;

interface Placed {
  readonly words: Int32Array;
  readonly at: number;
}

/** Makes views of one kind of record. A view is live: it shows the kernel's memory as it is now. */
export function viewMaker<Fields extends readonly string[]>(fields: Fields): ViewMaker<View<Fields>> {
  class Viewed implements Placed {
    constructor(
      readonly words: Int32Array,
      readonly at: number,
    ) {}
  }
  fields.forEach((name, index) => {
    Object.defineProperty(Viewed.prototype, name, {
      get(this: Placed): number {
        return this.words[this.at + index];
      },
      set(this: Placed, value: number): void {
        this.words[this.at + index] = value;
      },
    });
  });
  return (words, address) => new Viewed(words, address / words.BYTES_PER_ELEMENT) as unknown as View<Fields>;
}

/** A plain copy of some of a record's fields. */
export function picked<Name extends string>(
  record: Readonly<Record<Name, number>>,
  names: readonly Name[],
): Record<Name, number> {
  const copy = {} as Record<Name, number>;
  for (const name of names) copy[name] = record[name];
  return copy;
}
