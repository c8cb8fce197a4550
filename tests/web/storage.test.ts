import { describe, expect, test } from 'vitest';
import { addExpectation } from '../../cli/web/model/expectations';
import { drop, notes, others, Profile, press, probes, ROOM, rom, SHORT_LEVELS, sizeOf, tap, textOf } from './profile';

const LARGE_LEVELS = `${ROOM}\n${'; eighteen thousand bytes of comment\n'.repeat(490)}`;
const keysUnder = ({ entries }, prefix) => [...entries.keys()].filter((key) => key.startsWith(prefix));
const withWork = async (workspace) => (await others(workspace)).filter(({ holdsWork }) => holdsWork);

describe('two tabs', () => {
  test.for([true, false])('that play on one game each keep their own, with locks: %s', async (hasLocks) => {
    const profile = Object.assign(new Profile(), { hasLocks });
    const one = await profile.open();
    press(one, 'down');
    await one.library.flush();
    const other = await profile.open();
    press(other, 'right', 'right');
    await other.library.flush();
    press(one, 'left');
    for (const tab of [one, other]) expect(textOf(await profile.reload(tab))).toBe(textOf(tab));
  });

  test('the second is told that it has a copy, which is stored only once it differs', async () => {
    const profile = new Profile();
    const one = await profile.open();
    press(one, 'right');
    await one.library.flush();
    const other = await profile.open();
    expect(other.takeRemarks()).toEqual(['move is open in another tab, so what you do here goes into a copy.']);
    other.transport.seek(0);
    other.keep();
    expect(await others(other)).toEqual([]);
    other.open.undo();
    other.keep();
    const [first] = await others(other);
    await expect(other.library.forget(first)).rejects.toThrow('move is open in another tab');
    expect(probes(await profile.reload(one)).moves).toBe(1);
  });
});

test('a file is stored once, however many documents and steps have it, and goes with the last of them', async () => {
  const profile = new Profile();
  let workspace;
  for (let visit = 0; visit < 11; visit++) {
    workspace = await profile.open();
    await drop(workspace, { [`${visit}.xsb`]: LARGE_LEVELS });
    for (let step = 0; step < 22; step++) {
      press(workspace, 'down', 'up');
      workspace.open.undo();
    }
    workspace.keep();
    await workspace.library.flush();
    if (visit < 10) profile.close(workspace);
  }
  expect(keysUnder(profile, 'file/')).toHaveLength(1);
  expect(sizeOf(profile.entries)).toBeLessThan(4 * LARGE_LEVELS.length);
  await workspace.choose(rom('snipes'));
  const all = await withWork(workspace);
  expect(all).toHaveLength(11);
  for (const summary of all) {
    expect(keysUnder(profile, 'file/')).toHaveLength(1);
    await workspace.library.forget(summary);
  }
  expect(keysUnder(profile, 'file/')).toEqual([]);
});

test('the history of a program that never rests grows only by what each turn adds', async () => {
  const workspace = await new Profile().open();
  // again: inc ax, jmp again
  await drop(workspace, { 'BUSY.COM': [0x40, 0xeb, 0xfd] });
  press(workspace, ...Array(100).fill('a'));
  const { text, history } = workspace.open.document;
  const patches = history.entries.map(({ change }) => change.patch);
  expect([patches.length, sizeOf(patches) < 10 * text.length]).toEqual([100, true]);
});

test('only documents without work are tidied away, even if the work was downloaded or undone', async () => {
  const workspace = await new Profile().open();
  press(workspace, 'right');
  workspace.open.undo();
  workspace.open.download();
  for (const _ of [1, 2, 3]) workspace.startAgain();
  expect(await others(workspace)).toMatchObject([{ name: 'move', holdsWork: true, isUnsaved: false }]);
  for (let count = 0; count < 20; count++) await drop(workspace, { [`${count}.xsb`]: ROOM });
  expect((await others(workspace)).map(({ holdsWork }) => holdsWork)).toEqual([...Array(11).fill(false), true]);
});

