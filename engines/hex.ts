/** In capitals, padded with zeros. Engines may not import the rig, which has the same function. */
export function hex(value: number, digits = 2): string {
  return value.toString(16).toUpperCase().padStart(digits, '0');
}
