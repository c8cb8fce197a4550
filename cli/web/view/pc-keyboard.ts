// A whole keyboard, for a user's program on a touch screen. Shift, Ctrl and Alt stay on for the next key.
import type { Transport } from '../model/transport';
import { element } from './dom';
import { keyButton } from './touch-key';

/** A key is its name, then its label if that differs, then its label with Shift. */
const ROWS: readonly string[] = [
  'esc f1 f2 f3 f4 f5 f6 f7 f8 f9 f10',
  'backquote¦`¦~ leftbracket¦[¦{ rightbracket¦]¦} backslash¦\\¦| insert¦Ins delete¦Del home¦Hm end¦End pageup¦PgU pagedown¦PgD',
  '1¦1¦! 2¦2¦@ 3¦3¦# 4¦4¦$ 5¦5¦% 6¦6¦^ 7¦7¦& 8¦8¦* 9¦9¦( 0¦0¦) minus¦-¦_ equals¦=¦+',
  'q w e r t y u i o p backspace¦⌫',
  'a s d f g h j k l semicolon¦;¦: quote¦\'¦"',
  'shift¦⇧ z x c v b n m comma¦,¦< period¦.¦> slash¦/¦?',
  'ctrl alt tab space left¦◀ up¦▲ down¦▼ right¦▶ enter¦⏎',
];
const LATCHING: readonly string[] = ['shift', 'ctrl', 'alt'];

export function pcKeyboard(transport: Transport): HTMLElement {
  const keyboard = element('div', { className: 'keyboard' });
  const latches = new Map<string, HTMLElement>();
  const latch = (name: string, isOn: boolean): void => {
    (latches.get(name) as HTMLElement).ariaPressed = String(isOn);
    if (name === 'shift') keyboard.classList.toggle('shifted', isOn);
  };
  const isOn = (name: string): boolean => latches.get(name)?.ariaPressed === 'true';
  const buttonOf = (key: string): HTMLElement => {
    const [name, label = name, shifted = label.length === 1 ? label.toUpperCase() : label] = key.split('¦');
    if (LATCHING.includes(name)) {
      const onclick = (): void => latch(name, !isOn(name));
      const made = element(
        'button',
        { type: 'button', ariaLabel: name, ariaPressed: 'false', tabIndex: -1, onclick },
        label,
      );
      latches.set(name, made);
      return made;
    }
    const chord = (): string[] => {
      const modifiers = LATCHING.filter(isOn);
      for (const modifier of modifiers) latch(modifier, false);
      return [...modifiers, name];
    };
    return keyButton(transport, { name, title: name, chord }, element('span', {}, label), element('span', {}, shifted));
  };
  keyboard.append(...ROWS.map((row) => element('div', {}, ...row.split(' ').map(buttonOf))));
  return keyboard;
}
