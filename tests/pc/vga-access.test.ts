// The VGA as a processor reaches it. Its logic is held to the data sheet's, worked out here a bit at a time, and translated
// code to the interpreter.
import { expect, onTestFinished, test } from 'vitest';
import { seededPick } from '../../engines/random';
import { loadColours, loadRegisters, MODES } from '../../hardware/pc/vga/modes';
import { Vga } from '../../hardware/pc/vga/vga';
import { Area, Guard, History } from '../../hardware/pc/x86/kernel/terms';
import { NEVER_HOT } from '../../hardware/pc/x86/processor';
import { range } from './caller';
import { bareProcessor, stateOf, step } from './processor';

const PLANES = range(4);
const bit = (value, at) => (value >> at) & 1;
const byteOf = (bitAt) => range(8).reduce((byte, at) => byte | (bitAt(at) << at), 0);

function withVga(mode, hot = NEVER_HOT) {
  const processor = Object.assign(bareProcessor('80186'), { hot });
  const vga = new Vga(processor.chip.kernel);
  processor.memory.attachVga();
  loadRegisters(vga, MODES[mode]);
  loadColours(vga, MODES[mode]);
  const planeByte = (plane, offset) => vga.bytes[vga.kernel.placeOf(plane, offset)];
  return { processor, vga, kernel: processor.chip.kernel, planeByte };
}

function machine(mode) {
  const made = withVga(mode);
  onTestFinished(() => made.processor.dispose());
  return made;
}

function written([setReset, enable, , rotate, , mode, , , bitMask], plane, byte, latch) {
  return byteOf((at) => {
    const rotated = bit(byte, (at + rotate) & 7);
    const old = bit(latch, at);
    const data = [bit(enable, plane) ? bit(setReset, plane) : rotated, old, bit(byte, plane), bit(setReset, plane)][
      mode & 3
    ];
    const isOpen = (mode & 3) !== 1 && bit(bitMask, at) && ((mode & 3) !== 3 || rotated);
    return isOpen ? [data, data & old, data | old, data ^ old][(rotate >> 3) & 3] : old;
  });
}

function read([, , compare, , select, mode, , care], latches) {
  if (!(mode & 8)) return latches[select & 3];
  return byteOf((at) =>
    Number(PLANES.every((plane) => !bit(care, plane) || bit(latches[plane], at) === bit(compare, plane))),
  );
}

test('both read modes and all four write modes follow the data sheet, whatever the other registers hold', () => {
  const pick = seededPick(1);
  const { vga, kernel, planeByte } = machine(0x12);
  vga.planes.set(vga.planes.map(() => pick(256)));
  for (const _ of range(4000)) {
    // Half of the registers keep their usual values, which is when a write takes its short way.
    for (const [index, usual] of [0, 0, 0, 0, 0, 0, undefined, 15, 255].entries())
      if (usual !== undefined) vga.graphics[index] = pick(2) ? usual : pick(256) & (index === 5 ? 0x0b : 0xff);
    vga.sequencer[2] = pick(2) ? 1 << pick(4) : pick(16);
    const [from, to, byte] = [pick(0x10000), pick(0x10000), pick(256)];
    const latches = PLANES.map((plane) => planeByte(plane, from));
    const wanted = PLANES.map((plane) =>
      bit(vga.sequencer[2], plane) ? written(vga.graphics, plane, byte, latches[plane]) : planeByte(plane, to),
    );
    expect(kernel.loadByte(0xa0000 + from)).toBe(read(vga.graphics, latches));
    kernel.storeByte(0xa0000 + to, byte);
    expect(PLANES.map((plane) => planeByte(plane, to))).toEqual(wanted);
  }
});

