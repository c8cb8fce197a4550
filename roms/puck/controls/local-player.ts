// The followed slot's keyboard and mouse: the entry window, flying, and writing messages.
import { PUCK, SLOTS, Status, Team } from '../../../engines/puck/codes';
import { opponentsOf } from '../../../engines/puck/geometry';
import type { MatchView } from '../../../engines/puck/match';
import type { Ship } from '../../../engines/puck/records';
import type { Stroke } from '../../../hardware/netrek/console';
import { TEXT_COLUMNS } from '../../../hardware/netrek/messages';
import type { Netrek } from '../../../hardware/netrek/netrek';
import { BUTTONS, type Command } from '../../../hardware/rig/contract/machine';
import { bindingOf, REPEATING, type Send } from './bindings';
import { placeAt } from './layout';

const ENTER = '\n';
const PLAYERS_NAME = 'You';
/** Netrek's letters for the classes. The o is for outpost. */
const CLASS_KEYS: Readonly<Record<string, string>> = { s: 'sc', d: 'dd', c: 'ca', b: 'bb', a: 'as', o: 'sb', g: 'ga' };

/** What the next keys are for. */
export type Mode = 'flying' | 'refitting' | 'addressing' | 'writing';

/** Even slots are Klingon and odd ones Orion, unless their players choose otherwise. */
export function usualTeam(slot: number): Team {
  return slot % 2 === 0 ? Team.klingon : Team.orion;
}

/** As in Netrek: A for all, T for the team, or a slot's digit or letter. Enter stands for Puck. */
function recipientOf(symbol: string): string | number | undefined {
  if (symbol === 'A') return 'all';
  if (symbol === 'T' || symbol === 't') return 'team';
  if (symbol === ENTER) return PUCK;
  return /^[0-9a-v]$/.test(symbol) ? Number.parseInt(symbol, SLOTS) : undefined;
}

export class LocalPlayer {
  readonly state = {
    /** Whether the keys have been used on the ship that is in the slot. */
    isManned: false,
    mode: 'flying' as Mode,
    /** The choices in the entry window. */
    isSwitchingTeam: false,
    kind: 'ca',
    /** `all`, `team` or a slot. */
    recipient: 'all' as string | number,
    draft: '',
  };
  readonly ship: Ship;

  constructor(
    private readonly machine: Netrek,
    private readonly match: MatchView,
    readonly slot: number,
    private readonly carryOut: (command: Command) => void,
  ) {
    this.ship = match.ships[slot];
  }

  get isInEntryWindow(): boolean {
    return this.ship.status === Status.free || this.ship.status === Status.waiting;
  }

  /** The team that entering would put the player on. */
  get team(): Team {
    const own = this.ship.team === Team.independent ? usualTeam(this.slot) : this.ship.team;
    return this.state.isSwitchingTeam ? opponentsOf(own) : own;
  }

  tick(): void {
    const { strokes, held, pointer } = this.machine.console.state;
    if (this.ship.status === Status.free) this.state.isManned = false;
    for (const stroke of strokes) this.press(stroke);
    for (const symbol of held) {
      const isRepeat = REPEATING.includes(symbol) && !strokes.some((stroke) => stroke.symbol === symbol);
      if (isRepeat && this.state.mode === 'flying' && !this.isInEntryWindow) this.fly({ symbol, pointer });
    }
  }

  private readonly send: Send = (command, ...args) => this.carryOut({ kind: 'send', slot: this.slot, command, args });

  private press(stroke: Stroke): void {
    const { state } = this;
    const { mode } = state;
    const { symbol } = stroke;
    state.mode = 'flying';
    if (symbol === 'escape') return;
    if (mode === 'writing') this.write(symbol);
    else if (mode === 'addressing') this.address(symbol);
    else if (mode === 'refitting') {
      if (CLASS_KEYS[symbol]) this.send('refit', CLASS_KEYS[symbol]);
    } else if (symbol === 'm') state.mode = 'addressing';
    else if (symbol === 'h' || symbol === '?') this.send('say', 'help');
    else if (this.isInEntryWindow) this.choose(symbol);
    else if (symbol === ENTER && !state.isManned) this.board();
    else if (symbol === 'r') state.mode = 'refitting';
    else this.fly(stroke);
  }

  private fly({ symbol, pointer }: Stroke): void {
    const { match, ship, send } = this;
    const binding = bindingOf(symbol);
    if (!binding) return;
    this.state.isManned = true;
    binding({ match, ship, send, pointer: pointer ? placeAt(pointer, match, ship) : undefined });
  }

  private choose(symbol: string): void {
    const { state } = this;
    state.kind = CLASS_KEYS[symbol] ?? state.kind;
    if (symbol === 'left' || symbol === 'right') state.isSwitchingTeam = !state.isSwitchingTeam;
    else if (CLASS_KEYS[symbol] || [ENTER, ' ', BUTTONS.left].includes(symbol)) this.board();
  }

  /** Comes back as the same player, or else takes the slot from whoever has it. */
  private board(): void {
    const { state } = this;
    const name = (state.isManned && this.machine.slots.occupant(this.slot)?.name) || PLAYERS_NAME;
    this.send('join', Team[this.team], name, state.kind);
    state.isManned = true;
    state.isSwitchingTeam = false;
  }

  private address(symbol: string): void {
    const recipient = recipientOf(symbol);
    if (recipient === undefined) return;
    this.state.mode = 'writing';
    this.state.recipient = recipient;
    this.state.draft = '';
  }

  private write(symbol: string): void {
    const { state } = this;
    const { recipient, draft } = state;
    if (symbol !== ENTER) {
      state.mode = 'writing';
      if (symbol === 'backspace') state.draft = draft.slice(0, -1);
      else if (symbol.length === 1 && draft.length < TEXT_COLUMNS) state.draft += symbol;
    } else if (draft !== '') {
      if (typeof recipient === 'number') this.send('tell', recipient, draft);
      else this.send(recipient, draft);
    }
  }
}
