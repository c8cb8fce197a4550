// Function 44h, IOCTL: questions about handles and drives.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import type { Registers } from '../computer';
import { NO_KEY } from '../console';
import type { Call, Calls } from '../dos';
import { Code, fail } from '../errors';
import { isOurDrive } from '../names';
import { answer, byAl } from './kinds';

/** The device information word, and its bits. */
const DEVICE_WORDS: Readonly<Record<string, number>> = { CON: 0x80d3, NUL: 0x8084 };
const OTHER_DEVICE = 0x80c0;
const RAW = 0x20;
const UNWRITTEN = 0x40;
const ON_DRIVE_C = 0x02;

const FIXED_MEDIA = 1;
const LOCAL_DRIVE_ATTRIBUTES = 0x0802;

const getDeviceInformation: Call = (dos) => {
  const { device, isRaw, isWritten } = dos.files.get(dos.registers.bx);
  let word = ON_DRIVE_C | (isWritten ? 0 : UNWRITTEN);
  if (device) word = (DEVICE_WORDS[device] ?? OTHER_DEVICE) | (isRaw ? RAW : 0);
  answer(dos, { ax: word, dx: word });
};

const setDeviceInformation: Call = ({ files, registers }) => {
  const file = files.get(registers.bx);
  if (!file.device) fail(Code.InvalidFunction);
  file.isRaw = (registers.dl & RAW) !== 0;
};

const getInputStatus: Call = (dos) => {
  const { console, files, registers } = dos;
  const file = files.get(registers.bx);
  if (file.device === 'CON') {
    const next = console.state.unread === '' ? console.peek() : 0;
    if (next !== undefined) registers.al = next === NO_KEY ? 0 : 0xff;
  } else registers.al = file.position < files.sizeOf(file) ? 0xff : 0;
  dos.computer.noteNoSideEffect();
};

/** The same answer for every open handle. */
const aboutHandle =
  (values: Partial<Registers>): Call =>
  (dos) => {
    if (!dos.files.find(dos.registers.bx)) fail(Code.InvalidHandle);
    answer(dos, values);
  };

const aboutDrive =
  (values: Partial<Registers>): Call =>
  (dos) => {
    if (!isOurDrive(dos.registers.bl)) fail(Code.InvalidDrive);
    answer(dos, values);
  };

const getOutputStatus = aboutHandle({ al: 0xff });
const checkIfRemovable = aboutDrive({ ax: FIXED_MEDIA });
const checkIfDriveIsRemote = aboutDrive({ dx: LOCAL_DRIVE_ATTRIBUTES });
const checkIfHandleIsRemote = aboutHandle({ dx: ON_DRIVE_C });
/** 0 means that the drive has only one letter. */
const logicalDriveMap = aboutDrive({ al: 0 });

export const IOCTL_CALLS: Calls = {
  0x44: byAl({
    0x00: getDeviceInformation,
    0x01: setDeviceInformation,
    0x06: getInputStatus,
    0x07: getOutputStatus,
    0x08: checkIfRemovable,
    0x09: checkIfDriveIsRemote,
    0x0a: checkIfHandleIsRemote,
    0x0e: logicalDriveMap,
    0x0f: logicalDriveMap,
  }),
};
