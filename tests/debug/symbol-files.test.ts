import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/cli';
import { build, EXIT, placesIn, postMortemOf, project, routinesOf, TO_THE_END } from './support';

test('without symbols, all is by address', async (context) => {
  const box = project(context, 'call f | ret | f: push cs | ret');
  rmSync(box.path('a.lst'));
  const { clues, calls, warnings } = await postMortemOf(box);
  const segment = calls[0].address.slice(0, 4);
  expect([routinesOf({ calls }), warnings]).toEqual([[`${segment}:0104`, 'A.COM'], []]);
  expect(clues[0].text).toBe(
    `the return at ${segment}:0105 went to ${segment}:${segment}, and not back to its call at ${segment}:0100: ${segment}:0104 has left 2 bytes on the stack`,
  );
});

describe('symbols that cannot be used', () => {
  const spoilers = {
    'another build': (box) => box.write('a.lst', box.read('a.lst').replace('B8004C', 'B8014C')),
    'no listing at all': (box) => box.write('a.lst', '\x00\xff nonsense'),
  };

  test.for(Object.entries(spoilers))(
    'from %s are a warning with its line, and change no verdict',
    async ([, spoil], context) => {
      const box = project(context, `nop | ${EXIT}`, `${TO_THE_END}\nexpect exit = 0`);
      box.write('named.reel', box.read('a.reel').replace('wait', 'set symbols a.lst\nwait'));
      box.write('late.reel', box.read('a.reel').replace('exit >= 0', 'exit = 1'));
      spoil(box);
      const warning = expect.stringMatching(/^a\.lst:\d+: warning: [^\n]*\n/);
      expect(await box.run('test a.reel')).toMatchObject({ status: 0, stderr: '' });
      for (const words of [
        'test named.reel',
        'run named.reel',
        'debug a.reel',
        'profile a.reel',
        'test a.reel --coverage c.info',
      ])
        expect(await box.run(words), words).toMatchObject({ status: 0, stderr: warning });
      for (const command of ['test', 'run'])
        expect(await box.run(`${command} late.reel`)).toMatchObject({ status: 1, stderr: warning });
    },
  );

  test('a named file that is missing, or out of reach, is a warning too', async (context) => {
    const box = project(context, EXIT, `set symbols gone.lst\n${TO_THE_END}`);
    expect(await box.run('test a.reel')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/gone\.lst: warning: .*no such file/),
    });
    box.write('a.reel', box.read('a.reel').replace('gone.lst', '.hidden/a.lst'));
    expect(await box.run('test a.reel')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/warning: .*out of reach/),
    });
  });

  test("a source outside the reel's reach is never shown", async (context) => {
    const box = scratch({ 'p/a.reel': 'rom dos\nset program a.com\nwait 1\n', 'secret.inc': 'jmp 0:0\n' });
    build(context, box, 'p/a', '%include "secret.inc"');
    for (const name of ['p/a.asm', 'p/a.lst']) box.write(name, box.read(name).replace('"secret', '"../secret'));
    const placeFrom = async (flags) =>
      (await box.run(`debug a.reel --json${flags}`, { cwd: box.path('p') })).jsonLines()[0].file;
    expect([await placeFrom(''), await placeFrom(' --allow ..')]).toEqual([
      expect.stringMatching(/^a\.(lst|asm)$/),
      '../secret.inc',
    ]);
  });
});

test('`set symbols` names a listing in another folder, whose source is beside it', async (context) => {
  const box = scratch({ 'a.reel': 'rom dos\nset program game.com\nset symbols src/main.lst\nwait 1\n' });
  build(context, box, 'src/main', 'jmp 0:0');
  box.write('game.com', box.bytes('src/main.com'));
  expect(placesIn((await postMortemOf(box)).instructions)).toEqual(['src/main.asm:2']);
});

test('a listing whose variables have since changed places gives no false pass', async (context) => {
  const source = (first, second) => `inc word [errors] | ${EXIT} | ${first}: dw 0 | ${second}: dw 0`;
  const box = project(context, source('errors', 'score'), `${TO_THE_END}\nexpect word[errors] = 0`);
  const stale = box.read('a.lst');
  build(context, box, 'a', source('score', 'errors'));
  box.write('a.lst', stale);
  expect(await box.run('test a.reel')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no symbol "errors"; a\.lst:2: warning: .*address/),
  });
});

test('a reel that names a symbol warns of a source that has been edited since', async (context) => {
  const box = project(context, `${EXIT} | n: db 0`, `${TO_THE_END}\nexpect byte[n] = 0`);
  box.write('a.asm', `nop\n${box.read('a.asm')}`);
  for (const command of ['test', 'run'])
    expect(await box.run(`${command} a.reel`)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^a\.lst:1: warning: a\.asm:1 has changed/),
    });
});
