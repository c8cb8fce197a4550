// From the keys of a person's own keyboard to those of the machine.
import type { Key, Model } from '../../hardware/rig/machine';
import type { Rom } from '../../hardware/rig/rom';
import type { InputQueue } from './input-queue';

export interface HostKey {
  /** Its place on the keyboard, as `KeyboardEvent.code` names it. */
  readonly code: string;
  /** The character that it types. */
  readonly text?: string;
}

export const HELP_KEY = '?';
export const HINT_KEY = '!';

const HOST_LABELS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  ControlLeft: 'Ctrl',
  ShiftLeft: 'Shift',
  Quote: "'",
  BracketLeft: '[',
  BracketRight: ']',
  Minus: '-',
  Equal: '=',
  Period: '.',
  Comma: ',',
  Slash: '/',
};

export function keyAt(model: Model, code: string): Key | undefined {
  return model.keys.find(({ host }) => host?.includes(code));
}

export function hostLabel(model: Model, name: string): string {
  const code = model.keys.find((key) => key.name === name)?.host?.[0];
  if (code === undefined) return name.replace(/button$/, ' click');
  return HOST_LABELS[code] ?? code.replace(/^(Key|Digit)/, '');
}

/** Each control as a person would press it, and what it does. */
export function bindingsOf({ controls, machine }: Rom): [keys: string, does: string][] {
  return controls.map(({ keys, does }) => [keys.map((name) => hostLabel(machine, name)).join(' '), does]);
}

/** Whether the game itself has a use for this key with Ctrl. */
export function usesControl({ controls, machine }: Rom, code: string): boolean {
  const chord = ['ControlLeft', code].map((host) => keyAt(machine, host)?.name ?? '');
  return controls.some(({ keys }) => chord.every((name) => keys.includes(name)));
}

export class HostKeyboard {
  private readonly down = new Map<string, readonly string[]>();

  constructor(
    private readonly model: Model,
    private readonly queue: InputQueue,
  ) {}

  /** By what the key types if the machine can type that, and otherwise by its place. */
  chordOf({ code, text }: HostKey): readonly string[] {
    const placed = keyAt(this.model, code)?.name;
    return (text === undefined ? undefined : this.model.spell(text)) ?? (placed === undefined ? [] : [placed]);
  }

  /** A machine with a shift key of its own has a keyboard like ours, so its keys go by place whatever the layout. */
  press(key: HostKey, isRepeat: boolean): void {
    // A game of turns hears each repeat, as it would from a plain terminal.
    if (isRepeat && this.queue.takesTurns) this.release(key);
    const chord = this.down.get(key.code) ?? this.chordOf(keyAt(this.model, 'ShiftLeft') ? { code: key.code } : key);
    this.down.set(key.code, chord);
    for (const name of chord) this.queue.key(name, true);
  }

  release({ code }: HostKey): void {
    for (const name of this.down.get(code) ?? []) this.queue.key(name, false);
    this.down.delete(code);
  }

  releaseAll(): void {
    this.down.clear();
    this.queue.releaseAll();
  }
}
