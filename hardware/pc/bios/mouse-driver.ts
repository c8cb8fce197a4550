// INT 33h: a Microsoft-compatible driver for text modes, where a cell is 8 by 8 points. It draws the pointer by masking
// the cell under it. The functions for graphics and for sensitivity do nothing, since the mouse reports cells.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal

import { TEXT_MEMORY } from '../boards/vga-adapter';
import type { XtBoard } from '../boards/xt-board';
import { IRQ } from '../devices/interrupt-controller';
import type { Button, MouseEvent } from '../devices/mouse';
import type { Registers } from '../x86/registers';
import { BIOS_SEGMENT, type Firmware, OPCODE, type Part } from './firmware';

const BUTTONS: readonly Button[] = ['left', 'right', 'middle'];
const POINTS_A_CELL = 8;
const MOVED = 1;
const NO_CELL = -1;
const VERSION = 0x0626;
const SERIAL_MOUSE = 2;
const SOFTWARE_CURSOR = 0;
const DEFAULT_SENSITIVITY = 50;
const PRESS = 0;
const RELEASE = 1;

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
    /** The cell that the mouse last reported, from which mickeys are counted. */
    cell: { x: 40, y: 12 },
    mickeys: { x: 0, y: 0 },
    range: { x: [0, 639], y: [0, 199] },
    buttons: 0,
    /** For each button: presses, then releases. */
    tallies: Array.from({ length: 2 * BUTTONS.length }, (): Tally => ({ count: 0, x: 0, y: 0 })),
    /** How many more times the pointer has been hidden than shown. It is visible at 0. */
    hidden: 1,
    /** The pointer is `(cell & screen) ^ cursor`. */
    masks: { screen: 0x77ff, cursor: 0x7700 },
    /** Where the pointer is drawn, and what was there. */
    covered: { address: NO_CELL, cell: 0 },
    handler: { events: 0, segment: 0, offset: 0 },
  };
}

export class MouseDriver {
  readonly state = atReset();
  private readonly afterHandler: number;

  /** By AX. */
  private readonly calls: Readonly<Record<number, (registers: Registers) => void>> = {
    0x00: () => this.reset(),
    0x01: () => this.showCursor(),
    0x02: () => this.hideCursor(),
    0x03: (registers) => this.getPosition(registers),
    0x04: ({ cx, dx }) => this.moveTo(signed(cx), signed(dx)),
    0x05: (registers) => this.getButtonData(registers, PRESS),
    0x06: (registers) => this.getButtonData(registers, RELEASE),
    0x07: ({ cx, dx }) => this.setRange('x', signed(cx), signed(dx)),
    0x08: ({ cx, dx }) => this.setRange('y', signed(cx), signed(dx)),
    0x0a: (registers) => this.defineTextCursor(registers),
    0x0b: (registers) => this.readMotionCounters(registers),
    0x0c: (registers) => this.setHandler(registers),
    0x14: (registers) => this.exchangeHandler(registers),
    0x15: (registers) => this.getStateSize(registers),
    0x1b: (registers) => this.getSensitivity(registers),
    0x21: () => this.reset(),
    0x24: (registers) => this.getVersion(registers),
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
    firmware.handle(0x33, () => this.withPointerRemoved(() => this.calls[firmware.registers.ax]?.(firmware.registers)));
  }

  /** Call before each tick. */
  listen(): void {
    if (this.xt.mouse.state.events.length > 0) this.xt.interrupts.raise(IRQ.mouse);
  }

