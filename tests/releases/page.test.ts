import { expect, test } from 'vitest';
import { nextRedo, nextUndo } from '../../hardware/rig/live/history';
import { drop, Profile, press, probes, ROOM, textOf } from '../web/profile';
import { pageStorage } from './support';

const { notes, files, documents } = pageStorage();

function oldProfile() {
  const profile = new Profile();
  for (const [key, text] of notes) profile.notes.set(key, text);
  for (const [digest, base64] of Object.entries(files)) profile.oldFiles.set(digest, Buffer.from(base64, 'base64'));
  return profile;
}

async function opened(workspace, name) {
  await workspace.library.flush();
  const summary = workspace.library.list().find((each) => each.name === name);
  if (!workspace.library.isOwn(summary)) await workspace.resume(summary);
  return workspace.open;
}

const withoutImage = (text) => text.replace(/^drop gx.rom .*/m, '# an image of the firmware was left out here');

async function expectWhole(workspace) {
  expect(workspace.library.list()).toHaveLength(documents.length);
  for (const old of documents) {
    const open = await opened(workspace, old.name);
    expect(open.document).toMatchObject({
      text: withoutImage(old.text),
      tick: old.tick,
      chosen: old.chosen,
      isGame: old.isGame,
    });
    expect([...open.document.files.keys()]).toEqual(Object.keys(old.files));
    expect(open.run?.failures ?? open.problem.message, old.name).toEqual(
      old.name === 'locked.reel' ? expect.stringContaining('room.xsb') : [],
    );
  }
}

test("release 2's documents, files, image and saves move over once, whole", async () => {
  const profile = oldProfile();
  const [workspace] = await Promise.all([profile.open(), profile.open()]);
  await expectWhole(workspace);
  expect([profile.oldFiles.size, profile.notes.keys('document/'), profile.notes.keys('variable/')]).toEqual([
    0,
    [],
    [],
  ]);
  const later = await profile.reload(workspace);
  await expectWhole(later);
  expect(later.library.list().filter(({ isUnsaved }) => !isUnsaved)).toMatchObject([{ name: 'move', holdsWork: true }]);
  await opened(later, 'two.xsb');
  later.startAgain();
  expect(probes(later).level).toBe(2);
});

test('their histories come with them', async () => {
  const open = await opened(await oldProfile().open(), 'two.xsb');
  const old = documents.find(({ name }) => name === 'two.xsb');
  open.redo();
  expect([open.document.text, nextRedo(open.document.history)]).toEqual([old.undone[0].text, undefined]);
  open.undo();
  for (const { text, tick, change } of old.history.toReversed()) {
    expect(`the ${nextUndo(open.document.history).label}`).toBe(change);
    open.undo();
    expect(open.document).toMatchObject({ text, tick });
  }
});

test('a reel that a refused file had locked is mended by the right one', async () => {
  const workspace = await oldProfile().open();
  await opened(workspace, 'locked.reel');
  await drop(workspace, { 'room.xsb': ROOM });
  expect(workspace.open.run.failures).toEqual([]);
});

test('with no room to move them they stay where they are, open all the same, and move later', async () => {
  const profile = oldProfile();
  profile.room = 0;
  const workspace = await profile.open();
  await expectWhole(workspace);
  expect([workspace.library.trouble, profile.oldFiles.size]).toEqual(['full', Object.keys(files).length]);
  await opened(workspace, 'two.xsb');
  press(workspace, 'left');
  profile.room = Number.POSITIVE_INFINITY;
  const later = await profile.reload(workspace);
  expect([textOf(later), later.library.list().length]).toEqual([textOf(workspace), documents.length]);
  expect(await opened(later, 'hp48')).toMatchObject({ problem: undefined });
});
