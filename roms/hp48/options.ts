import { type FirmwareImage, parseImage, REVISIONS } from '../../hardware/hp48sx/saturn/image';
import { unknownName } from '../../hardware/rig/base/input-error';
import { choiceOption, fileOption, type Option, type Values } from '../../hardware/rig/contract/options';
import { type KeptMemory, parseMemory } from './memory-file';

export const FIRMWARE_VARIABLE = 'KEYREEL_HP48_ROM';

const firmware: Option<FirmwareImage | undefined> = {
  ...fileOption(
    `an image of the S or SX firmware; by default the file that ${FIRMWARE_VARIABLE} names`,
    ['.rom', '.bin'],
    parseImage,
  ),
  variable: FIRMWARE_VARIABLE,
  pinned: false,
  recorded: 'nothing',
};

const revision: Option<string | undefined> = {
  type: 'choice',
  help: 'the revision that the image must be',
  range: REVISIONS.join(', '),
  choices: REVISIONS,
  derive: (earlier) => (earlier.firmware as FirmwareImage | undefined)?.revision,
  parse: (text, { earlier }) => {
    const wanted = text.toUpperCase();
    const found = (earlier.firmware as FirmwareImage | undefined)?.revision;
    if (!REVISIONS.includes(wanted)) throw unknownName('value', text, REVISIONS);
    if (found && found !== wanted) throw new SyntaxError(`${wanted} is needed, and the image is revision ${found}`);
    return wanted;
  },
};

const start: Option<'ready' | 'cold'> = choiceOption('booted with its memory cleared, or at power-up', [
  'ready',
  'cold',
]);

const memory: Option<KeptMemory | undefined> = {
  ...fileOption('a memory that a player has kept, to go on from', ['.memory'], parseMemory),
  yieldsTo: ['start'],
  isIrreplaceable: true,
  pinned: ({ pinned }: KeptMemory) => pinned,
};

export const OPTIONS = { firmware, revision, start, memory } as const;
export type Settings = Values<typeof OPTIONS>;
