import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assembleSum } from '../../bench/grading/class';
import { bash, inTurn, keyreel, scratch } from '../support/cli';
import { program, ROOT } from '../support/needs';
import { assembleFile } from './support';

/** What a page has under a heading, down to the next one of that level or above. */
function sectionOf(path, heading) {
  const page = readFileSync(join(ROOT, path), 'utf8');
  const { index, 0: line, 1: marks } = new RegExp(`^(##+) ${heading}$`, 'm').exec(page);
  return page.slice(index + line.length).split(new RegExp(`^#{2,${marks.length}} `, 'm'))[0];
}

/** A section's text, a folder with its named examples, and its commands. */
function examplesOf(path, heading) {
  const section = sectionOf(path, heading);
  const box = scratch(
    Object.fromEntries([...section.matchAll(/```\w+\n([;#] (\S+)\n.*?)```/gs)].map(([, text, name]) => [name, text])),
  );
  return { section, box, commands: [...section.matchAll(/^ {4}keyreel (.*)/gm)].map(([, words]) => words) };
}

test("the manual's first DOS test passes, and fails when the greeting changes", async (context) => {
  const { box, commands } = examplesOf('docs/1-first-steps/dos-testing.md', 'A first test');
  const build = () => execFileSync(program(context, 'nasm'), ['greet.asm', '-o', 'GREET.COM'], { cwd: box.folder });
  build();
  expect(await inTurn(commands, async (words) => (await box.run(words)).status)).toEqual([0, 0, 0]);
  box.write('greet.asm', box.read('greet.asm').replace('Hello', 'Hullo'));
  build();
  expect((await box.run('test greet.reel')).status).toBe(1);
});

test("the manual's boot sector passes, and fails when it writes elsewhere", async (context) => {
  const { box, commands } = examplesOf('docs/2-reference/dos-shell.md', 'Booting a floppy');
  const build = () => execFileSync(program(context, 'nasm'), ['count.asm', '-o', 'count.img'], { cwd: box.folder });
  build();
  expect(await inTurn(commands, async (words) => (await box.run(words)).status)).toEqual([0, 0, 0]);
  expect([box.bytes('count.img').length, box.bytes('disk/count.img').length]).toEqual([512, 1440 * 1024]);
  expect(box.bytes('disk/count.img').toString('latin1', 512, 513)).toBe('3');
  box.write('count.asm', box.read('count.asm').replace('0002h', '0003h'));
  build();
  expect((await box.run('test count.reel')).status).toBe(1);
});

test("the manual's program for the 386 passes, and is refused without its line", async (context) => {
  const { box, commands } = examplesOf('docs/2-reference/dos.md', 'The 386');
  execFileSync(program(context, 'nasm'), ['root.asm', '-o', 'ROOT.COM'], { cwd: box.folder });
  expect(await inTurn(commands, async (words) => (await box.run(words)).status)).toEqual([0]);
  box.write('root.reel', box.read('root.reel').replace(/set cpu.*|expect ebx.*/g, ''));
  expect((await box.run('test root.reel')).status).toBe(2);
});

test("the manual's graphics program is built from its source, and its reel and commands pass", async (context) => {
  const examples = join(ROOT, 'docs/examples');
  const names = ['lake.com', 'lake.png', 'lake.reel'];
  const box = scratch(Object.fromEntries(names.map((name) => [name, readFileSync(join(examples, name))])));
  const section = sectionOf('docs/2-reference/pc.md', 'Graphics programs');
  const commands = [...section.matchAll(/^ {4}keyreel ((?:test|run) [^#\n]*)/gm)].map(([, words]) => words.trim());
  expect(section).toContain(box.read('lake.reel'));
  expect(await inTurn(['test', ...commands], async (words) => (await box.run(words)).status)).toEqual([0, 0, 0]);
  expect(Buffer.compare(assembleFile(context, join(examples, 'lake.asm')), box.bytes('lake.com'))).toBe(0);
});

test("the manual's suite outlives a slower build, and fails when the highlight moves", async (context) => {
  const { section, box, commands } = examplesOf('docs/1-first-steps/dos-testing.md', 'A suite that lasts');
  const larder = (name) => readFileSync(join(ROOT, 'docs/examples/larder', name));
  for (const name of ['start.steps', 'menu.reel', 'order.reel']) expect(box.read(name)).toBe(String(larder(name)));
  for (const name of ['larder.asm', 'ITEMS.TXT']) box.write(name, larder(name));
  const build = (...flags) =>
    execFileSync(program(context, 'nasm'), [...flags, 'larder.asm', '-o', 'LARDER.COM'], { cwd: box.folder });
  build();
  expect(await inTurn(commands, async (words) => (await box.run(words)).status)).toEqual([0, 0, 0, 0]);
  expect(box.bytes('LARDER.COM').equals(larder('LARDER.COM'))).toBe(true);
  expect((await keyreel('test docs/examples/larder')).status).toBe(0);

  build('-DDAWDLE=20');
  expect((await box.run('test')).status).toBe(0);
  box.write('bare.reel', `${box.read('start.steps')}mask none\nexpect frame menu.png`);
  expect((await box.run('test bare.reel')).status).toBe(1);

  box.write('larder.asm', box.read('larder.asm').replace(/(?<=FIRST +equ )0/, '1'));
  build();
  const [, message] = /```text\n(.*)/.exec(section);
  expect(await box.run('test menu.reel')).toMatchObject({ status: 1, stdout: expect.stringContaining(message) });
});

test("the manual's class gets the marks that it shows, with each of its commands", (context) => {
  program(context, 'nasm');
  const { section, box, commands } = examplesOf('docs/2-reference/testing.md', 'Grading many programs');
  const faults = {
    'SUM.COM': 'NONE',
    'students/ann/SUM.COM': 'NONE',
    'students/bob/SUM.COM': 'WRONG',
    'students/cy/sum.com': 'HANGS',
  };
  for (const [name, fault] of Object.entries(faults)) box.write(name, assembleSum(scratch().folder, fault));
  const [update, marks, csv, html, one] = commands.map((words) => bash(box, `keyreel ${words}`));
  expect([update, marks, csv, html, one].map(({ status, stderr }) => [status, stderr])).toEqual(
    [0, 1, 1, 1, 1].map((status) => [status, '']),
  );
  const [, table] = /```text\n(.*?)```/s.exec(section);
  expect([commands.length, marks.stdout.endsWith(table), box.read('marks.csv')]).toEqual([
    5,
    true,
    table.replace(/ +/g, ','),
  ]);
  expect(box.read('marks.html')).toContain('<td class="timeout"><a href="#run4">');
  expect(one.stdout).toContain('Sum = 50');
});
