// Function 44h: questions about handles and drives.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { NO_KEY } from '../console';
import type { Call, Calls } from '../dos';
import { Code, fail } from '../errors';
import { isOurDrive } from '../names';
import { byAl, telling } from './kinds';

const DEVICE_WORDS: Readonly<Record<string, number>> = { CON: 0x80d3, NUL: 0x8084 };
const OTHER_DEVICE = 0x80c0;
const RAW = 0x20;
const UNWRITTEN = 0x40;
const ON_DRIVE_C = 0x02;

const getInformation = telling(({ files, registers }) => {
  const { device, isRaw, isWritten } = files.get(registers.bx);
  const ofFile = ON_DRIVE_C | (isWritten ? 0 : UNWRITTEN);
  const word = device ? (DEVICE_WORDS[device] ?? OTHER_DEVICE) | (isRaw ? RAW : 0) : ofFile;
  return { ax: word, dx: word };
});

const setInformation: Call = ({ files, registers }) => {
  const file = files.get(registers.bx);
  if (!file.device) fail(Code.InvalidFunction);
  file.isRaw = (registers.dl & RAW) !== 0;
};

const checkInput = telling(({ console, files, registers }) => {
  const file = files.get(registers.bx);
  if (file.device !== 'CON') return { al: file.position < files.sizeOf(file) ? 0xff : 0 };
  const next = console.state.unread === '' ? console.peek() : 0;
  return next === undefined ? {} : { al: next === NO_KEY ? 0 : 0xff };
});

const aboutHandle = (answer: object): Call => telling(({ files, registers }) => files.get(registers.bx) && answer);
const aboutDrive = (answer: object): Call =>
  telling(({ registers }) => (isOurDrive(registers.bl) ? answer : fail(Code.InvalidDrive)));

export const IOCTL_CALLS: Calls = {
  0x44: byAl({
    0x00: getInformation,
    0x01: setInformation,
    0x06: checkInput,
    0x07: aboutHandle({ al: 0xff }),
    // It is fixed, local, and has one letter.
    0x08: aboutDrive({ ax: 1 }),
    0x09: aboutDrive({ dx: 0x0802 }),
    0x0a: aboutHandle({ dx: ON_DRIVE_C }),
    0x0e: aboutDrive({ al: 0 }),
    0x0f: aboutDrive({ al: 0 }),
  }),
};
