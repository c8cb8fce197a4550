// dice.ts
import { defineRom, drawText, hp48sx, integerOption, seededRandom } from 'keyreel';

export default defineRom({
  name: 'dice',
  summary: 'Any key throws a die',
  machine: hp48sx,
  options: { seed: integerOption('which throws come', 1, 1_000_000, 1) },
  boot: ({ screen, firmware }, { seed }) => {
    const random = seededRandom(seed);
    const state = { face: 0 };
    const tick = () => {
      if (firmware.keys.take() === 0) return;
      state.face = 1 + random.below(6);
      screen.clear();
      drawText(screen, `You threw ${state.face}`, 2, 2);
    };
    return { stateful: [state, random.state], tick, describe: () => state };
  },
  probes: {},
  controls: [{ keys: ['enter'], does: 'throw' }],
});
