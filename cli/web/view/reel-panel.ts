// The reel's text and its expectations, with the pins that they put on the timeline.

import { grouped } from '../../../hardware/rig/base/text';
import type { Failure } from '../../../hardware/rig/judge/failure';
import { lineInReel, lineOf, type Origin } from '../../../hardware/rig/reel/origin';
import { includedAt } from '../../../hardware/rig/reel/parse';
import { linesIn } from '../../../hardware/rig/reel/words';
import { isUsers, rewriteLine } from '../model/expectations';
import type { Cue, Run } from '../model/run';
import type { Workspace } from '../model/workspace';
import { button, byId, element, Latest, setText, singleClick } from './dom';
import { framesOf } from './frames';
import { guarded } from './notice';

/** A long reel shows this many of its lines, and of its expectations: those round the current tick. */
const WINDOW = 100;
const LONGEST_LINE = 200;
/** The judge's advice for a golden file that is missing. */
const UPDATE = '"keyreel test --update" writes it';

/** The part of a list round one place. It moves by half its length at a time. */
function windowStart(at: number): number {
  return Math.max(0, (Math.floor((at - WINDOW / 4) / (WINDOW / 2)) * WINDOW) / 2);
}

const shortened = (line: string): string => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);

/** A line that fails at this tick, or else the one that is being played. */
function currentLine({ failures, cues, reel, timeline: { tick } }: Run): number {
  const failure = failures.find((failed) => failed.tick === tick);
  if (failure) return lineInReel(failure);
  return cues.findLast((cue) => cue.tick <= tick)?.line ?? reel.lastHeaderLine;
}

export class ReelPanel {
  private readonly run = new Latest();
  private readonly listedLines = new Latest();
  private readonly listedMarks = new Latest();
  private failures = new Map<number, Failure>();
  /** The user's own expectations that hold. Checks and their waits would crowd them out. */
  private marks: readonly Cue[] = [];
  private pins: [tick: number, pin: HTMLElement][] = [];

  constructor(private readonly workspace: Workspace) {
    byId('reel').onclick = ({ target }) => {
      const row = (target as Element).closest('li');
      if (row) this.goToLine(row.value);
    };
  }

  update(run: Run): void {
    if (this.run.differs(run)) this.read(run);
    const { tick, end } = run.timeline;
    const current = currentLine(run);
    const firstLine = windowStart(current);
    const firstMark = windowStart(this.marks.findLastIndex((cue) => cue.tick <= tick));
    if (this.listedLines.differs(run, firstLine)) this.listLines(run, firstLine);
    // Recording adds no mark, and one may be being edited meanwhile.
    if (this.listedMarks.differs(run.timeline, firstMark)) this.listMarks(run, firstMark);
    this.markLine(byId('reel').children[current - 1 - firstLine] as HTMLElement | undefined);
    for (const [at, pin] of this.pins) pin.style.left = `${(100 * at) / Math.max(1, end)}%`;
  }

  private read(run: Run): void {
    const { cues, failures } = run;
    const keyOf = ({ file, line, includeLine }: Origin): string => `${includeLine} ${line} ${file}`;
    const failed = new Set(failures.map(keyOf));
    this.failures = new Map(failures.map((failure) => [lineInReel(failure), failure]));
    const held = cues.filter(
      (cue) => cue.isExpectation && !(failed.size > 0 && failed.has(keyOf(cue.included ?? cue))),
    );
    this.marks = held.filter((cue) => isUsers(cue, run));
    const count =
      this.marks.filter(({ kind }) => kind !== 'mask').length +
      held.filter(({ kind }) => kind === 'check').length +
      failed.size;
    const verdict = failures.length > 0 ? `${failed.size} of ${grouped(count)} failed` : `${grouped(count)} held`;
    const label = byId('verdict');
    label.textContent = count > 0 ? verdict : '';
    label.className = failures.length > 0 ? 'failed' : 'held';
  }

