// A run kept as its input alone, which is enough to play it again or to write it as a reel.
import type { Input } from '../contract/machine';
import type { MaskChange } from '../reel/masks';
import { Session } from '../run/session';
import { Recorder } from './recorder';

/** A person's or a program's input, or a mask. A pilot's input is not on the tape. */
export type TapeEntry = { readonly tick: number } & ({ readonly input: Input } | { readonly mask: MaskChange });

/** Plays the entries, which are in order of tick, on a new session like this one. */
export function reelOfTape({ rom, configuration }: Session, entries: Iterable<TapeEntry>, end: number): string {
  const session = new Session(rom, configuration);
  const recorder = new Recorder(session);
  const runTo = (tick: number): void => {
    while (session.tick < tick) {
      session.step(1);
      recorder.afterTick();
    }
  };
  for (const entry of entries) {
    runTo(entry.tick);
    if ('input' in entry) session.input(entry.input);
    else session.mask(entry.mask);
  }
  runTo(end);
  const text = recorder.takeSettled() + recorder.finish();
  session.dispose();
  return text;
}
