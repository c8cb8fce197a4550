// From a browser's key events to the machine's keys, and to the text that a DOS program gets.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hostKeyOf } from '../../cli/web/view/key-event';
import { UPPER_HALF } from '../../hardware/pc/fonts/cp437';
import { HostKeyboard } from '../../hardware/rig/live/host-keys';
import { InputQueue } from '../../hardware/rig/live/input-queue';
import { Recorder } from '../../hardware/rig/record/recorder';
import { ROMS } from '../../roms/list';
import { echoOf, run, start } from '../dos/support';
import { ALT_GRAPH, down, LAYOUTS, tap, typing, up } from '../support/keyboards';

const [shiftKey, ctrlKey, altKey, altGraph, repeat] = [true, true, true, true, true];

/** Passes the events on as the page does, and gives the queue. */
function queueAfter(events, session, system) {
  const queue = new InputQueue(true, session);
  const keyboard = new HostKeyboard(session, queue);
  for (const event of events) {
    const flags = { shiftKey: false, ctrlKey: false, altKey: false, repeat: false };
    const getModifierState = (name) => name === 'AltGraph' && event.altGraph === true;
    const key = hostKeyOf({ ...flags, ...event, getModifierState }, system === 'mac');
    if (event.type === 'keyup') keyboard.release(key);
    else if (keyboard.chordOf(key).length > 0) keyboard.press(key, event.repeat);
  }
  return queue;
}

/** As in `+shift +a -a -shift`. */
function changes(events, { rom = 'dos', system } = {}) {
  const queue = queueAfter(events.flat(), { rom: ROMS.find(({ name }) => name === rom) }, system);
  const inputs = [];
  while (!queue.isEmpty) inputs.push(...queue.take());
  return inputs.map(({ key, down }) => (down ? '+' : '-') + key).join(' ');
}

describe("a DOS program's keys", () => {
  test.each([
    [
      'locks and dead keys are nothing',
      [tap('CapsLock', 'CapsLock'), tap('NumLock', 'NumLock'), tap('Equal', 'Dead')],
      '',
    ],
    ['AltGr is nothing', [tap('AltRight', 'AltGraph', { altGraph })], ''],
    ['what cannot be spelt is nothing', [tap('KeyW', 'ц'), tap('KeyE', '€', { ctrlKey, altKey })], ''],
    ['a digit is on the keypad', [tap('Numpad7', '7')], '+shift +kp7 -kp7 -shift'],
    ['so is a decimal point', [tap('NumpadDecimal', '.')], '+shift +kpperiod -kpperiod -shift'],
    ['a decimal comma is a comma', [tap('NumpadDecimal', ',')], '+comma -comma'],
    ['an operator is on the keypad', [tap('NumpadAdd', '+')], '+plus -plus'],
    ['without Num Lock the keypad moves', [tap('Numpad8', 'ArrowUp'), tap('Numpad5', 'Clear')], '+up -up +kp5 -kp5'],
    ['it moves with Shift too', [down('Numpad1', 'End', { shiftKey })], '+shift +end'],
    ['with Alt it gives a number', [down('Numpad1', '1', { altKey })], '+alt +kp1'],
    ['a composed letter goes by number', [down('KeyE', 'é')], '+alt +kp1 +kp3 +kp0 -alt -kp1 -kp3 -kp0'],
    ['Ctrl goes by the letter', [down('KeyY', 'z', { ctrlKey })], '+ctrl +z'],
    ['Caps Lock adds no Shift to it', [down('KeyC', 'C', { ctrlKey })], '+ctrl +c'],
    ['Shift stays with it', [down('KeyC', 'C', { ctrlKey, shiftKey })], '+shift +ctrl +c'],
    ['Ctrl goes by place in Cyrillic', [down('KeyC', 'с', { ctrlKey })], '+ctrl +c'],
    ['Alt goes by place with an umlaut', [down('Quote', 'ä', { altKey })], '+alt +quote'],
    ['Ctrl with Alt and a letter is no AltGr', [down('KeyA', 'a', { ctrlKey, altKey })], '+ctrl +alt +a'],
    ['Ctrl stays with AltGr', [down('Digit9', ']', { ctrlKey, altGraph })], '+ctrl +rightbracket'],
    ['the right Alt is Alt where it is no AltGr', [down('AltRight', 'Alt', { altKey })], '+rightalt'],
    [
      'a Shift that was not heard comes with the key, and goes with its own release',
      [tap('ArrowLeft', 'ArrowLeft', { shiftKey }), up('ShiftRight', 'Shift')],
      '+shift +left -left -shift',
    ],
    [
      'a release that was not heard comes with the next key',
      [down('ControlLeft', 'Control', { ctrlKey }), down('KeyA', 'a')],
      '+ctrl -ctrl +a',
    ],
    [
      'a Shift that was lifted comes back',
      [down('ShiftRight', 'Shift', { shiftKey }), tap('Digit7', '/', { shiftKey })],
      '+rightshift -rightshift +slash -slash +rightshift',
    ],
    [
      'a key repeats, but a modifier does not',
      [
        down('AltLeft', 'Alt', { altKey }),
        down('AltLeft', 'Alt', { altKey, repeat }),
        down('KeyA', 'a', { altKey }),
        down('KeyA', 'a', { altKey, repeat }),
      ],
      '+alt +a -a +a',
    ],
    [
      'two places that share a key both press it',
      [down('IntlBackslash', '<'), down('Comma', ','), up('IntlBackslash', '<'), up('Comma', ',')],
      '+shift +comma -comma -shift +comma -comma',
    ],
  ])('%s', (_, events, expected) => expect(changes(events)).toBe(expected));

  test("a Mac's Option makes ASCII with no tap of Alt, and is otherwise Alt", () => {
    const option = down('AltLeft', 'Alt', { altKey });
    const backslash = [down('ShiftLeft', 'Shift', { altKey, shiftKey }), down('Digit7', '\\', { altKey, shiftKey })];
    const mac = (...events) => changes([option, ...events], { system: 'mac' });
    expect(mac(backslash)).toBe('+shift -shift +backslash');
    expect(mac(tap('KeyN', 'Dead', { altKey }))).toBe('');
    expect(mac(tap('KeyF', 'ƒ', { altKey }), up('AltLeft', 'Alt'))).toBe('+alt +f -f -alt');
  });
});

