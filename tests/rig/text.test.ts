// Patterns, colours, the whole text, and guesses at their syntax.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Playback } from '../../hardware/rig/judge/playback';
import { parseReel } from '../../hardware/rig/reel/parse';
import { filesOf } from '../../hardware/rig/reel/statement';
import { quoted } from '../../hardware/rig/reel/words';
import { boot, defineRom, pc } from '../../roms/library';
import { assemble, run } from '../dos/support';
import { hostOf, messagesOf, reelOf, replay } from '../support/rig';

const board = defineRom({
  name: 'board',
  machine: pc,
  options: {},
  probes: {},
  controls: [],
  boot: (machine) => {
    const { vga } = machine;
    vga.print(0, 0, 'Sum = 50 # "a/b" within 5', 0x07);
    vga.print(2, 1, 'Open', 0x17);
    vga.print(10, 1, 'Open', 0x30);
    vga.print(2, 2, 'Save', 0x1e);
    vga.print(6, 2, ' ', 0x17);
    vga.print(7, 2, 'as', 0x1e);
    vga.print(9, 2, '!', 0x4c);
    vga.print(2, 3, 'Alarm', 0xcf);
    let ticks = 0;
    const tick = () => ++ticks === 4 && vga.print(2, 1, 'Open', 0x70);
    return { stateful: [], describe: () => 0, tick };
  },
});

function judged(body, files) {
  const playback = new Playback(parseReel(`rom board\n${body}`, 'a.reel', [board]), hostOf(files));
  playback.runTo();
  return { tick: playback.session.tick, messages: playback.failures().map(({ message }) => message) };
}

const holds = (body, files) => judged(body, files).messages.length === 0;

