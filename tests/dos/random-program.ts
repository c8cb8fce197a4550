import { seededPick } from '../../engines/random';

const NAMES = [
  '..\\SECRET',
  '../secret',
  'SUB\\..\\..\\SECRET',
  '*.*',
  'SUB',
  'SUB\\B',
  'A.COM',
  'NEW',
  'CON',
  '\\',
  'COMMAND.COM',
  '\0A       COM',
];
/** 5D00h makes whatever call its list names, which is mostly 00h. */
const ENDING_CALLS = [0x00, 0x31, 0x4c, 0x5d];
const NAME_BYTES = 0x30;

/** Plain noise seldom reaches DOS, so two programs in three are made of calls with wild arguments. */
export function randomProgram(seed) {
  const pick = seededPick(seed);
  const noise = (length) => Array.from({ length }, () => pick(256));
  const word = (value) => [value & 0xff, value >> 8];
  const name = () => 0x103 + NAME_BYTES * pick(NAMES.length);
  const wild = () => word([pick(8), pick(8), pick(0x10000), name(), name(), 0xffff][pick(6)]);
  const call = () => {
    const vector = [0x21, 0x21, 0x21, 0x21, 0x21, 0x10, 0x33, 0x1a][pick(8)];
    const number = vector === 0x21 ? 0x0d + pick(0x60) : vector === 0x10 ? 1 + pick(0x1c) : pick(6);
    const ax =
      vector === 0x33
        ? word(pick(0x25))
        : [pick(2) ? pick(4) : pick(256), ENDING_CALLS.includes(number) ? 0x40 : number];
    return [
      0xb8,
      ...ax,
      0xbb,
      ...wild(),
      0xb9,
      ...wild(),
      0xba,
      ...wild(),
      0xbe,
      ...wild(),
      0xbf,
      ...wild(),
      0xcd,
      vector,
    ];
  };
  const names = NAMES.flatMap((each) => [...Buffer.from(each.padEnd(NAME_BYTES, '\0'))]);
  const shrink = [0xbb, 0, 0x10, 0xb4, 0x4a, 0xcd, 0x21];
  const code =
    seed % 3
      ? [0xe9, ...word(names.length), ...names, ...shrink, ...Array.from({ length: 150 }, call).flat(), 0xeb, 0xfe]
      : noise(2000);
  const header = [
    0x5a4d,
    pick(512),
    8,
    pick(4),
    2,
    pick(99),
    pick(0x10000),
    pick(0x10000),
    pick(0x10000),
    0,
    0x100,
    0xfff0,
    0x1c,
  ];
  return Uint8Array.from(seed % 5 ? code : [...(pick(4) ? header : [0x5a4d]).flatMap(word), ...noise(6), ...code]);
}
