// The screen as a whole: the two views, with the scoreboard, dashboard, roster and messages around them.

import { Alert, ShipClass, SKATER_SLOTS, Status, Team } from '../../../engines/puck/codes';
import type { Ship } from '../../../engines/puck/records';
import { CELL_HEIGHT, Colour, type Pane, type Shape } from '../../../hardware/netrek/display-list';
import type { Message } from '../../../hardware/netrek/messages';
import type { Client } from '../../../hardware/netrek/netrek';
import type { Region } from '../../../hardware/rig/contract/picture';
import { scoreLine } from '../commentary/wording';
import { DASHBOARD, MAP, MESSAGES, mapCamera, ROSTER, SCOREBOARD, TACTICAL, tacticalCamera } from '../controls/layout';
import { centred, colourOf, label } from './art';
import { gauges, headline, lamps, periodAndClock, prompt } from './captions';
import { arrowToGoal, banner, goalSign, halo, lastingMessages, possession, withoutOverlaps } from './guides';
import type { PuckView } from './puck-view';
import { MAP_SKETCH, MAP_STYLE, TACTICAL_SKETCH, TACTICAL_STYLE, viewShapes } from './views';

const MARGIN = 8;
const PROMPT_HEIGHT = 30;
const GAUGE = { columns: 2, width: 195, height: 15, barAt: 42, barWidth: 100, numberAt: 148 } as const;
const SKETCH_MESSAGES = 3;
const SKETCH_GAP = 4;
const ALERT_COLOURS = { [Alert.green]: Colour.green, [Alert.yellow]: Colour.yellow, [Alert.red]: Colour.red } as const;

function panel(name: string, region: Region, shapes: readonly Shape[]): Pane {
  return { name, ...region, shapes: [['box', Colour.panel, 0, 0, region.width, region.height], ...shapes] };
}

function map(program: PuckView, isClear: boolean): Pane {
  const camera = mapCamera(MAP.width);
  const view = viewShapes(program, camera, MAP_STYLE);
  const guided = (): Shape[] => [
    ...goalSign(program, camera),
    ...view,
    ...halo(program.match, camera, MAP_STYLE.ship + 4),
  ];
  return { name: 'map', ...MAP, shapes: isClear ? withoutOverlaps(guided()) : view };
}

function tactical(program: PuckView, isClear: boolean): Pane {
  const { width, height } = TACTICAL;
  const camera = tacticalCamera(program.match, program.localPlayer.ship, width);
  const view = viewShapes(program, camera, TACTICAL_STYLE);
  const guides = (): Shape[] => [
    ...halo(program.match, camera, TACTICAL_STYLE.ship + 5),
    ...arrowToGoal(program, camera),
  ];
  const shapes = isClear ? [...withoutOverlaps([...view, ...guides()]), ...banner(program, width)] : view;
  const news = headline(program);
  if (news) {
    const colour = news.team === Team.independent ? Colour.white : colourOf(news.team);
    shapes.push(['box', Colour.panel, 0, 0, width, 52], centred(colour, width / 2, MARGIN, news.text, 3));
    shapes.push(centred(colour, width / 2, 37, news.detail));
  }
  const [first, second] = prompt(program);
  const top = height - PROMPT_HEIGHT;
  shapes.push(['box', Colour.panel, 0, top, width, PROMPT_HEIGHT]);
  shapes.push(centred(Colour.yellow, width / 2, top + 5, first), centred(Colour.grey, width / 2, top + 17, second));
  return { name: 'tactical', ...TACTICAL, shapes };
}

function scoreboard(program: PuckView): Shape[] {
  const { klingons, orions } = program.match;
  const [period, clock] = periodAndClock(program);
  const column = (at: number, colour: Colour, title: string, figure: string): Shape[] => {
    const x = Math.round((SCOREBOARD.width * at) / 6);
    return [centred(colour, x, 6, title, 2), centred(colour, x, 29, figure, 3)];
  };
  return [
    ...column(1, colourOf(Team.klingon), 'Klingons', String(klingons.goals)),
    ...column(3, Colour.white, period, clock),
    ...column(5, colourOf(Team.orion), 'Orions', String(orions.goals)),
  ];
}

function identity({ machine: { slots } }: PuckView, { slot, kind }: Ship): string {
  return `${slots.callSign(slot)} ${ShipClass[kind].toUpperCase()} ${slots.occupant(slot)?.name}`;
}