describe('text', () => {
  test.each([
    ['matching /Sum = \\d+ /', true],
    ['matching /^Sum = 5\\b/', false],
    ['matching /^sum/', false],
    ['MATCHING /^sum/i', true],
    ['matching /# "a\\/b" within 5$/ # and a comment', true],
    ['matching /"a[/]b/', true],
    ['matching /Alarm $/', false],
    ['matching /Alarm  /', true],
    ['matching /5\\s+Open/', false],
    ['matching /O\\w+/ at 10 1', true],
    ['matching /O\\w+/ at 9 1', false],
    ['matching /O\\w+/ at 2 2', false],
    ['"Open" in black on cyan', true],
    ['"Open" in light grey on blue', true],
    ['"Open" in black on blue', false],
    ['"Open" ON Cyan IN Black', true],
    ['"Open" in LightGray', true],
    ['"Open" in 7 on 1', true],
    ['"Open" in white', false],
    ['"Open" on red', false],
    ['"Open" at 10 1 on cyan', true],
    ['"Open" on cyan at 2 1', false],
    ['"Save as" in yellow on blue', true],
    ['"Save as!" in yellow', false],
    ['"Save as!" on blue', false],
    ['"!" in bright red on red', true],
    ['"Open    Open" on blue', false],
    ['"Alarm " on red', false],
    ['"Shut" in black', false],
    ['matching /^  O.../ on cyan', false],
    ['matching /O..n/ on cyan', true],
  ])('%s is on the screen: %s', (what, isThere) => {
    const verdicts = [`expect text ${what}`, `expect no text ${what}`].map((line) => holds(line));
    expect(verdicts).toEqual([isThere, !isThere]);
  });

  test('is not said to be absent from a place that is off the screen', () => {
    expect(['79 24', '80 1', '0 25'].map((place) => holds(`expect no text "a" at ${place}`))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('that blinks is in its colours at every tick', () => {
    expect(holds('expect text "Alarm" in white on red\nwait 1\n'.repeat(20))).toBe(true);
  });

  test('in other colours is reported with them', () => {
    expect(judged('expect text "Save" in black on cyan\nexpect no text "Open" on cyan').messages).toEqual([
      'expected text "Save" in black on cyan, but it is in yellow on blue at 2 2',
      'expected no text "Open" on cyan, but it is at 10 1',
    ]);
  });

  test.each([
    ['text "Open" on light grey', 4],
    ['no text matching /Op/ on blue', 4],
    ['text matching /within 5/', 0],
  ])('is waited for as %j', (goal, tick) => {
    expect(judged(`wait until ${goal} within 9`)).toEqual({ tick, messages: [] });
  });

  test('in a graphics mode has the colours of its pixels', (context) => {
    const say = (text, colour) =>
      `mov bx,${colour} | ${[...text].map((letter) => `mov ax,0E00h+'${letter}' | int 10h`).join(' | ')}`;
    const files = {
      'A.COM': assemble(
        context,
        `mov ax,13h | int 10h | ${say('Go', 14)} | ${say('Go', 2)} | ${say('Up', 100)} | jmp $`,
      ),
    };
    const count = (what) => run(`wait 3\nexpect text ${what}`, files).failures.length;
    const right = ['"Go" in yellow on black', '"Go" in green at 2 0', 'matching /U./ on black', '"G" in green'];
    const wrong = ['"Go" in red', '"Go" on blue', '"Go" in green at 0 0', '"Up" in white', '"oG" in yellow'];
    expect([right.map(count), wrong.map(count)]).toEqual([right.map(() => 0), wrong.map(() => 1)]);
    expect(run('wait 3\nexpect no text "oG" in yellow', files).failures).toEqual([
      expect.stringContaining('cannot be told'),
    ]);
  });

  test.each(['move', 'snipes', 'gfpoken', 'puck', 'dos'])('of %s can be matched, and held against a file', (rom) => {
    const start = `rom ${rom}\n${rom === 'move' ? 'press backspace' : 'wait 2'}`;
    const text = replay(start).session.text().join('\r\n');
    const body = `${start}\nexpect text matching /[A-Za-z]{3}/\nexpect no text matching /q{5}/\nexpect text like a.golden`;
    expect(messagesOf(body, { 'a.golden': `\ufeff${text}\r\n\r\n` })).toEqual([]);
    expect(messagesOf(body, { 'a.golden': `x${text}` })).toEqual([
      expect.stringMatching(/differs\nexpected line 1: "x/),
    ]);
  });

  test('is refused as a whole where none can be read', (context) => {
    const files = { 'A.COM': assemble(context, 'mov ax,13h | int 10h | jmp $'), a: '' };
    expect(() => run('wait 3\nexpect text like a', files)).toThrow(/:4: no text can be read/);
  });

  test("is waited for by the library's games", () => {
    const game = boot('dos').waitUntil('text matching /Arrows \\w+/').press('esc').waitUntil('output matching /^Fair/');
    expect(() => game.waitUntil('text "Fair winds" in red', 0)).toThrow('but it is in light grey on black');
  });
});

describe('a guess at syntax', () => {
  test.each([
    ['expect frame a.png within 5s', `nothing after the file's name, found "within 5s"`],
    ['expect frame a.png mask 0 0 8 1', 'found "mask 0 0 8 1"'],
    ['expect frame a.png tolerance 0.5', 'found "tolerance 0.5"'],
    ['expect frame a.png, b.png', 'found "b.png"'],
    ['expect frame "a.png" exactly', 'found "exactly"'],
    ['wait until frame a.png exactly within 5s', 'found "exactly"'],
    ['expect text like a.golden ignoring case', 'found "ignoring case"'],
    ['expect output like a.golden trimmed', 'found "trimmed"'],
    ['expect file A like a.golden as text', 'found "as text"'],
    ['expect no text /Error/', 'write "matching" before a pattern'],
    ['expect no output /Error/i', 'write "matching" before a pattern'],
    ['expect no text like a.golden', 'expected expect no text "TEXT"'],
    ['wait until output like a.golden within 1', 'cannot be waited for'],
    ['expect text matching "a"', 'a pattern between slashes'],
    ['expect text matching /a', 'closing slash is missing'],
    ['expect text matching /a/b/', 'only i and m may follow'],
    ['expect text matching /a/ g', 'expected expect text'],
    ['expect text matching /(a/', 'Invalid regular expression'],
    ['expect text matching /x*/', 'matches any line at all'],
    ['expect no text matching /[[:digit:]]/', "patterns are JavaScript's"],
    ['expect no text matching /a\\nb/', 'within one line'],
    ['expect text "a" in', 'expected expect text'],
    ['expect text "a" in red in blue', 'unknown colour "red in blue"'],
    ['expect text "a" in purple', 'unknown colour "purple"'],
    ['expect text "a" in grey', 'light grey'],
    ['expect text "a" on cyan within 5s', 'unknown colour'],
    ["expect no text 'Sum'", 'double quotes'],
    ['expect no output ‘Sum’', 'double quotes'],
    ['expect no file `A.TXT`', 'double quotes'],
    ['expect text = "a"', 'like FILE.golden for all of it'],
    ['expect output like /Sum/', 'follows the word "matching"'],
    ['wait until text "a"', 'expected wait until text "a" within TIME'],
    ['wait until text like a.golden within 1', 'cannot be waited for'],
    ['expect text "a" "b"', 'expected expect text'],
    ['expect output contains "a"', 'expected expect output'],
    ['expect output != "a"', 'expected expect output'],
    ['expect output = "a" "b"', 'expected expect output = "TEXT"'],
    ['expect no output', 'expect output = ""'],
    ['expect no output = "a"', 'expected expect no output'],
    ['expect no file A = "a"', 'expected expect no file NAME'],
    ['expect no file *.TMP', 'cannot be the name of a file'],
    ['expect no frame a.png', 'expected text or output or file'],
    ['expect exit != 1 within 5s', 'only "wait until" has a time limit'],
    ['expect exit != 1 and ax = 0', 'its own line'],
  ])('%j is refused', (line, message) => {
    expect(() => reelOf(`rom dos\n${line}`)).toThrow(message);
    expect(() => reelOf(`rom dos\n${line}`)).toThrow(/^test.reel:2: /);
  });

  test.each([
    ['move', 'expect text "a" in black', 'has no text in the PC'],
    ['move', 'expect event moved within 5s', 'time limit'],
    ['move', 'expect stack != "a" or so', 'nothing after the closing quote'],
    ['hp48', 'load a.rpl into A', 'found "into A"'],
  ])('for %s, %j is refused', (rom, line, message) => {
    expect(() => reelOf(`rom ${rom}\n${line}`)).toThrow(message);
  });

  test('is not seen in a name with spaces, nor in any name that is quoted', () => {
    const fileIn = (line) => filesOf([...reelOf(`rom dos\n${line}`).steps][0].statement)[0][0];
    for (const name of ['my shot.png', 'v1.2 final.png', 'my.app shots/a b.png', 'no ending'])
      expect(fileIn(`expect frame ${name}`)).toBe(name);
    const property = fc.property(fc.string({ minLength: 1 }), (name) => {
      expect(fileIn(`wait until frame ${quoted(name)} within 1`)).toBe(name);
    });
    fc.assert(property, { seed: 1 });
  });

  test('is refused with its line, whatever words follow', () => {
    const word = fc.constantFrom(
      ...'text no output file matching like in on at within = "a" " / /a/ [ # red 1 a.png mask until'.split(' '),
    );
    const property = fc.property(
      fc.constantFrom('expect', 'wait until', 'mask', 'include'),
      fc.array(word, { maxLength: 6 }),
      (head, words) => {
        try {
          reelOf(`rom dos\n${head} ${words.join(' ')}`);
        } catch (error) {
          expect(error).toMatchObject({ name: 'InputError', message: expect.stringMatching(/^test.reel:2: /) });
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
