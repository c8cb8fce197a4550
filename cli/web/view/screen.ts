import type { Machine } from '../../../hardware/rig/contract/machine';
import { crop, largestWithin, type Picture, type Size, toRgba } from '../../../hardware/rig/contract/picture';
import type { Session } from '../../../hardware/rig/run/session';
import { byId, element } from './dom';

/** CSS pixels to a machine pixel: a whole number of the device's own, unless even one each would not fit. */
function zoomFor({ width, height }: Picture, room: Size, density: number): number {
  const fit = Math.min(room.width / width, room.height / height);
  return fit * density < 2 && fit < 1 ? fit : Math.floor(fit * density) / density;
}

// New pixels for each frame would be over a megabyte of garbage, which a browser is slow to collect.
const images = new WeakMap<HTMLCanvasElement, ImageData>();
const lastPictures = new WeakMap<Machine, Picture>();
const undoubled = element('canvas');

/** Setting a size makes new pixels, even if it is the same. */
function resize(canvas: HTMLCanvasElement, { width, height }: Size): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

export function paint(canvas: HTMLCanvasElement, picture: Picture): HTMLCanvasElement {
  const { width, height } = picture;
  let image = images.get(canvas);
  if (image?.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    images.set(canvas, image);
  }
  resize(canvas, picture);
  toRgba(picture, image.data.buffer);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

function paintDoubled(canvas: HTMLCanvasElement, picture: Picture): void {
  resize(canvas, { width: 2 * picture.width, height: 2 * picture.height });
  const context = canvas.getContext('2d');
  if (!context) return;
  context.imageSmoothingEnabled = false;
  context.drawImage(paint(undoubled, picture), 0, 0, canvas.width, canvas.height);
}

/** Every mode fills the same tube, so its pixels are seldom a whole number of the device's own. */
function drawOnTube(picture: Picture, room: Size, aspect: number): void {
  const screen = byId<HTMLCanvasElement>('screen');
  const tube = largestWithin(room, aspect);
  const width = Math.floor(tube.width * devicePixelRatio);
  const height = Math.floor(tube.height * devicePixelRatio);
  const zoom = Math.min(width / picture.width, height / picture.height);
  // Small pixels would be uneven if they were repeated, and blurred if they were blended. Doubled first, they blend only at their edges.
  if (zoom > 1 && zoom < 2) paintDoubled(screen, picture);
  else paint(screen, picture);
  Object.assign(screen.style, {
    width: `${width / devicePixelRatio}px`,
    height: `${height / devicePixelRatio}px`,
    imageRendering: zoom < 2 ? 'auto' : 'pixelated',
  });
}

function drawInSquarePixels(picture: Picture, room: Size, bezel: Picture | undefined): void {
  const zoom = zoomFor(bezel ?? picture, room, devicePixelRatio);
  const style = {
    width: `${picture.width * zoom}px`,
    height: '',
    imageRendering: zoom * devicePixelRatio < 1 || (zoom * devicePixelRatio) % 1 > 0 ? 'auto' : 'pixelated',
  };
  Object.assign(paint(byId('screen'), picture).style, style);
  if (!bezel) return;
  const strip = crop(bezel, { x: 0, y: 0, width: bezel.width, height: bezel.height - picture.height });
  Object.assign(paint(byId('strip'), strip).style, style);
}

function ownPicture(machine: Machine): Picture {
  const picture = machine.picture(lastPictures.get(machine));
  lastPictures.set(machine, picture);
  return picture;
}

export function drawScreen({ machine, rom }: Session, picture: Picture = ownPicture(machine)): void {
  const { clientWidth: width, clientHeight: height } = byId('stage');
  const { largestPicture, aspect } = rom.machine;
  const bezel = machine.bezel?.();
  byId('strip').hidden = !bezel;
  if (largestPicture && aspect) drawOnTube(picture, { width, height }, aspect);
  else drawInSquarePixels(picture, { width, height }, bezel);
}
