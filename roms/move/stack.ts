// As much of the calculator as MOVE needs outside play: a stack of whole numbers and lists, a command line and the shifts.
import { KEY_BY_CODE } from '../../hardware/hp48sx/devices/keys';
import { listText } from './key-list';

export type Item = number | readonly number[];
export type Shift = 'none' | 'left' | 'right';

/** What a key asks of the program. */
export type Request = { readonly menu: number; readonly shift: Shift } | 'off';

export interface StackState {
  /** Level 1 is last. */
  items: Item[];
  line?: string;
  cursor: number;
  /** Whether the command line will replace level 1. */
  editing: boolean;
  shift: Shift;
  message: string[];
}

const LONGEST_LINE = 62;
const DEEPEST = 1000;
const LAST_MENU_CODE = 16;
const FIRST_MENU_CODE = 11;

export function itemText(item: Item): string {
  return typeof item === 'number' ? String(item) : listText(item);
}

/** As on the calculator, a list that is still open at the end of the line is closed. */
function parseLine(line: string): Item[] | undefined {
  const items: Item[] = [];
  let list: number[] | undefined;
  for (const token of line.match(/\d+|\S/g) ?? []) {
    if (token === '{' && !list) {
      list = [];
      items.push(list);
    } else if (token === '}' && list) list = undefined;
    else if (/^\d{1,12}$/.test(token)) (list ?? items).push(Number(token));
    else return undefined;
  }
  return items;
}

export class Stack {
  readonly state: StackState = { items: [], line: undefined, cursor: 0, editing: false, shift: 'none', message: [] };

  push(...items: Item[]): void {
    this.state.items = [...this.state.items, ...items].slice(-DEEPEST);
  }

  /** Levels count from 1. */
  peek(level = 1): Item | undefined {
    return this.state.items.at(-level);
  }

  drop(count = 1): void {
    this.state.items.splice(-count);
  }

  /** Up to two lines, which stay until the next key. */
  say(...message: string[]): void {
    this.state.message = message;
  }

  press(code: number): Request | undefined {
    const { state } = this;
    const { shift } = state;
    const key = KEY_BY_CODE.get(code);
    let pressedShift: Shift = 'none';
    if (key?.name === 'leftshift') pressedShift = 'left';
    else if (key?.name === 'rightshift') pressedShift = 'right';
    state.shift = pressedShift === shift ? 'none' : pressedShift;
    if (!key || pressedShift !== 'none') return undefined;
    this.say();
    if (code <= LAST_MENU_CODE) return this.enterLine() ? { menu: code - FIRST_MENU_CODE, shift } : undefined;
    if (shift === 'right' && key.name === 'on') return 'off';
    if (shift !== 'none') this.shifted(`${shift} ${key.name}`);
    else if (/[\d ]/.test(key.types)) this.insert(key.types);
    else if (state.line === undefined) this.onStack(key.name);
    else this.onLine(key.name, state.line);
    return undefined;
  }

  private shifted(keys: string): void {
    const top = this.peek();
    if (keys === 'left plus') {
      this.insert('{}');
      this.state.cursor = Math.max(0, this.state.cursor - 1);
    } else if (keys === 'left chs' && top !== undefined && this.state.line === undefined) {
      this.state.line = itemText(top);
      this.state.cursor = 0;
      this.state.editing = true;
    } else if (keys === 'left backspace' && this.enterLine()) this.drop();
    else if (keys === 'right backspace' && this.enterLine()) this.state.items = [];
    else if (keys === 'left right' && this.enterLine()) this.onStack('right');
  }

  private onStack(key: string): void {
    if (key === 'enter')
      this.push(...this.state.items.slice(-1).map((item) => (typeof item === 'number' ? item : [...item])));
    else if (key === 'backspace') this.drop();
    else if (key === 'right') this.push(...this.state.items.splice(-2).reverse());
  }

  private onLine(key: string, line: string): void {
    const { state } = this;
    const { cursor } = state;
    if (key === 'enter') this.enterLine();
    else if (key === 'on') this.closeLine();
    else if (key === 'left') state.cursor = Math.max(0, cursor - 1);
    else if (key === 'right') state.cursor = Math.min(line.length, cursor + 1);
    else if (key === 'del') state.line = line.slice(0, cursor) + line.slice(cursor + 1);
    else if (key === 'backspace' && cursor > 0) state.line = line.slice(0, --state.cursor) + line.slice(cursor);
    if (state.line === '' && !state.editing) this.closeLine();
  }

  private insert(text: string): void {
    const { line = '', cursor } = this.state;
    if (line.length + text.length > LONGEST_LINE) return;
    this.state.line = line.slice(0, cursor) + text + line.slice(cursor);
    this.state.cursor = cursor + text.length;
  }

  /** Moves the command line, if there is one, to the stack. Says whether that went well. */
  private enterLine(): boolean {
    const items = parseLine(this.state.line ?? '');
    if (!items) {
      this.say('Invalid Syntax');
      return false;
    }
    if (this.state.editing) this.drop();
    this.push(...items);
    this.closeLine();
    return true;
  }

  private closeLine(): void {
    this.state.line = undefined;
    this.state.cursor = 0;
    this.state.editing = false;
  }
}
