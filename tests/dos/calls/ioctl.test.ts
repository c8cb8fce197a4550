import { expect, test } from 'vitest';
import { ANY, boot, ERROR } from './support';

test("4400h gives a file's drive, and whether it is still unwritten", () => {
  const dos = boot({ A: 'abc' });
  const bx = dos.open('A', 2);
  dos.read(bx, 1);
  dos.ok({ ax: 0x4400, bx }, { dx: 0x0042, ax: 0x0042 });
  dos.write(bx, 'x');
  dos.ok({ ax: 0x4400, bx }, { dx: 0x0002 });
});

test('4400h tells the console and NUL from other devices', () => {
  const dos = boot();
  const kindOf = (bx) => dos.ok({ ax: 0x4400, bx }, { dx: ANY }).dx & 0x80bf;
  for (const bx of [0, 1, 2]) dos.ok({ ax: 0x4400, bx }, { dx: 0x80d3 });
  expect([dos.open('NUL'), 3, 4].map(kindOf)).toEqual([0x8084, 0x8080, 0x8080]);
});

test('4401h sets and clears raw mode on a device, and refuses a file', () => {
  const dos = boot({ A: 'abc' });
  dos.ok({ ax: 0x4401, bx: 0, dx: 0xf3 });
  dos.ok({ ax: 0x4400, bx: 0 }, { dx: 0x80f3 });
  dos.ok({ ax: 0x4401, bx: 0, dx: 0xd3 });
  dos.ok({ ax: 0x4400, bx: 0 }, { dx: 0x80d3 });
  dos.fails({ ax: 0x4401, bx: dos.open('A'), dx: 0x20 }, ERROR.invalidFunction);
});

test('4406h says whether a file or the console has input, and 4407h that output is ready', () => {
  const dos = boot({ A: 'ab' });
  const bx = dos.open('A', 2);
  for (const al of [0xff, 0xff, 0]) {
    dos.ok({ ax: 0x4406, bx }, { al });
    dos.read(bx, 1);
  }
  dos.ok({ ax: 0x4406, bx: 0 }, { al: 0 });
  dos.typeAhead('k');
  dos.ok({ ax: 0x4406, bx: 0 }, { al: 0xff });
  dos.gives({ ah: 0x08 }, { al: 0x6b });
  for (const handle of [bx, 1]) dos.ok({ ax: 0x4407, bx: handle }, { al: 0xff });
});

test('4408h, 4409h, 440Ah, 440Eh and 440Fh say that C: is fixed, local and has one letter', () => {
  const dos = boot({ A: 'abc' });
  for (const bl of [0, 3]) {
    dos.ok({ ax: 0x4408, bl }, { ax: 1 });
    expect(dos.ok({ ax: 0x4409, bl }, { dx: ANY }).dx & 0x9200).toBe(0);
    dos.ok({ ax: 0x440e, bl }, { al: 0 });
    dos.ok({ ax: 0x440f, bl }, { al: 0 });
  }
  expect(dos.ok({ ax: 0x440a, bx: dos.open('A') }, { dx: ANY }).dx & 0x80bf).toBe(2);
  for (const ax of [0x4408, 0x4409, 0x440e, 0x440f]) for (const bl of [2, 4]) dos.fails({ ax, bl }, ERROR.invalidDrive);
  dos.fails({ ax: 0x4420, bx: 0 }, ERROR.invalidFunction);
});
