// The calculator's characters: Latin-1, with signs of its own from 128 to 159. A file in ASCII spells those, and a few
// more, with a backslash and two characters.

export const FIRST_OWN = 128;
export const FIRST_LATIN = 160;
const OWN: readonly string[] = '∡ x̄ ∇ √ ∫ Σ ▶ π ∂ ≤ ≥ ≠ α → ← ↓ ↑ γ δ ε η θ λ ρ σ τ ω Δ Π Ω ■ ∞'.split(' ');
const OWN_SPELLINGS: readonly string[] =
  '<) x- .V v/ .S GS |> pi .d <= >= =/ Ga -> <- |v |^ Gg Gd Ge Gn Gh Gl Gr Gs Gt Gw GD PI GW [] oo'.split(' ');
const LATIN_SPELLINGS = { '<<': '«', '^o': '°', Gm: 'µ', '>>': '»', '.x': '×', 'O/': 'Ø', Gb: 'ß', ':-': '÷' };
/** What other programs write for the same signs. */
const LOOK_ALIKES = {
  '∠': '∡',
  '∑': 'Σ',
  '▸': '▶',
  '►': '▶',
  '∆': 'Δ',
  '∏': 'Π',
  '▪': '■',
  μ: 'µ',
  β: 'ß',
  '≪': '«',
  '≫': '»',
};

/** The bar of x̄ is a code point of its own. */
export function charactersIn(text: string): string[] {
  return text.match(/x̄|./gsu) ?? [];
}

export function characterOf(code: number): string {
  return OWN[code - FIRST_OWN] ?? String.fromCharCode(code);
}

/** `undefined` if the calculator has no such character. */
export function codeOf(character: string): number | undefined {
  const usual = (LOOK_ALIKES as Record<string, string>)[character] ?? character;
  if (OWN.includes(usual)) return FIRST_OWN + OWN.indexOf(usual);
  return usual.length === 1 && usual <= '\xff' ? usual.charCodeAt(0) : undefined;
}

/** The code for what follows a backslash: two characters, or three decimal digits. */
export function codeOfSpelling(spelling: string): number | undefined {
  if (/^\d{3}$/.test(spelling)) return Number(spelling) <= 0xff ? Number(spelling) : undefined;
  if (OWN_SPELLINGS.includes(spelling)) return FIRST_OWN + OWN_SPELLINGS.indexOf(spelling);
  return (LATIN_SPELLINGS as Record<string, string>)[spelling]?.charCodeAt(0);
}

/** What the calculator writes after a backslash, for a code from 128 up. */
export function spellingOf(code: number): string {
  const latin = Object.entries(LATIN_SPELLINGS).find(([, character]) => character.charCodeAt(0) === code);
  return OWN_SPELLINGS[code - FIRST_OWN] ?? latin?.[0] ?? String(code);
}
