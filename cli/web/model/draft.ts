// An open document: its reel is played, recorded onto, cut and edited, and every such change can be undone.

import { grouped } from '../../../hardware/rig/base/text';
import type { Input } from '../../../hardware/rig/contract/machine';
import type { Rom } from '../../../hardware/rig/contract/rom';
import { lastCheckOf } from '../../../hardware/rig/record/ending';
import { Recorder } from '../../../hardware/rig/record/recorder';
import { checkLine } from '../../../hardware/rig/reel/edit';
import type { Reel } from '../../../hardware/rig/reel/parse';
import { splitStatement } from '../../../hardware/rig/reel/words';
import type { GameEvent } from '../../../hardware/rig/run/events';
import type { ReelDocument, Revision } from './document';
import type { Folio } from './folio';
import { cutText, linesIn, partingOf, textLike, textWith, textWithLine } from './splice';
import { continued, type Place, type Played, playThrough, readReel, type Take } from './take';
import type { Timeline } from './timeline';

const MOST_REVISIONS = 50;

/** New ticks, which go on from `start` after the lines that are kept. */
interface Recording {
  readonly recorder: Recorder;
  readonly keptLines: number;
  readonly start: Place;
  readonly events: GameEvent[];
}

export class Draft {
  take: Take;
  timeline: Timeline;
  /** Hears what happens in new ticks. */
  onEvent?: (event: string) => void;
  private recording?: Recording;
  /** Runs of presses that Undo takes back as one. */
  private turns: { readonly from: number; readonly to: number }[] = [];

  constructor(
    readonly document: ReelDocument,
    readonly rom: Rom,
    readonly folio: Folio,
  ) {
    ({ take: this.take, timeline: this.timeline } = this.play(document.text));
    this.timeline.seek(document.tick);
  }

  /** The whole reel, with what is being recorded. */
  text(): string {
    const { text } = this.document;
    return text + textLike(text, linesIn(this.recording?.recorder.text() ?? ''));
  }

  /** The latest events up to a tick, oldest first. */
  eventsUpTo(tick: number, most: number): readonly GameEvent[] {
    const latest = (events: readonly GameEvent[]): readonly GameEvent[] => {
      const end = events.findLastIndex((event) => event.tick <= tick) + 1;
      return events.slice(Math.max(0, end - most), end);
    };
    return [...latest(this.take.events), ...latest(this.recording?.events ?? [])].slice(-most);
  }

  /** Makes the current tick the end, and records from there. Gives the keys that are down. */
  record(): Set<string> {
    this.settle();
    const { document, timeline } = this;
    const parting = partingOf(this.take, timeline);
    if (!parting.isAtEnd) this.remember(`the cut of ${grouped(timeline.end - timeline.tick)} ticks`);
    document.text = cutText(document.text, parting);
    this.take = continued(this.take, this.read(document.text), parting.keptLines, parting.start);
    this.turns = this.turns.filter(({ from }) => from < timeline.tick);
    const down = timeline.cut();
    const start = { tick: timeline.tick, given: timeline.tape.length };
    this.recording = { recorder: this.newRecorder(), keptLines: linesIn(document.text).length, start, events: [] };
    timeline.session.onEvent = (event, args, tick) => {
      this.recording?.events.push({ tick, event, args });
      this.onEvent?.(event);
    };
    return down;
  }

  /** Records one tick. */
  extend(inputs: readonly Input[]): void {
    if (this.timeline.session.stop) return;
    this.timeline.extend(inputs);
    this.recording?.recorder.afterTick();
    this.document.isChanged ||= inputs.some(({ kind }) => kind !== 'point');
  }

  /** Ends the recording, which becomes part of the text. */
  settle(): void {
    const { recording, document } = this;
    if (!recording) return;
    document.text = this.text();
    this.recording = undefined;
    Object.assign(this.timeline.session, { onInput: undefined, onEvent: undefined });
    const take = continued(this.take, this.read(document.text), recording.keptLines, recording.start);
    this.take = { ...take, events: [...take.events, ...recording.events] };
    // A longer run may use more of a pinned file; a pin that had failed is left to say so.
    const mustRepin = take.reel.pins.length > 0 && !take.failures.some(({ kind }) => kind === 'pin');
    // A program that rests is recorded with waits for that, whose length only playing can tell; and it may have crashed.
    if (!mustRepin && !this.rom.ending) return;
    const played = this.play(document.text);
    played.timeline.session.dispose();
    this.take = played.take;
    if (mustRepin && played.repinned !== document.text) this.adopt(played.repinned, this.timeline.tick);
  }

