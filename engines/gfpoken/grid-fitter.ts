// Fits a candidate grid to the balls fired so far, by simulated annealing, and chooses the balls to fire next. A rival
// is another grid that fits them too. It knows only what a player knows.
import { type Pick, seededPick } from '../random';
import { findWitnessAtRandom } from './check';
import { allPorts, areSame, type Grid, type Size } from './grid';
import { FLOOR, piecesIn, type Rules, usesLoopRule } from './pieces';
import { anneal, searchPairs } from './search';
import { fire, type Shot, seenExitOf } from './tracer';

/** What a player is told at the start. */
export interface Puzzle extends Size {
  readonly rules: Rules;
  /** How many pieces of each kind are hidden. */
  readonly tray: readonly number[];
}

/** Temperatures, on the scale of the kernel's costs. */
const HOT = 9;
const HOTTEST = 30;
const DEGREES_A_SHOT = 150;
export const COLD = 3;

const RIVALS_WANTED = 8;
const RIVAL_MOVES = 600;
const RIVAL_PAIRS = 200;
const RIVAL_WALKS = 16;
const RIVAL_WALK_BALLS = 150;

export class GridFitter {
  readonly detect: boolean;
  readonly pick: Pick = seededPick(1);
  /** The balls that the candidate must explain. */
  shots: Shot[] = [];
  /** The best idea of the grid before those balls, followed by the pieces that have no square yet. */
  private readonly candidate: Uint8Array;
  private readonly cells: number;

  constructor(readonly puzzle: Puzzle) {
    const pieces = piecesIn(puzzle.tray);
    this.cells = puzzle.width * puzzle.height;
    this.detect = usesLoopRule(puzzle.rules, pieces);
    this.candidate = new Uint8Array(this.cells + pieces.length);
    this.candidate.set(pieces, this.cells);
  }

  /** On a small board one move changes most balls' exits, so it takes a higher temperature to accept any move. */
  startingTemperature(): number {
    return Math.min(HOTTEST, Math.max(HOT, (DEGREES_A_SHOT * this.shots.length) / (this.cells * this.cells)));
  }

  /** Anneals the candidate, and says whether it explains every ball. */
  refine(moves: number, firstTemperature: number, lastTemperature: number): boolean {
    return this.fit(this.candidate, moves, firstTemperature, lastTemperature);
  }

  /** The candidate as it is after the balls have rolled through it. */
  guess(): Grid {
    return this.afterShots(this.candidate);
  }

  /** Empties `shots`. The candidate becomes the grid as it is after them. */
  forget(): void {
    this.candidate.set(this.guess().codes);
    this.shots = [];
  }

  /** The ports of balls that tell the candidate from its rivals, or none if this many tries find no rival. */
  distinguishingBalls(tries: number): readonly number[] {
    const guess = this.guess();
    const rivals: Grid[] = [];
    let shortest: readonly number[] = [];
    for (let tried = 0; tried < tries && rivals.length < RIVALS_WANTED; tried++) {
      const rival = this.findRival();
      if (!rival || areSame(rival.codes, guess.codes)) continue;
      const found = searchPairs(guess, rival, this.detect, RIVAL_PAIRS);
      const witness =
        found === 'undecided' ? findWitnessAtRandom(guess, rival, this.detect, RIVAL_WALKS, RIVAL_WALK_BALLS) : found;
      if (!witness || witness === 'equivalent') continue;
      rivals.push(rival);
      if (shortest.length === 0 || witness.length < shortest.length) shortest = witness;
    }
    return shortest.length === 1 ? [this.mostDivisivePort([guess, ...rivals])] : shortest;
  }

  private fit(slots: Uint8Array, moves: number, firstTemperature: number, lastTemperature: number): boolean {
    const { puzzle, detect, shots } = this;
    return anneal(slots, {
      ...puzzle,
      detect,
      shots,
      seed: this.pick(2 ** 31),
      moves,
      temperature: [firstTemperature, lastTemperature],
    });
  }

  private afterShots(slots: Uint8Array): Grid {
    const { width, height } = this.puzzle;
    const grid = { width, height, codes: slots.subarray(0, this.cells) };
    return {
      width,
      height,
      codes: fire({ grid, detect: this.detect, ports: this.shots.map(({ port }) => port) }).codes,
    };
  }

  /** Takes some of the candidate's pieces off the board, and anneals again. */
  private findRival(): Grid | undefined {
    const slots = this.candidate.slice();
    const placed = [...slots.subarray(0, this.cells).keys()].filter((cell) => slots[cell] !== FLOOR);
    const lifted = Math.min(placed.length, 1 + this.pick(this.pick(2) ? 3 : placed.length || 1));
    for (let slot = this.cells; slot < this.cells + lifted; slot++) {
      const [cell] = placed.splice(this.pick(placed.length), 1);
      slots[slot] = slots[cell];
      slots[cell] = FLOOR;
    }
    return this.fit(slots, RIVAL_MOVES, this.startingTemperature() / 2, COLD) ? this.afterShots(slots) : undefined;
  }

  /** The port at which the fewest pairs of grids agree, so that most are ruled out whatever happens. */
  private mostDivisivePort(grids: readonly Grid[]): number {
    const agreements = allPorts(this.puzzle).map((port) => {
      const exits = grids.map((grid) => seenExitOf(fire({ grid, detect: this.detect, ports: [port] }).exits[0]));
      return exits.flatMap((exit) => exits.filter((other) => other === exit)).length;
    });
    return agreements.indexOf(Math.min(...agreements));
  }
}
