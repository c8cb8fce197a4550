// What a snipe feels like doing. It strides on three times in four if it can. Otherwise it faces the player three times in
// four, or else anywhere. A whim is a roll of the dice, and these tables say what each roll means.
import { TOWARDS_PLAYER } from './player-offset';
import { DICE, SECOND_DIE, THIRD_DIE } from './random';

const WHIMS: i32 = DICE + 1;
const STRIDES: usize = memory.data(WHIMS);
const WISHES: usize = memory.data(WHIMS);
const DRAWS: usize = memory.data(WHIMS);

for (let whim = 0; whim < WHIMS; whim++) {
  const wanders = ((whim >> SECOND_DIE) & 3) === 0;
  store<u8>(STRIDES + whim, i32((whim & 3) !== 0));
  store<u8>(WISHES + whim, wanders ? whim >> THIRD_DIE : TOWARDS_PLAYER);
  store<u8>(DRAWS + whim, wanders ? 3 : 2);
}

/** 1 or 0. A stride uses one draw. */
export function wantsStride(whim: i32): i32 {
  return load<u8>(whim, STRIDES);
}

/** For a snipe that stays: the direction that it wants to face, or `TOWARDS_PLAYER`. */
export function wishOf(whim: i32): i32 {
  return load<u8>(whim, WISHES);
}

export function drawsToStay(whim: i32): i32 {
  return load<u8>(whim, DRAWS);
}
