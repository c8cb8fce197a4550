import { inert } from '../../hardware/rig/base/text';

/** Text that is already markup. Anything else that goes into a template is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | undefined | false | readonly Part[];

function rendered(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(rendered).join('');
  if (part === undefined || part === false) return '';
  // XML has no way to write most control characters, nor these two.
  const text = inert(String(part)).replace(/[\ufffe\uffff]/g, '\ufffd');
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template for HTML and XML alike. */
export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.reduce((text, string, at) => text + rendered(parts[at - 1]) + string));
}
