// The keys that type a text on the command line. Every character goes in as itself, so + is typed and does not add.
import { charactersIn } from '../../engines/rpl/characters';
import { KEYS } from '../../hardware/hp48sx/devices/keys';
import { quote } from '../../hardware/rig/base/input-error';

/** What the keys give after alpha and each shift, beyond the lower-case letters, in pairs of a key and its character. */
const LEFT_SHIFTED = 'enter & del ! backspace ? 4 $ 5 £ 6 ¤ 2 < 3 ≤ 0 = period , spc π';
const RIGHT_SHIFTED =
  'a α b ß c Δ d δ e ε f θ mth γ prg η cst ∞ var | up ↑ nxt λ ' +
  "quote ' sto µ eval Ω left ← down ↓ right ρ sin σ cos τ tan % sqrt ~ power ω inverse x̄ " +
  'enter @ chs ± eex Π del ¡ backspace ¿ divide # 4 ¢ 5 ¥ 6 ° times _ 1 ≠ 2 > 3 ≥ minus " 0 → period ↵ spc ∡ plus :';
/** These keys type both brackets, and leave the cursor between them. */
const BRACKETS = { divide: '()', times: '[]', minus: '«»', plus: '{}' };
/** These are typed only in algebraic entry, which the quote key starts by typing two quotes. */
const OPERATORS = { '^': ['power'], '√': ['sqrt'], '∂': ['rightshift', 'sin'] };
/** These are typed after the right shift, with a pair of brackets. Only straight after a quote do they add no space. */
const FUNCTIONS = { '∫': 'cos', Σ: 'tan' };
/** These keys change the letter before the cursor: each has the letters that it takes, and what it makes of them. */
const ACCENTS: readonly (readonly [shift: string, key: string, plain: string, accented: string])[] = [
  ['leftshift', '7', 'AEIOUaeiou', 'ÀÈÌÒÙàèìòù'],
  ['rightshift', '7', 'AEIOUYaeiouy', 'ÁÉÍÓÚÝáéíóúý'],
  ['leftshift', '8', 'AEIOUaeiou', 'ÂÊÎÔÛâêîôû'],
  ['rightshift', '8', 'ANOano', 'ÃÑÕãñõ'],
  ['leftshift', '9', 'AEIOUaeiouy', 'ÄËÏÖÜäëïöüÿ'],
  ['rightshift', '9', 'ACDEOPacdeop', 'ÅÇÐÆØÞåçðæøþ'],
];

type Strokes = Map<string, readonly string[]>;

function addShifted(strokes: Strokes, shift: string, pairs: string): void {
  for (const [, key, character] of pairs.matchAll(/(\S+) (\S+)/g)) strokes.set(character, ['alpha', shift, key]);
}

function allStrokes(): Strokes {
  const strokes: Strokes = new Map();
  for (const { name, types } of KEYS) {
    if (/[a-z]/.test(types)) strokes.set(types.toUpperCase(), ['alpha', name]).set(types, ['alpha', 'leftshift', name]);
    else if (types) strokes.set(types, /[-+*/]/.test(types) ? ['alpha', name] : [name]);
  }
  addShifted(strokes, 'leftshift', LEFT_SHIFTED);
  addShifted(strokes, 'rightshift', RIGHT_SHIFTED);
  for (const [key, [opening, closing]] of Object.entries(BRACKETS)) {
    strokes.set(opening, ['alpha', 'leftshift', key, 'del']);
    strokes.set(closing, ['alpha', 'leftshift', key, 'backspace', 'right']);
  }
  for (const [operator, keys] of Object.entries(OPERATORS))
    strokes.set(operator, ['quote', 'del', 'backspace', ...keys]);
  for (const [sign, key] of Object.entries(FUNCTIONS))
    strokes.set(sign, ['quote', 'rightshift', key, 'del', 'del', 'backspace', 'left', 'backspace', 'right']);
  for (const [shift, key, plain, accented] of ACCENTS) {
    for (const [at, letter] of [...accented].entries())
      strokes.set(letter, [...(strokes.get(plain[at]) ?? []), 'alpha', shift, key]);
  }
  return strokes;
}

let known: Strokes | undefined;

/** A line end is ENTER, and ↵ is a new line within the command line. */
export function spell(text: string): string[][] {
  known ??= allStrokes();
  return charactersIn(text.normalize()).flatMap((character) => {
    const keys = known?.get(character);
    if (!keys)
      throw new SyntaxError(`no key of the calculator types ${quote(character)}; "load" takes any text from a file`);
    return keys.map((key) => [key]);
  });
}
