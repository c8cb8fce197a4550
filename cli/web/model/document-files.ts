// What a run on the page can read: a document's files, and an image of the firmware from outside it.
import type { FirmwareImage } from '../../../hardware/hp48sx/image';
import { modelOf } from '../../../hardware/hp48sx/models';
import { InputError } from '../../../hardware/rig/base/input-error';
import type { FileRole, Folder, Host } from '../../../hardware/rig/contract/host';
import { memoryHost } from '../../../hardware/rig/contract/memory-host';
import type { Setting } from '../../../hardware/rig/contract/options';
import type { Rom } from '../../../hardware/rig/contract/rom';
import { FIRMWARE_VARIABLE, modelNamed } from '../../../roms/hp48/options';
import { hp48 } from '../../../roms/hp48/rom';
import type { Files } from '../documents/paths';

/** What the page gives every document. */
export interface Surroundings {
  readonly roms: readonly Rom[];
  /** The likeliest first. */
  readonly firmware: { readonly images: readonly FirmwareImage[] };
  decodePng(bytes: Uint8Array): Uint8Array;
}

export const ASK_FOR_FIRMWARE = 'Drop the file on this page. It stays in this browser, and in no reel.';

export class DocumentFiles implements Host {
  /** Whether something that a run needs was asked for in vain. */
  lacksFile = false;
  image?: FirmwareImage;
  private readonly host: Host;

  constructor(
    { files, home }: { readonly files: Files; readonly home: string },
    private readonly surroundings: Surroundings,
  ) {
    this.host = memoryHost(files, home);
  }

  /** The settings that give a calculator the image that it needs, wherever its own settings would look. */
  firmwareFor(rom: Rom, settings: readonly Setting[], source: string): Setting[] {
    if (rom !== hp48) return [];
    const [model, revision] = ['model', 'revision'].map((option) =>
      settings.findLast(({ name }) => name.toLowerCase() === option)?.text.toUpperCase(),
    );
    const fits = (image: FirmwareImage): boolean =>
      revision ? image.revision === revision : !model || modelOf(image.revision).name === modelNamed(model);
    this.image = this.surroundings.firmware.images.find(fits);
    if (this.image) return [{ name: 'firmware', text: FIRMWARE_VARIABLE, source, isChosen: false }];
    const name = revision ? modelOf(revision).name : modelNamed(model ?? '');
    const which = revision ? `revision ${revision} of ` : '';
    throw new InputError(`${source} needs an image of ${which}the HP48${name}'s firmware. ${ASK_FOR_FIRMWARE}`);
  }

  read(name: string, role?: FileRole): ReturnType<Host['read']> {
    if (name === FIRMWARE_VARIABLE && this.image) return { path: name, bytes: this.image.bytes };
    const file = this.host.read(name);
    this.lacksFile ||= !file.bytes && role !== 'golden';
    return file;
  }

  folder(name: string): Folder | undefined {
    const folder = this.host.folder?.(name);
    this.lacksFile ||= !folder;
    return folder;
  }

  decodePng(bytes: Uint8Array): Uint8Array {
    return this.surroundings.decodePng(bytes);
  }
}
