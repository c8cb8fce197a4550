import type { Digests } from '../base/digest';
import { digest } from '../base/digest';
import type { Input, Machine } from '../contract/machine';
import type { Configuration } from '../contract/options';
import type { Region } from '../contract/picture';
import { NO_REGIONS } from '../contract/regions';
import type { Pilot, ProbeValue, Program, Report, Rom } from '../contract/rom';
import { copyState, restoreState } from '../contract/snapshot';
import { Stop } from '../contract/stop';
import { type MaskChange, masksAfter } from '../reel/masks';
import { REEL_VERSION, stateInVersion } from '../reel/migrations';
import { maskedBytes } from './masking';

/** Everything about a run at one moment. It is good only within one build, for the same ROM and options. */
export interface Snapshot {
  readonly rom: string;
  readonly configuration: Configuration;
  readonly tick: number;
  readonly stop?: Stop;
  readonly parts: readonly object[];
}

/** Files count by their content, and other options by what they mean, however they were spelt. */
function differingOption(one: Configuration, other: Configuration): string | undefined {
  const meaning = ({ values, texts, files }: Configuration, name: string): unknown => {
    const value = values[name];
    const file = files.get(texts[name]);
    if (file) return digest(file);
    if (Array.isArray(value)) return value.join();
    return Object(value) === value ? texts[name] : value;
  };
  return Object.keys({ ...one.texts, ...other.texts }).find((name) => meaning(one, name) !== meaning(other, name));
}

/** One ROM running on one machine. */
export class Session {
  readonly machine: Machine;
  readonly program: Program;
  /** Ticks run so far. */
  tick = 0;
  /** What has ended the run for good, if anything has. */
  stop?: Stop;
  /** The parts of the screen that are not judged. They are the judge's and not the game's, so no snapshot has them. */
  masks: readonly Region[] = NO_REGIONS;
  /** With it, an exception in a tick ends the run as a crash, so that what led to it can still be saved and looked at. */
  keepsFaults = false;
  onEvent?: (event: string, args: readonly ProbeValue[], tick: number) => void;
  /** Hears all input, the pilot's too. */
  onInput?: (input: Input, isPiloted: boolean) => void;
  onMask?: (change: MaskChange) => void;
  readonly pilot?: Pilot;
  /** The last configuration that was found to mean the same as this one's. */
  private fitting?: Configuration;
  private readonly parts: readonly object[];
  private readonly sendForPilot = (input: Input): void => this.input(input, true);

  constructor(
    readonly rom: Rom,
    readonly configuration: Configuration,
    onEvent?: Session['onEvent'],
  ) {
    this.onEvent = onEvent;
    this.machine = rom.machine.create();
    // While the ROM boots there is no program yet, and no tick has begun.
    const report: Report = (event, ...args) => this.onEvent?.(event, args, this.program ? this.tick + 1 : 0);
    report.isHeard = (): boolean => this.onEvent !== undefined;
    this.program = rom.boot(this.machine, configuration.values, report);
    this.pilot = rom.pilot?.(this.program, configuration.values);
    this.parts = [...this.machine.stateful, ...this.program.stateful, ...(this.pilot?.stateful ?? [])];
  }

  input(input: Input, isPiloted = false): void {
    this.onInput?.(input, isPiloted);
    this.machine.input(input);
  }

  mask(change: MaskChange): void {
    this.masks = masksAfter(this.masks, change);
    this.onMask?.(change);
  }

  /** It returns early from the tick that stops the run. After that one, time passes and nothing happens. */
  step(ticks: number): void {
    const { machine, program, pilot } = this;
    const end = this.tick + ticks;
    if (this.stop) this.tick = end;
    try {
      for (; this.tick < end; this.tick++) {
        pilot?.act(this.sendForPilot);
        machine.tick();
        program.tick();
      }
    } catch (error) {
      this.stopFor(error);
      this.tick++;
    }
  }

  /** Ends the run for an exception, or throws it on. */
  stopFor(error: unknown): void {
    if (!(error instanceof Stop || this.keepsFaults)) throw error;
    this.stop = error instanceof Stop ? error : new Stop('crash', `${this.rom.name} crashed: ${String(error)}`);
  }

  probes(): Record<string, ProbeValue> {
    const values: Record<string, ProbeValue> = {};
    for (const name in this.rom.probes) values[name] = this.rom.probes[name].read(this.program);
    return values;
  }

  /** The canonical state, exactly as the GAME digest of a reel of this version covers it. */
  state(version: number = REEL_VERSION): string {
    return JSON.stringify(stateInVersion(version, this.rom.name, this.program.describe()));
  }

  digests(version?: number, masks: readonly Region[] = this.masks): Digests {
    const { rom, machine } = this;
    const game = digest(this.state(version));
    return { game, screen: digest(masks.length > 0 ? maskedBytes({ rom, machine, masks }) : machine.visible()) };
  }

  /** Nothing if the ROM has no text at all. */
  readableText(hidden?: readonly Region[]): readonly string[] | undefined {
    return this.machine.text?.() ?? this.program.text?.(hidden);
  }

  text(): readonly string[] {
    return this.readableText() ?? [];
  }

  snapshot(): Snapshot {
    const { rom, configuration, tick, stop } = this;
    return { rom: rom.name, configuration, tick, stop, parts: this.parts.map(copyState) };
  }

  restore(snapshot: Snapshot): void {
    const { rom, configuration } = snapshot;
    const isKnown = configuration === this.configuration || configuration === this.fitting;
    const option = rom === this.rom.name && !isKnown ? differingOption(configuration, this.configuration) : undefined;
    if (rom !== this.rom.name || option !== undefined || snapshot.parts.length !== this.parts.length) {
      const cause = option === undefined ? '' : `: ${option} differs`;
      throw new TypeError(`this snapshot of ${rom} does not fit ${this.rom.name} with these options${cause}`);
    }
    this.fitting = configuration;
    for (let at = 0; at < this.parts.length; at++) restoreState(this.parts[at], snapshot.parts[at]);
    this.tick = snapshot.tick;
    this.stop = snapshot.stop;
  }

  /** Lets `look` run the session on, with no event heard, and then puts it back as it was. */
  tryOut<T>(look: () => T): T {
    const { onEvent } = this;
    const now = this.snapshot();
    this.onEvent = undefined;
    const seen = look();
    this.restore(now);
    this.onEvent = onEvent;
    return seen;
  }

  /** The session must not be used afterwards. */
  dispose(): void {
    this.pilot?.dispose?.();
    this.program.dispose?.();
    this.machine.dispose?.();
  }
}
