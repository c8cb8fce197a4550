import { describe, expect, test } from 'vitest';
import { addExpectation, rewriteLine } from '../../cli/web/model/expectations';
import { play } from '../../cli/web/model/run';
import { seededPick } from '../../engines/random';
import { GAMES, ROMS } from '../../roms/list';
import {
  drop,
  failedLines,
  labels,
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
  withDropped,
} from './profile';

const FAILING = `# mine\nrom move\nset levels room.xsb\npress right*3  # go\nwait until moves = 3 within 9\nexpect moves = 5\nwait 4\n`;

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

  test('keeps its time when an expectation is put into a wait for stillness', async () => {
    const workspace = await withFailingReel('rom move\nwait until still for 8 within 20\n');
    workspace.transport.seek(5);
    addExpectation(workspace.open, 'moves = 0');
    expect(textOf(workspace)).toBe('rom move\nwait 5\nexpect moves = 0\nwait until still for 3 within 20\n');
    addExpectation(workspace.open, 'wait until frame a.png within 2');
    expect(workspace.open.run.failures).toMatchObject([{ line: 4, frame: { file: 'a.png' } }]);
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
