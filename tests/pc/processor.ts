import { Processor } from '../../hardware/pc/x86/processor';

export const REGISTERS = 'ax bx cx dx cs ss ds es sp bp si di ip flags'.split(' ');

/** Nothing is on it, so every port reads FFh. */
export const EMPTY_BUS = {
  readPort: () => 0xff,
  writePort: () => {},
  acknowledge: () => 8,
  callService: () => false,
  notice: () => {},
  mirror: () => {},
  rest: () => {},
  raiseCoprocessorError: () => {},
};

export function bareProcessor(model = '8086', bus = {}) {
  const processor = new Processor();
  processor.reset(model);
  processor.connect({ ...EMPTY_BUS, ...bus });
  return processor;
}

/** To the end of one instruction, however often it repeats. */
export function step(processor) {
  for (const before = processor.instructions; processor.instructions === before; ) processor.runTo(processor.now + 1);
}

export const registersIn = (processor) =>
  Object.fromEntries(REGISTERS.map((name) => [name, processor.registers[name]]));

export const stateOf = (processor) => ({
  ...registersIn(processor),
  clocks: processor.now,
  instructions: processor.instructions,
});
