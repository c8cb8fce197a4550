// INT 33h: a Microsoft-compatible driver. It counts in points, of which a screen has about 640 across, and a text cell 8
// by 8. Left out: sensitivity, since the mouse says where it is and not how far it has gone.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal

import type { XtBoard } from '../boards/xt-board';
import { IRQ } from '../devices/interrupt-controller';
import type { Button, MouseEvent } from '../devices/mouse';
import { addressOf } from '../x86/memory';
import type { Registers } from '../x86/registers';
import { BIOS_SEGMENT, type Firmware, OPCODE, type Part } from './firmware';
import type { InputWatch } from './input-watch';
import { MousePointer } from './mouse-pointer';

const BUTTONS: readonly Button[] = ['left', 'right', 'middle'];
const POINTS_A_CELL = 8;
const MOVED = 1;
/** A picture up to this wide has two points a pixel. */
const WIDEST_DOUBLED = 400;
const MASK_LINES = 16;
const VERSION = 0x0626;
const SERIAL_MOUSE = 2;
const SOFTWARE_CURSOR = 0;
const DEFAULT_SENSITIVITY = 50;
const PRESS = 0;
const RELEASE = 1;
/** The functions that ask for the position, the buttons or the motion. */
const POLLS: ReadonlySet<number> = new Set([0x03, 0x05, 0x06, 0x0b]);

const signed = (word: number): number => (word << 16) >> 16;

/** How often a button has gone down, or up, since the program asked, and where it last did. */
interface Tally {
  count: number;
  x: number;
  y: number;
}

type Axis = 'x' | 'y';

/** The screen as the driver measures it. `unit` is the points in a cell or a pixel, which is what the mouse reports. */
interface Field {
  readonly isText: boolean;
  readonly size: Readonly<Record<Axis, number>>;
  readonly unit: Readonly<Record<Axis, number>>;
}

function fieldOf(xt: XtBoard): Field {
  const { width, height } = xt.pointerRange();
  const isText = xt.vga.showsText;
  const unit = isText ? { x: POINTS_A_CELL, y: POINTS_A_CELL } : { x: width > WIDEST_DOUBLED ? 1 : 2, y: 1 };
  return { isText, size: { x: width * unit.x, y: height * unit.y }, unit };
}

const wholeOf = ({ size }: Field): Record<Axis, number[]> => ({ x: [0, size.x - 1], y: [0, size.y - 1] });

// biome-ignore lint/nursery/useExplicitReturnType: the state's type is taken from here
function atReset(field: Field) {
  const middle = (axis: Axis): number => (field.size[axis] >> 1) & -field.unit[axis];
  return {
    x: middle('x'),
    y: middle('y'),
    /** The screen for which the range was made. */
    field,
    /** Where the mouse last was, from which mickeys are counted. */
    last: { x: middle('x'), y: middle('y') },
    mickeys: { x: 0, y: 0 },
    range: wholeOf(field),
    buttons: 0,
    /** For each button: presses, then releases. */
    tallies: Array.from({ length: 2 * BUTTONS.length }, (): Tally => ({ count: 0, x: 0, y: 0 })),
    /** How many more times the pointer has been hidden than shown. It is visible at 0. */
    hidden: 1,
    hasBeenShown: false,
    /** Whether it is kept out of the way of drawing, until it is next shown. */
    isExcluded: false,
    handler: { events: 0, segment: 0, offset: 0 },
  };
}

