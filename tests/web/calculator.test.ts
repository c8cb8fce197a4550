import { describe, expect, test } from 'vitest';
import { startWithOptions } from '../../cli/web/model/options';
import { binaryFile, GX_STAND_IN, STAND_IN } from '../hp48/support';
import {
  drop,
  failedLines,
  filesOf,
  labels,
  others,
  Profile,
  press,
  probes,
  rom,
  textOf,
  withDropped,
} from './profile';

describe('the calculator', () => {
  const ONE = binaryFile('339200000000000000010');
  const revision = (letter) =>
    Uint8Array.from(STAND_IN, (byte, at) => (at === 0x7fff0 / 2 + 5 ? letter.charCodeAt(0) : byte));

  test('boots from an image that stays out of its reel, and another revision boots another', async () => {
    const profile = new Profile();
    let workspace = await profile.open();
    await expect(workspace.choose(rom('hp48'))).rejects.toThrow(/needs an image .* Drop the file on this page/);
    await drop(workspace, { sx: STAND_IN });
    await drop(workspace, { 'one.48': ONE });
    const text = textOf(workspace);
    expect([probes(workspace).depth, labels(workspace)[0]]).toEqual([1, 'drop of one.48']);
    await drop(workspace, { again: STAND_IN });
    expect(textOf(workspace)).toBe(text);
    await startWithOptions(workspace, { firmware: 'e.rom', revision: 'J' }, filesOf({ 'e.rom': revision('E') }), false);
    expect(textOf(workspace)).toContain('set revision E\n');
    workspace = await profile.reload(workspace);
    await workspace.resume((await others(workspace)).find(({ holdsWork }) => holdsWork));
    expect([textOf(workspace), probes(workspace).depth, workspace.open.document.files.size]).toEqual([text, 1, 0]);
  });

  test('boots either model, and a reel takes the image of the one that it names', async () => {
    const workspace = await withDropped({ sx: STAND_IN });
    await drop(workspace, { 'a.reel': 'rom hp48\nset model g\nexpect depth = 0' });
    expect(workspace.open.problem.message).toMatch(/needs an image of the HP48GX's firmware/);
    await drop(workspace, { gx: GX_STAND_IN });
    expect([workspace.open.run.image.revision, failedLines(workspace)]).toEqual(['R', []]);
    await drop(workspace, { 'b.reel': 'rom hp48\nset model SX' });
    expect(workspace.open.run.image.revision).toBe('J');
    await startWithOptions(workspace, { firmware: 'gx', model: 'SX', blend: '6' }, filesOf({ gx: GX_STAND_IN }), false);
    expect(textOf(workspace)).toMatch(/set model GX\nset revision R\n.*set blend 6/s);
  });

  test('turns down an object that has no room, and the rewound reel is not cut', async () => {
    const workspace = await withDropped({ sx: STAND_IN });
    press(workspace, '1', '2');
    workspace.transport.seek(1);
    const { document } = workspace.open;
    const length = (5 + 80_000).toString(16).padStart(5, '0');
    const string = binaryFile(`C2A20${[...length].reverse().join('')}${'14'.repeat(40_000)}`);
    await expect(drop(workspace, { 'one.48': ONE, 'long.48': string })).rejects.toThrow(
      /^long.48: this string is too large/,
    );
    expect(workspace.open.document).toBe(document);
    await workspace.choose(rom('snipes'));
    await expect(drop(workspace, { 'long.48': string })).rejects.toThrow('too large');
    expect(workspace.open.document.rom).toBe('snipes');
  });

  test('takes the image out of a reel that carries one, and a reel waits for its own revision', async () => {
    const carried = `rom hp48\nset firmware sx.rom\ndata sx.rom ${Buffer.from(STAND_IN).toString('base64')}\nexpect depth = 0\n`;
    const workspace = await withDropped({ 'a.reel': carried });
    expect([workspace.open.download().length < 200, failedLines(workspace)]).toEqual([true, []]);
    await drop(workspace, { 'c.reel': 'rom hp48\nload two.48' });
    await expect(drop(workspace, { 'one.48': ONE })).rejects.toThrow(/^The open reel does not name one.48.*two.48/);
    await drop(workspace, { 'b.reel': 'rom hp48\nset revision e' });
    expect(workspace.open.problem.message).toMatch(/^b.reel needs an image of revision E/);
    await drop(workspace, { 'e.rom': revision('E') });
    expect([workspace.open.document.name, probes(workspace).depth]).toEqual(['b.reel', 0]);
  });
});
