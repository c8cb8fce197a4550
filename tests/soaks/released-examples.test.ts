// The programs in each release's manual, against today's package as a user installs it.

import { expect, test } from 'vitest';
import { copyOf } from '../releases/support';
import { installPackage } from '../support/package';

function packagedExamples(release) {
  const box = copyOf(`${release}/examples`);
  box.write('frame.test.ts', box.read('frame.example.ts'));
  const tools = installPackage(box);
  expect(tools.tsc()).toMatchObject({ stdout: '', status: 0 });
  expect(tools.node('dist/search.js').stdout).toBe('solved in 6 moves\n');
  expect(tools.vitest().status).toBe(0);
  return tools;
}

test("release 1's programs compile against the package, and run", () => {
  const { keyreel } = packagedExamples(1);
  expect(keyreel('test lamps.reel hello.reel --rom-module dist/lamps.js --rom-module dist/hello.js')).toMatchObject({
    stdout: expect.stringContaining('2 passed, 0 failed'),
    stderr: '',
  });
});

test("release 2's programs compile against the package, and run", () => {
  const { node, keyreel } = packagedExamples(2);
  expect(node('dist/harbour.js')).toMatchObject({ stdout: expect.stringMatching(/\w/), status: 0 });
  expect(keyreel('test first.reel save.reel lamps.reel --rom-module lamps.ts').stdout).toContain('3 passed, 0 failed');
  expect(keyreel('fuzz dice --episodes 3 --rom-module dice.ts').status).toBe(0);
  expect(keyreel('fuzz hello --episodes 3 --rom-module hello.ts').status).toBe(0);
});
