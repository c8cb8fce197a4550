// The browser player. It knows no game: all that it shows comes from the list of ROMs.
import { InputError, inFile } from '../../hardware/rig/input-error';
import { missAtOnce } from '../../hardware/rig/judge';
import { type Setting, warningsOf } from '../../hardware/rig/options';
import { fileReader, NO_DATA } from '../../hardware/rig/playback';
import { STATEMENTS } from '../../hardware/rig/reel/statement';
import type { Rom } from '../../hardware/rig/rom';
import { ROMS } from '../../roms/list';
import { liveDefaults } from '../live/defaults';
import { bindingsOf } from '../live/host-keys';
import { boot, Store } from '../live/store';
import { followHint } from '../live/turns';
import { listenToControls } from './controls';
import { Deck } from './deck';
import { byId, download, element, setText } from './dom';
import { DroppedFiles } from './dropped-files';
import { Inspector } from './inspector';
import { showKeypad } from './keypad';
import { LOCAL_SHELF } from './local-shelf';
import { chosenSettings, showOptions } from './options-form';
import { drawScreen } from './screen';
import { Speaker } from './speaker';
import { Timeline } from './timeline';

const SAVE_MS = 1000;

const files = new DroppedFiles();
const speaker = new Speaker();
let deck: Deck;
let inspector: Inspector;
let store: Store | undefined;
/** A reel that could not be opened, and may only lack a file that comes next. */
let waitingReel: string | undefined;
/** What the page showed when it was last drawn. */
let drawn: readonly unknown[] = [];

function tell(text: string, isError = false): void {
  Object.assign(byId('notice'), { textContent: text, className: isError ? 'failed' : '' });
}

/** Bad input is shown, and leaves the current game as it is. */
async function guarded(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    tell(error.message, true);
  }
}

function showRom(rom: Rom): void {
  for (const button of byId('games').children) button.ariaPressed = String(button.textContent === rom.name);
  setText(byId('summary'), rom.summary);
  byId('hint').hidden = !rom.hint;
  byId('bindings').replaceChildren(
    ...bindingsOf(rom).flatMap(([keys, does]) => [element('dt', {}, keys), element('dd', {}, does)]),
  );
  byId('screen').classList.toggle('pointing', rom.machine.pointer !== undefined);
  showOptions(rom);
  showKeypad(rom, (key, down) => {
    if (!down || deck.takeOver()) deck.queue.key(key, down);
  });
}

function load(timeline: Timeline, keeper?: Store): void {
  const { rom, machine, configuration } = timeline.session;
  const before: Deck | undefined = deck;
  if (before?.timeline.session.rom !== rom) showRom(rom);
  before?.timeline.session.dispose();
  store = keeper;
  deck = new Deck(timeline);
  inspector = new Inspector(deck, addExpectation);
  byId('sound-label').hidden = !machine.tone;
  tell([...(keeper?.warnings ?? []), ...warningsOf(configuration)].join('\n'));
  byId('stage').focus({ preventScroll: true });
}

function startGame(rom: Rom, chosen: readonly Setting[] = []): void {
  store?.save();
  const settings = [...liveDefaults(rom), ...chosen];
  const read = fileReader(NO_DATA, files);
  const keeper = byId<HTMLInputElement>('fresh').checked ? undefined : new Store(LOCAL_SHELF, rom, settings, read);
  load(new Timeline(keeper?.session ?? boot(rom, settings, read)), keeper);
  // A game that does not wait for the player starts with their first key.
  if (deck.timeline.session.program.idle) deck.takeOver();
}

