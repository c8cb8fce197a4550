// hello.ts
import { defineRom, FONT_OPTION, pc } from 'keyreel';

export default defineRom({
  name: 'hello',
  summary: 'Shows the last key',
  machine: pc,
  options: { font: FONT_OPTION },
  boot: ({ vga, keys }, { font }) => {
    vga.setMode({ font });
    vga.print(0, 0, '╔═ Hello ═╗', 0x1e);
    const tick = () => {
      for (let event = keys.next(); event; event = keys.next()) vga.print(0, 1, event.key.padEnd(12), 0x07);
    };
    return { stateful: [], tick, describe: () => null };
  },
  probes: {},
  controls: [{ keys: ['space'], does: 'as any other key' }],
});
