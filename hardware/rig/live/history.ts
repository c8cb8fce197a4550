// What Undo and Redo go through, in the terminal and on the page. A history is never changed: each step gives a new one.

export interface Entry<Change> {
  /** What was done, to follow the word Undo or Redo: "press right", "hint". */
  readonly label: string;
  readonly change: Change;
}

export interface History<Change> {
  readonly entries: readonly Entry<Change>[];
  /** How many entries are in force. The rest have been undone. */
  readonly done: number;
}

export const NO_HISTORY: History<never> = { entries: [], done: 0 };

export function nextUndo<Change>({ entries, done }: History<Change>): Entry<Change> | undefined {
  return entries[done - 1];
}

export function nextRedo<Change>({ entries, done }: History<Change>): Entry<Change> | undefined {
  return entries[done];
}

/** What Undo and Redo would take back and bring back. */
export interface Labels {
  readonly undo?: string;
  readonly redo?: string;
}

export function labelsOf(history: History<unknown>): Labels {
  return { undo: nextUndo(history)?.label, redo: nextRedo(history)?.label };
}

/** Something new leaves nothing to redo, so that Redo can never replace it. */
export function withEntry<Change>({ entries, done }: History<Change>, entry: Entry<Change>): History<Change> {
  return { entries: [...entries.slice(0, done), entry], done: done + 1 };
}

export function afterUndo<Change>({ entries, done }: History<Change>): History<Change> {
  return { entries, done: Math.max(0, done - 1) };
}

export function afterRedo<Change>({ entries, done }: History<Change>): History<Change> {
  return { entries, done: Math.min(entries.length, done + 1) };
}

export function pressLabel(chord: readonly string[]): string {
  return `press ${chord.join('+')}`;
}
