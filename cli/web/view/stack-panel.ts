// The calculator's stack at the current tick, with each object to download.
import { inFile } from '../../../hardware/rig/base/input-error';
import { Hp48Program } from '../../../roms/hp48/program';
import { type FileForm, objectFileOf } from '../../../roms/hp48/rpl/object-export';
import type { Transport } from '../model/transport';
import { button, byId, download, element, fillList, Latest, setText } from './dom';
import { guarded } from './notice';

/** The firmware is run for the text of each. */
const MOST_LISTED = 12;
const LONGEST_TEXT = 300;
const ENDINGS: Readonly<Record<FileForm, string>> = { binary: '.hp', text: '.rpl' };

export class StackPanel {
  private readonly listing = new Latest();

  /** `stem` begins the name of each file. */
  constructor(
    private readonly transport: Transport,
    private readonly stem: string,
  ) {
    byId('stack-panel').hidden = !(transport.program instanceof Hp48Program);
  }

  update(): void {
    const { program } = this.transport;
    if (!(program instanceof Hp48Program)) return;
    const { objects, stack } = program;
    const texts = stack.slice(0, MOST_LISTED).map((brief, at) => objects.text(at + 1) ?? brief);
    if (!this.listing.differs(stack.length, JSON.stringify(texts))) return;
    setText(byId('stack-notice'), '');
    const rows = texts.map((text, at) => this.rowOf(program, at + 1, text));
    fillList(byId('stack'), rows, stack.length, 'level', 'The stack is empty.');
  }

  private rowOf({ objects, image }: Hp48Program, level: number, text: string): HTMLElement {
    const save = (form: FileForm): void => {
      const bytes = inFile(`level ${level}`, () => objectFileOf(objects, level, form, image.revision));
      download(`${this.stem}-${level}${ENDINGS[form]}`, bytes.slice());
    };
    const buttons = (['binary', 'text'] as const).map((form) =>
      button(form, () => guarded(() => save(form), 'stack-notice'), `Download level ${level} as ${form}`),
    );
    const shown = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
    return element('li', {}, element('small', {}, `${level}:`), element('code', {}, shown), ...buttons);
  }
}
