// The ROM hp48 on the user's image of the firmware.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { characterOf } from '../../engines/rpl/characters';
import { InputQueue } from '../../hardware/rig/live/input-queue';
import { spell } from '../../roms/hp48/typing';
import { scratch } from '../support/cli';
import { examplesIn } from '../support/docs';
import { firmware, ROOT } from '../support/needs';
import { play, rowsOfPicture } from '../support/rig';
import { IDLE, imageOf, playbackOn, playOn } from './support';

function stackAfter(context, body, files) {
  const { session, failures } = playOn(imageOf(context), `${body}\n${IDLE}`, files);
  expect(failures).toEqual([]);
  const { stack } = session.program;
  session.dispose();
  return stack;
}

const loaded = (context, text, then = '') => stackAfter(context, `load a\n${then}`, { a: text });

test.for([
  ['\\<< 1 2 + \\>>', 'program'],
  ['\ufeff%%HP: T(3)A(D)F(.);\r\n\r\n{ 1 @ one €\r\n\t"\\Ga@\\\\" }\r\n', '{ 1 "α@\\" }'],
  ['%%HP: T(1)A(D)F(,);{ 1,5 "\\Ga" }', '{ 1.5 "\\Ga" }'],
  ["'Σx'", "'Σx'"],
  ['{ A { # FFh } + « » }', '{ A { # 255d } command program }'],
  ['1', '1'],
  ['DIR A 1 B 2 END', 'directory'],
  ["'X^2'", 'algebraic'],
  [':tag:(1,2)', 'tagged'],
])('%j is loaded, and not run', ([text, shown], context) => {
  expect(loaded(context, text)).toEqual([shown]);
});

test('objects read as the calculator itself turns them into text', (context) => {
  const objects =
    '0 -1.5 .01 100 1E11 1E12 123456789012 1.23456789012E-1 1.23456789012E-2 1E-12 1E-13 -9.9E499 1E-499 # 1234h { A "b" { } }';
  for (const modes of ['', 'HEX', 'OCT 9 STWS', 'BIN']) {
    const stack = loaded(context, `« ${modes} { ${objects} } DUP →STR »`, 'press eval');
    expect(`"${stack[1]}"`).toBe(stack[0].replace(/\s+/g, ' '));
  }
});

test('a program that does not compile fails its line, with its own line and word, and changes nothing', (context) => {
  const { session, failures } = playOn(imageOf(context), `press 7\nload a.rpl\npress enter\n${IDLE}`, {
    'a.rpl': '%%HP: T(3);\n\\<< 1\n2 ) \\>>',
  });
  expect(failures).toEqual(['a.rpl:3: the calculator finds invalid syntax at ")"']);
  expect(session.program.stack).toEqual(['7']);
});

test('a load collects garbage to make room, and says so if there is none', (context) => {
  const files = { a: `"${'x'.repeat(12_000)}"` };
  expect(stackAfter(context, 'load a\npress backspace 1 enter\n'.repeat(6), files)).toEqual(Array(6).fill('1'));
  expect(playOn(imageOf(context), 'load a\n'.repeat(3), files).failures).toEqual([
    expect.stringMatching(/^a: there is no room/),
  ]);
  expect(playOn(imageOf(context), 'set start cold\nload a', files).failures).toEqual([
    expect.stringMatching(/no stack/),
  ]);
});

test('a drop alone does a whole load, once the calculator is idle', (context) => {
  const drop = `drop b ${btoa('"b"')}`;
  expect(loaded(context, '« 1 300 START NEXT 5 »', `press eval\n${drop}`)).toEqual(['"b"', '5']);
});

test('every character that can be typed arrives as itself', (context) => {
  const canType = (character) => {
    try {
      return spell(character).length > 0;
    } catch {
      return false;
    }
  };
  const text = Array.from({ length: 224 }, (_, at) => characterOf(32 + at))
    .filter((one) => one !== '"' && canType(one))
    .join('');
  expect(text.length).toBeGreaterThan(180);
  expect(stackAfter(context, `type ${JSON.stringify(`"${text}"\n`)}`)).toEqual([`"${text}"`]);
  expect(stackAfter(context, `type "« 3 → x '√(x^2+16)' » EVAL {-1}\\n"`)).toEqual(['{ -1 }', '5']);
  expect(stackAfter(context, `type "'Σ(I=1,4,I)' EVAL '∫(0,2,X,X)' →NUM\\n"`)).toEqual(['2', '10']);
});

test('a key that waits ten minutes fails, and one that is held stops the program', (context) => {
  const { session, failures } = playOn(imageOf(context), `load a\npress eval 1\nhold on\nwait 4\nrelease on\n${IDLE}`, {
    a: '« DO UNTIL 0 END »',
  });
  expect(failures).toEqual([expect.stringMatching(/38,400 ticks.*hold and release/)]);
  expect(session.program.isWaiting).toBe(true);
});

