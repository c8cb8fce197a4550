// The probes `stack.N` and `var.NAME`, which give any object as one line of text.
import { variableNamed } from '../../engines/rpl/names';
import { quote } from '../../hardware/rig/base/input-error';
import type { Probe, ProbeFamily } from '../../hardware/rig/contract/rom';
import { like } from './object-goldens';
import { EMPTY, equals, valueAt } from './object-matching';
import type { Hp48Program } from './program';
import type { Place } from './rpl/object-reader';

function objectProbe(name: string, place: Place, help: string): Probe<Hp48Program> {
  return {
    name,
    help,
    type: 'mixed',
    read: ({ objects }) => valueAt(objects, place),
    equals: ({ objects }, expected) => equals(objects, place, expected),
    like: (file) => like(name, place, file),
  };
}

export const LEVELS: ProbeFamily<Hp48Program> = {
  help: `level N, as one line of the calculator's own text, or "${EMPTY}"; its type's name matches too`,
  find: (name) => {
    if (!name.startsWith('stack.')) return undefined;
    const level = Number(/^stack\.(\d{1,5})$/.exec(name)?.[1]);
    if (!(level >= 1)) throw new SyntaxError(`expected a level from 1 up, as in stack.1, found ${quote(name)}`);
    return objectProbe(name, level, LEVELS.help);
  },
};

export const VARIABLES: ProbeFamily<Hp48Program> = {
  help: 'the same for a variable, in the current directory or one above it; or by its path, as in var.HOME/GAME/BEST',
  find: (name, written) => {
    if (!name.startsWith('var.')) return undefined;
    const variable = variableNamed(written.slice('var.'.length));
    if (!variable) throw new SyntaxError(`expected the name of a variable, as in var.X, found ${quote(written)}`);
    return objectProbe(`var.${variable}`, variable, VARIABLES.help);
  },
};
