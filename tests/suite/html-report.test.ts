import { expect, test } from 'vitest';
import { comOf } from '../dos/support';
import { CLI, scratch } from '../support/cli';

/** Its third tick throws. `broken` is what it does to itself first. */
const romWith = (broken = '') => `import { defineRom, pc } from '${CLI.replace('keyreel.cjs', 'library.js')}';
const fail = () => { throw new Error('again'); };
export default defineRom({ name: 'fragile', machine: pc, options: {}, controls: [],
  probes: { ticks: { help: '', read: ({ state }) => state.ticks }, mood: { help: '', read: ({ state }) => state.mood() } },
  boot: (machine) => {
    const state = { ticks: 0, mood: () => 'calm' };
    machine.vga.print(0, 0, 'Last words', 0x07);
    const tick = () => {
      if (++state.ticks < 3) return;
      ${broken};
      throw new RangeError('<b>too far');
    };
    return { state, stateful: [], describe: () => 0, tick };
  } });`;
const CRASHING = 'rom fragile\nwait 1\nwait 5\nwait 7';
const PICTURE = 'src="data:image/png';

async function reportOf(files, flags = '') {
  const box = scratch(files);
  const { status, stdout } = await box.run(`test --reporter html ${flags}`.trim());
  return { box, status, html: stdout };
}

test.each(['', '--update'])('warnings are shown as text, whether or not their reel passed: test %s', async (flags) => {
  const { box, html } = await reportOf(
    {
      'a.reel': 'rom move\npin <i>.xsb 0123456789abcdef\nexpect moves = 0',
      'b.reel': 'rom gfpoken\nset preferences b.txt\nexpect no text "a"\nexpect text "nowhere"',
      'b.txt': 'nonsense',
    },
    flags,
  );
  expect(html).toMatch(
    /a.reel <b>it passed, with 1 warning.*a.reel:2: warning: this pin checks nothing: &#34;&#60;i&#62;/,
  );
  expect(html).toMatch(/b.reel <b>an expectation failed.*b.txt: warning: expected a line/);
  for (const reporter of ['junit', 'json'])
    expect((await box.run(`test --reporter ${reporter}`)).stdout.match(/: warning: /g)).toHaveLength(2);
});

test.each([
  ['rom move\npress nothing', '', 'keyreel test a.reel'],
  ['rom move\nset levels gone.xsb', '--max-ticks 9', 'keyreel test a.reel --max-ticks 9'],
  ['rom move\nexpect frame a.doc', '--update', 'keyreel test a.reel --update'],
])('%j could not be run, and is to be put right and tried again', async (reel, flags, command) => {
  const { status, html } = await reportOf({ 'a.reel': reel }, flags);
  expect(status).toBe(2);
  expect(html).toMatch(
    new RegExp(`(<p>a.reel:2: |<h3>Line 2,).*Next: put that right, then run <code>(npx )?${command}</code>`),
  );
});

test('a reel that asks for what is not simulated is to be shrunk, which works', async (context) => {
  const { box, html } = await reportOf({
    'a.reel': 'rom dos\nset program A.COM\npress a b\nwait 5',
    'A.COM': comOf(context, 'mov ah,8 | int 21h | mov ax,6Ah | int 10h'),
  });
  expect(html).toMatch(/not simulated.*Next: <code>(npx )?keyreel shrink a.reel</s);
  expect((await box.run('shrink a.reel')).status).toBe(0);
});

test.each(['', '--update', '--jobs 2'])(
  "a ROM's crash has its lines, picture, probes and stack: test %s",
  async (flags) => {
    const files = { 'rom.mjs': romWith(), 'a.reel': CRASHING, 'b.reel': CRASHING };
    const { status, html } = await reportOf(files, `--rom-module rom.mjs ${flags}`);
    expect(status).toBe(70);
    for (const part of [
      'Line 3, tick 2</h3><p>crashed: RangeError: &#60;b&#62;too far',
      '<i>2</i>wait 1</span><span class="failing"><i>3</i>wait 5</span></pre>',
      PICTURE,
      'ticks <b>3</b>',
      'Last words',
      'rom.mjs:11',
      'keyreel shrink a.reel',
    ])
      expect(html).toContain(part);
  },
);

test.each([
  ['state.mood = fail', 'calm'],
  ['state.mood = () => fail', 'calm'],
  ['machine.picture = fail', PICTURE],
  ['machine.picture = () => ({ pixels: null })', PICTURE],
  ['machine.text = fail', 'Last words'],
])('after %s, only that is missing', async (broken, missing) => {
  const { status, html } = await reportOf({ 'rom.mjs': romWith(broken), 'a.reel': CRASHING }, '--rom-module rom.mjs');
  const parts = ['too far', 'class="failing"', 'ticks <b>3', 'calm', PICTURE, 'Last words'];
  expect([status, parts.filter((part) => !html.includes(part))]).toEqual([70, [missing]]);
});

test('a ROM that throws as it boots has its lines, and no picture', async () => {
  const rom = romWith().replace('const state =', 'fail(); const state =');
  const { html } = await reportOf({ 'rom.mjs': rom, 'a.reel': CRASHING }, '--rom-module rom.mjs');
  expect(html).toContain('<span class="failing"><i>1</i>rom fragile');
  expect(html).not.toContain(PICTURE);
});
