import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli';
import { build, EXIT, probesOf, project, TO_THE_END } from './support';

const sumOf = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

async function profileOf(box, flags = '') {
  const profile = (await box.run(`profile a.reel --json${flags}`)).json();
  expect(sumOf(profile.routines.map(({ self }) => self))).toBe(profile.clocks);
  return { ...profile, of: (name) => profile.routines.find((routine) => routine.name === name) };
}

/** Interrupts are off, so that only Intel's times for the 8086 count. */
const NESTED = `start: cli | mov dx,3 | .again: call outer | dec dx | jnz .again | ${EXIT}
  outer: call leaf | call leaf | ret | leaf: mov cx,10 | loop $ | ret`;
/** MOV, nine LOOPs that are taken and one that is not, and RET. */
const LEAF = 4 + 9 * 17 + 5 + 8;
const OUTER = 19 + 19 + 8;

test("a routine's clocks are those of Intel's table, and all add up to the run's", async (context) => {
  const box = project(context, NESTED);
  const profile = await profileOf(box);
  expect([profile.of('leaf'), profile.of('outer')]).toEqual([
    { name: 'leaf', self: 6 * LEAF, total: 6 * LEAF, calls: 6, program: 'A.COM', file: 'a.asm', line: 12 },
    { name: 'outer', self: 3 * OUTER, total: 3 * OUTER + 6 * LEAF, calls: 3, program: 'A.COM', file: 'a.asm', line: 9 },
  ]);
  expect([profile.clocks, profile.of('start').calls, profile.of('INT 21h/4Ch').calls]).toEqual([
    (await probesOf(box)).clocks,
    1,
    1,
  ]);
  expect((await box.run('profile a.reel')).stdout).toMatch(/\n *1,020 +[\d.]+% +1,020 +[\d.]+% +6 +leaf +a\.asm:12\n/);
});

test('without symbols, routines go by address', async (context) => {
  const box = project(context, NESTED);
  rmSync(box.path('a.lst'));
  const { routines } = await profileOf(box);
  expect(routines.find(({ calls }) => calls === 6)).toMatchObject({
    name: expect.stringMatching(/^\w{4}:0116$/),
    self: 6 * LEAF,
  });
});

test('a routine within itself is counted once in its total, directly or not', async (context) => {
  const source = `cli | mov cx,600 | call even | ${EXIT} | even: dec cx | jz .end | call odd | .end: ret | odd: call even | ret`;
  const profile = await profileOf(project(context, source));
  const [even, odd] = ['even', 'odd'].map(profile.of);
  expect([even.calls, odd.calls, even.total, odd.self]).toEqual([600, 599, even.self + odd.self, 599 * (19 + 8)]);
});

test('the skipped rounds of an idle loop go to their routines, with their calls', async (context) => {
  const box = project(context, 'start: cli | .again: call leaf | jmp .again | leaf: nop | ret', 'wait 200');
  const profile = await profileOf(box);
  const { self, calls } = profile.of('leaf');
  const rounds = profile.clocks / (19 + 15 + 3 + 8);
  expect([Math.abs(calls - rounds) < 200, Math.abs(self - calls * (3 + 8)) <= 11]).toEqual([true, true]);
  expect(profile.clocks).toBe((await probesOf(box)).clocks);
});

test('a wait for a key adds neither clocks nor calls, however long it is', async (context) => {
  const source = `start: call poll | jz start | call slow | ${EXIT} | poll: inc dx | mov ah,1 | int 16h | ret | slow: mov cx,999 | loop $ | ret`;
  const [short, long] = [3, 90].map((ticks) => project(context, source, `wait ${ticks}\npress a\n${TO_THE_END}`));
  const [one, other] = [await profileOf(short), await profileOf(long)];
  expect([one.routines, one.routines[0].name, one.of('poll').calls]).toEqual([other.routines, 'slow', 1]);
});

test('it counts from the last mark, unless it is asked for all', async (context) => {
  const source = `call early | mov ah,0 | int 16h | call late | ${EXIT} | early: ret | late: ret`;
  const box = project(context, source, `wait 2\nmark\npress a\n${TO_THE_END}`);
  const [marked, all] = [await profileOf(box), await profileOf(box, ' --all')];
  expect([marked.of('early'), marked.of('late').self, all.of('early').self]).toEqual([undefined, 8, 8]);
  expect(marked.clocks).toBe((await probesOf(box)).clocks);
});

test('programs that are loaded at one place in turn keep their own routines', async (context) => {
  const box = scratch({ 'GO.BAT': 'one\r\ntwo\r\none\r\n', 'a.reel': `rom dos\nset program GO.BAT\n${TO_THE_END}\n` });
  for (const name of ['one', 'two']) build(context, box, name, `call in_${name} | ret | in_${name}: ret`);
  const profile = await profileOf(box);
  expect(['in_one', 'in_two', 'ONE.COM'].map((name) => profile.of(name).calls)).toEqual([2, 1, 2]);
});

