import { seededPick } from '../../engines/random';
import { stateOf } from './processor';
import { testAgainstInterpreter } from './translation';

const PROGRAMS = Number(process.env.KEYREEL_386_PROGRAMS ?? 150);
const CODE = 0x1000;
const HANDLER = 0x500;
const SLOT_BYTES = 16;
const NOP = 0x90;
const GENERAL = ['eax', 'ebx', 'ecx', 'edx', 'esp', 'ebp', 'esi', 'edi'];
const EDGES = [0, 1, 31, 0x80, 0x7fff, 0x8000, 0xfffc, 0xfffd, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0xffffffff];

const from = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const second = (...opcodes) => opcodes.map((opcode) => [0x0f, opcode]);
// biome-ignore format: a row a family
const FAMILIES = [
  from(0x00, 0x3d).filter((opcode) => (opcode & 7) < 6), from(0x80, 0x8f), from(0x40, 0x5f), from(0x68, 0x6b),
  [0xc0, 0xc1, ...from(0xd0, 0xd3)], [0xf6, 0xf7], [0x98, 0x99, 0xc4, 0xc5, 0xc6, 0xc7, 0xc9, 0xd7, 0xfc, 0xfd], from(0xa0, 0xbf),
  [...from(0xd8, 0xdf), 0x9b], [...from(0x70, 0x7f), ...from(0xe0, 0xe3)],
  second(...from(0x90, 0x9f)), second(0xa3, 0xab, 0xb3, 0xbb, 0xba, 0xbc, 0xbd), second(0xa4, 0xa5, 0xac, 0xad),
  second(0xaf, 0xb6, 0xb7, 0xbe, 0xbf), second(0xa0, 0xa1, 0xa8, 0xa9, 0xb2, 0xb4, 0xb5),
];

/** A loop of random instructions, each in a slot of its own. A fault goes on at the next slot. */
function loadRandomProgram({ memory, registers }, seed) {
  const pick = seededPick(seed);
  const one = (all) => all[pick(all.length)];
  // Every third has words alone, since those get a narrower translation.
  const prefixes = seed % 3 ? [0x66, 0x66, 0x66, 0x67, 0x64, 0x65] : [];
  const slot = () => {
    const opcode = one(one(FAMILIES));
    const isJump = (opcode >= 0x70 && opcode <= 0x7f) || (opcode >= 0xe0 && opcode <= 0xe3);
    const rest = isJump ? [2] : [pick(2) ? 0xc0 + pick(64) : pick(256), one([pick(256), pick(40), NOP])];
    const bytes = [prefixes.filter(() => !pick(4)), opcode, rest].flat();
    return [...bytes, ...Array(SLOT_BYTES - bytes.length).fill(NOP)];
  };
  const body = Array.from({ length: 3 + pick(10) }, slot).flat();
  for (let at = 0x20000; at < 0x40000; at += 0x100)
    memory.write(
      at,
      Uint8Array.from({ length: 8 }, () => pick(256)),
    );
  for (let vector = 0; vector < 256; vector++) memory.setWord(4 * vector, HANDLER);
  // POP AX, OR AL,0Fh, INC AX, PUSH AX, IRET
  memory.write(HANDLER, Uint8Array.of(0x58, 0x0c, 0x0f, 0x40, 0x50, 0xcf));
  memory.write(16 * CODE, Uint8Array.of(...body, 0xe9, -body.length - 3, 0xff));
  for (const name of GENERAL)
    registers[name] = one([one(EDGES), pick(0x2000), pick(0x10000) * 0x10000 + pick(0x10000)]);
  for (const name of ['ds', 'es', 'ss', 'fs', 'gs']) registers[name] = one([0x2000, 0x2001, 0x3000, 0xe000]);
  Object.assign(registers, { cs: CODE, ip: 0, flags: pick(0x10000) & ~0x100 });
}

const wideStateOf = (processor) => ({
  ...stateOf(processor),
  ...Object.fromEntries([...GENERAL, 'fs', 'gs'].map((name) => [name, processor.registers[name]])),
  system: processor.stateful[1].join(),
});

testAgainstInterpreter({
  programs: PROGRAMS,
  modelFor: () => '386',
  loadRandomProgram,
  stateOf: wideStateOf,
  hasTranslations: ({ chip }) => chip.translator.footprints.count > 0,
});
