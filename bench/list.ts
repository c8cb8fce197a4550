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

export function allWorkloads(encodePng: (picture: Picture) => Uint8Array): Workload[] {
  const games = [i8086, rayTrace, moveReplay, ...PUCK_WORKLOADS, ...SNIPES_WORKLOADS, saturn];
  return [...games, ...SNAPSHOT_WORKLOADS, pngExport(encodePng)];
}
