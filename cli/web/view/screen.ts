import type { Machine } from '../../../hardware/rig/contract/machine';
import { crop, type Picture, toRgba } from '../../../hardware/rig/contract/picture';
import { byId } from './dom';

/** CSS pixels to a machine pixel: a whole number of the device's own, unless even one each would not fit. */
function zoomFor({ width, height }: Picture, room: HTMLElement, density: number): number {
  const fit = Math.min(room.clientWidth / width, room.clientHeight / height);
  return fit * density < 2 && fit < 1 ? fit : Math.floor(fit * density) / density;
}

export function paint(canvas: HTMLCanvasElement, picture: Picture): HTMLCanvasElement {
  const { width, height } = picture;
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
  canvas.getContext('2d')?.putImageData(new ImageData(toRgba(picture), width, height), 0, 0);
  return canvas;
}

export function drawScreen(machine: Machine): void {
  const picture = machine.picture();
  const bezel = machine.bezel?.();
  const zoom = zoomFor(bezel ?? picture, byId('stage'), devicePixelRatio);
  const style = {
    width: `${picture.width * zoom}px`,
    imageRendering: zoom * devicePixelRatio < 1 || (zoom * devicePixelRatio) % 1 > 0 ? 'auto' : 'pixelated',
  };
  Object.assign(paint(byId('screen'), picture).style, style);
  byId('strip').hidden = !bezel;
  if (!bezel) return;
  const strip = crop(bezel, { x: 0, y: 0, width: bezel.width, height: bezel.height - picture.height });
  Object.assign(paint(byId('strip'), strip).style, style);
}
