// The referee's calls as events for `expect event`. Those that the vectors list have the vectors' arguments.
import { vectorArguments } from '../../../engines/puck/cases';
import { Call, Cause, NOBODY, Refusal } from '../../../engines/puck/codes';
import type { Report } from '../../../hardware/rig/contract/rom';

export const EVENTS: Readonly<Record<string, string>> = {
  faceoff_in: 'the puck drops in SECONDS',
  drop: 'the puck is dropped',
  faceoff_win: 'SLOT took the first shot after the drop',
  shot: 'SLOT shot',
  deflect: 'SLOT deflected the puck',
  possession: 'SLOT became the holder for its team (with announcer on)',
  boing: 'the puck bounced off a goal: left, right, top or bottom',
  goal: 'TEAM (4 Klingons, 8 Orions) scored, by SCORER from ASSIST; -1 is nobody',
  offside: 'SLOT is offside',
  violation: 'TEAM played the puck while offside',
  sitout: 'SLOT sits out',
  back: 'SLOT is back on the ice',
  goalie: 'SLOT went in goal',
  ungoalie: 'SLOT came out of goal',
  vote: 'SLOT voted, and NEEDED more must; then the slot to eject, if that is the motion',
  newgame: 'the NEWGAME vote passed',
  eject: 'SLOT was ejected',
  period_cut: 'too little time was left for a faceoff',
  period_end: 'the first or second period ended',
  game_end: 'the game ended',
  join: 'SLOT joined TEAM',
  leave: 'SLOT left',
  death: 'SLOT was destroyed by CAUSE (quit, torpedo, phaser, planet, blast or plasma) of KILLER',
  refused: 'SLOT was refused, for REASON',
  shutdown: 'Puck shut down',
};

export function reportCall(report: Report, call: Call, first: number, second: number, third: number): void {
  const name = Call[call];
  if (call <= Call.game_end) report(name, ...vectorArguments(call, first, second, third));
  else if (call === Call.vote) report(name, first, second, ...(third === NOBODY ? [] : [third]));
  else if (call === Call.death) report(name, first, Cause[second], third);
  else if (call === Call.refused) report(name, first, Refusal[second]);
  else if (call === Call.join) report(name, first, second);
  else if (call === Call.eject || call === Call.leave) report(name, first);
  else if (call === Call.shutdown) report(name);
}
