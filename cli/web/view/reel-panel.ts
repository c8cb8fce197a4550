// The reel's text and its expectations, with the pins that they put on the timeline.

import { grouped } from '../../../hardware/rig/base/text';
import type { Failure } from '../../../hardware/rig/judge/failure';
import type { Deck } from '../model/deck';
import { linesIn } from '../model/splice';
import type { Cue, Take } from '../model/take';
import { button, byId, element, setText } from './dom';
import { framesOf } from './frames';
import { guarded } from './notice';

/** A long reel shows this many of its lines, and of its expectations: those round the current tick. */
const WINDOW = 200;
const LONGEST_LINE = 200;

/** The part of a list round one place. It moves by half its length at a time. */
function windowStart(at: number): number {
  return Math.max(0, (Math.floor((at - WINDOW / 4) / (WINDOW / 2)) * WINDOW) / 2);
}

const shortened = (line: string): string => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);

export class ReelPanel {
  private take?: Take;
  private lines: readonly string[] = [];
  private failures = new Map<number, Failure>();
  /** The expectations but for the checks that hold, which would crowd out the rest. */
  private marks: readonly Cue[] = [];
  private shown: readonly number[] = [];
  private pins: [tick: number, pin: HTMLElement][] = [];

  constructor(private readonly deck: Deck) {}

  update(): void {
    const { take, timeline, document } = this.deck.draft;
    if (take !== this.take) this.read(take);
    const { tick, end } = timeline;
    const current = this.currentLine(take, tick);
    const starts = [windowStart(current), windowStart(this.marks.findLastIndex((cue) => cue.tick <= tick))];
    if (starts[0] !== this.shown[0]) this.listLines(take, starts[0]);
    if (starts[1] !== this.shown[1]) this.listMarks(take, starts[1]);
    this.shown = starts;
    this.markLine(byId('reel').children[current - 1 - starts[0]] as HTMLElement | undefined);
    for (const [at, pin] of this.pins) pin.style.left = `${(100 * at) / Math.max(1, end)}%`;
    for (const [id, verb, last] of [
      ['revert', 'Take back', document.history.at(-1)],
      ['redo', 'Redo', document.undone.at(-1)],
    ] as const) {
      byId(id).hidden = !last;
      setText(byId(id), `${verb} ${last?.change}`);
    }
  }

  /** A line that fails at this tick, or else the one that is being played. */
  private currentLine({ failures, cues, reel }: Take, tick: number): number {
    const failure = failures.find((failed) => failed.tick === tick);
    return (failure ?? cues.findLast((cue) => cue.tick <= tick))?.line ?? reel.lastHeaderLine;
  }

  private read(take: Take): void {
    const { cues, failures, reel } = take;
    this.take = take;
    this.lines = linesIn(reel.text);
    this.shown = [];
    this.failures = new Map(failures.map((failure) => [failure.line, failure]));
    const expectations = cues.filter(({ isExpectation }) => isExpectation);
    this.marks = expectations.filter(({ kind, line }) => kind !== 'check' && !this.failures.has(line));
    const count = new Set([...expectations, ...failures].map(({ line }) => line)).size;
    const verdict =
      failures.length > 0 ? `${this.failures.size} of ${grouped(count)} failed` : `${grouped(count)} held`;
    const label = byId('verdict');
    label.textContent = count > 0 ? verdict : '';
    label.className = failures.length > 0 ? 'failed' : 'held';
  }

  private markLine(item: HTMLElement | undefined): void {
    const list = byId('reel');
    if (item?.ariaCurrent) return;
    list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    if (!item) return;
    item.ariaCurrent = 'step';
    const isInSight = item.offsetTop >= list.scrollTop && item.offsetTop < list.scrollTop + list.clientHeight;
    if (!isInSight) list.scrollTop = item.offsetTop - list.clientHeight / 2;
  }

  private listLines({ cues }: Take, start: number): void {
    const items = this.lines.slice(start, start + WINDOW).map((text, at) => {
      const line = start + at + 1;
      const failure = this.failures.get(line);
      const tickOf = (): number => (failure ?? cues.find((cue) => cue.line >= line))?.tick ?? Number.POSITIVE_INFINITY;
      const jump = button(shortened(text) || ' ', () => this.deck.seek(tickOf()));
      return element('li', { value: line, className: failure ? 'failed' : '', title: failure?.message ?? '' }, jump);
    });
    byId('reel').replaceChildren(...items);
  }

  private listMarks({ failures }: Take, start: number): void {
    const held = this.marks.slice(start, start + WINDOW);
    const pin = (tick: number, className: string): [number, HTMLElement] => [tick, element('span', { className })];
    this.pins = [...held.map(({ tick }) => pin(tick, 'held')), ...failures.map(({ tick }) => pin(tick, 'failed'))];
    byId('pins').replaceChildren(...this.pins.map(([, made]) => made));
    const rest = this.marks.length - held.length;
    byId('marks').replaceChildren(
      ...failures.map((failure) => this.markOf(failure, failure)),
      ...held.map((cue) => this.markOf(cue)),
      ...(rest > 0 ? [element('li', {}, element('small', {}, `${grouped(rest)} more hold at other ticks`))] : []),
    );
  }

  private markOf({ line, tick }: { line: number; tick: number }, failure?: Failure): HTMLElement {
    const { deck } = this;
    const text = this.lines[line - 1].trim();
    const rewrite = (replacement: string): void => {
      deck.pause();
      deck.draft.rewrite(line, replacement);
    };
    const code = element('code', {}, shortened(text));
    const edit = (): void => {
      const field = element('input', { value: text, ariaLabel: `Line ${line}`, autocomplete: 'off' });
      const form = element('form', {}, field, element('button', { type: 'submit' }, 'Save'));
      form.onsubmit = (event) => {
        event.preventDefault();
        if (field.value === text) form.replaceWith(code);
        else guarded(() => rewrite(field.value), 'expect-notice');
      };
      field.onkeydown = ({ key }) => key !== 'Escape' || form.replaceWith(code);
      code.replaceWith(form);
      field.focus();
    };
    return element(
      'li',
      { className: failure ? 'failed' : 'held' },
      button(`tick ${grouped(tick)}`, () => deck.seek(tick)),
      button('edit', edit, `Edit line ${line}`),
      button('remove', () => guarded(() => rewrite('')), `Remove line ${line}`),
      code,
      element('small', {}, failure ? `line ${line}: ${failure.message}` : ''),
      ...(failure?.frame ? [framesOf(failure.frame)] : []),
    );
  }
}
