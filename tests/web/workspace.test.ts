import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { encodePng } from '../../cli/images/png';
import { entriesOnDrive } from '../../cli/web/model/drive';
import { dropOnDrive, startWithOptions } from '../../cli/web/model/drops';
import { addExpectation, isUsers, rewriteLine } from '../../cli/web/model/expectations';
import { sameGame } from '../../cli/web/model/games';
import { play } from '../../cli/web/model/run';
import { seededPick } from '../../engines/random';
import { digest } from '../../hardware/rig/base/digest';
import { nextRedo, nextUndo } from '../../hardware/rig/live/history';
import { GAMES, ROMS } from '../../roms/list';
import { comOf, DO } from '../dos/support';
import { binaryFile, STAND_IN } from '../hp48/support';
import { vector } from '../support/needs';
import {
  drop,
  filesOf,
  openWorkspace,
  others,
  Profile,
  press,
  probes,
  ROOM,
  rom,
  runTicks,
  SHORT_LEVELS,
  tap,
  textOf,
} from './profile';

const FAILING = `# mine\nrom move\nset levels room.xsb\npress right*3  # go\nwait until moves = 3 within 9\nexpect moves = 5\nwait 4\n`;

const labels = ({ open: { document } }) => [nextUndo, nextRedo].map((next) => next(document.history)?.label);
const failedLines = ({ open }) => open.run.failures.map(({ line }) => line);

async function withDropped(files) {
  const workspace = await openWorkspace();
  await drop(workspace, files);
  return workspace;
}

const withFailingReel = (text = FAILING) => withDropped({ 'mine.reel': text, 'room.xsb': ROOM });

