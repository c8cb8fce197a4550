// INT 33h: a driver like Microsoft's 6.26, with four questions from later versions. The mouse says where it is and not
// how far it has gone, so speeds and ratios (0Fh, 13h, 1Ah) do not move it. Left out: the light pen (0Dh, 0Eh), large
// cursors (12h), and what only an InPort mouse or a foreign version has (1Ch, 22h).
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal

import type { XtBoard } from '../boards/xt-board';
import { IRQ } from '../devices/interrupt-controller';
import type { MouseEvent } from '../devices/mouse';
import { addressOf } from '../x86/memory';
import type { Registers } from '../x86/registers';
import { BDA } from './data-area';
import { BIOS_SEGMENT, type Firmware, OPCODE, type Part } from './firmware';
import type { InputWatch } from './input-watch';
import { exchangeHandler, getAlternate, handlerFor, setAlternate, setHandler } from './mouse-handlers';
import { type Looks, looksAtReset, MousePointer, POINTER_SIDE } from './mouse-pointer';
import {
  type Axis,
  BUTTONS,
  type Field,
  FOLLOWS_SCREEN,
  fieldOf,
  type Handler,
  packed,
  type Settings,
  settingsAtReset,
  unpacked,
  wholeOf,
} from './mouse-state';

const MOUSE_VECTOR = 0x33;
const MOVED = 1;
const VERSION = 0x0626;
const SERIAL_MOUSE = 2;
const ENGLISH = 0;
const SOFTWARE_CURSOR = 0;
const SENSITIVITY = { usual: 50, most: 100 } as const;
/** The bits of function 25h's answer. */
const INFORMATION = { graphicsCursor: 0x2000, hardwareCursor: 0x1000, thirtyReportsASecond: 0x0100 } as const;
const ADVANCED_FUNCTIONS = { first: 0x25, last: 0x34 } as const;
const WIDEST_COLUMNS = 40;
const PRESS = 0;
const RELEASE = 1;
/** The functions that ask for the position, the buttons or the motion. */
const POLLS: ReadonlySet<number> = new Set([0x03, 0x05, 0x06, 0x0b, 0x27]);

const signed = (word: number): number => (word << 16) >> 16;
const span = (one: number, other: number): number[] => [signed(one), signed(other)].sort((a, b) => a - b);

interface State {
  settings: Settings;
  /** The screen for which the range was made. */
  field: Field;
  buttons: number;
  /** Across, down, and the threshold for double speed. It is the user's choice, so it outlasts a reset. */
  sensitivity: number[];
}

export class MouseDriver {
  readonly stateful: readonly object[];
  private readonly state: State;
  private readonly pointer: MousePointer;
  private readonly afterHandler: number;
  /** Offsets in the BIOS's segment. */
  private readonly places: Readonly<Record<'oldHandler' | 'version', number>>;

  /** By AX. */
  private readonly calls: Readonly<Record<number, (registers: Registers) => void>> = {
    0x00: () => this.reset(),
    0x01: () => this.showCursor(),
    0x02: () => this.hideCursor(),
    0x03: (registers) => this.getPosition(registers),
    0x04: ({ cx, dx }) => this.moveTo(signed(cx), signed(dx)),
    0x05: (registers) => this.getButtonData(registers, PRESS),
    0x06: (registers) => this.getButtonData(registers, RELEASE),
    0x07: ({ cx, dx }) => this.setRange('x', span(cx, dx)),
    0x08: ({ cx, dx }) => this.setRange('y', span(cx, dx)),
    0x09: (registers) => this.defineGraphicsCursor(registers),
    0x0a: (registers) => this.defineTextCursor(registers),
    0x0b: (registers) => this.readMotionCounters(registers),
    0x0c: (registers) => setHandler(this.settings, registers),
    0x10: (registers) => this.setExclusion(registers),
    0x14: (registers) => exchangeHandler(this.settings, registers),
    0x15: () => this.firmware.answer({ bx: packed(this.saved).length }),
    0x16: ({ es, dx }) => this.firmware.memory.write(addressOf(es, dx), packed(this.saved)),
    0x17: ({ es, dx }) => this.restoreState(addressOf(es, dx)),
    0x18: (registers) => setAlternate(this.settings, registers),
    0x19: (registers) => getAlternate(this.settings, registers),
    0x1a: (registers) => this.setSensitivity(registers),
    0x1b: () => this.getSensitivity(),
    0x1d: ({ bx }) => this.setPage(bx),
    0x1e: () => this.firmware.answer({ bx: Math.max(0, this.settings.page) }),
    0x1f: (registers) => this.disable(registers),
    0x20: () => this.enable(),
    0x21: () => this.reset(),
    0x23: () => this.firmware.answer({ bx: ENGLISH }),
    0x24: () => this.firmware.answer({ bx: VERSION, ch: SERIAL_MOUSE, cl: IRQ.mouse }),
    0x25: () => this.getInformation(),
    0x26: () => this.getMaximum(),
    0x27: (registers) => this.getMasksAndMotion(registers),
    0x2a: () => this.getHotSpot(),
    0x31: () => this.getRange(),
    0x32: () => this.getAdvancedFunctions(),
    0x6d: () => this.firmware.answer({ es: BIOS_SEGMENT, di: this.places.version }),
  };

