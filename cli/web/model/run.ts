// A document played through, by the code that the command line uses: when each line comes, and what fails.
import type { FirmwareImage } from '../../../hardware/hp48sx/image';
import type { Digests } from '../../../hardware/rig/base/digest';
import { InputError } from '../../../hardware/rig/base/input-error';
import { NO_REGIONS } from '../../../hardware/rig/contract/regions';
import type { Failure } from '../../../hardware/rig/judge/failure';
import { Playback } from '../../../hardware/rig/judge/playback';
import { type Place, Timeline } from '../../../hardware/rig/live/timeline';
import { refreshCheck } from '../../../hardware/rig/record/stamp';
import { ReelEdits } from '../../../hardware/rig/reel/edit';
import { type MaskChange, masksAfter } from '../../../hardware/rig/reel/masks';
import { lineInReel, originOf } from '../../../hardware/rig/reel/origin';
import type { Reel, Step } from '../../../hardware/rig/reel/parse';
import { isAction, type Statement } from '../../../hardware/rig/reel/statement';
import { linesIn } from '../../../hardware/rig/reel/words';
import { EventLog, type GameEvent } from '../../../hardware/rig/run/events';
import type { ReelDocument } from '../documents/document';
import type { Files } from '../documents/paths';
import { MOST_TICKS, readReel, tooLong } from '../documents/read-reel';
import { DocumentFiles, type Surroundings } from './document-files';

/** Where the run is when a line of the reel itself begins. */
export interface LinePlace extends Place {
  readonly line: number;
}

export interface Cue extends LinePlace {
  readonly kind: Statement['kind'];
  /** Whether it has a row in the list of expectations, as a mask has too. */
  readonly isExpectation: boolean;
  /** For a statement of an included file, of which one line has many. */
  readonly included?: Step;
  readonly mask?: MaskChange;
}

/** What holds of a reel whatever is recorded onto it. */
export type Outline = Omit<Reel, 'text' | 'steps' | 'ticks'>;

export interface Run {
  readonly text: string;
  readonly lines: readonly string[];
  readonly files: Files;
  readonly image?: FirmwareImage;
  readonly reel: Outline;
  readonly cues: readonly Cue[];
  readonly failures: readonly Failure[];
  readonly events: readonly GameEvent[];
  readonly timeline: Timeline;
  /** New SCREEN digests, for the checks whose GAME digests hold. */
  readonly newScreens: ReelEdits;
}

/** Why a document cannot be played. */
export interface Problem {
  readonly message: string;
  /** Whether a further file might mend it. */
  readonly lacksFile: boolean;
  /** Nothing if the text cannot even be read. */
  readonly reel?: Outline;
}

export const isRun = (played: Run | Problem): played is Run => 'timeline' in played;

export function cueOf(step: Step, { tick, given }: Place): Cue {
  const { file, statement } = step;
  const { kind } = statement;
  const isExpectation = kind === 'until' || kind === 'mask' || !isAction(statement);
  const mask = statement.kind === 'mask' ? statement.change : undefined;
  return {
    tick,
    given,
    line: lineInReel(step),
    kind,
    isExpectation,
    mask,
    included: file === undefined ? undefined : step,
  };
}

/** The session keeps the masks of the reel's end, for recording, wherever its timeline stands. */
export function digestsHere({ reel, cues, timeline }: Run): Digests {
  let masks = NO_REGIONS;
  for (const { tick, mask } of reel.kinds.has('mask') ? cues : [])
    if (mask && tick <= timeline.tick) masks = masksAfter(masks, mask);
  return timeline.session.digests(undefined, masks);
}

