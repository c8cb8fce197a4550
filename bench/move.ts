import { seededPick } from '../engines/random';
import { NO_FILES } from '../hardware/rig/contract/host';
import { parseReel } from '../hardware/rig/reel/parse';
import { pressLines } from '../hardware/rig/reel/write';
import { move } from '../roms/move/rom';
import { prepareReplay } from './replay';
import type { Workload } from './workload';

const PRESSES = 10_000;
const ARROWS: readonly string[] = ['up', 'down', 'left', 'right'];
/** One box is out of reach, so the wandering never ends the level. */
const LEVEL = '14#|#12-#|#-$-$-$-$-$--#|#12-#|#--5.@4-#|14#|#$.#|4#';

export const moveReplay: Workload = {
  name: 'move-replay',
  summary: 'key presses through the HP48 matrix into display memory',
  unit: 'ticks/s',
  prepare: () => {
    const pick = seededPick(1);
    const keys = Array.from({ length: PRESSES }, () => ARROWS[pick(ARROWS.length)]);
    const text = ['rom move', `data level ${btoa(LEVEL)}`, 'set levels level', ...pressLines(keys)].join('\n');
    return prepareReplay(parseReel(text, 'move-replay', [move]), NO_FILES);
  },
};
