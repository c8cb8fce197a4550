// The debugger beside the screen: a DOS program's source, its last instructions and its registers, and the buttons that move.

import { grouped } from '../../../hardware/rig/base/text';
import type { Session } from '../../../hardware/rig/run/session';
import { registerText } from '../../../roms/dos/debug/shown-state';
import { effectText, type ShownStep } from '../../../roms/dos/debug/shown-steps';
import { dos } from '../../../roms/dos/rom';
import { type Direction, Stepper } from '../model/stepper';
import type { Transport } from '../model/transport';
import { button, byId, element, setText } from './dom';
import { guarded } from './notice';
import { SourceView } from './source-view';

const DIRECTIONS: readonly Direction[] = ['back', 'on'];

export const isDebugging = (): boolean => document.body.matches('.debugging');

function rowOf(step: ShownStep): HTMLElement {
  const cells = [step.address, step.symbol ?? '', step.text, effectText(step)];
  return element('tr', {}, ...cells.map((cell) => element('td', { title: cell }, cell)));
}

export class DebuggerPanel {
  private stepper?: Stepper;
  private readonly source = new SourceView();
  /** The transport's timeline, and where the last move left it. */
  private left?: { readonly timeline: Transport['timeline']; readonly tick: number; readonly end: number };

  constructor(private readonly transport: Transport) {
    const on = (id: string, action: () => void): void => {
      byId(id).onclick = () => guarded(action, 'debug-notice');
    };
    byId('debug').hidden = transport.rom !== dos;
    on('debug', () => (this.stepper ? this.close() : this.open()));
    for (const direction of DIRECTIONS) {
      on(`step-${direction}`, () => this.move((stepper) => stepper.move(direction)));
      on(`line-${direction}`, () => this.move((stepper) => stepper.runToLine(direction, ...this.source.chosenLine())));
      on(`write-${direction}`, () =>
        this.move((stepper) => stepper.runToWrite(direction, byId<HTMLInputElement>('watch').value)),
      );
    }
    byId('watch').onkeyup = ({ key }) => key === 'Enter' && byId('write-back').click();
  }

  /** What to draw in place of the tick's own screen, while it is open. */
  get screen(): { readonly session: Session; readonly step: ShownStep } | undefined {
    return this.stepper && { session: this.stepper.session, step: this.stepper.current };
  }

  /** It follows the slider, and closes when the run goes on or changes. */
  update(): void {
    const { mode, timeline } = this.transport;
    if (!this.stepper) return;
    if (mode !== 'paused' || timeline !== this.left?.timeline || timeline.end !== this.left.end) this.close();
    else if (timeline.tick !== this.left.tick) {
      this.notePlace();
      this.stepper.goToTick(timeline.tick);
      this.show(this.stepper);
    }
  }

  close(): void {
    this.stepper?.dispose();
    this.stepper = undefined;
    document.body.classList.remove('debugging');
    byId('debug').ariaPressed = 'false';
  }

  private open(): void {
    const { transport } = this;
    transport.pause();
    const stepper = new Stepper(transport.timeline);
    this.stepper = stepper;
    this.notePlace();
    document.body.classList.add('debugging');
    byId('debug').ariaPressed = 'true';
    const clues = stepper.clues.map((clue) => {
      const go = (): unknown => guarded(() => this.move(() => stepper.goToClue(clue)), 'debug-notice');
      return element(
        'li',
        {},
        element('span', {}, clue.text),
        button(clue.written ? 'Go to its cause' : 'Go there', go),
      );
    });
    byId('clues').replaceChildren(...clues);
    this.show(stepper);
  }

  private move(action: (stepper: Stepper) => void): void {
    const { stepper, transport } = this;
    if (!stepper) return;
    action(stepper);
    transport.seek(stepper.current.tick);
    this.notePlace();
    this.show(stepper);
  }

  private notePlace(): void {
    const { timeline } = this.transport;
    this.left = { timeline, tick: timeline.tick, end: timeline.end };
  }

  private show(stepper: Stepper): void {
    const { current, listed, registers, tables } = stepper;
    setText(byId('moment'), `tick ${grouped(current.tick)}, before ${current.address}`);
    byId('steps').replaceChildren(...listed.map(rowOf));
    const values = Object.entries(registers).map(([name, value]) =>
      element('span', {}, element('small', {}, name), registerText(name, value)),
    );
    byId('registers').replaceChildren(...values);
    this.source.show(tables, current);
  }
}
