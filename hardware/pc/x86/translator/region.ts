// Chooses what to translate together: the code near a hot instruction, in its segment, that has been seen to run.
import type { Code } from '../../../rig/wasm/code';
import { constant } from '../../../rig/wasm/i32';
import { Op, type Operand } from '../kernel/terms';
import { ARITHMETIC } from './arithmetic';
import { JUMPS } from './jumps';
import type { Instruction, Translation } from './site';
import { TRANSFERS } from './transfers';

export const TRANSLATIONS: Partial<Record<Op, Translation>> = { ...ARITHMETIC, ...TRANSFERS, ...JUMPS };

/** The time to compile a function grows faster than its size. */
const MOST_INSTRUCTIONS = 250;
const NO_SEGMENTS: ReadonlySet<Operand> = new Set();
const NEVER_FOLLOWED: readonly Op[] = [Op.Jump, Op.JumpTo, Op.JumpFar, Op.Ret, Op.RetFar, Op.Iret];

/** Their translations take the stack, or a second word, to be plain memory. */
const STACK_AND_POINTER_OPS: readonly Op[] = [Op.Push, Op.Pop, Op.Call, Op.CallTo, Op.Ret, Op.Les, Op.Lds];

/** Instructions that are entered only at the first, and left only after the last. */
export interface Block {
  readonly start: number;
  readonly instructions: readonly Instruction[];
}

export interface CodeSegment {
  /** `undefined` if it has never run. */
  instructionAt(offset: number): Instruction | undefined;
  /** Whether these bytes are within the segment, are not the VGA's, and have never been patched. */
  isSteady(offset: number, length: number): boolean;
}

/** Its jump targets, or `undefined` if it cannot be translated. A trial translation finds out both. */
function destinationsOf(instruction: Instruction, next: number): number[] | undefined {
  if (instruction.reachesVga && STACK_AND_POINTER_OPS.includes(instruction.op)) return undefined;
  const found: number[] = [];
  const goTo = (offset: number): Code => {
    found.push(offset);
    return [];
  };
  const site = {
    instruction,
    next,
    giveUp: [],
    budget: constant(0),
    highSegments: NO_SEGMENTS,
    goTo,
    goToComputed: () => [],
  };
  return TRANSLATIONS[instruction.op as Op]?.(site) === undefined ? undefined : found;
}

/** In order of address. Empty if the hot instruction itself has no translation. */
export function regionAround(hot: number, code: CodeSegment): Block[] {
  const chosen = new Map<number, Instruction>();
  const starts = new Set([hot]);
  for (const start of starts) {
    for (let offset = start; !chosen.has(offset) && chosen.size < MOST_INSTRUCTIONS; ) {
      const instruction = code.instructionAt(offset);
      if (!instruction) break;
      const next = offset + instruction.length;
      const destinations = code.isSteady(offset, instruction.length) ? destinationsOf(instruction, next) : undefined;
      if (destinations) chosen.set(offset, instruction);
      else if (offset === hot) return [];
      for (const destination of destinations ?? []) starts.add(destination);
      if (!destinations || instruction.op in JUMPS) {
        if (!NEVER_FOLLOWED.includes(instruction.op)) starts.add(next);
        break;
      }
      offset = next;
    }
  }
  const blockAt = (start: number): Block => {
    const instructions: Instruction[] = [];
    for (
      let offset = start, next = chosen.get(start);
      next;
      next = starts.has(offset) ? undefined : chosen.get(offset)
    ) {
      instructions.push(next);
      if (next.op in JUMPS) break;
      offset += next.length;
    }
    return { start, instructions };
  };
  return [...starts]
    .filter((start) => chosen.has(start))
    .sort((a, b) => a - b)
    .map(blockAt);
}
