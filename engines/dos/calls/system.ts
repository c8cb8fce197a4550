// Vectors, switches, the last error, where DOS's own tables are, and the probes for what is absent.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { writeWords } from '../bytes';
import type { Registers } from '../computer';
import type { Call, Calls } from '../dos';
import { CLUSTER_BYTES, CLUSTERS, SECTOR_BYTES } from '../drive';
import { Code, fail } from '../errors';
import { DRIVE_C, isOurDrive } from '../names';
import { VERSION } from '../processes';
import { DATA, DATA_SEGMENT } from '../tables';
import { answer, fallible, refuseCall } from './kinds';

const setVector: Call = ({ memory, registers: { al, dx, ds } }) => writeWords(memory, 4 * al, dx, ds);
const getVector: Call = (dos) => {
  const address = 4 * dos.registers.al;
  answer(dos, { bx: dos.memory.word(address), es: dos.memory.word(address + 2) });
};

/** Function 33h, by AL. */
const SYSTEM_VALUE_CALLS: Calls = {
  0x00: function getBreakFlag({ registers, state }) {
    registers.dl = state.checksBreak;
  },
  0x01: function setBreakFlag({ registers, state }) {
    state.checksBreak = registers.dl & 1;
  },
  0x02: function swapBreakFlag({ registers, state }) {
    [registers.dl, state.checksBreak] = [state.checksBreak, registers.dl & 1];
  },
  0x05: function getBootDrive({ registers }) {
    registers.dl = DRIVE_C;
  },
  0x06: function getTrueVersion({ registers }) {
    registers.bx = VERSION;
    registers.dx = 0;
  },
};

const getOrSetSystemValue: Call = (dos) => {
  const call = SYSTEM_VALUE_CALLS[dos.registers.al];
  if (call) call(dos);
  else dos.registers.al = 0xff;
};

/** Extended error information: the class in BH, the suggested action in BL, and the locus in CH. */
const EXPLANATION = {
  none: { bx: 0, ch: 1 },
  notFound: { bx: 0x0803, ch: 2 },
  notAllowed: { bx: 0x0303, ch: 2 },
  alreadyThere: { bx: 0x0c03, ch: 2 },
  outOfMemory: { bx: 0x0104, ch: 5 },
  programsFault: { bx: 0x0704, ch: 1 },
};
const EXPLANATIONS: Readonly<Record<number, Pick<Registers, 'bx' | 'ch'>>> = {
  0: EXPLANATION.none,
  [Code.FileNotFound]: EXPLANATION.notFound,
  [Code.PathNotFound]: EXPLANATION.notFound,
  [Code.InvalidDrive]: EXPLANATION.notFound,
  [Code.NoMoreFiles]: EXPLANATION.notFound,
  [Code.AccessDenied]: EXPLANATION.notAllowed,
  [Code.FileExists]: EXPLANATION.alreadyThere,
  [Code.NotEnoughMemory]: EXPLANATION.outOfMemory,
};

const getExtendedError: Call = (dos) => {
  const { lastError } = dos.state;
  answer(dos, { ax: lastError, ...(EXPLANATIONS[lastError] ?? EXPLANATION.programsFault) });
};

const ALLOCATION: Partial<Registers> = {
  al: CLUSTER_BYTES / SECTOR_BYTES,
  cx: SECTOR_BYTES,
  dx: CLUSTERS,
  ds: DATA_SEGMENT,
  bx: DATA.mediaByte,
};
const getDefaultAllocation: Call = (dos) => answer(dos, ALLOCATION);
const getAllocation: Call = (dos) => answer(dos, isOurDrive(dos.registers.dl) ? ALLOCATION : { al: 0xff });

const resetDisk: Call = ({ computer }) => computer.noteNoSideEffect();
const getVersion: Call = (dos) => answer(dos, { ax: VERSION, bx: 0xff00, cx: 0 });
const getInDosFlag: Call = (dos) => answer(dos, { es: DATA_SEGMENT, bx: DATA.inDos });
const getListOfLists: Call = (dos) => answer(dos, { es: DATA_SEGMENT, bx: DATA.listOfLists });
const getSwitchCharacter: Call = (dos) =>
  answer(dos, dos.registers.al === 0 ? { al: 0, dl: '/'.charCodeAt(0) } : { al: 0xff });
const getVerifyFlag: Call = (dos) => answer(dos, { al: dos.state.verifies });
const setVerifyFlag: Call = ({ registers, state }) => {
  state.verifies = registers.al & 1;
};

const invalidFunction = fallible(() => fail(Code.InvalidFunction));
const ignore: Call = () => {};
/** Function 5Dh, by AL: 06h gets the swappable data area, and 0Ah sets the extended error. */
const SERVER_CALLS: Calls = { 0x06: invalidFunction, 0x0a: ignore };
const serverCall: Call = (dos) => (SERVER_CALLS[dos.registers.al] ?? refuseCall)(dos);

const nullFunction: Call = (dos) => answer(dos, { al: 0 });
/**
 * Probes for what is absent: long names and FAT32 (70h to 73h), multitasking (87h, 89h) and NetWare. Callers of the
 * first set the carry flag, and find it still set.
 */
const PROBES = [0x70, 0x71, 0x72, 0x73, 0x87, 0x89, 0xb6, 0xdb, 0xdc, 0xe3, 0xea, 0xee, 0xef];
/** Left over from CP/M. */
const UNUSED = [0x18, 0x1d, 0x1e, 0x20, 0x61, 0x6b];

export const SYSTEM_CALLS: Calls = {
  ...Object.fromEntries([...PROBES, ...UNUSED].map((number) => [number, nullFunction])),
  0x0d: resetDisk,
  0x1b: getDefaultAllocation,
  0x1c: getAllocation,
  0x25: setVector,
  0x2e: setVerifyFlag,
  0x30: getVersion,
  0x33: getOrSetSystemValue,
  0x34: getInDosFlag,
  0x35: getVector,
  0x37: getSwitchCharacter,
  0x52: getListOfLists,
  0x54: getVerifyFlag,
  0x59: getExtendedError,
  0x5d: serverCall,
  // The network's functions.
  0x5e: invalidFunction,
  0x5f: invalidFunction,
};
