import { switchOn } from '../caller';

/** The PC of the test that is running. A file that uses it calls `beforeEach(switchOnAnew)`. */
export let pc;

export function switchOnAnew() {
  pc = switchOn();
}
