// Both players, on a machine that changes its mode as it runs.
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { Canvas } from '../../cli/terminal/canvas';
import { RowScroll } from '../../cli/terminal/row-scroll';
import { viewOf } from '../../cli/terminal/screen-view';
import { InputQueue } from '../../hardware/rig/live/input-queue';
import { boot } from '../../hardware/rig/live/store';
import { scratch } from '../support/cli';
import modes from '../support/modes-rom';
import { ROOT } from '../support/needs';
import { openShell, PATIENCE } from '../support/tmux';
import { boxOf, choose, click, closeAll, openPage, pick, probe, read, serve, textOf } from '../web/pages';
import { drop, Profile } from '../web/profile';

const MODULE = join(ROOT, 'tests/support/modes-rom.ts');
const sessionIn = (text) => boot(modes, [{ name: 'modes', text, source: 'test' }]);

afterAll(closeAll);

test('a point that waited through a change of mode is given within the new range', () => {
  const session = sessionIn('640x480,320x200');
  const queue = new InputQueue(true, session);
  queue.tap(['a']);
  queue.point(600, 100);
  const inputs = [0, 1, 2].flatMap(() => [queue.take(), session.step(1)][0]);
  expect(inputs.at(-1)).toEqual({ kind: 'point', x: 319, y: 100 });
});

describe('the refreshes within a tick', () => {
  const middleOf = ({ pixels }) => pixels[100 * 320 + 160];

  async function playing(reel) {
    const workspace = await new Profile([modes]).open();
    await drop(workspace, { 'a.reel': `rom modes\nset modes 320x200\n${reel}` });
    workspace.transport.seek(0);
    workspace.transport.toggle();
    return workspace.transport;
  }

  test.each([
    ['live play', ''],
    ['a replay', 'wait 500'],
  ])('are each shown in turn in %s, in the same few pixels', async (_, reel) => {
    const transport = await playing(reel);
    const [seen, buffers] = [[], new Set()];
    for (let now = 0; now < 5000; now += 4) {
      transport.run(now);
      const { refresh } = transport;
      if (refresh && middleOf(refresh) !== seen.at(-1)) seen.push(middleOf(refresh));
      if (refresh) buffers.add(refresh.pixels);
    }
    expect(seen.length).toBeGreaterThan(350);
    expect(seen).toEqual(seen.map((_, at) => 1 + ((at + 1) % 255)));
    expect(buffers.size).toBe(5);
    expect(transport.machine.listener).toBeUndefined();
  });

  test('are not shown after a pause, nor taken while catching up', async () => {
    const transport = await playing('wait 500');
    for (const now of [0, 60]) transport.run(now);
    expect(transport.refresh).toBeDefined();
    transport.toggle();
    transport.toggle();
    expect(transport.refresh).toBeUndefined();
    const picture = vi.spyOn(transport.machine, 'picture');
    transport.run(260);
    expect([transport.session.tick, picture.mock.calls.length, transport.refresh]).toEqual([4, 0, undefined]);
  });
});

describe('the terminal', () => {
  test.each(['320x200', '640x200', '800x600', '8x1'])('gives %s the shape of the tube, in all the room', (mode) => {
    const sizeIn = (...room) => {
      const { columns, rows } = viewOf(sessionIn(mode), ...room);
      return [columns, rows];
    };
    expect([sizeIn(80, 23), sizeIn(80, 60)]).toEqual([
      [61, 23],
      [80, 30],
    ]);
  });

  test('draws two colours to a character, or dots without colour', () => {
    const drawn = (depth) => {
      const canvas = new Canvas(8, 3, depth);
      viewOf(sessionIn('16x12'), 8, 3).draw(canvas, 0, 0);
      return canvas.changesFrom(undefined);
    };
    expect(drawn('true')).toContain('\x1b[38;2;0;0;0;48;2;0;3;127m▀▀▀▀');
    expect(drawn('none')).toContain('\x1b[2;3H⣿⣿⣿⣿');
  });

  test('follows the cursor of a tall text screen, or else new lettering', () => {
    const scroll = new RowScroll();
    const offsetFor = (letterRow, cursor) => {
      const characters = Array(50).fill(' ').with(letterRow, 'a');
      scroll.follow({ characters, columns: 1, rows: 50, cursor }, 24);
      return scroll.offset;
    };
    expect([offsetFor(0, 0), offsetFor(0, 30), offsetFor(10, 30), offsetFor(49, 30), offsetFor(48, 3)]).toEqual([
      0, 7, 7, 26, 3,
    ]);
  });

  test('goes between text and graphics in 80x24, and the mouse points at pixels', async (context) => {
    const box = scratch();
    const shell = await openShell(context, box, { columns: 80, rows: 24 });
    shell.run(`keyreel play modes --rom-module ${MODULE} --modes 'text*40,320x200' --record a.reel`);
    await shell.see('Some text');
    await shell.see(/▀{20}/);
    shell.click(9 + 30, 11);
    await vi.waitFor(() => expect(box.read('a.reel')).toMatch(/160 100/), PATIENCE);
    await shell.quit();
    expect(box.spawn(['test', '--rom-module', MODULE]).status).toBe(0);
  });
});

test('the page keeps one tube through every mode, and the pointer spans it', async (context) => {
  const page = await openPage(context, { address: await serve(['--rom-module', MODULE]) });
  await choose(page, 'modes');
  await pick(page, { 'a.reel': 'rom modes\nset modes text,8x1,640x200,320x200\nwait 3' });
  await textOf(page, '#name').toContain('a');
  await click(page, '#to-end');
  const tube = await boxOf(page, '#screen');
  expect(tube.width / tube.height).toBeCloseTo(4 / 3, 2);
  for (const _ of [2, 1, 0]) {
    await click(page, '#back');
    expect(await boxOf(page, '#screen')).toEqual(tube);
  }
  await click(page, '#to-end');
  expect(await read(page, '#screen', 'width')).toBe(320);
  await click(page, '#toggle');
  await page.mouse.move(tube.x + 0.752 * tube.width, tube.y + 0.252 * tube.height);
  await probe(page, 'point').toBe('240,50');
});
