import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { addExpectation } from '../../cli/web/model/expectations';
import { sameGame } from '../../cli/web/model/games';
import { startWithOptions } from '../../cli/web/model/options';
import { digest } from '../../hardware/rig/base/digest';
import { vector } from '../support/needs';
import {
  drop,
  labels,
  openWorkspace,
  Profile,
  press,
  probes,
  ROOM,
  rom,
  SHORT_LEVELS,
  textOf,
  withDropped,
} from './profile';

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
