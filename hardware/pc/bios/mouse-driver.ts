// INT 33h: a Microsoft-compatible driver for text modes, where a cell is 8 by 8 points. Its pointer is a cell with
// changed bits. The functions for graphics and for sensitivity do nothing, since the mouse reports cells.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal

import { TEXT_MEMORY } from '../boards/vga-adapter';
import type { XtBoard } from '../boards/xt-board';
import { IRQ } from '../devices/interrupt-controller';
import type { Button, MouseEvent } from '../devices/mouse';
import { BIOS_SEGMENT, type Firmware, OPCODE, type Part } from './firmware';

const BUTTONS: readonly Button[] = ['left', 'right', 'middle'];
const POINTS_A_CELL = 8;
const MOVED = 1;
const NO_CELL = -1;
const VERSION = 0x0626;
const SERIAL_MOUSE = 2;

const signed = (word: number): number => (word << 16) >> 16;

/** How often a button has gone down, or up, since the program asked, and where it last did. */
interface Tally {
  count: number;
  x: number;
  y: number;
}

// biome-ignore lint/nursery/useExplicitReturnType: the state's type is taken from here
function atReset() {
  return {
    x: 320,
    y: 96,
    /** The cell that the mouse last reported, from which its travel is measured. */
    cell: { x: 40, y: 12 },
    travel: { x: 0, y: 0 },
    range: { x: [0, 639], y: [0, 199] },
    buttons: 0,
    /** For each button: presses, then releases. */
    tallies: Array.from({ length: 2 * BUTTONS.length }, (): Tally => ({ count: 0, x: 0, y: 0 })),
    /** The pointer shows at 0. */
    hidden: 1,
    masks: { keep: 0x77ff, flip: 0x7700 },
    covered: { address: NO_CELL, cell: 0 },
    handler: { events: 0, segment: 0, offset: 0 },
  };
}

export class MouseDriver {
  readonly state = atReset();
  private readonly afterHandler: number;

  /** By AX. */
  private readonly calls: Readonly<Record<number, (registers: Firmware['registers']) => unknown>> = {
    0x00: () => this.reset(),
    0x01: () => Object.assign(this.state, { hidden: Math.max(0, this.state.hidden - 1) }),
    0x02: () => this.state.hidden++,
    0x03: (registers) => this.tellPosition(registers),
    0x04: ({ cx, dx }) => this.moveTo(signed(cx), signed(dx)),
    0x05: (registers) => this.tellTally(registers, 0),
    0x06: (registers) => this.tellTally(registers, 1),
    0x07: ({ cx, dx }) => this.confine('x', signed(cx), signed(dx)),
    0x08: ({ cx, dx }) => this.confine('y', signed(cx), signed(dx)),
    0x0a: ({ bx, cx, dx }) => bx === 0 && Object.assign(this.state.masks, { keep: cx, flip: dx }),
    0x0b: (registers) => this.tellTravel(registers),
    0x0c: (registers) => this.swapHandler(registers),
    0x14: (registers) => Object.assign(registers, this.swapHandler(registers)),
    0x15: (registers) => Object.assign(registers, { bx: 0 }),
    0x1b: (registers) => Object.assign(registers, { bx: 50, cx: 50, dx: 50 }),
    0x21: () => this.reset(),
    0x24: (registers) => Object.assign(registers, { bx: VERSION, ch: SERIAL_MOUSE, cl: IRQ.mouse }),
  };

  constructor(
    private readonly xt: XtBoard,
    private readonly firmware: Firmware,
    endOfInterrupt: Part,
  ) {
    const o = OPCODE;
    const save = [o.pushAx, o.pushBx, o.pushCx, o.pushDx, o.pushSi, o.pushDi, o.pushBp, o.pushDs, o.pushEs];
    const restore = [o.popEs, o.popDs, o.popBp, o.popDi, o.popSi, o.popDx, o.popCx, o.popBx, o.popAx];
    firmware.attach(8 + IRQ.mouse, firmware.place(save));
    this.afterHandler = firmware.place(() => this.takeEvents(), restore, o.cli, endOfInterrupt, o.iret);
    firmware.handle(0x33, () => this.underPointer(() => this.calls[firmware.registers.ax]?.(firmware.registers)));
  }

  /** Call before each tick. */
  listen(): void {
    if (this.xt.mouse.state.events.length > 0) this.xt.interrupts.raise(IRQ.mouse);
  }

