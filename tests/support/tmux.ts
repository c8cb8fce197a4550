import { execFileSync, spawnSync } from 'node:child_process';
import { expect, onTestFinished, vi } from 'vitest';
import { CLI } from './cli';
import { program } from './needs';

export const PATIENCE = { timeout: 40_000, interval: 100 };

const statesInSession = (leader) =>
  (spawnSync('ps', ['-o', 'stat=', '-s', leader], { encoding: 'utf8' }).stdout ?? '').trim();

/** A shell in a tmux server of its own, in a scratch folder that is also its home. There, `keyreel` is our build. */
export async function openShell(context, box, { columns = 100, rows = 30 } = {}) {
  const path = program(context, 'tmux');
  const env = { PATH: process.env.PATH, HOME: box.folder, LANG: 'C.UTF-8', PS1: 'shell> ', SHELL: '/bin/bash' };
  const tmux = (...args) =>
    execFileSync(path, ['-S', box.path('tmux.socket'), '-f', '/dev/null', ...args], { encoding: 'utf8', env });
  box.write('rc', `PS1='shell> '\nalias keyreel='"${process.execPath}" "${CLI}"'\nunset HISTFILE\n`);
  tmux('new-session', '-d', '-x', String(columns), '-y', String(rows), '-c', box.folder, 'bash --rcfile rc');
  tmux('set', 'status', 'off');
  const pid = tmux('display', '-p', '#{pane_pid}').trim();
  onTestFinished(async () => {
    tmux('kill-server');
    // A player saves as its terminal goes, and the folder must outlast that.
    await vi.waitFor(() => expect(statesInSession(pid)).not.toMatch(/^[^Z]/m), PATIENCE);
  });
  const shell = {
    tmux,
    screen: () => tmux('capture-pane', '-p'),
    /** Keys by tmux's names, such as Right, Enter and C-c. */
    keys: (...keys) => tmux('send-keys', ...keys),
    type: (text) => tmux('send-keys', '-l', '--', text),
    run: (line) => shell.type(`clear; ${line}; echo "status $?."\r`),
    /** A left click on a character of the window, counted from 0. */
    click: (column, row) => shell.type(`\x1b[<0;${column + 1};${row + 1}M\x1b[<0;${column + 1};${row + 1}m`),
    see: (text) => vi.waitFor(() => expect(shell.screen()).toMatch(text), PATIENCE),
    /** The process id of the shell's one job. */
    job: () => Number(execFileSync('pgrep', ['-P', pid], { encoding: 'utf8' })),
    async quit() {
      shell.keys('C-c');
      await shell.see('status 0.');
    },
  };
  await shell.see('shell>');
  return shell;
}
