// A pin is a digest of what a run used from a file: each part is chained onto the digest of those before it.

import { digest } from '../base/digest';
import type { Json } from '../base/json';
import { namesFile } from '../contract/options';
import type { Usage } from '../contract/rom';
import type { Reel } from '../reel/parse';
import type { Session } from '../run/session';

function usageOf(session: Session, option: string): Usage {
  const { pinned } = session.rom.options[option];
  const value = session.configuration.values[option];
  return session.program.usage?.(option) ?? { used: [pinned ? pinned(value as never) : (value as Json)] };
}

function chain(before: string, part: Json): string {
  return digest(before + JSON.stringify(part));
}

const UNUSED = '0'.repeat(16);

/** The files to pin: those that the options name, other than those that the reel carries, with the option that names each. */
export function namedFiles({ rom, configuration }: Session, reel: Pick<Reel, 'data'>): Map<string, string> {
  const named = Object.entries(configuration.texts).filter(
    ([option, file]) =>
      namesFile(rom.options[option], file) && rom.options[option].pinned !== false && !reel.data.has(file),
  );
  return new Map(named.map(([option, file]) => [file, option]));
}

export function pinOf(session: Session, option: string): string {
  return usageOf(session, option).used.reduce(chain, UNUSED);
}

/** A run that went less far, or further, than the pinned one still agrees with its pin. */
export function agreesWithPin(session: Session, option: string, pinned: string): boolean {
  const { used, ahead = [] } = usageOf(session, option);
  let sofar = UNUSED;
  for (const parts of [used, ahead]) {
    for (const part of parts) {
      if (sofar === pinned) return true;
      sofar = chain(sofar, part);
    }
  }
  return sofar === pinned;
}
