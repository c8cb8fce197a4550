// What changes with every tick: the title, the clock, the probes, the digests and the log of events.

import { grouped } from '../../../hardware/rig/base/text';
import { ticksPerSecond } from '../../../hardware/rig/contract/machine';
import { probeNamed, shownValue } from '../../../hardware/rig/contract/probes';
import type { Probe, Program } from '../../../hardware/rig/contract/rom';
import { asWord } from '../../../hardware/rig/reel/words';
import type { GameEvent } from '../../../hardware/rig/run/events';
import { aidsFor } from '../../../roms/list';
import { addExpectation } from '../model/expectations';
import { digestsHere, type Run } from '../model/run';
import type { Transport } from '../model/transport';
import type { Workspace } from '../model/workspace';
import { button, byId, element, Latest, setText } from './dom';
import { guarded, tell } from './notice';

const EVENTS_SHOWN = 50;

function reading(probe: Probe<Program>, program: Program): string {
  const value = probe.read(program);
  return probe.hexDigits ? shownValue(value, probe.hexDigits) : String(value);
}

export class Inspector {
  private readonly cells: (readonly [Probe<Program>, HTMLElement])[] = [];
  private readonly latestEvent = new Latest();
  private advice?: string;

  constructor(
    workspace: Workspace,
    private readonly transport: Transport,
  ) {
    const { rom, session } = transport;
    const { moreProbes = [], example } = aidsFor(rom);
    const names = [...moreProbes.toReversed(), ...Object.keys(rom.probes)];
    const rows = names.map((name) => {
      const probe = rom.probes[name] ?? probeNamed(name, rom);
      const cell = element('td');
      const expect = (): void => {
        workspace.pause();
        addExpectation(workspace.open, `expect ${name} = ${asWord(reading(probe, transport.program))}`);
      };
      const add = button('expect', () => guarded(expect), `Expect this value of ${name}`);
      this.cells.push([probe, cell]);
      return element('tr', { title: probe.help }, element('th', { scope: 'row' }, name), cell, element('td', {}, add));
    });
    byId('probes').replaceChildren(...rows);
    byId('hint').hidden = !rom.hint;
    byId('sound-label').hidden = !session.machine.tone;
    const counter = names.find((name) => rom.probes[name]?.type === 'integer');
    byId<HTMLInputElement>('condition').placeholder = example ?? (counter ? `${counter} >= 1` : 'PROBE = VALUE');
  }

  /** What asks the ROM comes last, since a user's own may throw. */
  update(run: Run): void {
    const { events } = run;
    const { mode, session, rom, program, timeline } = this.transport;
    const { tick, end } = timeline;
    const seconds = (tick / ticksPerSecond(rom.machine)).toFixed(1);
    setText(byId('clock'), `tick ${grouped(tick)} of ${grouped(end)} · ${seconds} s`);
    setText(byId('toggle'), mode === 'paused' ? 'Play' : 'Pause');
    document.body.dataset.mode = mode;
    const scrub = byId<HTMLInputElement>('scrub');
    scrub.max = String(end);
    scrub.value = String(tick);
    const upToNow = events.findLastIndex((event) => event.tick <= tick) + 1;
    this.listEvents(events.slice(Math.max(0, upToNow - EVENTS_SHOWN), upToNow));
    const { isOver } = this.transport;
    setText(byId('mode'), isOver ? 'ended' : mode);
    byId('over').hidden = !isOver;
    const stopped = session.stop && [session.stop.message, ...(program.complaints?.() ?? [])].join('; ');
    const advice = stopped ?? (mode === 'live' ? program.advice?.() : undefined);
    if (advice && advice !== this.advice) tell(advice, session.stop !== undefined);
    this.advice = advice ?? this.advice;
    setText(byId('caption'), program.caption?.() ?? '');
    setText(byId('figures'), aidsFor(rom).figures?.(program) ?? '');
    for (const [probe, cell] of this.cells) setText(cell, reading(probe, program));
    const { game, screen } = digestsHere(run);
    setText(byId('digests'), `${game} ${screen}`);
  }

  private listEvents(events: readonly GameEvent[]): void {
    if (!this.latestEvent.differs(events.at(-1))) return;
    const items = events.toReversed().map(({ tick, event, args }) => {
      const jump = button(`tick ${grouped(tick)}`, () => this.transport.seek(tick));
      return element('li', {}, jump, element('code', {}, [event, ...args].join(' ')));
    });
    byId('events').replaceChildren(...items);
  }
}