test.for([
  ['chain 4 takes the plane from the lowest two bits', 0x13, 0xa1236, [[2, 0x1234]]],
  ['odd/even puts an even address in plane 0', 0x03, 0xb9234, [[0, 0x1234]]],
  ['odd/even puts an odd address in plane 1', 0x04, 0xb9235, [[1, 0x1234]]],
  ['mode 6 has plane 0 alone', 0x06, 0xb9235, [[0, 0x1235]]],
  ['the monochrome mode answers at B0000h', 0x07, 0xb7fff, [[1, 0x7ffe]]],
  ['the monochrome mode does not answer at B8000h', 0x07, 0xb8000, []],
  ['a colour text mode does not answer at B0000h', 0x03, 0xb7fff, []],
  ['a graphics mode ends at AFFFFh', 0x12, 0xb0000, []],
  ['a planar mode writes all four planes', 0x12, 0xaffff, PLANES.map((plane) => [plane, 0xffff])],
])('%s', ([, mode, address, places]) => {
  const { vga, kernel, planeByte } = machine(mode);
  kernel.storeByte(address, 0x5a);
  expect(places.map((place) => planeByte(...place))).toEqual(places.map(() => 0x5a));
  expect(vga.planes.filter(Boolean).length).toBe(places.length);
  expect(kernel.loadByte(address)).toBe(places.length > 0 ? 0x5a : 0);
});

test('the map mask holds in chain 4, the window of 128 KB wraps, and RAM can be switched off', () => {
  const { vga, kernel } = machine(0x13);
  vga.sequencer[2] = 0b1101;
  vga.graphics[6] = 0x01;
  for (const at of range(4)) kernel.storeByte(0xb0000 + at, 7);
  expect(range(4).map((at) => kernel.loadByte(0xa0000 + at))).toEqual([7, 0, 7, 7]);
  vga.writePort(0x3c2, 0x61);
  kernel.storeByte(0xa0000, 9);
  expect([kernel.loadByte(0xa0002), vga.planes[0]]).toEqual([0, 7]);
});

test.for([
  ['set/reset', 1, 0x0f],
  ['rotation', 3, 0x04],
  ['AND', 3, 0x08],
  ['OR', 3, 0x10],
  ['write mode 1', 5, 0x41],
  ['write mode 2', 5, 0x42],
  ['the bit mask', 8, 0x0f],
])('%s holds in chain 4', ([, index, value]) => {
  const { vga, kernel } = machine(0x13);
  kernel.storeByte(0xa0001, 0x3c);
  kernel.loadByte(0xa0001);
  vga.graphics[index] = value;
  kernel.storeByte(0xa0005, 0x5a);
  expect(kernel.loadByte(0xa0005)).toBe(written(vga.graphics, 1, 0x5a, 0x3c));
});

test("the firmware's reads leave the latches alone, and its blocks go through the window", () => {
  const { processor, vga } = machine(0x12);
  processor.memory.write(0x9fffe, Uint8Array.of(1, 2, 3, 4));
  expect([[...processor.memory.read(0x9fffe, 4)], processor.memory.word(0x9ffff)]).toEqual([[1, 2, 3, 4], 0x0302]);
  expect([vga.controller.latches, vga.fontPlane[1]]).toEqual([0, 4]);
});

// biome-ignore format: a row a kind
const INSTRUCTIONS = [
  [0xaa], [0xab], [0xac], [0xad], [0xa4], [0xa5], [0xa6], [0xb9, 3, 0, 0xf3, 0xa5], [0xfd], [0xfc], [0xd7],
  [0x88, 0x05], [0x89, 0x04], [0x8a, 0x25], [0x8b, 0x1c], [0x26, 0x86, 0x05], [0x26, 0x87, 0x1d], [0xc7, 0x07, 0x34, 0x12],
  [0x00, 0x05], [0x26, 0x31, 0x1d], [0x13, 0x04], [0x38, 0x07], [0xff, 0x05], [0xf6, 0x14], [0xd1, 0x05], [0x8c, 0x05],
  [0xff, 0x34, 0x58], [0x50, 0x8f, 0x05], [0x06, 0xc4, 0x1c, 0x07], [0x53, 0x5d], [0x47], [0x4e], [0x40], [0x05, 0x37, 0x9e],
  [0xba, 0xce, 0x03, 0xb0, 8, 0xef], [0xba, 0xce, 0x03, 0xb0, 3, 0xef], [0xba, 0xc4, 0x03, 0xb0, 2, 0xef],
  [0xba, 0xc9, 0x03, 0xee], [0xba, 0xda, 0x03, 0xec], [0xba, 0xce, 0x03, 0xed], [0xba, 0xdf, 0x03, 0xed], [0xee], [0x42],
];
/** Within the window, across each of its ends, and outside it. */
const SEGMENTS = [0xa000, 0xa000, 0xb800, 0x9ffe, 0xbffe, 0x2000];

