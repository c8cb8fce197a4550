import { expect, test } from 'vitest';
import { seededPick } from '../../engines/random';
import { COLUMNS, ROWS } from '../../engines/snipes/terms';
import { builtInFont } from '../../hardware/pc/fonts/built-in';
import { glyphOf } from '../../hardware/pc/fonts/font';
import { play } from '../support/rig';

const KEYS = ['up', 'down', 'left', 'right', 'w', 'a', 's', 'd', 'space'];

/** Random play on a level whose walls break, so that the player gets about. */
function* wander(header) {
  const pick = seededPick(2);
  const session = play(`rom snipes\nset level J9\n${header}`);
  let isCentred = false;
  session.onEvent = (event) => {
    isCentred ||= event === 'respawn' || event === 'start';
  };
  for (let tick = 0; tick < 3000; tick++) {
    const keys = session.program.state.mode === 'playing' ? KEYS : ['y'];
    if (pick(4) === 0) session.input({ kind: 'key', key: keys[pick(keys.length)], down: pick(3) === 0 });
    isCentred = false;
    session.step(1);
    yield { session, isCentred };
  }
}

test.each([
  ['curses', 80],
  ['svgalib', 40],
])('the %s view is the field around the player, across its edges too', (display, width) => {
  let wraps = 0;
  for (const { session } of wander(`set display ${display}`)) {
    if (session.tick % 20 !== 0 || session.probes().mode !== 'playing') continue;
    const { x, y } = session.probes();
    const field = new Uint16Array(session.program.game.field.slice().buffer);
    const wanted = Uint16Array.from({ length: 22 * width }, (_, at) => {
      const row = (y - 11 + Math.floor(at / width) + ROWS) % ROWS;
      return field[row * COLUMNS + ((x - width / 2 + (at % width) + COLUMNS) % COLUMNS)];
    });
    expect(session.machine.vga.cells.subarray(3 * width, 25 * width).join()).toBe(wanted.join());
    if (x + width / 2 > COLUMNS) wraps++;
  }
  expect(wraps).toBeGreaterThan(0);
});

test('the 80-column panel keeps up with every count', () => {
  for (const { session } of wander('')) {
    const { hives, snipes, ghosts, lives, score, frames } = session.probes();
    const panel = String.fromCharCode(...session.machine.vga.cells.subarray(0, 160).map((cell) => cell & 0xff));
    const shown = [18, 32, 46, 74, 80 + 18, 80 + 59, 80 + 74].map((end) => /\d*$/.exec(panel.slice(0, end + 1))[0]);
    expect(shown.join()).toBe([hives, snipes, ghosts, frames + 1, 5 - hives, lives, score].join());
  }
});

test('a Jenny view moves only when the player nears its edge or comes to life', () => {
  let [left, top] = [84, 46];
  const jumps = new Set();
  for (const { session, isCentred } of wander('set jenny on')) {
    const probes = session.probes();
    const [column, row] = [(probes.x - left + COLUMNS) % COLUMNS, (probes.y - top + ROWS) % ROWS];
    const [isOffSide, isOffEnd] = [column < 10 || column > 68, row < 3 || row > 17];
    if (isCentred || isOffSide) left = (probes.x - 40 + COLUMNS) % COLUMNS;
    if (isCentred || isOffEnd) top = (probes.y - 11 + ROWS) % ROWS;
    jumps.add(isCentred ? 'life' : isOffEnd ? 'end' : isOffSide && 'side');
    expect(`${probes['view.x']} ${probes['view.y']}`).toBe(`${left} ${top}`);
  }
  expect([...jumps]).toEqual(expect.arrayContaining(['life', 'end', 'side']));
});

test('the doublewide font draws each dot of its 33 characters twice', () => {
  const codes = Buffer.from('010207090f101118191a1b2a2f4f5c93b0b2b9babbbcbfc0c8c9cacbcccdced9da', 'hex');
  const { fontPlane } = play('rom snipes\nset display doublewide').machine.vga;
  const dots = (line) => line.toString(2).padStart(8, '0');
  for (const [number, code] of codes.entries()) {
    const left = 32 * (0x80 + 2 * number);
    const lines = [...glyphOf(builtInFont(), code)];
    expect(lines.map((_, at) => dots(fontPlane[left + at]) + dots(fontPlane[left + 32 + at]))).toEqual(
      lines.map((line) => dots(line).replace(/./g, '$&$&')),
    );
  }
});
