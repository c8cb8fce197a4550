// Turns the referee's calls into messages, and into the headline across the tactical view.
import type { BoxScore } from '../../../engines/puck/box-score';
import { Call, Cause, Mail, NOBODY, PUCK, type Refusal, type Side, Team } from '../../../engines/puck/codes';
import type { MatchView } from '../../../engines/puck/match';
import { PLANET_NAMES } from '../../../engines/puck/planet-names';
import { EVERYONE } from '../../../hardware/netrek/messages';
import type { Netrek } from '../../../hardware/netrek/netrek';
import { counted } from '../../../hardware/rig/base/text';
import * as wording from './wording';

const HEADLINE_TICKS = 50;
const BULLETIN_TICKS = 150;
const SIGNATURE = 'Puck';

export interface Headline {
  readonly text: string;
  readonly detail: string;
  readonly team: Team;
  /** The tick at which it comes down. */
  readonly until: number;
}

/** An answer to the followed slot, or a final score: more lines than a terminal has room to keep among its messages. */
interface Bulletin {
  readonly lines: readonly string[];
  readonly until: number;
}

export class Announcer {
  readonly state = { headline: null as Headline | null, bulletin: null as Bulletin | null };

  constructor(
    private readonly machine: Netrek,
    private readonly match: MatchView,
    private readonly boxScore: BoxScore,
    private readonly followed: number,
  ) {}

  get headline(): Headline | null {
    const { headline } = this.state;
    return headline && this.machine.state.tick < headline.until ? headline : null;
  }

  get bulletin(): readonly string[] {
    const { bulletin } = this.state;
    return bulletin && this.machine.state.tick < bulletin.until ? bulletin.lines : [];
  }

  tell(slot: number, ...lines: string[]): void {
    for (const line of lines) this.machine.messages.post(PUCK, { audience: 'slot', to: slot }, line, SIGNATURE);
  }

  hear(call: Call, first: number, second: number, third: number): void {
    if (call === Call.refused) this.tell(first, wording.REFUSALS[second as Refusal]);
    else if (call === Call.asked) this.answer(first, this.reply(second));
    else {
      for (const line of [this.words(call, first, second, third)].flat()) {
        this.machine.messages.post(PUCK, EVERYONE, line, SIGNATURE);
      }
    }
  }

  /** The box score of the game so far, team by team. */
  boxScoreLines(): string[] {
    const skaters = this.match.skaters().sort((a, b) => a.team - b.team);
    const { sheet } = this.boxScore.state;
    const listed = skaters.filter(({ slot }) => slot < sheet.skaters.length);
    return wording.boxScoreLines(
      sheet,
      listed.map(({ slot }) => [slot, this.who(slot)]),
    );
  }

  private who(slot: number): string {
    const { slots } = this.machine;
    return `${slots.callSign(slot)} ${slots.occupant(slot)?.name ?? ''}`.trimEnd();
  }

  private show(text: string, detail: string, team: Team = Team.independent): void {
    this.state.headline = Object.freeze({ text, detail, team, until: this.machine.state.tick + HEADLINE_TICKS });
  }

  private pinUp(lines: readonly string[]): void {
    this.state.bulletin = Object.freeze({ lines, until: this.machine.state.tick + BULLETIN_TICKS });
  }

  private answer(slot: number, lines: readonly string[]): void {
    this.tell(slot, ...lines);
    if (slot === this.followed) this.pinUp(lines);
  }

  private reply(request: Mail): string[] {
    const { world, klingons, orions, cards } = this.match;
    if (request === Mail.help) return wording.help(world);
    if (request === Mail.version) return [wording.version(world)];
    if (request === Mail.stat)
      return this.match.skaters().map(({ slot }) => wording.statLine(this.who(slot), cards[slot]));
    if (request !== Mail.score) return [wording.NOT_UNDERSTOOD];
    const elapsed = wording.minutesAndSeconds(world.clock / world.persec);
    return [`${wording.scoreLine(klingons.goals, orions.goals)}, with ${elapsed} played in period ${world.period}.`];
  }

