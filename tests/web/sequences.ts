// Random sessions in two tabs of one profile, held against what a person would remember of their own work.
import { expect, onTestFinished, vi } from 'vitest';
import { isUnsaved, redone, undone } from '../../cli/web/documents/document';
import { drop as dropFiles } from '../../cli/web/model/drops';
import { addExpectation, rewriteLine } from '../../cli/web/model/expectations';
import { play } from '../../cli/web/model/run';
import { readVersion } from '../../cli/web/storage/tables';
import { seededPick } from '../../engines/random';
import { looksLikeImage } from '../../hardware/hp48sx/image';
import { InputError } from '../../hardware/rig/base/input-error';
import { nextRedo, nextUndo } from '../../hardware/rig/live/history';
import { binaryFile, STAND_IN } from '../hp48/support';
import { filesOf, notes, Profile, probes, ROOM, rom, runTicks, SHORT_LEVELS, sizeOf, tap } from './profile';

const base64 = (bytes) => Buffer.from(bytes).toString('base64');
const CUT_OFF = STAND_IN.subarray(0, 3000);
const OF_A_GX = Uint8Array.from(CUT_OFF, (byte, at) => (at === 0x14 ? 0 : byte));
const IMAGE_START = base64(STAND_IN.subarray(0, 9));
const LONG_LEVELS = `${SHORT_LEVELS}\n${'; a comment that makes it worth storing apart\n'.repeat(9)}`;
const REEL = 'rom move\r\nset levels room.xsb\r\npress right*3 # go\r\nexpect moves = 3\r\nwait 4';

const DROPS = [
  { 'a.xsb': LONG_LEVELS },
  { 'room.xsb': ROOM },
  { 'room.xsb': 'no level here' },
  { 'mine.reel': REEL, 'room.xsb': ROOM },
  { 'mine.reel': REEL },
  { 'mine.reel': REEL, 'room.xsb': ROOM, 'roms/gx': OF_A_GX },
  { 'bad.reel': 'rom move\npress nothing' },
  { 'carrier.reel': `rom move\ndata gx.bin ${base64(OF_A_GX)}\npress right` },
  { 'notes.doc': 'nothing of ours' },
  { 'gx.rom': OF_A_GX, 'cut.rom': CUT_OFF },
  { 'room.xsb': CUT_OFF },
];
/** These start other machines, which take longer. */
const RARE_DROPS = [
  { 'sx.rom': STAND_IN },
  { 'roms/sx': STAND_IN, 'roms/gx': OF_A_GX, 'roms/Makefile': 'all:' },
  { 'one.48': binaryFile('339200000000000000010') },
  { 'tool/ECHO.COM': Buffer.from('b401cd21ebfa', 'hex'), 'tool/SX.BIN': STAND_IN },
  { 'NOTES.TXT': 'for the drive' },
];
const KEYS = ['up', 'down', 'left', 'right', 'right', 'enter'];

/** All that Undo and Redo can reach, as text. */
function statesOf(document) {
  const shown = ({ text, files }) =>
    `${text}${[...files].map(([path, bytes]) => `${path} ${base64(bytes.subarray(0, 99))}`)}`;
  let first = document;
  while (nextUndo(first.history)) first = undone(first);
  const states = [shown(first)];
  for (let each = first; nextRedo(each.history); states.push(shown(each))) each = redone(each);
  return JSON.stringify([document.name, document.history.done, states]);
}

class Sequence {
  /** Each piece of work as it was last changed, and the opening that changed it. */
  works = [];
  /** By each opening of a document: what it last showed, and its work, unless it is still a mere copy. */
  openings = new Map();
  counts = {};

  constructor(seed, isWide) {
    this.pick = seededPick(seed);
    this.isWide = isWide;
    this.profile = new Profile();
    this.profile.hasLocks = this.pick(4) > 0;
  }

  any(list) {
    return list[this.pick(list.length)];
  }

