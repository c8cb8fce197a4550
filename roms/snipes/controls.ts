// From keys to the engine's input byte, and back.
import { BOOST, CHOICES } from '../../engines/snipes/terms';
import { KEY_BY_NAME } from '../../hardware/pc/devices/keys';

const UP = 1;
const DOWN = 2;
const LEFT = 4;
const RIGHT = 8;
/** The keys for each choice in an input byte: none, then the directions clockwise from north. */
const CHORDS: readonly number[] = [0, UP, UP | RIGHT, RIGHT, DOWN | RIGHT, DOWN, DOWN | LEFT, LEFT, UP | LEFT];
/** Opposite keys are no chord, so holding both also cancels a key on the other axis. */
const CHOICE_OF_CHORD = Uint8Array.from({ length: 16 }, (_, chord) => Math.max(0, CHORDS.indexOf(chord)));

export const MOVE_KEYS: readonly string[] = ['up', 'down', 'left', 'right'];
export const FIRE_KEYS: readonly string[] = ['w', 's', 'a', 'd'];
export const BOOST_KEY = 'space';

/** Every key has a bit of its own, in fours of up, down, left and right, so two keys for one job do not interfere. */
const KEY_BITS: readonly string[] = [
  MOVE_KEYS,
  ['kp8', 'kp2', 'kp4', 'kp6'],
  ['', 'kp5', '', ''],
  FIRE_KEYS,
  ['', 'x', '', ''],
  BOOST_KEY,
].flat();
const FIRE_SHIFT: number = KEY_BITS.indexOf(FIRE_KEYS[0]);
const BOOST_BIT: number = 1 << KEY_BITS.indexOf(BOOST_KEY);

const BIT_OF_CODE = new Int32Array(256);
KEY_BITS.forEach((name, bit) => {
  const key = KEY_BY_NAME.get(name);
  if (key) BIT_OF_CODE[key.code] = 1 << bit;
});

export class Controls {
  /** `tapped` has the keys pressed since the game last looked, so that even the briefest press counts once. */
  readonly state: { held: number; tapped: number } = { held: 0, tapped: 0 };

  /** Says whether the key is one that moves, fires or boosts. */
  press(code: number): boolean {
    this.state.held |= BIT_OF_CODE[code];
    this.state.tapped |= BIT_OF_CODE[code];
    return BIT_OF_CODE[code] !== 0;
  }

  release(code: number): void {
    this.state.held &= ~BIT_OF_CODE[code];
  }

  releaseAll(): void {
    this.state.held = 0;
    this.forgetTaps();
  }

  forgetTaps(): void {
    this.state.tapped = 0;
  }

  /** There is no firing while boost is held. */
  input(): number {
    const keys = this.state.held | this.state.tapped;
    const move = CHOICE_OF_CHORD[(keys | (keys >> 4) | (keys >> 8)) & 15];
    const fire = CHOICE_OF_CHORD[((keys | (keys >> 4)) >> FIRE_SHIFT) & 15];
    return move + (keys & BOOST_BIT ? BOOST : CHOICES * fire);
  }
}

/** The keys to hold for an input byte, or nothing if it both boosts and fires. */
export function keysFor(input: number): string[] | undefined {
  const choices = input & ~BOOST;
  const chord = (keys: readonly string[], choice: number): string[] =>
    keys.filter((_, bit) => CHORDS[choice % CHOICES] & (1 << bit));
  const move = chord(MOVE_KEYS, choices);
  const fire = chord(FIRE_KEYS, Math.floor(choices / CHOICES));
  if (!(input & BOOST)) return [...move, ...fire];
  return fire.length === 0 ? [...move, BOOST_KEY] : undefined;
}