function dashboard(program: PuckView): Shape[] {
  const { ship } = program.localPlayer;
  if (ship.status === Status.free) return [label(Colour.grey, MARGIN, MARGIN, 'Watching')];
  const bars = gauges(ship).flatMap(([name, value, limit], at): Shape[] => {
    const x = MARGIN + (at % GAUGE.columns) * GAUGE.width;
    const y = 27 + Math.floor(at / GAUGE.columns) * GAUGE.height;
    const filled = Math.round(GAUGE.barWidth * Math.min(1, value / limit));
    return [
      label(Colour.grey, x, y, name),
      ['box', Colour.slate, x + GAUGE.barAt, y, GAUGE.barWidth, 7],
      ['box', name.endsWith('temp') ? Colour.orange : colourOf(ship.team), x + GAUGE.barAt, y, filled, 7],
      label(Colour.white, x + GAUGE.numberAt, y, String(value)),
    ];
  });
  return [
    label(Colour.white, MARGIN, MARGIN, identity(program, ship)),
    label(Colour.grey, DASHBOARD.width - 56, MARGIN, 'Alert'),
    ['disc', ALERT_COLOURS[program.match.alertAt(ship.slot)], DASHBOARD.width - 16, MARGIN + 3, 5],
    ...bars,
    label(Colour.yellow, MARGIN, 75, lamps(program, ship).join('  ')),
  ];
}

function roster(program: PuckView): Shape[] {
  const { match } = program;
  const row = (at: number, colour: Colour, who: string, figures: readonly (string | number)[]): Shape => {
    const text = who.padEnd(26) + figures.map((figure) => String(figure).padStart(9)).join('');
    return label(colour, MARGIN, 6 + at * CELL_HEIGHT + (at && 3), text);
  };
  const skaters = match.skaters().sort((a, b) => a.team - b.team);
  return [
    row(0, Colour.grey, 'Skater', ['Goals', 'Assists', 'Kills', 'Minutes']),
    ...skaters.slice(0, SKATER_SLOTS).map((ship, at) => {
      const { goals, assists, seconds } = match.cards[ship.slot];
      const colour = ship.status === Status.alive ? colourOf(ship.team) : Colour.slate;
      return row(at + 1, colour, identity(program, ship), [
        goals,
        assists,
        (ship.kills / 100).toFixed(2),
        Math.floor(seconds / 60),
      ]);
    }),
  ];
}

function messages(inbox: readonly Message[]): Shape[] {
  const colours: Record<Message['audience'], Colour> = { all: Colour.white, team: Colour.violet, slot: Colour.yellow };
  return inbox.map(({ audience, text }, at) => label(colours[audience], MARGIN, 4 + at * CELL_HEIGHT, text));
}

/** The score with the headline, the dashboard, and the prompt. */
function statusLines(program: PuckView, isClear: boolean): string[] {
  const { match, localPlayer } = program;
  const { ship } = localPlayer;
  const news = headline(program)?.text ?? (isClear ? possession(program).text : '');
  const score = [scoreLine(match.klingons.goals, match.orions.goals), ...periodAndClock(program), news];
  const readings = gauges(ship)
    .slice(0, 4)
    .map(([name, value]) => `${name} ${value}`);
  const dials =
    ship.status === Status.free ? ['Watching'] : [identity(program, ship), ...readings, ...lamps(program, ship)];
  return [score.join('   ').trimEnd(), dials.join('  '), ...prompt(program)];
}

function outlinePanes(program: PuckView, width: number, height: number): Pane[] {
  const size = Math.max(1, Math.min(height, Math.floor((width - SKETCH_GAP) / 2)));
  const square = { y: 0, width: size, height: size };
  const close = viewShapes(program, tacticalCamera(program.match, program.localPlayer.ship, size), TACTICAL_SKETCH);
  const panes = [
    { name: 'tactical', x: 0, ...square, shapes: close },
    { name: 'map', x: size + SKETCH_GAP, ...square, shapes: viewShapes(program, mapCamera(size), MAP_SKETCH) },
  ];
  return panes.filter(({ x }) => x + size <= width);
}

export function clientOf(program: PuckView, isClear: boolean): Client {
  const shown = (): readonly Message[] => (isClear ? lastingMessages(program.state.inbox) : program.state.inbox);
  const inbox = (): string[] => shown().map(({ text }) => text);
  return {
    panes: () => [
      tactical(program, isClear),
      map(program, isClear),
      panel('scoreboard', SCOREBOARD, scoreboard(program)),
      panel('dashboard', DASHBOARD, dashboard(program)),
      panel('roster', ROSTER, roster(program)),
      panel('messages', MESSAGES, messages(shown())),
    ],
    lines: () => [...statusLines(program, isClear), ...inbox()],
    outline: (width, height) => {
      // Padded, so that the picture above them moves only for a bulletin.
      const { bulletin } = program.announcer;
      const padded = [...new Array<string>(SKETCH_MESSAGES).fill(''), ...inbox()];
      const latest = bulletin.length > SKETCH_MESSAGES ? bulletin : padded.slice(-SKETCH_MESSAGES);
      return { panes: outlinePanes(program, width, height), lines: [...statusLines(program, isClear), ...latest] };
    },
  };
}
