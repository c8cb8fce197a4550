import type { Machine } from '../../../hardware/rig/contract/machine';
import { crop, type Picture, toRgba } from '../../../hardware/rig/contract/picture';
import { byId } from './dom';

/** CSS pixels to a machine pixel: a whole number of the device's own, unless even one each would not fit. */
function zoomFor({ width, height }: Picture, room: HTMLElement, density: number): number {
  const fit = Math.min(room.clientWidth / width, room.clientHeight / height);
  return fit * density < 2 && fit < 1 ? fit : Math.floor(fit * density) / density;
}

// New pixels for each frame would be over a megabyte of garbage, which a browser is slow to collect.
const images = new WeakMap<HTMLCanvasElement, ImageData>();
const lastPictures = new WeakMap<Machine, Picture>();

export function paint(canvas: HTMLCanvasElement, picture: Picture): HTMLCanvasElement {
  const { width, height } = picture;
  let image = images.get(canvas);
  if (image?.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    images.set(canvas, image);
    canvas.width = width;
    canvas.height = height;
  }
  toRgba(picture, image.data.buffer);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

export function drawScreen(machine: Machine): void {
  const picture = machine.picture(lastPictures.get(machine));
  lastPictures.set(machine, picture);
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
