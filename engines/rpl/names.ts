// The names of variables.
import { characterOf, charactersIn, codeOf } from './characters';
import { withSigns } from './source';
import { withoutSpellings } from './transfer';

/** In the calculator's own characters, however it was written. Nothing if it has one that no name can have. */
export function variableNamed(written: string): string | undefined {
  const bare = withSigns(withoutSpellings(written.normalize().replace(/^'(.*)'$/, '$1')));
  const codes = charactersIn(bare).map(codeOf);
  const name = codes.includes(undefined) ? '' : codes.map((code) => characterOf(code as number)).join('');
  return name === '' || /(^|\/)([\d.]|\/|$)|[-\s"#'()*+,:;<=>@[\]^_{}«»]/.test(name) ? undefined : name;
}