  /** Removes the pointer from the screen, acts, and draws the pointer again if it is visible. */
  private withPointerRemoved(act: () => void): void {
    const { state, firmware, xt } = this;
    const { memory } = firmware;
    const pointed = (cell: number): number => (cell & state.masks.screen) ^ state.masks.cursor;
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

  /** Takes events until one is in the handler's mask, and calls the handler, which returns to this service. */
  private takeEvents(): void {
    const { state, firmware } = this;
    let heard = 0;
    this.withPointerRemoved(() => {
      while (heard === 0 && this.xt.mouse.state.events.length > 0)
        heard = this.take(this.xt.mouse.next() as MouseEvent) & state.handler.events;
    });
    if (heard === 0) return;
    firmware.processor.push(BIOS_SEGMENT);
    firmware.processor.push(this.afterHandler);
    const { registers } = firmware;
    registers.ax = heard;
    registers.bx = state.buttons;
    registers.cx = state.x;
    registers.dx = state.y;
    registers.si = state.mickeys.x;
    registers.di = state.mickeys.y;
    registers.cs = state.handler.segment;
    registers.ip = state.handler.offset;
  }

  /** Applies an event, and returns its bit in the handler's mask. */
  private take(event: MouseEvent): number {
    const { state } = this;
    if (event.kind === 'move') {
      state.mickeys.x += POINTS_A_CELL * (event.x - state.cell.x);
      state.mickeys.y += 2 * POINTS_A_CELL * (event.y - state.cell.y);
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
    const { buttons } = this.state;
    Object.assign(this.state, atReset());
    this.state.buttons = buttons;
    this.firmware.registers.ax = 0xffff;
    this.firmware.registers.bx = BUTTONS.length;
  }

  private moveTo(x: number, y: number): void {
    const { state } = this;
    const within = (at: number, [least, most]: number[]): number =>
      Math.min(Math.max(at, least), most) & -POINTS_A_CELL;
    state.x = within(x, state.range.x);
    state.y = within(y, state.range.y);
  }

  private setRange(axis: 'x' | 'y', one: number, other: number): void {
    this.state.range[axis] = [Math.min(one, other), Math.max(one, other)];
    this.moveTo(this.state.x, this.state.y);
  }

  private showCursor(): void {
    this.state.hidden = Math.max(0, this.state.hidden - 1);
  }

  private hideCursor(): void {
    this.state.hidden++;
  }

  private defineTextCursor({ bx, cx, dx }: Registers): void {
    if (bx === SOFTWARE_CURSOR) this.state.masks = { screen: cx, cursor: dx };
  }

  private getPosition(registers: Registers): void {
    registers.bx = this.state.buttons;
    registers.cx = this.state.x;
    registers.dx = this.state.y;
    this.firmware.noteNoSideEffect();
  }

  private getButtonData(registers: Registers, change: typeof PRESS | typeof RELEASE): void {
    const tally = this.state.tallies[2 * Math.min(registers.bx, BUTTONS.length - 1) + change];
    registers.ax = this.state.buttons;
    registers.bx = tally.count;
    registers.cx = tally.x;
    registers.dx = tally.y;
    if (tally.count === 0) this.firmware.noteNoSideEffect();
    tally.count = 0;
  }

  private readMotionCounters(registers: Registers): void {
    registers.cx = this.state.mickeys.x;
    registers.dx = this.state.mickeys.y;
    this.state.mickeys = { x: 0, y: 0 };
  }

  private setHandler({ cx, es, dx }: Registers): void {
    this.state.handler = { events: cx, segment: es, offset: dx };
  }

  private exchangeHandler(registers: Registers): void {
    const old = this.state.handler;
    this.setHandler(registers);
    registers.cx = old.events;
    registers.es = old.segment;
    registers.dx = old.offset;
  }

  /** Saving and restoring the state do nothing, so they need no buffer. */
  private getStateSize(registers: Registers): void {
    registers.bx = 0;
  }

  private getSensitivity(registers: Registers): void {
    registers.bx = DEFAULT_SENSITIVITY;
    registers.cx = DEFAULT_SENSITIVITY;
    registers.dx = DEFAULT_SENSITIVITY;
  }

  private getVersion(registers: Registers): void {
    registers.bx = VERSION;
    registers.ch = SERIAL_MOUSE;
    registers.cl = IRQ.mouse;
  }
}
