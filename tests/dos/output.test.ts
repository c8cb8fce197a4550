import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { OutputSearch } from '../../roms/dos/output-search';
import { scratch } from '../support/cli';
import { assemble, bootSectorOf, comOf, DO, run, start, TO_THE_END } from './support';

const SUM = "mov dx,t | mov ah,9 | int 21h | mov ax,4C00h | int 21h | t: db 'Caf',82h,13,10,'Sum = 50',13,10,'$'";
const PRINTED = 'Café\r\nSum = 50\r\n';

describe('standard output', () => {
  test('is held to a part, a pattern or the whole', (context) => {
    const files = { 'A.COM': assemble(context, SUM) };
    const verdicts = {
      'output "Sum = 5"': true,
      'output matching /^Sum = 5$/': false,
      'output matching /^Sum = 50$/': true,
      'output matching /^caf[é]$/i': true,
      'output matching /^$/': false,
      'output matching /é\\s+Sum/': false,
      'output matching /é\\r\\nSum = \\d+$/m': true,
      'output matching /é\\r\\nSum = \\d+$/': false,
      'output matching /^\\n/': false,
      'output matching /^$|Sum/': true,
      'no output matching /é\\x0d\\x0aSum/': false,
      'output matching /é\\nSum/': false,
      'output = "Café\\r\\nSum = 50\\r\\n"': true,
      'output=="Café\\r\\nSum = 50\\r\\n"': true,
      'output = "Café\\r\\nSum = 5"': false,
      'output = "Café\\r\\nSum = 51\\r\\n"': false,
      'output = "Sum = 50\\r\\n"': false,
      'output = ""': false,
      'no output "Error"': true,
      'no output "Sum"': false,
      'no output "é\\nSum"': false,
      'no output matching /^Sum = 5$/': true,
      'no output matching /\\d$/': false,
    };
    const failed = start([TO_THE_END, ...Object.keys(verdicts).map((what) => `expect ${what}`)].join('\n'), files);
    failed.runTo();
    const lines = failed.failures().map(({ line }) => line - 4);
    expect(Object.fromEntries(Object.keys(verdicts).map((what, at) => [what, !lines.includes(at)]))).toEqual(verdicts);
    expect(run('expect output = ""\nexpect no output matching /^$/', files).failures).toEqual([]);
  });

  test('that differs is shown by its lines, with a word on their endings', (context) => {
    const { failures } = run(
      `${TO_THE_END}\nexpect output = "Café\\nSum = 50\\n"\nexpect output = "Café\\r\\nSum = 5\\r\\n"`,
      { 'A.COM': assemble(context, SUM) },
    );
    expect(failures[0]).toContain('its lines end in \\r\\n');
    expect(failures[1].split('\n').slice(1)).toEqual([
      'expected line 2: "Sum = 5\\r\\n"',
      'actual   line 2: "Sum = 50\\r\\n"',
    ]);
  });

  test("is like a golden file of DOS's bytes or of Unicode, and of nothing else", (context) => {
    const program = assemble(context, SUM);
    const judge = (golden) =>
      run(`${TO_THE_END}\nexpect output like a.golden`, { 'A.COM': program, 'a.golden': golden }).failures.length;
    const same = [Buffer.from(PRINTED.replace('é', '\x82'), 'latin1'), PRINTED, `\ufeff${PRINTED}`];
    const other = ['', PRINTED.trimEnd(), `${PRINTED}\r\n`, PRINTED.replaceAll('\r', '')];
    expect([same.map(judge), other.map(judge)]).toEqual([
      [0, 0, 0],
      [1, 1, 1, 1],
    ]);
  });

  test.for(['output "ab"', 'output matching /^ab$/', 'output = "ab"', 'output matching /a\\n?b/'])(
    'is waited for as %j',
    (goal, context) => {
      const pause = 'hlt | hlt | hlt';
      const files = { 'A.COM': comOf(context, pause, DO.print('a'), pause, DO.print('b'), pause, DO.print('c')) };
      const tickOf = (body) => {
        const playback = start(body, files);
        playback.runTo();
        expect(playback.failures()).toEqual([]);
        return playback.session.tick;
      };
      expect(tickOf(`wait until ${goal} within 20`)).toBe(tickOf('wait until text "ab" within 20'));
      expect(run(`wait until ${goal} within 4`, files).found).toMatchObject([
        { kind: 'statement', cause: 'timeout', tick: 4 },
      ]);
    },
  );

  test('is searched alike, however it comes in pieces', () => {
    const piece = fc
      .array(fc.constantFrom('a', 'b', '\r\n', 'x'.repeat(40_000)), { maxLength: 4 })
      .map((parts) => parts.join(''));
    const linesOf = (text) => text.split('\r\n').filter((line, at, all) => line !== '' || at < all.length - 1);
    const searches = [
      ['ba', (text) => text.includes('ba')],
      ['xa\r\nb', (text) => text.includes('xa\r\nb')],
      [/^ab?$/, (text) => linesOf(text).some((line) => /^ab?$/.test(line))],
      [/xb$/, (text) => linesOf(text).some((line) => line.endsWith('xb'))],
      [/b\r\na/, (text) => text.includes('b\r\na')],
    ];
    const property = fc.property(
      fc.array(piece, { maxLength: 5 }),
      fc.constantFrom(...searches),
      (pieces, [sought, has]) => {
        const search = new OutputSearch(sought);
        let text = '';
        for (const next of pieces) {
          text += next;
          const dos = { outputLength: text.length, outputText: (from, length) => text.slice(from, from + length) };
          const isSoFar = search.isFoundSoFar(dos);
          if (isSoFar || text.length < 65_536) expect(isSoFar).toBe(has(text));
          expect([search.find(dos), new OutputSearch(sought).find(dos)].map((found) => found !== undefined)).toEqual([
            has(text),
            has(text),
          ]);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('that never ends gives a short message', (context) => {
    const files = {
      'A.COM': assemble(context, "again: mov dx,t | mov ah,9 | int 21h | jmp again | t: db 'more',13,10,'$'"),
    };
    const [message] = run('wait 20\nexpect output = "more\\r\\n"', files).failures;
    expect(message).toMatch(/differs, and is [\d,]+ bytes long/);
    expect(message.length).toBeLessThan(500);
  });
});

test('no file is there once it is removed, and one is if it was made, was given or is a folder', (context) => {
  const program = comOf(context, DO.save('NEW', 'x'), DO.remove('OLD'), DO.mkdir('DIR'));
  const names = ['new', 'OLD', 'KEPT', 'DIR', 'NEVER', 'NOWHERE\\A'];
  const body = [TO_THE_END, ...names.map((name) => `expect no file ${name}`)].join('\n');
  const { found } = run(body, { 'A.COM': program, OLD: 'x', kept: '' });
  expect(found.map(({ line }) => names[line - 4])).toEqual(['new', 'KEPT', 'DIR']);
});

test.for(['no output "a"', 'output = ""', 'no file A'])(
  'a floppy refuses to %j, which would see nothing',
  (what, context) => {
    expect(() => run(`expect ${what}`, { 'a.img': bootSectorOf(context, 'nop') })).toThrow('booted with no DOS');
  },
);

test('DOS prints on the page that is shown, and wraps and scrolls there', (context) => {
  const lines = Array.from({ length: 26 }, (_, row) => String.fromCharCode(65 + row).repeat(80));
  const pieces = lines.flatMap((line) => [DO.print(line.slice(0, 50)), DO.print(line.slice(50))]);
  const { program } = run(TO_THE_END, { 'A.COM': comOf(context, 'mov ax,0501h | int 10h', ...pieces) });
  expect(program.machine.text()).toEqual([...lines.slice(2), ' '.repeat(80)]);
});

test('a pattern that would backtrack for ever gets its verdict on the command line', (context) => {
  const reel = `rom dos\nset program A.COM\n${TO_THE_END}\nexpect no output matching /^(a+)+$/\nexpect no text matching /^(a+)+$/`;
  const box = scratch({ 'A.COM': comOf(context, DO.print(`${'a'.repeat(60)}b`)), 'a.reel': reel });
  expect(box.spawn('run a.reel', { timeout: 60_000 }).status).toBe(0);
});
