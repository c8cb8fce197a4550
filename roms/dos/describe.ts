// Describes all that a user could observe of a DOS program except its screen. Two builds that behave alike get the same
// description.
import { changesOf } from '../../engines/dos/changes';
import { type Content, sizeOf } from '../../engines/dos/content';
import type { Dos } from '../../engines/dos/dos';
import type { Entry } from '../../engines/dos/drive';
import { digest, PagedDigest } from '../../hardware/rig/base/digest';
import type { Json } from '../../hardware/rig/base/json';
import { dosNameOf } from './host-folder';
import { portable } from './text';

const byPath = <T>(pairs: readonly (readonly [string, T])[], describe: (value: T) => Json): Json =>
  Object.fromEntries(pairs.map(([path, value]) => [portable(path), describe(value)]));

/** A trace asks after every tick, so what has not changed is not digested again. */
export class Describer {
  private readonly written = new WeakMap<Content, PagedDigest>();
  private readonly moved = new Map<Entry['origin'], Json>();

  constructor(private readonly dos: Dos) {}

  describe(exit: number): Json {
    const { console, drive } = this.dos;
    const changes = changesOf(drive);
    return {
      exit,
      output: this.summaryOf(console.state.output),
      errors: this.summaryOf(console.state.error),
      files: byPath(changes.written, (entry) => this.fileSummary(entry)),
      removed: changes.removed.map(portable),
      folders: changes.foldersMade.map(portable),
      renamed: byPath(changes.foldersRenamed, (hostName) => portable(dosNameOf(hostName) ?? '')),
      attributes: byPath(changes.attributes, (attributes) => attributes),
      dates: byPath(changes.dates, (stamp) => stamp),
    };
  }

  private summaryOf(content: Content): Json {
    const paged = this.written.get(content) ?? new PagedDigest();
    this.written.set(content, paged);
    return { bytes: sizeOf(content), digest: paged.of(content) };
  }

  private fileSummary(entry: Entry): Json {
    if (entry.content) return this.summaryOf(entry.content);
    if (!this.moved.has(entry.origin)) {
      const bytes = this.dos.drive.read(entry);
      this.moved.set(entry.origin, { bytes: bytes.length, digest: digest(bytes) });
    }
    return this.moved.get(entry.origin) as Json;
  }
}
