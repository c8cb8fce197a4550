import { saturnCalculator } from '../../hardware/hp48sx/calculator';
import { keysOf } from '../../hardware/hp48sx/devices/keys';
import { defineRom, type Rom } from '../../hardware/rig/contract/rom';
import type { PlayerAids } from '../../hardware/rig/live/aids';
import type { LivePacing } from '../../hardware/rig/live/input-queue';
import { OPTIONS } from './options';
import { PROBE_FAMILIES, PROBES } from './probes';
import { Hp48Program } from './program';
import { HOLD_TICKS, PATIENCE_TICKS } from './rpl/settling';
import { STATEMENTS } from './statements';
import { spell } from './typing';

const PACING: LivePacing<Hp48Program> = {
  isReady: ({ isWaiting }) => isWaiting,
  hasRoom: ({ hasRoomForKey }) => hasRoomForKey,
  holdTicks: HOLD_TICKS,
  patienceTicks: PATIENCE_TICKS,
  spell,
};

export const hp48: Rom = defineRom({
  name: 'hp48',
  summary: "HP's own firmware, from your image: an SX or a GX that runs your programs",
  machine: saturnCalculator,
  options: OPTIONS,
  boot: (machine, options, report): Hp48Program => new Hp48Program(machine, options, report),
  probes: PROBES,
  probeFamilies: PROBE_FAMILIES,
  statements: STATEMENTS,
  pacing: PACING,
  ending: {
    restingOn: ({ isWaiting }) => (isWaiting ? 'waiting = 1' : undefined),
    // It may be asleep in WAIT.
    horizon: ({ isWaiting }) => (isWaiting ? PATIENCE_TICKS / 5 : PATIENCE_TICKS),
  },
  events: { loaded: 'the object in FILE was put on the stack' },
  controls: [
    { keys: [...'0123456789', 'period', 'spc'], does: 'type a number' },
    { keys: ['plus', 'minus', 'times', 'divide'], does: 'add, subtract, multiply, divide' },
    { keys: ['enter', 'backspace', 'del'], does: 'ENTER, rub out or DROP, DEL' },
    { keys: ['leftshift', 'rightshift', 'alpha'], does: 'left shift, right shift, alpha' },
    { keys: ['a', 'b', 'c', 'd', 'e', 'f'], does: 'the menu keys' },
    { keys: ['mth', 'prg', 'cst', 'var', 'nxt'], does: 'MTH, PRG, CST, VAR, NXT' },
    { keys: ['quote', 'sto', 'eval', 'chs', 'eex'], does: "', STO, EVAL, +/-, EEX" },
    { keys: ['sin', 'cos', 'tan', 'sqrt', 'power', 'inverse'], does: 'SIN, COS, TAN, √x, yˣ, 1/x' },
    { keys: ['up', 'down', 'left', 'right'], does: 'the arrows' },
    { keys: ['on'], does: 'ON: turn on, cancel, or stop a program' },
  ],
});

export const HP48_AIDS: PlayerAids<Hp48Program> = {
  moreProbes: ['stack.1', 'stack.2', 'stack.3', 'stack.4'],
  example: 'stack.1 = 42',
  keys: ({ machine }) => keysOf(machine.model.keyboard),
};
