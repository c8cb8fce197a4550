import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../support/cli';
import { ROOT } from '../../support/needs';

test("the manual's batch file passes its reel, and fails at its line when a file is missing", async () => {
  const page = readFileSync(join(ROOT, 'docs/2-reference/dos-shell.md'), 'utf8');
  const shown = [...page.matchAll(/```\w+\n([:#] (\S+)\n.*?)```/gs)].map(([, text, name]) => [name, text]);
  const [, command] = /^ {4}keyreel (.*)/m.exec(page);
  const box = scratch({ ...Object.fromEntries(shown), 'one.txt': 'one\r\n' });
  const { status, stdout, stderr } = await box.run(command);
  expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(/JOIN.BAT:7: .*File not found - two.txt/)]);
  box.write('two.txt', 'two\r\n');
  expect((await box.run(command)).status).toBe(0);
});
