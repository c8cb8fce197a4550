import { describe, expect, test } from 'vitest';
import { encodePng } from '../../cli/images/png';
import { addExpectation } from '../../cli/web/model/expectations';
import { drop, failedLines, openWorkspace, probes, ROOM, SHORT_LEVELS, withDropped } from './profile';

describe('dropped files', () => {
  const FRAMES = 'rom move\nexpect frame a/shot.png\nexpect frame b/shot.png';

  test('go by their folders, may come later, and do not outlast their reel', async () => {
    const workspace = await openWorkspace();
    const shot = encodePng(workspace.transport.session.machine.picture());
    await drop(workspace, { 'r.reel': FRAMES, 'a/shot.png': shot });
    expect(failedLines(workspace)).toEqual([3]);
    await drop(workspace, { 'b/shot.png': shot });
    expect([failedLines(workspace), workspace.open.document.holdsWork]).toEqual([[], false]);
    await drop(workspace, { 'r.reel': FRAMES });
    expect(failedLines(workspace)).toEqual([2, 3]);
    await expect(drop(workspace, { 'shot.png': shot })).rejects.toThrow('could be a/shot.png or b/shot.png');
  });

  test('may be a golden that a typed expectation names', async () => {
    const workspace = await openWorkspace();
    addExpectation(workspace.open, 'frame start.png');
    expect(failedLines(workspace)).toHaveLength(1);
    await drop(workspace, { 'start.png': encodePng(workspace.transport.session.machine.picture()) });
    expect(failedLines(workspace)).toEqual([]);
  });

  test('are asked for one at a time by a reel that is open as text, which takes no bad one', async () => {
    const save =
      '{"format":"keyreel move save","version":1,"level":1,"solved":0,"keys":[25,35,34,36,31,32,33,55,52],"saved":null}';
    const workspace = await withDropped({ 'a.reel': 'rom move\nset levels a.xsb\nset save s.json' });
    expect(workspace.open.problem.message).toMatch(/^a.reel:2: .*a.xsb.*\. Drop the file on this page\.$/);
    await expect(drop(workspace, { 'a.xsb': 'no level' })).rejects.toThrow(/a.xsb/);
    await drop(workspace, { 'a.xsb': ROOM });
    expect(workspace.open.problem.message).toContain('s.json');
    await drop(workspace, { 's.json': save });
    expect(probes(workspace).loaded).toBe(1);
  });

  test('that fit one place go by their depth, and a name that only ends alike does not fit', async () => {
    const workspace = await withDropped({ 'a.reel': 'rom move\nset levels room.xsb\n' });
    await expect(drop(workspace, { 'p/room.xsb': ROOM, 'q/room.xsb': ROOM })).rejects.toThrow(
      'p/room.xsb or q/room.xsb could be',
    );
    await drop(workspace, { 'p/old/room.xsb': SHORT_LEVELS, 'p/room.xsb': ROOM });
    expect(probes(workspace).loaded).toBe(1);
    await drop(workspace, { 'bedroom.xsb': SHORT_LEVELS });
    expect(workspace.open.document.name).toBe('bedroom.xsb');
  });

  test('may be several reels, each of which can be opened', async () => {
    const workspace = await withDropped({ 'a.reel': 'rom move', 'b.reel': 'rom snipes' });
    workspace.offers.get('b.reel')();
    expect(workspace.open.document.rom).toBe('snipes');
  });

  test('a collection whose first level is broken starts on the next, and one with no other is named', async () => {
    const broken = '#####\n#@$$.#\n#####\n';
    const workspace = await withDropped({ 'a.xsb': `${broken}\n${SHORT_LEVELS}` });
    expect(probes(workspace).level).toBe(2);
    await expect(drop(workspace, { 'b.xsb': broken })).rejects.toThrow(/^b.xsb:/);
  });
});
