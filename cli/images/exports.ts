// The pictures that `run` writes: the last frame, a numbered series and an animation.
import { join } from 'node:path';
import { inFile, lookUp } from '../../hardware/rig/input-error';
import { ticksPerSecond } from '../../hardware/rig/machine';
import type { Playback } from '../../hardware/rig/playback';
import type { Session } from '../../hardware/rig/session';
import { writeFile } from '../files';
import { refuse } from '../flags';
import { contentOf, type Framing, framedPicture, framedSize, fullPicture } from './framing';
import { GifWriter } from './gif';
import { encodePng } from './png';
import { frameChooser, rehearse, type Series } from './series';

export interface ExportFlags extends Framing {
  readonly png?: string;
  readonly grob?: string;
  readonly frames?: string;
  readonly gif?: string;
  readonly every?: number;
  readonly onChange?: string;
  readonly crop?: boolean;
  readonly to?: number;
  readonly maxFrames: number;
}

const FRAME_DIGITS = 6;

export class Exporter {
  /** Whether it needs to see every tick. */
  readonly isSeries: boolean;
  private readonly session: Session;
  private readonly isFrame: (session: Session) => boolean;
  private readonly framing: Framing;
  private readonly gif?: GifWriter;
  private count = 0;

  /** Refuses what cannot be done before anything is written. `again` starts another run of the reel. */
  constructor(
    { session, reel }: Playback,
    private readonly flags: ExportFlags,
    again: () => Playback,
  ) {
    const { machine, probes } = reel.rom;
    const { onChange: probe, every = 1, to, maxFrames } = flags;
    this.session = session;
    this.isSeries = Boolean(flags.frames || flags.gif);
    if (flags.grob && machine.nativeFormat?.name !== 'grob')
      refuse(`--grob is for the hp48sx, and this reel runs on the ${machine.name}`);
    if (!this.isSeries && (flags.every || probe))
      refuse('--every and --on-change choose frames, so they need --frames or --gif');
    if (this.isSeries || flags.png) framedSize(fullPicture(session, flags), flags, machine.aspect);
    const onChange = probe === undefined ? undefined : inFile('--on-change', () => lookUp('probe', probe, probes));
    const series: Series = { every, onChange, to, maxFrames };
    if (this.isSeries && Math.min(reel.ticks, to ?? reel.ticks) / every >= maxFrames) rehearse(again(), series);
    this.framing = this.isSeries && flags.crop ? { ...flags, region: rehearse(again(), series, flags) } : flags;
    this.isFrame = frameChooser(series);
    this.gif = flags.gif ? new GifWriter() : undefined;
  }

  /** Call before the first tick and after each. */
  look(): void {
    const { session, flags } = this;
    if (!this.isSeries || !this.isFrame(session)) return;
    const picture = framedPicture(session, this.framing);
    const name = `frame-${String(this.count++).padStart(FRAME_DIGITS, '0')}.png`;
    if (flags.frames) writeFile(join(flags.frames, name), encodePng(picture));
    this.gif?.add(picture, session.tick / ticksPerSecond(session.rom.machine));
  }

  finish(): void {
    const { session, flags } = this;
    const { machine } = session.rom;
    if (flags.gif && this.gif) writeFile(flags.gif, this.gif.finish(session.tick / ticksPerSecond(machine)));
    if (flags.grob && machine.nativeFormat)
      writeFile(flags.grob, machine.nativeFormat.encode(session.machine.picture(), flags.grob));
    if (!flags.png) return;
    const framing = flags.crop ? { ...flags, region: contentOf(fullPicture(session, flags)) } : flags;
    writeFile(flags.png, encodePng(framedPicture(session, framing)));
  }
}
