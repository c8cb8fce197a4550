// No value in any register may crash keyreel or make too large a picture, and a snapshot holds all of the VGA.
import { expect, onTestFinished, test } from 'vitest';
import { seededPick } from '../../engines/random';
import { MODES } from '../../hardware/pc/vga/modes';
import { digest } from '../../hardware/rig/base/digest';
import { start } from '../dos/support';
import { INT, MOV, OUT, range, STORE, word } from './caller';

const ROUNDS = Number(process.env.KEYREEL_VGA_ROUNDS ?? 3);
const NUMBERS = Object.keys(MODES).map(Number);
const EDGES = [0, 1, 0x1f, 0x7f, 0x80, 0xfe, 0xff];

function randomSteps(pick) {
  const byte = () => (pick(3) ? pick(256) : EDGES[pick(EDGES.length)]);
  const small = () => 256 * pick(40) + pick(40);
  const steps = [
    () => [OUT(0x3d4, pick(26)), OUT(0x3d5, byte())],
    () => [OUT(0x3b4, pick(26)), OUT(0x3b5, byte())],
    () => [OUT(0x3d4, 0x11), OUT(0x3d5, pick(0x80)), OUT(0x3d4, pick(8)), OUT(0x3d5, byte())],
    () => [OUT(0x3c4, pick(5)), OUT(0x3c5, byte())],
    () => [OUT(0x3ce, pick(9)), OUT(0x3cf, byte())],
    () => OUT(0x3c0, pick(2) ? 0x10 + pick(5) : byte(), byte()),
    () => OUT(0x3b0 + pick(0x30), byte()),
    () => [MOV('dx', 0x3b0 + pick(0x30)), 0xec],
    () => STORE(0xa0000 + pick(0x20000), byte()),
    // rep movsw, from the BIOS's fonts or within the window
    () => [MOV('ds', pick(2) ? 0xc400 : 0xa000), MOV('es', 0xa000 + 0x800 * pick(4)), MOV('cx', 300), 0xf3, 0xa5],
    () => STORE(0x44a + pick(0x40 - 0x24), byte()),
    () => STORE(0x484 + pick(7), byte()),
    () =>
      INT(0x10, {
        ah: 1 + pick(0x1b),
        al: pick(0x38),
        bx: pick(2) ? small() : 257 * byte(),
        cx: pick(60),
        dx: small(),
      }),
    () => INT(0x33, { ax: [0, 1, 1, 2, 4, 7, 8, 9, 0x10][pick(9)], bx: 257 * byte(), cx: 257 * byte(), dx: small() }),
  ];
  return range(12).map(() => steps[pick(steps.length)]());
}

/** Sets the mode, and does one batch of steps in each tick from then on. */
function programFor(mode, pick) {
  const HLT = 0xf4;
  const code = [INT(0x10, { ax: mode }), range(12).map(() => [randomSteps(pick), HLT]), HLT, 0xeb, 0xfd];
  return code.flat(Number.POSITIVE_INFINITY);
}

function look({ machine, program }) {
  const { width, height, pixels, palette } = machine.picture();
  expect([width >= 1 && width <= 800, height >= 1 && height <= 600, pixels.length]).toEqual([
    true,
    true,
    width * height,
  ]);
  expect(pixels.reduce((most, index) => Math.max(most, index))).toBeLessThan(palette.length);
  expect(palette.filter((rgb) => !(rgb >= 0 && rgb <= 0xffffff))).toEqual([]);
  expect(machine.cells()?.characters ?? []).not.toContain(undefined);
  const bytes = [pixels, machine.visible(), machine.vga.planes].map(digest);
  return JSON.stringify([
    width,
    bytes,
    palette,
    machine.text(),
    machine.pointerRange(),
    program.describe(),
    machine.processor.now,
  ]);
}

function sessionOf(code) {
  const { session } = start('', { 'RANDOM.COM': code });
  onTestFinished(() => session.dispose());
  return session;
}

function nextLooks(session, ticks) {
  return range(ticks).map(() => {
    session.input({ kind: 'point', x: (7 * session.tick) % 80, y: session.tick % 25 });
    session.step(1);
    expect(session.stop).toBeUndefined();
    return look(session);
  });
}

test.for(NUMBERS)(
  'from mode %i, random ports, memory and calls keep the picture sound, and snapshots exact',
  (mode) => {
    for (const round of range(ROUNDS)) {
      const code = programFor(mode, seededPick(100 * round + mode));
      const [session, other] = [sessionOf(code), sessionOf(code)];
      const [before] = nextLooks(session, 2 + 3 * (round % 3)).slice(-1);
      const snapshot = session.snapshot();
      const after = nextLooks(session, 5);
      for (const each of round % 2 ? [session] : [other]) {
        each.restore(snapshot);
        expect([look(each), ...nextLooks(each, 5)], `round ${round}`).toEqual([before, ...after]);
      }
    }
  },
);

test('the largest values in every register give 800x600', () => {
  const all = (port, count) =>
    range(count).map((index) => [OUT(port, index), OUT(port + 1, index === 9 ? 0x60 : 0xff)]);
  const session = sessionOf(
    [INT(0x10, { ax: 0x12 }), OUT(0x3d4, 0x11), OUT(0x3d5, 0), all(0x3d4, 25), 0xeb, 0xfe].flat(9),
  );
  session.step(1);
  expect(session.machine.picture()).toMatchObject({ width: 800, height: 600 });
});

test('watching the refreshes changes no run, and each comes a frame after the last', () => {
  // again: inc byte [0], mov dx,3DAh, in al,dx, add bx,ax, mov ah,86h, mov cx,0, mov dx,300, int 15h, jmp again
  const loop = [
    0xfe,
    0x06,
    word(0),
    MOV('dx', 0x3da),
    0xec,
    0x01,
    0xc3,
    0xb4,
    0x86,
    MOV('cx', 0),
    MOV('dx', 300),
    0xcd,
    0x15,
  ];
  for (const [mode, rate] of [
    [0x13, 70.0866],
    [0x12, 59.9407],
    [0x03, 0],
  ]) {
    const code = [INT(0x10, { ax: mode }), MOV('ds', 0xa000), loop, 0xeb, -(loop.flat(9).length + 2)].flat(9);
    const [watched, plain] = [sessionOf(code), sessionOf(code)];
    const times = [];
    watched.machine.watchRefreshes((share) =>
      times.push([(watched.tick + share) / 18.20648, watched.machine.picture()][0]),
    );
    for (const session of [watched, plain]) session.step(40);
    expect([look(watched), watched.probes()]).toEqual([look(plain), plain.probes()]);
    expect(times.length > 100).toBe(rate > 0);
    for (const at of range(Math.max(0, times.length - 2), 2))
      expect(1 / (times[at] - times[at - 1])).toBeCloseTo(rate, 1);
  }
});