describe('what the database has not got yet', () => {
  test('comes back from a reload in mid-play, with its files', async () => {
    const profile = new Profile();
    const workspace = await profile.open();
    profile.isRefused = true;
    await drop(workspace, { 'a.reel': 'rom move\nset levels a.xsb\n', 'a.xsb': SHORT_LEVELS });
    tap(workspace, 'right');
    let later = await profile.reload(workspace);
    tap(later, 'right');
    later = await profile.reload(later);
    expect([probes(later), later.library.trouble]).toMatchObject([{ level: 2, moves: 1 }, 'refused']);
    expect(later.library.list().filter(({ holdsWork }) => holdsWork)).toHaveLength(1);
  });

  test('keeps its files in its note, though another tab tidies the stored reel away', async () => {
    const profile = new Profile();
    const [one, other] = [await profile.open(), await profile.open()];
    await drop(one, { 'a.reel': 'rom move\nset levels a.xsb\n', 'a.xsb': ROOM });
    await one.library.flush();
    press(one, 'right');
    one.leave();
    profile.close(one);
    await drop(other, { 'a.reel': 'rom move\n' });
    await other.library.flush();
    const later = await profile.open(one.tab);
    expect([textOf(later), later.open.problem]).toEqual([textOf(one), undefined]);
  });

  test('stays within reach while there is no room, and is stored once room is made', async () => {
    const profile = new Profile();
    const workspace = await profile.open();
    await drop(workspace, { 'large.xsb': LARGE_LEVELS });
    press(workspace, 'right');
    await workspace.choose(rom('snipes'));
    await workspace.library.flush();
    profile.room = sizeOf(profile.entries);
    profile.notes.isFull = true;
    addExpectation(workspace.open, 'score = 0');
    await workspace.choose(rom('gfpoken'));
    const [snipes, large] = await withWork(workspace);
    expect([snipes.name, workspace.library.trouble, workspace.leave()]).toEqual(['snipes', 'full', false]);
    await workspace.library.forget(large);
    expect([workspace.library.trouble, workspace.leave()]).toEqual([undefined, true]);
    const later = await profile.open(notes());
    await later.choose(rom('snipes'));
    expect(textOf(later)).toContain('expect score = 0');
  });
});

test('a file that the browser has lost is asked for again', async () => {
  const profile = new Profile();
  const workspace = await profile.open();
  await drop(workspace, { 'a.reel': 'rom move\nset levels a.xsb\n', 'a.xsb': ROOM });
  press(workspace, 'right');
  await workspace.library.flush();
  for (const key of keysUnder(profile, 'file/')) profile.entries.delete(key);
  const later = await profile.reload(workspace);
  expect([later.open.problem.message, textOf(later)]).toEqual([
    expect.stringMatching(/a.xsb.*Drop the file/),
    textOf(workspace),
  ]);
  await drop(later, { 'a.xsb': ROOM });
  expect(later.open.run.failures).toEqual([]);
});

test('a document that hung the page opens as text once, and a damaged one is left alone', async () => {
  const profile = new Profile();
  const workspace = await profile.open();
  press(workspace, 'right');
  await workspace.library.flush();
  const [{ id }] = workspace.library.list();
  profile.notes.set('opening', id);
  const asText = await profile.reload(workspace);
  expect([asText.open.problem.message, textOf(asText)]).toEqual([
    expect.stringContaining('had not finished'),
    textOf(workspace),
  ]);
  const again = await profile.reload(asText);
  expect(probes(again).moves).toBe(1);
  await again.library.flush();
  profile.entries.set(`document/${id}`, { text: 7 });
  const last = await profile.reload(again);
  expect([last.takeRemarks()[0], await others(last)]).toMatchObject([
    expect.stringMatching(/^move: .* cannot read it/),
    [{ id }],
  ]);
});
