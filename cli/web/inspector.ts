// What stands around the screen: the timeline's marks, the probes, the digests and the list of expectations.
import { ticksPerSecond } from '../../hardware/rig/machine';
import { asWord } from '../../hardware/rig/reel/words';
import { grouped } from '../../hardware/rig/text';
import type { Deck } from './deck';
import { byId, element, setText } from './dom';
import type { Mark } from './timeline';

const MOST_MARKS_SHOWN = 200;

export class Inspector {
  private readonly values = new Map<string, HTMLElement>();
  private marks?: readonly Mark[];
  private pins: [Mark, HTMLElement][] = [];

  constructor(
    private readonly deck: Deck,
    expect: (text: string) => void,
  ) {
    const { rom, program } = deck.timeline.session;
    const rows = Object.entries(rom.probes).map(([name, probe]) => {
      const value = element('td');
      const onclick = (): void => expect(`${name} = ${asWord(String(probe.read(program)))}`);
      const add = element('button', { type: 'button', onclick, ariaLabel: `Expect this value of ${name}` }, 'expect');
      this.values.set(name, value);
      return element('tr', { title: probe.help }, element('th', { scope: 'row' }, name), value, element('td', {}, add));
    });
    byId('probes').replaceChildren(...rows);
  }

  update(): void {
    const { mode, timeline } = this.deck;
    const { session, tick, end, marks } = timeline;
    for (const [name, value] of Object.entries(session.probes()))
      setText(this.values.get(name) as HTMLElement, String(value));
    const { game, screen } = session.digests();
    setText(byId('digests'), `${game} ${screen}`);
    setText(
      byId('clock'),
      `tick ${grouped(tick)} of ${grouped(end)} · ${(tick / ticksPerSecond(session.rom.machine)).toFixed(1)} s`,
    );
    setText(byId('caption'), session.program.caption?.() ?? '');
    setText(byId('toggle'), mode === 'paused' ? 'Play' : 'Pause');
    setText(byId('mode'), mode);
    document.body.dataset.mode = mode;
    Object.assign(byId('scrub'), { max: end, value: tick });
    if (marks !== this.marks) this.listMarks(marks);
    for (const [mark, pin] of this.pins) pin.style.left = `${(100 * mark.tick) / Math.max(1, end)}%`;
  }

  private listMarks(marks: readonly Mark[]): void {
    this.marks = marks;
    const failed = marks.filter(({ failure }) => failure);
    const shown = [...failed, ...marks.filter(({ failure, text }) => !failure && !/^check/i.test(text))].slice(
      0,
      MOST_MARKS_SHOWN,
    );
    const className = ({ failure }: Mark): string => (failure ? 'failed' : 'held');
    this.pins = shown.toReversed().map((mark) => [mark, element('span', { className: className(mark) })]);
    byId('pins').replaceChildren(...this.pins.map(([, pin]) => pin));
    const items = shown.map((mark) => {
      const jump = element(
        'button',
        { type: 'button', onclick: () => this.deck.seek(mark.tick) },
        `tick ${grouped(mark.tick)}`,
      );
      return element(
        'li',
        { className: className(mark) },
        jump,
        element('code', {}, mark.text),
        element('small', {}, mark.failure ?? ''),
      );
    });
    byId('marks').replaceChildren(...items);
    const verdict = failed.length > 0 ? `${failed.length} of ${marks.length} failed` : `${grouped(marks.length)} held`;
    Object.assign(byId('verdict'), {
      textContent: marks.length > 0 ? verdict : '',
      className: failed.length > 0 ? 'failed' : 'held',
    });
  }
}
