import { readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { prepareWriteBack } from '../../cli/games/dos/write-back';
import { loadReel } from '../../cli/host/reels';
import { Playback } from '../../hardware/rig/playback';
import { dos } from '../../roms/dos/rom';
import { scratch } from '../support/cli';
import { assemble } from './support';

/** Gives the function that writes back, once the batch file has run. */
function runBatch(box, batch) {
  box.write('c/go.bat', batch);
  box.write('a.reel', 'rom dos\nset program c/go.bat\nwait until exit = 0 within 5s');
  for (const name of readdirSync(box.path('c'))) utimesSync(box.path(`c/${name}`), 1, 1);
  const { reel, host } = loadReel(box.path('a.reel'), [dos]);
  const playback = new Playback(reel, host);
  const writeBack = prepareWriteBack(playback.session.program);
  playback.runTo();
  return writeBack;
}

test('new folders, changed files and renamed ones all reach the host', (context) => {
  const source = `mov ah,39h | mov dx,d | int 21h | mov ah,56h | mov dx,a | mov di,b | int 21h | ret
    d: db 'SUB',0 | a: db 'OLD.TXT',0 | b: db 'SUB/NEW.TXT',0`;
  const box = scratch({ 'c/move.com': assemble(context, source), 'c/old.txt': 'old', 'c/Log.txt': 'a' });
  runBatch(box, 'move\necho b>> log.txt')();
  expect([box.read('c/SUB/NEW.TXT'), box.read('c/Log.txt'), box.has('c/old.txt')]).toEqual(['old', 'ab\r\n', false]);
});

test('a file that has changed meanwhile, or that lies behind a link, is left alone, and nothing is lost', () => {
  const box = scratch({ 'c/a.txt': 'first', secret: 'outside' });
  symlinkSync('../secret', box.path('c/link'));
  const writeBack = runBatch(box, 'echo ours> a.txt\necho ours> link');
  box.write('c/a.txt', 'theirs');
  utimesSync(box.path('c/a.txt'), 4e9, 4e9);
  expect(writeBack).toThrow(/a.txt: it has changed since the program started/);
  const spare = readdirSync(box.path('c')).find((name) => name.startsWith('A.TXT.'));
  expect([box.read('c/a.txt'), box.read(`c/${spare}`), box.read('secret')]).toEqual(['theirs', 'ours\r\n', 'outside']);
});
