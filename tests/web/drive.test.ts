import { describe, expect, test } from 'vitest';
import { entriesOnDrive } from '../../cli/web/model/drive';
import { dropOnDrive } from '../../cli/web/model/drops';
import { isUsers } from '../../cli/web/model/expectations';
import { startWithOptions } from '../../cli/web/model/options';
import { comOf, DO } from '../dos/support';
import { drop, filesOf, openWorkspace, others, press, ROOM, rom, runTicks, tap, textOf, withDropped } from './profile';

describe('a DOS program', () => {
  /** Waits for a key, and then adds it to LOG.TXT, which it makes if there is none. */
  const LOGGER = `mov ah, 8 | int 21h | mov [key], al
    mov dx, name | mov ax, 3D01h | int 21h | jnc open | mov ah, 3Ch | xor cx, cx | int 21h
    open: mov bx, ax | mov ax, 4202h | xor cx, cx | xor dx, dx | int 21h
    mov ah, 40h | mov cx, 1 | mov dx, key | int 21h | mov ah, 3Eh | int 21h | mov ax, 4C00h | int 21h
    key: db 0 | name: db 'LOG.TXT', 0`;
  const drive = ({ transport }) =>
    Object.fromEntries(
      entriesOnDrive(transport.program).map(({ path, isFolder, read }) => [
        path,
        isFolder || Buffer.from(read()).toString('latin1'),
      ]),
    );
  const typeAndEnd = (workspace, key) => {
    tap(workspace, key);
    runTicks(workspace, 3);
    workspace.pause();
  };

  test('is downloaded with its last check, which Undo takes back with the key, and one that crashes is over', async (context) => {
    const workspace = await withDropped({
      'a.com': comOf(context, DO.key, 'loop $ | loop $ | loop $', DO.print('42')),
    });
    const before = textOf(workspace);
    press(workspace, 'a');
    const { open } = workspace;
    expect([open.download(), open.download()][1]).toMatch(/press a\nwait until exit = 0 .*\ncheck \w+ \w+\n$/);
    expect([open.run.failures, open.run.cues.filter((cue) => isUsers(cue, open.run))]).toEqual([[], []]);
    open.undo();
    expect(textOf(workspace)).toBe(before);
    await drop(workspace, { 'b.com': comOf(context, DO.key, 'jmp 0:0') });
    press(workspace, 'a');
    expect([workspace.transport.isOver, workspace.open.run.failures]).toMatchObject([true, [{ cause: 'crash' }]]);
  });

  test('from a folder is named without it, and keeps its saves through Start again and a new build', async (context) => {
    const program = comOf(context, LOGGER);
    const workspace = await withDropped({ 'game/log.com': program, 'game/log.txt': '>', 'game/a long name': 'kept' });
    expect(textOf(workspace)).toContain('set program log.com\n');
    typeAndEnd(workspace, 'a');
    workspace.transport.seek(0);
    workspace.startAgain();
    typeAndEnd(workspace, 'b');
    await drop(workspace, { 'new/LOG.COM': Buffer.concat([program, Buffer.from('new')]), 'new/a long name': '' });
    typeAndEnd(workspace, 'c');
    expect(drive(workspace)).toEqual({ 'log.com': expect.stringMatching(/new$/), 'log.txt': '>abc' });
    expect(workspace.open.document.files.has('a long name')).toBe(true);
    await startWithOptions(workspace, workspace.open.document.chosen, new Map(), true);
    expect(drive(workspace)['log.txt']).toBe('>ab');
  });

  test('starts again with folders, renames and removals as it left them', async (context) => {
    const call = (ax, dx, di = dx) => `mov ax, ${ax} | mov dx, ${dx} | mov di, ${di} | int 21h`;
    const names =
      "jmp over | a: db 'NEW', 0 | b: db 'OLD.DAT', 0 | c: db 'NEW\\A.DAT', 0 | d: db 'GONE.DAT', 0 | e: db 'EMPTY', 0 | over:";
    const program = comOf(
      context,
      DO.key,
      names,
      call('3900h', 'a'),
      call('5600h', 'b', 'c'),
      call('4100h', 'd'),
      call('3900h', 'e'),
    );
    const workspace = await withDropped({ 'a.com': program, 'old.dat': 'old', 'gone.dat': '' });
    typeAndEnd(workspace, 'a');
    workspace.startAgain();
    expect(drive(workspace)).toEqual({ 'a.com': expect.any(String), EMPTY: true, NEW: true, 'NEW/A.DAT': 'old' });
    expect(workspace.open.document.holdsWork).toBe(true);
  });

  test('gets a file without losing its run, unless the run would then differ', async (context) => {
    const workspace = await withDropped({ 'log.com': comOf(context, LOGGER) });
    typeAndEnd(workspace, 'a');
    const { open } = workspace;
    await drop(workspace, { 'NOTES.TXT': 'hello' });
    expect([workspace.open === open, drive(workspace)]).toMatchObject([true, { 'NOTES.TXT': 'hello', 'LOG.TXT': 'a' }]);
    await dropOnDrive(workspace, filesOf({ 'log.txt': 'mine', 'a.xsb': ROOM }));
    expect([workspace.open === open, drive(workspace)]).toMatchObject([false, { 'LOG.TXT': 'mine', 'a.xsb': ROOM }]);
    expect((await others(workspace)).filter(({ holdsWork }) => holdsWork)).toMatchObject([
      { detail: 'saved LOG.TXT, 2 steps' },
    ]);
  });

  test('whose reel came in a folder starts again with its files', async () => {
    const workspace = await withDropped({
      'g/a.reel': 'rom dos\nset program a.bat\nwait 9',
      'g/a.bat': '',
      'g/note.txt': 'Ahoy',
    });
    workspace.startAgain();
    expect(drive(workspace)['note.txt']).toBe('Ahoy');
  });

  test('that is the demonstration is given a drive', async () => {
    const workspace = await openWorkspace();
    await workspace.choose(rom('dos'));
    await drop(workspace, { 'NOTES.TXT': 'hello' });
    expect(drive(workspace)).toEqual({ 'NOTES.TXT': 'hello' });
  });

  test("that a reel lacks brings its folder's files", async () => {
    const workspace = await withDropped({ 'a.reel': 'rom dos\nset program a.bat\nwait 9' });
    await drop(workspace, { 'first.txt': '' });
    await drop(workspace, { 'build/a.bat': 'echo hi', 'build/note.txt': 'Ahoy' });
    expect(Object.keys(drive(workspace))).toEqual(['a.bat', 'first.txt', 'note.txt']);
  });
});
