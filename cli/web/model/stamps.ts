// What `keyreel stamp` would do to a reel that has been recorded onto: its pins, and its last check.
import { namedFiles, pinOf } from '../../../hardware/rig/judge/pins';
import { lastCheckOf } from '../../../hardware/rig/record/ending';
import { checkLine, pinLine, ReelEdits } from '../../../hardware/rig/reel/edit';
import { hasStopped, type Run } from './run';

/** A longer run may use more of a pinned file; a pin that had failed is left to say so. The timeline must be at its end. */
export function repinned({ text, reel, failures, timeline: { session } }: Run): string {
  const edits = new ReelEdits();
  const options = namedFiles(session, reel);
  const pins = failures.some(({ kind }) => kind === 'pin') ? [] : reel.pins.filter(({ file }) => file === undefined);
  for (const { name, digest, line } of pins) {
    const option = options.get(name);
    const actual = option === undefined ? digest : pinOf(session, option);
    if (actual !== digest) edits.replace(line, pinLine(name, actual));
  }
  return edits.isEmpty ? text : edits.applyTo(text);
}

/** The lines that lead to where a user's program ends or stands still, and check it there. None if the reel has them. */
export function lastCheckLines(run: Run): string[] {
  const { reel, timeline, cues } = run;
  if (!reel.rom.ending || hasStopped(run)) return [];
  const { ticks, waits, digests } = timeline.atEnd((session) => lastCheckOf(session, reel.version));
  const isChecked = ticks === 0 && cues.some((cue) => cue.kind === 'check' && cue.tick === timeline.end);
  return isChecked ? [] : [...waits, checkLine(digests)];
}
