// What each reel last passed with on this computer: keyreel itself, the user's ROM modules, and the programs under test.
// They are kept in the user's cache folder, so that `compare` has another side without being told of one.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { digest } from '../../hardware/rig/digest';
import { InputError } from '../../hardware/rig/input-error';
import { decodeText } from '../../hardware/rig/text';
import { type Claim, removeCached, writeFile } from '../host/custody';
import { peekBytes } from '../host/files';
import { bundleForNode, OWN_LIBRARY } from '../host/module-bundles';
import { realPath, STANDARD_STREAM } from '../host/paths';
import { systemCause } from '../host/system';

/** Each is a path within the cache. `files` is by option. */
export interface Pass {
  readonly build: string;
  readonly modules: readonly string[];
  readonly files: Readonly<Record<string, string>>;
}

/** The reels of one folder, by name. */
interface Index {
  readonly folder: string;
  readonly passes: Record<string, Pass>;
}

/** A reel, and the files under test that its options name. */
export interface Subject {
  readonly path: string;
  readonly underTest: Readonly<Record<string, string>>;
}

type Parcel = Readonly<Record<string, string | Uint8Array>>;

const CACHE: Claim = { as: 'cache' };
const INDEX_ENDING = '.json';
const DAY_MS = 86_400_000;

export const cached = (name: string): string => join(envPaths('keyreel', { suffix: '' }).cache, 'last-pass', name);

const indexName = (folder: string): string => digest(folder) + INDEX_ENDING;

function readIndex(name: string): Index | undefined {
  return existsSync(cached(name)) ? JSON.parse(decodeText(peekBytes(cached(name)))) : undefined;
}

/** A cache that cannot be read or written is only an empty one. */
function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof InputError || error instanceof SyntaxError || systemCause(error)) return undefined;
    throw error;
  }
}

/** Removes what no reel's pass needs any more, and has not just been put there by another run. */
function sweep(): void {
  const names = readdirSync(cached(''));
  const needed = new Set<string>();
  for (const name of names.filter((each) => each.endsWith(INDEX_ENDING))) {
    const index = readIndex(name);
    if (!index || !existsSync(index.folder)) continue;
    needed.add(name);
    for (const { build, files } of Object.values(index.passes))
      for (const path of [build, ...Object.values(files)]) needed.add(dirname(path));
  }
  for (const name of names)
    if (!needed.has(name) && statSync(cached(name)).mtimeMs < Date.now() - DAY_MS) removeCached(cached(name));
}

export class LastPasses {
  /** The files of each folder of the cache, which is named for its content. */
  private readonly parcels = new Map<string, Parcel>();
  private readonly programs = new Map<string, string>();
  private readonly indexes = new Map<string, Index>();
  private readonly tools: Pick<Pass, 'build' | 'modules'>;

  private constructor(modules: readonly string[]) {
    const named = modules.map((code, at) => [`rom-${at}.mjs`, code] as const);
    const library = modules.length > 0 && { 'library.mjs': peekBytes(OWN_LIBRARY) };
    const folder = this.pack({
      'main.cjs': peekBytes(join(__dirname, 'main.cjs')),
      ...library,
      ...Object.fromEntries(named),
    });
    this.tools = { build: join(folder, 'main.cjs'), modules: named.map(([name]) => join(folder, name)) };
  }

  /** A module that cannot be bundled cannot be kept, and then nothing is. */
  static async open(modules: readonly string[]): Promise<LastPasses | undefined> {
    const bundles = await Promise.all(modules.map((path) => bundleForNode(path, './library.mjs'))).catch(
      () => undefined,
    );
    return bundles && quietly(() => new LastPasses(bundles));
  }

  /** The last pass, if something that it was made with has changed since. */
  before(subject: Subject): Pass | undefined {
    return quietly(() => {
      const pass = this.indexFor(subject).passes[basename(subject.path)];
      return pass && JSON.stringify(pass) !== JSON.stringify(this.now(subject)) && existsSync(cached(pass.build))
        ? pass
        : undefined;
    });
  }

  remember(subjects: readonly Subject[]): void {
    quietly(() => {
      const changed = new Set<Index>();
      for (const subject of subjects.filter(({ path }) => path !== STANDARD_STREAM)) {
        const [index, name, pass] = [this.indexFor(subject), basename(subject.path), this.now(subject)];
        if (JSON.stringify(index.passes[name]) !== JSON.stringify(pass)) changed.add(index);
        index.passes[name] = pass;
      }
      if (changed.size === 0) return;
      const fresh = [...this.parcels].filter(([folder]) => !existsSync(cached(folder)));
      for (const [folder, parcel] of fresh)
        for (const name in parcel) writeFile(cached(join(folder, name)), parcel[name], CACHE);
      for (const index of changed) writeFile(cached(indexName(index.folder)), JSON.stringify(index), CACHE);
      if (fresh.length > 0) sweep();
    });
  }

  private pack(parcel: Parcel): string {
    const folder = digest(
      Object.entries(parcel)
        .map(([name, content]) => name + digest(content))
        .join(),
    );
    this.parcels.set(folder, parcel);
    return folder;
  }

  private now({ underTest }: Subject): Pass {
    const kept = (path: string): string => {
      const name = basename(path);
      const place = this.programs.get(path) ?? join(this.pack({ [name]: peekBytes(path) }), name);
      this.programs.set(path, place);
      return place;
    };
    return {
      ...this.tools,
      files: Object.fromEntries(Object.entries(underTest).map(([option, path]) => [option, kept(path)])),
    };
  }

  private indexFor({ path }: Subject): Index {
    const home = resolve(dirname(path));
    const known = this.indexes.get(home);
    if (known) return known;
    const folder = realPath(home);
    const index = quietly(() => readIndex(indexName(folder))) ?? { folder, passes: {} };
    this.indexes.set(home, index);
    return index;
  }
}
