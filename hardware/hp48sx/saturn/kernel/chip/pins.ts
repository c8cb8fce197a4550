// Everything outside the processor.

/** The I/O block, but for the CRC. */
export declare function readIo(offset: u32): u32;
export declare function writeIo(offset: u32, nibble: u32): void;
/** Code in RAM has read where nothing is, or written where no RAM is. */
export declare function stray(address: u32): void;
/** The keyboard's lines. */
export declare function readIn(): u32;
export declare function writeOut(lines: u32): void;
/** SHUTDN, INTON, INTOFF, RSI and RTI. */
export declare function shutDown(): void;
export declare function allowKeys(): void;
export declare function holdBackKeys(): void;
export declare function rearmKeys(): void;
export declare function endInterrupt(): void;

/** Asks for a translation, now that so many addresses have been decoded. The log has as many of them as fit. */
export declare function translate(decoded: u32): void;
/** Runs translated code for as long as it can, which may be not at all. */
export declare function enterTranslation(): void;
