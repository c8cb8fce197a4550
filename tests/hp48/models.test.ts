// The GX beside the SX: images, cards, kept memories, and programs for the wrong one.
import { describe, expect, test } from 'vitest';
import { helpPages } from '../../cli/terminal/help';
import { digitsOf, nibblesOfBytes } from '../../engines/rpl/objects';
import { parseImage } from '../../hardware/hp48sx/image';
import { GX, MODELS, SX } from '../../hardware/hp48sx/models';
import { digest } from '../../hardware/rig/base/digest';
import { Recorder } from '../../hardware/rig/record/recorder';
import { parseMemory } from '../../roms/hp48/kept/memory-file';
import { withLiveControls } from '../../roms/list';
import { backwards } from '../hp48sx/saturn-support';
import { scratch } from '../support/cli';
import { binaryFile, GX_STAND_IN, IDLE, imageOf, ownImage, playbackOn, playOn, STAND_IN, standIn } from './support';

const RUN = `load a\npress eval\n${IDLE}`;
const keptAfter = (...how) => playOn(...how).session.program.keep().memory;

test.for(MODELS.flatMap(({ revisions }) => revisions))(
  'an image of revision %s is known, packed or not',
  (revision) => {
    const image = ownImage('', revision);
    for (const file of [image, nibblesOfBytes(image)]) {
      const parsed = parseImage(file);
      expect([parsed.revision, digest(parsed.bytes)]).toEqual([revision, digest(image)]);
    }
    expect(() => parseImage(image.subarray(0, image.length / 2))).toThrow(/cut off/);
  },
);

test('a recording of a GX names it, and its cards, however they were written', () => {
  const { session } = playOn(GX_STAND_IN, 'set model hp48g\nset card1 32k\nset card2 1 MB\nset blend off');
  expect([session.machine.cardSizes, session.program.caption()]).toEqual([[32, 1024], 'HP48GX, revision R']);
  expect(new Recorder(playOn(GX_STAND_IN, 'set card2 512').session).takeSettled()).toMatch(
    /^reel 2\nrom hp48\nset model GX\nset revision R\nset start ready\nset card2 512\n\n$/,
  );
});

test("the players have the model's labels, on a second page if the window is short", () => {
  const pagesOf = (image, rows) => {
    const { rom, program } = playOn(image, '').session;
    return helpPages(withLiveControls(rom, program), {}, rows).map((page) => page.join('\n'));
  };
  expect(pagesOf(STAND_IN, 60)).toEqual([expect.stringMatching(/menu keys.*← GRAPH/s)]);
  const pages = pagesOf(GX_STAND_IN, 22);
  expect(pages).toEqual([expect.stringMatching(/menu keys/), expect.stringMatching(/← PICTURE/)]);
  for (const lines of pages.map((page) => page.split('\n')))
    expect([lines.length <= 22, lines.filter(({ length }) => length > 76)]).toEqual([true, []]);
});

describe('a kept memory with cards', () => {
  // Each key chooses bank 3, and writes its count there and in port 1.
  const image = standIn('R', '1B 640F3 14E D9 1B 0000C 144 1B 00004 144');
  const kept = () => keptAfter(image, `set card1 32\nset card2 1024\npress 1\n${IDLE}`);
  const peeks = ({ machine }) => [0x40000, 0xc0000].map((address) => machine.processor.peek(address, 5));

  test('brings them back, with the bank that was chosen, and is small', () => {
    const { session } = playOn(image, 'set memory m', { m: kept() });
    expect([session.machine.cardSizes, peeks(session), session.machine.processor.cards[1][3 * 0x20000]]).toEqual([
      [32, 1024],
      [2, 2],
      2,
    ]);
    expect(parseMemory(Buffer.from(kept())).calculator.cards[0].ram).toHaveLength(1);
  });

  test('cannot lose one', () => {
    for (const size of [128, 'none'])
      expect(() => playOn(image, `set memory m\nset card1 ${size}`, { m: kept() })).toThrow(
        /has a card of 32 KB in port 1/,
      );
  });

  test.for([
    ['cards.0.kilobytes', 256],
    ['cards.1.port', 1],
    ['cards.0.borrowings', [[0x10000 - 7, 8]]],
    ['cards.0.ram', 'A'.repeat(48_000)],
    ['revision', 'J'],
  ])('is refused with another %s, whatever its digest', ([path, value]) => {
    const { format, version, digest: _, ...fields } = JSON.parse(kept());
    const names = path.split('.');
    names.slice(0, -1).reduce((part, name) => part[name], fields)[names.at(-1)] = value;
    const text = JSON.stringify({ format, version, digest: digest(JSON.stringify(fields)), ...fields });
    expect(() => parseMemory(Buffer.from(text))).toThrow(/damaged/);
  });

  test('a snapshot has them too', () => {
    const { session } = playOn(image, 'set card1 32\nset card2 1024');
    const snapshot = session.snapshot();
    session.input({ kind: 'key', key: '1', down: true });
    session.input({ kind: 'key', key: '1', down: false });
    session.step(64);
    expect(peeks(session)).toEqual([2, 2]);
    session.restore(snapshot);
    expect(peeks(session)).toEqual([1, 1]);
  });
});

