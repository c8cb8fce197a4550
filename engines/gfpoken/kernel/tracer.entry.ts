// Traces a batch of boards in one call. The host lays the batch out from `batchStart()`.
import { selectBoard } from './board';
import { linkBoard } from './links';
import { turned, turnsOf } from './pieces';
import { trace } from './quick';
import { placeSeen } from './seen';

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
    linkBoard();
    for (const end = ball + job.balls; ball < end; ball++) {
      store<u32>(results + 4 * ball, trace(load<u8>(ports + ball)));
    }
    grid += job.width * job.height;
  }
}

export function headingAfter(code: u32, heading: u32): u32 {
  return turned(turnsOf(code), heading);
}
