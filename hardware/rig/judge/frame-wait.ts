// Carries out `wait until frame`.

import { inFile } from '../base/input-error';
import type { FileReader } from '../contract/options';
import type { FrameGoal, WaitUntil } from '../reel/expectation';
import { maskedRegions } from '../run/masking';
import { afterWaiting } from '../run/perform';
import type { Session } from '../run/session';
import { differenceOnScreen, frameMiss, GoldenFrame } from './frame-check';

/** With no golden frame, it takes all of its time. */
export function* waitForFrame(golden: GoldenFrame | undefined, ticks: number, session: Session): Generator<number> {
  const { machine } = session;
  if (!golden) {
    yield ticks;
    return;
  }
  let picture = machine.picture();
  for (let waited = 0; waited < ticks && !golden.matches(picture, maskedRegions(session, picture)); waited++) {
    yield 1;
    picture = machine.picture(picture);
  }
}

/** For a wait with no reel around it. Says why it failed, if it did. */
export function* performFrameWait(
  { goal: { file }, ticks }: WaitUntil<FrameGoal>,
  session: Session,
  read: FileReader,
): Generator<number, string | undefined> {
  const { machine, rom } = session;
  const { path, bytes } = read(file);
  const golden = inFile(path, () => GoldenFrame.read(bytes, machine.picture(), rom.machine, read.host ?? {}));
  yield* waitForFrame(golden, ticks, session);
  const difference = differenceOnScreen(golden, machine.picture(), session);
  return difference && afterWaiting(ticks, frameMiss(file, difference));
}

/**
 * The frame that this wait will be for after an update: its own if that comes, and else the screen at the limit. That may
 * be on show well before the limit, and only looking ahead can tell. The session is left as it was.
 */
export function frameAfterUpdate(
  golden: GoldenFrame | undefined,
  { goal: { file }, ticks }: WaitUntil<FrameGoal>,
  session: Session,
): GoldenFrame | undefined {
  const { machine, rom } = session;
  const before = session.digests();
  const foreseen = session.tryOut(() => {
    for (const passing of waitForFrame(golden, ticks, session)) {
      session.step(passing);
      // The run itself must come to the crash, and not end its wait before that.
      if (session.stop) return golden;
    }
    const picture = machine.picture();
    return golden?.matches(picture, maskedRegions(session, picture))
      ? golden
      : GoldenFrame.ofPicture(picture, file, rom.machine);
  });
  const after = session.digests();
  if (after.game !== before.game || after.screen !== before.screen)
    throw new SyntaxError(
      `cannot look ahead for the frame, since ${rom.name} keeps state outside "stateful"; list it there`,
    );
  return foreseen;
}
