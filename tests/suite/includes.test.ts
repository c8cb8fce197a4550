// Includes and masks, in the commands.
import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { comOf, DO } from '../dos/support';
import { expectRefusal, inTurn, scratch } from '../support/cli';

const statuses = (box, ...commands) => inTurn(commands, async (words) => (await box.run(words)).status);

describe('an included file', () => {
  const FAILING = {
    't/a.reel': 'rom move\ninclude ../common/go.steps',
    'common/go.steps': 'press up\n\nexpect moves = 9\nexpect level = 9',
  };

  test('is named with its line in every report', async () => {
    const box = scratch(FAILING);
    const said = async (words) => (await box.run(words)).stdout;
    for (const words of ['test', 'run t/a.reel', 'test --reporter junit'])
      expect(await said(words)).toMatch(/common\/go.steps:3: tick 2: expected moves.*\n +included from t\/a.reel:2/);
    expect(await said('test --reporter html')).toMatch(
      /Line 3 of common\/go.steps, included from line 2.*"failing"><i>3<\/i>expect moves = 9/,
    );
    const { failures } = JSON.parse(await said('run t/a.reel --json'));
    expect(failures).toMatchObject([3, 4].map((line) => ({ file: 'common/go.steps', line, includeLine: 2 })));
    expect(failures[0].actual).not.toBe(failures[1].actual);
    expect((await box.run('stamp t')).stderr).toContain('common/go.steps:3: ');
  });

  test('is named by compare too', async (context) => {
    const [one, other] = ['a', 'b'].map((letter) => comOf(context, DO.key, DO.print(letter)));
    const box = scratch({
      'A.COM': one,
      'B.COM': other,
      'a.reel': 'rom dos\nset program A.COM\ninclude go',
      go: 'wait 1\npress x',
    });
    expect((await box.run('compare a.reel --other-set program=B.COM')).stdout).toMatch(/^go:2: .* in "press x"/);
  });

  test('is held to the reach of the reel, through a link too', async () => {
    const outside = scratch({ 'secret.steps': 'swordfish' });
    const box = scratch({
      'a.reel': `rom move\ninclude ${outside.path('secret.steps')}`,
      'b.reel': 'rom move\ninclude link',
    });
    symlinkSync(outside.path('secret.steps'), box.path('link'));
    for (const reel of ['a', 'b']) expectRefusal(await box.run(`run ${reel}.reel`), /:2: .* is out of reach/);
    expect((await box.run(`run a.reel --allow ${outside.folder}`)).stderr).toContain('swordfish');
  });

  test('that is named as a reel runs alone only if it is a whole test, and is never stamped for its includer', async () => {
    const parts = {
      'head.reel': 'rom move',
      'keys.reel': 'press up',
      'whole.reel': 'include head.reel\nexpect moves = 0',
    };
    const box = scratch({ ...parts, 'a.reel': 'include whole.reel\ninclude keys.reel\nexpect moves = 1' });
    for (const flags of ['', ' --shard 1/1', ' --prune'])
      expect((await box.run(`test --json${flags}`)).json().reels.map(({ path }) => path)).toEqual([
        'a.reel',
        'whole.reel',
      ]);
    expect(await statuses(box, 'stamp .', 'test', 'test keys.reel')).toEqual([0, 0, 2]);
    expect(Object.keys(parts).map(box.read)).toEqual(Object.values(parts));
    expect(box.read('a.reel')).toContain('check ');
  });

  test('in a circle is refused, and not left out', async () => {
    const box = scratch({ 'a.reel': 'include b.reel', 'b.reel': 'include a.reel', 'c.reel': 'rom move' });
    expect((await box.run('test --json')).json()).toMatchObject({ passed: 1, errors: 2 });
  });

  test('has its golden files written beside it, and spared', async () => {
    const steps = 'expect frame start.png\npress backspace\nexpect text like stack.golden';
    const box = scratch({
      't/a.reel': 'rom move\ninclude ../golden/go.steps',
      'golden/go.steps': steps,
      'golden/b.reel': 'rom move',
    });
    expect(await statuses(box, 'test t --update', 'test t', 'test golden --prune')).toEqual([0, 0, 0]);
    box.write('t/a.reel', 'rom unknown\ninclude ../golden/go.steps');
    expect(await statuses(box, 'test golden --prune', 'run golden/b.reel --json')).toEqual([0, 0]);
    expect([box.has('golden/start.png'), box.read('golden/go.steps')]).toEqual([true, steps]);
    expect(box.read('golden/stack.golden')).toMatch(/1:.*\n/);
  });

  test('is not overwritten by an output, nor changed by an update', async () => {
    const stale = `check ${'0'.repeat(16)} ${'0'.repeat(16)}`;
    const box = scratch({ 'a.reel': 'rom move\ninclude go', go: stale });
    expect(await statuses(box, 'run a.reel --png go', 'test --json --out go', 'test --update-all')).toEqual([2, 2, 1]);
    expect([box.read('go'), box.read('a.reel')]).toEqual([stale, 'rom move\ninclude go']);
  });

  test('is copied into a shrunk reel, whose masks stay and whose paths are its own', async () => {
    const box = scratch({
      'a.reel': 'include in/start\ninclude in/twice\npress left',
      'in/start': 'rom move\nset levels a.xsb\nwait 9\nmask 0 0 5 5\npress down up',
      'in/twice': 'include look\npress right*2\ninclude look',
      'in/look': 'expect pushes = 0',
      'in/a.xsb': '8#|#@-$--.#|#6-#|8#',
    });
    expect((await box.run('shrink a.reel --out out/b.reel')).status).toBe(0);
    expect(box.read('out/b.reel')).toBe(
      'reel 2\nrom move\nset levels ../in/a.xsb\n\nmask 0 0 5 5\npress right*2\nexpect pushes = 0\n',
    );
  });
});

