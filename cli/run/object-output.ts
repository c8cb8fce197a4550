// `run --object`: level 1 of the calculator's stack, as a file.

import { InputError, inFile, refuse } from '../../hardware/rig/base/input-error';
import type { Playback } from '../../hardware/rig/judge/playback';
import type { Session } from '../../hardware/rig/run/session';
import { Hp48Program } from '../../roms/hp48/program';
import { formForName, objectFileOf } from '../../roms/hp48/rpl/object-export';
import { PATIENCE_TICKS } from '../../roms/hp48/rpl/settling';
import type { Context } from '../host/context';
import { writeFile } from '../host/safe-write';

export function checkObjectOutput({ program, rom }: Session): void {
  if (!(program instanceof Hp48Program)) refuse(`--object is for the HP48's stack, and this reel is for ${rom.name}`);
}

/** A reel may end on the key that starts the work, so the calculator is first left to finish. */
function resultOf(session: Session, path: string): Uint8Array {
  const program = session.program as Hp48Program;
  for (let waited = 0; waited < PATIENCE_TICKS && !program.isWaiting && !session.stop; waited++) session.step(1);
  if (session.stop) throw new SyntaxError(session.stop.message);
  if (!program.isWaiting) throw new SyntaxError('ten minutes after the reel, the calculator is still busy');
  return objectFileOf(program.objects, 1, formForName(path), program.image.revision);
}

/** If the reel has failed, that is the news, and a missing object is only a warning. */
export function saveObject(context: Context, path: string, playback: Playback): void {
  const { session } = playback;
  try {
    writeFile(
      context,
      path,
      session.tryOut(() => inFile(`cannot write ${path}`, () => resultOf(session, path))),
    );
  } catch (error) {
    if (!(error instanceof InputError) || playback.failuresSoFar.length === 0) throw error;
    context.output.warn(error.message);
  }
}
