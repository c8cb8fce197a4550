// A browser's profile in memory, in which the page's model runs without a DOM.
import { PNG } from 'pngjs';
import { drop as dropFiles } from '../../cli/web/model/drops';
import { Workspace } from '../../cli/web/model/workspace';
import { labelsOf, pressLabel } from '../../hardware/rig/live/history';
import { ROMS } from '../../roms/list';

export const ROOM = '9#|#@4-$.#|#7-#|9#';
export const SHORT_LEVELS = '#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n\n#######\n#@$  .#\n#######\n';
export const rom = (name) => ROMS.find((known) => known.name === name);
export const filesOf = (texts) => new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));

export function sizeOf(value) {
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return value.length;
  return typeof value === 'object' && value
    ? [...(value instanceof Map ? value.values() : Object.values(value))].reduce((sum, part) => sum + sizeOf(part), 0)
    : 8;
}

export function notes() {
  const map = new Map();
  const made = {
    map,
    isFull: false,
    get: (key) => map.get(key),
    set: (key, text) => (text === undefined ? [map.delete(key)] : !made.isFull && map.set(key, text)) !== false,
    keys: (prefix) => [...map.keys()].filter((key) => key.startsWith(prefix)),
  };
  return made;
}

const never = () => new Promise(() => {});

export class Profile {
  entries = new Map();
  notes = notes();
  oldFiles = new Map();
  /** The database takes no transaction that makes it grow past this. */
  room = Number.POSITIVE_INFINITY;
  isRefused = false;
  /** Without them, as on a page that is not served securely. */
  hasLocks = true;
  locks = new Map();
  working = Promise.resolve();

  constructor(roms = ROMS) {
    this.roms = roms;
  }

  /** A page. The same `tab` again is a reload. */
  async open(tab = notes()) {
    const page = { isClosed: false };
    const oldFiles = { get: async (key) => this.oldFiles.get(key), clear: async () => this.oldFiles.clear() };
    const stores = {
      database: { transact: (work) => this.transact(page, work) },
      notes: this.notes,
      tab,
      lock: (name) => this.lock(page, name),
      oldFiles,
    };
    const decodePng = (bytes) => PNG.sync.read(Buffer.from(bytes)).data;
    const workspace = new Workspace({ roms: this.roms, stores, decodePng, preparePictures: async () => {} });
    await workspace.library.start();
    await workspace.wake();
    return Object.assign(workspace, { page, tab });
  }

  /** What the page had not stored by now, it never does. */
  close(workspace) {
    workspace.page.isClosed = true;
    workspace.open.dispose();
    for (const [name, page] of this.locks) if (page === workspace.page) this.locks.delete(name);
  }

  reload(workspace) {
    workspace.leave();
    this.close(workspace);
    return this.open(workspace.tab);
  }

  async lock(page, name) {
    if (page.isClosed) return never();
    if (!this.hasLocks) return () => {};
    if (this.locks.has(name)) return undefined;
    this.locks.set(name, page);
    return () => page.isClosed || this.locks.delete(name);
  }

  async transact(page, work) {
    const done = this.working.then(async () => {
      if (this.isRefused) throw new DOMException('denied', 'SecurityError');
      const entries = new Map(this.entries);
      const result = await work({
        get: async (key) => structuredClone(entries.get(key)),
        keys: async (prefix) => [...entries.keys()].filter((key) => key.startsWith(prefix)).sort(),
        put: (key, value) => entries.set(key, structuredClone(value)),
        delete: (key) => entries.delete(key),
      });
      if (Number.isFinite(this.room) && sizeOf(entries) > Math.max(this.room, sizeOf(this.entries)))
        throw new DOMException('full', 'QuotaExceededError');
      if (!page.isClosed) this.entries = entries;
      return result;
    });
    this.working = done.catch(() => {});
    await this.working;
    return page.isClosed ? never() : done;
  }
}

export const openWorkspace = () => new Profile().open();

export async function drop(workspace, texts) {
  await dropFiles(workspace, filesOf(texts));
  workspace.pause();
}

export function runTicks({ transport }, ticks) {
  for (let left = ticks; left > 0; left--) transport.playTick();
}

/** Taps a key and lets the game settle, but does not pause. Says whether the key was taken. */
export function tap(workspace, key) {
  const { transport } = workspace;
  if (!transport?.beginTurn(pressLabel([key]))) return false;
  transport.queue.tap([key]);
  while (!transport.queue.isEmpty || (transport.program.idle?.() === false && !transport.isOver)) transport.playTick();
  workspace.applyBookmarks();
  return true;
}

export function press(workspace, ...keys) {
  for (const key of keys) tap(workspace, key);
  workspace.pause();
}

export const probes = ({ transport }) => transport.session.probes();
export const textOf = ({ open }) => open.document.text;

/** The documents under Recent. */
export async function others({ library }) {
  await library.flush();
  return library.list().filter((summary) => !library.isOwn(summary));
}

export const labels = ({ open }) => Object.values(labelsOf(open.document.history));
export const failedLines = ({ open }) => open.run.failures.map(({ line }) => line);

export async function withDropped(files) {
  const workspace = await openWorkspace();
  await drop(workspace, files);
  return workspace;
}
