// Reads a browser's key event. Each system has its own way of saying that a key made a character with AltGr.
import type { HostKey } from '../../../hardware/rig/live/host-keys';

/** Such as `Enter` or `F1`. Any other `key` is text. */
const KEY_NAME = /^[A-Z]\w+$/;
/** The character, if there is one, comes with a later key. */
const UNFINISHED: readonly string[] = ['Dead', 'Process'];
/** What a key may give with Ctrl and Alt on any layout. Micro is a letter to Unicode, but AltGr makes it. */
const PLAIN = /^(?!µ)[\p{L}\d ]$/u;

function textOf(key: string): string | undefined {
  if (UNFINISHED.includes(key)) return '';
  if (KEY_NAME.test(key)) return undefined;
  return key.length === 1 ? key : '';
}

/** A Mac's Option is both AltGr and Alt. It gives a character with every key, so it is Alt unless that one is ASCII. */
function isOptionComposing({ key, altKey, ctrlKey }: KeyboardEvent): boolean {
  return altKey && !ctrlKey && /^([!-~]|Dead|Alt)$/.test(key);
}

/** Windows gives AltGr as the left Ctrl and then the right Alt, and takes any Ctrl with Alt for it. */
function isAltGraph(event: KeyboardEvent, text: string | undefined): boolean {
  const { code, key, ctrlKey, altKey } = event;
  if (key === 'AltGraph' || event.getModifierState('AltGraph')) return true;
  if (!ctrlKey || !altKey || code.startsWith('Numpad')) return false;
  return text === undefined ? code === 'AltRight' : !PLAIN.test(text);
}

export function hostKeyOf(event: KeyboardEvent, isMac: boolean = /^(Mac|iP)/.test(navigator.platform)): HostKey {
  const { code, key, shiftKey: shift, ctrlKey, altKey } = event;
  const text = textOf(key);
  const isComposing = isMac ? isOptionComposing(event) : isAltGraph(event, text);
  if (!isComposing) return { code, text, shift, control: ctrlKey, alt: altKey };
  // No machine has a key in this place. Were it Alt, a program would see Alt tapped alone, and might open its menu.
  const place = key.startsWith('Alt') ? 'AltGraph' : code;
  return { code: place, text, shift, control: ctrlKey && !altKey, alt: false };
}
