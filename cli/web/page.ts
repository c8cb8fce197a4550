// The browser player: it joins the desk, which knows what is open, to the views. It knows no game by name.
import { InputError } from '../../hardware/rig/base/input-error';
import { ROMS } from '../../roms/list';
import { BLOBS, decodePng, notesIn, preparePictures } from './browser-storage';
import { readDropped, readPicked, readServed } from './intake';
import { Archive } from './model/archive';
import type { Deck } from './model/deck';
import { Desk } from './model/desk';
import type { Files } from './model/document';
import { Inbox } from './model/inbox';
import type { Preamble } from './served';
import { listenToControls } from './view/controls';
import { byId, download, element } from './view/dom';
import { Inspector } from './view/inspector';
import { showKeys } from './view/keypad';
import { guarded, tell, whenActed } from './view/notice';
import { chosenOptions, showOptions } from './view/options-form';
import { showRecent } from './view/recent';
import { ReelPanel } from './view/reel-panel';
import { drawScreen } from './view/screen';
import { Speaker } from './view/speaker';

const KEEP_MS = 1000;
const { keyreelRoms = [], keyreelHasReel } = globalThis as Preamble;
const roms = [...ROMS, ...keyreelRoms];
const archive = new Archive(
  notesIn(() => localStorage),
  BLOBS,
);
const tab = notesIn(() => sessionStorage);
const desk = new Desk({
  roms,
  archive,
  tab,
  surroundings: { decodePng, variables: new Map() },
  prepare: preparePictures,
});
const inbox = new Inbox(desk);
const speaker = new Speaker();
const sound = byId<HTMLInputElement>('sound');
let views: { readonly deck: Deck; readonly inspector: Inspector; readonly reel: ReelPanel } | undefined;
/** What the page showed when it was last drawn. */
let drawn: readonly unknown[] = [];

function showDocument(): void {
  const { deck, draft } = desk;
  const { rom, document: open } = draft;
  views = { deck, inspector: new Inspector(deck), reel: new ReelPanel(deck) };
  for (const button of byId('games').children) button.ariaPressed = String(button.textContent === rom.name);
  document.title = `${open.name} - keyreel`;
  byId('sound-label').hidden = !deck.session.machine.tone;
  showOptions(rom, open.chosen);
  showKeys(deck);
  byId('stage').focus({ preventScroll: true });
  scrollTo(0, 0);
}

function draw(): void {
  const { deck } = desk;
  if (views?.deck !== deck) showDocument();
  const { timeline, take } = deck.draft;
  const { clientWidth, clientHeight } = byId('stage');
  const showing = [timeline, take, deck.mode, timeline.tick, clientWidth, clientHeight, devicePixelRatio];
  if (showing.some((part, at) => part !== drawn[at])) {
    drawScreen(deck.session.machine);
    views?.inspector.update();
    views?.reel.update();
  }
  drawn = showing;
  byId('refused').hidden = !archive.isRefused;
}

function frame(now: number): void {
  requestAnimationFrame(frame);
  const { deck } = desk;
  try {
    deck.run(now);
    desk.applyBookmarks();
  } catch (error) {
    deck.mode = 'paused';
    tell((error as Error).message, true);
    if (!(error instanceof InputError)) throw error;
  }
  speaker.play(deck.mode !== 'paused' && sound.checked ? (deck.session.machine.tone?.() ?? 0) : 0);
  draw();
}

async function take(arriving: Promise<Files>): Promise<void> {
  const files = await arriving;
  await archive.withFiles(files, () => inbox.drop(files));
}

function onSubmit(id: string, action: () => unknown, place?: string): void {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    guarded(action, place);
  };
}

/** A replay goes on while the picture is being encoded, so the name is made first. */
function downloadPicture(): void {
  const name = `${desk.draft.document.name.replace(/\.\w+$/, '')}-${desk.draft.timeline.tick}.png`;
  drawScreen(desk.deck.session.machine);
  byId<HTMLCanvasElement>('screen').toBlob((png) => png && download(name, png));
}

