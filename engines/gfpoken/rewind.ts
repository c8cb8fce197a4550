// Whether the player's grid fits the balls so far. Balls change a grid, so the question is whether some earlier
// arrangement of it sends each ball where it was seen to go, and ends as the grid is now.
import { advance, cellAhead, launched } from './ball';
import type { PlayerView } from './game';
import { areSame, cellAt, type Grid } from './grid';
import { FLOOR, isChanger, isMover, kindOf, phasesOf, piecesIn, usesLoopRule } from './pieces';
import { fire, type Shot, seenExitOf } from './tracer';

export type Fit =
  | { readonly fit: 'yes' | 'unknown' }
  /** The balls come out right, but leave the changers or the movers otherwise. */
  | { readonly fit: 'out-of-step' }
  /** The index of the first shot that no arrangement gets past. */
  | { readonly fit: 'no'; readonly shot: number };

/** The squares that the whole search may roll over. */
const STEP_BUDGET = 2_000_000;
/** Firing a ball costs as much as this many steps. */
const FIRING_STEPS = 20;

/** A guess at the earlier grid. An `open` square is undecided until a ball meets it, and holds the player's piece. */
interface Past {
  readonly codes: Uint8Array;
  readonly open: Uint8Array;
  /** The movers that no ball has met yet. */
  readonly movers: readonly number[];
}

class Rewind {
  furthest = 0;
  budget = STEP_BUDGET;
  private readonly detect: boolean;

  constructor(private readonly view: PlayerView) {
    this.detect = usesLoopRule(view.puzzle.rules, piecesIn(view.puzzle.tray));
  }

  /** Follows the shots from this one on, and branches wherever a ball meets an open square. */
  follow(past: Past, first: number): boolean {
    const { grid, shots } = this.view;
    let { codes } = past;
    for (let shot = first; shot < shots.length; shot++) {
      this.furthest = Math.max(this.furthest, shot);
      if (this.budget < 0) return false;
      const rolled = fire({ grid: { ...grid, codes }, detect: this.detect, ports: [shots[shot].port] });
      const cell = this.firstOpenSquare({ ...grid, codes: codes.slice() }, past.open, shots[shot], rolled.steps[0]);
      if (cell !== undefined) return this.branch({ ...past, codes }, cell, shot);
      if (seenExitOf(rolled.exits[0]) !== shots[shot].exit) return false;
      codes = rolled.codes;
    }
    this.furthest = shots.length;
    return areSame(codes, grid.codes);
  }

  private branch({ codes, open, movers }: Past, cell: number, shot: number): boolean {
    const choices = isChanger(codes[cell]) ? phasesOf(kindOf(codes[cell])) : [FLOOR, ...new Set(movers)];
    return choices.some((code) => {
      const left = isMover(code) ? movers.toSpliced(movers.indexOf(code), 1) : movers;
      return this.follow({ codes: codes.with(cell, code), open: open.with(cell, 0), movers: left }, shot);
    });
  }

  private firstOpenSquare(grid: Grid, open: Uint8Array, { port }: Shot, steps: number): number | undefined {
    this.budget -= steps + FIRING_STEPS;
    let ball = launched(grid, port);
    for (let step = 0; step < steps; step++, ball = advance(grid, ball)) {
      const cell = cellAt(grid, ball);
      if (open[cell]) return cell;
      const ahead = isMover(grid.codes[cell]) ? cellAhead(grid, ball) : undefined;
      if (ahead !== undefined && open[ahead]) return ahead;
    }
    return undefined;
  }
}

/** An empty square counts as floor, though the tray may still hold a piece for it. */
export function fitOf(view: PlayerView): Fit {
  const { codes } = view.grid;
  const movers = [...codes].filter(isMover);
  const open = codes.map((code) => Number(isChanger(code) || (movers.length > 0 && (code === FLOOR || isMover(code)))));
  const rewind = new Rewind(view);
  if (rewind.follow({ codes, open, movers }, 0)) return { fit: 'yes' };
  if (rewind.budget < 0) return { fit: 'unknown' };
  return rewind.furthest < view.shots.length ? { fit: 'no', shot: rewind.furthest } : { fit: 'out-of-step' };
}
