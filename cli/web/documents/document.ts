// What is open on the page: a reel with its files and its history. A document is never changed. Each step here gives a new
// one or throws an `InputError`, so a refusal cannot leave anything behind.
import { digest } from '../../../hardware/rig/base/digest';
import {
  afterRedo,
  afterUndo,
  type Entry,
  type History,
  NO_HISTORY,
  nextRedo,
  nextUndo,
  withEntry,
} from '../../../hardware/rig/live/history';
import { refuseFirmware } from './firmware';
import { applied, inverse, joined, NO_PATCH, type Patch, patchBetween } from './patch';
import type { Files } from './paths';

/** What Undo and Redo change. */
export interface Content {
  readonly text: string;
  readonly files: Files;
  /** Where the timeline stands. */
  readonly tick: number;
}

export interface Change {
  readonly patch: Patch;
  readonly ticks: readonly [before: number, after: number];
  /** Nothing if they stayed the same. */
  readonly files?: readonly [before: Files, after: Files];
}

/** What a document is, whatever is done to it. */
export interface Identity {
  /** The reel's file name, or that of the file or game that it was begun from. */
  readonly name: string;
  readonly rom: string;
  /** A game was begun on the page, and keeps its progress. Anything else was opened as a reel. */
  readonly isGame: boolean;
  /** The options that were chosen, by name. */
  readonly chosen: Readonly<Record<string, string>>;
  /** The folder among its files that the reel is in. */
  readonly home: string;
}

export interface ReelDocument extends Identity, Content {
  readonly history: History<Change>;
  /** Whether a person has ever played or edited it. No step takes this back. */
  readonly holdsWork: boolean;
  /** The digest of the text that was last downloaded. */
  readonly downloaded?: string;
}

export function newDocument(identity: Identity, text: string, files: Files, holdsWork = false): ReelDocument {
  refuseFirmware(identity.name, text, files);
  return { ...identity, text, files, tick: 0, history: NO_HISTORY, holdsWork };
}

function changeOf(patch: Patch, ticks: Change['ticks'], before: Files, after: Files): Change {
  return before === after ? { patch, ticks } : { patch, ticks, files: [before, after] };
}

function contentBefore({ text, files }: Content, change: Change): Content {
  return { text: applied(text, inverse(change.patch)), files: change.files?.[0] ?? files, tick: change.ticks[0] };
}

function contentAfter({ text, files }: Content, change: Change): Content {
  return { text: applied(text, change.patch), files: change.files?.[1] ?? files, tick: change.ticks[1] };
}

function emptyEntry({ tick }: ReelDocument, label: string): Entry<Change> {
  return { label, change: { patch: NO_PATCH, ticks: [tick, tick] } };
}

/** Begins something that Undo will take back as one. `amended` fills it. */
export function withTurn(document: ReelDocument, label: string): ReelDocument {
  return { ...document, history: withEntry(document.history, emptyEntry(document, label)), holdsWork: true };
}

/** Begins time in which nothing is pressed. That is no work, so what could be redone still can. */
export function withWait(document: ReelDocument): ReelDocument {
  const { entries, done } = document.history;
  return {
    ...document,
    history: { entries: entries.toSpliced(done, 0, emptyEntry(document, 'wait')), done: done + 1 },
  };
}

/**
 * New content, as part of the latest entry. Undo and Redo lead to what they led to before. With the patch that leads to
 * the new text, neither text is read, which for a long one that was just added to would mean copying it.
 */
export function amended(document: ReelDocument, changes: Partial<Content> & { readonly patch?: Patch }): ReelDocument {
  const { history, name } = document;
  const { text = document.text, files = document.files, tick = document.tick } = changes;
  const patch = changes.patch ?? patchBetween(document.text, text);
  refuseFirmware(name, patch.after, changes.files ?? new Map());
  const undo = nextUndo(history);
  const redo = nextRedo(history);
  const entries = [...history.entries];
  if (undo) {
    const { patch: undoPatch, ticks } = undo.change;
    const before = undo.change.files?.[0] ?? document.files;
    const change = changeOf(joined(undoPatch, document.text, patch), [ticks[0], tick], before, files);
    entries[history.done - 1] = { ...undo, change };
  }
  if (redo) {
    const { patch: redoPatch, ticks } = redo.change;
    const after = redo.change.files?.[1] ?? document.files;
    const change = changeOf(joined(inverse(patch), document.text, redoPatch), [tick, ticks[1]], files, after);
    entries[history.done] = { ...redo, change };
  }
  return { ...document, text, files, tick, history: { ...history, entries } };
}

export function revised(document: ReelDocument, label: string, changes: Partial<Content>): ReelDocument {
  return amended(withTurn(document, label), changes);
}

/** Files come from the disk, so giving them is no work. */
export function withFiles(document: ReelDocument, label: string, files: Files): ReelDocument {
  return { ...revised(document, label, { files }), holdsWork: document.holdsWork };
}

export function undone(document: ReelDocument): ReelDocument {
  const { history } = document;
  const entry = nextUndo(history);
  return entry ? { ...document, ...contentBefore(document, entry.change), history: afterUndo(history) } : document;
}

export function redone(document: ReelDocument): ReelDocument {
  const { history } = document;
  const entry = nextRedo(history);
  return entry ? { ...document, ...contentAfter(document, entry.change), history: afterRedo(history) } : document;
}

export function atTick(document: ReelDocument, tick: number): ReelDocument {
  return tick === document.tick ? document : { ...document, tick };
}

export function asDownloaded(document: ReelDocument): ReelDocument {
  return { ...document, downloaded: digest(document.text) };
}

/** Whether anything that has not been undone changed its text. */
export function isEdited({ history: { entries, done } }: ReelDocument): boolean {
  return entries.slice(0, done).some(({ change: { patch } }) => patch.before !== patch.after);
}

/** Whether it holds work that is nowhere but in this browser. */
export function isUnsaved({ holdsWork, downloaded, text }: ReelDocument): boolean {
  return holdsWork && (downloaded === undefined || downloaded !== digest(text));
}