  count(what) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  remember(open) {
    const states = statesOf(open.document);
    if (!this.openings.has(open)) {
      const isFree = ({ writer }) => !this.tabs.some((tab) => tab.open === writer);
      // Two works may be alike, so a copy is taken at its word. That only asks for more to be kept.
      const isCopy = this.tabs.find((tab) => tab.open === open).library.open.isUnchangedCopy;
      const alike = this.works.filter((each) => each.states === states && !isCopy);
      const work = alike.find(isFree) ?? (this.profile.hasLocks ? undefined : alike[0]);
      if (work) work.writer = open;
      this.openings.set(open, { states, work });
    }
    const opening = this.openings.get(open);
    if (states !== opening.states && open.document.holdsWork) {
      if (opening.work?.states !== opening.states) opening.work = this.works[this.works.push({}) - 1];
      Object.assign(opening.work, { states, writer: open });
    }
    opening.states = states;
  }

  /** One action may open a document and then change it, so each is looked at as it opens. */
  async openTab(tabNotes) {
    const tab = await this.profile.open(tabNotes);
    const begin = tab.library.begin.bind(tab.library);
    tab.library.begin = (...given) => {
      begin(...given);
      this.remember(tab.open);
    };
    return tab;
  }

  /** The action succeeds, or is refused and changes nothing. */
  async orRefused(tab, action) {
    tab.pause();
    const { open } = tab;
    const { document, run } = open;
    const digests = run?.timeline.session.digests();
    try {
      await action();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.count('refusals');
      expect(error.message).not.toMatch(/\\u000a/);
      expect(tab.open === open && open.document === document && open.run === run, error.message).toBe(true);
      expect(run?.timeline.session.digests()).toEqual(digests);
    }
  }

  async leaveAndOpen(at, isReload) {
    const { profile, tabs } = this;
    const tab = tabs[at];
    // The page asks before it closes on work that it could not store, and the person stays.
    if (!tab.leave()) return this.count('stays');
    const { open } = tab;
    const { document } = open;
    this.remember(open);
    // It does not ask about what has been downloaded.
    if (profile.notes.isFull) this.works = this.works.filter(({ writer }) => isUnsaved(writer.document));
    profile.close(tab);
    tabs[at] = await this.openTab(isReload ? tab.tab : notes());
    this.remember(tabs[at].open);
    const { work, states } = this.openings.get(open);
    if (!isReload || !this.works.includes(work) || work.states !== states) return;
    this.count('reloads with work');
    expect(statesOf(tabs[at].open.document)).toBe(states);
    if (profile.hasLocks) expect(tabs[at].open.document.tick).toBe(document.tick);
  }

  actions(tab, at) {
    const { profile, pick } = this;
    const { open } = tab;
    const edit = (action) => () => this.orRefused(tab, action);
    const key = () => tap(tab, this.any(KEYS));
    const dropping = (drops) => edit(() => dropFiles(tab, filesOf(this.any(drops))));
    return [
      key,
      key,
      key,
      () => {
        tab.pause();
        const { text } = open.document;
        const isTaken = key();
        tab.pause();
        if (isTaken) open.undo();
        expect(open.document.text).toBe(text);
      },
      () => {
        tab.pause();
        const { text, history } = open.document;
        open.undo();
        if (pick(2) === 0 || history.done === 0) return;
        open.redo();
        expect(open.document.text).toBe(text);
      },
      edit(() => open.redo()),
      () => tab.transport?.seek(pick(tab.transport.timeline.end + 1)),
      () => {
        tab.transport?.seek(Number.POSITIVE_INFINITY);
        tab.transport?.toggle();
        if (tab.transport?.mode === 'live') runTicks(tab, pick(3) === 0 ? 130 : 2);
      },
      edit(() => {
        const [[name, value]] = tab.transport ? Object.entries(probes(tab)) : [['moves', 1]];
        addExpectation(
          open,
          this.any([`${name} = ${value}`, `${name} = 77`, `wait until ${name} = ${value}`, 'no such = 1']),
        );
      }),
      edit(() => {
        const cue = this.any(
          open
            .settledRun()
            .cues.filter(({ isExpectation }) => isExpectation)
            .concat(undefined),
        );
        if (cue) rewriteLine(open, cue.line, this.any(['', 'moves >= 0', 'wait', `drop x ${base64(CUT_OFF)}`]));
      }),
      dropping(DROPS),
      dropping(this.isWide ? RARE_DROPS : DROPS),
      () => {
        tab.pause();
        const text = open.download();
        this.count('downloads');
        expect(text).not.toContain(IMAGE_START);
        expect(text).toBe(open.run?.text ?? open.document.text);
      },
      edit(() => tab.startAgain()),
      edit(() =>
        tab.choose(
          rom(
            this.any(this.isWide ? ['move', 'snipes', 'gfpoken', 'puck', 'dos', 'hp48'] : ['move', 'move', 'snipes']),
          ),
        ),
      ),
      edit(async () => {
        const other = this.any(
          tab.library
            .list()
            .filter((summary) => !tab.library.isOwn(summary))
            .concat(undefined),
        );
        if (other) await tab.resume(other);
      }),
      () => this.leaveAndOpen(at, true),
      () => this.leaveAndOpen(at, pick(2) === 0),
      () => tab.keep(),
      () => tab.library.flush(),
      () => {
        profile.room = this.any([Number.POSITIVE_INFINITY, 0, sizeOf(profile.entries) + 600]);
        profile.notes.isFull = pick(4) === 0;
      },
    ];
  }

