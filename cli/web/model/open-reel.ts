// The open document, with its run. The two always agree: a step is tried on a new run, and taken only if that plays.
import { InputError } from '../../../hardware/rig/base/input-error';
import { counted } from '../../../hardware/rig/base/text';
import type { Input } from '../../../hardware/rig/contract/machine';
import {
  amended,
  asDownloaded,
  atTick,
  type Content,
  isEdited,
  type ReelDocument,
  redone,
  revised,
  undone,
  withTurn,
  withWait,
} from '../documents/document';
import type { Surroundings } from './document-files';
import { Recording } from './recording';
import { hasStopped, isRun, type Problem, play, type Run } from './run';
import { cutText, missingEnding, textLike } from './splice';
import { lastCheckLines, repinned } from './stamps';

/** A change that was tried, and has not been taken yet. Its timeline is at its end. */
export interface Trial {
  readonly document: ReelDocument;
  readonly played: Run | Problem;
}

export class OpenReel {
  /** The events of new ticks, until they are taken. */
  readonly heard: string[] = [];
  private current: ReelDocument;
  private played: Run | Problem;
  private recording?: Recording;
  /** Whether ticks were recorded that the document does not have yet. */
  private isBehind = false;
  /** Whether the next tick begins a wait in the history. */
  private owesWait = false;

  /** With a problem, it is opened as text and not even tried. */
  constructor(
    document: ReelDocument,
    private readonly surroundings: Surroundings,
    problem?: Problem,
  ) {
    this.current = document;
    this.played = problem ?? play(document, surroundings);
    this.run?.timeline.seek(document.tick);
  }

  /** As it is on the screen, up to this very tick. */
  get document(): ReelDocument {
    this.catchUp();
    this.current = atTick(this.current, this.run?.timeline.tick ?? this.current.tick);
    return this.current;
  }

  /** Its labels are up to date, which costs less than the whole document. */
  get history(): ReelDocument['history'] {
    return this.current.history;
  }

  /** While recording, its lines are those of the last look at `document`. */
  get run(): Run | undefined {
    return isRun(this.played) ? this.played : undefined;
  }

  get problem(): Problem | undefined {
    return isRun(this.played) ? undefined : this.played;
  }

  /** The run, for an action that needs one. Any recording ends. */
  settledRun(): Run {
    this.settle();
    if (isRun(this.played)) return this.played;
    throw new InputError(this.played.message);
  }

  /** Plays a document that is a step on from this one. Nothing changes until the trial is taken. */
  attempt(document: ReelDocument): Trial {
    return { document, played: play(document, this.surroundings, this.run) };
  }

  take({ document, played }: Trial): void {
    this.dispose();
    this.played = played;
    this.current = document;
    this.run?.timeline.seek(document.tick);
  }

  /** A change that Undo takes back. `verify` may refuse it by throwing, and otherwise gives the tick to show. */
  revise(label: string, changes: Partial<Content>, verify?: (run: Run) => number): void {
    this.settle();
    this.takeIfItPlays(revised(this.document, label, changes), verify);
  }

  /** Makes a text part of the latest entry, and goes to this tick or else to its end. */
  amend(text: string, tick?: number): void {
    this.settle();
    this.takeIfItPlays(amended(this.document, { text }), ({ timeline }) => tick ?? timeline.end);
  }

  /** These two always succeed, if need be as text. */
  undo(): void {
    this.stepTo(undone);
  }

  redo(): void {
    this.stepTo(redone);
  }

  /** Plays it anew, since the surroundings have changed. */
  retry(): void {
    this.settle();
    this.take(this.attempt(this.document));
  }

  /** The label of a turn that is taken at this tick, which says what it cuts off. */
  labelHere(turn: string): string {
    const { tick, end } = this.settledRun().timeline;
    return tick < end ? `${turn}, which cut ${counted(end - tick, 'tick')}` : turn;
  }

  /** Records from this tick on. Only a turn cuts off what came after it; a wait needs the timeline at its end. */
  record(turn?: string): void {
    const run = this.settledRun();
    const { tick, end } = run.timeline;
    if (turn && tick < end) this.revise(this.labelHere(turn), { text: cutText(run) }, ({ timeline }) => timeline.end);
    else if (turn) this.current = withTurn(this.document, turn);
    const { isGame, history } = this.current;
    this.owesWait = !turn && !(isGame && history.entries.length === 0);
    const base = this.settledRun();
    base.timeline.seek(base.timeline.end);
    this.recording = new Recording(base, (event) => this.heard.push(event));
  }

  /** Records one tick. With a label, it begins a turn. */
  extend(inputs: readonly Input[], turn?: string): void {
    const { recording, run } = this;
    if (!recording || !run || run.timeline.session.stop) return;
    // A turn needs only the text, which costs less than the whole run.
    if (turn) this.current = withTurn(this.withRecordedText(recording, run), turn);
    else if (this.owesWait) this.current = withWait(this.document);
    this.owesWait = false;
    this.isBehind = true;
    recording.extend(inputs);
  }

  /** Ends the recording. */
  settle(): void {
    const { recording } = this;
    if (!recording) return;
    const { document } = this;
    const run = this.run as Run;
    recording.stop();
    this.recording = undefined;
    const text = repinned(run);
    // The judge words a crash, which takes only the last statement again.
    const isUnjudged = run.timeline.session.stop && !hasStopped(run);
    if (isUnjudged || text !== run.text) this.take(this.attempt(amended(document, { text })));
  }

  /** Gives the text to download. A changed reel of a user's program first gets its last check, as from `stamp`. */
  download(): string {
    this.settle();
    const { document } = this;
    const lines = this.run && (document.isGame || isEdited(document)) ? lastCheckLines(this.run) : [];
    const text = document.text + missingEnding(document.text) + textLike(document.text, lines);
    if (lines.length > 0) this.take(this.attempt(amended(document, { text })));
    this.current = asDownloaded(this.document);
    return this.current.text;
  }

  dispose(): void {
    this.run?.timeline.session.dispose();
  }

  private takeIfItPlays(document: ReelDocument, verify?: (run: Run) => number): void {
    const { played } = this.attempt(document);
    if (!isRun(played)) throw new InputError(played.message);
    try {
      const tick = verify?.(played) ?? document.tick;
      this.take({ document: amended(document, { tick }), played });
    } catch (error) {
      played.timeline.session.dispose();
      throw error;
    }
  }

  private stepTo(step: (document: ReelDocument) => ReelDocument): void {
    this.settle();
    const document = step(this.document);
    if (document !== this.document) this.take(this.attempt(document));
  }

  private catchUp(): void {
    if (!this.recording || !this.isBehind) return;
    this.current = this.withRecordedText(this.recording, this.run as Run);
    this.played = this.recording.run(this.current.text);
    this.isBehind = false;
  }

  private withRecordedText(recording: Recording, { timeline: { tick } }: Run): ReelDocument {
    return this.isBehind ? amended(this.current, { ...recording.takeText(), tick }) : this.current;
  }
}