function randomLoop(seed, hot) {
  const pick = seededPick(seed);
  const made = withVga([0x03, 0x04, 0x12, 0x13][seed % 4], hot);
  const { memory, registers } = made.processor;
  const body = range(4 + pick(16)).flatMap(() => INSTRUCTIONS[pick(INSTRUCTIONS.length)]);
  // Now and then the two data segments change places: push ds, push es, pop ds, pop es.
  const code = [...body, 0xa8, 0x1f, 0x75, 4, 0x1e, 0x06, 0x1f, 0x07];
  memory.write(0x10000, Uint8Array.of(...code, 0xeb, -(code.length + 2)));
  for (let at = 0; at < made.vga.planes.length; at += 3) made.vga.planes[at] = at * 7 + seed;
  if (seed % 8 === 0) made.vga.graphics[6] &= 3;
  for (const name of ['ax', 'bx', 'si', 'di']) registers[name] = pick(0x30);
  for (const name of ['ds', 'es']) registers[name] = SEGMENTS[pick(SEGMENTS.length)];
  Object.assign(registers, { cs: 0x1000, ip: 0, ss: pick(8) ? 0x3000 : 0xa000, sp: 0x100 });
  return made;
}

function expectAlike(seed, runTuned) {
  const pair = [NEVER_HOT, 3].map((hot) => randomLoop(seed, hot));
  const [plain, tuned] = pair.map(({ processor }) => processor);
  for (let end = 1500; end < 20_000; end += 1501) {
    for (const { kernel } of pair) kernel.openVgaPorts(end, 20_000, 65_536);
    plain.runTo(end);
    runTuned(tuned, end);
    expect(stateOf(tuned), `seed ${seed}`).toEqual(stateOf(plain));
  }
  // As the board does after a run. A read of the status may leave the beam behind.
  for (const { kernel } of pair) kernel.advanceBeamTo(65_536);
  for (const partOf of [
    ({ vga }) => vga.planes,
    ({ vga }) => vga.stateful[0],
    ({ processor }) => processor.memory.bytes,
  ])
    expect(Buffer.compare(...pair.map(partOf)), `seed ${seed}`).toBe(0);
  const [history, guards] = [Area.History, Area.Guards].map((area) =>
    Buffer.from(tuned.memory.bytes.buffer, area + 0x10000, 200),
  );
  const callsKernel = history.some((bits, at) => bits & History.Video && guards[at] & Guard.Translated);
  for (const processor of [plain, tuned]) processor.dispose();
  return callsKernel;
}

test('translated code does to the planes, the latches and the ports what the interpreter does', () => {
  const translated = range(200, 1).filter((seed) => expectAlike(seed, (processor, end) => processor.runTo(end)));
  expect(translated.length).toBeGreaterThan(150);
});

test.for([
  // again: mov ds,dx, mov al,[bx], mov ds,si, loop again
  ['a segment that it loads', 0x1000, [0x8e, 0xda, 0x8a, 0x07, 0x8e, 0xde, 0xe2, 0xf8]],
  // again: mov al,[cs:bx], loop again
  ['a code segment just below the window', 0x9800, [0x2e, 0x8a, 0x07, 0xe2, 0xfb]],
])('code that was translated far from the VGA can later read it through %s', ([, cs, code]) => {
  const { processor, kernel } = machine(0x13);
  const { memory, registers } = processor;
  processor.hot = 3;
  memory.write(16 * cs, Uint8Array.of(...code));
  kernel.storeByte(0xa0000, 0x5a);
  Object.assign(registers, { cs, bx: 0x100, dx: 0x2000 });
  processor.runTo(2000);
  expect(new Uint8Array(memory.bytes.buffer, Area.Guards)[16 * cs] & Guard.Translated).not.toBe(0);
  Object.assign(registers, { ip: 0, cx: 1, bx: 0x8000, dx: 0x9800 });
  memory.setByte(16 * cs + code.length, 0xf4);
  processor.runTo(4000);
  expect(registers.al).toBe(0x5a);
});

