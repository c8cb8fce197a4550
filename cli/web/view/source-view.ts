// One file of a DOS program's source, with the line that is about to run and one that the user has chosen.

import { InputError } from '../../../hardware/rig/base/input-error';
import type { Location } from '../../../roms/dos/debug/location';
import type { SymbolTable } from '../../../roms/dos/symbols/symbol-table';
import { byId, element, Latest, setText } from './dom';

const LONGEST_LINE = 300;
const NO_SOURCE =
  'There is no source to show. Give the page NAME.lst or NAME.map with the program, and its source files.';

export class SourceView {
  private tables: readonly SymbolTable[] = [];
  private current?: Location;
  private readonly list = byId('source');
  private readonly picker = byId<HTMLSelectElement>('source-file');
  private readonly files = new Latest();
  private readonly file = new Latest();

  constructor() {
    this.picker.onchange = () => this.showFile();
    this.list.onclick = ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      this.list.querySelector('.chosen')?.classList.remove('chosen');
      target.classList.add('chosen');
    };
  }

  chosenLine(): [file: string, line: number] {
    const chosen = this.list.querySelector<HTMLButtonElement>('.chosen');
    if (!chosen) throw new InputError('first click a line of the source that has code');
    return [this.picker.value, Number(chosen.value)];
  }

  show(tables: readonly SymbolTable[], current: Location): void {
    const files = [...new Set(tables.flatMap(({ sources }) => [...sources.keys()]))];
    const notes = [...tables.flatMap(({ warnings }) => warnings), ...(files.length === 0 ? [NO_SOURCE] : [])];
    this.tables = tables;
    this.current = current;
    setText(byId('source-note'), notes.join('\n'));
    if (this.files.differs(files.join('\n')))
      this.picker.replaceChildren(...files.map((file) => new Option(file, file)));
    this.picker.hidden = files.length === 0;
    if (current.file !== undefined && files.includes(current.file)) this.picker.value = current.file;
    this.showFile();
  }

  private showFile(): void {
    const { list, current } = this;
    const file = this.picker.value;
    const table = this.tables.find(({ sources }) => sources.has(file));
    if (this.file.differs(file, table)) {
      const withCode = new Set(
        table?.lines.filter((line) => line.file === file && line.isCode).map(({ line }) => line),
      );
      const rows = document.createDocumentFragment();
      for (const [at, text] of (table?.linesOf(file) ?? []).entries()) {
        const properties = { type: 'button', value: String(at + 1), disabled: !withCode.has(at + 1) } as const;
        rows.append(element('button', properties, text.slice(0, LONGEST_LINE)));
      }
      list.replaceChildren(rows);
    }
    list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const row = current?.file === file ? list.children[(current.line ?? 0) - 1] : undefined;
    if (!(row instanceof HTMLElement)) return;
    row.ariaCurrent = 'step';
    const top = row.offsetTop - list.scrollTop;
    // Only the list may scroll, or on a phone the buttons would move from under the finger.
    if (top < row.offsetHeight || top > list.clientHeight - 2 * row.offsetHeight)
      list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }
}