describe.each([
  ['SX', 'set card1 32\nset card2 128', [0, 1, 2]],
  ['GX', 'set card1 128\nset card2 4096', [0, 1, 2, 9, 32]],
])('the firmware of the %s', (model, cards, ports) => {
  const play = (context, body, files) => playOn(imageOf(context, model), body, files);

  test('stores in each port, checks see each, and a kept memory has them', (context) => {
    const storing = (odd) => `« ${ports.map((port) => `${port === odd ? -1 : port} :${port}:B STO`).join(' ')} »`;
    const sessions = [undefined, ...ports].map((odd) => play(context, `${cards}\n${RUN}`, { a: storing(odd) }).session);
    expect(new Set(sessions.map((session) => session.program.describe().ports)).size).toBe(sessions.length);
    const a = `« ${ports.map((port) => `:${port}:B RCL`).join(' ')} »`;
    const { session } = play(context, `set memory m\n${RUN}`, { a, m: sessions[0].program.keep().memory });
    expect(session.program.stack).toEqual(ports.toReversed().map(String));
  });

  test('has the same checks with an empty card, or one that has been emptied', (context) => {
    const stateAfter = (options, source) => play(context, `${options}\n${RUN}`, { a: `« ${source} »` }).session.state();
    expect([stateAfter(cards, ''), stateAfter(cards, '5 :2:B STO :2:B PURGE')]).toEqual(
      Array(2).fill(stateAfter('', '')),
    );
  });

  test('merges a card, and objects in it are loaded, shown and kept', (context) => {
    const bytes = model === 'SX' ? 40_000 : 140_000;
    const files = { big: binaryFile(`C2A20${backwards(5 + 2 * bytes)}${'14'.repeat(bytes)}`), a: "'X+1'" };
    const body = `set card1 128\ntype "1 MERGE\\n"\nload big\nload a as V\nload a\nexpect stack.1 = 'X+1'\nexpect var.V = 'X+1'`;
    const { failures, session } = play(context, body, files);
    expect([failures, session.program.describe().ports]).toEqual([[], expect.stringMatching(/^\w+$/)]);
    const again = play(
      context,
      `set memory m\ntype "DROP SIZE V\\n"\n${IDLE}\nexpect stack.2 = ${bytes}\nexpect stack.1 = 'X+1'`,
      {
        m: session.program.keep().memory,
      },
    );
    expect(again.failures).toEqual([]);
  });

  test('finds a card that is added to a kept memory', (context) => {
    const m = keptAfter(imageOf(context, model), `type "7 'A' STO\\n"\n${IDLE}`);
    const { session } = play(context, `set memory m\nset card1 32\n${RUN}`, { m, a: '« A :1:B STO :1:B RCL »' });
    expect(session.program.stack).toEqual(['7']);
  });

  test('reports a restart, reads the screen and types every kind of key', (context) => {
    expect(play(context, RUN, { a: binaryFile('CCD20 C0000 8D00000') }).failures).toEqual([
      expect.stringMatching(/ran through address 0/),
    ]);
    const { session } = play(context, `type "\\"é{Σ→z\\" 0 INV\\n"\n${IDLE}`);
    expect(session.text().join('\n')).toMatch(/^INV Error:\nInfinite Result\n.*"é\{Σ→z".*\bBASE/s);
  });

  test('leaves no stretch of itself in a recording', (context) => {
    const image = imageOf(context, model);
    const m = keptAfter(
      image,
      `${cards}\npress rightshift enter 1 enter on rightshift cst on\ntype "{SIN} :1:B STO\\n"\n${IDLE}`,
    );
    const playback = playbackOn(image, 'set memory m\npress 1', { m });
    const recorder = new Recorder(playback.session);
    playback.runTo();
    const [, carried] = /^data \S+ (\S+)/m.exec(recorder.takeSettled());
    const { ram, cards: kept } = JSON.parse(atob(carried));
    const digits = digitsOf(
      nibblesOfBytes(Buffer.concat([ram, ...kept.map((card) => card.ram)].map((text) => Buffer.from(text, 'base64')))),
    );
    const stretches = new Set(digits.match(/.{16}/g).filter((stretch) => new Set(stretch).size > 5));
    const rom = digitsOf(nibblesOfBytes(image));
    expect([stretches.size > 5, [...stretches].filter((stretch) => rom.includes(stretch))]).toEqual([true, []]);
  });
});

