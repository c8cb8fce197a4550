import type { Cells } from '../../hardware/rig/contract/machine';

/** Chooses which end of a text screen to show in a window that is one row short: the end at which something has changed. */
export class RowScroll {
  /** The rows that are off the top: 0 or 1. */
  offset = 0;
  private lettering?: readonly string[];
  private cursor?: number;

  follow({ characters, columns, rows, cursor }: Cells): void {
    const edges = [0, rows - 1];
    const lines = edges.map((row) => characters.slice(row * columns, (row + 1) * columns).join(''));
    // Rows that change all the time, as a scrolling maze does, do not count.
    const lettering = lines.map((line) => line.replace(/[^a-z\d]/gi, ''));
    const isNews = edges.map((row, end) => {
      const hasCursorCome = cursor !== undefined && cursor !== this.cursor && Math.floor(cursor / columns) === row;
      return hasCursorCome || (lettering[end] !== '' && lettering[end] !== this.lettering?.[end]);
    });
    const isBlank = lines.map((line) => line.trim() === '');
    const other = 1 - this.offset;
    const hasEmptied = lettering[this.offset] === '' && this.lettering?.[this.offset] !== '' && lettering[other] !== '';
    if (!isBlank[other] && (isBlank[this.offset] || hasEmptied || (isNews[other] && !isNews[this.offset])))
      this.offset = other;
    this.lettering = lettering;
    this.cursor = cursor;
  }
}
