import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bash, inTurn } from '../support/cli';
import { examplesIn } from '../support/docs';
import { program, ROOT } from '../support/needs';
import { WORD_COUNTERS } from './support';

const PAGE = 'docs/1-first-steps/dos-debugging.md';

test("the manual's commands print all that it shows, and its program is built from its source", async (context) => {
  program(context, 'nasm');
  const page = readFileSync(join(ROOT, PAGE), 'utf8');
  const box = WORD_COUNTERS['a NASM .COM'].open();
  const shipped = box.bytes('tally.com');
  for (const [name, text] of Object.entries(examplesIn(PAGE))) box.write(name, text);
  expect([bash(box, /^ {4}(nasm .*)/m.exec(page)[1]).status, box.bytes('tally.com').equals(shipped)]).toEqual([
    0,
    true,
  ]);
  const results = await inTurn([...page.matchAll(/^ {4}keyreel (.*)/gm)], ([, words]) => box.run(words));
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(
    [0, 1, 1, 1, 1, 0, 0, 0].map((status) => [status, '']),
  );
  const tidy = (text) => text.split('\n').map((line) => line.trim().replace(/ +/g, ' '));
  const printed = results.flatMap(({ stdout }) => tidy(stdout));
  const shown = [...page.matchAll(/```text\n([^#].*?)```/gs)].flatMap(([, text]) => tidy(text));
  expect([shown.length > 20, shown.filter((line) => !printed.includes(line))]).toEqual([true, []]);
});
