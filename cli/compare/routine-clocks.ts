// The routines of a DOS program whose clocks differ between two sides.

import type { RoutineClocks } from '../../roms/dos/debug/profile';
import { profileReel } from '../debug/profile-reel';
import type { ReelFile } from '../reels/reels';
import type { ClockChanges, RoutineChange } from '../reports/comparison';
import type { OtherSide } from './other-side';

interface SideProfile {
  readonly clocks: number;
  readonly routines: readonly RoutineClocks[];
}

const isProfile = (line: string): boolean => line.startsWith('{"clocks":');

/** A program's first routine may be named after its file, which need not have one name on both sides. */
const nameOf = ({ name, program }: RoutineClocks): string => (name === program ? '(start)' : name);

function changesBetween(here: SideProfile, there: SideProfile): RoutineChange[] {
  const changes = new Map<string, { -readonly [Field in keyof RoutineChange]: RoutineChange[Field] }>();
  for (const [side, { routines }] of [
    ['here', here],
    ['there', there],
  ] as const) {
    for (const routine of routines) {
      const name = nameOf(routine);
      const change = changes.get(name) ?? { name, here: 0, there: 0 };
      change[side] += routine.self;
      changes.set(name, change);
    }
  }
  const size = (change: RoutineChange): number => Math.abs(change.here - change.there);
  return [...changes.values()].filter((change) => size(change) > 0).sort((a, b) => size(b) - size(a));
}

/** Nothing if the other side is a keyreel from before `profile`. */
export async function clockChanges(file: ReelFile, { build, call }: OtherSide): Promise<ClockChanges | undefined> {
  if (!(await build.helpOf('profile')).includes('.cpuprofile')) return undefined;
  let last = '';
  for await (const line of build.lines({ ...call, args: ['profile', '--json', ...call.args] }, isProfile)) last = line;
  const there: SideProfile = JSON.parse(last);
  const { profile: here, playback } = await profileReel(file);
  playback.session.dispose();
  return { clocks: { here: here.clocks, there: there.clocks }, routines: changesBetween(here, there) };
}
