import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stampReel } from '../../hardware/rig/record/stamp';
import { playReel } from '../../roms/library';
import { hostOf, play, reelOf, replay } from '../support/rig';

const ROOM = '12#|#@7-$.#|#10-#|12#';
const stamp = (text, files, every) => stampReel(reelOf(text, files), hostOf(files), every);

describe('an include', () => {
  test('plays as its lines would, wherever a reel is cut into files', () => {
    const lines = fc.array(fc.constantFrom('press right', 'press left*2', 'wait 3', 'mask 0 0 9 9', 'mask none', ''), {
      maxLength: 8,
    });
    const cut = fc.nat(12);
    const property = fc.property(lines, cut, cut, cut, (body, ...cuts) => {
      const all = ['reel 2', 'rom move', 'set level 2', ...body];
      const [a, b, c] = cuts.sort((x, y) => x - y);
      const files = {
        'in/outer.steps': [...all.slice(a, b), 'include inner.steps'].join('\n'),
        'in/inner.steps': all.slice(b, c).join('\n'),
      };
      const parted = play([...all.slice(0, a), 'include in/outer.steps', ...all.slice(c)].join('\n'), files);
      const whole = play(all.join('\n'));
      expect([parted.tick, parted.digests()]).toEqual([whole.tick, whole.digests()]);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('names its own file and line, and the line that includes it, each time', () => {
    const files = { a: 'wait 1\ninclude b', b: '\n\nexpect moves = 1' };
    const { failures } = playReel('rom move\ninclude a\npress up\ninclude b\npress down\ninclude b\nexpect level = 9', {
      files,
    });
    expect(failures.map(({ file, line, includeLine, tick }) => [file, line, includeLine, tick])).toEqual([
      ['b', 3, 2, 1],
      ['b', 3, 6, 5],
      [undefined, 7, undefined, 5],
    ]);
  });

  test('has its paths from its own folder, unless the reel carries the file', () => {
    const files = {
      '../shared/start.steps':
        'rom move\nset levels rooms/a.xsb\nexpect text like "a b.golden" # why\nexpect frame kept',
      '../shared/rooms/a.xsb': ROOM,
    };
    const reel = reelOf('data kept ""\ninclude ../shared/start.steps\nexpect text like "a b.golden" # why', files);
    expect(reel.settings).toMatchObject([{ text: '../shared/rooms/a.xsb', source: '../shared/start.steps', line: 2 }]);
    expect(reel.files.map(({ name }) => name)).toEqual(['../shared/a b.golden', 'a b.golden']);
  });

  test.each([
    ['\ufeffPRESS Right\r\n\r\n'],
    [Buffer.from('\ufeffpress right\r\n', 'utf16le')],
    ['reel 1\nrom MOVE\npress right'],
  ])('may be saved as %j', (steps) => {
    const text = 'reel 2\nrom move\nwait 1\n  Include "my steps"  # shared\nexpect moves = 1';
    expect(reelOf(text, { 'my steps': steps }).version).toBe(2);
    play(text, { 'my steps': steps });
  });

  test("has its options overridden by the includer's, above it or below", () => {
    const files = { outer: 'set level 3\ninclude inner', inner: 'rom move\nset level 4' };
    const reels = ['set level 2\ninclude outer', 'include outer\nset level 2', 'include outer'];
    expect(reels.map((text) => play(text, files).probes().level)).toEqual([2, 2, 3]);
  });

  test('that is written as in C gets a warning', () => {
    expect(reelOf('#include "a"\n# include "b"\nrom move').warnings).toEqual([
      expect.stringMatching(/:1: .*leave out the #/),
    ]);
  });

  test('names a file from its own folder in a line that the reel has had already', () => {
    const { steps } = reelOf('rom move\nexpect frame a.png\ninclude in/go', { 'in/go': 'expect frame a.png' });
    expect([...steps].map(({ text }) => text)).toEqual(['expect frame a.png', 'expect frame in/a.png']);
  });

  test('may have a title above the header, and a title may start with the word', () => {
    play('My test\ninclude start\nexpect moves = 1', { start: 'The set-up\n\nrom move\npress right' });
    expect(reelOf('Include the boxes too\nrom move').warnings).toEqual([expect.stringContaining('taken for a title')]);
  });

  test.each([
    ['include a.steps', {}, 'test.reel:1: cannot include a.steps: there is no such file'],
    ['import a.steps\nrom move', {}, 'test.reel:1: unknown statement "import"; did you mean "include"?'],
    ['rom move\ninclude a', { a: 'prss up' }, 'a:1: unknown statement "prss"'],
    [
      'rom move\ninclude a',
      { a: '\ninclude b', b: 'include ./a' },
      'b:1: the includes go in a circle: a includes b includes a',
    ],
    ['rom move\nwait 1\ninclude test.reel', { 'test.reel': 'set level 2' }, 'test.reel:3: the includes go in a circle'],
    ['rom move\ninclude a', { a: 'rom snipes' }, 'a:1: this is for snipes, but test.reel is for move'],
    ['include a\nrom move\nrom move', { a: 'rom move' }, 'test.reel:3: a reel has only one rom line'],
    [
      'include a\nset level 2',
      { a: 'rom move\n\nwait 1' },
      'test.reel:2: set must come before the input; move it above line 1',
    ],
    ['rom move\ninclude a', { a: 'set level x' }, 'a:1: level: expected a whole number'],
    ['rom move\ninclude a.steps twice', {}, "test.reel:2: expected nothing after the file's name"],
    ['rom move\ninclude a', { a: '\0\x01' }, 'test.reel:2: cannot include "a": it is not a text file'],
    ['rom move\ninclude a', { a: 'wait 60000000\nwait 60000000' }, 'a:2: the reel runs past'],
    ['rom move\ninclude a', { a: '\nexpect frame b', b: 'no picture' }, 'a:2: b: '],
  ])('%j with %j is refused', (text, files, message) => {
    expect(() => replay(text, files)).toThrow(message);
  });

  test('is refused at once past each limit', () => {
    const doubling = Object.fromEntries(Array.from({ length: 19 }, (_, at) => [at, `include ${at + 1}\n`.repeat(2)]));
    expect(() => reelOf('rom move\ninclude 0', { ...doubling, 19: '' })).toThrow('10,000 includes at most');
    const chain = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [at, `include ${at + 1}`]));
    expect(() => reelOf('rom move\ninclude 0', chain)).toThrow('20 deep at most');
    expect(() => reelOf(`rom move\n${'include a\n'.repeat(70)}`, { a: '#'.repeat(2 ** 20) })).toThrow('64 MB');
  });
});

describe('a stamp', () => {
  const files = {
    start: 'rom move\nset levels a.xsb\npress right\nwait 30\npress right',
    more: 'wait 30\npress right',
    'a.xsb': ROOM,
  };

  test('puts its lines before an include and after it, and none for what is within', () => {
    const { text, failures } = stamp('include start\ninclude more\nwait 25\n', files, 10);
    expect(failures).toEqual([]);
    expect(text.replace(/ [\da-f]{16}/g, '').split('\n')).toEqual([
      ...['reel 2', 'include start', 'check', 'pin a.xsb', 'include more', 'check'],
      ...['wait 10', 'check', 'wait 10', 'check', 'wait 5', 'check', ''],
    ]);
    play(text, files);
    expect(stamp(text, files, 10).edits.isEmpty).toBe(true);
  });

  test('is refused for a stale check in an included file that follows one of its own', () => {
    const stale = `check ${'0'.repeat(16)} ${'0'.repeat(16)}`;
    expect(stamp(`rom move\n${stale}\ninclude stale`, { stale }).failures).toMatchObject([{ file: 'stale' }]);
  });

  test.each([`check ${'0'.repeat(16)} ${'0'.repeat(16)}`, `pin a.xsb ${'1'.repeat(16)}`])(
    'is refused if an included file has the stale line %j, and changes no line for it',
    (stale) => {
      const { failures, text } = stamp('reel 2\ninclude start\ninclude stale', { ...files, stale });
      expect(failures).toMatchObject([{ file: 'stale', line: 1 }]);
      expect(text).toMatch(/^reel 2\ninclude start\n(pin .*\n)?include stale$/);
    },
  );
});
