// Finds a hidden grid by firing balls at it.
import { allPorts, type Grid } from './grid';
import { COLD, GridFitter, type Puzzle } from './grid-fitter';
import { piecesIn } from './pieces';
import { MOST_SHOTS } from './search';
import type { SeenExit, Shot } from './tracer';

/** All that the solver can do to a game. */
export interface Oracle {
  fire(port: number): SeenExit;
  /** Asked many times a second. The solver's choices never depend on the clock. */
  isTimeUp(): boolean;
}

/** One cooling is cut into stages of about this many squares rolled, so that `isTimeUp` is asked often. */
const STAGE_WORK = 1_000_000;
/** Setting a grid up takes as long as this many balls. */
const SETUP_BALLS = 32;
/** Each cooling that fails doubles the stages of the next. */
const FEWEST_STAGES = 2;
const MOST_STAGES = 128;
const BALLS_A_PORT = 4;
const RIVAL_BATCHES = 6;
const BATCH_TRIES = 16;
const HINT_SHOTS = 200;
const HINT_COOLINGS = 24;

function stageMoves({ width, height }: Puzzle, shots: readonly Shot[]): number {
  return Math.ceil(STAGE_WORK / ((shots.length + SETUP_BALLS) * Math.max(width, height)));
}

/** A damaged save can hold more pieces than squares. */
function isPossible({ width, height, tray }: Puzzle): boolean {
  return piecesIn(tray).length <= width * height;
}

class Solver {
  private readonly fitter: GridFitter;
  private stages = FEWEST_STAGES;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly oracle: Oracle,
  ) {
    this.fitter = new GridFitter(puzzle);
  }

  run(): Grid | undefined {
    let isConfirmed = false;
    while (!this.oracle.isTimeUp()) {
      if (!this.cool()) {
        this.fireFreshBalls();
        isConfirmed = false;
      } else if (this.fireAtRivals()) isConfirmed = false;
      else if (isConfirmed) return this.oracle.isTimeUp() ? undefined : this.fitter.guess();
      else isConfirmed = this.confirm();
    }
    return undefined;
  }

  private fire(ports: readonly number[]): void {
    if (this.fitter.shots.length + ports.length > MOST_SHOTS) this.fitter.forget();
    for (const port of ports)
      if (!this.oracle.isTimeUp()) this.fitter.shots.push({ port, exit: this.oracle.fire(port) });
  }

  private shuffledPorts(): number[] {
    const ports = allPorts(this.puzzle);
    return allPorts(this.puzzle).map(() => ports.splice(this.fitter.pick(ports.length), 1)[0]);
  }

  /** Anneals from hot to cold, and says whether the candidate came to explain every ball. */
  private cool(): boolean {
    const { stages } = this;
    const moves = stageMoves(this.puzzle, this.fitter.shots);
    const hot = this.fitter.startingTemperature();
    const temperatureAt = (stage: number): number => hot + ((COLD - hot) * stage) / stages;
    for (let stage = 0; stage < stages && !this.oracle.isTimeUp(); stage++) {
      if (this.fitter.refine(moves, temperatureAt(stage), temperatureAt(stage + 1))) return true;
    }
    return false;
  }

  /**
   * Starts on fresh evidence. A run of balls at one port takes the changers on its way through their phases, so the
   * mix of exits depends little on where they started, and a grid that is partly right gets part of the credit.
   */
  private fireFreshBalls(): void {
    this.stages = Math.min(2 * this.stages, MOST_STAGES);
    this.fitter.forget();
    this.fire(this.shuffledPorts().flatMap((port) => Array<number>(BALLS_A_PORT).fill(port)));
  }

  /** Fires balls that tell the candidate from other grids that fit. Says whether it found any such grid. */
  private fireAtRivals(): boolean {
    for (let batch = 0; batch < RIVAL_BATCHES && !this.oracle.isTimeUp(); batch++) {
      const ports = this.fitter.distinguishingBalls(BATCH_TRIES);
      this.fire(ports);
      if (ports.length > 0) return true;
    }
    return false;
  }

  /** A rival may have been missed, above all on a hard board, so the candidate must also predict each port's exit. */
  private confirm(): boolean {
    const sweeps = this.stages > 2 * FEWEST_STAGES ? BALLS_A_PORT : 1;
    for (let sweep = 0; sweep < sweeps; sweep++) this.fire(this.shuffledPorts());
    return this.fitter.refine(0, COLD, COLD);
  }
}

/** The hidden grid as it is after the last ball, or one that no ball seems to tell from it. Nothing if time ran out. */
export function solve(puzzle: Puzzle, oracle: Oracle): Grid | undefined {
  return isPossible(puzzle) ? new Solver(puzzle, oracle).run() : undefined;
}

/** The port most worth a ball after these shots, found within a fixed budget. Nothing if no rival grid turns up. */
export function portToTry(puzzle: Puzzle, shots: readonly Shot[]): number | undefined {
  if (isPossible(puzzle)) {
    const fitter = new GridFitter(puzzle);
    fitter.shots = shots.slice(-HINT_SHOTS);
    for (let cooling = 0; cooling < HINT_COOLINGS; cooling++) {
      const moves = stageMoves(puzzle, fitter.shots);
      if (fitter.refine(moves, fitter.startingTemperature(), COLD))
        return fitter.distinguishingBalls(RIVAL_BATCHES * BATCH_TRIES)[0];
    }
  }
  const lastFired = allPorts(puzzle).map((port) => shots.findLastIndex((shot) => shot.port === port));
  return lastFired.indexOf(Math.min(...lastFired));
}
