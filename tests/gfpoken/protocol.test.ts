import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { portCount } from '../../engines/gfpoken/grid';
import { CALL, CONNECTED, HANG_UP, parseMessage, playLine, playOf } from '../../engines/gfpoken/network/messages';
import { sitDown, vectors } from './support';

const LONG_ENOUGH = 60;

/** Our side of a game, with the test as its peer. */
function connect(link, settings = {}) {
  const seat = sitDown({ link, ...settings });
  const { session } = seat;
  expect(session.machine.takeSent()).toBe(CALL);
  const side = Object.assign(seat, {
    receive(bytes, ticks = 1) {
      session.input({ kind: 'receive', bytes });
      session.step(ticks);
      return side;
    },
    hear: (...lines) => lines.reduce((_, line) => side.receive(`${line}\n`, LONG_ENOUGH), side),
    sent: () => side.do(`wait ${LONG_ENOUGH}`).session.machine.takeSent(),
  });
  return side.receive(CONNECTED);
}

/** A game on the board 30/01 that has just begun. */
function begun(link, boards = 'shared') {
  const side = connect(link, { boards, grid: '30/01' });
  if (link === 'server') side.hear('V 0.25', 'A', 'A', 'A', 'A');
  else side.hear('GFingerPoken', `C ${boards === 'shared' ? 1 : 2}`, 'S 2 2', 'B 3 0 0 1');
  side.sent();
  expect(side.probes().link).toBe('playing');
  return side;
}

function expectLeft(side, reason) {
  expect(side.screen()).toMatch(new RegExp(`Play on alone: .*${reason}\\.`));
  expect(side.sent()).toMatch(new RegExp(`N( 0.25)?\n${HANG_UP}$`));
  expect(side.probes()).toMatchObject({ link: 'idle', outcome: 'playing' });
}

describe('the codec', () => {
  const sizes = fc.record({ width: fc.integer({ min: 1, max: 20 }), height: fc.integer({ min: 1, max: 20 }) });

  test('any play reads back', () => {
    fc.assert(
      fc.property(sizes, fc.nat(), fc.nat(), fc.nat(19), (size, some, other, kind) => {
        const [cell, to] = [some, other].map((number) => number % (size.width * size.height));
        const plays = [
          { action: 'place', kind, cell },
          { action: 'move', cell, to },
          { action: 'flip', cell },
          { action: 'remove', cell },
          { action: 'test', port: some % portCount(size) },
        ];
        expect(plays.map((play) => playOf(size, parseMessage(playLine(size, play))))).toEqual(plays);
      }),
    );
  });

  test('a line that is taken as a play is the very line of that play', () => {
    const lines = fc.tuple(fc.constantFrom(...'IMFRTDX'), fc.array(fc.nat(4), { maxLength: 5 }));
    fc.assert(
      fc.property(lines, ([letter, numbers]) => {
        const [size, line] = [{ width: 3, height: 2 }, [letter, ...numbers].join(' ')];
        const play = playOf(size, parseMessage(line));
        fc.pre(play !== undefined);
        expect(playLine(size, play)).toBe(line);
        expect(Math.max(play.cell ?? 0, play.to ?? 0)).toBeLessThan(6);
      }),
      { numRuns: 50 },
    );
  });
});

describe("the original's transcripts", () => {
  /** Does at the screen what makes a player send this line. */
  function cause(side, line, boards) {
    const [letter, ...words] = line.split(' ');
    const [a, b, c, d] = words.map(Number);
    if (letter === 'T') side.do(`click ${side.square(a - 1, b - 1)}`).settle();
    else if (letter === 'I') side.place(a, b, c);
    else if (letter === 'M') side.do(`drag ${side.square(a, b)} ${side.square(c, d)}`);
    else if (letter === 'F') side.do(`click ${side.square(a, b)}`);
    else if (letter === 'R') side.do(`drag ${side.square(a, b)} 70 20`);
    else if (letter === 'D') (boards === 'shared' ? side : side.fire(0)).do('press e');
    else if (letter === 'L') side.build(side.grid('hidden').split('/').reverse().join('/')).do('press c');
    else if (letter === 'W') side.do('press c');
    else if (line === 'N') side.do('press q y');
  }

  const [wrongVersion, ...games] = vectors('net-transcripts').reverse();

  test.each(games.flatMap((game) => ['server', 'client'].map((role) => ({ ...game, role }))))(
    'as the $role of $name we say the same lines',
    ({ lines, role }) => {
      const numbersAfter = (letter) =>
        lines.flatMap(([, line]) => (line.startsWith(`${letter} `) ? line.split(' ').slice(1).map(Number) : []));
      const digits = numbersAfter('B').map((code) => code.toString(36));
      const grid = digits.join('').match(/.{6}/g).join('/');
      const boards = numbersAfter('C')[0] === 1 ? 'shared' : 'individual';
      const side = connect(role, role === 'server' ? { grid, boards } : {});
      let [said, expected] = ['', ''];
      for (const [sender, line] of lines) {
        if (sender === role) {
          cause(side, line, boards);
          expected += `${line}\n`;
        } else {
          said += side.sent();
          expect(said).toBe(expected);
          side.hear(line);
        }
      }
      expect(said + side.sent()).toBe(expected + HANG_UP);
      const [sender, last] = lines.at(-1);
      const outcome = last === 'N' ? 'playing' : (last === 'W') === (sender === role) ? 'won' : 'lost';
      expect(side.probes()).toMatchObject({ outcome, link: 'idle' });
    },
  );

  test('another version is refused, and a refusal is understood', () => {
    const [greeting, version, refusal] = wrongVersion.lines.map(([, line]) => line);
    expect(connect('server').hear(version).sent()).toBe(`${greeting}\n${refusal}\n${HANG_UP}`);
    expect(connect('client').hear(greeting, refusal).screen()).toContain('does not speak version 0.25.');
  });
});

