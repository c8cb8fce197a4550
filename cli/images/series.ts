// Which ticks of a replay become frames.
import { InputError } from '../../hardware/rig/input-error';
import type { Region } from '../../hardware/rig/picture';
import type { Playback } from '../../hardware/rig/playback';
import type { Probe, ProbeValue, Program } from '../../hardware/rig/rom';
import type { Session } from '../../hardware/rig/session';
import { grouped } from '../../hardware/rig/text';
import { contentOf, type Framing, fullPicture, union } from './framing';

export interface Series {
  readonly every: number;
  readonly onChange?: Probe<Program>;
  readonly to?: number;
  readonly maxFrames: number;
}

/** Makes a test for each tick in turn. Tick 0 is always a frame. */
export function frameChooser({ every, onChange }: Series): (session: Session) => boolean {
  let last: ProbeValue | undefined;
  return ({ tick, program }) => {
    if (!onChange) return tick % every === 0;
    const before = last;
    last = onChange.read(program);
    return last !== before;
  };
}

/**
 * Rehearses the export, so that one past the limit is refused before any file is written. With a framing, it also finds
 * the one region that holds the content of every frame.
 */
export function rehearse(playback: Playback, series: Series, framing?: Framing): Region | undefined {
  const isFrame = frameChooser(series);
  let frames = 0;
  let content: Region | undefined;
  for (const _ of playback.ticks(series.to)) {
    if (!isFrame(playback.session)) continue;
    if (++frames > series.maxFrames) throw tooManyFrames(series);
    if (framing) content = union(content, contentOf(fullPicture(playback.session, framing)));
  }
  playback.session.dispose();
  return content;
}

function tooManyFrames({ maxFrames }: Series): InputError {
  return new InputError(
    `the export would pass ${grouped(maxFrames)} frames; use --every or --to, or raise --max-frames`,
  );
}
