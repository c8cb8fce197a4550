import { Cpu } from '../../hardware/pc/x86/processor';

export const REGISTERS = 'ax bx cx dx cs ss ds es sp bp si di ip flags'.split(' ');

/** Nothing is on it, so every port reads FFh. */
export const EMPTY_BUS = {
  readPort: () => 0xff,
  writePort: () => {},
  acknowledge: () => 8,
  callService: () => false,
  notice: () => {},
};

export function bareCpu(model = '8086', bus = {}) {
  const cpu = new Cpu();
  cpu.reset(model, { ...EMPTY_BUS, ...bus });
  return cpu;
}

/** To the end of one instruction, however often it repeats. */
export function step(cpu) {
  for (const before = cpu.instructions; cpu.instructions === before; ) cpu.runTo(cpu.now + 1);
}

export const registersIn = (cpu) => Object.fromEntries(REGISTERS.map((name) => [name, cpu.registers[name]]));
