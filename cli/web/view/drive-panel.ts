// Drive C: of a DOS program, or the floppy of a booted one, as it is at the current tick.
import { InputError } from '../../../hardware/rig/base/input-error';
import { counted } from '../../../hardware/rig/base/text';
import { Stop } from '../../../hardware/rig/contract/stop';
import type { DriveEntry } from '../../../roms/dos/drive-entries';
import { baseOf } from '../documents/paths';
import { entriesOnDrive, hasDrive, hasFloppy } from '../model/drive';
import type { Transport } from '../model/transport';
import { button, byId, download, element, fillList, Latest, setText } from './dom';
import { guarded } from './notice';

const MOST_LISTED = 200;

export class DrivePanel {
  private readonly moment = new Latest();
  private readonly listing = new Latest();

  constructor(private readonly transport: Transport) {
    const isFloppy = hasFloppy(transport.program);
    byId('drive-panel').hidden = !isFloppy && !hasDrive(transport.program);
    byId('drive-add').hidden = isFloppy;
    setText(byId('drive-name'), isFloppy ? 'Floppy' : 'Drive C:');
  }

  update(): void {
    const { timeline } = this.transport;
    if (byId('drive-panel').hidden || !this.moment.differs(timeline, timeline.tick)) return;
    const files = this.files();
    const listed = files.slice(0, MOST_LISTED);
    if (!this.listing.differs(files.length, JSON.stringify(listed))) return;
    const rows = listed.map((file) => this.rowOf(file));
    fillList(byId('drive'), rows, files.length, 'file', 'The drive is empty.');
  }

  /** What the program has saved comes first. */
  private files(): DriveEntry[] {
    const files = entriesOnDrive(this.transport.program).filter(({ isFolder }) => !isFolder);
    return files.sort((a, b) => Number(b.isSaved) - Number(a.isSaved));
  }

  private rowOf({ path, size, isSaved }: DriveEntry): HTMLElement {
    const save = button('download', () => guarded(() => this.download(path), 'drive-notice'), `Download ${path}`);
    const facts = element('small', {}, `${counted(size, 'byte')}${isSaved ? ', saved by the program' : ''}`);
    return element(
      'li',
      { className: isSaved ? 'saved' : '' },
      element('span', {}, element('code', {}, path), facts),
      save,
    );
  }

  /** The row may be older than what the file holds. */
  private download(path: string): void {
    try {
      const bytes = this.files()
        .find((file) => file.path === path)
        ?.read();
      if (bytes) download(baseOf(path), bytes.slice());
    } catch (error) {
      throw error instanceof Stop ? new InputError(error.message) : error;
    }
  }
}
