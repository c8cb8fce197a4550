import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { digest } from '../../hardware/rig/base/digest';
import { InputError } from '../../hardware/rig/base/input-error';
import { stampReel } from '../../hardware/rig/record/stamp';
import { parseTime } from '../../hardware/rig/reel/time';
import { asValue, asWord, wholeValue, wordsOf } from '../../hardware/rig/reel/words';
import { pressLines } from '../../hardware/rig/reel/write';
import { hostOf, play, reelOf, replay } from '../support/rig';

const ROOM = { 'room.xsb': '########\n#@  $ .#\n#      #\n########\n' };
const HEAD = 'rom move\nset levels room.xsb\n';
const CLEAN = `reel 1\n${HEAD}press right*2 down+left sto\nwait 1s\nexpect moves >= 3\n`;
const messages = (text, files = ROOM) =>
  replay(text, files)
    .failures()
    .map(({ message }) => message);

test.each([
  ['', 'ef46db3751d8e999'],
  ['a', 'd24ec4f1a98c6e5b'],
  ['abc', '44bc2cf5ad770999'],
  ['Nobody inspects the spammish repetition', 'fbcea83c8a378bf1'],
])('the digest of %j is its published XXH64', (text, expected) => expect(digest(text)).toBe(expected));

describe('a reel as people type it', () => {
  test.each([
    ['CR LF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['a byte-order mark', `\ufeff${CLEAN}`],
    ['capitals', CLEAN.toUpperCase().replace('ROOM.XSB', 'room.xsb')],
    ['a title', `My first test\n=============\n\n${CLEAN}`],
    ['a title that starts like a statement', `Reel for level one\n${CLEAN}`],
    ['indents, tabs, blank lines and comments', CLEAN.replaceAll(' ', '\t ').replaceAll('\n', ' # "so\n\n  ')],
    [
      'loose punctuation',
      `ROM move\nset levels = "room.xsb"\npress right * 2, down + left, sto\nwait 1 s\nexpect moves>=3`,
    ],
    ['other names for keys', CLEAN.replace('right', 'k36').replace('sto', 'N')],
  ])('%s makes no difference', (_, text) => {
    const [clean, other] = [play(CLEAN, ROOM), play(text, ROOM)];
    expect([other.tick, other.digests()]).toEqual([8 + 64, clean.digests()]);
  });

  test.each([
    ['rom move\npress rigth', /test.reel:2: unknown key "rigth"; did you mean "right"/],
    ['rom move\npress pu', /did you mean "up"/],
    ['rom move\nset levle 2', /:2: unknown option "levle"; did you mean "level"/],
    ['rom move\n\nexpect mvoes = 1', /:3: unknown probe "mvoes"; did you mean "moves"/],
    ['rom move\nexpect event slved', /did you mean "solved"/],
    ['rom move\nexpect mode = paly', /did you mean "play"/],
    ['rom move\nexpect frmae a.png', /did you mean "frame"/],
    ['rom move\nprses up', /did you mean "press"/],
    ['rmo move', /:1: .*did you mean "rom"/],
    ['rom mvoe', /did you mean "move"/],
    ['reel 3\nrom move', /:1: this is a version 3 reel/],
    ['rom move\npress up\nset level 2', /:3: set must come before the input/],
    ['press up\nrom move', /:1: .*must come before press/],
    ['rom move\nset level 0', /:2: level: expected a whole number/],
    ['rom move\nset levels gone.xsb', /:2: .*gone.xsb/],
    ['rom move\nclick 1 1', /has no pointer/],
    ['rom move\nsend 0 speed 1', /has no player slots/],
    ['rom move\nwait 1.5', /ticks are whole/],
    ['rom move\npress up*0', /whole number from 1/],
    ['rom move\ntype "7', /closing quote/],
    ['rom move\nexpect constructor = 1', /unknown probe/],
    ['rom move\nwait 60000000\nwait until moves = 1 within 60000000', /:3: .*100,000,000 ticks/],
    ['rom move\npress up*99999999999', /100,000,000 ticks/],
    ['', /not a reel/],
  ])('%j is refused', (text, message) => expect(() => replay(text)).toThrow(message));

  test('any jumble of its words is a reel or a clear refusal', () => {
    const words =
      'press wait until within expect event text frame at check set level pin data type hold receive up*2 up+ moves = < 3 1.5s " "a" \\ # \n \n \n'.split(
        ' ',
      );
    fc.assert(
      fc.property(fc.array(fc.oneof(fc.constantFrom(...words), fc.string())), (jumble) => {
        try {
          expect(replay(`rom move\n${jumble.join(' ')}`).finished).toBe(true);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { numRuns: 2000 },
    );
  });

  test('what is written reads back', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => {
        expect(wordsOf(asWord(text))).toEqual([text]);
        expect(wholeValue(asValue(text))).toBe(text);
      }),
    );
    fc.assert(
      fc.property(fc.array(fc.constantFrom('up', 'down'), { size: 'large' }), (keys) => {
        expect(reelOf(['rom move', ...pressLines(keys)].join('\n')).ticks).toBe(2 * keys.length);
      }),
    );
  });
});

test('time is rounded up to ticks, exactly', () => {
  const tenAsecond = { rate: { ticks: 10, seconds: 1 } };
  expect(['0.3s', '0.31s', '.5s', '250ms', '2min', '7', '7 ticks'].map((time) => parseTime(time, tenAsecond))).toEqual([
    3, 4, 5, 3, 1200, 7, 7,
  ]);
});

describe('expectations', () => {
  test('a failure has its line, its tick, and both values', () => {
    const [failure] = replay(`${HEAD}press right\nexpect moves = 2`, ROOM).failures();
    expect(failure).toMatchObject({ line: 4, tick: 2, message: 'expected moves = 2, actual 1' });
  });

  test('wait until stops as soon as it can, and fails when the time is up', () => {
    expect(play(`${HEAD}hold right\nwait until moves = 1 within 5s`, ROOM).tick).toBe(1);
    expect(messages(`${HEAD}wait until moves = 1 within 9`)).toEqual([
      'after waiting 9 ticks: expected moves = 1, actual 0',
    ]);
  });

  test('an event counts once, and only since the last expect event', () => {
    expect(messages(`${HEAD}press right sto\nexpect event save\nexpect event moved r`)).toEqual([]);
    expect(messages(`${HEAD}press sto\nexpect event save\nexpect event save`)).toHaveLength(1);
    expect(messages(`${HEAD}press right sto\nexpect event save\nwait 1\nexpect event moved`)).toHaveLength(1);
    expect(messages(`${HEAD}press right\nexpect event moved l`)[0]).toMatch(/actual events: start 1, moved r/);
  });

  test('text is found anywhere, or at a place', () => {
    expect(messages(`${HEAD}press backspace\nexpect text "HOME"\nexpect text "HOME" at 2 1`)).toEqual([]);
    expect(messages(`${HEAD}press backspace\nexpect text "home"\nexpect text "HOME" at 3 1`)).toHaveLength(2);
  });
});

describe('stamping', () => {
  const stamped = (text, every, files = ROOM) => stampReel(reelOf(text), hostOf(files), every).text;

  test('splits a wait, keeps all else as typed, and is stable', () => {
    const text = stamped(
      'ROM move\r\nset levels room.xsb\r\n\r\n  Press right  # go\r\n  wait 25 # rest\r\nexpect x = 2',
      10,
    );
    expect(text.replace(/ [0-9a-f]{16}/g, '').split('\r\n')).toEqual([
      'reel 2',
      'ROM move',
      'set levels room.xsb',
      'pin room.xsb',
      '',
      '  Press right  # go',
      '  wait 8 # rest',
      '  check',
      '  wait 10',
      '  check',
      '  wait 7',
      'expect x = 2',
      'check',
      '',
    ]);
    expect(stamped(text, 10)).toBe(text);
  });

  test('never changes what a reel does', () => {
    const line = fc.constantFrom(
      'press right',
      'press down*3',
      'wait 7',
      'wait 0.5s',
      'hold left',
      'release left',
      '# note',
      'wait 0',
    );
    fc.assert(
      fc.property(fc.array(line), fc.integer({ min: 1, max: 20 }), (lines, every) => {
        const text = HEAD + lines.join('\n');
        const once = stamped(text, every);
        const [before, after] = [play(text, ROOM), play(once, ROOM)];
        expect([after.tick, after.digests()]).toEqual([before.tick, before.digests()]);
        expect(stamped(once, every)).toBe(once);
      }),
    );
  });

  test('a check tells the game from its picture, and names the last good one', () => {
    const text = stamped(`${HEAD}press right\npress down\npress left\n`, 2);
    expect(messages(text.replace('down', 'right'))).toEqual([
      expect.stringMatching(/^the game diverged since the last good check \(line 6, tick 2\)/),
    ]);
    expect(messages(text.replace(/[0-9a-f]{16}\n$/, '0123456789abcdef'))).toEqual([
      expect.stringMatching(/^only the picture diverged since .*line 8, tick 4/),
    ]);
  });

  test('a pin reports a changed level, but not an added one, CR LF or a run that stops short', () => {
    const two = `#####\n#@$.#\n#####\n\n${ROOM['room.xsb']}`;
    const text = stamped(`${HEAD}press right right\n`, 100, { 'room.xsb': two });
    expect(messages(text, { 'room.xsb': `; new title\n${two}\n${two}`.replaceAll('\n', '\r\n') })).toEqual([]);
    expect(messages(text, { 'room.xsb': two.replace('$ .', '$. ') })[0]).toMatch(/^room.xsb has changed/);
    expect(messages(text.replace('right right', 'up up'), { 'room.xsb': two })).toEqual([
      expect.stringMatching(/^the game diverged/),
    ]);
  });
});
