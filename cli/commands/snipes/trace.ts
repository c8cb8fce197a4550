// A recorded game, frame by frame, as the table that the vectors in tests/vectors/snipes hold.

import { crc32 } from 'node:zlib';
import type { Recording } from '../../../engines/snipes/recording';
import { Gauge, Kind } from '../../../engines/snipes/terms';
import { hex } from '../../../hardware/rig/base/text';
import { openRecording } from '../../../roms/snipes/shown-game';

const HEADER =
  'frame a b score lives x y hives snipes ghosts shots snipeKills ghostKills freeSlots tone fieldCrc screenCrc traceCrc';

/** The header, then a line for the setup and for each whole frame. */
export function* traceLines(recording: Recording): Generator<string> {
  yield HEADER.replaceAll(' ', '\t');
  const game = openRecording(recording);
  const read = (...gauges: Gauge[]): number[] => gauges.map((gauge) => game.read(gauge));
  let traceCrc = 0;
  for (let frame = 0; ; frame++) {
    game.compose();
    const [a, b, score] = read(Gauge.RandomA, Gauge.RandomB, Gauge.Score);
    const tone = game.tone(false);
    if (frame > 0) traceCrc = crc32(Uint16Array.of(a, b, score, tone), traceCrc);
    yield [
      ...[frame, a, b, score, ...read(Gauge.Lives, Gauge.X, Gauge.Y)],
      ...[Kind.Hives, Kind.Snipes, Kind.Ghosts, Kind.Shots].map((kind) => game.count(kind)),
      ...[...read(Gauge.SnipeKills, Gauge.GhostKills, Gauge.FreeSlots), tone],
      ...[crc32(game.field), crc32(game.screen), traceCrc].map((crc) => hex(crc, 8).toLowerCase()),
    ].join('\t');
    if (frame === recording.inputs.length || game.outcome !== 'playing') break;
    game.playFrame(recording.inputs[frame]);
  }
  game.dispose();
}
