declare module 'gifenc' {
  interface FrameSettings {
    palette: number[][];
    /** In milliseconds. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, settings: FrameSettings): void;
    finish(): void;
    bytesView(): Uint8Array;
  };
}
