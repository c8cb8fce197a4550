// DOS's editor for a line of input. The line before is a template: F1 or Right copies a character of it, F2 up to a
// character and F3 the rest; Del skips one, F4 up to one; Ins stops it moving on; F5 makes this line the template.

const BACKSPACE = '\b';
const LINE_FEED = '\n';
const RETURN = '\r';
const ESCAPE = '\x1b';
const RUB_OUT = '\x7f';
const KEY = {
  f1: 0x3b,
  f2: 0x3c,
  f3: 0x3d,
  f4: 0x3e,
  f5: 0x3f,
  f6: 0x40,
  left: 0x4b,
  right: 0x4d,
  ins: 0x52,
  del: 0x53,
};

export interface Line {
  text: string;
  template: string;
  /** How far the template has been used. */
  at: number;
  readonly longest: number;
  inserts: boolean;
  /** Set after a zero, which a scan code follows. */
  isExtended: boolean;
  /** F2 or F4, while it waits for its character. */
  seeking: number;
}

export function newLine(longest: number, template: string): Line {
  return { text: '', template, at: 0, longest, inserts: false, isExtended: false, seeking: 0 };
}

const shown = (character: string): string =>
  character < ' ' && character !== '\t' ? `^${String.fromCharCode(character.charCodeAt(0) + 64)}` : character;

// Each function from here on changes the line, and returns the text to echo.

function append(line: Line, text: string, usesTemplate: boolean): string {
  const fitting = text.slice(0, line.longest - line.text.length);
  line.text += fitting;
  if (usesTemplate) line.at += fitting.length;
  return fitting === '' && text !== '' ? '\x07' : Array.from(fitting, shown).join('');
}

function rubOut(line: Line): string {
  const last = line.text.slice(-1);
  line.text = line.text.slice(0, -1);
  if (!line.inserts) line.at = Math.max(0, line.at - 1);
  return last && '\b \b'.repeat(shown(last).length);
}

function startAgain(line: Line, template: string, mark: string): string {
  Object.assign(line, newLine(line.longest, template));
  return `${mark}\r\n`;
}

function copyTo(line: Line, end: number): string {
  line.inserts = false;
  return append(line, line.template.slice(line.at, end), true);
}

function seek(line: Line, character: string): string {
  const found = line.template.indexOf(character, line.at + 1);
  const copies = line.seeking === KEY.f2;
  line.seeking = 0;
  if (found >= 0 && !copies) line.at = found;
  return found >= 0 && copies ? copyTo(line, found) : '';
}

function editByKey(line: Line, key: number): string {
  line.isExtended = false;
  switch (key) {
    case KEY.f1:
    case KEY.right:
      return copyTo(line, line.at + 1);
    case KEY.f3:
      return copyTo(line, line.template.length);
    case KEY.f5:
      return startAgain(line, line.text, '@');
    case KEY.f6:
      return append(line, '\x1a', !line.inserts);
    case KEY.left:
      return rubOut(line);
    case KEY.f2:
    case KEY.f4:
      line.seeking = key;
      break;
    case KEY.ins:
      line.inserts = !line.inserts;
      break;
    case KEY.del:
      line.at++;
      break;
  }
  return '';
}

/** Returns `undefined` when the line is complete. */
export function edit(line: Line, code: number): string | undefined {
  const character = String.fromCharCode(code);
  if (line.isExtended) return editByKey(line, code);
  if (line.seeking) return seek(line, character);
  if (character === RETURN) return undefined;
  if (character === BACKSPACE || character === RUB_OUT) return rubOut(line);
  if (character === ESCAPE) return startAgain(line, line.template, '\\');
  // In redirected input, a line feed is left over from the line before.
  if (character === LINE_FEED) return line.text === '' ? '' : '\r\n';
  line.isExtended = code === 0;
  return line.isExtended ? '' : append(line, character, !line.inserts);
}
