import { counted } from '../../hardware/rig/base/text';
import type { OwnAction, OwnStatement, Stage } from '../../hardware/rig/contract/own-statement';
import { fileName } from '../../hardware/rig/reel/words';
import { complaintAbout, parseObjectFile } from './object-file';
import type { Hp48Program } from './program';
import { PATIENCE_TICKS } from './settling';

function* loadFile(name: string, { program, give, read }: Stage<Hp48Program>): Generator<number, string | undefined> {
  const bytes = read(name);
  // A file that is damaged is bad input. One that the calculator turns down only fails its line.
  try {
    parseObjectFile(bytes);
  } catch (error) {
    throw new SyntaxError(complaintAbout(name, error));
  }
  let waited = 0;
  for (; !program.isWaiting && waited < PATIENCE_TICKS; waited++) yield 1;
  if (program.isWaiting) give({ kind: 'drop', name, bytes });
  for (; !program.isWaiting && waited < PATIENCE_TICKS; waited++) yield 1;
  if (!program.isWaiting)
    return `after waiting ${counted(waited, 'tick')}, the calculator is still too busy to take ${name}`;
  return program.state.hasLoadFailed ? program.state.lastLoad : undefined;
}

export const load: OwnStatement<Hp48Program> = {
  usage: 'load FILE',
  help: 'wait until the calculator is idle, and put the object in a binary or text file on its stack',
  parse: (text): OwnAction<Hp48Program> => {
    const name = fileName(text, 'load FILE');
    return { files: [name], act: (stage) => loadFile(name, stage) };
  },
};
