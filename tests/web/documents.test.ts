import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { amended, newDocument, redone, revised, undone, withWait } from '../../cli/web/documents/document';
import { textWithoutFirmware } from '../../cli/web/documents/firmware';
import { applied, inverse, patchBetween } from '../../cli/web/documents/patch';
import { classify, classifyForDrive } from '../../cli/web/model/classify';
import { statementOf } from '../../cli/web/model/expectations';
import { NOTHING_WANTED } from '../../cli/web/model/wanted';
import { pack, unpack } from '../../cli/web/storage/records';
import { nibblesOfBytes } from '../../engines/rpl/objects';
import { ROMS } from '../../roms/list';
import { binaryFile, STAND_IN } from '../hp48/support';
import { filesOf, ROOM, rom } from './profile';

const SEEDED = { seed: 1, numRuns: 300 };
const base64 = (bytes) => Buffer.from(bytes).toString('base64');
const IDENTITY = { name: 'a.reel', rom: 'move', isGame: false, chosen: {}, home: '' };
const GX = Uint8Array.from(STAND_IN, (byte, at) => (at === 0x14 ? 0 : byte));
const CUT_OFF = STAND_IN.subarray(0, 99);

const LONG = base64(Buffer.alloc(300, 'file'));
const pieces = [
  'a',
  'press up',
  '\n',
  '\r\n',
  '\r',
  '\ndata x ',
  LONG,
  `\nDROP "y z" ${LONG}\n`,
  `\ndata x ${LONG.slice(2)}b=\n`,
];
const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''));

test('a patch leads from one text to another and back', () => {
  fc.assert(
    fc.property(texts, texts, texts, texts, (start, before, after, end) => {
      const long = start.padEnd(4090 * (start.length % 3), '#');
      const [one, other] = [long + before + end, long + after + end];
      const patch = patchBetween(one, other);
      expect([applied(one, patch), applied(other, inverse(patch))]).toEqual([other, one]);
    }),
    SEEDED,
  );
  expect(patchBetween('a\nbb\nc\n', 'a\nbd\nc\n')).toEqual({ at: 2, before: 'bb\n', after: 'bd\n' });
});

