// The pictures that `run` writes: the last frame, a numbered series, a sheet and an animation.

import { refuse } from '../../hardware/rig/base/input-error';
import { ticksPerSecond } from '../../hardware/rig/contract/machine';
import type { Playback } from '../../hardware/rig/judge/playback';
import type { Session } from '../../hardware/rig/run/session';
import type { Context } from '../host/context';
import { writeFile } from '../host/safe-write';
import { FrameFolder } from './frame-folder';
import { contentOf, type Framing, framedPicture, framedSize, fullPicture } from './framing';
import { GifWriter } from './gif';
import { checkOutputs, type ExportFlags, nativeExports } from './outputs';
import { encodePng } from './png';
import { frameChooser, rehearse, type Series, seriesOf } from './series';
import { Sheet } from './sheet';

export class Exporter {
  /** Whether it needs to see every tick. */
  readonly isSeries: boolean;
  readonly series: Series;
  private readonly session: Session;
  private readonly isFrame: (session: Session) => boolean;
  private readonly isNamedByTick: boolean;
  private framing: Framing;
  private gif?: GifWriter;
  private folder?: FrameFolder;
  private sheet?: Sheet;
  private count = 0;
  private lastTick = 0;

  /** Refuses what cannot be done before anything is written. `again` starts another run of the reel. */
  constructor(
    private readonly context: Context,
    playback: Playback,
    private readonly flags: ExportFlags,
    again: () => Playback,
  ) {
    const { session } = playback;
    const { rom } = session;
    checkOutputs(context, flags, rom.machine);
    this.session = session;
    this.framing = flags;
    this.isSeries = Boolean(flags.frames || flags.gif || flags.sheet);
    const series = seriesOf(flags, rom);
    // With no series to choose from, one time is the time of the last frame.
    const isOneFrame = !this.isSeries && series.at?.length === 1;
    this.series = isOneFrame ? { ...series, to: series.at?.[0] } : series;
    if (!this.isSeries && !isOneFrame && (flags.every || flags.onChange || flags.at || flags.from))
      refuse('--every, --on-change, --from and --at choose frames, so they need --frames, --gif or --sheet');
    if (this.isSeries || flags.png) framedSize(fullPicture(session, flags), flags, rom.machine.aspect);
    this.isNamedByTick = (flags.nameBy ?? (series.at ? 'tick' : 'index')) === 'tick';
    this.isFrame = frameChooser(series);
    if (this.isSeries) this.prepareSeries(playback, again);
  }

  /** Call before the first tick and after each. */
  look(): void {
    const { session } = this;
    if (!this.isSeries || !this.isFrame(session)) return;
    const picture = framedPicture(session, this.framing);
    this.folder?.add(this.isNamedByTick ? session.tick : this.count, encodePng(picture));
    this.sheet?.add(picture, session.tick);
    this.gif?.add(picture, session.tick / ticksPerSecond(session.rom.machine));
    this.count++;
    this.lastTick = session.tick;
  }

  finish(): void {
    const { session, flags, series } = this;
    const late = series.at?.find((tick) => tick > session.tick);
    if (this.isSeries && this.count === 0)
      refuse(`there is no frame to export, since the reel ends at tick ${session.tick}`);
    if (late !== undefined)
      this.context.output.warnOfMistake(`--at ${late} is past the reel's end, at tick ${session.tick}`);
    else if (series.to !== undefined && series.to > session.tick)
      this.context.output.warnOfMistake(`--to ${flags.to} is past the reel's end, at tick ${session.tick}`);
    const rate = ticksPerSecond(session.rom.machine);
    // The last of some chosen moments stays for a second, and not until the reel ends.
    if (flags.gif && this.gif)
      writeFile(this.context, flags.gif, this.gif.finish(series.at ? this.lastTick / rate + 1 : session.tick / rate));
    if (flags.sheet && this.sheet) writeFile(this.context, flags.sheet, this.sheet.png());
    for (const [format, path] of nativeExports(flags))
      writeFile(this.context, path, format.encode(session.machine.picture(), path));
    if (!flags.png) return;
    const framing = flags.crop ? { ...flags, region: contentOf(fullPicture(session, flags)) } : flags;
    writeFile(this.context, flags.png, encodePng(framedPicture(session, framing)));
  }

  private prepareSeries({ reel }: Playback, again: () => Playback): void {
    const { flags, series, session } = this;
    const lastTick = Math.min(
      reel.rom.pacing ? Number.POSITIVE_INFINITY : reel.ticks,
      series.at?.at(-1) ?? series.to ?? Number.POSITIVE_INFINITY,
    );
    const mostFrames = series.at?.length ?? Math.floor((lastTick - series.from) / series.every) + 1;
    const isUncertain = mostFrames > series.maxFrames || flags.crop || flags.sheet || flags.from || flags.at;
    const rehearsal = isUncertain ? rehearse(again(), series, flags.crop ? flags : undefined) : undefined;
    if (rehearsal?.ticks.length === 0)
      refuse('there is no frame to export, since the reel ends before the first that was asked for');
    if (flags.crop) this.framing = { ...flags, region: rehearsal?.content };
    if (flags.gif) this.gif = new GifWriter();
    if (flags.sheet && rehearsal) {
      const size = framedSize(fullPicture(session, flags), this.framing, reel.rom.machine.aspect);
      this.sheet = new Sheet(size, rehearsal.ticks, flags.columns);
    }
    const lastNumber = this.isNamedByTick
      ? (rehearsal?.ticks.at(-1) ?? lastTick)
      : (rehearsal?.ticks.length ?? mostFrames) - 1;
    if (flags.frames) this.folder = new FrameFolder(this.context, flags.frames, lastNumber);
  }
}
