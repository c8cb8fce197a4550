// hello.ts
import { defineRom, pc } from 'keyreel';

export default defineRom({
  name: 'hello',
  summary: "The PC's devices, as the manual teaches them",
  machine: pc,
  options: {},
  boot(machine) {
    const state = { typed: '', clicks: 0 };
    machine.vga.setMode({ dots: 8, blink: false });
    machine.vga.print(0, 0, '╔═ Hello ═╗', 0x1e);
    machine.vga.loadGlyph(1, Array(16).fill(0xaa), '▒');
    const tick = (): void => {
      for (let event = machine.keys.next(); event; event = machine.keys.next()) state.typed += event.character;
      for (let event = machine.mouse.next(); event; event = machine.mouse.next()) state.clicks++;
      machine.vga.print(0, 1, `☺${state.typed} ${machine.timer.state.ticks} ${machine.line.read()}`, 0x07);
      machine.vga.showCursor(state.typed.length, 1);
      machine.timer.sound(1000 * state.typed.length);
    };
    return { state, stateful: [state], tick, describe: () => ({ ...state, tone: machine.tone() }) };
  },
  probes: { last: { help: "how much is typed", read: (program: any) => program.state.typed.length || "none" } },
  controls: [],
});