  private goal(team: Team, scorer: number, helper: number): string {
    const assist = helper === NOBODY ? 'unassisted' : `assisted by ${this.who(helper)}`;
    const credit = scorer === NOBODY ? 'without touching it' : `${this.who(scorer)}, ${assist}`;
    this.show('GOAL!', `${wording.teamName(team)}: ${credit}`, team);
    return `${wording.teamName(team)} score: ${credit}.`;
  }

  private result(klingons: number, orions: number): string[] {
    const verdict = wording.verdict(klingons, orions);
    const score = wording.scoreLine(klingons, orions);
    this.show(verdict.toUpperCase(), score);
    const lines = [`${verdict}! Final score: ${score}.`, ...this.boxScoreLines()];
    this.pinUp(lines.slice(0, lines.length - this.match.skaters().length));
    return lines;
  }

  private chatter(line: number, holder: number): string {
    const team = wording.teamName(this.match.ships[holder].team);
    const fields: Record<string, string> = { who: this.who(holder), team, zone: wording.zoneName(this.match.puck.y) };
    return wording.CHATTER[line].replace(/\{(\w+)\}/g, (_, name) => fields[name]);
  }

  private death(slot: number, cause: Cause, killer: number): string {
    const culprit = killer === NOBODY ? '' : ` ${cause === Cause.planet ? PLANET_NAMES[killer] : this.who(killer)}`;
    return `${this.who(slot)} ${wording.FATES[cause]}${culprit}.`;
  }

  private words(call: Call, first: number, second: number, third: number): string | string[] {
    switch (call) {
      case Call.rules:
        return wording.RULES;
      case Call.faceoff_in:
        return `Faceoff in ${first} seconds. Get onside.`;
      case Call.drop:
        return 'The puck is down!';
      case Call.faceoff_win:
        return `${this.who(first)} wins the faceoff.`;
      case Call.shot:
        return `${this.who(first)} shoots!`;
      case Call.deflect:
        return `Deflected by ${this.who(first)}!`;
      case Call.possession:
        return wording.HAS_PUCK.replace('{who}', () => this.who(first));
      case Call.boing:
        return wording.BOUNCES[first as Side];
      case Call.chatter:
        return this.chatter(first, second);
      case Call.goal:
        return this.goal(first, second, third);
      case Call.cheer:
        return wording.CHEERS[first];
      case Call.score:
        return `${wording.scoreLine(first, second)}.`;
      case Call.offside:
        return `${this.who(first)} is offside.`;
      case Call.violation:
        this.show('OFFSIDE', `against the ${wording.teamName(first)}`);
        return `Offside against the ${wording.teamName(first)}. Everyone goes home.`;
      case Call.time_left:
        return `${counted(first, 'second')} left in the period.`;
      case Call.period_cut:
        return 'There is no time for another faceoff.';
      case Call.period_end:
        this.show('END OF PERIOD', wording.scoreLine(this.match.klingons.goals, this.match.orions.goals));
        return `That is the end of period ${this.match.world.period - 1}.`;
      case Call.game_end:
        return 'That is the end of the game.';
      case Call.result:
        return this.result(first, second);
      case Call.sitout:
        return `${this.who(first)} sits out.`;
      case Call.back:
        return `${this.who(first)} is back on the ice.`;
      case Call.goalie:
        return `${this.who(first)} goes in goal.`;
      case Call.ungoalie:
        return `${this.who(first)} comes out of goal.`;
      case Call.vote: {
        const motion = third === NOBODY ? 'for a new game' : `to eject ${this.machine.slots.callSign(third)}`;
        return `${this.who(first)} votes ${motion}: ${counted(second, 'more vote')} needed.`;
      }
      case Call.newgame:
        return 'The vote passes: a new game begins.';
      case Call.eject:
        return `The vote passes: ${this.who(first)} is ejected.`;
      case Call.join:
        return `${this.who(first)} joins the ${wording.teamName(second)}.`;
      case Call.leave:
        return `${this.who(first)} leaves.`;
      case Call.death:
        return this.death(first, second, third);
      case Call.shutdown:
        return wording.FAREWELL;
      default:
        return [];
    }
  }
}
