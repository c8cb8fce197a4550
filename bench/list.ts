import type { Picture } from '../hardware/rig/contract/picture';
import { rayTrace } from './gfpoken';
import { i8086 } from './i8086';
import { moveReplay } from './move';
import { pngExport } from './png';
import { PUCK_WORKLOADS } from './puck';
import { saturn } from './saturn';
import { SNAPSHOT_WORKLOADS } from './snapshots';
import { SNIPES_WORKLOADS } from './snipes';
import type { Workload } from './workload';

export const WORKLOADS_BY_ROM: Readonly<Record<string, readonly Workload[]>> = {
  dos: [i8086],
  gfpoken: [rayTrace],
  move: [moveReplay],
  puck: PUCK_WORKLOADS,
  snipes: SNIPES_WORKLOADS,
  hp48: [saturn],
};

export function allWorkloads(encodePng: (picture: Picture) => Uint8Array): Workload[] {
  return [...Object.values(WORKLOADS_BY_ROM).flat(), ...SNAPSHOT_WORKLOADS, pngExport(encodePng)];
}
