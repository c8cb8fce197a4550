// The countdown to a faceoff: what the referee does each time that it runs, `persec` times a second.
import { Call, PERIOD_SECONDS, Switch } from '../codes';
import { readMail } from './mail';
import { drop, makePeace, sendHome } from './play';
import { report, world } from './world';

const SEND_HOME_SECONDS: i32 = 30;
const COUNTDOWN_SECONDS: i32 = 10;
/** With no more play than this to come, a faceoff ends the period. */
const SHORTEST_PLAY_SECONDS: i32 = 10;

export function countDownFaceoff(): void {
  const end = world.calls(PERIOD_SECONDS);
  const isClockRunning = world.isOn(Switch.SHORT_GAME);
  if (isClockRunning) world.clock++;
  if (end - world.clock - (isClockRunning ? world.faceoff : 0) <= world.calls(SHORTEST_PLAY_SECONDS)) {
    world.clock = end;
    report(Call.period_cut);
  }
  if (world.faceoff % world.persec === 0) readMail();
  if (--world.faceoff === 0) drop();
  else if (world.faceoff % world.calls(COUNTDOWN_SECONDS) === 0) {
    makePeace();
    report(Call.faceoff_in, world.faceoff / world.persec);
  }
  if (world.faceoff === world.calls(SEND_HOME_SECONDS) && !world.followsManual) sendHome();
}
