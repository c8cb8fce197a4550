// The list of keys that the players show, which follows {Keys}.
import { KEY_BY_NAME } from '../../hardware/hp48sx/devices/keys';
import type { Control } from '../../hardware/rig/contract/rom';
import { type Action, keyFor, LOOK_KEY } from './key-list';

const DIRECTIONS: readonly Action[] = ['u', 'd', 'l', 'r'];

export function controlsFor(codes: readonly number[]): Control[] {
  const key = (action: Action): string => keyFor(action, codes);
  const labelled = (name: string, does: string): Control => ({
    keys: [name],
    does: `${KEY_BY_NAME.get(name)?.cap?.label}: ${does}`,
  });
  const areArrows = DIRECTIONS.every((direction) => key(direction) === keyFor(direction));
  const canLook = !codes.includes(LOOK_KEY);
  const edit = 'after left shift, EDIT';
  const offAndEdit =
    key('off') === 'chs'
      ? [labelled('chs', `turn off; ${edit}`)]
      : [labelled(key('off'), 'turn off'), labelled('chs', edit)];
  return [
    { keys: DIRECTIONS.map(key), does: areArrows ? 'move and push' : 'move and push; up, down, left, right' },
    labelled(key('save'), 'save the position'),
    labelled(key('restore'), 'go back to it'),
    { keys: [key('restart')], does: 'restart the level' },
    { keys: [key('quit')], does: 'leave for the stack' },
    { keys: ['a', 'b', 'c', 'd'], does: 'menu: PLAY, LdLvl, GtoLvl, Keys' },
    { keys: ['leftshift'], does: canLook ? 'left shift; look around a large level' : 'left shift, on the stack' },
    ...offAndEdit,
    labelled('on', 'turn on, or cancel'),
  ];
}