describe('pacing', () => {
  test('a request waits for the answer to the last, and no two lines are closer than three ticks', () => {
    const side = begun('server').place(0, 0, 0).place(2, 1, 0);
    expect(side.sent()).toBe('I 0 0 0\n');
    expect(side.hear('A').sent()).toBe('I 2 1 0\n');
    const client = begun('client').receive('I 0 0 0\nF 0 0\n', 0);
    const ticks = Array.from({ length: 5 }, () => client.do('wait 1').session.machine.takeSent());
    expect(ticks).toEqual(['A\n', '', '', 'A\n', '']);
  });

  test('the largest board of the longest codes goes in lines that the original can read', () => {
    const side = connect('server', { grid: Array(20).fill('w'.repeat(20)).join('/') });
    const lines = side.hear('V 0.25', ...Array(18).fill('A')).sent();
    expect(lines.split('\n').filter((line) => line === `B${' 32'.repeat(25)}`)).toHaveLength(16);
    expect(side.probes().link).toBe('playing');
  });

  test('how the bytes are cut up makes no difference, nor do CR LF, blank lines and a surplus A', () => {
    const text = 'C 1\r\n\nS 2 2\nA\nB 3 0 0 1\nI 2 0 0\nT 1 0\nM 0 0 1 0\nD\n';
    fc.assert(
      fc.property(fc.uniqueArray(fc.nat(text.length)), (places) => {
        const side = connect('client').hear('GFingerPoken');
        const cuts = [0, ...places.sort((a, b) => a - b)];
        for (const [at, cut] of cuts.entries()) side.receive(text.slice(cut, cuts[at + 1]));
        expect(side.sent()).toBe(`V 0.25\n${'A\n'.repeat(8)}`);
        expect([side.grid(), side.grid('hidden'), side.probes().turn]).toEqual(['04/00', '40/01', 'fresh']);
      }),
      { numRuns: 20 },
    );
  });

  test('a turn that ends in the tick of the last answer to the board counts', () => {
    const side = connect('server', { boards: 'individual' }).hear('V 0.25', 'A', 'A', 'A\nA\nD');
    expect(side.fire(0).do('press e').probes().turn).toBe('fresh');
  });
});

describe('our turns', () => {
  test('out of turn there is no edit, ball, end or check, but there are marks', () => {
    const side = begun('client').place(0, 0, 0).fire(0).do('press e c', 'click 5 3 right');
    expect([side.sent(), side.grid(), side.grid('marks'), side.probes().tests]).toEqual(['', '00/00', '10/00', 0]);
    expect(side.screen()).toContain("Not now: it is the other player's turn.");
  });

  test('a turn has exactly one ball', () => {
    const side = begun('server').do('press e');
    expect(side.screen()).toContain('a turn must have one ball');
    expect(side.fire(0, 1).screen()).toContain('a turn has only one ball');
    expect(side.do('press e').hear('A').sent()).toBe('T 1 0\nD\n');
  });

  test('on individual boards only the ends of turns travel, and a round needs both', () => {
    const side = begun('client', 'individual').place(0, 0, 0).fire(0).do('press e');
    expect([side.sent(), side.probes().turn]).toEqual(['D\n', 'waiting']);
    expect(side.hear('A', 'D').probes().turn).toBe('fresh');
    expect(side.hear('D').fire(0).do('press e').probes().turn).toBe('fresh');
  });

  test('before the game there is no play and no hint, and the client shows no board', () => {
    const side = connect('client', { grid: '30/01' }).fire(0);
    expect([side.probes().tests, side.screen()]).toEqual([0, expect.not.stringContaining('Tray')]);
    expect(side.session.rom.hint(side.session.program).message).toBe('The game has not begun.');
  });

  test('quitting asks first, and closing the player says goodbye', () => {
    const side = begun('server').do('press q esc');
    expect([side.sent(), side.session.program.bytesOwedAtExit()]).toEqual(['', 'N\n']);
    expect([side.do('press q y').sent(), side.session.program.bytesOwedAtExit()]).toEqual([`N\n${HANG_UP}`, '']);
  });
});

