// Includes and masks on the page.
import { describe, expect, test } from 'vitest';
import { addExpectation, rewriteLine } from '../../cli/web/model/expectations';
import { digestsHere } from '../../cli/web/model/run';
import { playReel } from '../../roms/library';
import { drop, openWorkspace, press, probes, ROOM, textOf, withDropped } from './profile';

const FILES = {
  't/z.reel': 'include ../in/start.reel\npress right\nexpect moves = 3\n',
  'in/start.reel': 'rom move\nset levels room.xsb\nmask 0 0 9 9\npress right\nexpect moves = 1\npress right',
  'in/room.xsb': ROOM,
};

const passes = (workspace) =>
  playReel(textOf(workspace), { files: (name) => FILES[name.replace('../', '')] }).failures.length === 0;

describe('a reel with an include', () => {
  test('opens with what it includes, and is recorded onto under its mask', async () => {
    const workspace = await withDropped(FILES);
    expect([workspace.open.document.name, workspace.open.run.failures]).toEqual(['z.reel', []]);
    workspace.transport.seek(6);
    press(workspace, 'down');
    expect(textOf(workspace)).toMatch(/moves = 3\npress down\ncheck /);
    expect(passes(workspace)).toBe(true);
  });

  test('finds a file that was dropped without its folder, and says what it lacks', async () => {
    const workspace = await withDropped({ 'a.reel': 'rom move\ninclude in/go', go: 'press up' });
    workspace.transport.seek(2);
    expect(probes(workspace).moves).toBe(1);
    await drop(workspace, { go: 'expect moves = 7' });
    expect(workspace.open.run.failures).toMatchObject([{ file: 'in/go', line: 1, includeLine: 2 }]);
    await expect(drop(workspace, { 'b.reel': 'rom move\ninclude gone.steps' })).rejects.toThrow(
      /b.reel:2: .*drop it together/,
    );
  });

  test('is changed after the include, and never within it', async () => {
    const workspace = await withDropped(FILES);
    for (const tick of [0, 1, 2]) {
      workspace.transport.seek(tick);
      expect(() => addExpectation(workspace.open, 'pushes = 0')).toThrow(/within ..\/in\/start.reel.* tick 4/);
    }
    workspace.transport.seek(4);
    addExpectation(workspace.open, 'moves = 2');
    rewriteLine(workspace.open, 4, 'moves >= 3');
    expect(textOf(workspace)).toBe('include ../in/start.reel\nexpect moves = 2\npress right\nexpect moves >= 3\n');
    expect([workspace.open.run.failures, workspace.open.run.timeline.end]).toEqual([[], 6]);
  });

  test('is played on from the start of an include that a change comes before', async () => {
    const workspace = await withDropped({
      'a.reel': 'rom move\nwait 1\ninclude go\nexpect moves = 2',
      go: 'press up\npress down',
    });
    workspace.transport.seek(1);
    addExpectation(workspace.open, 'moves = 0');
    expect([workspace.open.run.failures, workspace.open.run.timeline.end]).toEqual([[], 5]);
  });
});

test('a mask that is added or removed has the checks below it written anew, as one step', async () => {
  const workspace = await openWorkspace();
  const { open, transport } = workspace;
  press(workspace, 'up', 'down');
  const before = textOf(workspace);
  transport.seek(1);
  const unmasked = digestsHere(open.run);
  transport.seek(2);
  addExpectation(open, 'mask 0 0 20 20');
  expect([open.run.failures, open.document.tick, passes(workspace)]).toEqual([[], 2, true]);
  workspace.transport.seek(1);
  expect(digestsHere(open.run)).toEqual(unmasked);
  open.undo();
  expect(textOf(workspace)).toBe(before);
  open.redo();
  rewriteLine(open, open.run.lines.indexOf('mask 0 0 20 20') + 1, '');
  expect(textOf(workspace).match(/check.*/g)).toEqual(before.match(/check.*/g));
});

test('a mask does not mend a SCREEN digest that failed before it', async () => {
  const { game } = playReel('rom move\npress up').game.digests();
  const workspace = await withDropped({ 'a.reel': `rom move\npress up\ncheck ${game} ${'0'.repeat(16)}` });
  workspace.transport.seek(0);
  addExpectation(workspace.open, 'mask 0 0 1 1');
  expect(workspace.open.run.failures).toMatchObject([{ kind: 'screen' }]);
});
