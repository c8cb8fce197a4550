import { TALLEST_PICTURE, WIDEST_PICTURE } from '../../hardware/pc/vga/terms';
import { quote } from '../../hardware/rig/base/input-error';
import { parseInteger } from '../../hardware/rig/contract/options';
import type { Probe, ProbeFamily } from '../../hardware/rig/contract/rom';
import { memoryFamily } from './memory-probes';
import { type PcProgram, RUNNING } from './pc-program';

const REGISTERS = ['ax', 'bx', 'cx', 'dx', 'si', 'di', 'bp', 'sp', 'cs', 'ds', 'es', 'ss', 'ip', 'flags'] as const;
const HALVES = ['al', 'ah', 'bl', 'bh', 'cl', 'ch', 'dl', 'dh'] as const;
const OF_THE_386 = ['eax', 'ebx', 'ecx', 'edx', 'esi', 'edi', 'ebp', 'esp', 'fs', 'gs'] as const;

const integer = (help: string, read: (program: PcProgram) => number): Probe<PcProgram> => ({
  help,
  type: 'integer',
  read,
});
const register = (name: (typeof REGISTERS | typeof HALVES)[number]): Probe<PcProgram> => ({
  ...integer(`the register ${name.toUpperCase()}`, ({ machine }) => machine.processor.registers[name]),
  hexDigits: /^.[hl]$/.test(name) ? 2 : 4,
});

/** On another model it refuses the reel, since no comparison would mean anything. */
function registerOf386(name: (typeof OF_THE_386)[number]): Probe<PcProgram> {
  const read = ({ machine, settings: { cpu } }: PcProgram): number => {
    if (cpu !== '386') throw new SyntaxError(`the ${cpu} has no ${name.toUpperCase()}; add "set cpu 386"`);
    return machine.processor.registers[name] >>> 0;
  };
  return { ...integer(`the register ${name.toUpperCase()}`, read), hexDigits: name.startsWith('e') ? 8 : 4 };
}

const OFF_SCREEN = -1;

export const PROBES: Readonly<Record<string, Probe<PcProgram>>> = {
  exit: {
    ...integer('the exit code; while the program runs, only "= -1" holds', ({ exit }) => exit),
    unknown: { value: RUNNING, because: 'the program has not ended' },
  },
  waiting: integer('1 if it spent the tick waiting for a key, blocked or polling', ({ isWaiting }) =>
    Number(isWaiting),
  ),
  watching: integer('1 if it spent the tick polling the mouse', ({ isWatchingMouse }) => Number(isWatchingMouse)),
  'cursor.x': integer("the cursor's column", ({ bios }) => bios.video.pages.cursorOnShow.column),
  'cursor.y': integer("the cursor's row", ({ bios }) => bios.video.pages.cursorOnShow.row),
  mode: { ...integer("the BIOS's number for the video mode", ({ bios }) => bios.video.data.number), hexDigits: 2 },
  instructions: integer('instructions carried out', ({ machine }) => machine.processor.instructions),
  clocks: integer(
    'clocks since the last mark, less those spent waiting for a key',
    ({ bios }) => bios.waitMeter.clocks,
  ),
  ...Object.fromEntries(REGISTERS.map((name) => [name, register(name)])),
};

function pixelFamily(): ProbeFamily<PcProgram> {
  const help = "that pixel's colour, as 0xRRGGBB";
  const find = (name: string): Probe<PcProgram> | undefined => {
    if (!name.startsWith('pixel[')) return undefined;
    const [, across, down] = /^pixel\[(\d+),(\d+)\]$/.exec(name) ?? [];
    if (!across) throw new SyntaxError(`expected a place in the picture, as in pixel[160,100], found ${quote(name)}`);
    const [x, y] = [parseInteger(across, 0, WIDEST_PICTURE - 1), parseInteger(down, 0, TALLEST_PICTURE - 1)];
    const read = ({ machine }: PcProgram): number => {
      const { width, height, pixels, palette } = machine.vga.draw(0);
      return x < width && y < height ? palette[pixels[y * width + x]] : OFF_SCREEN;
    };
    return {
      ...integer(help, read),
      hexDigits: 6,
      unknown: { value: OFF_SCREEN, because: 'it is outside the picture' },
    };
  };
  return { help, find };
}

export const PROBE_FAMILIES: Readonly<Record<string, ProbeFamily<PcProgram>>> = {
  'byte[ADDRESS]': memoryFamily('byte'),
  'word[ADDRESS]': memoryFamily('word'),
  'dword[ADDRESS]': memoryFamily('dword'),
  'pixel[X,Y]': pixelFamily(),
  'al, ah, ... dh': {
    help: 'the halves of AX, BX, CX and DX',
    find: (name) => HALVES.filter((half) => half === name).map(register)[0],
  },
  'eax, ebx, ... esp, fs, gs': {
    help: "the 386's registers, without sign",
    find: (name) => OF_THE_386.filter((known) => known === name).map(registerOf386)[0],
  },
};