function downloadReel(): void {
  desk.deck.pause();
  desk.draft.finish();
  const { document: open } = desk.draft;
  const name = /\.reel$/i.test(open.name) ? open.name : `${open.name.replace(/\.\w+$/, '')}.reel`;
  download(name, new Blob([open.text], { type: 'application/octet-stream' }));
  open.isChanged = false;
}

function paused(change: () => void): void {
  desk.deck.pause();
  change();
}

const CLICKS: Readonly<Record<string, () => void>> = {
  'to-start': () => desk.deck.seek(0),
  back: () => desk.deck.seek(desk.draft.timeline.tick - 1),
  toggle: () => desk.deck.toggle(),
  forward: () => desk.deck.stepForward(),
  'to-end': () => desk.deck.seek(desk.draft.timeline.end),
  undo: () => paused(() => desk.draft.undo()),
  revert: () => paused(() => desk.draft.revert()),
  redo: () => paused(() => desk.draft.redo()),
  hint: () => tell(desk.deck.hint()),
  again: () => desk.startAgain(),
  open: () => byId('files').click(),
  'open-folder': () => byId('folder').click(),
  'save-reel': downloadReel,
  'save-png': downloadPicture,
};

function listen(): void {
  for (const [id, action] of Object.entries(CLICKS)) byId(id).onclick = () => guarded(action);

  byId('scrub').oninput = () => desk.deck.seek(byId<HTMLInputElement>('scrub').valueAsNumber);
  const newGame = async (): Promise<void> => {
    const fresh = byId<HTMLInputElement>('fresh');
    const { chosen, picked } = chosenOptions();
    const files = new Map([...desk.files(), ...(await readPicked(picked))]);
    const request = { chosen, files, isNew: true, ignoresSaves: fresh.checked };
    await archive.withFiles(files, () => desk.startGame(desk.draft.rom, request));
  };
  onSubmit('options', newGame, 'options-notice');
  const condition = byId<HTMLInputElement>('condition');
  const expectTyped = (): void => {
    desk.draft.expect(condition.value);
    condition.value = '';
    byId('stage').focus({ preventScroll: true });
  };
  onSubmit('expect', () => paused(expectTyped), 'expect-notice');
  for (const picker of ['files', 'folder'].map(byId<HTMLInputElement>)) {
    picker.onchange = () => {
      const picked = [...(picker.files ?? [])];
      picker.value = '';
      if (picked.length > 0) guarded(() => take(readPicked(picked)));
    };
  }
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    const { dataTransfer } = event;
    if (dataTransfer?.types.includes('Files')) guarded(() => take(readDropped(dataTransfer)));
  });
  sound.checked = archive.notes.get('sound') !== 'off';
  sound.onchange = () => archive.note('sound', sound.checked ? 'on' : 'off');
  addEventListener('pagehide', () => desk.keep());
  addEventListener('beforeunload', (event) => {
    desk.keep();
    if (archive.isRefused && desk.draft.document.isChanged) event.preventDefault();
  });
  // A hidden page gets no frames, so the tone would go on.
  addEventListener('blur', () => speaker.play(0));
  setInterval(() => desk.keep(), KEEP_MS);
  listenToControls(() => desk.deck);
}

/** A reload keeps what the tab had made of the reel, unless the reel has changed on disk. */
async function openServed(): Promise<void> {
  const { path, files, variables, digest } = await readServed();
  for (const variable of variables) desk.parts.surroundings.variables.set(variable, files.get(variable) as Uint8Array);
  if (tab.get('served') === digest) return desk.wake();
  inbox.openReel(path, new Map([...files].filter(([name]) => !variables.includes(name))));
  tab.set('served', digest);
}

async function start(): Promise<void> {
  for (const rom of roms) {
    const onclick = (): unknown => guarded(() => desk.choose(rom));
    byId('games').append(element('button', { type: 'button', title: rom.summary, onclick }, rom.name));
  }
  whenActed(() => {
    if (!desk.deck) return '';
    desk.keep();
    draw();
    showRecent(desk, inbox);
    return desk.takeRemarks().join('\n');
  });
  if (keyreelHasReel) await guarded(openServed);
  if (!desk.deck) await guarded(() => desk.wake(), undefined, true);
  listen();
  requestAnimationFrame(frame);
}

start();
