import type { Board } from '../../../engines/move/board';
import { type Answer, solve } from '../../../engines/move/solver';

export interface Task {
  readonly board: Board;
  readonly seconds?: number;
  readonly nodes?: number;
  readonly megabytes: number;
}

/** The clock starts when the level does, however long it has waited for a thread. */
export function work({ board, seconds = Infinity, ...limits }: Task, onProgress?: (nodes: number) => void): Answer {
  const deadline = performance.now() + 1000 * seconds;
  const shouldStop = (nodes: number): boolean => {
    onProgress?.(nodes);
    return performance.now() >= deadline;
  };
  return solve(board, { ...limits, shouldStop });
}