describe('a peer at fault is left, and the game can go on alone', () => {
  test.each([
    ['server', 'shared', ['T 1 0'], 'it is not their turn'],
    ['server', 'shared', ['I 0 0 0'], 'it is not their turn'],
    ['server', 'shared', ['W'], 'it is not their turn'],
    ['client', 'shared', ['D'], 'a turn must have one ball'],
    ['client', 'shared', ['T 1 0', 'T 1 0'], 'a turn has only one ball'],
    ['client', 'shared', ['T 1 0', 'D', 'D'], 'it is not their turn'],
    ['client', 'shared', ['T 0 0'], 'there is no such play'],
    ['client', 'shared', ['I 0 2 0'], 'there is no such play'],
    ['client', 'shared', ['S 3 3'], 'there is no such play'],
    ['client', 'shared', ['I 1 0 0'], 'the board does not allow it'],
    ['client', 'shared', ['I 999 0 0'], 'the board does not allow it'],
    ['client', 'shared', ['M 0 0 1 1 '], 'the board does not allow it'],
    ['client', 'shared', ['I 0 0 0', 'I 2 0 0'], 'the board does not allow it'],
    ['client', 'shared', ['\x1b[2J\xe9'.repeat(5)], '"\\?\\[2J\\?\\?\\[2J\\?\\?\\[", but that is not GFingerPoken'],
    ['client', 'shared', ['F'.repeat(79)], 'too long a line'],
    ['client', 'shared', [`I 0 0 0\n${'F 0 0\n'.repeat(300)}`], 'it does not wait for answers'],
    ['client', 'individual', ['T 1 0'], 'there is no such play'],
    ['client', 'individual', ['D', 'D'], 'it is not their turn'],
  ])('%s, %s: case %$', (role, boards, lines, reason) => {
    const side = begun(role, boards).hear(...lines);
    expectLeft(side, reason);
    const { tests } = side.probes();
    expect(side.fire(2, 3).probes().tests).toBe(tests + 2);
  });

  test.each([
    ['C 3'],
    ['S 2 2'],
    ['C 1', 'S 21 1'],
    ['C 1', 'S 0 1'],
    ['C 1', 'S 1 1', 'B 33'],
    ['C 1', 'S 1 1', 'B 1 1'],
  ])('an offer that sets up no game: case %$', (...lines) =>
    expectLeft(connect('client').hear('GFingerPoken', ...lines), 'that does not set up a game'),
  );

  test('an answer is awaited for 30 seconds', () => {
    for (const side of [connect('client'), connect('server'), begun('server').place(0, 0, 0)]) {
      expect(side.do('wait 29s').screen()).not.toContain('Play on alone');
      expectLeft(side.do('wait 2s'), 'has not answered for 30 seconds');
    }
  });

  test('a person is awaited without limit, and the screen says how long it has been', () => {
    const side = begun('client').do('wait 125s');
    expect(side.screen()).toContain('No word for 2 minutes; Q leaves');
    expect(side.hear('T 1 0').screen()).toContain("The other player's turn");
  });

  test('a lost connection keeps the board, but a last word before it counts', () => {
    const side = begun('client').hear('I 0 1 1').do('hangup', 'wait 1');
    expect([side.grid(), side.screen()]).toEqual(['00/01', expect.stringContaining('the connection was lost')]);
    expect(begun('client').receive('T 1 0\nL\n', 0).do('hangup', 'wait 9').probes().outcome).toBe('won');
  });

  test('no run of lines breaks an invariant', () => {
    const line = fc
      .tuple(fc.constantFrom(...'AIIIMFRTTDWLNBSC'), fc.array(fc.nat(2), { maxLength: 4 }))
      .map(([letter, numbers]) => [letter, ...numbers].join(' '));
    const sound = fc.constantFrom('I 0 0 0', 'I 2 1 0', 'M 0 0 0 1', 'F 1 0', 'R 1 0', 'T 1 0');
    fc.assert(
      fc.property(fc.array(fc.oneof(sound, sound, line, fc.string({ unit: 'binary-ascii' }))), (lines) => {
        const side = begun('client').hear(...lines);
        const { rom, program } = side.session;
        expect(Object.keys(rom.invariants).filter((name) => !rom.invariants[name](program))).toEqual([]);
        expect(side.sent().replace(HANG_UP, '')).toMatch(/^(A\n)*(N\n)?$/);
      }),
      { numRuns: 40 },
    );
  });
});

test('a second game owes nothing to a first that broke off in mid-board', () => {
  const side = connect('client').hear('GFingerPoken', 'C 2', 'S 6 5', `B${' 1'.repeat(25)}`);
  side.receive('B 1').do('hangup', 'wait 1').sent();
  expect(side.do('press n').sent()).toBe(CALL);
  side.receive(CONNECTED).hear('GFingerPoken', 'C 1', 'S 2 1', 'B 0 9');
  expect([side.grid('hidden'), side.probes().turn, side.sent()]).toEqual(['09', 'waiting', 'V 0.25\nA\nA\nA\nA\n']);
});
