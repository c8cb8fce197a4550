import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS, generate } from '../../engines/gfpoken/generator';
import { gridText } from '../../engines/gfpoken/grid';
import { seededRandom } from '../../engines/gfpoken/random';
import { cutGlyphs, LARGE, SMALL } from '../../roms/gfpoken/glyphs';
import { gfpoken } from '../../roms/gfpoken/rom';
import { LOOKS } from '../../roms/gfpoken/shapes';
import { examplesIn } from '../support/docs';
import { play } from '../support/rig';
import { sitDown, vectors } from './support';

describe('the mouse', () => {
  test('pieces are placed, flipped, moved with their phase, and returned without it', () => {
    const seat = sitDown({ grid: '510/000' }).place(3, 1, 1).place(0, 0, 0);
    expect(seat.do(`click ${seat.square(1, 1)}`).grid()).toBe('100/060');
    expect(seat.do(`drag ${seat.square(1, 1)} ${seat.square(2, 0)}`).grid()).toBe('106/000');
    expect(seat.do(`drag ${seat.square(2, 0)} 60 15`).probes().tray).toBe(1);
    expect(seat.place(3, 2, 1).grid()).toBe('100/005');
  });

  test('in a live game a click in the tray and one on a square place a piece, and dragging still does', () => {
    const seat = sitDown({ grid: '519/500', ...gfpoken.liveSettings });
    const click = (...cells) => seat.do(...cells.map((cell) => `click ${cell}`)).grid();
    expect(click(seat.tray(3), seat.square(1, 1))).toBe('000/050');
    expect(click(seat.square(1, 1))).toBe('000/060');
    expect(click(seat.square(0, 1))).toBe('000/560');
    expect(
      seat
        .place(4, 2, 0)
        .do(`drag ${seat.square(2, 0)} ${seat.square(1, 0)}`)
        .grid(),
    ).toBe('090/560');
    expect(seat.do(`click ${seat.square(0, 0)} right`).grid()).toBe('090/560');
    expect(click(seat.tray(0), seat.square(2, 1), seat.square(2, 0))).toBe('090/561');
  });

  test('in a reel that does not ask for that, those clicks place nothing', () => {
    const seat = sitDown({ grid: '10' });
    expect(seat.do(`click ${seat.tray(0)}`, `click ${seat.square(1, 0)}`).grid()).toBe('00');
  });

  test('a drop on a piece, on the frame, outside, or back where it began changes nothing', () => {
    const seat = sitDown({ grid: '330/000' }).place(2, 0, 0).place(2, 0, 0);
    expect(seat.probes().tray).toBe(1);
    seat.place(2, 1, 0);
    for (const target of [seat.square(1, 0), seat.port(0), '3 20', '79 0'])
      seat.do(`drag ${seat.square(0, 0)} ${target}`);
    seat.do(`point ${seat.square(0, 0)}`, 'hold leftbutton', 'wait 1', `point ${seat.square(2, 1)}`, 'wait 1');
    seat.do(`point ${seat.square(0, 0)}`, 'release leftbutton', 'wait 1');
    expect([seat.grid(), seat.probes().tests]).toEqual(['330/000', 0]);
  });

  test.each(['1', '12/00'])('clicks outside the board %s and on its corners are ignored', (grid) => {
    const seat = sitDown({ grid });
    const { width, height } = seat.game();
    const outside = [
      '0 0',
      '79 0',
      '0 22',
      '79 23',
      seat.square(0, height + 1),
      seat.square(-1, -1),
      seat.square(width, height),
    ];
    for (const cell of outside) seat.do(`click ${cell}`, `click ${cell} right`);
    expect([seat.probes().tests, seat.grid(), seat.grid('marks')]).toEqual([
      0,
      ...Array(2).fill(grid.replace(/\d/g, '0')),
    ]);
  });

  test('any button fires, and nothing is heard while the ball rolls', () => {
    const seat = sitDown({ grid: '0000000001' });
    seat
      .do(`click ${seat.port(21)} middle`, `click ${seat.port(0)}`)
      .place(0, 0, 0)
      .settle();
    expect(seat.probes()).toMatchObject({ tests: 1, exit: 11, tray: 1 });
  });

  test('the buttons work, and a slider follows a click', () => {
    const seat = sitDown().do('click 45 24', 'click 70 3', 'click 20 4', 'click 2 24');
    expect(seat.game()).toMatchObject({ width: 20, height: 1 });
  });
});

