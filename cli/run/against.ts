// Holds a run against another trace, from an older build or someone's own port.

import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { parseJson } from '../../engines/json-lines';
import { InputError, inFile } from '../../hardware/rig/base/input-error';
import { probeNamed } from '../../hardware/rig/contract/probes';
import type { Playback } from '../../hardware/rig/judge/playback';
import { REEL_VERSIONS } from '../../hardware/rig/reel/migrations';
import type { Session } from '../../hardware/rig/run/session';
import { displayName, STANDARD_STREAM } from '../host/paths';
import { systemCause } from '../host/system';

/** Whatever it leaves out is not compared. */
interface TraceLine {
  readonly tick: number;
  readonly probes?: Readonly<Record<string, unknown>>;
  readonly game?: unknown;
  readonly screen?: unknown;
}

function parseLine(text: string, earliest: number): TraceLine {
  const { tick, probes, game, screen, ...bare } = Object(parseJson(text));
  if (!Number.isSafeInteger(tick) || tick < earliest) throw new SyntaxError(`expected a "tick" of ${earliest} or more`);
  const line = { tick, probes: probes ?? bare, game, screen };
  if (Object.keys(line.probes).length === 0 && !game && !screen)
    throw new SyntaxError('there is no probe or digest to compare');
  return line;
}

/** The JSON's own line is always the first. */
function onLine<T>(name: string, number: number, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw error instanceof SyntaxError ? new InputError(`${name}:${number}: ${error.message}`) : error;
  }
}

function differenceAt(theirs: TraceLine, session: Session): string | undefined {
  const differs = (what: string, ours: unknown, other: unknown): string | false =>
    other !== undefined &&
    String(ours) !== String(other) &&
    `${what} is ${JSON.stringify(ours)} here and ${JSON.stringify(other)}`;
  const probes = Object.entries(theirs.probes ?? {}).map(([name, value]) =>
    differs(name, probeNamed(name, session.rom).read(session.program), value),
  );
  // A trace from an earlier release has the digests of its own version of reels.
  const forms = theirs.game || theirs.screen ? REEL_VERSIONS.map((version) => session.digests(version)) : [];
  const digests = forms.find(({ game }) => game === theirs.game) ?? forms.at(0);
  return (
    [
      ...probes,
      differs('the GAME digest', digests?.game, theirs.game),
      differs('the SCREEN digest', digests?.screen, theirs.screen),
    ].find(Boolean) || undefined
  );
}

/** Plays as far as the first difference, and describes it. */
export async function firstDifference(
  playback: Playback,
  path: string,
  to: number = Number.POSITIVE_INFINITY,
): Promise<string | undefined> {
  const { session } = playback;
  const name = displayName(path);
  let number = 0;
  let compared = 0;
  let last = -1;
  try {
    for await (const raw of createInterface({
      input: path === STANDARD_STREAM ? process.stdin : createReadStream(path),
      crlfDelay: Number.POSITIVE_INFINITY,
    })) {
      const text = raw.trim();
      number++;
      if (text === '' || (compared === 0 && !/[{}]/.test(text))) continue;
      const theirs = onLine(name, number, () => parseLine(text, last + 1));
      if (theirs.tick > to) return undefined;
      playback.runTo(theirs.tick);
      if (session.tick < theirs.tick) return `the run ends here, but ${name}:${number} goes on`;
      const difference = inFile(name, () => differenceAt(theirs, session), number);
      if (difference) return `${difference} in ${name}:${number}`;
      compared = compared + 1;
      last = theirs.tick;
    }
  } catch (error) {
    throw systemCause(error) ? new InputError(`cannot read ${name}: ${systemCause(error)}`) : error;
  }
  if (compared === 0) throw new InputError(`${name}:1: there is no trace here; "keyreel run --trace" writes one`);
  // A trace that leaves ticks out may also leave out the last ones.
  return compared >= last && !playback.finished && last < to ? `${name} ends here, but the run goes on` : undefined;
}