test.for([0, 3, 4, 13, 69])(
  'PVIEW from column %i of a wide picture scrolls it by the skip and the offset',
  (left, context) => {
    const program = `« #200d #100d BLANK PICT STO { #70d #10d } PIXON { #130d #60d } PIXON { #${left}d #7d } PVIEW 0 WAIT »`;
    const { session } = playOn(imageOf(context), `load a\npress eval\n${IDLE}`, { a: program });
    const { pixels } = session.machine.picture();
    expect([...pixels.keys()].filter((at) => pixels[at])).toEqual([3 * 131 + 70 - left, 53 * 131 + 130 - left]);
  },
);

test('BEEP reaches the tone, near its pitch', (context) => {
  const playback = playbackOn(imageOf(context), `load a\npress eval\n${IDLE}`, { a: '« 440 1 BEEP »' });
  const tones = Array.from(playback.ticks(), () => playback.session.machine.tone()).filter(Boolean);
  expect(Math.abs(tones.length - 64)).toBeLessThan(6);
  // The firmware counts on cycle times that ours only come near.
  expect(Math.abs(tones[30] / 440 - 1)).toBeLessThan(0.1);
});

test("the firmware's clock keeps the reel's time, and it turns off after ten idle minutes", (context) => {
  const [ticks] = loaded(context, '« TICKS 0 WAIT DROP TICKS SWAP - B→R »', `press eval\n${IDLE}\nwait 100s\npress 1`);
  expect(Math.round(ticks / 8192 / 2)).toBe(50);
  const isOnAfter = (time) => playOn(imageOf(context), `wait ${time}`).session.machine.lcd.isOn;
  expect([isOnAfter('590s'), isOnAfter('610s')]).toEqual([true, false]);
});

test("a person's quick taps are neither lost nor doubled", (context) => {
  const { session } = playOn(imageOf(context), '');
  const queue = new InputQueue(false, session);
  for (let term = 0; term < 30; term++)
    for (const key of ['1', '1', '1', 'enter', 'sqrt', 'backspace', '2', 'enter']) queue.tap([key]);
  while (!queue.isEmpty || !session.program.isWaiting) {
    for (const input of queue.take()) session.input(input);
    session.step(1);
  }
  expect(session.program.stack).toEqual(Array(30).fill('2'));
});

test('a kept memory has the stack and the variables, and no stretch of the firmware', (context) => {
  const image = imageOf(context);
  const { session } = playOn(image, `type "42 'A' STO 7\\n"\npress mth a\n${IDLE}`);
  const { memory } = session.program.keep();
  expect(stackAfter(context, 'set memory m\ntype "A\\n"', { m: memory })).toEqual(['42', '7']);
  const nibbles = (bytes) =>
    Buffer.from(bytes)
      .toString('hex')
      .replace(/(.)(.)/g, '$2$1');
  const [kept, rom] = [
    nibbles(Buffer.from(memory.split('\n').slice(3).join(''), 'base64')),
    nibbles(session.configuration.values.firmware.bytes),
  ];
  const stretches = new Set(kept.match(/.{16}/g).filter((stretch) => new Set(stretch).size > 5));
  expect([...stretches].filter((stretch) => rom.includes(stretch)).length).toBe(0);
});

test('MOVE in User RPL shows the same boards as the ROM move', (context) => {
  const files = { 'move.rpl': readFileSync(join(ROOT, 'docs/examples/move.rpl')) };
  const steps = { l: 'left', r: 'right', u: 'up', d: 'down', s: 'sto', e: 'eval', q: 'quote' };
  const keys = [...'uulrdsrrredrqrrrrddlqddrdllllluruurdlrqurrurdldrrrrlllllldrrdrulurr'].map(
    (letter) => steps[letter],
  );
  const calculator = playOn(imageOf(context), `load move.rpl\npress eval\n${IDLE}`, files).session;
  const game = play('rom move');
  for (const key of keys) {
    for (const session of [calculator, game]) {
      session.input({ kind: 'key', key, down: true });
      session.step(4);
      session.input({ kind: 'key', key, down: false });
      session.step(64);
    }
    while (!calculator.program.isWaiting) calculator.step(1);
    expect(rowsOfPicture(calculator.machine.picture())).toEqual(rowsOfPicture(game.machine.picture()));
  }
  expect(game.probes()).toMatchObject({ level: 3, misplaced: 1 });
});

test("the manual's examples pass", async (context) => {
  firmware(context);
  const box = scratch({
    ...examplesIn('docs/1-first-steps/hp48-testing.md'),
    'fib.rpl': readFileSync(join(ROOT, 'docs/examples/fib.rpl')),
  });
  expect(readFileSync(join(ROOT, 'docs/1-first-steps/hp48-testing.md'), 'utf8')).toContain(box.read('fib.rpl'));
  for (const words of ['test --update', 'test', ['test', join(ROOT, 'docs/examples')]])
    expect(await box.run(words)).toMatchObject({ status: 0 });
  expect(box.has('fib.png')).toBe(true);
});
