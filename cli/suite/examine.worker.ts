import type { Rom } from '../../hardware/rig/contract/rom';
import { Context } from '../host/context';
import { loadRoms } from '../reels/rom-modules';
import type { ReelResult } from '../reports/result';
import { type Examination, examineTask, type Task } from './examine';

export interface Chunk {
  readonly tasks: readonly Task[];
  readonly examination: Examination;
  readonly romModules?: readonly string[];
}

// A thread serves one command.
const context = new Context();
let roms: readonly Rom[] | undefined;

export async function work({ tasks, examination, romModules }: Chunk): Promise<ReelResult[]> {
  const known = roms ?? (await loadRoms(context, romModules));
  roms = known;
  return tasks.map((task) => examineTask(context, task, known, examination));
}