describe('golden files', () => {
  const CLOCK = 'mov ax,0B800h | mov es,ax | again: hlt | inc byte [es:2*70] | jmp again';
  const reel = (body, what = 'frame a.png') => `rom dos\nset program A.COM\n${body}\nexpect ${what}`;

  test.for(['frame a.png', 'text like a.golden'])(
    'are shared, for %j, by lines that differ only under their masks',
    async (what, context) => {
      const box = scratch({
        'A.COM': comOf(context, CLOCK),
        'a.reel': reel('mask 70 0 1 1\nwait 40', what),
        'b.reel': reel('wait 50', what),
        'c.reel': reel('mask 60 0 20 1\nwait 60', what),
      });
      expect(await statuses(box, 'test --update', 'test', 'test --update')).toEqual([0, 0, 0]);
      box.write('c.reel', reel('mask 60 0 10 1\nwait 60', what));
      expect((await box.run('test --update')).stderr).toContain('want different');
    },
  );

  test('stay as they are while another reel that expects them is broken', async () => {
    const box = scratch({
      go: 'rom move\nexpect frame a.png',
      'a.reel': 'include go',
      'b.reel': 'include go\nexpect level = 1',
    });
    expect(await statuses(box, 'test --update')).toEqual([0]);
    const before = box.bytes('a.png');
    expect((await box.run('test --update --set level=2')).stderr).toContain(
      'go:2: cannot update a.png: b.reel expects it too',
    );
    expect(box.bytes('a.png').equals(before)).toBe(true);
  });

  test('are not pruned for the letter case of their names', async () => {
    const box = scratch({ 'a.reel': 'rom move\nexpect frame a.png' });
    await box.run('test --update');
    box.write('a.reel', 'rom move\nexpect frame A.PNG');
    await box.run('test --prune');
    expect(box.has('a.png')).toBe(true);
  });

  test('that are written empty get a warning', async () => {
    const { status, stderr } = await scratch({ 'a.reel': 'rom dos\nexpect text like A.GOLDEN' }).run('test --update');
    expect([status, stderr]).toEqual([0, expect.stringContaining('a.reel:2: warning: the new A.GOLDEN is empty')]);
  });

  test('of output and text are written by an update, and only under their ending', async (context) => {
    const body = 'rom dos\nset program A.COM\nwait 3\nexpect output like o.golden\nexpect text like t.golden';
    const box = scratch({ 'A.COM': comOf(context, DO.print('Hi ')), 'a.reel': body });
    expect(await statuses(box, 'test', 'test --update', 'test')).toEqual([1, 0, 0]);
    expect([box.read('o.golden'), box.read('t.golden')]).toEqual(['Hi ', 'Hi\n']);
    box.write('a.reel', body.replace('t.golden', 'notes.txt'));
    box.write('notes.txt', 'mine');
    expect([await statuses(box, 'test --update'), box.read('notes.txt')]).toEqual([[2], 'mine']);
  });

  test('and checks follow a new mask with one update, after which compare sees no clock either', async (context) => {
    const box = scratch({
      'A.COM': comOf(context, CLOCK),
      'B.COM': comOf(context, 'hlt', CLOCK),
      'a.reel': reel('wait 40'),
    });
    expect(await statuses(box, 'test --update', 'stamp .', 'compare a.reel --other-set program=B.COM')).toEqual([
      0, 0, 1,
    ]);
    box.write('a.reel', box.read('a.reel').replace('wait 40', 'mask 70 0 1 1\nwait 40'));
    const after = ['test', 'test --update', 'test --set program=B.COM', 'compare a.reel --other-set program=B.COM'];
    expect(await statuses(box, ...after)).toEqual([1, 0, 0, 0]);
  });
});
