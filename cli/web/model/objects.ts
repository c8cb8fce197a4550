// Dropped objects go onto the calculator's stack, as lines of the reel that carry them.

import { InputError } from '../../../hardware/rig/base/input-error';
import { lineInReel } from '../../../hardware/rig/reel/origin';
import { inputLine, waitUntilLine } from '../../../hardware/rig/reel/write';
import type { Hp48Program } from '../../../roms/hp48/program';
import { hp48 } from '../../../roms/hp48/rom';
import { baseOf, type Files } from '../documents/paths';
import type { Run } from './run';
import { cutText } from './splice';
import type { Workspace } from './workspace';

const WAIT: string = waitUntilLine('waiting = 1');

/** The last lines are a wait, and then a drop and a wait for each file. Only running them tells whether there was room. */
function refuseUnloaded({ timeline, cues, failures }: Run, files: Files): void {
  const [first, ...drops] = cues.slice(-1 - 2 * files.size);
  const failure = failures.find((each) => lineInReel(each) >= first.line || each.kind === 'crash');
  const [name] = files.keys();
  if (failure) throw new InputError(`${name}: the calculator cannot take it now: ${failure.message}`);
  for (let loaded = 1; loaded <= files.size; loaded++) {
    timeline.seek(drops[2 * loaded]?.tick ?? timeline.end);
    const { outcome, message } = (timeline.session.program as Hp48Program).state.lastLoad;
    if (outcome !== 'loaded') throw new InputError(message);
  }
}

function load(workspace: Workspace, files: Files, names: string): void {
  const { open } = workspace;
  const run = open.settledRun();
  const releases = Array.from(run.timeline.keysDown(), (key) => inputLine({ kind: 'key', key, down: false }));
  const drops = [...files].flatMap(([path, bytes]) => [inputLine({ kind: 'drop', name: baseOf(path), bytes }), WAIT]);
  const { tick, end } = run.timeline;
  open.revise(open.labelHere(`drop of ${names}`), { text: cutText(run, [...releases, WAIT, ...drops]) }, (loaded) => {
    refuseUnloaded(loaded, files);
    return loaded.timeline.end;
  });
  if (tick < end) workspace.remark('What came after this tick was cut off. Undo brings it back.');
  workspace.remark(workspace.transport?.program.advice?.() ?? '');
}

/** If something else is open, the user's calculator takes its place, unless it turns the objects down. */
export async function loadObjects(workspace: Workspace, files: Files, names: string): Promise<void> {
  const { library, open } = workspace;
  if (open.problem?.lacksFile && open.document.rom === hp48.name)
    throw new InputError(`The open reel does not name ${names}. ${open.problem.message}`);
  const before = library.list().find((summary) => library.isOwn(summary));
  if (open.run?.reel.rom !== hp48) await workspace.goToGame(hp48);
  try {
    workspace.pause();
    load(workspace, files, names);
  } catch (error) {
    if (before && workspace.open !== open) await workspace.resume(before);
    workspace.takeRemarks();
    throw error;
  }
}
