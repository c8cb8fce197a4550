import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { ROOT } from './needs';

export const CLI = join(ROOT, 'dist/keyreel.cjs');

export function keyreel(args, options = {}) {
  const words = typeof args === 'string' ? args.split(' ') : args;
  const env = { ...process.env, npm_command: undefined, ...options.env };
  const result = spawnSync(process.execPath, [CLI, ...words], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
    env,
  });
  const { status, stdout, stderr } = result;
  const jsonLines = () =>
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return { status, stdout, stderr, json: () => JSON.parse(stdout), jsonLines };
}

/** A folder with these files, which lasts as long as the test. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'keyreel-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    folder,
    path,
    write,
    read: (name) => readFileSync(path(name), 'utf8'),
    bytes: (name) => readFileSync(path(name)),
    has: (name) => existsSync(path(name)),
    run: (args, options) => keyreel(args, { cwd: folder, ...options }),
  };
}

/** A bash line in the scratch folder, in which `keyreel` is our build. */
export function bash(box, line) {
  const env = { ...process.env, NODE: process.execPath, CLI };
  return spawnSync('bash', ['-c', `keyreel() { "$NODE" "$CLI" "$@"; }; ${line}`], {
    cwd: box.folder,
    encoding: 'utf8',
    env,
  });
}

/** Runs a command, and adds the most memory that it held. */
export function weighed(box, args) {
  box.write(
    'weigh.cjs',
    "process.on('exit', () => require('fs').writeFileSync('peak', String(process.resourceUsage().maxRSS)))",
  );
  const result = box.run(args, { env: { NODE_OPTIONS: `--require ${box.path('weigh.cjs')}` } });
  return { ...result, megabytes: Number(box.read('peak')) / 1024 };
}

/** Bad input gets status 2 and one line, with no stack trace. */
export function expectRefusal({ status, stderr }, pattern) {
  expect(stderr).toMatch(pattern);
  expect(stderr.trimEnd().split('\n')).toHaveLength(1);
  expect(status).toBe(2);
}
