import { describe, expect, test } from 'vitest';
import { CycleMeter } from '../../hardware/hp48sx/boards/cycle-meter';
import { boot } from '../../roms/library';
import { assemble, run } from '../dos/support';
import { imageOf, ownImage, playOn, STAND_IN } from '../hp48/support';
import { USUAL_MAP } from '../hp48sx/saturn-support';
import { expectRefusal } from '../support/cli';
import { reelOf } from '../support/rig';
import { EXIT, project, TO_THE_END } from './support';

/** By Intel's table for the 8086, a LOOP that is taken. */
const LOOP = 17;
const work = (rounds) => `mov cx,${rounds} | loop $`;

function clocksOf(context, source, body) {
  const { program, failures } = run(body, { 'A.COM': assemble(context, source) });
  expect(failures).toEqual([]);
  return program.bios.waitMeter.clocks;
}

const OWN_HANDLER = `mov dx,handler | mov ax,2509h | int 21h | jmp idle
  handler: push ax | in al,60h | mov [cs:key],al | mov al,20h | out 20h,al | pop ax | iret | key: db 0`;

describe('for dos, clocks', () => {
  test.for([
    ['INT 16h', 'mov ah,0 | int 16h'],
    ["DOS's read", 'mov ah,8 | int 21h'],
    ["DOS's line", 'mov word [900h],9 | mov dx,900h | mov ah,0Ah | int 21h'],
    ['polling INT 16h', 'again: mov ah,1 | int 16h | jz again'],
    ['polling with a counter', 'again: inc word [900h] | mov ah,1 | int 16h | jz again'],
    ['polling with HLT', 'again: mov ah,1 | int 16h | jnz got | hlt | jmp again | got:'],
    ["polling DOS's status", 'again: mov ah,0Bh | int 21h | or al,al | jz again'],
    ["polling DOS's direct input", 'again: mov ah,6 | mov dl,0FFh | int 21h | jz again'],
    ['HLT with a handler of its own', `${OWN_HANDLER} | idle: hlt | cmp byte [key],0 | je idle`],
  ])('do not depend on how long it waits by %s, and count each clock of its work', ([, wait], context) => {
    const after = (rounds, ticks) =>
      clocksOf(
        context,
        `${wait} | ${work(rounds)} | ${EXIT}`,
        `wait ${ticks}\npress enter\n${TO_THE_END}\nwait ${ticks}`,
      );
    const clocks = after(1000, 3);
    expect(clocks).toBeLessThan(1000 * LOOP + 8000);
    expect(after(1000, 70)).toBe(clocks);
    expect(after(1001, 70)).toBe(clocks + LOOP);
  });

  test.for([
    ['a long loop that changes nothing', `again: ${work(90)} | mov ah,1 | int 16h | jz again`],
    ['a flag that its own handler sets', `${OWN_HANDLER} | idle: cmp byte [key],0 | je idle`],
  ])('stand all but still while it waits in %s', ([, wait], context) => {
    expect(clocksOf(context, wait, 'wait 40\nmark\nwait 40')).toBeLessThan(262_000);
  });

  test.for([
    ['ends', EXIT],
    ['prints', 'mov ah,2 | int 21h | jmp again'],
    ['blocks', 'mov ah,0 | int 16h'],
  ])('count work that looks for a key as it goes, once it %s with none', ([, end], context) => {
    const source = `mov dx,3000 | step: ${work(20)} | mov ah,1 | int 16h | dec dx | jnz step | ${end} | again: mov ah,1 | int 16h | jmp again`;
    expect(clocksOf(context, source, 'wait 20')).toBeGreaterThan(3000 * 20 * LOOP);
  });

  test('count work between polls that are far apart, and a wait for the timer', (context) => {
    const tick = 262_000;
    expect(
      clocksOf(context, `again: inc dx | ${work(200)} | mov ah,1 | int 16h | jmp again`, 'wait 10'),
    ).toBeGreaterThan(9.9 * tick);
    expect(clocksOf(context, 'again: hlt | jmp again', 'wait 10')).toBeGreaterThan(9.9 * tick);
  });

  test('start again at each mark, also within a wait', (context) => {
    const source = `${work(9000)} | again: inc dx | mov ah,1 | int 16h | jz again | ${work(100)} | ${EXIT}`;
    const body = `wait 3\nexpect clocks > 150000\nmark\nexpect clocks = 0\nwait 3\nexpect clocks = 0\npress a\n${TO_THE_END}`;
    expect(clocksOf(context, source, body)).toBeLessThan(100 * LOOP + 3000);
  });

  test('of a boot sector stop at its last instruction', async (context) => {
    const clocksAfter = (rounds) => {
      const sector = assemble(context, `${work(rounds)} | cli | hlt | times 510-($-$$) db 0 | dw 0AA55h`);
      return run('wait 3', { 'a.img': sector }).program.bios.waitMeter.clocks;
    };
    expect([clocksAfter(1000) < 19_000, clocksAfter(1001) - clocksAfter(1000)]).toEqual([true, LOOP]);
  });
});