  private seek(tick: number): void {
    this.workspace.transport?.seek(tick);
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

  /** Rows are used again, since a recording changes only its last few, and does so all the time. */
  private listLines({ lines }: Run, start: number): void {
    const list = byId('reel');
    const shown = lines.slice(start, start + WINDOW);
    while (list.children.length > shown.length) list.lastChild?.remove();
    for (const [at, text] of shown.entries()) {
      const row = (list.children[at] ??
        list.appendChild(element('li', {}, element('button', { type: 'button' })))) as HTMLLIElement;
      const failure = this.failures.get(start + at + 1);
      if (row.value !== start + at + 1) row.value = start + at + 1;
      row.classList.toggle('failed', failure !== undefined);
      row.title = failure?.message ?? '';
      setText(row.firstChild as HTMLElement, shortened(text) || ' ');
    }
  }

  private goToLine(line: number): void {
    const cue = this.workspace.open.run?.cues.find((each) => each.line >= line);
    this.seek((this.failures.get(line) ?? cue)?.tick ?? Number.POSITIVE_INFINITY);
  }

  private listMarks(run: Run, start: number): void {
    const { failures } = run;
    const held = this.marks.slice(start, start + WINDOW);
    const pin = (tick: number, className: string): [number, HTMLElement] => [tick, element('span', { className })];
    this.pins = [...held.map(({ tick }) => pin(tick, 'held')), ...failures.map(({ tick }) => pin(tick, 'failed'))];
    byId('pins').replaceChildren(...this.pins.map(([, made]) => made));
    const rest = this.marks.length - held.length;
    byId('marks').replaceChildren(
      ...failures.map((failure) => this.markOf(failure, failure.tick, run, failure)),
      ...held.map((cue) => this.markOf(cue.included ?? cue, cue.tick, run)),
      ...(rest > 0 ? [element('li', {}, element('small', {}, `${grouped(rest)} more hold at other ticks`))] : []),
    );
  }

  /** A line of an included file cannot be changed here. */
  private markOf(origin: Origin, tick: number, { lines, reel }: Run, failure?: Failure): HTMLElement {
    const { file, line } = origin;
    const source = includedAt(reel, file);
    const text = (source ? linesIn(source.text) : lines)[line - 1].trim();
    const code = element('code', {}, shortened(text));
    const place = failure || source ? lineOf(origin) : '';
    return element(
      'li',
      { className: failure ? 'failed' : 'held' },
      button(`tick ${grouped(tick)}`, () => this.seek(tick)),
      ...(source ? [] : this.editButtons(line, text, code)),
      code,
      element('small', {}, failure ? `${place}: ${failure.message.replace(UPDATE, 'drop it here, or $&')}` : place),
      ...(failure?.frame ? [framesOf(failure.frame)] : []),
    );
  }

  private editButtons(line: number, text: string, code: HTMLElement): HTMLElement[] {
    const { workspace } = this;
    const rewrite = (typed: string): void => {
      workspace.pause();
      rewriteLine(workspace.open, line, typed);
    };
    const edit = (): void => {
      const field = element('input', { value: text, ariaLabel: `Line ${line}`, autocomplete: 'off' });
      const form = element('form', {}, field, element('button', { type: 'submit' }, 'Save'));
      // With the focus nowhere, what is typed next would go to the game and cut the reel.
      const close = (): void => {
        byId('condition').focus();
        form.replaceWith(code);
      };
      form.onsubmit = (event) => {
        event.preventDefault();
        guarded(() => {
          rewrite(field.value);
          close();
        }, 'expect-notice');
      };
      field.onkeydown = ({ key }) => key !== 'Escape' || close();
      workspace.pause();
      code.replaceWith(form);
      field.focus();
    };
    const remove = singleClick(() => guarded(() => rewrite('')));
    return [button('edit', edit, `Edit line ${line}`), button('remove', remove, `Remove line ${line}`)];
  }
}
