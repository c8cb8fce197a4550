/** Ends a run for good. A machine or a ROM throws it from a tick, and the session keeps it. */
export class Stop extends Error {
  constructor(
    override readonly cause: 'crash' | 'unsupported' | 'input',
    message: string,
  ) {
    super(message);
  }
}

/** The user's program has done what would bring the real machine down too. */
export class Crash extends Stop {
  constructor(message: string, place?: string) {
    super('crash', `the program crashed${place ? ` at ${place}` : ''}: ${message}`);
  }
}

/** The user's program has asked for something that is not simulated. */
export class Refusal extends Stop {
  constructor(message: string) {
    super('unsupported', message);
  }
}