test('a reel that fails has a profile all the same, and its status', async (context) => {
  const result = await project(context, 'call f | f: jmp 0:0').run('profile a.reel');
  expect(result).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/a\.reel:3: .*crashed/),
    stdout: expect.stringMatching(/ f +a\.asm:3/),
  });
});

test('a .cpuprofile is a tree whose samples last for the clocks of their nodes', async (context) => {
  const box = project(context, NESTED);
  const { clocks } = await profileOf(box, ' --out a.cpuprofile');
  const { nodes, samples, timeDeltas, startTime, endTime } = JSON.parse(box.read('a.cpuprofile'));
  const [outer, leaf] = ['outer', 'leaf'].map((name) => nodes.find(({ callFrame }) => callFrame.functionName === name));
  expect(nodes.flatMap(({ children }) => children).sort()).toEqual(
    nodes
      .slice(1)
      .map(({ id }) => id)
      .sort(),
  );
  expect([outer.children, leaf.callFrame.lineNumber, leaf.callFrame.url]).toEqual([
    [leaf.id],
    11,
    expect.stringMatching(/^file:.*\/a\.asm$/),
  ]);
  expect([timeDeltas[samples.indexOf(leaf.id) + 1], sumOf(timeDeltas), endTime - startTime]).toEqual([
    6 * LEAF,
    clocks,
    clocks,
  ]);
  expect([samples.length, startTime > 0]).toEqual([timeDeltas.length, true]);
});

test('compare gives the routines whose clocks have changed, against another build or the last pass', async (context) => {
  const box = project(context, NESTED, `${TO_THE_END}\nexpect exit = 0`);
  build(context, box, 'old', NESTED);
  expect((await box.run('test a.reel')).status).toBe(0);
  build(context, box, 'a', NESTED.replace('mov cx,10', 'mov cx,12').replace('start: cli', 'times 0 nop | start: cli'));
  for (const flags of ['', ' --other-set program=old.com']) {
    const { same, clocks, routines } = (await box.run(`compare a.reel --json${flags}`)).json();
    expect([same, routines[0]]).toEqual([true, { name: 'leaf', here: 6 * (LEAF + 34), there: 6 * LEAF }]);
    expect(sumOf(routines.map(({ here, there }) => here - there))).toBe(clocks.here - clocks.there);
    expect(routines.map(({ name }) => name)).not.toContain('outer');
  }
  expect(await box.run('compare a.reel')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\n +leaf +1,224 +1,020 +\+204\n/),
  });
});

test("each of DOS's functions is a routine of its own", async (context) => {
  const box = project(context, `mov ah,30h | int 21h | mov ah,19h | int 21h | mov ah,19h | int 21h | ${EXIT}`);
  const { routines } = await profileOf(box);
  const callsOf = (ah) => routines.find(({ name }) => name === `INT 21h/${ah}h`)?.calls;
  expect(['30', '19', '4C'].map(callsOf)).toEqual([1, 2, 1]);
});

test('polls after a mark that turn out to be work leave the wait before the mark a wait', async (context) => {
  const box = project(
    context,
    `poll: inc dx | mov ah,1 | int 16h | cmp dx,9000 | jb poll | ${EXIT}`,
    `wait 2\nmark\n${TO_THE_END}`,
  );
  const [marked, all] = [await profileOf(box), (await box.run('profile a.reel --json --all')).json()];
  const { clocks } = await probesOf(box);
  // Two ticks of polling, of 262,000 clocks each, came before the mark.
  expect([marked.clocks, all.clocks - clocks < 20_000]).toEqual([clocks, true]);
});

test('compare adds up the routines of one name in several programs', async (context) => {
  const box = scratch({ 'a.reel': `rom dos\nset program new/GO.BAT\n${TO_THE_END}\n` });
  for (const [side, rounds] of Object.entries({ new: 12, old: 10 })) {
    box.write(`${side}/GO.BAT`, 'one\r\ntwo\r\n');
    for (const name of ['one', 'two'])
      build(context, box, `${side}/${name}`, `cli | call leaf | ret | leaf: mov cx,${rounds} | loop $ | ret`);
  }
  /** MOV, the LOOPs that are taken and the one that is not, and RET, in each program. */
  const leaves = (rounds) => 2 * (4 + (rounds - 1) * 17 + 5 + 8);
  const { routines } = (await box.run('compare a.reel --json --other-set program=old/GO.BAT')).json();
  expect(routines.find(({ name }) => name === 'leaf')).toEqual({ name: 'leaf', here: leaves(12), there: leaves(10) });
});

test('it can stop at a line, before a later mark', async (context) => {
  const source = `mov ah,0 | int 16h | call early | mov ah,0 | int 16h | call late | ${EXIT} | early: ret | late: ret`;
  const box = project(context, source, `wait 2\nmark\npress a\nexpect clocks > 0\nmark\npress b\n${TO_THE_END}`);
  const profile = await profileOf(box, ' --to-line 6');
  expect([profile.of('early').calls, profile.of('late')]).toEqual([1, undefined]);
});
