// Which ticks of a replay become frames.
import { InputError, inFile, refuse } from '../../hardware/rig/base/input-error';
import { grouped } from '../../hardware/rig/base/text';
import type { Picture } from '../../hardware/rig/contract/picture';
import { probeNamed } from '../../hardware/rig/contract/probes';
import type { Probe, ProbeValue, Program, Rom } from '../../hardware/rig/contract/rom';
import type { Playback } from '../../hardware/rig/judge/playback';
import { parseTime } from '../../hardware/rig/reel/time';
import { looksSameUnderMasks } from '../../hardware/rig/run/masking';
import type { Session } from '../../hardware/rig/run/session';
import { type Framing, fullPicture } from './framing';
import { addMode, type Mode, modeOf } from './modes';

export interface SeriesFlags {
  readonly from?: string;
  readonly to?: string;
  readonly at?: string;
  readonly every?: number;
  readonly onChange?: string;
  readonly maxFrames: number;
}

export interface Series {
  readonly from: number;
  readonly to?: number;
  /** In rising order. */
  readonly at?: readonly number[];
  readonly every: number;
  readonly onChange?: Probe<Program> | 'picture';
  readonly maxFrames: number;
}

/** A ROM's own probe comes first, so the picture has two names. */
function watchedBy(name: string, rom: Rom): Series['onChange'] {
  const isPicture = (name === 'screen' || name === 'picture') && !Object.hasOwn(rom.probes, name);
  return isPicture ? 'picture' : inFile('--on-change', () => probeNamed(name, rom));
}

/** Times depend on the machine's clock, so they are read once the reel is. */
export function seriesOf(flags: SeriesFlags, rom: Rom): Series {
  const { every = 1, onChange: probe, maxFrames } = flags;
  const tickOf = (flag: string, text: string): number =>
    inFile(flag, () => parseTime(text.trim().replace(/^\+/, ''), rom.machine));
  const from = tickOf('--from', flags.from ?? '0');
  const to = flags.to === undefined ? undefined : tickOf('--to', flags.to);
  const at =
    flags.at === undefined
      ? undefined
      : [...new Set(flags.at.split(',').map((text) => tickOf('--at', text)))].sort((a, b) => a - b);
  if (to !== undefined && to < (at?.at(-1) ?? from))
    refuse(`--to is tick ${to}, which is before ${at ? 'the last of --at' : '--from'}`);
  const onChange = probe === undefined ? undefined : watchedBy(probe.toLowerCase(), rom);
  return { from, to, at, every, onChange, maxFrames };
}

/** Makes a test for each tick in turn. The first tick of the part is always a frame. */
export function frameChooser({ from, at, every, onChange }: Series): (session: Session) => boolean {
  const chosen = at && new Set(at);
  let last: ProbeValue | undefined;
  let shown: Picture | undefined;
  let spare: Picture | undefined;
  return (session) => {
    const { tick, machine, program } = session;
    if (chosen || tick < from) return chosen?.has(tick) ?? false;
    if (!onChange) return (tick - from) % every === 0;
    if (onChange === 'picture') {
      const now = machine.picture(spare);
      const isNew = !shown || !looksSameUnderMasks(session, now, shown);
      spare = isNew ? shown : now;
      if (isNew) shown = now;
      return isNew;
    }
    const before = last;
    last = onChange.read(program);
    return last !== before;
  };
}

export interface Rehearsal {
  /** The tick of each frame. */
  readonly ticks: readonly number[];
  /** With a framing: the modes of those frames, and that of the screen at the end. */
  readonly modes: readonly Mode[];
  readonly last?: Mode;
}

/** Rehearses the export, so that what cannot be done is refused before any file is written. */
export function rehearse(playback: Playback, series: Series, framing?: Framing): Rehearsal {
  const isFrame = frameChooser(series);
  const ticks: number[] = [];
  const modes: Mode[] = [];
  const { session } = playback;
  let picture: Picture | undefined;
  const modeOnShow = (framed: Framing): Mode => {
    picture = fullPicture(session, framed, picture);
    return modeOf(session.machine, picture, framed.crop);
  };
  for (const tick of playback.ticks(series.to)) {
    if (!isFrame(session)) continue;
    if (ticks.push(tick) > series.maxFrames) {
      throw new InputError(
        `the export would pass ${grouped(series.maxFrames)} frames; use --every or --to, or raise --max-frames`,
      );
    }
    if (framing) addMode(modes, modeOnShow(framing));
  }
  const last = framing && modeOnShow(framing);
  session.dispose();
  return { ticks, modes, last };
}
