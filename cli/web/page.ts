// The browser player: it joins the workspace, which knows what is open, to the views.
import { parseImage } from '../../hardware/hp48sx/image';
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

const SHORTEST_KEEP_MS = 200;
/** A long reel costs more to store, so that is done less often. A page that closes stores it at once. */
const CHARACTERS_A_KEEP_MS = 50;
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

let keepAt = 0;

/** It also brings the text of a reel that is being recorded up to date. */
function keepIfDue(now: number): void {
  if (now < keepAt) return;
  keepAt = now + Math.max(SHORTEST_KEEP_MS, workspace.open.document.text.length / CHARACTERS_A_KEEP_MS);
  workspace.keep();
}

/** A user's own ROM may throw anywhere, and the page must go on. */
function frame(now: number): void {
  requestAnimationFrame(frame);
  const { transport } = workspace;
  try {
    transport?.run(now);
    workspace.applyBookmarks();
    keepIfDue(now);
    speaker.play(
      transport && transport.mode !== 'paused' && sound.checked ? (transport.session.machine.tone?.() ?? 0) : 0,
    );
  } catch (error) {
    if (transport) transport.mode = 'paused';
    tellOfError(error);
  }
  view.draw(now);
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
  view.draw();
  return workspace.takeRemarks();
});
guarded(wake);
