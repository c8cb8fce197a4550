// Memory and processes.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { at, follow, readText, writeWords } from '../bytes';
import type { Call, Calls, Dos } from '../dos';
import { readEnvironment } from '../environment';
import { attempt, Code, fail } from '../errors';
import { Exit, type Loaded } from '../processes';
import { PSP, PSP_PARAGRAPHS } from '../psp';
import { answer, byAl, fallible } from './kinds';

/** The offsets in EXEC's block of parameters. */
const EXEC = { environment: 0, tail: 2, firstFcb: 6, secondFcb: 10, stack: 14 };
const LEAST_RESIDENT_PARAGRAPHS = 6;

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
  arena.setOwner(registers.es, processes.current);
  registers.ax = registers.es;
};

const setStrategy: Call = ({ arena, registers }) => {
  if ((registers.bl & 0x3f) > 2) fail(Code.InvalidFunction);
  arena.state.strategy = registers.bl;
};

const parameterBlockOf = ({ registers }: Dos): number => at(registers.es, registers.bx);

function load(dos: Dos): Loaded {
  const { memory, processes } = dos;
  const path = dos.pathAt();
  const block = parameterBlockOf(dos);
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

/**
 * For a debugger: returns the initial SS:SP and CS:IP in the parameter block, with the initial AX pushed on that stack.
 */
const loadOnly: Call = (dos) => {
  const { entry, stack, ax } = load(dos);
  const top = (stack.offset - 2) & 0xffff;
  dos.memory.setWord(at(stack.segment, top), ax);
  writeWords(dos.memory, parameterBlockOf(dos) + EXEC.stack, top, stack.segment, entry.offset, entry.segment);
};

const loadOverlay: Call = (dos) => {
  const [segment, relocation] = [0, 2].map((offset) => dos.memory.word(parameterBlockOf(dos) + offset));
  dos.processes.loadImage(dos.readExecutable(dos.pathAt(), true), segment, relocation);
};

export function stayResident({ arena, processes }: Dos, paragraphs: number, code: number): void {
  attempt(() => arena.resize(processes.current, Math.max(LEAST_RESIDENT_PARAGRAPHS, paragraphs)));
  processes.end(code, Exit.Resident);
}

/** Quirk: reading the code clears it. */
const getExitCode: Call = ({ processes: { state }, registers }) => {
  registers.ax = state.lastExit;
  state.lastExit = 0;
};

const copyPsp: Call = ({ memory, processes, registers }) => {
  memory.write(at(registers.dx), memory.read(at(processes.current), 16 * PSP_PARAGRAPHS));
  processes.initialisePsp(registers.dx);
};

export const terminate: Call = ({ processes }) => processes.end(0);
const terminateWithCode: Call = ({ processes, registers }) => processes.end(registers.al);
const terminateAndStayResident: Call = (dos) => stayResident(dos, dos.registers.dx, dos.registers.al);
const free: Call = ({ arena, registers }) => arena.free(registers.es);
const getPsp: Call = (dos) => answer(dos, { bx: dos.processes.current });
const setPsp: Call = ({ processes, registers }) => processes.switchTo(registers.bx);
const createChildPsp: Call = ({ processes, registers }) => processes.makeChild(registers.dx, registers.si);
const getStrategy: Call = (dos) => answer(dos, { ax: dos.arena.state.strategy });
/** There is no upper memory to link in. */
const getUmbLink: Call = (dos) => answer(dos, { al: 0 });

export const PROGRAM_CALLS: Calls = {
  0x00: terminate,
  0x26: copyPsp,
  0x31: terminateAndStayResident,
  0x48: fallible(allocate),
  0x49: fallible(free),
  0x4a: fallible(resize),
  0x4b: byAl({ 0x00: loadAndRun, 0x01: loadOnly, 0x03: loadOverlay }),
  0x4c: terminateWithCode,
  0x4d: fallible(getExitCode),
  0x50: setPsp,
  0x51: getPsp,
  0x55: createChildPsp,
  0x58: byAl({ 0x00: getStrategy, 0x01: setStrategy, 0x02: getUmbLink }),
  0x62: getPsp,
};