async function openFiles(list: readonly File[]): Promise<void> {
  for (const file of list) await files.add(file);
  const names = list.map(({ name }) => name);
  const name = names.find((known) => /\.reel$/i.test(known)) ?? waitingReel ?? names[0];
  if (name === undefined) return;
  waitingReel = /\.reel$/i.test(name) && name !== waitingReel ? name : undefined;
  const opened = files.open(name, deck.timeline.session.rom);
  waitingReel = undefined;
  if ('rom' in opened) return startGame(opened.rom, [{ name: opened.option, text: name, source: name }]);
  store?.save();
  load(opened.timeline);
  const failed = opened.timeline.marks.find(({ failure }) => failure);
  if (failed) deck.seek(failed.tick);
  else deck.toggle();
}

function addExpectation(typed: string): void {
  const { timeline } = deck;
  const { session, tick } = timeline;
  const condition = typed.replace(/^\s*expect\s/i, '').trim();
  const expectation = inFile('expect', () => STATEMENTS.expect(condition, session.rom));
  if (expectation.kind !== 'probe' && expectation.kind !== 'text')
    throw new InputError('here you can expect a probe or a text');
  const failure = missAtOnce(expectation, session);
  timeline.mark({ tick, text: `expect ${condition}`, failure, isKept: true });
  tell('');
}

function giveHint(): void {
  const { rom, program } = deck.timeline.session;
  if (deck.takeOver()) tell(followHint(rom, program, deck.queue));
  byId('stage').focus();
}

function frame(now: number): void {
  deck.run(now);
  const { session, tick, end, marks } = deck.timeline;
  speaker.play(deck.mode !== 'paused' && byId<HTMLInputElement>('sound').checked ? (session.machine.tone?.() ?? 0) : 0);
  const showing = [deck, deck.mode, tick, end, marks, byId('stage').clientWidth, innerHeight, devicePixelRatio];
  if (showing.some((part, at) => part !== drawn[at])) {
    drawScreen(session.machine);
    inspector.update();
  }
  drawn = showing;
  requestAnimationFrame(frame);
}

const fileName = (ending: string): string => `${deck.timeline.session.rom.name}${ending}`;
const CLICKS: Readonly<Record<string, () => void>> = {
  'to-start': () => deck.seek(0),
  undo: () => deck.seek(deck.timeline.beforeLastPress()),
  back: () => deck.seek(deck.timeline.tick - 1),
  toggle: () => {
    deck.toggle();
    if (deck.mode === 'live') byId('stage').focus();
  },
  forward: () => deck.stepForward(),
  'to-end': () => deck.seek(deck.timeline.end),
  hint: giveHint,
  open: () => byId('files').click(),
  'save-reel': () =>
    download(fileName('.reel'), new Blob([deck.timeline.reel()], { type: 'application/octet-stream' })),
  'save-png': () =>
    byId<HTMLCanvasElement>('screen').toBlob((png) => png && download(fileName(`-${deck.timeline.tick}.png`), png)),
};

function onSubmit(id: string, action: () => unknown): void {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    guarded(action);
  };
}

for (const [id, action] of Object.entries(CLICKS)) byId(id).onclick = action;
byId('games').append(
  ...ROMS.map((rom) =>
    element('button', { type: 'button', title: rom.summary, onclick: () => guarded(() => startGame(rom)) }, rom.name),
  ),
);
byId('scrub').oninput = () => deck.seek(byId<HTMLInputElement>('scrub').valueAsNumber);
onSubmit('options', async () => startGame(deck.timeline.session.rom, await chosenSettings((file) => files.add(file))));
onSubmit('expect', () => addExpectation(byId<HTMLInputElement>('condition').value));
byId('files').onchange = () => {
  const picker = byId<HTMLInputElement>('files');
  const chosen = [...(picker.files ?? [])];
  picker.value = '';
  guarded(() => openFiles(chosen));
};
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  guarded(() => openFiles([...(event.dataTransfer?.files ?? [])]));
});
addEventListener('pagehide', () => store?.save());
// A hidden page gets no frames, so the tone would go on.
addEventListener('blur', () => speaker.play(0));
setInterval(() => store?.save(), SAVE_MS);
listenToControls(() => deck);
startGame(ROMS[0]);
requestAnimationFrame(frame);
