// Models of real keyboards, and of the events that a browser gives for them. An event is `{ type, code, key }` and its flags.

const letters = Object.fromEntries(
  Array.from('abcdefghijklmnopqrstuvwxyz', (letter) => [`Key${letter.toUpperCase()}`, letter + letter.toUpperCase()]),
);
const digits = (row) => Object.fromEntries(row.split(' ').map((types) => [`Digit${types[0]}`, types]));

/** By place: what a key types alone, with Shift and with AltGr. Dead keys are left out. */
// biome-ignore format: a row of the keyboard a line
export const LAYOUTS = {
  us: {
    ...letters, Space: '  ',
    Backquote: '`~', ...digits('1! 2@ 3# 4$ 5% 6^ 7& 8* 9( 0)'), Minus: '-_', Equal: '=+',
    BracketLeft: '[{', BracketRight: ']}', Backslash: '\\|',
    Semicolon: ';:', Quote: `'"`,
    Comma: ',<', Period: '.>', Slash: '/?',
  },
  german: {
    ...letters, Space: '  ',
    ...digits('1! 2"² 3§³ 4$ 5% 6& 7/{ 8([ 9)] 0=}'), Minus: 'ß?\\',
    KeyQ: 'qQ@', KeyE: 'eE€', KeyY: 'zZ', BracketLeft: 'üÜ', BracketRight: '+*~',
    Semicolon: 'öÖ', Quote: 'äÄ', Backslash: "#'",
    IntlBackslash: '<>|', KeyZ: 'yY', KeyM: 'mMµ', Comma: ',;', Period: '.:', Slash: '-_',
  },
};

/** For each system: the keys that AltGr is reported as, each with the flags that it adds. */
export const ALT_GRAPH = {
  linux: [['AltRight', 'AltGraph', { altGraph: true }]],
  windows: [
    ['ControlLeft', 'Control', { ctrlKey: true }],
    ['AltRight', 'AltGraph', { ctrlKey: false, altGraph: true }],
  ],
  'windows, with flags alone': [
    ['ControlLeft', 'Control', { ctrlKey: true }],
    ['AltRight', 'Alt', { altKey: true }],
  ],
  mac: [['AltLeft', 'Alt', { altKey: true }]],
};
const SHIFT = [['ShiftLeft', 'Shift', { shiftKey: true }]];

export const down = (code, key, flags) => ({ type: 'keydown', code, key, ...flags });
export const up = (code, key, flags) => ({ type: 'keyup', code, key, ...flags });
export const tap = (code, key, flags) => [down(code, key, flags), up(code, key, flags)];

function strokeFor(character, { layout, system = 'linux', hasCapsLock }) {
  const [code, types] = Object.entries(LAYOUTS[layout]).find(([, types]) => types.includes(character));
  let level = types.indexOf(character);
  if (hasCapsLock && level < 2 && /\p{Lu}/u.test(types[1])) level = 1 - level;
  return { code, modifiers: [[], SHIFT, ALT_GRAPH[system]][level] };
}

/** The events of a text. Where `overlaps` says so, a key is still down when the next one is pressed. */
export function typing(text, keyboard, overlaps = []) {
  const events = keyboard.hasCapsLock ? tap('CapsLock', 'CapsLock') : [];
  let modifiers = [];
  let held = [];
  const flagsOf = (count) => Object.assign({}, ...modifiers.slice(0, count).map(([, , flags]) => flags));
  const changeModifiers = (wanted) => {
    if (wanted === modifiers) return;
    for (const [at, [code, key]] of [...modifiers.entries()].reverse()) events.push(up(code, key, flagsOf(at)));
    modifiers = wanted;
    for (const [at, [code, key]] of modifiers.entries()) events.push(down(code, key, flagsOf(at + 1)));
  };
  const letGo = () => {
    for (const [code, key] of held) events.push(up(code, key, flagsOf()));
    held = [];
  };
  for (const [at, character] of [...text].entries()) {
    const stroke = strokeFor(character, keyboard);
    if (!overlaps[at] || held[0]?.[0] === stroke.code) letGo();
    changeModifiers(stroke.modifiers);
    events.push(down(stroke.code, character, flagsOf()));
    letGo();
    held = [[stroke.code, character]];
  }
  letGo();
  changeModifiers([]);
  return events;
}
