// What the page's buttons, forms and drops do.
import { type Files, stemOf } from '../documents/paths';
import { drop, dropOnDrive } from '../model/drops';
import { addExpectation } from '../model/expectations';
import { startWithOptions } from '../model/options';
import type { Workspace } from '../model/workspace';
import { byId, download, element } from './dom';
import { readDropped, readPicked } from './intake';
import { guarded } from './notice';
import { chosenOptions } from './options-form';
import { paint } from './screen';

function downloadReel(workspace: Workspace): void {
  workspace.pause();
  const { name } = workspace.open.document;
  download(/\.reel$/i.test(name) ? name : `${stemOf(name)}.reel`, workspace.open.download());
}

/** A replay goes on while the picture is being encoded, so the name is made first. */
function downloadPicture({ open, transport }: Workspace): void {
  if (!transport) return;
  const name = `${stemOf(open.document.name)}-${transport.timeline.tick}.png`;
  paint(element('canvas'), transport.machine.picture()).toBlob((png) => png && download(name, png));
}

function listenToButtons(workspace: Workspace): void {
  const clicks: Readonly<Record<string, () => void>> = {
    'to-start': () => workspace.transport?.seek(0),
    back: () => workspace.transport?.seek(workspace.transport.timeline.tick - 1),
    toggle: () => workspace.transport?.toggle(),
    forward: () => workspace.transport?.stepForward(),
    'to-end': () => workspace.transport?.seek(Number.POSITIVE_INFINITY),
    undo: () => workspace.step('undo'),
    redo: () => workspace.step('redo'),
    // Every action clears the notice.
    notice: () => {},
    hint: () => workspace.remark(workspace.transport?.hint() ?? ''),
    again: () => workspace.startAgain(),
    'drive-again': () => workspace.startAgain(),
    'save-reel': () => downloadReel(workspace),
    'save-png': () => downloadPicture(workspace),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).onclick = () => guarded(action);
  for (const opener of document.querySelectorAll<HTMLElement>('[data-picks]'))
    opener.onclick = () => byId(opener.dataset.picks ?? '').click();
  for (const rom of workspace.surroundings.roms) {
    const onclick = (): unknown => guarded(() => workspace.choose(rom));
    byId('games').append(element('button', { type: 'button', title: rom.summary, onclick }, rom.name));
  }
  const scrub = byId<HTMLInputElement>('scrub');
  scrub.oninput = () => workspace.transport?.seek(scrub.valueAsNumber);
}

function onSubmit(id: string, action: () => unknown): void {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    guarded(action, `${id}-notice`);
  };
}

function listenToForms(workspace: Workspace): void {
  onSubmit('options', async () => {
    const { chosen, picked } = chosenOptions();
    await startWithOptions(workspace, chosen, await readPicked(picked), byId<HTMLInputElement>('fresh').checked);
  });
  // The field keeps the keys, since more is likely to be typed, and in the game that would cut the reel.
  onSubmit('expect', () => {
    const field = byId<HTMLInputElement>('condition');
    field.focus();
    workspace.pause();
    addExpectation(workspace.open, field.value);
    field.value = '';
  });
}

function listenToFiles(workspace: Workspace): void {
  const onPicked = (id: string, take: (workspace: Workspace, files: Files) => Promise<void>, place?: string): void => {
    const picker = byId<HTMLInputElement>(id);
    picker.onchange = () => {
      const picked = [...(picker.files ?? [])];
      picker.value = '';
      if (picked.length > 0) guarded(async () => take(workspace, await readPicked(picked)), place);
    };
  };
  onPicked('files', drop);
  onPicked('folder', drop);
  onPicked('drive-files', dropOnDrive, 'drive-notice');
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const { dataTransfer, target } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const take = target instanceof Node && byId('drive-panel').contains(target) ? dropOnDrive : drop;
    guarded(async () => take(workspace, await readDropped(dataTransfer)));
  });
}

export function listenToActions(workspace: Workspace): void {
  listenToButtons(workspace);
  listenToForms(workspace);
  listenToFiles(workspace);
}
