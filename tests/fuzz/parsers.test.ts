// Every parser and codec, on mutants of real files. docs/architecture.md says how to run it for longer.

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parseSaved } from '../../bench/compare';
import { decodePng } from '../../cli/host/png';
import { firstDifference } from '../../cli/run/against';
import { TerminalDecoder } from '../../cli/terminal/terminal-input';
import * as gfpoken from '../../engines/gfpoken/cases';
import { CONNECTED } from '../../engines/gfpoken/network/messages';
import { parseCollection, playableBoard } from '../../engines/move/collection';
import { parseSolutionFile, verify } from '../../engines/move/solution';
import { parseMatchCases, runMatchCase } from '../../engines/puck/cases';
import { flyShots, parseShots } from '../../engines/puck/shots';
import { ascOf } from '../../engines/rpl/asc';
import { formOf } from '../../engines/rpl/form';
import { decodeGrob } from '../../hardware/hp48sx/devices/grob';
import { KermitServer } from '../../hardware/hp48sx/firmware/kermit/server';
import { hp48sx } from '../../hardware/hp48sx/hp48sx';
import { PacketReader } from '../../hardware/netrek/protocol/client-packets';
import { Declined, joinIn, orderIn } from '../../hardware/netrek/protocol/orders';
import { parsePsf } from '../../hardware/pc/fonts/psf';
import { decodeText } from '../../hardware/rig/base/text';
import { GoldenFrame } from '../../hardware/rig/judge/frame-check';
import { Playback } from '../../hardware/rig/judge/playback';
import { parseReel } from '../../hardware/rig/reel/parse';
import { inputLine } from '../../hardware/rig/reel/write';
import { parseObjectFile } from '../../roms/hp48/rpl/object-file';
import { boot } from '../../roms/library';
import { IMPORTERS, ROMS } from '../../roms/list';
import { binaryFile, libraryOf, nibblesOf } from '../hp48/support';
import { enter, hello, KLINGON, login, short, toPuck } from '../serve/wire';
import { scratch } from '../support/cli';
import { need, ROOT, sample, vector } from '../support/needs';
import { hostOf, play, reelOf, SELF_CONTAINED } from '../support/rig';
import { fuzz } from './mutate';

const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));
const read = (folder, pattern) => filesIn(folder, pattern).map((path) => readFileSync(path));
const casesIn = (name, count = 12) => readFileSync(vector(name), 'utf8').trim().split('\n').slice(0, count);
const REELS = join(ROOT, 'tests/reels');

/** Starts a game on the file, plays a little, and looks at all that it shows. */
function playOn(rom, option, bytes) {
  const game = boot(rom, { [option]: 'file' }, { files: { file: bytes } });
  game.press('right', 'down', 'enter', 'up');
  game.pixels();
  game.digests();
  game.dispose();
}

function playReel(text, name, host) {
  const playback = new Playback(parseReel(text, name, ROMS), { decodePng, ...host });
  playback.runTo(300);
  playback.failures();
  playback.session.digests();
  playback.session.dispose();
}

