// Where the next run starts. It follows what is solved or saved with STO, and not the level that is on show.
import { furtherSave, type Progress } from './save';

export const NO_PROGRESS: Progress = { level: 1, solved: 0, saved: null };

export class ProgressKeeper {
  readonly state: { kept: Progress };

  constructor(
    { level, solved, saved }: Progress,
    private readonly levelCount: number,
  ) {
    this.state = { kept: { level, solved, saved } };
  }

  noteSolved(level: number): void {
    const { kept } = this.state;
    const solved = kept.solved + 1;
    // To count the collection as finished would send the player back to its first level.
    const hasSkippedToTheEnd = level === this.levelCount && level > kept.level;
    // It leads to the level that is kept already, whose saved position must stay.
    const isTheOneBefore = level + 1 === kept.level;
    this.advance(
      hasSkippedToTheEnd || isTheOneBefore ? { ...kept, solved } : { level: level + 1, solved, saved: null },
    );
  }

  noteSaved(level: number, saved: Progress['saved']): void {
    this.advance({ ...this.state.kept, level, saved });
  }

  noteRestart(level: number): void {
    if (level === this.state.kept.level) this.noteSaved(level, null);
  }

  private advance(next: Progress): void {
    this.state.kept = furtherSave(this.state.kept, next, this.levelCount);
  }
}
