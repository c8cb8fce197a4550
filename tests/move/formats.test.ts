import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boardOf } from '../../engines/move/board';
import { parseCollection } from '../../engines/move/collection';
import { expand, expandedLength } from '../../engines/move/run-length';
import { parseSolutionFile, verify } from '../../engines/move/solution';
import { decodeText } from '../../hardware/rig/base/text';
import { expectRefusal, inTurn, keyreel, scratch } from '../support/cli';
import { sample } from '../support/needs';

const TINY = '#####\n#@$.#\n#####\n';
const levelsOf = (text) => parseCollection(text).levels;
const titlesOf = (text) => levelsOf(text).map(({ title }) => title);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const published = (context, name) => levelsOf(decodeText(readFileSync(sample(context, `sokoban/${name}`))));

describe('published collections', () => {
  test.for([
    ['Microban_155.xsb', 155, 608, '30x17', 2],
    ['Microban_IV.txt', 102, 884, '49x44', 3],
    ['Sasquatch.txt', 50, 772, '30x18', 14],
    ['Microban_III.slc', 101, 504, '47x42', 1],
    ['XSokoban_90.xsb', 90, 1430, '20x17', 2],
    ['Original_and_Extra.sok', 91, 1452, '20x17', 2],
    ['SokEvo.sok', 107, 822, '10x10', 0],
    ['Original02.slc', 50, 841, '50x24', 7],
    ['Escapology.slc', 15, 100, '11x17', 1],
    ['Aeternus.slc', 1, 11048, '200x200', 1],
    ['boxoban_hard_003.txt', 332, 1328, '10x10', 0],
    ['boxoban_medium_valid_000.txt', 1000, 4000, '10x10', 0],
    ['Parsing.sok', 12, 123, '48x45', 3],
    ['Interior_empty_rows.sok', 8, 8, '7x12', 0],
    ['title_test.sok', 4, 4, '6x3', 0],
  ])('%s', ([name, ...expected], context) => {
    const levels = published(context, name);
    const largest = ['width', 'height'].map((side) => Math.max(...levels.map((level) => level[side]))).join('x');
    const over = levels.filter(({ width, height }) => width > 32 || height > 16);
    expect([levels.length, sum(levels.map(({ boxes }) => boxes)), largest, over.length]).toEqual(expected);
    const invalid = levels.filter(({ error }) => error).map(({ number, error }) => `${number}: ${error}`);
    expect(invalid).toEqual(name === 'Parsing.sok' ? ['10: it is not enclosed by walls'] : []);
  });

  test('empty rows, and levels that start solved', (context) => {
    expect(published(context, 'Interior_empty_rows.sok').map(({ height }) => height)).toEqual([
      9, 12, 3, 6, 3, 9, 9, 9,
    ]);
    const startSolved = (name) => published(context, name).filter(({ rows }) => !rows.join().includes('$')).length;
    expect(['Original02.slc', 'Escapology.slc'].map(startSolved)).toEqual([8, 15]);
  });

  test.for([
    ['Original_and_Extra.sok', [193, 3, 0], 0, [178142, 56581]],
    ['Parsing.sok', [9, 2, 2], 1],
    ['title_test.sok', [1, 0, 0], 0],
  ])('the solutions in %s', async ([name, counts, status, totals], context) => {
    const run = await keyreel(['move', 'verify', sample(context, `sokoban/${name}`), '--json']);
    const { solutions } = run.json();
    expect(
      ['solved', 'unsolved', 'illegal'].map((kind) => solutions.filter(({ result }) => result === kind).length),
    ).toEqual(counts);
    expect(run.status).toBe(status);
    if (totals)
      expect(['moves', 'pushes'].map((count) => sum(solutions.map((solution) => solution[count])))).toEqual(totals);
  });

  test.for([
    ['microban01_0001', 33, 8],
    ['microban01_0155', 282, 175],
    ['xsokoban0001', 230, 97],
    ['xsokoban0052', 1597, 423],
    ['grigrspecial0040', 205, 54],
  ])('a reel made from %s solves it by key presses', async ([name, moves, pushes], context) => {
    const box = scratch();
    const files = ['sok', 'sol'].map((ending) => sample(context, `sokoban/pairs/${name}.${ending}`));
    expect((await box.run(['move', 'verify', ...files, '--reel', 'deep/solved.reel'])).status).toBe(0);
    expect((await box.run('run deep/solved.reel --json')).json()).toMatchObject({
      passed: true,
      ticks: 2 * moves,
      probes: { solved: 1, 'last.moves': moves, 'last.pushes': pushes },
    });
  });
});