test('watching for an idle loop changes nothing that reaches the VGA', () => {
  for (const seed of range(60, 1)) {
    expectAlike(seed, (processor, end) => {
      while (processor.now < end) processor.skipIdleLoopTo(end);
    });
  }
});

test.for([
  ['writes what is there already', [0xa2, 0, 0], true],
  ['changes a byte and puts it back', [0xf6, 0x17, 0xf6, 0x17], true],
  ['counts in a plane', [0xfe, 0x07], false],
  ['reads a port', [0x50, 0xec, 0x58], false],
])('a loop that %s is skipped only if it is idle', ([, body, isIdle]) => {
  const { processor, kernel } = machine(0x13);
  processor.memory.write(0x10000, Uint8Array.of(...body, 0xeb, -(body.length + 2)));
  Object.assign(processor.registers, { cs: 0x1000, ds: 0xa000, bx: 2, dx: 0x3cc });
  kernel.openVgaPorts(1e6, 1e6, 65_536);
  expect(processor.skipIdleLoopTo(6000)).toBe(isIdle);
});

test("a loop that flips a pixel with the BIOS's service is not idle", () => {
  const { processor, kernel } = machine(0x12);
  // again: the service, jmp again
  processor.memory.write(0x10000, Uint8Array.of(0x0f, 0xeb, 0xfd));
  processor.memory.write(0x449, Uint8Array.of(0x12, 80));
  kernel.useDataArea(Area.Ram + 0x449);
  kernel.setVideoService(0x10000);
  Object.assign(processor.registers, { cs: 0x1000, ax: 0x0c81 });
  step(processor);
  expect(kernel.biosPixel(0, 0, 0)).toBe(1);
  expect(processor.skipIdleLoopTo(6000)).toBe(false);
});

test('code runs from video memory, and sees each change to itself', () => {
  const { processor } = machine(0x03);
  processor.hot = 3;
  // again: add ax,1, inc byte [cs:1], jmp again
  processor.memory.write(0xb8000, Uint8Array.of(0x05, 1, 0, 0x2e, 0xfe, 0x06, 1, 0, 0xeb, 0xf6));
  processor.registers.cs = 0xb800;
  while (processor.instructions < 3 * 50) processor.runTo(processor.now + 1);
  expect(processor.registers.ax).toBe((50 * 51) / 2);
});

test('a long REP MOVS or STOS gives what it does an item at a time, wherever it reaches and is cut off', () => {
  for (const seed of range(300, 1)) {
    const pair = [0, 1].map(() => {
      const pick = seededPick(seed);
      const made = withVga([0x03, 0x12, 0x13, 0x13][seed % 4]);
      const { memory, registers } = made.processor;
      memory.write(0x10000, Uint8Array.of(pick(8) ? 0xfc : 0xfd, 0xf3, [0xa4, 0xa5, 0xaa, 0xab][pick(4)], 0xf4));
      memory.makeBlank(0x20000, 0xb0000);
      memory.makeReadOnly(0xc0000, 0xc0100);
      for (const start of [0x20000, 0x9ff00, 0xfff00]) memory.bytes.set(range(0x100, pick(256)), start);
      const segment = () => [0x2000, 0x2001, 0x9ff8, 0xa000, 0xaff8, 0xb800, 0xbff8, 0xfff8][pick(8)];
      const offset = () => (pick(4) ? pick(64) : 0xffff - pick(64));
      Object.assign(registers, {
        cs: 0x1000,
        ax: pick(0x10000),
        cx: pick(150),
        ds: segment(),
        es: segment(),
        si: offset(),
        di: offset(),
      });
      return made;
    });
    const [whole, stepped] = pair.map(({ processor }) => processor);
    for (const end of [20 + 3 * seed, 4000]) {
      whole.runTo(end);
      while (stepped.now < end) stepped.runTo(Math.min(end, stepped.now + 100));
      expect(stateOf(whole), `seed ${seed}`).toEqual(stateOf(stepped));
    }
    const withGuards = ({ vga }) => vga.bytes.subarray(Area.Ram, Area.History);
    for (const partOf of [({ vga }) => vga.planes, withGuards])
      expect(Buffer.compare(...pair.map(partOf)), `seed ${seed}`).toBe(0);
    for (const processor of [whole, stepped]) processor.dispose();
  }
});
