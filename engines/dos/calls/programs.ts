// Memory and processes.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { at, follow, readText, writeWords } from '../bytes';
import type { Call, Calls, Dos } from '../dos';
import { readEnvironment } from '../environment';
import { attempt, Code, fail, Locus } from '../errors';
import { Exit, type Loaded } from '../processes';
import { DEFAULT_JFT_SIZE, PSP, PSP_PARAGRAPHS } from '../psp';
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
  if ((registers.bl & 0x3f) > 2) fail(Code.InvalidFunction, Locus.Memory);
  arena.state.strategy = registers.bl;
};

const parameterBlockOf = ({ registers }: Dos): number => at(registers.es, registers.bx);

function load(dos: Dos): Loaded {
  const { memory, processes } = dos;
  const path = dos.pathToOpen();
  const block = parameterBlockOf(dos);
  const pointed = (offset: number, length: number): string => readText(memory, follow(memory, block + offset), length);
  const variables = memory.word(block + EXEC.environment) || memory.word(at(processes.current, PSP.environment));
  return processes.load({
    path,
    name: dos.textAt(dos.argument),
    executable: dos.readExecutable(path),
    environment: variables === 0 ? undefined : readEnvironment(memory, variables),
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
  const path = dos.pathToOpen();
  dos.processes.loadImage(path, dos.readExecutable(path, true), segment, relocation);
};

export function stayResident({ arena, memory, processes }: Dos, paragraphs: number, code: number): void {
  const psp = processes.current;
  const size = Math.max(LEAST_RESIDENT_PARAGRAPHS, paragraphs);
  attempt(() => {
    if (arena.resize(psp, size) === size) memory.setWord(at(psp, PSP.endOfMemory), psp + size);
  });
  processes.end(code, Exit.Resident);
}

/** Quirk: reading the code clears it. */
const getExitCode: Call = ({ processes: { state }, registers }) => {
  registers.ax = state.lastExit;
  state.lastExit = 0;
};

/** The calls from DOS 1 take the caller's CS for its PSP. */
const callersSegment = ({ memory, registers }: Dos): number =>
  memory.word(at(registers.ss, (registers.sp + 2) & 0xffff));

const copyPsp: Call = (dos) => {
  const { files, memory, processes, registers } = dos;
  const original = callersSegment(dos);
  memory.write(at(registers.dx), memory.read(at(original), 16 * PSP_PARAGRAPHS));
  memory.write(at(registers.dx, PSP.jft), files.jftOf(original).subarray(0, DEFAULT_JFT_SIZE));
  processes.initialisePsp(registers.dx);
};

/** MS-DOS takes the terminate address from the caller's CS, so that only a .COM can end in this way. Here any program can. */
export const terminate: Call = ({ processes }) => processes.end(0);

/** A loader of its own says that it is about to start a program, for SETVER's sake. */
const setExecutionState: Call = (dos) => answer(dos, { ax: 0 });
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
  0x4b: byAl({ 0x00: loadAndRun, 0x01: loadOnly, 0x03: loadOverlay, 0x05: setExecutionState }),
  0x4c: terminateWithCode,
  0x4d: fallible(getExitCode),
  0x50: setPsp,
  0x51: getPsp,
  0x55: createChildPsp,
  0x58: byAl({ 0x00: getStrategy, 0x01: setStrategy, 0x02: getUmbLink }),
  0x62: getPsp,
};