  /** Takes the pointer off the screen for a while. */
  private underPointer(act: () => void): void {
    const { state, firmware, xt } = this;
    const { memory } = firmware;
    const pointed = (cell: number): number => (cell & state.masks.keep) ^ state.masks.flip;
    const { address, cell } = state.covered;
    if (address !== NO_CELL && memory.word(address) === pointed(cell)) memory.setWord(address, cell);
    act();
    state.covered.address = NO_CELL;
    if (state.hidden > 0) return;
    const { start, columns } = xt.vga;
    const [row, column] = [state.y / POINTS_A_CELL, ((state.x / POINTS_A_CELL) * columns) / 80].map(Math.floor);
    state.covered.address = TEXT_MEMORY + ((2 * (start + row * columns + column)) & 0x7fff);
    state.covered.cell = memory.word(state.covered.address);
    memory.setWord(state.covered.address, pointed(state.covered.cell));
  }

  /** Stops at an event that the program wants to hear of, and calls its handler, which returns to this service. */
  private takeEvents(): void {
    const { state, firmware } = this;
    let heard = 0;
    this.underPointer(() => {
      while (heard === 0 && this.xt.mouse.state.events.length > 0)
        heard = this.take(this.xt.mouse.next() as MouseEvent) & state.handler.events;
    });
    if (heard === 0) return;
    firmware.processor.push(BIOS_SEGMENT);
    firmware.processor.push(this.afterHandler);
    const { x, y, buttons, travel, handler } = state;
    const told = { ax: heard, bx: buttons, cx: x, dx: y, si: travel.x, di: travel.y };
    Object.assign(firmware.registers, told, { cs: handler.segment, ip: handler.offset });
  }

  /** Gives its bit in a mask of events. */
  private take(event: MouseEvent): number {
    const { state } = this;
    if (event.kind === 'move') {
      state.travel.x += POINTS_A_CELL * (event.x - state.cell.x);
      state.travel.y += 2 * POINTS_A_CELL * (event.y - state.cell.y);
      state.cell = { x: event.x, y: event.y };
      this.moveTo(POINTS_A_CELL * event.x, POINTS_A_CELL * event.y);
      return MOVED;
    }
    const button = BUTTONS.indexOf(event.button);
    const which = 2 * button + Number(event.kind === 'up');
    state.buttons = (state.buttons & ~(1 << button)) | (Number(event.kind === 'down') << button);
    state.tallies[which] = { count: state.tallies[which].count + 1, x: state.x, y: state.y };
    return 2 << which;
  }

  private reset(): void {
    Object.assign(this.state, atReset(), { buttons: this.state.buttons });
    this.firmware.registers.ax = 0xffff;
    this.firmware.registers.bx = BUTTONS.length;
  }

  private moveTo(x: number, y: number): void {
    const { state } = this;
    const within = (at: number, [least, most]: number[]): number =>
      Math.min(Math.max(at, least), most) & -POINTS_A_CELL;
    [state.x, state.y] = [within(x, state.range.x), within(y, state.range.y)];
  }

  private confine(axis: 'x' | 'y', one: number, other: number): void {
    this.state.range[axis] = [Math.min(one, other), Math.max(one, other)];
    this.moveTo(this.state.x, this.state.y);
  }

  private tellPosition(registers: Firmware['registers']): void {
    ({ buttons: registers.bx, x: registers.cx, y: registers.dx } = this.state);
    this.firmware.noteHarmless();
  }

  private tellTally(registers: Firmware['registers'], isRelease: number): void {
    const tally = this.state.tallies[2 * Math.min(registers.bx, BUTTONS.length - 1) + isRelease];
    registers.ax = this.state.buttons;
    registers.bx = tally.count;
    registers.cx = tally.x;
    registers.dx = tally.y;
    if (tally.count === 0) this.firmware.noteHarmless();
    tally.count = 0;
  }

  private tellTravel(registers: Firmware['registers']): void {
    ({ x: registers.cx, y: registers.dx } = this.state.travel);
    this.state.travel = { x: 0, y: 0 };
  }

  /** Gives the old one, as registers. */
  private swapHandler({ cx, es, dx }: Firmware['registers']): object {
    const { events, segment, offset } = this.state.handler;
    this.state.handler = { events: cx, segment: es, offset: dx };
    return { cx: events, es: segment, dx: offset };
  }
}