  /** Gives a changed reel of a user's program its last check, as `stamp` would. */
  finish(): void {
    this.settle();
    const { document, timeline, take } = this;
    if (!document.isChanged || !this.rom.ending) return;
    const { tick, end } = timeline;
    timeline.seek(end);
    const { ticks, waits, digests } = lastCheckOf(timeline.session, take.reel.version);
    const isDone =
      timeline.session.stop || (ticks === 0 && take.cues.some((cue) => cue.kind === 'check' && cue.tick === end));
    timeline.seek(tick);
    if (isDone) return;
    const lines = [...(/[\r\n]$/.test(document.text) ? [] : ['']), ...waits, checkLine(digests)];
    this.adopt(document.text + textLike(document.text, lines), tick);
  }

  /** Adds an expectation at the current tick, unless it is there already. */
  expect(typed: string): void {
    this.settle();
    const statement = /^\s*(expect|check)\s/i.test(typed) ? typed.trim() : `expect ${typed.trim()}`;
    const { text } = this.document;
    const lines = linesIn(text);
    const isSame = (line: number): boolean => `${splitStatement(lines[line - 1])}` === `${splitStatement(statement)}`;
    if (this.take.cues.some(({ tick, line }) => tick === this.timeline.tick && isSame(line))) return;
    this.become(textWith(text, partingOf(this.take, this.timeline), statement), 'the new expectation');
  }

  /** Without a replacement, the line goes. */
  rewrite(line: number, replacement: string): void {
    this.settle();
    const text = textWithLine(this.document.text, line, replacement);
    if (text !== this.document.text)
      this.become(text, `the ${replacement.trim() ? 'edit' : 'removal'} of line ${line}`);
  }

  /** A text that cannot be played throws, and changes nothing. */
  become(text: string, change: string): void {
    this.settle();
    const before = this.document.text;
    this.adopt(text, this.timeline.tick);
    this.remember(change, before);
  }

  /** Plays the reel anew, as its files have changed. */
  replay(): void {
    this.settle();
    this.adopt(this.document.text, this.timeline.tick);
  }

  /** The presses of the coming ticks belong together. */
  beginTurn(ticks: number): void {
    this.turns.push({ from: this.timeline.tick, to: this.timeline.tick + ticks });
  }

  /** Takes back whichever came later: the last change to the text, or the last press. */
  undo(): void {
    this.settle();
    const pressedAt = this.timeline.beforeLastPress();
    const tick = this.turns.find(({ from, to }) => from <= pressedAt && pressedAt < to)?.from ?? pressedAt;
    const last = this.document.history.at(-1);
    // The press that made a cut comes a tick late if keys had to be let go first.
    if (last && tick <= last.tick + 1 && last.tick <= this.timeline.tick) this.revert();
    else this.timeline.seek(tick);
  }

  /** Takes back the last change to the text, whatever has been played since. */
  revert(): void {
    this.swap(this.document.history, this.document.undone);
  }

  redo(): void {
    this.swap(this.document.undone, this.document.history);
  }

  dispose(): void {
    this.timeline.session.dispose();
  }

  private swap(from: Revision[], to: Revision[]): void {
    this.settle();
    const revision = from.at(-1);
    if (!revision) return;
    const present = { text: this.document.text, tick: this.timeline.tick, change: revision.change };
    this.adopt(revision.text, revision.tick);
    from.pop();
    to.push(present);
  }

  private remember(change: string, text: string = this.document.text): void {
    const { document } = this;
    document.history = [...document.history, { text, tick: this.timeline.tick, change }].slice(-MOST_REVISIONS);
    document.isChanged = true;
  }

  private adopt(text: string, tick: number): void {
    const { take, timeline } = this.play(text);
    this.dispose();
    [this.take, this.timeline, this.document.text] = [take, timeline, text];
    timeline.seek(tick);
  }

  private read(text: string): Reel {
    return readReel(text, this.document.name, [this.rom]);
  }

  private play(text: string): Played {
    return playThrough(this.read(text), this.folio);
  }

  /** It writes only what follows this tick. The pilot stays in the header, so its input is left out. */
  private newRecorder(): Recorder {
    const { session } = this.timeline;
    const recorder = new Recorder(session, undefined, this.take.reel.version);
    recorder.add('');
    recorder.takeSettled();
    const hear = session.onInput;
    session.onInput = (input, isPiloted) => isPiloted || hear?.(input, false);
    return recorder;
  }
}
