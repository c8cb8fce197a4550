// The images of the HP48's firmware that the page has been given, one for each revision, at `firmware/REVISION`.
import type { FirmwareImage } from '../../../hardware/hp48sx/image';
import { type Database, valuesUnder } from './stores';

interface StoredImage extends FirmwareImage {
  readonly usedAt: number;
}

export class FirmwareShelf {
  /** The one that was given last comes first. */
  images: readonly FirmwareImage[] = [];

  constructor(private readonly database: Database) {}

  async read(): Promise<void> {
    const reading = this.database.transact((transaction) => valuesUnder<StoredImage>(transaction, 'firmware/'));
    const stored = await reading.catch(() => []);
    this.use(stored.sort((a, b) => a.usedAt - b.usedAt));
  }

  /** For this visit alone. */
  use(images: readonly FirmwareImage[]): void {
    for (const image of images)
      this.images = [image, ...this.images.filter(({ revision }) => revision !== image.revision)];
  }

  /** Says whether they are stored as well. */
  async add(images: readonly FirmwareImage[]): Promise<boolean> {
    if (images.length === 0) return true;
    this.use(images);
    const storing = this.database.transact(async (transaction) => {
      for (const [at, { revision, bytes }] of images.entries())
        transaction.put(`firmware/${revision}`, {
          revision,
          bytes: new Uint8Array(bytes),
          usedAt: Date.now() + at / images.length,
        });
      return true;
    });
    return storing.catch(() => false);
  }
}
