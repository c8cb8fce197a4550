// Traces a batch of boards in one call. The host lays the batch out from `batchStart()`.
import { selectBoard } from './board';
import { nextOf, turned, turnsOf } from './pieces';
import { traceVolley } from './quick';
import { placeSeen } from './seen';
import { updateGrid, wireBoard } from './wires';

@unmanaged
class Job {
  width: u32 = 0;
  height: u32 = 0;
  detect: u32 = 0;
  balls: u32 = 0;
}

export function batchStart(): usize {
  return (__heap_base + 15) & ~15;
}

/** Jobs, grids and ports are each packed end to end. Each ball leaves a word in `results`, and grids change in place. */
export function traceBatch(count: u32, jobs: usize, grids: usize, ports: usize, results: usize, free: usize): void {
  placeSeen(free);
  let ball: u32 = 0;
  let grid = grids;
  for (let index: u32 = 0; index < count; index++) {
    const job = changetype<Job>(jobs + index * offsetof<Job>());
    selectBoard(grid, job.width, job.height, job.detect !== 0);
    wireBoard();
    traceVolley(ports + ball, results + 4 * ball, job.balls);
    updateGrid();
    ball += job.balls;
    grid += job.width * job.height;
  }
}

export function headingAfter(code: u32, heading: u32): u32 {
  return turned(turnsOf(code), heading);
}

export function codeAfter(code: u32): u32 {
  return nextOf(code);
}
