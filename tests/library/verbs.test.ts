import { expect, test } from 'vitest';
import { boot, InputError, playReel } from '../../roms/library';
import { binaryFile, STAND_IN } from '../hp48/support';

const replays = (game, files) => playReel(game.reel(), { files }).game.digests();

test('drag takes three ticks, and carries a piece from the tray', () => {
  const game = boot('gfpoken', { grid: '00000/03000/00000/00000' }).drag(36, 2, 10, 5);
  expect([game.probe('tray'), game.events()]).toEqual([0, [{ tick: 3, event: 'place', args: [] }]]);
  expect(() => game.drag(0, 0, 80, 0)).toThrow('drag: expected a whole number from 0 to 79');
});

test('receive takes text or bytes, hangup ends the match, and both are recorded', () => {
  const game = boot('gfpoken', { link: 'client' }, { record: true });
  game.receive('\u0006GFingerPoken\n').step(19).receive(Buffer.from('C 1\nS 2 1\nB 0 3\n')).step(19);
  expect(game.probes()).toMatchObject({ link: 'playing', turn: 'waiting' });
  expect(game.hangup().step().events().at(-1)).toEqual({ tick: 39, event: 'interrupted', args: [] });
  expect(replays(game)).toEqual(game.digests());
  for (const expected of [InputError, /each character is one byte/]) expect(() => game.receive('€')).toThrow(expected);
});

test('events go back with a snapshot, and a reel gives the same', () => {
  const game = boot('move').press('right');
  const moment = game.snapshot();
  const expected = [
    { tick: 0, event: 'start', args: [1] },
    { tick: 1, event: 'moved', args: ['r'] },
  ];
  expect(game.press('left').events()).toEqual([...expected, { tick: 3, event: 'moved', args: ['l'] }]);
  expect([game.restore(moment).events(), playReel('rom move\npress right').game.events()]).toEqual([
    expected,
    expected,
  ]);
});

test('load puts a file on the stack, and its recording replays with the firmware from "files"', () => {
  const name = 'minus "1.5" #2';
  const files = { sx: STAND_IN, [name]: binaryFile('33920 000 000000000051 9') };
  const game = boot('hp48', { firmware: 'sx' }, { files, record: true }).load(name);
  expect([game.probe('stack.1'), game.events()]).toMatchObject([-1.5, [{ event: 'loaded', args: [name] }]]);
  expect(replays(game, { KEYREEL_HP48_ROM: STAND_IN })).toEqual(game.digests());
  expect(() => game.load('gone')).toThrow('load: cannot read gone');
});

test('without firmware, the message says where the library takes it from', () => {
  for (const start of [() => boot('hp48'), () => playReel('rom hp48')])
    expect(start).toThrow(/reads no environment: .*KEYREEL_HP48_ROM.* in "files"/);
  expect(boot('hp48', {}, { files: { KEYREEL_HP48_ROM: STAND_IN } }).probe('depth')).toBe(0);
});

test('a table of files is a drive, and a function gives only the program', () => {
  // Opens IN, and exits with the error code, or with the handle.
  const table = { 'A.COM': Buffer.from('b8003dba0c01cd21b44ccd21494e00', 'hex'), IN: '' };
  const exitWith = (files, options) =>
    boot('dos', { program: 'A.COM', ...options }, { files })
      .waitUntil('exit >= 0')
      .probe('exit');
  const [FIRST_HANDLE, FILE_NOT_FOUND] = [5, 2];
  expect([exitWith(table), exitWith((name) => table[name])]).toEqual([FIRST_HANDLE, FILE_NOT_FOUND]);
  expect(() => exitWith((name) => table[name], { drive: '.' })).toThrow('drive: there is no folder "."');
});
