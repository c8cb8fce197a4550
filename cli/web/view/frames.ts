// A failed frame: the golden, the actual and their difference. A click shows them at full size.

import type { Picture } from '../../../hardware/rig/contract/picture';
import type { Failure } from '../../../hardware/rig/judge/failure';
import { byId, element } from './dom';
import { paint } from './screen';

type FailedFrame = NonNullable<Failure['frame']>;

function pictureOf(source: Picture | Uint8Array): HTMLElement {
  if (!(source instanceof Uint8Array)) return paint(element('canvas'), source);
  const src = URL.createObjectURL(new Blob([source.slice()], { type: 'image/png' }));
  return element('img', { src, alt: '', onload: () => URL.revokeObjectURL(src) });
}

function figuresOf({ expected, actual, diff, area }: FailedFrame): HTMLElement[] {
  return Object.entries({ Golden: expected, Actual: actual, Difference: diff }).flatMap(([caption, source]) => {
    if (!source) return [];
    const holder = element('div', {}, pictureOf(source));
    if (area && source === diff) {
      const share = (part: number, whole: number): string => `${(100 * part) / whole}%`;
      const box = element('i');
      box.style.left = share(area.x, actual.width);
      box.style.top = share(area.y, actual.height);
      box.style.width = share(area.width, actual.width);
      box.style.height = share(area.height, actual.height);
      holder.append(box);
    }
    return element('figure', {}, holder, element('figcaption', {}, caption));
  });
}

export function framesOf(frame: FailedFrame): HTMLElement {
  const enlarge = (): void => {
    byId('enlarged').replaceChildren(...figuresOf(frame));
    byId<HTMLDialogElement>('viewer').showModal();
  };
  const properties = { type: 'button', className: 'frames', title: 'Show at full size', onclick: enlarge } as const;
  return element('button', properties, ...figuresOf(frame));
}
