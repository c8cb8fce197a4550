// Everything outside the processor.

/** Gives a byte, and perhaps `STEADY_BYTE`. */
export declare function readPort(port: i32): i32;
export declare function writePort(port: i32, value: i32): void;
/** INTA: returns the vector of the pending interrupt. */
export declare function acknowledge(): i32;
/** Offers opcode 0Fh to the firmware, whose services are reached through it. Says whether it was one of those. */
export declare function callService(): bool;
/** Reports a `Notice` about the instruction at this offset in CS. */
export declare function notice(what: i32, offset: i32): void;
/** A byte with `Guard.Mirrored` has changed. */
export declare function mirror(address: i32, value: i32): void;
/** The 387's ERROR pin has gone active. */
export declare function raiseCoprocessorError(): void;
/** The last so many clocks were spent halted, or on so many instructions in rounds of an idle loop. */
export declare function rest(clocks: i32, instructions: i32, rounds: i32): void;
/** The last poll for a key has been repeated so many times, each so many clocks and instructions after the one before. */
export declare function repeatPolls(count: i32, clocks: i32, instructions: i32): void;
/** The last call that wrote has been repeated, with the bytes at this place in the kernel's memory. */
export declare function repeatWrites(place: i32, length: i32): void;

// For an observer. `../observer.ts` says what each means.
export declare function beforeStep(): void;
export declare function beforeStore(address: i32, length: i32): void;
export declare function beforeInterrupt(): void;
export declare function afterInterrupt(vector: i32, ip: i32): void;
export declare function afterTransfer(op: i32, cs: i32, ip: i32, next: i32, sp: i32): void;
export declare function beforeRound(): void;

/** Unwinds the instruction that is being carried out, by an exception of the host's, and then calls `raiseFault`. */
export declare function abandon(vector: i32): void;

/** Asks for the code at CS:IP to be translated. */
export declare function translate(): void;
/** Runs translated code for as long as it can, which may be not at all. */
export declare function enterTranslation(entry: i32): void;
/** The translations of these bytes are of no more use. */
export declare function dropTranslations(address: i32, length: i32): void;
/** These bytes have been filled, which may have spoilt some translations and made others good again. */
export declare function checkTranslations(address: i32, length: i32): void;
