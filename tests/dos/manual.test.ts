import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inTurn, scratch } from '../support/cli';
import { program, ROOT } from '../support/needs';

test("the manual's first DOS test passes, and fails when the greeting changes", async (context) => {
  const page = readFileSync(join(ROOT, 'docs/dos-testing.md'), 'utf8');
  const box = scratch(
    Object.fromEntries([...page.matchAll(/```\w+\n([;#] (\S+)\n.*?)```/gs)].map(([, text, name]) => [name, text])),
  );
  const build = () => execFileSync(program(context, 'nasm'), ['greet.asm', '-o', 'GREET.COM'], { cwd: box.folder });
  build();
  expect(
    await inTurn([...page.matchAll(/^ {4}keyreel (.*)/gm)], async ([, words]) => (await box.run(words)).status),
  ).toEqual([0, 0, 0]);
  box.write('greet.asm', box.read('greet.asm').replace('Hello', 'Hullo'));
  build();
  expect((await box.run('test greet.reel')).status).toBe(1);
});