test('a document is a list of whole texts and a place in it, is never changed, and is stored exactly', () => {
  const steps = fc.array(fc.tuple(fc.constantFrom('revise', 'amend', 'wait', 'undo', 'redo'), texts, fc.boolean()));
  fc.assert(
    fc.property(steps, (all) => {
      let document = newDocument(IDENTITY, '', new Map());
      const states = [{ text: '', files: document.files }];
      let at = 0;
      for (const [step, text, hasFile] of all) {
        const before = document;
        const copy = structuredClone(before);
        const changes = { text, files: hasFile ? new Map([['f', new TextEncoder().encode(text)]]) : document.files };
        if (step === 'revise')
          [document] = [revised(document, step, changes), states.splice(++at, states.length, changes)];
        if (step === 'amend') [document, states[at]] = [amended(document, changes), changes];
        if (step === 'wait') [document] = [withWait(document), states.splice(at, 0, states[at++])];
        if (step === 'undo') [document, at] = [undone(document), Math.max(0, at - 1)];
        if (step === 'redo') [document, at] = [redone(document), Math.min(states.length - 1, at + 1)];
        expect([document.text, document.files, before]).toEqual([states[at].text, states[at].files, copy]);
      }
      expect(unpack(structuredClone(pack(document)))).toEqual(document);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

describe('an image of the firmware', () => {
  const lines = [CUT_OFF, nibblesOfBytes(CUT_OFF)].flatMap((bytes) => [
    `data roms/sx-j ${base64(bytes)}`,
    `# data a ${base64(bytes)}`,
    `\tDROP  "a b"  "${base64(bytes)}" # note`,
    `data “a b” ${base64(bytes)}`,
  ]);

  test.for(lines)('cannot enter a document in a line, which is taken out of a dropped reel: %#', (line) => {
    const text = `rom hp48\r\n${line}\r\nwait 1`;
    expect(() => newDocument(IDENTITY, text, new Map())).toThrow('cannot be part of a reel');
    expect(() => revised(newDocument(IDENTITY, 'rom hp48\r\n', new Map()), '', { text })).toThrow('cannot be part');
    expect(textWithoutFirmware(text, 'a').text).toBe(
      'rom hp48\r\n# an image of the firmware was left out here\r\nwait 1',
    );
  });

  test('cannot enter one as a file', () => {
    const files = filesOf({ 'a/b.txt': GX });
    expect(() => newDocument(IDENTITY, '', files)).toThrow(/^a\/b.txt: an image/);
    expect(() => amended(newDocument(IDENTITY, '', new Map()), { files })).toThrow(/^a\/b.txt: an image/);
  });
});

describe('a drop is classified', () => {
  const situation = (running, more) => ({
    roms: ROMS,
    running: rom(running),
    wanted: NOTHING_WANTED,
    files: new Map(),
    hasFirmware: running === 'hp48',
    ...more,
  });
  const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452000000010000000108', 'hex');

  test.for([
    ['move', { 'gx.rom': GX }, /^gx.rom: the image is cut off/],
    ['hp48', { Makefile: 'all:', 'gx.rom': GX }, /^gx.rom: the image is cut off/],
    ['dos', { 'SX.BIN': CUT_OFF }, /^SX.BIN: the image is cut off/],
    ['move', { 'a.rpl': '1' }, /^a.rpl is for the HP48, which first needs an image/],
    ['move', { a: binaryFile('339200000000000000010') }, /^a is for the HP48/],
    ['hp48', { 'a.txt': 'HPHP49-C' }, /^a.txt: /],
    ['dos', { 'a long name.txt': '' }, /^a long name.txt: DOS sees only names of up to eight/],
    ['move', { 'a.png': PNG }, /^a.png is a picture, and the open reel expects no frame of that name/],
    ['move', { 'a.ZIP': '' }, /^a.ZIP is an archive; unpack it/],
    ['move', { 'a.doc': '' }, /^a.doc: no game here opens/],
    ['dos', {}, /no file/],
  ])('as refused, with its cause: %#', ([running, files, why]) => {
    expect(classify(filesOf(files), situation(running)).use).toEqual({
      kind: 'refused',
      why: expect.stringMatching(why),
    });
  });

  test.for([
    ['dos', { 'NOTES.TXT': '' }, { kind: 'drive' }],
    ['move', { 'NOTES.TXT': '' }, { kind: 'games', claims: [{ option: 'levels' }] }],
    ['hp48', { 'a.txt': '1' }, { kind: 'objects' }],
    ['hp48', { 'a.XSB': ROOM }, { kind: 'games' }],
    ['hp48', { sx: STAND_IN, gx: GX, 'README.txt': '' }, { kind: 'firmware' }],
    ['move', { sx: STAND_IN, 'a.rpl': '1' }, { kind: 'objects' }],
    [
      'move',
      { 'g/a.sok': '', 'g/SETUP.EXE': '', 'g/G.EXE': '' },
      { claims: [{ path: 'g/G.EXE' }, { path: 'g/SETUP.EXE' }] },
    ],
    ['dos', { 'a.com': '', 'b.Reel': '', sx: STAND_IN }, { kind: 'reels', paths: ['b.Reel'] }],
  ])('by what it is and what is running, and no image goes with it: %#', ([running, files, expected]) => {
    const { use, images } = classify(filesOf(files), situation(running));
    expect(use).toMatchObject(expected);
    expect([use.files?.has('sx') ?? false, images.length]).toEqual([false, 'sx' in files ? 1 : 0]);
  });

  test('for drive C: whatever it is, but for an image and names that DOS cannot see', () => {
    expect(classifyForDrive(filesOf({ 'A.COM': '', 'much too long.txt': '' }))).toMatchObject({
      use: { kind: 'drive', files: filesOf({ 'A.COM': '' }) },
      remarks: [expect.stringMatching(/^much too long.txt: /)],
    });
    expect(classifyForDrive(filesOf({ 'A.COM': '', SX: STAND_IN })).use.why).toMatch(/^SX is an image/);
  });
});

test.for([
  [' moves = 2 ', 'expect moves = 2'],
  ['EXPECT moves = 2', 'EXPECT moves = 2'],
  ['"Game over"', 'expect text "Game over"'],
  ['wait until text "a # within b"', 'wait until text "a # within b" within 1min'],
  ['wait until moves = 2 within 5s', 'wait until moves = 2 within 5s'],
  ['type = 3', 'expect type = 3'],
  ['load a.rpl', 'load a.rpl'],
  ['# a note', '# a note'],
])('%j is typed for %j', ([typed, statement]) => {
  expect(statementOf(typed, rom('hp48'))).toBe(statement);
});
