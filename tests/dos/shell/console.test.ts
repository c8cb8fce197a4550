// The prompt, the commands that wait for a key, Ctrl+C, and the shell's settings.
import { describe, expect, test } from 'vitest';
import { xt } from '../../../hardware/pc/xt';
import { DosOnPc } from '../../../roms/dos/dos-on-pc';
import { batch, ENDED, exits, KEY, play, WAITING } from './support';

const FILES = { 'SUB/A': '', 'KEY.COM': KEY, 'SEVEN.COM': exits(7), 'QUIET.BAT': '@echo off\necho %1' };
const QUESTION = 'Terminate batch job (Y/N)?';

describe('the prompt', () => {
  const typed = (keys, end = WAITING) => batch('command', FILES, `${WAITING}\ntype ${JSON.stringify(keys)}\n${end}`);

  test('runs what is typed, expands nothing, and outlasts a mistake', () => {
    const { screen } = typed('cd sub\n\nno\necho %path%\nfor %a in (1) do call quiet %a\n');
    expect(screen.split('\n')).toEqual([
      ...['', 'C:\\>cd sub', '', 'C:\\SUB>', 'C:\\SUB>no', 'Bad command or file name', ''],
      ...['C:\\SUB>echo %path%', '%path%', '', 'C:\\SUB>for %a in (1) do call quiet %a', ''],
      ...['C:\\SUB>call quiet 1', '1', '', 'C:\\SUB>'],
    ]);
  });

  test('is left by EXIT, with the errorlevel', () => {
    expect(typed('no\nexit\n', ENDED).exit).toBe(0);
    expect(typed('seven\nexit\n', ENDED).exit).toBe(7);
  });

  test("has DOS's line editor, and Ctrl+C drops the line", () => {
    const keys = `type "echo a\\necho b"\npress ctrl+c\npress f3\npress enter\n${WAITING}`;
    expect(batch('command', FILES, keys).screen).toBe('\nC:\\>echo a\na\n\nC:\\>echo b^C\n\nC:\\>echo a\na\n\nC:\\>');
  });

  test('is shown at once if there is no first program, and EXIT then ends the run', () => {
    const machine = xt.create();
    machine.switchOn({ cpu: '80186' });
    const { shell } = new DosOnPc(machine.bios, undefined, [], undefined, { noteLoad() {}, noteExit() {} });
    const press = (...keys) => {
      for (const key of keys) {
        for (const down of [true, false]) machine.input({ kind: 'key', key, down });
        machine.tick();
      }
    };
    press('n', 'o', 'enter', 'e', 'x', 'i', 't');
    expect(machine.text().join('').replace(/ +/g, ' ')).toBe(' C:\\>no Bad command or file name C:\\>exit ');
    expect(shell.state.exit).toBeUndefined();
    press('enter');
    expect(shell.state.exit).toBe(0);
  });

  test('reads redirected input', () => {
    expect(batch('command<keys>nul', { KEYS: 'echo a>out\r\nexit\r\n' }).written).toEqual({ OUT: 'a\r\n' });
  });

  test('reads through the vector of INT 21h', () => {
    // A resident handler that counts the calls of function 0Ah at 0000:04F0.
    const hook = Buffer.from(
      'eb1580fc0a750b1e6a001ffe06f0041f9090ea00000000b82135cd21891e13018c061501ba0201b82125cd21ba1701cd27',
      'hex',
    );
    const reel = `${WAITING}\ntype "rem\\nrem\\n"\n${WAITING}`;
    const { program } = batch(['hook', 'command'], { 'HOOK.COM': hook }, reel);
    expect(program.machine.processor.memory.byte(0x4f0)).toBe(3);
  });
});

test('PAUSE waits for a key, and takes the whole of an extended one', () => {
  const reel = `${WAITING}\nexpect text "Press any key to continue . . ."\npress f1\npress a\n${ENDED}`;
  expect(batch(['pause why', 'key'], FILES, reel).exit).toBe(0x61);
});

test('a menu goes round until its program gives the code to leave', () => {
  const menu = [':menu', 'echo choose', 'key', 'if not errorlevel 113 goto menu'];
  expect(batch(menu, FILES, `type "abq"\n${ENDED}`).lines).toEqual(['choose', 'choose', 'choose']);
});