/** The latest line from which an earlier run is sure to hold for this reel too, if there is one. */
function placeToResume(
  earlier: Run,
  { files, image, lines, reel }: Pick<Run, 'files' | 'image' | 'lines' | 'reel'>,
): LinePlace | undefined {
  const { timeline, failures, cues } = earlier;
  const goesByThePast = reel.kinds.has('event') || reel.kinds.has('invariants');
  if (goesByThePast || files !== earlier.files || image !== earlier.image) return undefined;
  const differing = earlier.lines.findIndex((line, at) => line !== lines[at]);
  const firstChanged = 1 + (differing < 0 ? earlier.lines.length : differing);
  if (firstChanged <= Math.max(reel.lastHeaderLine, earlier.reel.lastHeaderLine)) return undefined;
  // The judge words a failure by what follows it, so it must see each again.
  const failed = failures.find(({ kind }) => kind !== 'pin');
  const limit = Math.min(firstChanged, failed ? lineInReel(failed) : firstChanged);
  const mayGoOn = !hasStopped(earlier) && !timeline.session.stop;
  if (mayGoOn && limit > (cues.at(-1)?.line ?? 0)) return { ...timeline.last, line: limit };
  const last = cues.findLast(({ line }) => line <= limit);
  return cues.find(({ line }) => line === last?.line);
}

/** Whether the run was ended for good, by a crash or a refusal. */
export function hasStopped({ failures }: Run): boolean {
  return failures.some(({ kind }) => kind === 'crash' || kind === 'refusal');
}

function playThrough(reel: Reel, files: Files, host: DocumentFiles, earlier?: Run): Run {
  const overrides = host.firmwareFor(reel.rom, reel.settings, reel.name);
  const given = { text: reel.text, lines: linesIn(reel.text), files, image: host.image, reel };
  let cues: Cue[] = [];
  let log = new EventLog();
  const newScreens = new ReelEdits();
  let timeline: Timeline;
  const playback = new Playback(reel, host, {
    overrides,
    keepsRefusal: true,
    step: (step, { tick }) => cues.push(cueOf(step, { tick, given: timeline.tape.length })),
    check: (at, written, _, actual) => written.game === actual.game && refreshCheck(at, written, actual, newScreens),
    event: (...heard) => log.hear(...heard),
  });
  const { session } = playback;
  session.keepsFaults = true;
  try {
    const resumed = earlier && placeToResume(earlier, given);
    timeline = resumed ? earlier.timeline.branch(session, resumed) : new Timeline(session);
    if (resumed) {
      cues = earlier.cues.filter(({ line }) => line < resumed.line);
      log = new EventLog();
      for (const { event, args, tick } of earlier.events) if (tick <= resumed.tick) log.hear(event, args, tick);
      const checked = cues.findLast(({ kind }) => kind === 'check');
      playback.skipTo(resumed.line, checked && { ...originOf(checked.included ?? checked), tick: checked.tick });
    }
    timeline.follow((tick) => {
      playback.runTo(tick);
      if (session.tick > MOST_TICKS) throw tooLong(playback.place);
      return !playback.finished;
    });
    session.onEvent = undefined;
    // Where a program has asked for too much, there is a run to look at.
    if (playback.refusal && !session.stop) throw playback.refusal;
    return { ...given, cues, failures: playback.failures(), events: log.list(), timeline, newScreens };
  } catch (error) {
    session.dispose();
    throw error;
  }
}

/**
 * It never throws, since a user's own ROM may do anything. The timeline is left at its end. With an earlier run of the
 * same document, it plays only from about where the two differ, and leaves that run as it is.
 */
export function play(document: ReelDocument, surroundings: Surroundings, earlier?: Run): Run | Problem {
  const host = new DocumentFiles(document, surroundings);
  let reel: Reel | undefined;
  try {
    reel = readReel(document.text, document.name, surroundings.roms, host);
    return playThrough(reel, document.files, host, earlier);
  } catch (error) {
    const lacksFile = host.lacksFile && error instanceof InputError;
    const message = error instanceof Error ? error.message : String(error);
    return { message: lacksFile ? `${message}. Drop the file on this page.` : message, lacksFile, reel };
  }
}
