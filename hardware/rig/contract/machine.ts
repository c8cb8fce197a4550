// What a machine must offer to plug into the rig. Every optional member is a device that not all machines have.
import type { Picture, Point, Size } from './picture';
import type { Stateful } from './snapshot';

/** Everything that can enter a machine. An input takes effect in the next tick, and changes no digest before that. */
export type Input =
  /** A paced key is from `press` or `type`, which must not lose it. */
  | { readonly kind: 'key'; readonly key: string; readonly down: boolean; readonly isPaced?: boolean }
  | { readonly kind: 'point'; readonly x: number; readonly y: number }
  | Command
  /** One character a byte. */
  | { readonly kind: 'receive'; readonly bytes: string }
  | { readonly kind: 'hangup' }
  /** From here on, the probe `clocks` counts anew. Nothing else can tell. */
  | { readonly kind: 'mark' }
  /** A file, handed to the program. Its bytes must never be changed. */
  | { readonly kind: 'drop'; readonly name: string; readonly bytes: Uint8Array };

/** A networked player's command. */
export interface Command {
  readonly kind: 'send';
  readonly slot: number;
  readonly command: string;
  readonly args: readonly (string | number)[];
}

/** A machine with a pointer lists these among its keys, so a button can be held like any key. */
export const BUTTONS = { left: 'leftbutton', middle: 'middlebutton', right: 'rightbutton' } as const;

export interface Key {
  /** The name in reels, in lower case. */
  readonly name: string;
  readonly aliases?: readonly string[];
  /** The keys of a player's own keyboard that stand for it, as `KeyboardEvent.code` names them. */
  readonly host?: readonly string[];
  /** Where it sits on an on-screen keypad, and what is printed on it and, for each shift key in turn, above it. */
  readonly cap?: {
    readonly row: number;
    readonly label: string;
    readonly shifted?: readonly string[];
    /** What it types in alpha mode, if that is not its label. */
    readonly letter?: string;
    readonly wide?: boolean;
    readonly colour?: string;
  };
}

/** A picture format of the machine's own, such as the HP48's GROB. It holds palette indices and no colours. */
export interface NativeFormat {
  readonly name: string;
  /** For the flag of that name, which exports a frame in it. */
  readonly help: string;
  /** The endings of its files, the usual one first. */
  readonly endings: readonly string[];
  /** Throws a `SyntaxError`, by the header alone if the size is not this one. */
  decode(bytes: Uint8Array, width: number, height: number): Uint8Array;
  /** Whether the file opens with the header of a picture of this size, whatever follows. */
  announces(bytes: Uint8Array, width: number, height: number): boolean;
  encode(picture: Picture, fileName: string): Uint8Array;
}

/** A kind of machine. */
export interface Model<M extends Machine = Machine> {
  readonly name: string;
  readonly summary: string;
  /** The clock, as an exact fraction. */
  readonly rate: { readonly ticks: number; readonly seconds: number };
  readonly keys: readonly Key[];
  /** The chord that types a character, for `type`. */
  spell(character: string): readonly string[] | undefined;
  /** The widest range of `point`. */
  readonly pointer?: Size;
  /** Whether its text has the PC's sixteen colours, which `findColouredText` tells. */
  readonly hasColouredText?: boolean;
  /** Reads the words after `send`, or throws a `SyntaxError`. A command written out as its fields must read back. */
  command?(words: readonly string[]): Command;
  /** Whether it has a line to a peer, for `receive` and `hangup`. */
  readonly peer?: boolean;
  /** Whether files can be handed to it, with `drop`. */
  readonly takesFiles?: boolean;
  /** Whether it has a processor whose clocks are counted from a `mark`. */
  readonly countsClocks?: boolean;
  readonly nativeFormat?: NativeFormat;
  /** The sizes of its picture in other modes than the first. */
  readonly otherSizes?: readonly Size[];
  /** If a program can set the size and the palette as it likes, the most that its picture can have. */
  readonly largestPicture?: Size & { readonly colours: number };
  /** If its two colours can be blended into greys: whether this colour is one. */
  isShade?(rgb: number): boolean;
  /** Width over height of the tube, if its pixels are not square. */
  readonly aspect?: number;
  create(): M;
}

