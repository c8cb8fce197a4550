import type { Picture } from './picture';
import type { ProbeValue } from './rom';
import type { Session } from './session';

/** What was there at one tick, for a report. */
export interface Witness {
  readonly tick: number;
  readonly probes: Readonly<Record<string, ProbeValue>>;
  /** Without trailing blanks. */
  readonly text: readonly string[];
  readonly picture: Picture;
}

export function trimmedText(lines: readonly string[]): string[] {
  const trimmed = lines.map((line) => line.trimEnd());
  return trimmed.slice(0, trimmed.findLastIndex((line) => line !== '') + 1);
}

export function witnessOf(session: Session): Witness {
  return {
    tick: session.tick,
    probes: session.probes(),
    text: trimmedText(session.text()),
    picture: session.machine.picture(),
  };
}