test('the whole game can be played by keyboard', () => {
  const seat = sitDown({ grid: '04/10' }).do('press enter').settle();
  expect(seat.probes().exit).toBe(3);
  seat.do('press down tab enter space enter enter m m');
  expect([seat.grid(), seat.grid('marks')]).toEqual(['40/00', '20/00']);
  seat.do('press g right g enter delete enter');
  expect(seat.grid()).toBe('01/00');
  seat.do('press g down left enter up right enter enter c');
  expect(seat.probes()).toMatchObject({ outcome: 'won', verdict: 'identical' });
  expect(seat.do('press q esc').session.program.finished()).toBe(false);
  expect(seat.do('press q y').session.program.finished()).toBe(true);
});

test('four balls are remembered, and a newer arrow replaces an older', () => {
  const seat = sitDown({ grid: '0000a' });
  const history = () => JSON.parse(seat.session.state()).history;
  seat.fire(0, 1, 4, 2);
  expect(history()).toEqual([
    [0, 10],
    [1, 9],
    [4, null],
    [2, 8],
  ]);
  seat.fire(1);
  expect(history()).toEqual([
    [1, 9],
    [null, null],
    [4, null],
    [2, 8],
  ]);
  seat.fire(8);
  expect(history()).toEqual([
    [1, 9],
    [8, 2],
    [4, null],
    [2, 8],
  ]);
});

test('the screen gives nothing away before the ball has stopped', () => {
  const [some, other] = ['1000/0000', '0200/0000'].map((grid) => sitDown({ grid }).do('click 0 3').screen());
  expect(some.replace(/[╲╱]/g, ' ')).toBe(other.replace(/[╲╱]/g, ' '));
});

test('the picture of a rolling ball is the same whether or not the whole screen is drawn', () => {
  const [quiet, busy] = [0, 1].map(() => sitDown({ grid: 'wj0/0v9' }).build('wj0/0v9').do('click 10 1'));
  for (let tick = 0; tick < 10; tick++) {
    expect(quiet.do('wait 1').session.digests()).toEqual(busy.do('point 10 1', 'wait 1').session.digests());
  }
});

describe('the rules', () => {
  test("a false loop eats the original's ball and not the exact one", () => {
    expect(sitDown({ grid: 'wj0/0v9' }).fire(1).probes().exit).toBe('eaten');
    expect(sitDown({ grid: 'wj0/0v9', rules: 'exact' }).fire(1).probes().exit).toBe(6);
  });

  test.each(['original', 'exact'])('under %s rules an endless ball is eaten, in both grids', (rules) => {
    const seat = sitDown({ grid: 'w0v/00w/v0w', rules }).build('w0v/00w/v0w').fire(4);
    expect([seat.probes().exit, seat.grid()]).toEqual(['eaten', seat.grid('hidden')]);
  });

  test('the check of a board one square wide visits each row once', () => {
    expect(sitDown({ grid: '0/c/0' }).build('0/0/c').do('press c').probes().verdict).toBe('equivalent');
  });

  test.each([
    ['c00/000/000', '00c/000/000', 0],
    ['000/600/700', '000/600/600', 5],
  ])('for %s, the guess %s wins the original game and loses the exact one', (grid, guess, port) => {
    expect(sitDown({ grid }).build(guess).do('press c').probes().outcome).toBe('won');
    const seat = sitDown({ grid, rules: 'exact' }).build(guess).do('press c');
    expect(seat.probes()).toMatchObject({ outcome: 'lost', witness: port });
    expect(seat.screen()).toContain(`A ball at port ${port} tells the grids apart`);
  });

  test('an undecided check is no win', () => {
    const gridWith = (last) => [...Array(2).fill('5'.repeat(12)), '9'.repeat(12), last.padEnd(12, '9')].join('/');
    const seat = sitDown({ grid: gridWith('9d9'), rules: 'exact' })
      .build(gridWith('9e9'))
      .do('press c');
    expect(seat.probes()).toMatchObject({ outcome: 'undecided', verdict: 'undecided' });
  });
});

