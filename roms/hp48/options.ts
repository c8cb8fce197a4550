import { MOST_REFRESHES } from '../../hardware/hp48sx/devices/blend';
import { type FirmwareImage, parseImage } from '../../hardware/hp48sx/image';
import { GX, MODELS, modelOf, REVISIONS } from '../../hardware/hp48sx/models';
import { quote, unknownName } from '../../hardware/rig/base/input-error';
import {
  choiceOption,
  type Earlier,
  fileOption,
  type Option,
  parseInteger,
  textOption,
  type Values,
} from '../../hardware/rig/contract/options';
import { type KeptMemory, parseMemory } from './kept/memory-file';

export const FIRMWARE_VARIABLE = 'KEYREEL_HP48_ROM';

const NONE = /^(0|none|off|no)$/i;

const imageIn = ({ firmware }: Earlier): FirmwareImage | undefined => firmware as FirmwareImage | undefined;
const inWords = (items: readonly unknown[]): string => `${items.slice(0, -1).join(', ')} or ${items.at(-1)}`;

const firmware: Option<FirmwareImage | undefined> = {
  ...fileOption(
    `an image of the S, SX, G or GX firmware; by default the file that ${FIRMWARE_VARIABLE} names`,
    ['.rom', '.bin'],
    parseImage,
  ),
  variable: FIRMWARE_VARIABLE,
  pinned: false,
  recorded: 'nothing',
};

/** An option that only says what the image must be. `spelt` gives a choice for each way of writing it. */
function imageOption(
  what: string,
  choices: readonly string[],
  of: (image: FirmwareImage) => string,
  spelt: (text: string) => string = (text) => text,
): Option<string | undefined> {
  const derive = (earlier: Earlier): string | undefined => {
    const image = imageIn(earlier);
    return image && of(image);
  };
  const parse: Option<string>['parse'] = (text, { earlier }) => {
    const wanted = spelt(text.toUpperCase());
    const found = derive(earlier);
    if (!choices.includes(wanted)) throw unknownName('value', text, choices);
    if (found && found !== wanted) throw new SyntaxError(`${wanted} is needed, and the image is ${what} ${found}`);
    return wanted;
  };
  return {
    type: 'choice',
    help: `the ${what} that the image must be`,
    range: choices.join(', '),
    choices,
    derive,
    parse,
  };
}

/** The S and the G have the same firmware as the SX and the GX. */
export const modelNamed = (text: string): string => text.toUpperCase().replace(/^(?:HP)?[ -]?(?:48)?([SG])X?$/, '$1X');

const model = imageOption(
  'model',
  MODELS.map(({ name }) => name),
  ({ revision }) => modelOf(revision).name,
  modelNamed,
);
const revision = imageOption('revision', REVISIONS, (image) => image.revision);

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

/** A kept memory brings its own cards, which cannot be taken out without losing what is on them. */
function cardOption(port: 1 | 2): Option<number | undefined> {
  const kept = (earlier: Earlier): number | undefined =>
    (earlier.memory as KeptMemory | undefined)?.calculator.cards.find((card) => card.port === port)?.kilobytes;
  const parse: Option<number>['parse'] = (text, { earlier }) => {
    const image = imageIn(earlier);
    const { name, ports } = image ? modelOf(image.revision) : GX;
    const sizes = ports[port - 1].kilobytes;
    const [, digits, unit = 'K'] = /^(\d+) ?(?:([KM])B?)?$/.exec(text.toUpperCase()) ?? [];
    const size = NONE.test(text) ? 0 : Number(digits) * (unit === 'M' ? 1024 : 1);
    if (size !== 0 && !sizes.includes(size))
      throw new SyntaxError(`port ${port} of the ${name} takes a card of ${inWords(sizes)} KB, and not ${quote(text)}`);
    if (size !== (kept(earlier) ?? size))
      throw new SyntaxError(
        `the memory has a card of ${kept(earlier)} KB in port ${port}, which would be lost; the option "start ready" begins another memory`,
      );
    return size;
  };
  const range = `${inWords(GX.ports[port - 1].kilobytes)}${port === 2 ? '; above 128 only in a GX' : ''}`;
  return {
    ...textOption(`the kilobytes of an empty RAM card in port ${port}`, range, parse),
    derive: (earlier) => kept(earlier)?.toString(),
  };
}

const blend: Option<number | undefined> = textOption(
  'show grey: each pixel is as dark as its share of so many refreshes. 6 suits most games',
  `1 to ${MOST_REFRESHES}`,
  (text) => (NONE.test(text) ? 0 : parseInteger(text, 1, MOST_REFRESHES)),
);

export const OPTIONS = {
  firmware,
  model,
  revision,
  start,
  memory,
  card1: cardOption(1),
  card2: cardOption(2),
  blend,
} as const;
export type Settings = Values<typeof OPTIONS>;
