import { isLevelName, RULESETS } from '../../engines/snipes/levels';
import { FONT_OPTION } from '../../hardware/pc/fonts/psf';
import { quote } from '../../hardware/rig/base/input-error';
import {
  choiceOption,
  integerOption,
  type Option,
  switchOption,
  textOption,
  type Values,
} from '../../hardware/rig/contract/options';
import { DISPLAY_NAMES, type DisplayName } from './displays';

function parseLevel(text: string): string {
  if (isLevelName(text.toUpperCase())) return text.toUpperCase();
  throw new SyntaxError(`expected a letter from A to Z and a digit from 1 to 9, as in "C3", found ${quote(text)}`);
}

function linuxSwitch(help: string): Option<boolean> {
  const option = switchOption(`${help}; Linux rules only`);
  const parse: Option<boolean>['parse'] = (text, context) => {
    const isOn = option.parse(text, context);
    if (isOn && context.earlier.rules === 'dos') throw new SyntaxError('this goes only with "rules linux"');
    return isOn;
  };
  return { ...option, parse };
}

const display: Option<DisplayName> = {
  ...choiceOption('80 columns, the same in a wide font, or the 1982 screen, which DOS rules default to', DISPLAY_NAMES),
  derive: ({ rules }) => (rules === 'dos' ? 'svgalib' : undefined),
};

export const OPTIONS = {
  rules: choiceOption("the Linux manual's game, or the 1982 one bit for bit", RULESETS),
  level: textOption('a letter for the features and a digit for the difficulty', 'A1 to Z9', parseLevel, 'A1'),
  seed: integerOption('decides the maze and all else that is random', 0, 2 ** 32 - 1, 1982),
  'skewed-shots': linuxSwitch('diagonal shots cross 2, 2, 3, 2, 3 columns a row'),
  'slow-vertical': linuxSwitch('the player makes 5 vertical strides in 12'),
  display,
  jenny: switchOption('Jenny scrolling: the view stands still, then jumps'),
  quiet: switchOption('start with the sound off'),
  font: FONT_OPTION,
};

export type Settings = Values<typeof OPTIONS>;
