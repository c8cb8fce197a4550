// Chooses what to translate together: the code near a hot instruction, in its segment, that has been seen to run.
import type { Code } from '../../../rig/wasm/code';
import { constant } from '../../../rig/wasm/i32';
import { isNeverFollowed, Op } from '../kernel/terms';
import { ARITHMETIC } from './arithmetic';
import { COPROCESSOR } from './coprocessor';
import { JUMPS } from './jumps';
import { PRODUCTS } from './products';
import { SHIFTS } from './shifts';
import type { Instruction, Site, Traits, Translation } from './site';
import { TRANSFERS } from './transfers';

export const TRANSLATIONS: Partial<Record<Op, Translation>> = {
  ...ARITHMETIC,
  ...SHIFTS,
  ...PRODUCTS,
  ...TRANSFERS,
  ...JUMPS,
  ...COPROCESSOR,
};

/** The time to compile a function grows faster than its size. */
const MOST_INSTRUCTIONS = 250;

/** Their translations take the stack, or an operand of more than one item, to be plain memory. */
const NEVER_FOR_VGA: readonly Op[] = [Op.Push, Op.Pop, Op.Leave, Op.Call, Op.CallTo, Op.Ret, Op.LoadFar, Op.X87];

/** Instructions that are entered only at the first, and left only after the last. */
export interface Block {
  readonly start: number;
  readonly instructions: readonly Instruction[];
}

export interface CodeSegment {
  readonly traits: Traits;
  /** `undefined` if it has never run. */
  instructionAt(offset: number): Instruction | undefined;
  /** Whether an observer may have to hear of it, which takes the interpreter. */
  isObserved(offset: number, instruction: Instruction): boolean;
  /** Whether it is within the segment, is not in the VGA's memory, and has been patched in its constants at most. */
  isSteady(offset: number, instruction: Instruction): boolean;
}

/** Its jump targets, or `undefined` if it cannot be translated. A trial translation finds out both. */
function destinationsOf(instruction: Instruction, next: number, traits: Traits): number[] | undefined {
  if (instruction.reachesVga && NEVER_FOR_VGA.includes(instruction.op)) return undefined;
  const found: number[] = [];
  const goTo = (offset: number): Code => {
    found.push(offset);
    return [];
  };
  const site: Site = {
    setting: { segment: 0, highSegments: new Set(), isWide: true, traits },
    instruction,
    next,
    budget: constant(0),
    executed: constant(0),
    giveUp: [],
    leave: () => [],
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
      const mayTranslate = code.isSteady(offset, instruction) && !code.isObserved(offset, instruction);
      const destinations = mayTranslate ? destinationsOf(instruction, next, code.traits) : undefined;
      if (destinations) chosen.set(offset, instruction);
      else if (offset === hot) return [];
      for (const destination of destinations ?? []) starts.add(destination);
      if (!destinations || instruction.op in JUMPS) {
        if (!isNeverFollowed(instruction.op)) starts.add(next);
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
