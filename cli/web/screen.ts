import type { Machine } from '../../hardware/rig/machine';
import { crop, type Picture, toRgba } from '../../hardware/rig/picture';
import { byId } from './dom';

/** The share of the window's height that the screen may take, so that the timeline stays in sight. */
const HEIGHT_SHARE = 0.72;

/** CSS pixels to a machine pixel: a whole number of the device's own, unless even one each would not fit. */
function zoomFor(picture: Pick<Picture, 'width' | 'height'>, width: number, height: number, density: number): number {
  if (width < picture.width) return width / picture.width;
  const fit = Math.max(1, Math.min(width / picture.width, height / picture.height));
  return Math.max(1, Math.floor(fit * density)) / density;
}

function paint(canvas: HTMLCanvasElement, picture: Picture, zoom: number): void {
  const { width, height } = picture;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext('2d')?.putImageData(new ImageData(toRgba(picture), width, height), 0, 0);
  Object.assign(canvas.style, { width: `${width * zoom}px`, imageRendering: zoom < 1 ? 'auto' : 'pixelated' });
}

export function drawScreen(machine: Machine): void {
  const picture = machine.picture();
  const zoom = zoomFor(picture, byId('stage').clientWidth, innerHeight * HEIGHT_SHARE, devicePixelRatio);
  paint(byId('screen'), picture, zoom);
  const bezel = machine.bezel?.();
  byId('strip').hidden = !bezel;
  if (bezel)
    paint(byId('strip'), crop(bezel, { x: 0, y: 0, width: bezel.width, height: bezel.height - picture.height }), zoom);
}
