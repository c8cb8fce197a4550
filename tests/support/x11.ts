import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { onTestFinished, vi } from 'vitest';
import { imageMagick, program } from './needs';
import { PATIENCE } from './tmux';

/** A child process that ends with the test. Later ones are stopped first, so clients go before their server. */
function spawnForTest(path, args, options, signal) {
  const child = spawn(path, args, options);
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill(signal);
    await exited;
  });
  return child;
}

/** An X server of the test's own, with no window manager and no TCP port. The scratch folder is its programs' home. */
export async function openDisplay(context, box, { width = 1280, height = 1024 } = {}) {
  const [xvfb, xdotool] = ['Xvfb', 'xdotool'].map((name) => program(context, name));
  const capture = imageMagick(context, 'import');
  // Without -noreset the server starts afresh, and turns callers away, whenever its last client has left.
  const args = ['-displayfd', '1', '-screen', '0', `${width}x${height}x24`, '-nolisten', 'tcp', '-noreset'];
  // SIGTERM lets it remove its socket.
  const server = spawnForTest(xvfb, args, { stdio: ['ignore', 'pipe', 'ignore'] }, 'SIGTERM');
  const [number] = await once(createInterface(server.stdout), 'line');
  const env = { PATH: process.env.PATH, HOME: box.folder, LANG: 'C.UTF-8', DISPLAY: `:${number}` };
  const output = async (path, words) =>
    (await promisify(execFile)(path, words.map(String), { env, encoding: 'buffer', maxBuffer: 2 ** 26 })).stdout;
  const display = {
    /** Starts an installed program on this display, and gives its child process. */
    start: (name, words = []) =>
      spawnForTest(program(context, name), words.map(String), { env, cwd: box.folder, stdio: 'ignore' }, 'SIGKILL'),
    /** One run of xdotool, which can chain commands: `xdotool('mousemove', 5, 9, 'click', 1)`. Gives what it printed. */
    xdotool: async (...words) => String(await output(xdotool, words)).trim(),
    click: (x, y, button = 1) => display.xdotool('mousemove', x, y, 'click', button),
    /** The ids of the visible windows whose title matches this regular expression. xdotool fails if there is none. */
    windows: (title) =>
      display.xdotool('search', '--onlyvisible', '--name', title).then(
        (ids) => ids.split('\n'),
        () => [],
      ),
    /** Waits for such a window, and gives its id. */
    window: (title) => vi.waitUntil(async () => (await display.windows(title))[0], PATIENCE),
    /** The screen, or its part `WxH+X+Y`, as `{width, height, data}` in RGBA, with the file's bytes as `png`. */
    async screenshot(part = `${width}x${height}+0+0`) {
      const png = await output(capture, ['-silent', '-window', 'root', '-crop', part, '+repage', 'png24:-']);
      return { ...PNG.sync.read(png), png };
    },
  };
  return display;
}
