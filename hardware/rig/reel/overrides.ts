// Settings from outside a reel. One that is named after a file which a statement reads, as `load` does, gives another in its place.
import type { Setting } from '../contract/options';
import type { Reel } from './parse';

export function inputsOf({ files }: Reel): string[] {
  return files.filter(({ role }) => role === 'input').map(({ name }) => name);
}

const baseNameOf = (name: string): string => name.replace(/^.*[/\\]/, '');

/** Nothing for the name of an option. The folder may be left out if only one file has that name. */
export function inputNamed(reel: Reel, name: string): string | undefined {
  const wanted = name.toLowerCase();
  if (Object.hasOwn(reel.rom.options, wanted)) return undefined;
  const inputs = inputsOf(reel);
  const namesakes = inputs.filter((input) => baseNameOf(input).toLowerCase() === wanted);
  return inputs.find((input) => input.toLowerCase() === wanted) ?? (namesakes.length === 1 ? namesakes[0] : undefined);
}

/** Those of options, and the files that stand in for those that statements read. */
export function partOverrides(
  reel: Reel,
  overrides: readonly Setting[],
): { settings: Setting[]; standIns: Map<string, string> } {
  const settings: Setting[] = [];
  const standIns = new Map<string, string>();
  for (const setting of overrides) {
    const file = inputNamed(reel, setting.name);
    if (file === undefined) settings.push(setting);
    else standIns.set(file, setting.text);
  }
  return { settings, standIns };
}

/** A statement's complaint about a file starts with the name that the reel has for it. */
export function withStandIn(message: string, standIns: ReadonlyMap<string, string>): string {
  const [name, standIn] = [...standIns].find(([name]) => message.startsWith(`${name}:`)) ?? [];
  return name === undefined ? message : standIn + message.slice(name.length);
}