describe('Ctrl+C', () => {
  const answered = (keys) =>
    `${WAITING}\npress ctrl+c\nwait until text "${QUESTION}" within 5s\ntype "${keys}"\n${ENDED}`;

  test.for(['key', 'pause>nul', 'copy con x', 'for %%a in (1 2) do key', 'key|echo no'])(
    'in %s asks whether to end the batch file, and those that called it',
    (line) => {
      const files = { ...FILES, 'INNER.BAT': `${line}\necho inner` };
      const lines = (keys) => batch(['call inner', 'echo outer'], files, answered(keys)).lines;
      expect([lines('y'), lines('xn')]).toEqual([[], ['inner', 'outer']]);
    },
  );

  test('stops a loop that prints', () => {
    const reel = `wait 2\npress ctrl+c\nwait until text "${QUESTION}" within 1s\npress y\n${ENDED}`;
    expect(batch([':a', 'echo on and on', 'goto a'], {}, reel).screen).toMatch(/on and on\n\^C\n\nTerminate.*y$/);
  });

  test('ends COMMAND /C without a question', () => {
    const files = { ...FILES, 'INNER.BAT': '@key\necho inner' };
    const { screen } = batch(['command /c inner', 'echo outer'], files, `${WAITING}\npress ctrl+c\n${ENDED}`);
    expect(screen).toBe('^C\nouter');
  });
});

test('a snapshot holds a command that is waiting for its second answer', () => {
  const files = { 'GO.BAT': '@for %%a in (x y) do del /p *.%%a', 'A.X': '', 'B.X': '', 'C.Y': '' };
  const { session } = play(files, `type "y\\n"\n${WAITING}`);
  const answer = (...keys) => {
    for (const key of keys) {
      for (const down of [true, false]) session.input({ kind: 'key', key, down });
      session.step(3);
    }
    return session.program.changes().removed;
  };
  const snapshot = session.snapshot();
  expect(answer('y', 'enter', 'n', 'enter')).toEqual(['A.X', 'B.X']);
  session.restore(snapshot);
  expect(answer('n', 'enter', 'y', 'enter')).toEqual(['A.X', 'C.Y']);
});

test('CLS clears the screen, and writes the ANSI sequence to a file', () => {
  const dos = batch(['echo one', 'echo two', 'cls', 'echo three', 'cls>out']);
  expect([dos.screen, dos.output, dos.file('OUT')]).toEqual(['three', 'one\r\ntwo\r\nthree\r\n', '\x1b[2J']);
});

test('PROMPT shapes what is shown before a command', () => {
  const { lines } = play({ 'GO.BAT': '@prompt $n$q$$$b$l$x$_$D $v$g\nprompt\nrem' });
  expect(lines).toEqual(['', 'C=$|<', 'Thu 06-30-1994 MS-DOS Version 5.00>prompt', '', 'C:\\>rem']);
});

test.for([
  [
    ['path c:\\a;c:\\b ', 'path', 'path=x', 'echo %path%', 'path ;', 'path'],
    ['PATH=C:\\A;C:\\B', 'X', 'No Path', ''],
  ],
  [
    ['break', 'break on', 'break', 'verify=ON', 'verify'],
    ['BREAK is off', 'BREAK is on', 'VERIFY is on'],
  ],
  [
    ['ver', 'chcp 437', 'chcp'],
    ['', 'MS-DOS Version 5.00', 'Active code page: 437'],
  ],
  [
    ['cd sub', 'truename', 'truename ..\\x.*'],
    ['', 'C:\\SUB', '', 'C:\\X.???'],
  ],
  [['ctty nul', 'echo no', 'del none', 'ctty con', 'echo yes'], ['yes']],
])('%j', ([lines, printed]) => {
  expect(batch(lines, FILES)).toMatchObject({ lines: printed, screen: printed.join('\n').trimEnd(), exit: 0 });
});

test('DATE and TIME set the clock, and ask again after a bad answer', () => {
  const { screen } = batch(['date 2/29/00', 'time 1:02p', 'date', 'time'], {}, `type "2-30-94\\n\\n\\n"\n${ENDED}`);
  expect(screen.split('\n')).toEqual([
    ...['Current date is Tue 02-29-2000', 'Enter new date (mm-dd-yy): 2-30-94', '', 'Invalid date'],
    ...['Enter new date (mm-dd-yy):', expect.stringMatching(/^Current time is {2}1:02:0\d\.\d\dp$/), 'Enter new time:'],
  ]);
});
