// A ROM's exception as a failure. A ROM that has thrown may throw again, so each piece of evidence is taken by itself.

import { unlessItThrows } from '../../hardware/rig/base/unless-it-throws';
import { shownValue } from '../../hardware/rig/contract/probes';
import type { ProbeValue } from '../../hardware/rig/contract/rom';
import { trimmedText } from '../../hardware/rig/judge/evidence';
import type { Fault } from '../../hardware/rig/run/fault';
import type { Session } from '../../hardware/rig/run/session';
import type { Context } from '../host/context';
import { type ReportedFailure, savePictures, stemAt } from './failures';

function readableProbes({ rom, program }: Session): Pick<ReportedFailure, 'probes' | 'shownProbes'> {
  const probes: Record<string, ProbeValue> = {};
  const shownProbes: Record<string, string> = {};
  for (const [name, probe] of Object.entries(rom.probes)) {
    const value = unlessItThrows(() => probe.read(program));
    if (typeof value !== 'number' && typeof value !== 'string') continue;
    probes[name] = value;
    shownProbes[name] = shownValue(value, probe.hexDigits);
  }
  return { probes, shownProbes };
}

export function reportFault(
  context: Context,
  { origin, tick, summary, session }: Fault,
  stem?: string,
): ReportedFailure {
  const failure = { kind: 'crash', cause: 'crash', ...origin, tick, message: summary } as const;
  if (!session || stem === undefined) return failure;
  return {
    ...failure,
    ...readableProbes(session),
    text: unlessItThrows(() => trimmedText(session.text())),
    ...unlessItThrows(() => savePictures(context, stemAt(stem, failure), session.machine.picture())),
  };
}
