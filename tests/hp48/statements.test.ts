// load as, install and tap.
import { describe, expect, test } from 'vitest';
import { Playback } from '../../hardware/rig/judge/playback';
import { Recorder } from '../../hardware/rig/record/recorder';
import { backwards } from '../hp48sx/saturn-support';
import { expectRefusal, scratch } from '../support/cli';
import { hostOf, reelOf } from '../support/rig';
import { binaryFile, GX_STAND_IN, IDLE, imageOf, libraryOf, playbackOn, playOn, STAND_IN } from './support';

const LIBRARY = binaryFile(libraryOf(1234));
const stringOf = (bytes) => binaryFile(`C2A20${backwards(5 + 2 * bytes)}${'14'.repeat(bytes)}`);

describe.each(['SX', 'GX'])('on the %s', (model) => {
  const play = (context, body, files) => playOn(imageOf(context, model), body, { a: '« 7 »', lib: LIBRARY, ...files });

  test('load as stores in the current directory, and leaves the stack as it was', (context) => {
    const body = `type "5 'D' CRDIR D\\n"\nload a as $f->g\nLOAD "a" AS 'P'\nexpect var.HOME/D/$f→g = « 7 »\nexpect var.P = program`;
    const { failures, session } = play(context, `${body}\nexpect var.HOME/P = empty\nexpect waiting = 1`);
    expect([failures, session.program.stack]).toEqual([[], ['5']]);
  });

  test.for([
    ['load a as SIN', /^a: the calculator does not take SIN as a name/],
    ['load a as π', /^a: the calculator does not take π as a name/],
    ['press 1\nload a as P', /^a: .*command line is open/],
    ['press 1\ninstall lib', /^lib: .*command line is open/],
    ['press leftshift\nload a as P', /^a: .*(store|shift)/],
    [
      `type "'D' CRDIR D 1 'A' STO HOME\\n"\nload a as D`,
      /^a: the calculator would not store it: Directory Not Allowed/,
    ],
    ['type "0 WAIT\\n"\nload a as P', /^a: STO did not store it/],
    ['type "0 WAIT DROP2\\n"\nload a as P', /^a: STO did not store it/],
    ['type "0 WAIT 3 DROPN\\n"\nload a as P', /^a: STO did not store it/],
    ['install lib\ninstall lib', /^lib: the calculator would not store it: Object In Use/],
  ])('%j fails its line', ([body, message], context) => {
    expect(play(context, body).failures).toEqual([expect.stringMatching(message)]);
  });

  test('install attaches a library, keeps the stack, and is replayed by its recording', (context) => {
    const image = imageOf(context, model);
    const body = `type "{SIN} 1 GET 'X+1' 2\\n"\ninstall lib\ntype "LIBS\\n"\n${IDLE}`;
    const playback = playbackOn(image, body, { lib: LIBRARY });
    const recorder = new Recorder(playback.session);
    playback.runTo();
    const again = new Playback(reelOf(recorder.takeSettled() + recorder.tail()), {
      ...hostOf({ image }),
      fileIn: () => 'image',
    });
    again.runTo();
    for (const { program } of [playback.session, again.session])
      expect([4, 3, 2, 1].map((level) => program.objects.text(level))).toEqual([
        'SIN',
        "'X+1'",
        '2',
        expect.stringMatching(/^\{ "L" 1234 0/),
      ]);
    expect([playback.failures(), again.failures()]).toEqual([[], []]);
  });

  test('a program that polls gets each tap once', (context) => {
    const a = '« { } DO IF KEY THEN + END UNTIL DUP SIZE 4 == END »';
    const body = `load a\npress eval\nwait 1s\ntap a*2, up enter\n${IDLE}\nexpect stack.1 = { 11 11 25 51 }`;
    expect(play(context, body, { a }).failures).toEqual([]);
  });
});

test('tap waits for nothing, and takes eight ticks a key', () => {
  const playback = playbackOn(STAND_IN, 'tap 1 leftshift+2*2');
  const inputs = [];
  playback.session.onInput = ({ key, down }) => inputs.push(`${playback.session.tick}${down ? '+' : '-'}${key}`);
  playback.runTo();
  expect([inputs.join(' '), playback.session.tick]).toEqual([
    '0+1 4-1 8+leftshift 8+2 12-leftshift 12-2 16+leftshift 16+2 20-leftshift 20-2',
    24,
  ]);
});

test('an included load finds its file from its own folder', () => {
  const files = { 'sub/part.steps': 'load "my a" as X # stored\ninstall b', 'sub/my a': '1' };
  const { steps } = reelOf('rom hp48\ninclude sub/part.steps', files);
  expect([...steps].map(({ statement: { own } }) => [own.files, own.suffix])).toEqual([
    [['sub/my a'], ' as X'],
    [['sub/b'], undefined],
  ]);
});

test.for([
  ['load a as', {}, /a.reel:3: expected the name of a variable after "as"/],
  ['load a as 2X', {}, /a.reel:3: .*found "2X"/],
  ['load a as A+B', {}, /a.reel:3: .*found "A\+B"/],
  ['expect var. = 1', {}, /a.reel:3: expected the name of a variable/],
  ['tap a*9999999999', {}, /a.reel:3: .*ticks/],
  ['tap nokey', {}, /a.reel:3: .*"nokey"/],
  ['install a', { a: '« »' }, /a.reel:3: a: install takes a library, and this is text/],
  ['install a', { a: stringOf(1) }, /a.reel:3: a: install takes a library, and this is of the type string/],
  ['load a', { a: LIBRARY.map((byte, at) => (at === 14 ? byte ^ 1 : byte)) }, /a.reel:3: a: the library is damaged/],
  ['load a', { a: '%%HP: T(3);\n"339200000000000000010FFFF"' }, /a.reel:3: a: the →ASC text is damaged: its checksum/],
  ['load a', { a: binaryFile('12345') }, /a.reel:3: a: the object is damaged/],
  [
    'load a\nexpect depth = 1',
    { a: stringOf(40_000) },
    /a.reel:3: a: this string is too large for memory: it has 40,005 bytes, and this SX/,
  ],
  ['load a', { a: `"${'x'.repeat(40_000)}"` }, /a.reel:3: a: this text is too large for memory/],
  ['set card1 64', {}, /a.reel:3: card1: port 1 of the SX takes a card of 32 or 128 KB, and not "64"/],
  ['set card2 256', {}, /a.reel:3: card2: port 2 of the SX takes a card of 32 or 128 KB/],
  ['set card1 256', { image: GX_STAND_IN }, /port 1 of the GX takes a card of 32 or 128 KB/],
  ['set card2 8192', { image: GX_STAND_IN }, /port 2 of the GX takes .* 2048 or 4096 KB/],
  ['set card2 big', { image: GX_STAND_IN }, /not "big"/],
  ['set blend 65', {}, /a.reel:3: blend: expected a whole number from 1 to 64/],
  ['set model gx', {}, /a.reel:3: model: GX is needed, and the image is model SX/],
  ['set model 49', {}, /a.reel:3: model: .*"49"/],
])('%j gets one message and status 2, case %#', async ([body, files, message]) => {
  const box = scratch({ 'a.reel': `rom hp48\nset firmware image\n${body}\n`, image: STAND_IN, ...files });
  expectRefusal(await box.run('run a.reel'), message);
});