test('the check needs an empty tray, works once, and shows the solution, which can be swapped', () => {
  const seat = sitDown({ grid: '30/00' }).do('press c');
  expect(seat.probes().outcome).toBe('playing');
  seat.build('00/03').do('press c', `click ${seat.square(0, 0)}`, 'press c');
  expect([seat.probes().outcome, seat.grid(), seat.screen()]).toEqual([
    'lost',
    '30/00',
    expect.stringContaining('The solution'),
  ]);
  expect([seat.fire(0).grid(), seat.probes().tests]).toEqual(['40/00', 0]);
  expect([seat.do('press s').grid(), seat.grid('hidden')]).toEqual(['00/03', '40/00']);
});

describe('new games', () => {
  test('they continue the random stream, and their settings are kept', () => {
    const seat = sitDown({ seed: 9 }).do('press n', 'type "12"', 'press down left enter');
    const random = seededRandom(9);
    generate(DEFAULT_SETTINGS, 'original', random);
    expect(seat.grid('hidden')).toBe(
      gridText(generate({ ...DEFAULT_SETTINGS, width: 12, height: 3 }, 'original', random)),
    );
    expect(seat.session.program.keep()).toEqual({ preferences: '1\n12 3 30 10 100 75 0 0 0 0 0\n' });
  });

  test('settings with every weight at 0 are refused, on the screen and as an option', () => {
    const seat = sitDown().do('press n down*4 0 down 0 enter');
    expect([seat.probes().screen, seat.screen()]).toEqual([
      'configuration',
      expect.stringContaining('at least one weight'),
    ]);
    expect(seat.do('press esc').grid('hidden').replaceAll('/', '')).toBe(vectors('generate')[0].grid);
    expect(() => sitDown({ weights: '0,0,0,0,0,0,0' })).toThrow(/test.reel:2: weights: at least one weight/);
  });

  test('an unfinished game is kept, a finished one is not, and F3 goes back to F2', () => {
    const seat = sitDown({ grid: '30' }).place(2, 0, 0);
    expect(sitDown({ load: 'kept' }, { kept: seat.session.program.keep().load }).grid()).toBe('30');
    expect(seat.do('press c').session.program.keep()).toEqual({});
    expect(sitDown({ grid: '30' }).do('press f2').fire(0).do('press f3').grid('hidden')).toBe('30');
  });

  test('play after a save is kept too, and another game does not replace the save', () => {
    const files = sitDown({ grid: '30' }).do('press f2').place(2, 1, 0).session.program.keep();
    const next = sitDown({ load: 'load', save: 'save' }, files);
    expect(next.grid()).toBe('03');
    expect(next.do('press n enter').fire(0).session.program.keep().save).toBe(files.save);
    expect([next.do('press f3').grid(), next.grid('hidden')]).toEqual(['00', '30']);
  });
});

test('memory is flat over any number of balls', () => {
  const seat = sitDown({ grid: 'wj0/0v9' });
  const sizeAfter = (balls) => {
    for (let ball = 0; ball < balls; ball++)
      seat.session.program.controller.playForPeer({ action: 'test', port: ball % 10 });
    return JSON.stringify(seat.session.program.stateful).length;
  };
  expect(sizeAfter(1000) * 1.05).toBeGreaterThan(sizeAfter(5000));
});

test.each([SMALL, LARGE])('at the $name size each piece looks like no other, in dots and in a terminal', (scale) => {
  const { shapes, badges, glyphs } = cutGlyphs(scale);
  for (const aspect of ['lines', 'standIn']) {
    const looks = LOOKS.slice(1).map(([shape, indicator = 'none']) =>
      [...shapes[shape], badges[indicator][0]].map((glyph) => glyph[aspect]),
    );
    expect(new Set(looks.map(String)).size).toBe(32);
  }
  expect(new Set(glyphs.map(({ code }) => code).filter((code) => code >= 0x80 && code <= 0xff)).size).toBe(
    glyphs.length,
  );
});

test.each(['win.reel', 'peer.reel'])("the manual's %s holds", (name) => {
  expect(play(examplesIn('docs/3-games/gfpoken.md')[name]).probes().tests).toBe(1);
});
