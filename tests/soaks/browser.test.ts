import { join } from 'node:path';
import { afterAll, test } from 'vitest';
import { findReels } from '../../cli/host/folders';
import { besideReel } from '../../cli/host/paths';
import { loadReel } from '../../cli/reels/reels';
import { Playback } from '../../hardware/rig/judge/playback';
import { ROMS } from '../../roms/list';
import { quietContext } from '../support/cli';
import { ROOT } from '../support/needs';
import { closeAll, openPage, textOf, upload } from '../web/pages';

afterAll(closeAll);

test('every bundled reel gives the same digests in the browser', async (context) => {
  const page = await openPage(context);
  for (const path of findReels([join(ROOT, 'tests/reels')])) {
    const { reel, host } = loadReel(quietContext(), path, ROMS);
    const named = new Set();
    const playback = new Playback(reel, {
      ...host,
      read: (name) => named.add(besideReel(path, name)) && host.read(name),
    });
    playback.runTo();
    await page.evaluate(() => document.getElementById('verdict').replaceChildren());
    await upload(page, path, ...named);
    await textOf(page, '#verdict').toMatch(/\d held/);
    await page.evaluate(() => document.getElementById('to-end').click());
    await textOf(page, '#digests').toBe(Object.values(playback.session.digests()).join(' '));
  }
}, 300_000);
