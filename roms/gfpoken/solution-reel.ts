// Lets the solver play a game with the mouse, and writes down what it does.
import { playerView } from '../../engines/gfpoken/game';
import { ballAtPort, type Grid, type Point, pointOf } from '../../engines/gfpoken/grid';
import { FLOOR, kindOf, phasesOf } from '../../engines/gfpoken/pieces';
import { solve } from '../../engines/gfpoken/solver';
import type { SeenExit } from '../../engines/gfpoken/tracer';
import { headerOf } from '../../hardware/rig/record/recorder';
import { STATEMENTS } from '../../hardware/rig/reel/statement';
import type { Session } from '../../hardware/rig/run/session';
import { Layout } from './layout';
import type { GfpokenProgram } from './program';
import { LONGEST_ROLL } from './roll';

export interface Solution {
  readonly outcome: 'won' | 'lost' | 'undecided' | 'gave-up';
  readonly tests: number;
  readonly reel: string;
}

class ReelWriter {
  readonly lines: string[];
  private readonly layout: Layout;

  constructor(private readonly session: Session) {
    this.lines = headerOf(session);
    this.layout = new Layout((session.program as GfpokenProgram).controller.game);
  }

  /** Writes the statement, and carries it out. */
  perform(keyword: 'click' | 'drag' | 'press', text: string): void {
    const statement = STATEMENTS[keyword](text, this.session.rom);
    this.lines.push(`${keyword} ${text}`);
    for (const inputs of statement.kind === 'gestures' ? statement.gestures[0].beats : []) {
      for (const input of inputs) this.session.input(input);
      this.session.step(1);
    }
  }

  fire(ball: Point): SeenExit {
    const { session } = this;
    this.perform('click', words(this.layout.cornerOf(ball)));
    while (session.probes().rolling) session.step(1);
    const { exit } = session.probes();
    this.lines.push(`wait until rolling = 0 within ${LONGEST_ROLL}`, `expect exit = ${exit}`);
    return exit as SeenExit;
  }

  clear(grid: Grid): void {
    const tray = words({ x: this.layout.trayColumn, y: 1 });
    for (const [cell, code] of grid.codes.entries()) {
      if (code !== FLOOR) this.perform('drag', `${words(this.layout.cornerOf(pointOf(grid, cell)))} ${tray}`);
    }
  }

  build(grid: Grid): void {
    for (const [cell, code] of grid.codes.entries()) {
      if (code === FLOOR) continue;
      const square = words(this.layout.cornerOf(pointOf(grid, cell)));
      this.perform('drag', `${words(this.layout.trayCornerOf(kindOf(code)))} ${square}`);
      for (let phase = phasesOf(kindOf(code))[0]; phase < code; phase++) this.perform('click', square);
    }
  }
}

function words({ x, y }: Point): string {
  return `${x} ${y}`;
}

/** The session must be at its start. */
export function solveSession(session: Session, isTimeUp: () => boolean): Solution {
  const { puzzle, grid } = playerView((session.program as GfpokenProgram).controller.game);
  const writer = new ReelWriter(session);
  writer.clear(grid);
  const found = solve(puzzle, { fire: (port) => writer.fire(ballAtPort(puzzle, port)), isTimeUp });
  if (found) {
    writer.lines.push('');
    writer.build(found);
    writer.perform('press', 'c');
  }
  const { outcome, tests } = session.probes();
  const reel = [...writer.lines, `expect outcome = ${outcome}`, ''].join('\n');
  return { outcome: found ? (outcome as Solution['outcome']) : 'gave-up', tests: Number(tests), reel };
}
