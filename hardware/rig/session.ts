import { digest } from './digest';
import type { Input, Machine } from './machine';
import type { Configuration } from './options';
import type { Pilot, ProbeValue, Program, Rom } from './rom';
import { copyState, restoreState } from './snapshot';

/** Everything about a run at one moment. It is good only within one build, for the same ROM and options. */
export interface Snapshot {
  readonly rom: string;
  readonly tick: number;
  readonly parts: readonly object[];
}

export interface Digests {
  readonly game: string;
  readonly screen: string;
}

/** One ROM running on one machine. */
export class Session {
  readonly machine: Machine;
  readonly program: Program;
  /** Ticks run so far. */
  tick = 0;
  onEvent?: (event: string, args: readonly ProbeValue[]) => void;
  /** Hears all input, the pilot's too. */
  onInput?: (input: Input, isPiloted: boolean) => void;
  private readonly pilot?: Pilot;
  private readonly parts: readonly object[];
  private readonly sendForPilot = (input: Input): void => this.input(input, true);

  constructor(
    readonly rom: Rom,
    readonly configuration: Configuration,
    onEvent?: Session['onEvent'],
  ) {
    this.onEvent = onEvent;
    this.machine = rom.machine.create();
    this.program = rom.boot(this.machine, configuration.values, (event, ...args) => this.onEvent?.(event, args));
    this.pilot = rom.pilot?.(this.program, configuration.values);
    this.parts = [...this.machine.stateful, ...this.program.stateful, ...(this.pilot?.stateful ?? [])];
  }

  input(input: Input, isPiloted = false): void {
    this.onInput?.(input, isPiloted);
    this.machine.input(input);
  }

  step(ticks: number): void {
    const { machine, program, pilot } = this;
    for (const end = this.tick + ticks; this.tick < end; this.tick++) {
      pilot?.act(this.sendForPilot);
      machine.tick();
      program.tick();
    }
  }

  probes(): Record<string, ProbeValue> {
    const values: Record<string, ProbeValue> = {};
    for (const name in this.rom.probes) values[name] = this.rom.probes[name].read(this.program);
    return values;
  }

  /** The canonical state, exactly as the GAME digest covers it. */
  state(): string {
    return JSON.stringify(this.program.describe());
  }

  digests(): Digests {
    return { game: digest(this.state()), screen: digest(this.machine.visible()) };
  }

  text(): readonly string[] {
    return this.machine.text?.() ?? this.program.text?.() ?? [];
  }

  snapshot(): Snapshot {
    return { rom: this.rom.name, tick: this.tick, parts: this.parts.map(copyState) };
  }

  restore(snapshot: Snapshot): void {
    if (snapshot.rom !== this.rom.name || snapshot.parts.length !== this.parts.length) {
      throw new TypeError(`this snapshot of ${snapshot.rom} does not fit ${this.rom.name} with these options`);
    }
    for (let at = 0; at < this.parts.length; at++) restoreState(this.parts[at], snapshot.parts[at]);
    this.tick = snapshot.tick;
  }

  /** The session must not be used afterwards. */
  dispose(): void {
    this.pilot?.dispose?.();
    this.program.dispose?.();
  }
}
