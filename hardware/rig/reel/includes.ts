// `include FILE`: opening such files, and naming their own files from the reel's folder.
import { quote } from '../base/input-error';
import { MAX_FILE_BYTES } from '../base/limits';
import { decodeText, grouped } from '../base/text';
import { type Host, refusePointer } from '../contract/host';

/** A file with lines of a reel in it. */
export interface Source {
  readonly text: string;
  /** For messages. */
  readonly path: string;
  /** The way from the reel's folder to its own: empty, or ending in a slash. */
  readonly folder: string;
}

const MOST_INCLUDES = 10_000;
const DEEPEST = 20;

/** Without `.` and, where it can, without `..`. */
function tidied(name: string): string {
  const parts: string[] = [];
  for (const part of name.split(/[/\\]/)) {
    if (part === '..' && !['..', '', undefined].includes(parts.at(-1))) parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/') || '.';
}

/** The name by which the reel finds a file that a source names. */
export function fromReel({ folder }: Source, name: string): string {
  return folder === '' || /^([a-z]:)?[/\\]/i.test(name) ? name : tidied(folder + name);
}

export class Includes {
  /** By their names from the reel. Each is read once, so every pass over the reel sees the same lines. */
  readonly sources: Map<string, Source> = new Map();
  private count = 0;
  private length = 0;

  constructor(private readonly host: Host) {}

  /** `open` are the sources that are being read, from the reel itself on. Only the first pass counts towards the limits. */
  enter(written: string, open: readonly Source[], isFirstPass: boolean): Source {
    const name = tidied(fromReel(open[open.length - 1], written));
    const source = this.sources.get(name) ?? this.read(name);
    if (!isFirstPass) return source;
    const start = open.findIndex(({ path }) => tidied(path) === tidied(source.path));
    if (start >= 0) {
      const circle = [...open.slice(start), source].map(({ path }) => path);
      throw new SyntaxError(`the includes go in a circle: ${circle.join(' includes ')}`);
    }
    if (open.length > DEEPEST) throw new SyntaxError(`includes nest ${DEEPEST} deep at most; do they go in a circle?`);
    this.length += source.text.length;
    if (++this.count > MOST_INCLUDES) throw new SyntaxError(`a reel has ${grouped(MOST_INCLUDES)} includes at most`);
    if (open[0].text.length + this.length > MAX_FILE_BYTES)
      throw new SyntaxError('with its includes the reel is larger than the limit of 64 MB');
    return source;
  }

  private read(name: string): Source {
    const { path, bytes } = this.host.read(name);
    if (!bytes) throw new SyntaxError(`cannot include ${path}: there is no such file`);
    refusePointer(bytes);
    const text = decodeText(bytes);
    if (text.includes('\0')) throw new SyntaxError(`cannot include ${quote(path)}: it is not a text file`);
    const source = { text, path, folder: name.replace(/[^/]*$/, '') };
    this.sources.set(name, source);
    return source;
  }
}