/** Each gives its real files, and what to do with a mutant. */
const TARGETS = {
  ...Object.fromEntries(
    SELF_CONTAINED.map(({ name }) => [
      `${name} reels`,
      () => {
        const beside = new Map(filesIn(join(REELS, name), /\./).map((path) => [path, readFileSync(path)]));
        const host = { read: (path) => ({ path, bytes: beside.get(join(REELS, name, path)) }) };
        return [read(join(REELS, name), /\.reel$/), (bytes) => playReel(decodeText(bytes), name, host)];
      },
    ]),
  ),

  'level files': (context) => [
    read(sample(context, 'sokoban'), /^[^/]*\.(sok|xsb|txt)$/).map((file) =>
      file.subarray(Math.max(0, file.indexOf('####') - 500)).subarray(0, 3000),
    ),
    useLevels,
  ],
  'SLC level files': (context) => [
    read(sample(context, 'sokoban'), /\.slc$/).map((file) => String(file).replace(/(?<=<\/Level>).*<\/Level>/s, '')),
    useLevels,
  ],
  solutions: (context) => {
    const pairs = sample(context, 'sokoban/pairs');
    const board = playableBoard(parseCollection(readFileSync(join(pairs, 'microban01_0001.sok'), 'utf8')).levels[0]);
    return [read(pairs, /\.sol$/), (bytes) => verify(board, parseSolutionFile(decodeText(bytes)))];
  },
  'MOVE saves': () => [
    [play('rom move\npress right sto').program.keep().save],
    (bytes) => playOn('move', 'save', bytes),
  ],
  'HP48 objects': () => {
    const library = libraryOf(1234);
    const asc = `%%HP: T(1)A(D)F(.);\n${ascOf(nibblesOf(`47A20 ${library} 69A20 FF7 A0000 00000 10 14 10 11920 12345 B2130`))}`;
    const use = (bytes) => {
      const file = parseObjectFile(bytes);
      return 'object' in file && formOf(file.object, () => 0);
    };
    return [[...read(join(ROOT, 'docs/examples'), /\.rpl$/), binaryFile(library), asc], use];
  },
  GROBs: (context) => [read(sample(context, 'grob'), /\.(GRO|txt)$/), (bytes) => decodeGrob(bytes)],
  'golden frames': () => {
    const picture = play('rom move').machine.picture();
    return [
      read(join(REELS, 'move'), /\.png$/),
      (bytes) => GoldenFrame.read(bytes, picture, hp48sx, { decodePng }).differenceFrom(picture),
    ];
  },
  'Kermit packets': () => {
    const level = '#####\n#@$.#\n#####\n';
    const server = new KermitServer(() => level);
    const session = play('rom move\nset memory stock\nset serial cable\npress backspace 4 b');
    let [fromHost, toHost] = ['', ''];
    for (let tick = 0; tick < 100; tick++) {
      const sent = session.machine.takeSent();
      const bytes = server.exchange(sent);
      [fromHost, toHost] = [fromHost + bytes, toHost + sent];
      session.input({ kind: 'receive', bytes });
      session.step(1);
    }
    const use = (bytes) => {
      new KermitServer(() => level).exchange(bytes.toString('latin1'));
      const fetch = `press backspace 4 b\nreceive ${JSON.stringify(bytes.toString('latin1'))}\nwait 99\npress 4 c right`;
      playReel(`rom move\nset memory stock\nset serial cable\n${fetch}`, 'kermit');
    };
    return [[fromHost, toHost].map((text) => Buffer.from(text, 'latin1')), use];
  },

  fonts: (context) => {
    const path = '/usr/share/consolefonts/default8x16.psf.gz';
    need(context, existsSync(path), 'console-data');
    return [
      read(dirname(path), /^(default8x16|LatArCyrHeb-16|lat9w-16)\.psf/).map((file) => gunzipSync(file)),
      parsePsf,
    ];
  },

  'Snipes recordings': () => [
    read(vector('snipes'), /^0\d.*SnipesGame$/).map((file) => file.subarray(0, 200)),
    (bytes) => playReel(IMPORTERS['.snipesgame'](bytes), 'imported'),
  ],

  "GFingerPoken peers' lines": () => {
    const transcripts = casesIn('gfpoken/net-transcripts.jsonl').map((line) => JSON.parse(line).lines);
    const saidBy = (side) =>
      transcripts.map((lines) => lines.flatMap(([who, line]) => (who === side ? `${line}\n` : [])).join(''));
    const use = (bytes) => {
      const lines = [CONNECTED, ...bytes.toString('latin1').split(/(?<=\n)/)];
      // We pass after every line, so that the peer's turn comes round again.
      const body = lines.map((line) => `receive ${JSON.stringify(line)}\npress e\nwait 4`).join('\n');
      for (const link of ['client', 'server']) playReel(`rom gfpoken\nset link ${link}\n${body}`, link);
    };
    return [[...saidBy('server'), ...saidBy('client')], use];
  },
  'GFingerPoken saves': () => [read(vector('gfpoken/saves'), /\.gfp$/), (bytes) => playOn('gfpoken', 'load', bytes)],
  'GFingerPoken preferences': () => [
    ['1\n5 5 30 10 50 20 10 10 5 5 0\n'],
    (bytes) => playOn('gfpoken', 'preferences', bytes),
  ],
  'trace cases': () => cases('gfpoken/trace.jsonl', gfpoken.parseTraceCases, gfpoken.runTraceCase),
  'check cases': () => cases('gfpoken/check.jsonl', gfpoken.parseCheckCases, gfpoken.runCheckCase),
  'generate cases': () => cases('gfpoken/generate.jsonl', gfpoken.parseGenerateCases, gfpoken.runGenerateCase),

  'match cases': () => cases('puck/rules.jsonl', parseMatchCases, runMatchCase),
  scenes: () => [
    casesIn('puck/rules.jsonl').map((line) => {
      const { ships, hockey, seed, inputs } = JSON.parse(line);
      return JSON.stringify({ ships, hockey, seed, inputs }, null, 1);
    }),
    (bytes) => playOn('puck', 'scene', bytes),
  ],
  "Netrek clients' packets": () => {
    const orders = Array.from({ length: 25 }, (_, at) => short(2 + at, 1)).filter(([type]) => type !== 8);
    const use = (bytes) => {
      const reader = new PacketReader();
      reader.push(bytes.toString('latin1'));
      const lines = ['rom puck'];
      for (let packet = reader.next(); packet; packet = reader.next()) {
        try {
          const command = packet.is === 'enter' ? joinIn(packet, 0, 'guest') : orderIn(packet, 0, 4);
          if (command) lines.push(inputLine(command), 'wait 1');
        } catch (error) {
          if (!(error instanceof Declined)) throw error;
        }
      }
      // Whatever the server lets in must also replay, so a refusal here is a fault.
      expect(() => playReel(lines.join('\n'), 'served')).not.toThrow();
    };
    return [[Buffer.concat([hello(), login('guest'), enter(KLINGON), toPuck('help'), ...orders])], use];
  },
  shots: () => cases('puck/shots.jsonl', parseShots, (shot) => flyShots([shot], 10)),

  'traces of other builds': async () => {
    const box = scratch({ 'a.reel': 'rom move\npress right*3' });
    const use = (bytes) => {
      writeFileSync(box.path('trace.jsonl'), bytes);
      return firstDifference(new Playback(reelOf(box.read('a.reel')), hostOf()), box.path('trace.jsonl'));
    };
    return [[(await box.run('run a.reel --trace')).stdout], use];
  },
  'terminal input': () => [
    ['a\x1b[A\x1bOP\x1b[97:65;2:3u\x1b[57400;1:1u\x1b[<0;12;7M\x1b[<35;1;1m\x1b[?11u\x1b[O\x1b[15~\x1b'],
    (bytes) => new TerminalDecoder().decode(String(bytes)),
  ],
  'saved benchmarks': () => [
    ['{"results":[{"name":"ray-trace","unit":"balls/s","rate":9,"best":10,"checksum":7,"spread":0.1}]}'],
    (bytes) => parseSaved(decodeText(bytes)),
  ],
};

function useLevels(bytes) {
  for (const level of parseCollection(decodeText(bytes)).levels) {
    if (!level.error) for (const solution of level.solutions) verify(playableBoard(level), solution);
  }
  playOn('move', 'levels', bytes);
}

/** The results are taken off each case, or most of the damage would fall on them. */
function cases(name, parse, run) {
  const bare = casesIn(name).map((line) => {
    const { rows, events, hashes, final, ...fields } = JSON.parse(line);
    return JSON.stringify(fields);
  });
  return [bare, (bytes) => parse(decodeText(bytes)).map((item) => run(item))];
}

for (const [name, target] of Object.entries(TARGETS)) {
  test(`damaged ${name}: read, or clearly refused`, { timeout: 0 }, async (context) =>
    fuzz(name, ...(await target(context))),
  );
}
