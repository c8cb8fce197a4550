// Vectors, switches, the last error, where DOS's own tables are, and the probes for what is absent.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { writeWords } from '../bytes';
import type { Call, Calls } from '../dos';
import { CLUSTER_BYTES, CLUSTERS, SECTOR_BYTES } from '../drive';
import { Code, fail } from '../errors';
import { DRIVE_C, isOurDrive } from '../names';
import { VERSION } from '../processes';
import { DATA, DATA_SEGMENT } from '../tables';
import { fallible, refuseCall, telling } from './kinds';

const setVector: Call = ({ memory, registers: { al, dx, ds } }) => writeWords(memory, 4 * al, dx, ds);
const getVector = telling(({ memory, registers: { al } }) => ({
  bx: memory.word(4 * al),
  es: memory.word(4 * al + 2),
}));

const breakAndVersion: Call = ({ registers, state }) => {
  const { al, dl } = registers;
  if (al === 0 || al === 2) registers.dl = state.checksBreak;
  if (al === 1 || al === 2) state.checksBreak = dl & 1;
  if (al > 2) Object.assign(registers, al === 5 ? { dl: DRIVE_C } : al === 6 ? { bx: VERSION, dx: 0 } : { al: 0xff });
};

/** Each is an error's class above its remedy, and where it arose. */
const EXPLANATION = {
  none: { bx: 0, ch: 1 },
  notFound: { bx: 0x0803, ch: 2 },
  notAllowed: { bx: 0x0303, ch: 2 },
  alreadyThere: { bx: 0x0c03, ch: 2 },
  outOfMemory: { bx: 0x0104, ch: 5 },
  programsFault: { bx: 0x0704, ch: 1 },
};
const EXPLANATIONS: Readonly<Record<number, object>> = {
  0: EXPLANATION.none,
  [Code.FileNotFound]: EXPLANATION.notFound,
  [Code.PathNotFound]: EXPLANATION.notFound,
  [Code.InvalidDrive]: EXPLANATION.notFound,
  [Code.NoMoreFiles]: EXPLANATION.notFound,
  [Code.AccessDenied]: EXPLANATION.notAllowed,
  [Code.FileExists]: EXPLANATION.alreadyThere,
  [Code.NotEnoughMemory]: EXPLANATION.outOfMemory,
};

const describeError = telling(({ state: { lastError } }) => ({
  ax: lastError,
  ...(EXPLANATIONS[lastError] ?? EXPLANATION.programsFault),
}));

const ALLOCATION = {
  al: CLUSTER_BYTES / SECTOR_BYTES,
  cx: SECTOR_BYTES,
  dx: CLUSTERS,
  ds: DATA_SEGMENT,
  bx: DATA.mediaByte,
};
const nothing = telling(() => ({ al: 0 }));
const noNetwork = fallible(() => fail(Code.InvalidFunction));
/** Long names and FAT32 are probed for with the carry flag set, which stays so; then multitasking, and NetWare. */
const PROBES = [0x70, 0x71, 0x72, 0x73, 0x87, 0x89, 0xb6, 0xdb, 0xdc, 0xe3, 0xea, 0xee, 0xef];
/** Left over from CP/M. */
const UNUSED = [0x18, 0x1d, 0x1e, 0x20, 0x61, 0x6b];

export const SYSTEM_CALLS: Calls = {
  ...Object.fromEntries([...PROBES, ...UNUSED].map((number) => [number, nothing])),
  0x0d: telling(() => ({})),
  0x1b: telling(() => ALLOCATION),
  0x1c: telling(({ registers }) => (isOurDrive(registers.dl) ? ALLOCATION : { al: 0xff })),
  0x25: setVector,
  0x2e: ({ registers, state }) => Object.assign(state, { verifies: registers.al & 1 }),
  0x30: telling(() => ({ ax: VERSION, bx: 0xff00, cx: 0 })),
  0x33: breakAndVersion,
  0x34: telling(() => ({ es: DATA_SEGMENT, bx: DATA.busyFlag })),
  0x35: getVector,
  0x37: telling(({ registers }) => (registers.al === 0 ? { al: 0, dl: 0x2f } : { al: 0xff })),
  0x52: telling(() => ({ es: DATA_SEGMENT, bx: DATA.lists })),
  0x54: telling(({ state }) => ({ al: state.verifies })),
  0x59: describeError,
  0x5d: (dos) => (dos.registers.al === 0x06 ? noNetwork(dos) : dos.registers.al === 0x0a || refuseCall(dos)),
  0x5e: noNetwork,
  0x5f: noNetwork,
};
