// Memory and processes.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { at, follow, readText, writeWords } from '../bytes';
import type { Call, Calls, Dos } from '../dos';
import { readEnvironment } from '../environment';
import { attempt, Code, fail } from '../errors';
import { Exit, type Loaded } from '../processes';
import { PSP, PSP_PARAGRAPHS } from '../psp';
import { byAl, fallible, telling } from './kinds';

/** The offsets in EXEC's block of parameters. */
const EXEC = { environment: 0, tail: 2, firstFcb: 6, secondFcb: 10, stack: 14 };
const LEAST_RESIDENT = 6;

const allocate: Call = ({ arena, processes, registers }) => {
  const { largest } = arena;
  if (registers.bx > largest) {
    registers.bx = largest;
    fail(Code.NotEnoughMemory);
  }
  registers.ax = arena.allocate(registers.bx, processes.current);
};

const resize: Call = ({ arena, processes, registers }) => {
  const wanted = registers.bx;
  registers.bx = arena.resize(registers.es, wanted);
  if (registers.bx < wanted) fail(Code.NotEnoughMemory);
  arena.give(registers.es, processes.current);
  registers.ax = registers.es;
};

const setStrategy: Call = ({ arena, registers }) => {
  arena.state.strategy = (registers.bl & 0x3f) > 2 ? fail(Code.InvalidFunction) : registers.bl;
};

const blockOf = ({ registers }: Dos): number => at(registers.es, registers.bx);

function load(dos: Dos): Loaded {
  const { memory, processes } = dos;
  const path = dos.pathAt();
  const block = blockOf(dos);
  const pointed = (offset: number, length: number): string => readText(memory, follow(memory, block + offset), length);
  const variables = memory.word(block + EXEC.environment) || memory.word(at(processes.current, PSP.environment));
  return processes.load({
    path,
    executable: dos.readExecutable(path),
    environment: readEnvironment(memory, variables),
    tail: pointed(EXEC.tail, 0x80),
    fcbs: [pointed(EXEC.firstFcb, 12), pointed(EXEC.secondFcb, 12)],
  });
}

const loadAndRun: Call = (dos) => dos.processes.start(load(dos));

/** For a debugger, which is told where the program would start, with AX on top of its stack. */
const loadOnly: Call = (dos) => {
  const { entry, stack, ax } = load(dos);
  const top = (stack.offset - 2) & 0xffff;
  dos.memory.setWord(at(stack.segment, top), ax);
  writeWords(dos.memory, blockOf(dos) + EXEC.stack, top, stack.segment, entry.offset, entry.segment);
};

const loadOverlay: Call = (dos) => {
  const [segment, relocation] = [0, 2].map((offset) => dos.memory.word(blockOf(dos) + offset));
  dos.processes.loadImage(dos.readExecutable(dos.pathAt(), true), segment, relocation);
};

export function stayResident({ arena, processes }: Dos, paragraphs: number, code: number): void {
  attempt(() => arena.resize(processes.current, Math.max(LEAST_RESIDENT, paragraphs)));
  processes.end(code, Exit.Resident);
}

/** Quirk: it can be asked for only once. */
const getExitCode: Call = ({ processes: { state }, registers }) => {
  registers.ax = state.lastExit;
  state.lastExit = 0;
};

const copyPsp: Call = ({ memory, processes, registers }) => {
  memory.write(at(registers.dx), memory.read(at(processes.current), 16 * PSP_PARAGRAPHS));
  processes.stamp(registers.dx);
};

const getPsp = telling(({ processes }) => ({ bx: processes.current }));

export const PROGRAM_CALLS: Calls = {
  0x00: ({ processes }) => processes.end(0),
  0x26: copyPsp,
  0x31: (dos) => stayResident(dos, dos.registers.dx, dos.registers.al),
  0x48: fallible(allocate),
  0x49: fallible(({ arena, registers }) => arena.free(registers.es)),
  0x4a: fallible(resize),
  0x4b: byAl({ 0: loadAndRun, 1: loadOnly, 3: loadOverlay }),
  0x4c: ({ processes, registers }) => processes.end(registers.al),
  0x4d: fallible(getExitCode),
  0x50: ({ processes, registers }) => processes.switchTo(registers.bx),
  0x51: getPsp,
  0x55: ({ processes, registers }) => processes.makeChild(registers.dx, registers.si),
  // There is no upper memory to link in.
  0x58: byAl([telling(({ arena }) => ({ ax: arena.state.strategy })), setStrategy, telling(() => ({ al: 0 }))]),
  0x62: getPsp,
};