describe('text collections', () => {
  test('a blank line is blank in a CR LF file', () => {
    const levels = levelsOf('#####\r\n#@$.#\r\n#####\r\n\r\n######\r\n#@ $.#\r\n######');
    expect(levels.map(({ width, height }) => [width, height])).toEqual([
      [5, 3],
      [6, 3],
    ]);
    expect(verify(boardOf(levels[1].rows), { text: 'rR' }).result).toBe('solved');
  });

  test.each([
    '5#|#pb.#|5#|',
    '  #####\n  #@$.#\n  #####\x1a',
    '-#####\n_#@$.#\n\t#####',
    `*****\n\n#########\nA title\n${TINY}----\n`,
  ])('%j is the tiny level', (text) =>
    expect(levelsOf(text).map(({ rows }) => rows.join('\n'))).toEqual([TINY.trim()]),
  );

  test('titles, wherever they stand', () => {
    expect(titlesOf(`; old\n${TINY}Title: New\n\n; 44\n'Duh!'\n\n${TINY}\nDull\n${TINY}\n${TINY}`)).toEqual([
      'New',
      "44 'Duh!'",
      'Dull',
      '4',
    ]);
    expect(titlesOf(`; My set\n\n${TINY}; one\n\n${TINY}; two\n`)).toEqual(['one', 'two']);
    expect(titlesOf(`; one\n${TINY}; two\n${TINY}`)).toEqual(['one', 'two']);
  });

  test("a level takes the collection's author, and a comment block hides a board", () => {
    const levels = levelsOf(
      `AUTHOR: us\n\n${TINY}Comment:\n${TINY}Comment-End:\n\n${TINY}Author: them\nComment:\n${TINY}`,
    );
    expect(levels.map(({ author }) => author)).toEqual(['us', 'them', 'us']);
  });

  test.each([
    ['######\n#@@$.#\n######', /2 players/],
    ['######\n#@$$.#\n######', /2 and 1/],
    ['#####\n#@$. \n#####', /not enclosed/],
    ['9999(9999(9999#))', /255x255/],
    [`256#\n#@$.#\n#####`, /255x255/],
  ])('%j keeps its number and is reported', (text, error) => {
    const [first, second] = levelsOf(`\n${text}\n\n${TINY}`);
    expect([first.line, first.error, second.number, second.error]).toEqual([
      2,
      expect.stringMatching(error),
      2,
      undefined,
    ]);
  });

  test('any text gives levels or a SyntaxError', () => {
    const piece = fc.constantFrom(...'#@$.*+ -|()39r;<\n\n', TINY, 'Title:', 'Comment:\n', 'Comment-End:\n');
    fc.assert(
      fc.property(fc.array(piece, { size: 'large' }), (pieces) => {
        try {
          for (const { rows, error } of levelsOf(pieces.join('')))
            expect(error ?? rows.join('').match(/[@+]/g).length).toSatisfy((found) => found === 1 || found.length > 9);
        } catch (error) {
          expect(error).toBeInstanceOf(SyntaxError);
        }
      }),
      { numRuns: 1000 },
    );
  });
});

test('an XML collection decodes entities, keeps spaces and resolves no DTD', () => {
  const xml = `\n<?xml version="1.0"?>\n<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]>\n<SokobanLevels><LevelCollection Copyright="us">
    <Level Id="&lt;&#65;&e;" Width="1"><L>  ###</L><L>###.#</L><L>#@ $#</L><L>#####</L></Level></LevelCollection></SokobanLevels>`;
  expect(levelsOf(xml)).toMatchObject([
    { title: '<A&e;', author: 'us', line: 5, rows: ['  ###', '###.#', '#@ $#', '#####'] },
  ]);
  expect(() => levelsOf('<a>\n<b></a>')).toThrow(expect.objectContaining({ line: 2 }));
});

describe('solutions', () => {
  const corridor = boardOf(['###############', '#@$          .#', '###############']);

  test('the length of an encoding is that of its expansion', () => {
    expect(['3r2(dL)', '2(2#-)'].map(expand)).toEqual(['rrrdLdL', '##-##-']);
    expect(['3', '0r', '(r', 'r)', '2(r3)'].map(expandedLength)).toEqual(Array(5).fill(undefined));
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'ru23()'), maxLength: 7 }), (text) => {
        expect(expand(text)).toHaveLength(expandedLength(text) ?? 0);
      }),
      { numRuns: 1000 },
    );
  });

  test.each([
    ['My best\r\n\r\nr1\r\n0r\r\n', 'solved', 11],
    ['Solution: 3R*8R', 'unsolved', 3],
    ['rru', 'illegal', 2],
    ['[r]', 'illegal', 0],
  ])('%j is %s', (text, result, moves) =>
    expect(verify(corridor, parseSolutionFile(text))).toMatchObject({ result, moves }),
  );

  test('the commands give the statuses that they promise', async () => {
    const box = scratch({
      'some.sok': `${TINY}\nSolution\nr\n\n${TINY}`,
      'none.sok': TINY,
      'huge.sol': '9999(9999(lr))',
      'latin.sok': Buffer.from(`; caf\xe9\n${TINY}`, 'latin1'),
    });
    expect(
      await inTurn(
        ['move verify some.sok', 'move verify some.sok --require-all'],
        async (args) => (await box.run(args)).status,
      ),
    ).toEqual([0, 1]);
    expectRefusal(await box.run('move verify none.sok'), /no solution/);
    expectRefusal(await box.run('move verify none.sok huge.sol'), /huge.sol:1: .*10 million/);
    expectRefusal(await box.run('move levels huge.sol'), /huge.sol:1: there is no level/);
    expect((await box.run('move levels latin.sok --encoding latin1 --json')).json().levels).toMatchObject([
      { number: 1, title: 'café', width: 5, height: 3, boxes: 1 },
    ]);
    expect(box.spawn('move levels -', { input: Buffer.from(`\ufeff; \x1b[2J\n${TINY}`, 'utf16le') }).stdout).toContain(
      '\\u001b[2J',
    );
  });
});
