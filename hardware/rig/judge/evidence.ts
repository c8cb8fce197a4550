import type { Picture } from '../contract/picture';
import { shownValue } from '../contract/probes';
import type { ProbeValue } from '../contract/rom';
import type { Session } from '../run/session';

/** What was there at one tick, for a report. */
export interface Evidence {
  readonly tick: number;
  readonly probes: Readonly<Record<string, ProbeValue>>;
  /** The same, as a person reads them. */
  readonly shownProbes: Readonly<Record<string, string>>;
  /** Without trailing blanks. */
  readonly text: readonly string[];
  readonly picture: Picture;
}

export function trimmedText(lines: readonly string[]): string[] {
  const trimmed = lines.map((line) => line.trimEnd());
  return trimmed.slice(0, trimmed.findLastIndex((line) => line !== '') + 1);
}

export function evidenceOf(session: Session): Evidence {
  const probes = session.probes();
  const shown = Object.entries(probes).map(([name, value]) => [
    name,
    shownValue(value, session.rom.probes[name].hexDigits),
  ]);
  return {
    tick: session.tick,
    probes,
    shownProbes: Object.fromEntries(shown),
    text: trimmedText(session.text()),
    picture: session.machine.picture(),
  };
}
