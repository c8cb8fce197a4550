// The files that a person has given the page, and the timeline that a reel among them makes.

import { pngSize } from '../../hardware/rig/frame-check';
import type { Host } from '../../hardware/rig/host';
import { InputError, inFile } from '../../hardware/rig/input-error';
import { MAX_FILE_BYTES } from '../../hardware/rig/limits';
import { Playback } from '../../hardware/rig/playback';
import { parseReel } from '../../hardware/rig/reel/parse';
import { commentStart, linesOf } from '../../hardware/rig/reel/words';
import type { Rom } from '../../hardware/rig/rom';
import { Session } from '../../hardware/rig/session';
import { decodeText } from '../../hardware/rig/text';
import { ROMS } from '../../roms/list';
import { type Mark, type TimedInput, Timeline } from './timeline';

export type Opened = { readonly timeline: Timeline } | { readonly rom: Rom; readonly option: string };

/** The page plays a reel through before it shows it, and must not freeze for long. */
const MOST_TICKS = 5_000_000;
const LARGEST_SCREEN_PIXELS = 4_000_000;

const endingOf = (name: string): string => /\.[^.]*$/.exec(name.toLowerCase())?.[0] ?? '';

async function pixelsOf(file: File): Promise<Uint8Array | undefined> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: 'none' }).catch(() => undefined);
  const context = bitmap && new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
  if (!bitmap || !context) return undefined;
  context.drawImage(bitmap, 0, 0);
  return new Uint8Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer);
}

export class DroppedFiles implements Host {
  private readonly files = new Map<string, Uint8Array>();
  /** A browser decodes pictures only asynchronously, so that is done as they arrive. */
  private readonly decoded = new WeakMap<Uint8Array, Uint8Array | undefined>();

  async add(file: File): Promise<void> {
    if (file.size > MAX_FILE_BYTES) throw new InputError(`${file.name}: the file is larger than the limit of 64 MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const size = pngSize(bytes);
    if (size && size.width * size.height <= LARGEST_SCREEN_PIXELS) this.decoded.set(bytes, await pixelsOf(file));
    this.files.set(file.name, bytes);
  }

  /** A dropped file has no folder. */
  read(path: string): { path: string; bytes?: Uint8Array } {
    return { path, bytes: this.files.get(path.replace(/^.*[/\\]/, '')) };
  }

  decodePng(bytes: Uint8Array): Uint8Array {
    const pixels = this.decoded.get(bytes);
    if (!pixels) throw new SyntaxError('the PNG file is damaged');
    return pixels;
  }

  /** A reel, another program's recording, or a file for an option, for which the current game has first claim. */
  open(name: string, current: Rom): Opened {
    const bytes = this.files.get(name) ?? new Uint8Array();
    const ending = endingOf(name);
    if (ending === '.reel') return { timeline: this.timelineOf(decodeText(bytes), name) };
    for (const rom of [current, ...ROMS]) {
      const importer = rom.importers?.[ending];
      if (importer)
        return {
          timeline: this.timelineOf(
            inFile(name, () => importer(bytes)),
            name,
          ),
        };
      const option = Object.keys(rom.options).find((key) => rom.options[key].extensions?.includes(ending));
      if (option) return { rom, option };
    }
    throw new InputError(`${name}: no game here opens this kind of file`);
  }

  private timelineOf(text: string, name: string): Timeline {
    const reel = parseReel(text, name, ROMS, MOST_TICKS);
    const lines = Array.from(linesOf(text), (line) => line.text.slice(0, commentStart(line.text)).trim());
    const marks = new Map<number, Mark>();
    const playback = new Playback(reel, this, {
      step: ({ line, statement: { kind } }, { tick }) => {
        if (kind === 'input' || kind === 'gestures' || kind === 'wait' || kind === 'until') return;
        marks.set(line, { tick, text: lines[line - 1], isKept: kind !== 'check' && kind !== 'frame' });
      },
    });
    const { session } = playback;
    const tape: TimedInput[] = [];
    session.onInput = (input, isPiloted) => isPiloted || tape.push({ tick: session.tick, input });
    playback.runTo();
    for (const { line, tick, message } of playback.failures()) {
      marks.set(line, {
        text: lines[line - 1],
        isKept: false,
        ...marks.get(line),
        tick,
        failure: `line ${line}: ${message}`,
      });
    }
    session.dispose();
    const sorted = [...marks.values()].sort((a, b) => a.tick - b.tick);
    return new Timeline(new Session(reel.rom, session.configuration), tape, sorted, session.tick);
  }
}
