// How things look. A cell is 0xAACC for attribute and character, and a pair has its left cell in the low half.
import { ERASED } from './field';

export const ERASED_PAIR: u32 = ERASED * 0x10001;
export const STRUCK: i32 = 0x0fb2;

export const SNIPE_FACE: i32 = 0x01;
/** What a snipe's arrow becomes when it fires: blank, but not empty. */
export const SPENT_ARROW: i32 = 0x09ff;
export const GHOST: i32 = 0x0502;
export const BULLET: i32 = 0x0e09;
export const BULLET_FLASH: i32 = 0x0b0f;

export const NARROW_EYES: u32 = 0x0f93_0f93;
export const ROUND_EYES: u32 = 0x0f4f_0f4f;
export const PLAYER_BODY: u32 = 0x0f10_0f11;

const SNIPES: usize = memory.data<u32>([
  0x0218_0201, 0x021a_0201, 0x021a_0201, 0x021a_0201, 0x0219_0201, 0x0201_021b, 0x0201_021b, 0x0201_021b,
]);
const SPEARS: usize = memory.data<u16>([0x0a18, 0x0a2f, 0x0a1a, 0x0a5c, 0x0a19, 0x0a2f, 0x0a1b, 0x0a5c]);

export function snipePicture(direction: i32): u32 {
  return load<u32>(4 * direction, SNIPES);
}

export function spearPicture(direction: i32): i32 {
  return load<u16>(2 * direction, SPEARS);
}

export const HIVE_TOP: u32 = 0x0ebf_0fda;
export const HIVE_BOTTOM: u32 = 0x0cd9_0dc0;
const HIVE_DARK: u32 = 0x0eff_0eff;
/** The colours of phases 2 to 14. Phase 0 has one for each corner, and the odd phases are dark. */
const HIVE_COLOURS: usize = memory.data<u8>([0, 0x0e, 0x0d, 0x0c, 0x0b, 0x0a, 0x09, 0x04]);

/** `half` is `HIVE_TOP` or `HIVE_BOTTOM`. */
function hivePicture(half: u32, phase: i32): u32 {
  if (phase & 1) return HIVE_DARK;
  return phase === 0 ? half : (half & 0x00ff_00ff) | (u32(load<u8>(HIVE_COLOURS + (phase >> 1))) * 0x0100_0100);
}

export const HIVE_PHASES: i32 = 16;
const HIVES: usize = memory.data(8 * HIVE_PHASES, 8);
for (let phase = 0; phase < HIVE_PHASES; phase++) {
  store<u32>(8 * phase, hivePicture(HIVE_TOP, phase), HIVES);
  store<u32>(8 * phase, hivePicture(HIVE_BOTTOM, phase), HIVES + 4);
}

export function hiveTop(phase: i32): u32 {
  return load<u32>(8 * phase, HIVES);
}

export function hiveBottom(phase: i32): u32 {
  return load<u32>(8 * phase, HIVES + 4);
}

export const EXPLOSION_PICTURES: i32 = 6;
const BLASTS: usize = memory.data<u32>([0x0fb2_0fb0, 0x0bb0_0bb2, 0x0cb2_0cb0, 0x04b0_04b2, 0x060f_062a, 0x0820_0807]);
const PUFFS: usize = memory.data<u16>([0, 0, 0x0fb2, 0x0b0f, 0x0c09, 0x0407]);
const CHEQUERED_BLASTS: i32 = 4;

export function blastTop(picture: i32): u32 {
  return load<u32>(BLASTS + 4 * picture);
}

export function blastBottom(picture: i32): u32 {
  return picture < CHEQUERED_BLASTS ? rotl<u32>(blastTop(picture), 16) : blastTop(picture);
}

export function puffPicture(picture: i32): i32 {
  return load<u16>(PUFFS + 2 * picture);
}

export function isPlayer(character: i32): bool {
  return character === 0x93 || character === 0x4f || character === 0x11 || character === 0x10;
}

/** Quirk: a straight spear is an arrow, so it counts too. */
export function isEnemy(character: i32): bool {
  return character === SNIPE_FACE || character === (GHOST & 0xff) || (character >= 0x18 && character <= 0x1b);
}

/** Quirk: most of a hive's colours fail this test, and a snipe's spent arrow passes it. */
export function countsAsHive(picture: u32): bool {
  return (
    (picture & 0xff) === (HIVE_DARK & 0xff) ||
    picture === (HIVE_TOP & 0xffff) ||
    picture === HIVE_TOP >> 16 ||
    picture === (HIVE_BOTTOM & 0xffff) ||
    picture === HIVE_BOTTOM >> 16
  );
}
