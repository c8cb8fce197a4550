// The host's folder, as far as DOS can see it. Each part is asked for once, when it is first needed, and never written.

export interface HostEntry {
  /** As DOS sees it. Host names that differ only by case share one. */
  readonly name: string;
  readonly hostName: string;
  readonly isFolder: boolean;
  readonly size: number;
}

/** A `place` is a path within the folder, as a list of the host's names. */
export interface HostFolder {
  /** All that DOS can see there, or only those of one name. */
  list(place: readonly string[], name?: string): readonly HostEntry[];
  read(place: readonly string[]): Uint8Array;
}

/** A path within the host's folder, with `/` before each name. The root is the empty string. */
export type Origin = string;

type Listing = Map<string, readonly HostEntry[]>;

const placeOf = (origin: Origin): string[] => origin.split('/').slice(1);

export class HostFiles {
  private readonly listings = new Map<Origin, Listing>();
  /** By the folder's origin and the name, for folders that have not been listed. */
  private readonly found: Listing = new Map();
  private readonly contents = new Map<Origin, Uint8Array>();

  constructor(private readonly folder?: HostFolder) {}

  /** By their names in DOS. */
  entriesIn(origin: Origin): ReadonlyMap<string, readonly HostEntry[]> {
    let listing = this.listings.get(origin);
    if (!listing) {
      listing = new Map();
      for (const entry of this.folder?.list(placeOf(origin)) ?? [])
        listing.set(entry.name, [...(listing.get(entry.name) ?? []), entry]);
      this.listings.set(origin, listing);
    }
    return listing;
  }

  /** It asks for this name alone, so that a run does not come to depend on the rest of the folder. */
  named(origin: Origin, name: string): readonly HostEntry[] {
    const listing = this.listings.get(origin);
    const key = `${origin}/${name}`;
    const known = this.found.get(key) ?? (listing && (listing.get(name) ?? []));
    if (known) return known;
    const entries = this.folder?.list(placeOf(origin), name) ?? [];
    this.found.set(key, entries);
    return entries;
  }

  /** Adds a file that is not in the host's folder, and returns a made-up origin for it. */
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