export class MouseDriver {
  readonly stateful: readonly object[];
  private readonly state: ReturnType<typeof atReset>;
  private readonly pointer: MousePointer;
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
    0x09: (registers) => this.defineGraphicsCursor(registers),
    0x0a: (registers) => this.defineTextCursor(registers),
    0x0b: (registers) => this.readMotionCounters(registers),
    0x0c: (registers) => this.setHandler(registers),
    0x10: () => this.exclude(),
    0x14: (registers) => this.exchangeHandler(registers),
    0x15: (registers) => this.getStateSize(registers),
    0x1b: (registers) => this.getSensitivity(registers),
    0x21: () => this.reset(),
    0x24: (registers) => this.getVersion(registers),
  };

  constructor(
    private readonly xt: XtBoard,
    private readonly firmware: Firmware,
    watch: InputWatch,
    endOfInterrupt: Part,
  ) {
    this.state = atReset(fieldOf(xt));
    this.pointer = new MousePointer(xt.vga, firmware.memory);
    this.stateful = [this.state, this.pointer.state];
    const o = OPCODE;
    const save = [o.pushAx, o.pushBx, o.pushCx, o.pushDx, o.pushSi, o.pushDi, o.pushBp, o.pushDs, o.pushEs];
    const restore = [o.popEs, o.popDs, o.popBp, o.popDi, o.popSi, o.popDx, o.popCx, o.popBx, o.popAx];
    firmware.attach(8 + IRQ.mouse, firmware.place(save));
    this.afterHandler = firmware.place(() => this.takeEvents(), restore, o.cli, endOfInterrupt, o.iret);
    firmware.handle(0x33, () => {
      if (POLLS.has(firmware.registers.ax)) watch.noteEmptyPoll(firmware.processor.now);
      this.calls[firmware.registers.ax]?.(firmware.registers);
      this.drawPointer();
    });
  }

  /** Call before each tick. */
  listen(): void {
    if (this.xt.mouse.state.events.length > 0) this.xt.interrupts.raise(IRQ.mouse);
  }

  /** On a screen of another shape, or one of graphics that has been set anew, it hides and takes the whole range. */
  fitScreen(isNewMode: boolean): void {
    const { state, pointer } = this;
    const field = fieldOf(this.xt);
    const isAlike = field.isText ? state.field.isText && field.size.y === state.field.size.y : !isNewMode;
    if (isAlike) return;
    pointer.forgetPixels();
    Object.assign(state, { field, range: wholeOf(field), hidden: 1, hasBeenShown: false });
    this.moveTo(state.x, state.y);
    this.drawPointer();
  }

  private drawPointer(): void {
    const { state, pointer, xt } = this;
    if (state.hidden > 0 || state.isExcluded) {
      pointer.remove();
      return;
    }
    const { isText, unit } = fieldOf(xt);
    const [x, y] = [state.x / unit.x, state.y / unit.y];
    if (isText) pointer.showInCell(Math.floor((x * xt.vga.columns) / 80), Math.floor(y));
    else pointer.showAtPixel(Math.floor(x), y);
  }

  /**
   * The points in what the mouse reports. A program that draws its own pointer often sets a range to suit its pixels,
   * such as 0 to 319, and the mouse must then come to the pixel that was asked for.
   */
  private unitOf(axis: Axis): number {
    const { isText, size, unit } = fieldOf(this.xt);
    const [least, most] = this.state.range[axis];
    if (isText || this.state.hasBeenShown || least !== 0) return unit[axis];
    return Math.max(1, Math.round((unit[axis] * (most + 1)) / size[axis]));
  }

  /** Takes events until one is in the handler's mask, and calls the handler, which returns to this service. */
  private takeEvents(): void {
    const { state, firmware } = this;
    let heard = 0;
    while (heard === 0 && this.xt.mouse.state.events.length > 0)
      heard = this.take(this.xt.mouse.next() as MouseEvent) & state.handler.events;
    this.drawPointer();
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
      const [x, y] = [event.x * this.unitOf('x'), event.y * this.unitOf('y')];
      state.mickeys.x += x - state.last.x;
      state.mickeys.y += 2 * (y - state.last.y);
      state.last = { x, y };
      this.moveTo(x, y);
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
    Object.assign(this.state, atReset(fieldOf(this.xt)), { buttons });
    this.pointer.reset();
    this.firmware.registers.ax = 0xffff;
    this.firmware.registers.bx = BUTTONS.length;
  }

  private moveTo(x: number, y: number): void {
    const { state } = this;
    const within = (axis: Axis, at: number): number => {
      const [least, most] = state.range[axis];
      const unit = this.unitOf(axis);
      return unit * Math.floor(Math.min(Math.max(at, least), most) / unit);
    };
    state.x = within('x', x);
    state.y = within('y', y);
  }

  private setRange(axis: Axis, one: number, other: number): void {
    this.state.range[axis] = [Math.min(one, other), Math.max(one, other)];
    this.moveTo(this.state.x, this.state.y);
  }

  private showCursor(): void {
    this.state.hidden = Math.max(0, this.state.hidden - 1);
    this.state.hasBeenShown = true;
    this.state.isExcluded = false;
  }

  private hideCursor(): void {
    this.state.hidden++;
  }

  /** Wherever the area is, the pointer goes. A text screen has no need of that. */
  private exclude(): void {
    this.state.isExcluded = !this.xt.vga.showsText;
  }

  private defineGraphicsCursor({ bx, cx, dx, es }: Registers): void {
    const mask = (first: number): number[] =>
      Array.from({ length: MASK_LINES }, (_, line) =>
        this.firmware.memory.word(addressOf(es, dx + 2 * (first + line))),
      );
    this.pointer.setShape({ screen: mask(0), cursor: mask(MASK_LINES), hotSpot: { x: signed(bx), y: signed(cx) } });
  }

  private defineTextCursor({ bx, cx, dx }: Registers): void {
    if (bx === SOFTWARE_CURSOR) this.pointer.state.masks = { screen: cx, cursor: dx };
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
