import { type Cells, textOfRows } from '../../hardware/rig/contract/machine';

/** Chooses which rows of a text screen to show in a window that is too short: those in which something has changed. */
export class RowScroll {
  /** The rows that are off the top. */
  offset = 0;
  private shown = 0;
  private mostOffset = 0;
  private lettering: readonly string[] = [];
  private cursor?: number;

  /** Down by a window, and from the end back to the top. */
  next(): void {
    this.offset = this.offset === this.mostOffset ? 0 : Math.min(this.mostOffset, this.offset + this.shown);
  }

  follow(cells: Cells, shown: number): void {
    const { columns, rows, cursor } = cells;
    this.shown = shown;
    this.mostOffset = rows - shown;
    this.offset = Math.min(this.offset, this.mostOffset);
    const lines = textOfRows(cells);
    // Rows that change all the time, as a scrolling maze does, do not count.
    const lettering = lines.map((line) => line.replace(/[^a-z\d]/gi, ''));
    const cursorRow = cursor === undefined || cursor === this.cursor ? -1 : Math.floor(cursor / columns);
    const isNews = lettering.map(
      (letters, row) => row === cursorRow || (letters !== '' && letters !== this.lettering[row]),
    );
    if (this.mostOffset === 1) this.chooseEnd(lines, lettering, isNews);
    else if (cursorRow >= 0) this.reveal(cursorRow);
    else if (isNews.includes(true) && !isNews.slice(this.offset, this.offset + shown).includes(true))
      this.reveal(isNews.lastIndexOf(true));
    this.lettering = lettering;
    this.cursor = cursor;
  }

  private reveal(row: number): void {
    this.offset = Math.min(row, Math.max(this.offset, row - this.shown + 1));
  }

  /** With one row hidden, only the first and the last matter. */
  private chooseEnd(lines: readonly string[], lettering: readonly string[], isNews: readonly boolean[]): void {
    const last = lines.length - 1;
    const seen = this.offset === 0 ? 0 : last;
    const hidden = last - seen;
    const isBlank = (row: number): boolean => lines[row].trim() === '';
    const hasEmptied = lettering[seen] === '' && this.lettering[seen] !== '' && lettering[hidden] !== '';
    if (!isBlank(hidden) && (isBlank(seen) || hasEmptied || (isNews[hidden] && !isNews[seen]))) this.next();
  }
}
