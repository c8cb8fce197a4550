import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { ROOT } from './needs';

export const CLI = join(ROOT, 'dist/keyreel.cjs');

const { Context, runCommand } = createRequire(import.meta.url)(join(ROOT, 'dist/main.cjs'));

const wordsOf = (args) => (typeof args === 'string' ? args.split(' ') : args);

function resultOf(status, stdout, stderr) {
  const jsonLines = () =>
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return {
    status,
    stdout,
    stderr,
    json: () => JSON.parse(stdout || expect.fail(`no output, but: ${stderr}`)),
    jsonLines,
  };
}

function memoryStream() {
  const pieces = [];
  const write = (content) => pieces.push(Buffer.from(content));
  return { isTerminal: false, isClosed: false, write, text: () => Buffer.concat(pieces).toString() };
}

/** Gives the variables as they were. One without a value is removed. */
function setVariables(variables) {
  const before = Object.fromEntries(Object.keys(variables).map((name) => [name, process.env[name]]));
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
  return before;
}

/** A context for calling a part of the command line by itself. What it prints is dropped. */
export const quietContext = () => new Context(memoryStream(), memoryStream(), performance.now());

let isRunning = false;

/** Runs a command of the build in this process. It takes the working folder and the environment, so await each in turn. */
export async function keyreel(args, { cwd = ROOT, env } = {}) {
  if (isRunning) throw new Error('the last command was not awaited');
  isRunning = true;
  const [stdout, stderr] = [memoryStream(), memoryStream()];
  const before = setVariables({ npm_command: undefined, ...env });
  process.chdir(cwd);
  try {
    const status = await runCommand(new Context(stdout, stderr, performance.now()), wordsOf(args));
    return resultOf(status, stdout.text(), stderr.text());
  } finally {
    process.chdir(ROOT);
    setVariables(before);
    isRunning = false;
  }
}

/** The same as a process, for standard input, for Node's own flags, and for modules, which a process loads only once. */
export function spawnKeyreel(args, options = {}) {
  const env = { ...process.env, npm_command: undefined, ...options.env };
  const settings = { encoding: 'utf8', maxBuffer: 2 ** 28, ...options, env };
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...wordsOf(args)], settings);
  return resultOf(status, stdout, stderr);
}

/** As `map`, where each step has to wait for the one before. */
export async function inTurn(items, step) {
  const results = [];
  for (const item of items) results.push(await step(item, results.length));
  return results;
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
    spawn: (args, options) => spawnKeyreel(args, { cwd: folder, ...options }),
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
  // A process counts the memory of the one that forked it, so a small shell does that.
  const result = bash(box, `NODE_OPTIONS='--require ./weigh.cjs' keyreel ${args}; exit $?`);
  return { ...result, megabytes: Number(box.read('peak')) / 1024 };
}

/** Bad input gets status 2 and one line, with no stack trace. */
export function expectRefusal({ status, stderr }, pattern) {
  expect(stderr).toMatch(pattern);
  expect(stderr.trimEnd().split('\n')).toHaveLength(1);
  expect(status).toBe(2);
}
