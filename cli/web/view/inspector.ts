// What changes with every tick: the title, the clock, the probes, the digests and the log of events.

import { grouped } from '../../../hardware/rig/base/text';
import { ticksPerSecond } from '../../../hardware/rig/contract/machine';
import { shownValue } from '../../../hardware/rig/contract/probes';
import type { Probe, Program } from '../../../hardware/rig/contract/rom';
import { asWord } from '../../../hardware/rig/reel/words';
import type { GameEvent } from '../../../hardware/rig/run/events';
import { aidsFor } from '../../../roms/list';
import type { Deck } from '../model/deck';
import { button, byId, element, setText } from './dom';
import { guarded, tell } from './notice';

const EVENTS_SHOWN = 50;

function reading(probe: Probe<Program>, program: Program): string {
  const value = probe.read(program);
  return probe.hexDigits ? shownValue(value, probe.hexDigits) : String(value);
}

export class Inspector {
  private readonly values = new Map<string, HTMLElement>();
  private latestEvent?: GameEvent | null = null;
  private advice?: string;

  constructor(private readonly deck: Deck) {
    const { rom, document } = deck.draft;
    const rows = Object.entries(rom.probes).map(([name, probe]) => {
      const value = element('td');
      const expect = (): void => {
        deck.pause();
        deck.draft.expect(`${name} = ${asWord(reading(probe, deck.session.program))}`);
      };
      const add = button('expect', () => guarded(expect), `Expect this value of ${name}`);
      this.values.set(name, value);
      return element('tr', { title: probe.help }, element('th', { scope: 'row' }, name), value, element('td', {}, add));
    });
    byId('probes').replaceChildren(...rows);
    setText(byId('name'), document.name === rom.name ? '' : document.name);
    setText(byId('summary'), rom.summary);
    byId('hint').hidden = !rom.hint;
  }

  update(): void {
    const { mode, session, draft, isOver } = this.deck;
    const { tick, end } = draft.timeline;
    for (const [name, cell] of this.values) setText(cell, reading(session.rom.probes[name], session.program));
    const { game, screen } = session.digests();
    setText(byId('digests'), `${game} ${screen}`);
    const seconds = (tick / ticksPerSecond(session.rom.machine)).toFixed(1);
    setText(byId('clock'), `tick ${grouped(tick)} of ${grouped(end)} · ${seconds} s`);
    setText(byId('caption'), session.program.caption?.() ?? '');
    setText(byId('figures'), aidsFor(session.rom).figures?.(session.program) ?? '');
    setText(byId('toggle'), mode === 'paused' ? 'Play' : 'Pause');
    setText(byId('mode'), isOver ? 'ended' : mode);
    byId('over').hidden = !isOver;
    document.body.dataset.mode = mode;
    const scrub = byId<HTMLInputElement>('scrub');
    scrub.max = String(end);
    scrub.value = String(tick);
    const advice = session.stop?.message ?? (mode === 'live' ? session.program.advice?.() : undefined);
    if (advice && advice !== this.advice) tell(advice);
    this.advice = advice ?? this.advice;
    this.listEvents(draft.eventsUpTo(tick, EVENTS_SHOWN));
  }

  private listEvents(events: readonly GameEvent[]): void {
    if (events.at(-1) === this.latestEvent) return;
    this.latestEvent = events.at(-1);
    const items = events.toReversed().map(({ tick, event, args }) => {
      const jump = button(`tick ${grouped(tick)}`, () => this.deck.seek(tick));
      return element('li', {}, jump, element('code', {}, [event, ...args].join(' ')));
    });
    byId('events').replaceChildren(...items);
  }
}