  constructor(
    private readonly xt: XtBoard,
    private readonly firmware: Firmware,
    watch: InputWatch,
    endOfInterrupt: Part,
  ) {
    const field = fieldOf(xt);
    const { usual } = SENSITIVITY;
    this.state = { settings: settingsAtReset(field), field, buttons: 0, sensitivity: [usual, usual, usual] };
    this.pointer = new MousePointer(xt.vga, firmware.memory);
    this.stateful = [this.state, this.pointer.state];
    this.places = {
      oldHandler: firmware.memory.word(4 * MOUSE_VECTOR),
      version: firmware.place(VERSION >> 8, VERSION & 0xff),
    };
    const o = OPCODE;
    const save = [o.pushAx, o.pushBx, o.pushCx, o.pushDx, o.pushSi, o.pushDi, o.pushBp, o.pushDs, o.pushEs];
    const restore = [o.popEs, o.popDs, o.popBp, o.popDi, o.popSi, o.popDx, o.popCx, o.popBx, o.popAx];
    firmware.attach(8 + IRQ.mouse, firmware.place(save));
    this.afterHandler = firmware.place(() => this.takeEvents(), restore, o.cli, endOfInterrupt, o.iret);
    firmware.handle(MOUSE_VECTOR, () => {
      if (POLLS.has(firmware.registers.ax)) watch.noteEmptyPolls(firmware.processor.now);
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
    const { state, settings, pointer } = this;
    const field = fieldOf(this.xt);
    const isAlike = field.isText ? state.field.isText && field.size.y === state.field.size.y : !isNewMode;
    if (isAlike) return;
    pointer.forgetPixels();
    state.field = field;
    settings.range = wholeOf(field);
    settings.hidden = 1;
    settings.hasBeenShown = false;
    this.moveTo(settings.x, settings.y);
    this.drawPointer();
  }

  private get settings(): Settings {
    return this.state.settings;
  }

  private get looks(): Looks {
    return this.pointer.state.looks;
  }

  /** What functions 16h and 17h save and restore. */
  private get saved(): Pick<State, 'settings' | 'sensitivity'> & { looks: Looks } {
    return { settings: this.settings, sensitivity: this.state.sensitivity, looks: this.looks };
  }

  // The pointer.

  private drawPointer(): void {
    const { settings, pointer, xt } = this;
    const { exclusion } = settings;
    exclusion.isMet ||= exclusion.isSet && this.meetsExclusion('x') && this.meetsExclusion('y');
    if (settings.hidden > 0 || exclusion.isMet) {
      pointer.remove();
      return;
    }
    const { isText, unit } = fieldOf(xt);
    const x = settings.x / unit.x;
    const y = settings.y / unit.y;
    const page = settings.page === FOLLOWS_SCREEN ? undefined : settings.page;
    if (isText) pointer.showInCell(Math.floor((x * xt.vga.columns) / 80), Math.floor(y), page);
    else pointer.showAtPixel(Math.floor(x), y, page);
  }

  private meetsExclusion(axis: Axis): boolean {
    const { isText, unit } = fieldOf(this.xt);
    const [least, most] = this.settings.exclusion.area[axis];
    const start = this.settings[axis] - (isText ? 0 : unit[axis] * this.looks.shape.hotSpot[axis]);
    return start <= most && start + unit[axis] * (isText ? 1 : POINTER_SIDE) > least;
  }

  /**
   * The points in what the mouse reports. A program that draws its own pointer often sets a range to suit its pixels,
   * such as 0 to 319, and the mouse must then come to the pixel that was asked for.
   */
  private unitOf(axis: Axis): number {
    const { isText, size, unit } = fieldOf(this.xt);
    const [least, most] = this.settings.range[axis];
    if (isText || this.settings.hasBeenShown || least !== 0) return unit[axis];
    return Math.max(1, Math.round((unit[axis] * (most + 1)) / size[axis]));
  }

  private moveTo(x: number, y: number): void {
    const { settings } = this;
    const { vga } = this.xt;
    const within = (axis: Axis, at: number, step: number): number => {
      const [least, most] = settings.range[axis];
      return step * Math.floor(Math.min(Math.max(at, least), most) / step);
    };
    const hasWideCells = vga.showsText && vga.columns <= WIDEST_COLUMNS;
    settings.x = within('x', x, this.unitOf('x') * (hasWideCells ? 2 : 1));
    settings.y = within('y', y, this.unitOf('y'));
  }

  // Events.

  /** Takes events until a handler wants one, and calls that handler, which returns to this service. */
  private takeEvents(): void {
    const { settings, firmware } = this;
    const { registers, memory, processor } = firmware;
    let handler: Handler | undefined;
    while (!handler && this.xt.mouse.state.events.length > 0)
      handler = handlerFor(settings, this.take(this.xt.mouse.next() as MouseEvent), memory.byte(BDA.shifts));
    this.drawPointer();
    if (!handler) return;
    processor.push(BIOS_SEGMENT);
    processor.push(this.afterHandler);
    registers.ax = handler.events;
    registers.bx = this.state.buttons;
    registers.cx = settings.x;
    registers.dx = settings.y;
    registers.si = settings.mickeys.x;
    registers.di = settings.mickeys.y;
    registers.cs = handler.segment;
    registers.ip = handler.offset;
  }

  /** Applies an event, and returns its bit in a handler's mask. While disabled, it only keeps in step with the mouse. */
  private take(event: MouseEvent): number {
    const { state, settings } = this;
    if (event.kind === 'move') {
      const { last } = settings;
      const x = event.x * this.unitOf('x');
      const y = event.y * this.unitOf('y');
      settings.last = { x, y };
      if (settings.isDisabled) return 0;
      settings.mickeys.x += x - last.x;
      settings.mickeys.y += 2 * (y - last.y);
      this.moveTo(x, y);
      return MOVED;
    }
    const button = BUTTONS.indexOf(event.button);
    const which = 2 * button + Number(event.kind === 'up');
    state.buttons = (state.buttons & ~(1 << button)) | (Number(event.kind === 'down') << button);
    if (settings.isDisabled) return 0;
    settings.tallies[which] = { count: settings.tallies[which].count + 1, x: settings.x, y: settings.y };
    return 2 << which;
  }

  // The functions.

  private reset(): void {
    this.state.field = fieldOf(this.xt);
    this.state.settings = settingsAtReset(this.state.field);
    this.pointer.setLooks(looksAtReset());
    this.firmware.registers.ax = 0xffff;
    this.firmware.registers.bx = BUTTONS.length;
  }

  private showCursor(): void {
    const { settings } = this;
    settings.hidden = Math.max(0, settings.hidden - 1);
    settings.hasBeenShown = true;
    settings.exclusion.isSet = false;
    settings.exclusion.isMet = false;
  }

  private hideCursor(): void {
    this.settings.hidden++;
  }

  private getPosition(registers: Registers): void {
    registers.bx = this.state.buttons;
    registers.cx = this.settings.x;
    registers.dx = this.settings.y;
    this.firmware.noteNoSideEffect();
  }

  private getButtonData(registers: Registers, change: typeof PRESS | typeof RELEASE): void {
    const tally = this.settings.tallies[2 * Math.min(registers.bx, BUTTONS.length - 1) + change];
    registers.ax = this.state.buttons;
    registers.bx = tally.count;
    registers.cx = tally.x;
    registers.dx = tally.y;
    if (tally.count === 0) this.firmware.noteNoSideEffect();
    tally.count = 0;
  }

  private setRange(axis: Axis, range: number[]): void {
    const { settings } = this;
    settings.range[axis] = range;
    this.moveTo(settings.x, settings.y);
  }

  private defineGraphicsCursor({ bx, cx, dx, es }: Registers): void {
    const mask = (first: number): number[] =>
      Array.from({ length: POINTER_SIDE }, (_, line) =>
        this.firmware.memory.word(addressOf(es, dx + 2 * (first + line))),
      );
    const shape = { screen: mask(0), cursor: mask(POINTER_SIDE), hotSpot: { x: signed(bx), y: signed(cx) } };
    this.pointer.setLooks({ ...this.looks, shape });
  }

  private defineTextCursor({ bx, cx, dx }: Registers): void {
    this.pointer.setLooks({ ...this.looks, text: { isHardware: bx !== SOFTWARE_CURSOR, first: cx, second: dx } });
  }

  private readMotionCounters(registers: Registers): void {
    const { settings } = this;
    registers.cx = settings.mickeys.x;
    registers.dx = settings.mickeys.y;
    settings.mickeys = { x: 0, y: 0 };
  }

  private setExclusion({ cx, dx, si, di }: Registers): void {
    const { exclusion } = this.settings;
    exclusion.area = { x: span(cx, si), y: span(dx, di) };
    exclusion.isSet = true;
  }

  private restoreState(address: number): void {
    const { state, saved } = this;
    const { settings, sensitivity, looks } = unpacked(saved, this.firmware.memory.read(address, packed(saved).length));
    state.settings = settings;
    state.sensitivity = sensitivity;
    this.pointer.setLooks(looks);
  }

  private setSensitivity({ bx, cx, dx }: Registers): void {
    this.state.sensitivity = [bx, cx, dx].map((value) => Math.min(value, SENSITIVITY.most));
  }

  private getSensitivity(): void {
    const [bx, cx, dx] = this.state.sensitivity;
    this.firmware.answer({ bx, cx, dx });
  }

  private setPage(page: number): void {
    this.pointer.remove();
    this.settings.page = page;
  }

  private disable(registers: Registers): void {
    this.settings.isDisabled = true;
    registers.es = BIOS_SEGMENT;
    registers.bx = this.places.oldHandler;
  }

  private enable(): void {
    this.settings.isDisabled = false;
  }

  private getInformation(): void {
    const textCursor = this.looks.text.isHardware ? INFORMATION.hardwareCursor : 0;
    const cursor = this.xt.vga.showsText ? textCursor : INFORMATION.graphicsCursor;
    this.firmware.answer({ ax: cursor | INFORMATION.thirtyReportsASecond, bx: 0, cx: 0, dx: 0 });
  }

  /** Before version 7.05, that is the end of the range that is set. */
  private getMaximum(): void {
    const { isDisabled, range } = this.settings;
    this.firmware.answer({ bx: Number(isDisabled), cx: range.x[1], dx: range.y[1] });
  }

  private getMasksAndMotion(registers: Registers): void {
    registers.ax = this.looks.text.first;
    registers.bx = this.looks.text.second;
    this.readMotionCounters(registers);
  }

  private getHotSpot(): void {
    const { x, y } = this.looks.shape.hotSpot;
    this.firmware.answer({ ax: -this.settings.hidden, bx: x, cx: y, dx: SERIAL_MOUSE });
  }

  private getRange(): void {
    const { x, y } = this.settings.range;
    this.firmware.answer({ ax: x[0], bx: y[0], cx: x[1], dx: y[1] });
  }

  /** A bit for each, from the top. */
  private getAdvancedFunctions(): void {
    let ax = 0;
    for (let number: number = ADVANCED_FUNCTIONS.first; number <= ADVANCED_FUNCTIONS.last; number++)
      ax = (ax << 1) | Number(number in this.calls);
    this.firmware.answer({ ax, bx: 0, cx: 0, dx: 0 });
  }
}
