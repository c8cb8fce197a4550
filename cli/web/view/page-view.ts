// Keeps the whole page in step with the workspace, and draws only what has changed.

import { labelsOf } from '../../../hardware/rig/live/history';
import { aidsFor } from '../../../roms/list';
import { stemOf } from '../documents/paths';
import type { OpenReel } from '../model/open-reel';
import type { Transport } from '../model/transport';
import type { Workspace } from '../model/workspace';
import { DebuggerPanel } from './debugger-panel';
import { byId, Latest, setText } from './dom';
import { DrivePanel } from './drive-panel';
import { Inspector } from './inspector';
import { showKeys } from './keypad';
import { tellOfError } from './notice';
import { showOptions } from './options-form';
import { RecentPanel } from './recent';
import { ReelPanel } from './reel-panel';
import { drawScreen } from './screen';
import { StackPanel } from './stack-panel';

/** How often the figures and the lists are brought up to date. */
const PANELS_MS = 250;

const TROUBLES = {
  full: "The browser's storage is full, so your latest work is not saved. Download the reel, or make room under Recent.",
  refused: 'This browser refuses to store things, so your work is not saved. Download the reel to keep it.',
} as const;
const SAVE_REFUSED = "The browser would not store the game's own save. The reel is kept all the same.";

function showHistory({ history }: OpenReel): void {
  const labels = labelsOf(history);
  for (const [id, verb, keys] of [
    ['undo', 'Undo', 'Ctrl-Z'],
    ['redo', 'Redo', 'Ctrl-Y'],
  ] as const) {
    const button = byId<HTMLButtonElement>(id);
    setText(button, labels[id] ? `${verb} ${labels[id]}` : verb);
    button.title = `${button.textContent} (${keys})`;
    button.disabled = !labels[id];
  }
}

/** A game may change its keys as it is played. */
function keysInForce(transport: Transport | undefined): string {
  return JSON.stringify(transport && aidsFor(transport.rom).controls?.(transport.program));
}

/** On a phone, the calculator's last row of keys is in sight only once the header is not. */
function scrollToDeck(): void {
  scrollTo(0, 0);
  if (document.body.matches('.calculator')) byId('keypad').scrollIntoView({ block: 'nearest' });
}

export class PageView {
  private readonly recent: RecentPanel;
  private readonly document = new Latest();
  private readonly picture = new Latest();
  private readonly keys = new Latest();
  private readonly scrolled = new Latest();
  private readonly figures = new Latest();
  private mode?: Transport['mode'];
  private readonly text = new Latest();
  private views?: {
    readonly inspector: Inspector;
    readonly reel: ReelPanel;
    readonly drive: DrivePanel;
    readonly stack: StackPanel;
    readonly debug: DebuggerPanel;
  };
  private panelsAt = 0;

  constructor(private readonly workspace: Workspace) {
    this.recent = new RecentPanel(workspace);
  }

  /** `now` is the time of a frame. Without it, as after an action, nothing is put off. */
  draw(now?: number): void {
    const { open, transport } = this.workspace;
    const arePanelsDue = now === undefined || now >= this.panelsAt + PANELS_MS;
    if (arePanelsDue) this.panelsAt = now ?? this.panelsAt;
    const parts = [
      () => this.document.differs(open, transport) && this.showDocument(open, transport),
      () => showHistory(open),
      () => arePanelsDue && this.showPanels(),
      () => this.keys.differs(open, transport, keysInForce(transport)) && showKeys(transport),
      () => this.scrolled.differs(open) && scrollToDeck(),
      () => (transport ? this.showRun(transport, arePanelsDue) : this.showText(open)),
    ];
    // A user's own ROM may throw while it is drawn, and the rest of the page must still work.
    for (const part of parts) {
      try {
        part();
      } catch (error) {
        tellOfError(error);
      }
    }
  }

  private showDocument(open: OpenReel, transport: Transport | undefined): void {
    const { workspace } = this;
    const { name, rom: romName, chosen } = open.document;
    const rom = workspace.surroundings.roms.find((known) => known.name === romName);
    for (const button of byId('games').children) button.ariaPressed = String(button.textContent === romName);
    document.title = `${name} - keyreel`;
    document.body.classList.toggle('as-text', !transport);
    setText(byId('name'), name === romName ? '' : name);
    setText(byId('summary'), rom?.summary ?? '');
    byId('options-panel').hidden = !rom;
    if (rom) showOptions(rom, chosen);
    byId<HTMLButtonElement>('save-png').disabled = !transport;
    this.views?.debug.close();
    byId('debug').hidden = true;
    this.views = transport && {
      inspector: new Inspector(workspace, transport),
      reel: new ReelPanel(workspace),
      drive: new DrivePanel(transport),
      stack: new StackPanel(transport, stemOf(name)),
      debug: new DebuggerPanel(transport),
    };
    byId('stage').focus({ preventScroll: true });
  }

  private showPanels(): void {
    const { library, isSaveRefused } = this.workspace;
    const trouble = library.trouble ? TROUBLES[library.trouble] : isSaveRefused && SAVE_REFUSED;
    setText(byId('refused'), trouble || '');
    byId('refused').hidden = !trouble;
    this.recent.update();
    this.views?.drive.update();
    this.views?.stack.update();
  }

  /** While the clock runs, the figures round the screen change no faster than they can be read. */
  private showRun({ timeline, mode, session, program, refresh }: Transport, arePanelsDue: boolean): void {
    const { run } = this.workspace.open;
    if (!run) return;
    this.views?.debug.update();
    const within = this.views?.debug.screen;
    const { clientWidth, clientHeight } = byId('stage');
    const mayWait = !arePanelsDue && mode === this.mode && mode !== 'paused' && !program.idle;
    this.mode = mode;
    if (!mayWait && this.figures.differs(run, mode, timeline.tick)) {
      this.views?.reel.update(run);
      this.views?.inspector.update(run);
    }
    if (
      this.picture.differs(timeline, timeline.tick, refresh, within?.step, clientWidth, clientHeight, devicePixelRatio)
    )
      drawScreen(within?.session ?? session, refresh);
  }

  private showText({ problem, document: { text } }: OpenReel): void {
    if (!this.text.differs(problem)) return;
    document.body.dataset.mode = 'text';
    setText(byId('mode'), 'not running');
    setText(byId('problem'), problem?.message ?? '');
    byId<HTMLTextAreaElement>('text').value = text.replace(/^(.{200}).+/gm, '$1…');
  }
}
