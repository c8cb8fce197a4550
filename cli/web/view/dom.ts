// Users' text only ever enters the page as text nodes.
import { counted } from '../../../hardware/rig/base/text';

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(text: string, onclick: (event: MouseEvent) => unknown, label?: string): HTMLButtonElement {
  return element('button', { type: 'button', onclick, ...(label && { ariaLabel: label, title: label }) }, text);
}

/** For a button that goes with its row. The second click of a double click would fall on the next row's. */
export function singleClick(action: () => unknown): (event: MouseEvent) => unknown {
  return ({ detail }) => detail > 1 || action();
}

/** `rows` are the first of `total` things. A last row says how many are left out, or that there are none. */
export function fillList(list: HTMLElement, rows: readonly Node[], total: number, noun: string, ifEmpty: string): void {
  const rest = total - rows.length;
  const note = total === 0 ? ifEmpty : `and ${counted(rest, `more ${noun}`)}`;
  list.replaceChildren(...rows);
  if (total === 0 || rest > 0) list.append(element('li', {}, element('small', {}, note)));
}

/** What a part of the page was last drawn from. */
export class Latest {
  private parts?: readonly unknown[];

  /** Says whether these are not the same as last time. */
  differs(...parts: readonly unknown[]): boolean {
    const before = this.parts;
    this.parts = parts;
    return !before || parts.some((part, at) => part !== before[at]);
  }
}

/** Leaves the text alone if it is the same, so that a selection in it survives, and makes no new node if it need not. */
export function setText(target: HTMLElement, text: string): void {
  const { firstChild } = target;
  if (target.textContent === text) return;
  if (firstChild instanceof Text && text !== '') firstChild.data = text;
  else target.textContent = text;
}

/** With any other type, a browser might add an ending to the name. */
export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