describe('a reel', () => {
  test('opens at its first failure, and keeps its name and every line', async () => {
    const workspace = await withFailingReel();
    expect(workspace.open.document).toMatchObject({ name: 'mine.reel', text: FAILING, tick: 6, holdsWork: false });
    expect(failedLines(workspace)).toEqual([6]);
  });

  test('is cut by a press in its middle, and Undo and Redo say so and go back and forth', async () => {
    const workspace = await withFailingReel();
    const { open } = workspace;
    workspace.transport.seek(2);
    press(workspace, 'down');
    const cut = textOf(workspace);
    expect(cut).toMatch(/^# mine\nrom move\nset levels room.xsb\npress right\npress down\ncheck/);
    expect(labels(workspace)).toEqual(['press down, which cut 8 ticks', undefined]);
    open.undo();
    expect([textOf(workspace), open.document.tick, failedLines(workspace)]).toEqual([FAILING, 2, [6]]);
    expect(labels(workspace)).toEqual([undefined, 'press down, which cut 8 ticks']);
    open.redo();
    expect([textOf(workspace), open.document.tick]).toEqual([cut, 4]);
  });

  test('gives back presses and edits in the order that they came, and new play leaves nothing to redo', async () => {
    const workspace = await withDropped({ 'room.xsb': ROOM });
    const { open } = workspace;
    press(workspace, 'right');
    addExpectation(open, 'moves = 1');
    for (const key of ['right', 'down']) tap(workspace, key);
    workspace.pause();
    const seen = [];
    for (const _ of [1, 2, 3]) {
      seen.push([labels(workspace)[0], probes(workspace).moves]);
      open.undo();
    }
    expect(seen).toEqual([
      ['press down', 3],
      ['press right', 2],
      ['new expectation', 1],
    ]);
    press(workspace, 'left');
    expect(labels(workspace)).toEqual(['press left', undefined]);
  });

  test('can still be redone after time has passed with no key, and that time can be undone', async () => {
    const workspace = await withDropped({ 'a.reel': 'rom snipes\nwait 3' });
    const { open, transport } = workspace;
    transport.seek(3);
    press(workspace, 'left');
    const played = textOf(workspace);
    open.undo();
    transport.stepForward();
    expect(labels(workspace)).toEqual(['wait', 'press left']);
    open.redo();
    expect(textOf(workspace)).toBe(played);
    for (const _ of [1, 2]) open.undo();
    expect(textOf(workspace)).toBe('rom snipes\nwait 3');
  });

  test('takes expectations as the command line does, once each, and lets them be changed', async () => {
    const workspace = await withFailingReel(FAILING.replaceAll('\n', '\r\n'));
    const { open } = workspace;
    workspace.transport.seek(4);
    expect(() => addExpectation(open, 'moves = five')).toThrow(/mine.reel:\d+: /);
    expect(() => addExpectation(open, 'press left')).toThrow('"press left" is not an expectation');
    expect(() => rewriteLine(open, 6, 'press left')).toThrow('is not an expectation');
    for (const _ of [1, 2]) addExpectation(open, 'moves = 2 # note');
    expect(textOf(workspace)).toContain(
      '# go\r\npress right*2\r\nexpect moves = 2 # note\r\npress right\r\nwait until',
    );
    rewriteLine(open, failedLines(workspace)[0], 'moves = 3');
    expect(failedLines(workspace)).toEqual([]);
    rewriteLine(open, 6, 'Wait Until moves = 2 # soon');
    expect(open.run.lines[5]).toBe('Wait Until moves = 2 within 1min # soon');
    rewriteLine(open, 6, '');
    expect(textOf(workspace)).not.toContain('soon');
  });

  test.for([...GAMES.map(({ name }) => name), 'dos'])(
    'of %s is as a whole replay finds it, after any seeks, cuts, waits and expectations',
    async (name) => {
      const [workspace, pick] = [await openWorkspace(), seededPick(7)];
      workspace.startGame(rom(name), { isNew: true });
      const { open, transport } = workspace;
      const [probe] = Object.keys(rom(name).probes);
      for (let step = 0; step < 50; step++) {
        workspace.pause();
        const choice = pick(7);
        if (choice === 0) transport.seek(pick(transport.timeline.end + 1));
        else if (choice === 1) addExpectation(open, `${probe} = ${probes(workspace)[probe]}`);
        else if (choice === 2) open.undo();
        else if (choice === 3) transport.stepForward();
        else if (tap(workspace, ['up', 'down', 'left', 'right', 'enter'][pick(5)])) runTicks(workspace, 40 * pick(3));
        workspace.pause();
        const again = play(open.document, workspace.surroundings);
        const keysOn = ({ tape }) => tape.map(({ tick, input }) => ({ tick, ...input, isPaced: undefined }));
        const facts = ({ cues, events, failures, timeline }) => [
          cues,
          events,
          failures,
          keysOn(timeline),
          timeline.end,
        ];
        expect(facts(open.run)).toEqual(facts(again));
        expect(again.failures).toEqual([]);
        again.timeline.session.dispose();
      }
    },
  );

  test('is not played again by Pause, and by Undo only from near its end', async () => {
    let ticks = 0;
    const counting = { ...rom('snipes'), pilot: () => ({ stateful: [], act: () => ticks++ }) };
    const workspace = await new Profile([counting]).open();
    for (const key of ['left', 'up']) if (tap(workspace, key)) runTicks(workspace, key === 'left' ? 1000 : 5);
    ticks = 0;
    workspace.pause();
    expect(ticks).toBe(0);
    workspace.open.undo();
    expect([ticks < 200, workspace.open.document.tick]).toEqual([true, 1002]);
  });

  test('that asks about events, or has failed earlier, is judged as a whole after an edit', async () => {
    const workspace = await withFailingReel('rom move\nset levels room.xsb\npress right*5\nwait 70\n');
    workspace.transport.seek(80);
    addExpectation(workspace.open, 'event solved');
    expect(failedLines(workspace)).toEqual([]);
    const zeros = `check ${'0'.repeat(16)} ${'0'.repeat(16)}`;
    await drop(workspace, { 'b.reel': `rom move\n${zeros}\nwait 70\n` });
    workspace.transport.seek(70);
    addExpectation(workspace.open, 'moves = 9');
    expect(failedLines(workspace)).toEqual([2, 4]);
  });

  test('keeps its pins true as it is played on', async () => {
    const files = { 'a.reel': `rom move\nset levels a.xsb\npin a.xsb ${'0'.repeat(16)}\n`, 'a.xsb': SHORT_LEVELS };
    const workspace = await withDropped(files);
    press(workspace, 'right');
    expect(textOf(workspace)).not.toContain('0'.repeat(16));
    expect(failedLines(workspace)).toEqual([]);
  });

  test('whose pin has failed still fails after it is played on', async () => {
    const pin = `pin a.xsb ${'1'.repeat(16)}`;
    const workspace = await withDropped({ 'a.reel': `rom move\nset levels a.xsb\n${pin}\n`, 'a.xsb': ROOM });
    press(workspace, 'right');
    expect([textOf(workspace), failedLines(workspace)]).toEqual([expect.stringContaining(pin), [3]]);
  });

  test('fails a new expectation of the invariants if one was false earlier', async () => {
    const invariants = { 'moves is not 1': (game) => rom('move').probes.moves.read(game) !== 1 };
    const workspace = await new Profile([{ ...rom('move'), invariants }]).open();
    await drop(workspace, { 'a.reel': 'rom move\nset levels a.xsb\npress right*2\n', 'a.xsb': ROOM });
    workspace.transport.seek(4);
    addExpectation(workspace.open, 'invariants');
    expect(failedLines(workspace)).toEqual([4]);
  });

  test('a click that the game has no use for is not input', async () => {
    const { transport } = await withDropped({ 'a.reel': 'rom gfpoken\nwait 9' });
    transport.seek(3);
    expect([transport.heedsClick(70, 18, 'leftbutton'), transport.heedsClick(35, 24, 'leftbutton')]).toEqual([
      false,
      true,
    ]);
    expect([transport.timeline.tick, transport.timeline.end]).toEqual([3, 9]);
  });

  test('of version 1 is recorded onto in that version', async () => {
    const workspace = await withDropped({ 'a.reel': 'reel 1\nrom dos\nwait 9\n' });
    workspace.transport.seek(9);
    press(workspace, 'right', 'esc');
    expect([workspace.open.download(), failedLines(workspace)]).toEqual([
      expect.stringMatching(/^reel 1\n.*check /s),
      [],
    ]);
  });

  test('is too long only by the ticks that it takes', async () => {
    const workspace = await withDropped({ 'a.reel': `rom move\n${'wait until moves = 0 within 4000000\n'.repeat(3)}` });
    expect(failedLines(workspace)).toEqual([]);
    await expect(drop(workspace, { 'b.reel': 'rom move\nwait 5000001' })).rejects.toThrow(
      'b.reel:2: the page plays 5,000,000 ticks at most; "keyreel test" can run a longer reel',
    );
  });
});

describe('dropped files', () => {
  const FRAMES = 'rom move\nexpect frame a/shot.png\nexpect frame b/shot.png';

  test('go by their folders, may come later, and do not outlast their reel', async () => {
    const workspace = await openWorkspace();
    const shot = encodePng(workspace.transport.session.machine.picture());
    await drop(workspace, { 'r.reel': FRAMES, 'a/shot.png': shot });
    expect(failedLines(workspace)).toEqual([3]);
    await drop(workspace, { 'b/shot.png': shot });
    expect([failedLines(workspace), workspace.open.document.holdsWork]).toEqual([[], false]);
    await drop(workspace, { 'r.reel': FRAMES });
    expect(failedLines(workspace)).toEqual([2, 3]);
    await expect(drop(workspace, { 'shot.png': shot })).rejects.toThrow('could be a/shot.png or b/shot.png');
  });

  test('may be a golden that a typed expectation names', async () => {
    const workspace = await openWorkspace();
    addExpectation(workspace.open, 'frame start.png');
    expect(failedLines(workspace)).toHaveLength(1);
    await drop(workspace, { 'start.png': encodePng(workspace.transport.session.machine.picture()) });
    expect(failedLines(workspace)).toEqual([]);
  });

  test('are asked for one at a time by a reel that is open as text, which takes no bad one', async () => {
    const save =
      '{"format":"keyreel move save","version":1,"level":1,"solved":0,"keys":[25,35,34,36,31,32,33,55,52],"saved":null}';
    const workspace = await withDropped({ 'a.reel': 'rom move\nset levels a.xsb\nset save s.json' });
    expect(workspace.open.problem.message).toMatch(/^a.reel:2: .*a.xsb.*\. Drop the file on this page\.$/);
    await expect(drop(workspace, { 'a.xsb': 'no level' })).rejects.toThrow(/a.xsb/);
    await drop(workspace, { 'a.xsb': ROOM });
    expect(workspace.open.problem.message).toContain('s.json');
    await drop(workspace, { 's.json': save });
    expect(probes(workspace).loaded).toBe(1);
  });

  test('that fit one place go by their depth, and a name that only ends alike does not fit', async () => {
    const workspace = await withDropped({ 'a.reel': 'rom move\nset levels room.xsb\n' });
    await expect(drop(workspace, { 'p/room.xsb': ROOM, 'q/room.xsb': ROOM })).rejects.toThrow(
      'p/room.xsb or q/room.xsb could be',
    );
    await drop(workspace, { 'p/old/room.xsb': SHORT_LEVELS, 'p/room.xsb': ROOM });
    expect(probes(workspace).loaded).toBe(1);
    await drop(workspace, { 'bedroom.xsb': SHORT_LEVELS });
    expect(workspace.open.document.name).toBe('bedroom.xsb');
  });

  test('may be several reels, each of which can be opened', async () => {
    const workspace = await withDropped({ 'a.reel': 'rom move', 'b.reel': 'rom snipes' });
    workspace.offers.get('b.reel')();
    expect(workspace.open.document.rom).toBe('snipes');
  });

  test('a collection whose first level is broken starts on the next, and one with no other is named', async () => {
    const broken = '#####\n#@$$.#\n#####\n';
    const workspace = await withDropped({ 'a.xsb': `${broken}\n${SHORT_LEVELS}` });
    expect(probes(workspace).level).toBe(2);
    await expect(drop(workspace, { 'b.xsb': broken })).rejects.toThrow(/^b.xsb:/);
  });
});

describe('progress', () => {
  test('goes with the content of a level file, and never falls back', async () => {
    const profile = new Profile();
    const [old, workspace] = [await profile.open(), await profile.open()];
    for (const tab of [old, workspace]) await drop(tab, { 'a.xsb': SHORT_LEVELS });
    press(workspace, 'right', 'right', 'right');
    workspace.transport.seek(0);
    press(workspace, 'up');
    press(old, 'left');
    await startWithOptions(workspace, { levels: 'a.xsb', level: '1' }, new Map(), false);
    expect(probes(workspace)).toMatchObject({ level: 1, loaded: 3 });
    await drop(workspace, { 'renamed.xsb': SHORT_LEVELS });
    expect(probes(workspace).level).toBe(3);
    await drop(workspace, { 'a.xsb': `${SHORT_LEVELS}\n${ROOM}` });
    expect(probes(workspace).level).toBe(1);
  });

  test('that release 1 kept by the name of the file is taken up', async () => {
    const profile = new Profile();
    const keys = [25, 35, 34, 36, 31, 32, 33, 55, 52];
    const save = { format: 'keyreel move save', version: 1, level: 2, solved: 1, keys, saved: null };
    profile.notes.set(`move-${digest('a.xsb').slice(0, 8)}-save.json`, JSON.stringify(save));
    const workspace = await profile.open();
    await drop(workspace, { 'a.xsb': SHORT_LEVELS });
    expect([probes(workspace).level, workspace.takeRemarks()]).toEqual([2, []]);
  });

  test('can be ignored for one game, which still saves', async () => {
    const workspace = await withDropped({ 'a.xsb': SHORT_LEVELS });
    press(workspace, 'right');
    workspace.startGame(rom('move'), { ...sameGame(workspace.open), ignoresSaves: true });
    expect(probes(workspace).level).toBe(1);
    press(workspace, 'right', 'right', 'right');
    workspace.startAgain();
    expect(probes(workspace).level).toBe(3);
  });
});

describe('a game', () => {
  test('comes back whole from a reload, from another game and from F3, and New game deals another', async () => {
    const profile = new Profile();
    let workspace = await profile.open();
    const state = () => workspace.transport.session.state();
    workspace.startGame(rom('gfpoken'), { chosen: { rules: 'exact' } });
    press(workspace, 'up', 'enter', 'f2');
    const saved = state();
    workspace = await profile.reload(workspace);
    expect(state()).toBe(saved);
    await workspace.choose(rom('gfpoken'));
    await workspace.choose(rom('snipes'));
    expect(workspace.takeRemarks()).toEqual(['Your recording of gfpoken is kept under Recent.']);
    await workspace.choose(rom('gfpoken'));
    press(workspace, 'right', 'enter');
    expect(state()).not.toBe(saved);
    press(workspace, 'f3');
    expect([state(), labels(workspace)[0]]).toEqual([saved, 'press f3']);
    workspace.open.undo();
    expect(state()).not.toBe(saved);
    workspace.startAgain();
    expect(textOf(workspace)).not.toContain('set load');
  });

  test('as it comes is one press of its button away from a file', async () => {
    const workspace = await openWorkspace();
    press(workspace, 'right');
    await drop(workspace, { 'room.xsb': ROOM });
    await workspace.choose(rom('snipes'));
    const names = [];
    for (const _ of [1, 2, 3]) {
      await workspace.choose(rom('move'));
      names.push(workspace.open.document.name);
    }
    expect([names, probes(workspace).moves]).toEqual([['room.xsb', 'move', 'move'], 1]);
  });

  test('keeps an expectation when the time after it is undone', async () => {
    const workspace = await openWorkspace();
    workspace.startGame(rom('snipes'));
    addExpectation(workspace.open, 'score = 0');
    const before = textOf(workspace);
    workspace.transport.stepForward();
    workspace.open.undo();
    expect(textOf(workspace)).toBe(before);
  });

  test('takes back a whole hint with one Undo', async () => {
    const workspace = await withDropped({ 'room.xsb': ROOM });
    press(workspace, 'right');
    workspace.transport.hint();
    workspace.pause();
    expect([workspace.open.document.tick > 4, labels(workspace)[0]]).toEqual([true, 'hint']);
    workspace.open.undo();
    expect(probes(workspace).moves).toBe(1);
  });

  test("of GFingerPoken has the exact rules alone, and from the original's save its own", async () => {
    const workspace = await openWorkspace();
    workspace.startGame(rom('gfpoken'));
    expect(textOf(workspace)).toContain('set rules exact\n');
    await drop(workspace, { 'a.gfp': readFileSync(vector('gfpoken/saves/default-fresh.gfp')) });
    expect(textOf(workspace)).toContain('set rules original\n');
  });
});

describe("a user's own ROM", () => {
  const throwingIn = (part) => ({
    ...rom('move'),
    boot: (...given) => {
      const program = rom('move').boot(...given);
      const work = program[part].bind(program);
      program[part] = () => {
        const result = work();
        if (rom('move').probes.moves.read(program) === 2) throw new RangeError('two moves');
        return result;
      };
      return program;
    },
  });

  test.for(['tick', 'describe'])('that throws in %s leaves a reel with the key that caused it', async (part) => {
    const workspace = await new Profile([throwingIn(part)]).open();
    await drop(workspace, { 'room.xsb': ROOM });
    press(workspace, 'right', 'down');
    expect(workspace.open.download()).toMatch(/(press right down|hold down)\n/);
    if (part === 'tick')
      expect(workspace.open.run.failures).toMatchObject([
        { message: expect.stringContaining('RangeError: two moves') },
      ]);
    workspace.open.undo();
    expect(probes(workspace).moves).toBe(1);
  });

  test('that no longer boots, or is gone, leaves its reel as text', async () => {
    const profile = new Profile();
    const workspace = await profile.open();
    press(workspace, 'right');
    const boot = () => {
      throw new RangeError('broken');
    };
    for (const [first, problem] of [
      [{ ...rom('move'), boot }, /RangeError: broken/],
      [rom('snipes'), /unknown ROM "move"/],
    ]) {
      profile.roms = [first];
      const later = await profile.reload(workspace);
      expect([later.open.problem.message, later.open.download()]).toEqual([
        expect.stringMatching(problem),
        textOf(workspace),
      ]);
      later.startGame(ROMS[1]);
      workspace.tab.set('open', (await others(later)).find(({ holdsWork }) => holdsWork).id);
      workspace.tab.set('writer', undefined);
      profile.close(later);
    }
  });
});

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

describe('the calculator', () => {
  const ONE = binaryFile('339200000000000000010');
  const revision = (letter) =>
    Uint8Array.from(STAND_IN, (byte, at) => (at === 0x7fff0 / 2 + 5 ? letter.charCodeAt(0) : byte));

  test('boots from an image that stays out of its reel, and another revision boots another', async () => {
    const profile = new Profile();
    let workspace = await profile.open();
    await expect(workspace.choose(rom('hp48'))).rejects.toThrow(/needs an image .* Drop the file on this page/);
    await drop(workspace, { sx: STAND_IN });
    await drop(workspace, { 'one.48': ONE });
    const text = textOf(workspace);
    expect([probes(workspace).depth, labels(workspace)[0]]).toEqual([1, 'drop of one.48']);
    await drop(workspace, { again: STAND_IN });
    expect(textOf(workspace)).toBe(text);
    await startWithOptions(workspace, { firmware: 'e.rom', revision: 'J' }, filesOf({ 'e.rom': revision('E') }), false);
    expect(textOf(workspace)).toContain('set revision E\n');
    workspace = await profile.reload(workspace);
    await workspace.resume((await others(workspace)).find(({ holdsWork }) => holdsWork));
    expect([textOf(workspace), probes(workspace).depth, workspace.open.document.files.size]).toEqual([text, 1, 0]);
  });

  test('turns down an object that has no room, and the rewound reel is not cut', async () => {
    const workspace = await withDropped({ sx: STAND_IN });
    press(workspace, '1', '2');
    workspace.transport.seek(1);
    const { document } = workspace.open;
    const length = (5 + 80_000).toString(16).padStart(5, '0');
    const string = binaryFile(`C2A20${[...length].reverse().join('')}${'14'.repeat(40_000)}`);
    await expect(drop(workspace, { 'one.48': ONE, 'long.48': string })).rejects.toThrow(/^long.48: there is no room/);
    expect(workspace.open.document).toBe(document);
    await workspace.choose(rom('snipes'));
    await expect(drop(workspace, { 'long.48': string })).rejects.toThrow('no room');
    expect(workspace.open.document.rom).toBe('snipes');
  });

  test('takes the image out of a reel that carries one, and a reel waits for its own revision', async () => {
    const carried = `rom hp48\nset firmware sx.rom\ndata sx.rom ${Buffer.from(STAND_IN).toString('base64')}\nexpect depth = 0\n`;
    const workspace = await withDropped({ 'a.reel': carried });
    expect([workspace.open.download().length < 200, failedLines(workspace)]).toEqual([true, []]);
    await drop(workspace, { 'c.reel': 'rom hp48\nload two.48' });
    await expect(drop(workspace, { 'one.48': ONE })).rejects.toThrow(/^The open reel does not name one.48.*two.48/);
    await drop(workspace, { 'b.reel': 'rom hp48\nset revision e' });
    expect(workspace.open.problem.message).toMatch(/^b.reel needs an image of revision E/);
    await drop(workspace, { 'e.rom': revision('E') });
    expect([workspace.open.document.name, probes(workspace).depth]).toEqual(['b.reel', 0]);
  });
});
