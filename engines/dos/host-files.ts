// The host's folder, as far as DOS can see it. Each part is read once, when it is first needed, and never written.
import { capitals, fitsDos } from './names';

export interface HostEntry {
  readonly name: string;
  readonly isFolder: boolean;
  readonly size: number;
}

/** A place in it is a list of names. */
export interface HostFolder {
  list(place: readonly string[]): readonly HostEntry[];
  read(place: readonly string[]): Uint8Array | undefined;
}

/** A place, with `/` before each name. The root is the empty text. */
export type Origin = string;

const placeOf = (origin: Origin): string[] => origin.split('/').slice(1);

export class HostFiles {
  private readonly listings = new Map<Origin, Map<string, HostEntry[]>>();
  private readonly contents = new Map<Origin, Uint8Array>();

  constructor(private readonly folder?: HostFolder) {}

  /** By their names in DOS, which two may share. */
  entriesIn(origin: Origin): ReadonlyMap<string, readonly HostEntry[]> {
    let listing = this.listings.get(origin);
    if (!listing) {
      listing = new Map();
      for (const entry of this.folder?.list(placeOf(origin)) ?? []) {
        const name = capitals(entry.name);
        if (fitsDos(name)) listing.set(name, [...(listing.get(name) ?? []), entry]);
      }
      this.listings.set(origin, listing);
    }
    return listing;
  }

  /** Gives it an origin that no file of the folder has. */
  adopt(bytes: Uint8Array): Origin {
    const origin = `#${this.contents.size}`;
    this.contents.set(origin, bytes);
    return origin;
  }

  read(origin: Origin): Uint8Array {
    const bytes = this.contents.get(origin) ?? this.folder?.read(placeOf(origin)) ?? new Uint8Array();
    this.contents.set(origin, bytes);
    return bytes;
  }
}
