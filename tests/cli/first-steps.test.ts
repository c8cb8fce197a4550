// init and help.
import { describe, expect, test } from 'vitest';
import { STATEMENTS } from '../../hardware/rig/reel/statement';
import { dos } from '../../roms/dos/rom';
import { assemble, bootSectorOf, comOf, DO } from '../dos/support';
import { expectRefusal, keyreel, scratch } from '../support/cli';
import { firmware } from '../support/needs';
import { reelOf, SELF_CONTAINED } from '../support/rig';

/** Runs init, and then the first command that it names. */
async function started(box, words, options) {
  const { status, stdout, stderr } = await box.run(['init', ...words], options);
  expect([status, stderr]).toEqual([0, '']);
  const tested = await box.run(`${/^ {2}keyreel (test .*?) +#/m.exec(stdout)[1]} --json`, options);
  expect(tested.json()).toMatchObject({ passed: 1, checkingNothing: 0 });
  return box.read(`${words[0].toLowerCase()}.reel`);
}

describe('init', () => {
  test.each(SELF_CONTAINED.map(({ name }) => name))(
    'writes a reel of %s that passes, and whose ideas can be read',
    async (rom) => {
      const reel = await started(scratch(), [rom.toUpperCase()]);
      expect(reel).toMatch(/^expect .* # \w/m);
      expect(reelOf(reel.replace(/^# (?=mask|expect)/gm, '')).kinds).toContain('mask');
    },
  );

  test.for([
    ['ends', [DO.print('Sum = 5')], /exit = 0 .*\nexpect text "Sum".*\nexpect output = "Sum = 5"/],
    ['asks', [DO.print('Your name? '), DO.key], /waiting = 1 .*\nexpect text "Your name\?"/],
    ['only draws', ['mov ax,13h | int 10h | jmp $'], /wait 2s .*\nexpect exit = -1/],
    ['needs a 386', ['mov eax,1 | fld1'], /set cpu 386\n\nwait until exit = 0/],
  ])('expects what it sees of a program that %s', async ([, pieces, lines], context) => {
    const box = scratch({ 'my games/A.COM': comOf(context, ...pieces) });
    expect(await started(box, ['dos', box.path('my games/A.COM')])).toMatch(lines);
    expect(box.read('dos.reel')).toContain('set program my games/A.COM\n');
  });

  test('takes a boot sector, a level file, and a program that is out of reach', async (context) => {
    const outside = scratch({ 'A.COM': comOf(context, DO.key) });
    await started(scratch({ 'a.img': bootSectorOf(context, 'mov ah,0 | int 16h') }), ['dos', 'a.img']);
    await started(scratch(), ['dos', outside.path('A.COM')]);
    expect(await started(scratch({ 'a.xsb': '5#|#@$.#|5#' }), ['move', 'a.xsb'])).toContain('set levels a.xsb');
  });

  test('works a sum on the calculator, or runs a program there', async (context) => {
    const options = { env: { KEYREEL_HP48_ROM: firmware(context) } };
    expect(await started(scratch(), ['hp48'], options)).toContain('expect stack.1 = 42 ');
    expect(await started(scratch({ 'a.rpl': '« 2 3 + »' }), ['hp48', 'a.rpl'], options)).toContain(
      'expect stack.1 = 5 ',
    );
    expect(await started(scratch({ 'a.rpl': '« 2 * »' }), ['hp48', 'a.rpl'], options)).toContain('# press eval');
    expect(await started(scratch({ 'a.rpl': '« WHILE 1 REPEAT END »' }), ['hp48', 'a.rpl'], options)).toContain(
      'load a.rpl',
    );
  });

  test.for([[], ['a.rpl']])(
    'writes a reel for the calculator before there is firmware, and asks for that',
    async (words, context) => {
      const box = scratch({ 'a.rpl': '« 2 3 + »' });
      const { status, stdout } = await box.run(['init', 'hp48', ...words], { env: { KEYREEL_HP48_ROM: undefined } });
      expect([status, stdout]).toEqual([0, expect.stringMatching(/Next:\n +export KEYREEL_HP48_ROM=/)]);
      expect((await box.run('test', { env: { KEYREEL_HP48_ROM: firmware(context) } })).status).toBe(0);
    },
  );

  test.each([
    ['init', /needs a ROM.*dos, hp48/],
    ['init A.COM', /init dos A.COM/],
    ['init doss', /did you mean "dos"/],
    ['init dos GONE.EXE', /^keyreel: init: program: cannot read GONE.EXE/],
    ['init snipes A.COM', /takes no such file/],
    ['init hp48 gone.rpl', /cannot read gone.rpl/],
    ['init move', /move.reel is there already/],
  ])('refuses %j, and writes nothing', async (words, message) => {
    const box = scratch({ 'move.reel': 'rom move # mine' });
    expectRefusal(await box.run(words, { env: { KEYREEL_HP48_ROM: undefined } }), message);
    expect([box.read('move.reel'), ...['dos', 'snipes', 'hp48'].filter((rom) => box.has(`${rom}.reel`))]).toEqual([
      'rom move # mine',
    ]);
  });

  test('writes nothing for a program that crashes, and says where', async (context) => {
    const box = scratch({ 'A.COM': assemble(context, 'jmp 9000h:0') });
    expect(await box.run('init dos A.COM')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('crashed at 9000:0000'),
    });
    expect(box.has('dos.reel')).toBe(false);
  });
});

describe('help', () => {
  test('gives the format of reels on a screen of 80 by 24', async () => {
    const { stdout, status } = await keyreel('help reel');
    const lines = stdout.trimEnd().split('\n');
    expect([status, lines.length < 24, lines.filter(({ length }) => length >= 80)]).toEqual([0, true, []]);
    const forPeers = ['send', 'receive', 'hangup', 'drop'];
    const words = [
      ...Object.keys(STATEMENTS),
      ...Object.keys(dos.statements).map((name) => name.replace('no output', '[no] output')),
      'include',
    ];
    expect(words.filter((word) => !stdout.includes(word))).toEqual(forPeers);
  });

  test.each(['', 'test', 'move solve'])('of %j is what --help gives', async (command) => {
    expect(await keyreel(`help ${command}`.trim())).toMatchObject({
      status: 0,
      stdout: (await keyreel(`${command} --help`.trim())).stdout,
    });
  });

  test('refuses a topic that there is not', async () => {
    expectRefusal(await keyreel('help rel'), /did you mean "reel"/);
  });
});
