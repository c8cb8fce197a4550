// The pictures that `run` writes: the last frame, a numbered series, a sheet and an animation.

import { inFile, refuse } from '../../hardware/rig/base/input-error';
import { MAX_PIXELS } from '../../hardware/rig/base/limits';
import { ticksPerSecond } from '../../hardware/rig/contract/machine';
import { type Picture, sameSize } from '../../hardware/rig/contract/picture';
import type { Playback } from '../../hardware/rig/judge/playback';
import type { Session } from '../../hardware/rig/run/session';
import type { Context } from '../host/context';
import { writeFile } from '../host/safe-write';
import { FrameFolder } from './frame-folder';
import { Framer, fullPicture } from './framing';
import { GifWriter } from './gif';
import { type Mode, modeOf } from './modes';
import { checkOutputs, type ExportFlags, nativeExports } from './outputs';
import { encodePng } from './png';
import { frameChooser, rehearse, type Series, seriesOf } from './series';
import { Sheet } from './sheet';

function pngOf(full: Picture, framer: Framer, { scale }: ExportFlags): Uint8Array {
  const framed = framer.alone(full);
  return encodePng(framed, scale === 1 && sameSize(framed, full) ? 'frame' : 'derived');
}

export class Exporter {
  /** Whether it needs to see every tick. */
  readonly isSeries: boolean;
  readonly series: Series;
  /** The frames of the series so far. */
  count = 0;
  private readonly session: Session;
  private readonly isFrame: (session: Session) => boolean;
  private readonly isNamedByTick: boolean;
  /** Of the series. */
  private framer?: Framer;
  private spare?: Picture;
  private gif?: GifWriter;
  private folder?: FrameFolder;
  private sheet?: Sheet;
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
    this.isSeries = Boolean(flags.frames || flags.gif || flags.sheet);
    const series = seriesOf(flags, rom);
    // With no series to choose from, one time is the time of the last frame.
    const isOneFrame = !this.isSeries && series.at?.length === 1;
    this.series = isOneFrame ? { ...series, to: series.at?.[0] } : series;
    if (!this.isSeries && !isOneFrame && (flags.every || flags.onChange || flags.at || flags.from))
      refuse('--every, --on-change, --from and --at choose frames, so they need --frames, --gif or --sheet');
    this.isNamedByTick = (flags.nameBy ?? (series.at ? 'tick' : 'index')) === 'tick';
    this.isFrame = frameChooser(series);
    if (flags.onChange?.toLowerCase() === 'screen' && series.onChange !== 'picture')
      context.output.warnOfMistake(
        `screen is a probe of ${rom.name}; for frames that differ, give --on-change picture`,
      );
    if (this.isSeries || flags.png) {
      const first = modeOf(session.machine, fullPicture(session, flags));
      // Where a program sets the size, the first screen says nothing of the rest.
      if (!rom.machine.largestPicture) this.framerOf([first]).sizeOf(first);
      if (this.isSeries) this.prepareSeries(playback, again, first);
    }
  }

  /** Call before the first tick and after each. */
  look(): void {
    const { session, framer, gif, sheet } = this;
    if (!framer || !this.isFrame(session)) return;
    const picture = fullPicture(session, this.flags, this.spare);
    this.folder?.add(this.isNamedByTick ? session.tick : this.count, pngOf(picture, framer, this.flags));
    if (gif || sheet) {
      const fitted = framer.atCommonSize(picture);
      sheet?.add(fitted, session.tick);
      gif?.add(fitted, session.tick / ticksPerSecond(session.rom.machine));
    }
    // A GIF holds on to its frames.
    if (!gif) this.spare = picture;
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
    // These may still be refused, so they come before any file.
    const png = flags.png && this.lastFrame();
    const natives = nativeExports(flags).map(
      ([format, path]) => [path, inFile(path, () => format.encode(session.machine.picture(), path))] as const,
    );
    const rate = ticksPerSecond(session.rom.machine);
    // The last of some chosen moments stays for a second, and not until the reel ends.
    if (flags.gif && this.gif)
      writeFile(this.context, flags.gif, this.gif.finish(series.at ? this.lastTick / rate + 1 : session.tick / rate));
    if (flags.sheet && this.sheet) writeFile(this.context, flags.sheet, this.sheet.png());
    for (const [path, bytes] of natives) writeFile(this.context, path, bytes);
    if (flags.png && png) writeFile(this.context, flags.png, png);
  }

  private framerOf(modes: readonly Mode[]): Framer {
    return new Framer(this.flags, this.session.rom.machine, modes);
  }

  private lastFrame(): Uint8Array {
    const { session, flags } = this;
    const picture = fullPicture(session, flags);
    return pngOf(picture, this.framerOf([modeOf(session.machine, picture, flags.crop)]), flags);
  }

  /** Whether the frames must all be seen before the first is written. */
  private needsModes(): boolean {
    const { crop, region, gif, sheet, scale } = this.flags;
    const largest = this.session.rom.machine.largestPicture;
    if (!largest) return Boolean(crop);
    return Boolean(crop || region || gif || sheet) || largest.width * largest.height * scale ** 2 > MAX_PIXELS;
  }

  private prepareSeries({ reel }: Playback, again: () => Playback, first: Mode): void {
    const { flags, series } = this;
    const lastTick = Math.min(
      reel.rom.pacing ? Number.POSITIVE_INFINITY : reel.ticks,
      series.at?.at(-1) ?? series.to ?? Number.POSITIVE_INFINITY,
    );
    const mostFrames = series.at?.length ?? Math.floor((lastTick - series.from) / series.every) + 1;
    const needsModes = this.needsModes();
    const isUncertain = mostFrames > series.maxFrames || needsModes || flags.sheet || flags.from || flags.at;
    const rehearsal = isUncertain ? rehearse(again(), series, needsModes ? flags : undefined) : undefined;
    if (rehearsal?.ticks.length === 0)
      refuse('there is no frame to export, since the reel ends before the first that was asked for');
    const modes = rehearsal && needsModes ? rehearsal.modes : [first];
    const framer = this.framerOf(modes);
    this.framer = framer;
    // Each of these refuses now what would be refused halfway.
    if (flags.frames) for (const mode of modes) framer.sizeOf(mode);
    if (flags.png && rehearsal?.last) this.framerOf([rehearsal.last]).sizeOf(rehearsal.last);
    if (flags.gif) this.gif = new GifWriter(framer.commonSize());
    if (flags.sheet && rehearsal) this.sheet = new Sheet(framer.commonSize(), rehearsal.ticks, flags.columns);
    const lastNumber = this.isNamedByTick
      ? (rehearsal?.ticks.at(-1) ?? lastTick)
      : (rehearsal?.ticks.length ?? mostFrames) - 1;
    if (flags.frames) this.folder = new FrameFolder(this.context, flags.frames, lastNumber);
  }
}