/** A text screen for a terminal: one entry a cell, in reading order, with blinking already applied. */
export interface Cells {
  readonly columns: number;
  readonly rows: number;
  readonly characters: readonly string[];
  readonly foreground: Uint8Array;
  readonly background: Uint8Array;
  readonly palette: readonly number[];
  readonly cursor?: number;
}

export function textOfRow({ characters, columns }: Cells, row: number): string {
  return characters.slice(row * columns, (row + 1) * columns).join('');
}

export const textOfRows = (cells: Cells): string[] =>
  Array.from({ length: cells.rows }, (_, row) => textOfRow(cells, row));

export interface Cell {
  readonly column: number;
  readonly row: number;
}

/** Numbers of the PC's sixteen colours. */
export interface TextColours {
  readonly foreground?: number;
  readonly background?: number;
}

/** In place of a colour's number: several colours, or one that is not among the sixteen. */
export const OTHER_COLOURS = -1;

/** Text that is drawn off the grid has a fraction in its column or row. */
export type ColouredText = Cell & Required<TextColours>;

/** A coarse view for a terminal, of a screen whose lettering would not survive being shrunk. Index 0 is background. */
export interface Sketch {
  readonly picture: Picture;
  readonly lines: readonly string[];
  /** Where a dot of the sketch is on the real screen. */
  pointAt(x: number, y: number): { readonly x: number; readonly y: number };
}

export interface Machine extends Stateful {
  /** The memory that the display reads, itself and not a copy. */
  readonly displayMemory?: Uint8Array;
  input(input: Input): void;
  /** Advances the devices by one tick. The ROM's tick follows. */
  tick(): void;
  /** Makes the pixels, afresh. It changes nothing, but may draw over a spare picture that it gave before. */
  picture(spare?: Picture): Picture;
  /** As `picture`, but with all lit that the hardware blinks, which is no change to `wait until still`. */
  steadyPicture?(spare?: Picture): Picture;
  /** What is visible, in a form that no memory layout affects. The SCREEN digest is taken over it, at once, since the bytes may be reused. */
  visible(): Uint8Array;
  /** The last bytes of `visible`, which tell of what is outside the picture. No mask hides them. */
  indicators?(): readonly number[];
  /** The picture with what surrounds the panel. */
  bezel?(): Picture;
  /** The lines of text on show, in Unicode. */
  text?(): readonly string[];
  /** The pixel at which a text is drawn, for a screen on which it need not keep to those lines. */
  findText?(text: string): Point | undefined;
  /** Each place at which a text is on show. What blinks counts as lit. */
  findColouredText?(text: string): Iterable<ColouredText>;
  /** The pixels that each character of `text` takes, if that is on a grid. */
  characterSize?(): Size;
  /** Nothing while it shows graphics. */
  cells?(): Cells | undefined;
  /** The range of `point` at this moment, if that depends on the mode. It spans the whole picture. */
  pointerRange?(): Size;
  /**
   * For live play of a screen that is refreshed several times in a tick. Until it is called with nothing, the listener
   * hears each refresh, with the share of the tick that has gone by, and may take the `picture`. It changes no run.
   */
  watchRefreshes?(listener?: (share: number) => void): void;
  /** A sketch of at most this many square dots. */
  sketch?(width: number, height: number): Sketch;
  /** The pitch of the speaker in hertz, or 0. */
  tone?(): number;
  /** Takes the bytes sent to the peer since the last call. */
  takeSent?(): string;
  /** Gives kernel instances back for reuse. */
  dispose?(): void;
}

const screens = new WeakMap<Model, Picture>();

/** The picture with which a machine starts. */
export function screenOf(model: Model): Picture {
  const screen = screens.get(model) ?? model.create().picture();
  screens.set(model, screen);
  return screen;
}

export function ticksPerSecond({ rate }: Pick<Model, 'rate'>): number {
  return rate.ticks / rate.seconds;
}

/** Brings a set of the keys that are down up to date. */
export function trackKeys(down: Set<string>, inputs: readonly Input[]): void {
  for (const input of inputs) if (input.kind === 'key') down[input.down ? 'add' : 'delete'](input.key);
}