  /** What the page keeps of a run, without playing it again, is what playing it again gives. */
  checkRun(tab) {
    tab.pause();
    const { document, run } = tab.open;
    if (!run) return;
    const again = play(document, tab.surroundings);
    const facts = ({ text, lines, cues, failures, events, timeline }) => ({
      text,
      lines,
      cues,
      // What a later check says of a failure is added only when the reel is next played.
      failures: failures.map((failure) => ({ ...failure, message: failure.message.replace(/ \(the game .*/, '') })),
      events,
      end: timeline.end,
      tape: timeline.tape.map(({ tick, input }) => ({ tick, ...input, isPaced: undefined })),
    });
    expect(facts(run)).toEqual(facts(again));
    again.timeline.seek(document.tick);
    expect(run.timeline.session.digests()).toEqual(again.timeline.session.digests());
    again.timeline.session.dispose();
  }

  async play(steps) {
    this.tabs = [await this.openTab()];
    for (let step = 0; step < steps; step++) {
      if (this.tabs.length === 1 && this.pick(6) === 0) this.tabs.push(await this.openTab());
      const at = this.pick(this.tabs.length);
      for (const tab of this.tabs) this.remember(tab.open);
      const { open } = this.tabs[at];
      await this.any(this.actions(this.tabs[at], at))();
      for (const each of [open, this.tabs[at].open]) this.remember(each);
      if (this.pick(8) === 0) this.checkRun(this.tabs[at]);
    }
    await this.checkStorage();
  }

  /** With room again, every tab closes at once, and a later visit finds all the work. */
  async checkStorage() {
    const { profile } = this;
    profile.room = Number.POSITIVE_INFINITY;
    profile.notes.isFull = false;
    for (const tab of this.tabs) {
      this.checkRun(tab);
      this.remember(tab.open);
      expect(tab.leave()).toBe(true);
      profile.close(tab);
    }
    const last = await profile.open();
    await last.library.flush();
    const stored = [];
    for (const { id } of last.library.list())
      stored.push((await profile.transact({}, (all) => readVersion(all, id))).document);
    profile.close(last);
    expect(stored.map(statesOf)).toEqual(expect.arrayContaining(this.works.map(({ states }) => states)));
    if (this.works.length > 1) this.count('sequences with several works');
    expect(profile.notes.keys('rescue/')).toEqual([]);
    expect(stored.map(statesOf).join()).not.toContain(IMAGE_START);
    const used = [...profile.entries].flatMap(([key, { digests }]) => (key.startsWith('summary/') ? digests : []));
    const files = [...profile.entries].filter(([key]) => key.startsWith('file/'));
    expect(files.map(([key]) => key.slice('file/'.length)).sort()).toEqual([...new Set(used)].sort());
    expect(files.filter(([, bytes]) => looksLikeImage(bytes))).toEqual([]);
  }
}

/** Plays a sequence for each seed, every tenth with all the ROMs. Gives how often the telling cases came up. */
export async function playSequences(firstSeed, count, steps = 25) {
  const counts = {};
  onTestFinished(() => vi.restoreAllMocks());
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const sequence = new Sequence(seed, seed % 10 === 0);
    vi.spyOn(Math, 'random').mockImplementation(() => sequence.pick(1000) / 1000);
    await sequence.play(steps).catch((error) => {
      error.message = `seed ${seed}: ${error.message}`;
      throw error;
    });
    for (const [what, times] of Object.entries(sequence.counts)) counts[what] = (counts[what] ?? 0) + times;
  }
  return counts;
}