test('a game goes by place where it cannot go by character, and on the keypad', () => {
  const events = [down('KeyW', 'ц'), down('Numpad8', '8'), down('Numpad4', 'ArrowLeft'), down('CapsLock', 'CapsLock')];
  expect(changes(events, { rom: 'snipes' })).toBe('+w +kp8 +kp4');
});

test("a reel's type gives a DOS program each character of the upper half", (context) => {
  const text = UPPER_HALF.join('');
  const { program, failures } = run(`type "${text}\\n"\nwait until exit = 0 within 9`, { 'A.COM': echoOf(context) });
  expect(failures).toEqual([]);
  expect([...program.output()]).toEqual([...Array.from({ length: 0x80 }, (_, at) => 0x80 + at), 13]);
});

test('any text reaches a DOS program as it was typed, and so does its recording', (context) => {
  const files = { 'A.COM': echoOf(context) };
  const keyboards = fc.record({
    layout: fc.constantFrom(...Object.keys(LAYOUTS)),
    system: fc.constantFrom(...Object.keys(ALT_GRAPH)),
    hasCapsLock: fc.boolean(),
  });
  const textsOn = ({ layout, system }) => {
    const lacking = system === 'mac' ? /[§³€²µ]/g : /[§³€]/g;
    const unit = fc.constantFrom(...Object.values(LAYOUTS[layout]).join('').replace(lacking, ''));
    return fc.string({ unit, minLength: 1, maxLength: 30, size: 'max' });
  };
  const cases = keyboards.chain((keyboard) => fc.tuple(fc.constant(keyboard), textsOn(keyboard)));
  fc.assert(
    fc.property(cases, fc.array(fc.boolean(), { minLength: 30, maxLength: 30 }), ([keyboard, text], overlaps) => {
      const { session } = start('', files);
      const recorder = new Recorder(session);
      const queue = queueAfter(
        [...typing(text, keyboard, overlaps), ...tap('Enter', 'Enter')],
        session,
        keyboard.system,
      );
      while (!queue.isEmpty) {
        for (const input of queue.take()) session.input(input);
        session.step(1);
        recorder.afterTick();
      }
      const replayed = run(recorder.takeSettled() + recorder.tail(), files);
      expect(replayed.failures).toEqual([]);
      for (const program of [session.program, replayed.program]) {
        expect(program.outputText()).toBe(`${text}\r`);
        program.machine.dispose();
      }
    }),
  );
});
