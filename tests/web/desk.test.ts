import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { encodePng } from '../../cli/images/png';
import { playThrough, readReel } from '../../cli/web/model/take';
import { seededPick } from '../../engines/random';
import { digest } from '../../hardware/rig/base/digest';
import { GAMES, ROMS } from '../../roms/list';
import { comOf, DO } from '../dos/support';
import { vector } from '../support/needs';
import { browserProfile, filesOf, notes, press, probes } from './desk';

const ROOM = '9#|#@4-$.#|#7-#|9#';
const SHORT_LEVELS = '#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n\n#######\n#@$  .#\n#######\n';
const FAILING = `# mine\nrom move\nset levels room.xsb\npress right*3  # go\nwait until moves = 3 within 9\nexpect moves = 5\nwait 4\n`;
const rom = (name) => ROMS.find((known) => known.name === name);
const open = () => browserProfile().open();

async function withFailingReel(text = FAILING) {
  const desk = await open();
  desk.inbox.drop(filesOf({ 'mine.reel': text, 'room.xsb': ROOM }));
  return desk;
}

describe('a reel', () => {
  test('opens at its first failure, and keeps its name and every line', async () => {
    const { draft } = await withFailingReel();
    expect([draft.document.name, draft.text(), draft.timeline.tick]).toEqual(['mine.reel', FAILING, 6]);
    expect(draft.take.failures).toMatchObject([{ line: 6 }]);
  });

  test('is cut by a press in its middle, and Undo and Redo go back and forth', async () => {
    const desk = await withFailingReel();
    desk.deck.seek(2);
    press(desk, 'down');
    const cut = desk.draft.text();
    expect(cut).toMatch(/^# mine\nrom move\nset levels room.xsb\npress right\npress down\ncheck/);
    desk.draft.undo();
    expect([desk.draft.text(), desk.draft.timeline.tick, desk.draft.take.failures.length]).toEqual([FAILING, 2, 1]);
    desk.draft.redo();
    expect(desk.draft.text()).toBe(cut);
  });

  test('takes expectations as the command line does, once each, and lets them be changed', async () => {
    const desk = await withFailingReel(FAILING.replaceAll('\n', '\r\n'));
    const { draft } = desk;
    desk.deck.seek(4);
    expect(() => draft.expect('moves = five')).toThrow(/mine.reel:\d+: /);
    for (const _ of [1, 2]) draft.expect('moves = 2 # note');
    expect(draft.text()).toContain('# go\r\npress right*2\r\nexpect moves = 2 # note\r\npress right\r\nwait until');
    draft.rewrite(draft.take.failures[0].line, 'expect moves = 3');
    expect(draft.take.failures).toEqual([]);
    draft.rewrite(6, '');
    expect(draft.text()).not.toContain('note');
  });

  test.for([...GAMES.map(({ name }) => name), 'dos'])(
    'of %s passes after any seeks, cuts and expectations',
    async (name) => {
      const [desk, pick] = [await open(), seededPick(7)];
      desk.startGame(rom(name), { isNew: true });
      const [probe] = Object.keys(rom(name).probes);
      for (let step = 0; step < 40; step++) {
        const choice = pick(6);
        if (choice === 0) desk.deck.seek(pick(desk.draft.timeline.end + 1));
        else if (choice === 1) desk.draft.expect(`${probe} = ${probes(desk)[probe]}`);
        else if (choice === 2) desk.draft.undo();
        else press(desk, ['up', 'down', 'left', 'right', 'enter'][pick(5)]);
        const { draft } = desk;
        const again = playThrough(readReel(draft.text(), 'a.reel', ROMS), draft.folio);
        expect(again.take.failures).toEqual([]);
        const keysOn = ({ tape }) => tape.map(({ tick, input }) => ({ tick, ...input, isPaced: undefined }));
        expect([again.take.cues, keysOn(again.timeline)]).toEqual([draft.take.cues, keysOn(draft.timeline)]);
        expect(again.take.events).toEqual(draft.take.events);
      }
    },
  );

  test('a click that the game has no use for is not input', async () => {
    const desk = await open();
    desk.inbox.drop(filesOf({ 'a.reel': 'rom gfpoken\nwait 9' }));
    desk.deck.seek(3);
    expect([desk.deck.heedsClick(70, 18, 'leftbutton'), desk.deck.heedsClick(35, 24, 'leftbutton')]).toEqual([
      false,
      true,
    ]);
    expect([desk.draft.timeline.tick, desk.draft.timeline.end]).toEqual([3, 9]);
  });
});

describe('dropped files', () => {
  const FRAMES = 'rom move\nexpect frame a/shot.png\nexpect frame b/shot.png';

  test('go by their folders, may come later, and do not outlast their reel', async () => {
    const desk = await open();
    const shot = encodePng(desk.deck.session.machine.picture());
    const failedLines = () => desk.draft.take.failures.map(({ line }) => line);
    desk.inbox.drop(filesOf({ 'r.reel': FRAMES, 'a/shot.png': shot }));
    expect(failedLines()).toEqual([3]);
    desk.inbox.drop(filesOf({ 'b/shot.png': shot }));
    expect(failedLines()).toEqual([]);
    desk.inbox.drop(filesOf({ 'r.reel': FRAMES }));
    expect(failedLines()).toEqual([2, 3]);
    expect(() => desk.inbox.drop(filesOf({ 'shot.png': shot }))).toThrow('could be a/shot.png or b/shot.png');
  });

  test("never get an earlier reel's error, and each of several reels can be opened", async () => {
    const desk = await open();
    expect(() => desk.inbox.drop(filesOf({ 'bad.reel': 'rom move\nset levels gone.xsb' }))).toThrow('gone.xsb');
    desk.inbox.drop(filesOf({ 'room.xsb': ROOM }));
    expect(desk.draft.document.name).toBe('room.xsb');
    desk.inbox.drop(filesOf({ 'a.reel': 'rom move', 'b.reel': 'rom snipes' }));
    desk.inbox.offers.get('b.reel')();
    expect(desk.draft.rom.name).toBe('snipes');
  });

  test('a collection whose first level is broken starts on the next', async () => {
    const desk = await open();
    desk.inbox.drop(filesOf({ 'a.xsb': `#####\n#@$$.#\n#####\n\n${SHORT_LEVELS}` }));
    expect(probes(desk).level).toBe(2);
  });
});

describe('progress', () => {
  test('goes with the content of a level file, and never falls back', async () => {
    const profile = browserProfile();
    const [old, desk] = [await profile.open(), await profile.open()];
    for (const tab of [old, desk]) tab.inbox.drop(filesOf({ 'a.xsb': SHORT_LEVELS }));
    press(desk, 'right', 'right', 'right');
    desk.deck.seek(0);
    press(desk, 'up');
    press(old, 'left');
    desk.startGame(rom('move'), { chosen: { levels: 'a.xsb', level: '1' }, files: desk.files(), isNew: true });
    expect(probes(desk)).toMatchObject({ level: 1, loaded: 3 });
    desk.inbox.drop(filesOf({ 'renamed.xsb': SHORT_LEVELS }));
    expect(probes(desk).level).toBe(3);
    desk.inbox.drop(filesOf({ 'a.xsb': `${SHORT_LEVELS}\n${ROOM}` }));
    expect(probes(desk).level).toBe(1);
    press(old, 'left');
    old.keep();
    await old.resume({ ...old.draft.document, files: old.parts.archive.storeFiles(old.files()) }, false);
    expect(probes(old).level).toBe(3);
  });

  test('that release 1 kept by the name of the file is taken up', async () => {
    const profile = browserProfile();
    const save = {
      format: 'keyreel move save',
      version: 1,
      level: 2,
      solved: 1,
      keys: [25, 35, 34, 36, 31, 32, 33, 55, 52],
      saved: null,
    };
    profile.local.set(`move-${digest('a.xsb').slice(0, 8)}-save.json`, JSON.stringify(save));
    const desk = await profile.open();
    desk.inbox.drop(filesOf({ 'a.xsb': SHORT_LEVELS }));
    expect([probes(desk).level, desk.takeRemarks()]).toEqual([2, []]);
  });

  test('can be ignored for one game, which still saves', async () => {
    const desk = await open();
    const request = { chosen: { levels: 'a.xsb' }, files: filesOf({ 'a.xsb': SHORT_LEVELS }) };
    desk.startGame(rom('move'), request);
    press(desk, 'right');
    desk.startGame(rom('move'), { ...request, ignoresSaves: true });
    expect(probes(desk).level).toBe(1);
    press(desk, 'right', 'right', 'right');
    desk.startGame(rom('move'), request);
    expect(probes(desk).level).toBe(3);
  });
});

describe('a game', () => {
  test('comes back whole from a reload, from another game and from F3, and New game deals another', async () => {
    const profile = browserProfile();
    let desk = await profile.open();
    desk.startGame(rom('gfpoken'), { chosen: { rules: 'exact' } });
    press(desk, 'up', 'enter', 'f2');
    const saved = desk.deck.session.state();
    expect(JSON.parse(saved).rules).toBe('exact');
    desk = await profile.reload(desk);
    expect(desk.deck.session.state()).toBe(saved);
    await desk.choose(rom('gfpoken'));
    await desk.choose(rom('snipes'));
    expect(desk.takeRemarks()).toEqual(['Your recording of gfpoken is kept under Recent.']);
    await desk.choose(rom('gfpoken'));
    press(desk, 'right', 'enter');
    expect(desk.deck.session.state()).not.toBe(saved);
    press(desk, 'f3');
    expect(desk.deck.session.state()).toBe(saved);
    desk.startGame(rom('gfpoken'), { isNew: true });
    expect(desk.draft.text()).not.toContain('set load');
  });

  test('that two tabs play on is kept twice', async () => {
    const profile = browserProfile();
    const [one, other] = [await profile.open(), await profile.open()];
    press(one, 'left');
    press(other, 'right', 'right');
    for (const desk of [one, other]) expect((await profile.reload(desk)).draft.text()).toBe(desk.draft.text());
  });

  test('stays within reach when storage is refused', async () => {
    const desk = await browserProfile(notes(true)).open();
    press(desk, 'right');
    await desk.choose(rom('snipes'));
    await desk.choose(rom('move'));
    expect([probes(desk).moves, desk.parts.archive.isRefused]).toEqual([1, true]);
  });

  test('takes back a whole hint with one Undo', async () => {
    const desk = await open();
    desk.inbox.drop(filesOf({ 'room.xsb': ROOM }));
    press(desk, 'right');
    desk.deck.hint();
    desk.deck.pause();
    expect(desk.draft.timeline.tick).toBeGreaterThan(4);
    desk.draft.undo();
    expect(probes(desk).moves).toBe(1);
  });
});

test("a lone game of GFingerPoken has the exact rules, and one from the original's save its own", async () => {
  const [desk, rom] = [await browserProfile().open(), ROMS.find(({ name }) => name === 'gfpoken')];
  desk.startGame(rom);
  expect(desk.draft.text()).toContain('set rules exact\n');
  const files = new Map([['a.gfp', readFileSync(vector('gfpoken/saves/default-fresh.gfp'))]]);
  desk.startGame(rom, { chosen: { load: 'a.gfp' }, files });
  expect(desk.draft.text()).toContain('set rules original\n');
});

test("a user's program is downloaded with its last check, and one that crashes is over", async (context) => {
  const [desk, rom] = [await browserProfile().open(), ROMS.find(({ name }) => name === 'dos')];
  const play = (...pieces) => {
    desk.startGame(rom, {
      chosen: { program: 'a.com' },
      files: new Map([['a.com', comOf(context, DO.key, ...pieces)]]),
    });
    press(desk, 'a');
    for (let time = 0; time < 2; time++) desk.draft.finish();
  };
  play('loop $ | loop $ | loop $', DO.print('42'));
  expect(desk.draft.text()).toMatch(/press a\nwait until exit = 0 .*\ncheck \w+ \w+\n$/);
  expect(desk.draft.take.failures).toEqual([]);
  play('jmp 0:0');
  expect([desk.deck.isOver, desk.draft.take.failures]).toMatchObject([true, [{ cause: 'crash' }]]);
});

test('a reel of version 1 is recorded onto in that version', async () => {
  const desk = await browserProfile().open();
  await desk.inbox.drop(filesOf({ 'a.reel': 'reel 1\nrom dos\nwait 9\n' }));
  desk.deck.seek(9);
  press(desk, 'right', 'esc');
  desk.draft.finish();
  expect([desk.draft.text(), desk.draft.take.failures]).toEqual([expect.stringMatching(/^reel 1\n.*check /s), []]);
});
