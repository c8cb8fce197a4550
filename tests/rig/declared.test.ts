// What a ROM can declare, shown on one that is slow to take keys and takes files.
import { expect, test } from 'vitest';
import { Pc, pc } from '../../hardware/pc/pc';
import { memoryHost } from '../../hardware/rig/contract/memory-host';
import { fileOption, folderOption } from '../../hardware/rig/contract/options';
import { copyState, PagedMemory, restoreState } from '../../hardware/rig/contract/snapshot';
import { Playback } from '../../hardware/rig/judge/playback';
import { Recorder } from '../../hardware/rig/record/recorder';
import { stampReel } from '../../hardware/rig/record/stamp';
import { parseReel } from '../../hardware/rig/reel/parse';

class Clerk extends Pc {
  tray = { bytes: 0 };

  input(input) {
    if (input.kind === 'drop') this.tray.bytes += input.bytes.length;
    else super.input(input);
  }
}

const clerk = {
  name: 'clerk',
  machine: { ...pc, takesFiles: true, create: () => new Clerk() },
  options: {
    program: { ...fileOption('', ['.com'], (bytes) => bytes.length), pinned: false, recorded: 'name' },
    image: { ...fileOption('', ['.bin'], (bytes) => bytes.length), recorded: 'nothing' },
    drive: folderOption(''),
  },
  probes: {},
  probeFamilies: {
    'typed.N': {
      help: '',
      find: (name) =>
        /^typed\.\d$/.test(name) ? { help: '', read: ({ state }) => state.typed[name[6]] ?? '' } : undefined,
    },
  },
  statements: {
    load: {
      parse: (name) => ({
        files: [name],
        *act({ give, read }) {
          give({ kind: 'drop', name, bytes: read(name) });
          yield 1;
        },
      }),
    },
    'expect tray': {
      parse: (size) => ({ miss: ({ machine }) => (machine.tray.bytes === Number(size) ? undefined : 'another size') }),
    },
  },
  pacing: { isReady: ({ state }) => state.busy === 0, holdTicks: 2, patienceTicks: 20 },
  controls: [],
  boot(machine) {
    const state = { typed: '', busy: 0 };
    const tick = () => {
      state.busy = Math.max(0, state.busy - 1);
      for (let event = machine.keys.next(); event; event = machine.keys.next()) {
        if (event.down && state.busy === 0)
          Object.assign(state, { typed: state.typed + event.character, busy: event.key === 'z' ? 99 : 9 });
      }
      if (state.busy === 0) machine.vga.print(0, 0, state.typed, 7);
    };
    return { machine, state, tick, stateful: [state, machine.tray], describe: () => [state, machine.tray] };
  },
};

const host = memoryHost(new Map(['a.com', 'b.bin', 'c/d.txt'].map((name) => [name, new Uint8Array(3)])));
const reelOf = (body) => parseReel(`rom clerk\n${body}`, 'a.reel', [clerk]);

function failuresOf(playback) {
  playback.runTo();
  return playback.failures().map(({ line, message }) => `${line}: ${message}`);
}

const failures = (body) => failuresOf(new Playback(reelOf(body), host));

test('paced keys are not lost, and fail at their line if the program is never ready', () => {
  expect(failures('type "abc"\nexpect typed.2 = c')).toEqual([]);
  expect(failures('type "za"')).toEqual([expect.stringMatching(/^2: after waiting 20 ticks/)]);
});

test('a text can be waited for, and expected not to be there', () => {
  expect(failures('press a\nexpect no text "a"\nwait until text "a" at 0 0 within 9')).toEqual([]);
  expect(failures('press a\nwait until text "a" within 2\nwait 9\nexpect no text "a"')).toEqual([
    expect.stringMatching(/^3: after waiting 2 ticks: expected text "a"/),
    '5: expected no text "a", but it is in row 0',
  ]);
});

test("a ROM's own statements are carried out, and misspelt ones are refused with the right name", () => {
  expect(failures('load a.com\nexpect tray 3\nexpect tray 4')).toEqual(['4: another size']);
  expect(() => failures('load gone')).toThrow(/a.reel:2: cannot read gone/);
  expect(() => reelOf('laod a')).toThrow(/did you mean "load"/);
  expect(() => reelOf('expect tary 1')).toThrow(/did you mean "tray"/);
  expect(() => reelOf('expect typed.x = 1')).toThrow(/did you mean "typed.N"/);
});

test('an option says whether it is pinned and what a recording keeps of it', () => {
  const reel = reelOf('set program a.com\nset image b.bin\nset drive c\nload a.com\ntype "ab"');
  expect(stampReel(reel, host).text.match(/^pin \S+/gm)).toEqual(['pin b.bin']);
  const playback = new Playback(reel, host);
  const recorder = new Recorder(playback.session);
  playback.runTo();
  expect(playback.session.configuration.values.drive.list([], /./)).toEqual([
    { name: 'd.txt', isFolder: false, size: 3 },
  ]);
  const recorded = recorder.takeSettled() + recorder.tail();
  expect(recorded).toMatch(/^reel 2\nrom clerk\nset program a.com\nset drive c\n\ndrop a.com AAAA\n/);
  expect(failuresOf(new Playback(parseReel(recorded, 'b.reel', [clerk]), host))).toEqual([]);
});

test('snapshots of a paged memory share the pages that did not change', () => {
  const bytes = new Uint8Array(10_000);
  const memory = new PagedMemory(bytes);
  const before = copyState(memory);
  bytes[9999] = 1;
  const after = copyState(memory);
  expect(after.map((page, at) => page === before[at])).toEqual([true, true, false]);
  restoreState(memory, before);
  expect(bytes[9999]).toBe(0);
});
