import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Canvas } from '../../cli/terminal/canvas';
import { Latch } from '../../cli/terminal/latch';
import { TerminalDecoder } from '../../cli/terminal/terminal-input';
import { InputQueue } from '../../hardware/rig/live/input-queue';
import { Pacer } from '../../hardware/rig/live/pacer';

const decode = (text) => new TerminalDecoder().decode(text);

describe('what a terminal sends', () => {
  test.each([
    ['\x1b[A', { code: 'ArrowUp', action: 'press' }],
    ['\x1bOB', { code: 'ArrowDown' }],
    ['\x1b[1;1:3C', { code: 'ArrowRight', action: 'release' }],
    ['\x1b[122::119;1:2u', { code: 'KeyW', text: 'z', action: 'repeat' }],
    ['\x1b[47:63;2u', { code: 'Slash', text: '?' }],
    ['\x1b[99;5u', { code: 'KeyC', control: true }],
    ['\x1b[57419u', { code: 'ArrowUp' }],
    ['\x1b[57407u', { code: 'Numpad8' }],
    ['\x1bOv', { code: 'Numpad6' }],
    ['\x1b[[C', { code: 'F3' }],
    ['\x1b[P', { code: 'F1' }],
    ['\x1b[1;129A', { code: 'ArrowUp', shift: false }],
    ['\x1b[13u', { code: 'Enter' }],
    ['\x1b[27;1:3u', { code: 'Escape', action: 'release' }],
    ['\x1bx', { text: 'x', alt: true }],
    ['é', { text: 'é', alt: false }],
    ['\x1b[57413u', { code: 'NumpadAdd' }],
    ['\x1b[3~', { code: 'Delete' }],
    ['\x03', { code: 'KeyC', control: true }],
    ['\x7f', { code: 'Backspace', control: false }],
    ['\x1b[<2;10;5m', { kind: 'mouse', column: 9, row: 4, button: 'right', down: false }],
    ['\x1b[<35;1;1M', { kind: 'mouse', button: undefined }],
    ['\x1b[?15u', { kind: 'protocol', hasReleases: true }],
    ['\x1b[?1u', { kind: 'protocol', hasReleases: false }],
    ['\x1b[O', { kind: 'blur' }],
  ])('%j', (text, event) => expect(decode(text)).toMatchObject([event]));

  test('a lone escape is Esc only once nothing follows', () => {
    const decoder = new TerminalDecoder();
    expect([decoder.decode('\x1b'), decoder.flush()]).toMatchObject([[], [{ code: 'Escape' }]]);
  });

  test('where the text is cut makes no difference', () => {
    fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom(...'\x1b\x1b[[O<?;:135uMA~a'), maxLength: 30 }),
        fc.nat(30),
        (text, cut) => {
          const decoder = new TerminalDecoder();
          expect([...decoder.decode(text.slice(0, cut)), ...decoder.decode(text.slice(cut))]).toEqual(decode(text));
        },
      ),
      { numRuns: 2000 },
    );
  });
});

test('in a game of turns, keys that come between two frames keep their order', () => {
  const queue = new InputQueue(true);
  for (const [key, down] of [
    ['up', true],
    ['left', true],
    ['up', false],
    ['left', false],
  ])
    queue.key(key, down);
  const beats = Array.from({ length: 4 }, () => queue.take().map(({ key, down }) => `${key} ${down}`));
  expect(beats).toEqual([['up true'], ['left true'], ['up false'], ['left false']]);
});

test('without releases, moving is sticky, firing is timed and boost is a switch', () => {
  const queue = new InputQueue(false);
  const latch = new Latch(
    { axes: [['left', 'right']], stop: 'period', bursts: { q: ['w', 'a'] }, toggle: 'space', applies: () => true },
    {},
    queue,
  );
  const changes = 'left left right right . . . right space space q . . . . period'.split(' ').map((key) => {
    latch.press(key);
    const inputs = queue.take().map(({ key, down }) => (down ? '+' : '-') + key);
    latch.tick();
    return inputs.join('') || '.';
  });
  expect(changes.join(' ')).toBe('+left . -left . . . . +right +space . -space+w+a . . . -w-a -right');
});

test('the pacer does not drift, and does not race after a stall', () => {
  const pacer = new Pacer(18.2065);
  let ticks = 0;
  for (let now = 0; now <= 1_000_000; now += 16) ticks += pacer.due(now);
  expect([ticks, pacer.due(2_000_000)]).toEqual([18206, 5]);
});

test('only what changed is drawn again', () => {
  const [before, after] = [new Canvas(10, 3), new Canvas(10, 3)];
  before.write(0, 1, 'hello');
  after.write(0, 1, 'helps');
  expect(after.changesFrom(before)).toBe('\x1b[2;4Hps');
});
