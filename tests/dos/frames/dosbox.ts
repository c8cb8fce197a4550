// Runs scenes one after another in DOSBox, and takes its own screenshot of each.
import { rmSync } from 'node:fs';
import { vi } from 'vitest';
import { scratch } from '../../support/cli';
import { program } from '../../support/needs';
import { PATIENCE } from '../../support/tmux';
import { openDisplay } from '../../support/x11';
import { fromScreenshot } from './frame';
import { assembleScene } from './scenes';

const SCENES_IN_A_RUN = 40;

const configuration = (machine) => `
[sdl]
output=surface
usescancodes=false
[dosbox]
machine=${machine}
captures=shots
[render]
scaler=none
[cpu]
cycles=fixed 25000
[mixer]
nosound=true
[midi]
mididevice=none
[autoexec]
mount c c
c:
all
`;

async function waitFor(what, isSo) {
  await vi.waitFor(
    () => {
      if (!isSo()) throw new Error(`DOSBox did not ${what}`);
    },
    { ...PATIENCE, interval: 5 },
  );
}

const isWholePng = (box, name) => box.has(name) && box.bytes(name).subarray(-8, -4).toString() === 'IEND';

/** `show` in scene.inc is the other side of the handshake. */
async function framesOn(context, machine, scenes) {
  const box = scratch({
    'dosbox.conf': configuration(machine),
    'shots/.keep': '',
    'c/ALL.BAT': ['@echo off', ...scenes.map((_, number) => `s${number}`), ''].join('\r\n'),
    ...Object.fromEntries(scenes.map((scene, number) => [`c/S${number}.COM`, assembleScene(context, scene)])),
  });
  const display = await openDisplay(context, box, { width: 800, height: 600 });
  // With no window manager, keys go to the window under the pointer. DOSBox's is in the corner, and changes its size.
  await display.xdotool('mousemove', 100, 100);
  display.start('dosbox', ['-conf', 'dosbox.conf']);
  const frames = [];
  for (const [number, scene] of scenes.entries()) {
    const shot = `shots/s${number}_000.png`;
    await waitFor(`draw ${scene.name}`, () => box.has('c/READY'));
    await display.xdotool('key', '--delay', 0, 'ctrl+F5');
    await waitFor(`take a screenshot of ${scene.name}`, () => isWholePng(box, shot));
    rmSync(box.path('c/READY'));
    await display.xdotool('key', '--delay', 0, 'space');
    frames.push([scene, fromScreenshot(scene, box.bytes(shot))]);
  }
  return frames;
}

/** A map from each scene to its frame. DOSBox mostly waits for its own retraces, so a few run side by side. */
export async function framesInDosbox(context, scenes) {
  program(context, 'dosbox');
  const runs = [];
  for (const machine of new Set(scenes.map((scene) => scene.machine))) {
    const left = scenes.filter((scene) => scene.machine === machine);
    while (left.length > 0) runs.push(framesOn(context, machine, left.splice(0, SCENES_IN_A_RUN)));
  }
  return new Map((await Promise.all(runs)).flat());
}
