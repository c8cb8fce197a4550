// Which levels are in the calculator. Solving one purges it, and {LdLvl} brings more.
import type { Collection, Level } from '../../engines/move/level';
import { RAM_BYTES } from '../../hardware/hp48sx/devices/memory';
import type { Json } from '../../hardware/rig/base/json';
import type { Usage } from '../../hardware/rig/contract/rom';

export type MemoryKind = 'card' | 'stock';
type Rows = readonly string[];

const SHIPPED_LEVELS = 3;
const LEVEL_BYTES = 700;
/** The manual's 7K, less its three levels. */
const PROGRAM_BYTES: number = 7 * 1024 - SHIPPED_LEVELS * LEVEL_BYTES;
/** About what the operating system keeps for itself. */
const SYSTEM_BYTES = 2600;
const STOCK_LEVELS: number = Math.floor((RAM_BYTES - SYSTEM_BYTES - PROGRAM_BYTES) / LEVEL_BYTES);

/** `1-3 7`. */
function ranges(numbers: readonly number[]): string {
  const parts = numbers.map((number, at) => {
    if (numbers[at - 1] !== number - 1) return ` ${number}`;
    return numbers[at + 1] === number + 1 ? '' : `-${number}`;
  });
  return parts.join('').trim();
}

export class LevelMemory {
  readonly state: { changes: Record<number, Rows | null>; used: number[] } = {
    /** What differs from the start: a fetched level's rows, or null for a purged one. */
    changes: {},
    /** The levels read from the collection, for the reel's pin. */
    used: [],
  };
  private readonly shipped: readonly number[];

  /** A stock calculator also holds the level that the reel starts on, so that every reel starts in play. */
  constructor(
    readonly collection: Collection,
    private readonly kind: MemoryKind,
    firstLevel: number,
  ) {
    this.shipped = [1, 2, SHIPPED_LEVELS, firstLevel].filter((number) => number <= collection.levels.length);
  }

  /** The level as the collection has it. */
  original(number: number): Level | undefined {
    const level = this.collection.levels[number - 1];
    if (level && this.state.used.at(-1) !== number) this.state.used.push(number);
    return level;
  }

  find(number: number): Pick<Level, 'rows' | 'error'> | undefined {
    const rows = this.state.changes[number];
    if (rows !== undefined) return rows ? { rows } : undefined;
    return this.kind === 'card' || this.shipped.includes(number) ? this.original(number) : undefined;
  }

  purge(number: number): void {
    this.state.changes[number] = null;
  }

  /** Says whether there was room. */
  store(number: number, rows: Rows): boolean {
    if (this.kind === 'stock' && this.heldInStock().add(number).size > STOCK_LEVELS) return false;
    this.state.changes[number] = Object.freeze([...rows]);
    return true;
  }

  /** How many levels the calculator holds. */
  count(): number {
    if (this.kind === 'stock') return this.heldInStock().size;
    const { length } = this.collection.levels;
    const purged = this.changed(false).filter((number) => number <= length);
    return length - purged.length + this.changed(true).filter((number) => number > length).length;
  }

  /** It leaves out the size of the collection, so that adding a level to a file changes no digest. */
  describe(): Json {
    return { kind: this.kind, purged: ranges(this.changed(false)), fetched: ranges(this.changed(true)) };
  }

  usage(): Usage {
    const { levels } = this.collection;
    const { used } = this.state;
    return {
      used: used.map((number) => levels[number - 1].rows),
      ahead: this.rowsAfter(used.at(-1) ?? 0),
    };
  }

  private *rowsAfter(number: number): Generator<Rows> {
    for (const level of this.collection.levels.slice(number)) yield level.rows;
  }

  private changed(isPresent: boolean): number[] {
    const numbers = Object.keys(this.state.changes).map(Number);
    return numbers.filter((number) => (this.state.changes[number] !== null) === isPresent);
  }

  private heldInStock(): Set<number> {
    return new Set([...this.shipped.filter((number) => this.state.changes[number] !== null), ...this.changed(true)]);
  }
}