describe.each([
  [SX, GX],
  [GX, SX],
])('on the $0.name, a program for the $1.name', (model, other) => {
  // After a key, it runs the machine code on level 1, if there is any.
  const image = standIn(
    model.revisions.at(-1),
    `1B ${backwards(model.cells.DSKTOP)} 146 134 142 8A8 jump2(none) 818F09 7 call3(enter) 6 jump3(none) enter: 81B2 none:`,
  );
  const SPIN = '6FFF';
  const codeFile = (code, letter = 'X') => {
    const digits = code.replaceAll(' ', '');
    return binaryFile(`CCD20${backwards(5 + digits.length)}${digits}`).fill(letter, 7, 8);
  };
  const uses = ({ cells }) => `1B ${backwards(cells.DSKTOP)}`;
  /** So that the address is not in the file. */
  const strays = `1B ${backwards(other.cells.DSKTOP - 0x1000)} 136 ${'818F2F'.repeat(256)} 134 140`;
  const BARS = `1B 02100 34 ${model === SX ? '00008' : '00001'} 144`;
  const failureOf = (a, then = 'wait until waiting = 1 within 3s') =>
    playOn(image, `load a\npress eval\n${then}`, { a }).failures.join();
  const SAYS_SO = new RegExp(`for the HP48${other.name}.*This is an HP48${model.name}`);

  test('is named when it hangs, by its addresses, by its header or by what it does', () => {
    expect(failureOf(codeFile(`${uses(other)} ${SPIN}`, model.revisions[0]))).toMatch(SAYS_SO);
    expect(failureOf(codeFile(SPIN, other.revisions[0]))).toMatch(SAYS_SO);
    expect(failureOf(codeFile(`${strays} ${SPIN}`))).toMatch(/it has used address/);
  });

  test('is not suspected with no sign, or against better ones, or once it has ended', () => {
    const failures = [
      failureOf(codeFile(SPIN)),
      failureOf(codeFile(`${uses(model)} ${SPIN}`, other.revisions[0])),
      failureOf(codeFile(`${uses(other)} ${strays} 01`), `${IDLE}\nexpect depth = 9`),
      failureOf(codeFile(`${strays} 01`), `${IDLE}\nhold 1\nwait 9\nexpect depth = 9`),
      failureOf(binaryFile('D9D20 B2130').fill(other.revisions[0], 7, 8), 'hold 1\nexpect depth = 9'),
    ];
    for (const failure of failures) expect(failure).toMatch(/^[^\n]*expected[^\n]*$/);
  });

  test('is warned of if its reel passes while it hangs, but not for a header alone', async () => {
    const outputsFor = async (a) => {
      const box = scratch({
        a,
        image,
        'a.reel': 'rom hp48\nset firmware image\nload a\npress eval\nwait 2s\nexpect waiting = 0',
      });
      const results = [await box.run('run a.reel'), await box.run('test')];
      return results.map(({ status, stdout, stderr }) => [status, SAYS_SO.test(stdout + stderr)]);
    };
    expect(await outputsFor(codeFile(`${uses(other)} ${SPIN}`))).toEqual(Array(2).fill([0, true]));
    expect(await outputsFor(codeFile(SPIN, other.revisions[0]))).toEqual(Array(2).fill([0, false]));
  });

  test('cannot pass behind a screen of bars', () => {
    expect(failureOf(codeFile(`${uses(other)} ${BARS} ${SPIN}`), 'wait 2s')).toMatch(
      /crashed: .*display.*\n.*may be only/,
    );
    expect(failureOf(codeFile(`${uses(other)} ${SPIN}`), 'wait 2s')).toBe('');
    expect(failureOf(codeFile(`${BARS} ${SPIN}`), 'wait 2s')).toBe('');
  });
});
