// New game, from the options' form.
import { parseImage } from '../../../hardware/hp48sx/image';
import { modelOf } from '../../../hardware/hp48sx/models';
import { inFile } from '../../../hardware/rig/base/input-error';
import type { Identity } from '../documents/document';
import { type Files, inFolder } from '../documents/paths';
import { sameGame } from './games';
import type { Workspace } from './workspace';

/** `picked` are the files that `chosen` names, beside those that the game has. */
export async function startWithOptions(
  workspace: Workspace,
  chosen: Identity['chosen'],
  picked: Files,
  ignoresSaves: boolean,
): Promise<void> {
  const { firmware: imageName, ...options } = chosen;
  const imageBytes = picked.get(imageName);
  const image = imageBytes && inFile(imageName, () => parseImage(imageBytes));
  await workspace.library.firmware.add(image ? [image] : []);
  const { home } = workspace.open.document;
  const added = [...picked].flatMap(([name, bytes]) =>
    name === imageName ? [] : [[inFolder(home, name), bytes] as const],
  );
  workspace.startAgain((request) => {
    const { files, holdsWork } = ignoresSaves ? { ...sameGame(workspace.open), holdsWork: false } : request;
    const all = { ...options, ...(image && { model: modelOf(image.revision).name, revision: image.revision }) };
    return { chosen: all, files: new Map([...files, ...added]), holdsWork, ignoresSaves };
  });
}
