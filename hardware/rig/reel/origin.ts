import { onOneLine } from '../base/text';

/** Where a statement is written. */
export interface Origin {
  /** The included file, by its path. Nothing for the reel itself. */
  readonly file?: string;
  readonly line: number;
  /** With a file: the line of the reel itself that includes it. */
  readonly includeLine?: number;
}

export const lineInReel = ({ line, includeLine }: Origin): number => includeLine ?? line;

/** Without whatever else the value holds. */
export function originOf({ file, line, includeLine }: Origin): Origin {
  return file === undefined ? { line } : { file, line, includeLine };
}

/** `FILE:LINE`, for a message. */
export function placeOf(reelName: string, { file = reelName, line }: Origin): string {
  return `${onOneLine(file)}:${line}`;
}

/** `line 3`, or `line 3 of setup.steps`. */
export function lineOf({ file, line }: Origin): string {
  return file === undefined ? `line ${line}` : `line ${line} of ${onOneLine(file)}`;
}
