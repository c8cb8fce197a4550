// The browser player: it joins the workspace, which knows what is open, to the views.
import { parseImage } from '../../hardware/hp48sx/saturn/image';
import { ROMS } from '../../roms/list';
import { readServedFirmware, readServedReel } from './fetch-served';
import { openServed } from './model/served-reel';
import { Workspace } from './model/workspace';
import type { Preamble } from './served';
import { BROWSER_STORES } from './storage/browser';
import { listenToActions } from './view/actions';
import { listenToControls } from './view/controls';
import { byId } from './view/dom';
import { guarded, tellOfError, whenActed } from './view/notice';
import { PageView } from './view/page-view';
import { decodePng, preparePictures } from './view/pictures';
import { Speaker } from './view/speaker';

/** A long reel costs more to store, so that is done less often. */
const KEEP_MS = { short: 200, long: 1000 } as const;
const LONG_REEL = 20_000;
const { keyreelRoms = [], keyreelHasReel, keyreelHasFirmware } = globalThis as Preamble;
const workspace = new Workspace({
  roms: [...ROMS, ...keyreelRoms],
  stores: BROWSER_STORES,
  decodePng,
  preparePictures,
});
const view = new PageView(workspace);
const speaker = new Speaker();
const sound = byId<HTMLInputElement>('sound');

/** A user's own ROM may throw anywhere, and the page must go on. */
function frame(now: number): void {
  requestAnimationFrame(frame);
  const { transport } = workspace;
  try {
    transport?.run(now);
    workspace.applyBookmarks();
    speaker.play(
      transport && transport.mode !== 'paused' && sound.checked ? (transport.session.machine.tone?.() ?? 0) : 0,
    );
  } catch (error) {
    if (transport) transport.mode = 'paused';
    tellOfError(error);
  }
  view.draw();
}

function keepOften(): void {
  setTimeout(keepOften, workspace.open.document.text.length < LONG_REEL ? KEEP_MS.short : KEEP_MS.long);
  workspace.keep();
}

function listen(): void {
  listenToActions(workspace);
  listenToControls(workspace);
  sound.checked = workspace.notes.get('sound') !== 'off';
  sound.onchange = () => workspace.notes.set('sound', sound.checked ? 'on' : 'off');
  // A phone may end a hidden page without a word.
  document.addEventListener('visibilitychange', () => document.hidden && workspace.leave());
  addEventListener('pagehide', () => workspace.leave());
  addEventListener('beforeunload', (event) => workspace.leave() || event.preventDefault());
  addEventListener('focus', () => workspace.library.flush());
  // A hidden page gets no frames, so the tone would go on.
  addEventListener('blur', () => speaker.play(0));
  keepOften();
}

async function wake(): Promise<void> {
  await workspace.library.start();
  try {
    if (keyreelHasFirmware) workspace.library.firmware.use([parseImage(await readServedFirmware())]);
    if (keyreelHasReel) await openServed(workspace, BROWSER_STORES.tab, await readServedReel());
  } finally {
    if (!workspace.isAwake) await workspace.wake();
    listen();
    requestAnimationFrame(frame);
  }
}

whenActed(() => {
  if (!workspace.isAwake) return [];
  workspace.keep();
  view.draw(true);
  return workspace.takeRemarks();
});
guarded(wake);
