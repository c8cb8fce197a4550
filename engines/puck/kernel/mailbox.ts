// The letters that Puck has yet to read, and the votes that stand.
import { Mail, SKATER_SLOTS } from '../codes';
import { BALLOT_BYTES, ballotAt, cardAt, Letter, letterAt, MOST_LETTERS, world } from './world';

/** Each skater has an equal share of the mailbox, so that nobody can crowd the others out. */
const LETTERS_A_SKATER: i32 = MOST_LETTERS / SKATER_SLOTS;

export function post(sender: i32, request: Mail, target: i32): void {
  if (!world.isHockey || !((world.skaters >> sender) & 1)) return;
  let waiting = 0;
  for (let at = 0; at < world.letters; at++) waiting += i32(letterAt(at).sender === sender);
  if (waiting === LETTERS_A_SKATER) return;
  const letter = letterAt(world.letters++);
  letter.sender = sender;
  letter.request = request;
  letter.target = target;
}

export function discard(at: i32): void {
  const following = --world.letters - at;
  memory.copy(changetype<usize>(letterAt(at)), changetype<usize>(letterAt(at + 1)), following * offsetof<Letter>());
}

export function clearNewGameVotes(): void {
  for (let slot = 0; slot < SKATER_SLOTS; slot++) cardAt(slot).wantsNewGame = 0;
}

export function clearVotes(): void {
  clearNewGameVotes();
  memory.fill(ballotAt(0, 0), 0, BALLOT_BYTES);
}

export function forgetMailAndVotes(slot: i32): void {
  if (slot >= SKATER_SLOTS) return;
  for (let at = world.letters - 1; at >= 0; at--) if (letterAt(at).sender === slot) discard(at);
  for (let other = 0; other < SKATER_SLOTS; other++) {
    store<i32>(ballotAt(slot, other), 0);
    store<i32>(ballotAt(other, slot), 0);
  }
}
