// Times one benchmark in two builds. They take turns of a few milliseconds, so that whatever else the computer is doing
// slows both alike, and each counts only its own processor time.
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { median, type Result } from '../../bench/harness';
import type { Call, OtherBuild } from './other-build';

export interface PairedBench extends Result {
  /** The other build's median rate. */
  readonly other: number;
  /** Ours over theirs: the median of the rounds. */
  readonly change: number;
  readonly slower: boolean;
  readonly checksumChanged: boolean;
}

export interface Side {
  readonly build: OtherBuild;
  readonly call: Call;
}
/** A fresh process compiles a little differently, so there are several rounds; and more while the verdict is near. */
const ROUNDS = { least: 3, most: 9 } as const;

class Runner {
  readonly result: Promise<Result>;
  private readonly turns: Duplex;
  private readonly asks: AsyncIterator<unknown>;

  constructor({ build, call }: Side) {
    const preload = join(__dirname, 'take-turns.preload.cjs');
    const [child, ending] = build.start(call, ['--require', preload], ['pipe', 'pipe', 'pipe', 'pipe']);
    const [, stdout, , turns] = child.stdio as unknown as Duplex[];
    this.turns = turns;
    this.asks = turns[Symbol.asyncIterator]();
    this.result = Promise.all([text(stdout), ending]).then(([json, { status, stderr }]) => {
      if (status !== 0) throw build.complaint(stderr);
      return JSON.parse(json).results[0];
    });
    // It is awaited only once both sides have had their turns.
    this.result.catch(() => undefined);
  }

  /** Waits until it wants a turn. False if it has ended. */
  async isWaiting(): Promise<boolean> {
    return !(await this.asks.next().catch(() => ({ done: true }))).done;
  }

  takeTurn(): Promise<boolean> {
    this.turns.write('.');
    return this.isWaiting();
  }
}

async function round(sides: readonly Side[]): Promise<Result[]> {
  const runners = sides.map((side) => new Runner(side));
  const areWaiting = await Promise.all(runners.map((runner) => runner.isWaiting()));
  while (areWaiting.includes(true)) {
    for (const [at, runner] of runners.entries()) areWaiting[at] &&= await runner.takeTurn();
  }
  return Promise.all(runners.map(({ result }) => result));
}

/** `threshold` is the fraction of the other build's rate that may be lost. */
export async function benchInPairs(ours: Side, theirs: Side, threshold: number): Promise<PairedBench> {
  const rounds: Result[][] = [];
  const changes = (): number[] => rounds.map(([here, there]) => here.rate / there.rate);
  const isSlower = (change: number): boolean => change < 1 - threshold;
  const isAgreed = (): boolean => new Set(changes().map(isSlower)).size === 1;
  const hasChanged = (): boolean => rounds.some(([here, there]) => here.checksum !== there.checksum);
  while (!hasChanged() && rounds.length < (isAgreed() ? ROUNDS.least : ROUNDS.most))
    rounds.push(await round([ours, theirs]));
  const change = median(changes());
  return {
    ...rounds[0][0],
    rate: median(rounds.map(([here]) => here.rate)),
    best: Math.max(...rounds.map(([here]) => here.best)),
    other: median(rounds.map(([, there]) => there.rate)),
    change,
    slower: !hasChanged() && isSlower(change),
    checksumChanged: hasChanged(),
  };
}
