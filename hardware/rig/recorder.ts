import { toBase64 } from '@exodus/bytes/base64.js';
import type { Input } from './machine';
import { checkLine } from './reel/edit';
import { REEL_VERSION } from './reel/parse';
import { asValue, asWord } from './reel/words';
import { type Moment, statementsFor } from './reel/write';
import type { Session } from './session';
import { USUAL_INTERVAL } from './stamp';

export function dataLine(name: string, bytes: Uint8Array): string {
  return `data ${asWord(name)} ${toBase64(bytes) || '""'}`;
}

/** Sets every option and carries every file, so that the reel replays alone. A file is named after its option. */
export function headerOf(
  { rom, configuration }: Pick<Session, 'rom' | 'configuration'>,
  hasPilotInput = true,
): string[] {
  const { texts, files } = configuration;
  const data: string[] = [];
  const settings = Object.entries(texts).map(([name, text]) => {
    const bytes = files.get(text);
    const carriedAs = name + (/\.\w+$/.exec(text)?.[0] ?? '');
    if (bytes) data.push(dataLine(carriedAs, bytes));
    return `set ${name} ${asValue(bytes ? carriedAs : ((hasPilotInput ? rom.options[name].recordedAs : undefined) ?? text))}`;
  });
  return [`reel ${REEL_VERSION}`, `rom ${rom.name}`, ...settings, ...data, ''];
}

const asText = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

/** Writes a session down as a reel, from its first tick. The reel is always `settled` text and then a `tail`. */
export class Recorder {
  private settled: string;
  private settledAt = 0;
  private isChecked = false;
  private moments: Moment[] = [];

  constructor(private readonly session: Session) {
    this.settled = asText(headerOf(session));
    session.onInput = (input) => this.hear(input);
  }

  /** Call after each tick. A check is put off for a while if it would cut a press in two. */
  afterTick(): void {
    const { tick } = this.session;
    const last = this.moments.at(-1);
    const isMidPress = last?.tick === tick - 1 && last.inputs.some((input) => input.kind === 'key' && input.down);
    if (tick - this.settledAt >= USUAL_INTERVAL * (isMidPress ? 2 : 1)) this.settle();
  }

  /** Adds a statement, such as an expectation, at the current tick. */
  add(statement: string): void {
    this.settle();
    this.settled += `${statement}\n`;
  }

  /** What will not change any more, since the last call. */
  takeSettled(): string {
    const { settled } = this;
    this.settled = '';
    return settled;
  }

  /** What makes the settled text a whole reel, up to this tick. */
  tail(): string {
    const { tick } = this.session;
    if (tick === this.settledAt && this.isChecked) return '';
    const moments = this.moments.filter((moment) => moment.tick < tick);
    return asText([...statementsFor(moments, this.settledAt, tick), checkLine(this.session.digests())]);
  }

  /** The whole reel, unless some of it has been taken. */
  text(): string {
    return this.settled + this.tail();
  }

  private hear(input: Input): void {
    const { tick } = this.session;
    const last = this.moments.at(-1);
    if (last?.tick === tick) last.inputs.push(input);
    else this.moments.push({ tick, inputs: [input] });
  }

  private settle(): void {
    const { tick } = this.session;
    this.settled += this.tail();
    this.moments = this.moments.filter((moment) => moment.tick === tick);
    this.settledAt = tick;
    this.isChecked = true;
  }
}