describe('for hp48, clocks', () => {
  const cyclesOf = (image, body, files) => playOn(image, body, files).session.probes().clocks;

  test('count the cycles awake since the mark', () => {
    const pressed = (keys, ticks) =>
      cyclesOf(STAND_IN, `press 1\nwait 60\nmark\nwait ${ticks}\npress 1*${keys}\nwait 60\nwait ${ticks}`);
    // The stand-in counts 9000h down for each key, in two instructions.
    expect(pressed(1, 1)).toBeGreaterThan(0x9000 * 10);
    expect([pressed(1, 500), Math.round(pressed(3, 1) / pressed(1, 1))]).toEqual([pressed(1, 1), 3]);
    expect(cyclesOf(STAND_IN, 'wait 9')).toBe(0);
  });

  test('count all of a tick for a program that never sleeps', () => {
    const busy = ownImage(`${USUAL_MAP} again: 6 jump3(again)`);
    expect(Math.abs(cyclesOf(busy, 'set start cold\nwait 2\nmark\nwait 64') - 244 * 8192)).toBeLessThan(30);
  });

  test("leave out the firmware's blinking at a prompt, and not a program's WAIT", (context) => {
    const ran = (source, seconds) =>
      cyclesOf(imageOf(context), `load a.rpl\npress eval\nwait 5s\nmark\nwait ${seconds}s`, { 'a.rpl': source });
    expect(ran('\\<< "a" "" INPUT \\>>', 9)).toBe(0);
    expect(ran('\\<< 20 WAIT \\>>', 2)).toBeGreaterThan(3_900_000);
  });
});

test('mark is refused with no processor, and with words after it', () => {
  expect(() => reelOf('rom snipes\nmark')).toThrow(/test\.reel:2: this ROM has no processor/);
  expect(() => reelOf('rom dos\nmark here')).toThrow(/nothing after mark/);
});

test('a mark changes no digest, and is kept by snapshots and by the reel of a game', () => {
  const [plain, marked] = [boot('dos'), boot('dos', {}, { record: true })];
  plain.step(9).press('right').step(9);
  const before = marked.step(9).snapshot();
  marked.mark().press('right').step(9);
  expect([marked.digests(), marked.probe('clocks') < plain.probe('clocks')]).toEqual([plain.digests(), true]);
  expect(marked.reel()).toMatch(/\nmark\n/);
  marked.restore(before);
  expect(marked.press('right').step(9).probe('clocks')).toBe(plain.probe('clocks'));
});

test('too many clocks lead to the profile, and cannot be shrunk', async (context) => {
  const box = project(context, `${work(9000)} | ${EXIT}`, `${TO_THE_END}\nexpect clocks < 50000`);
  expect((await box.run('test')).stdout).toContain('debug: keyreel profile a.reel --to-line 4');
  expectRefusal(await box.run('shrink a.reel'), /a\.reel:4: a count of clocks cannot be shrunk/);
});

test('for hp48, a long time awake is work though no key began it, and a short one is not', () => {
  const awake = (slices) => {
    const meter = new CycleMeter();
    meter.noteSleep(true);
    for (let left = slices; left > 0; left--) meter.noteRun(10_000);
    meter.noteSleep(true);
    return meter.cycles;
  };
  expect([awake(10), awake(100)]).toEqual([0, 1_000_000]);
});

test('for hp48, a program that an alarm runs is work', (context) => {
  const source = '\\<< DATE TIME .0005 HMS+ \\<< 1 99999 START NEXT \\>> 3 \\->LIST STOALARM \\>>';
  const body = 'load a.rpl\npress eval\nwait 3s\nmark\nwait 9s';
  // It is busy for the last six seconds or more, at two million cycles a second.
  expect(playOn(imageOf(context), body, { 'a.rpl': source }).session.probes().clocks).toBeGreaterThan(10_000_000);
});

test.for([
  [
    'one long instruction',
    'push 5000h | pop es | again: inc dx | xor di,di | mov cx,20000 | rep stosw | mov ah,1 | int 16h | jz again',
  ],
  ['a few dozen', `again: inc dx | ${work(60)} | mov ah,1 | int 16h | jz again`],
])('%s between polls is work, even if a key ends it', ([, source], context) => {
  expect(clocksOf(context, `${source} | ${EXIT}`, `wait 10\npress a\n${TO_THE_END}`)).toBeGreaterThan(9 * 262_000);
});

test('a handler that never goes back to a blocked read is at work', (context) => {
  const source = 'mov dx,tick | mov ax,251Ch | int 21h | mov ah,0 | int 16h | tick: inc ax | jmp tick';
  expect(clocksOf(context, source, 'wait 10')).toBeGreaterThan(8 * 262_000);
});
