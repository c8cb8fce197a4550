// Reading PNG files, which may be anybody's.
import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';

export const SIGNATURE: readonly number[] = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const MOST_BYTES_A_PIXEL = 8;
const MOST_CHUNKS = 100_000;
/** The text chunks by which we know our own pictures: a whole screen as it is, and anything that was made from screens. */
export const MARKS = { frame: 'Software\0keyreel', derived: 'Software\0keyreel export' } as const;
export type Mark = keyof typeof MARKS;
const OUR_CHUNKS = 'IHDR,tEXt,PLTE,IDAT,IEND';
/** As 0.1.0 wrote them. */
const UNMARKED_CHUNKS = 'IHDR,PLTE,IDAT,IEND';

interface Chunk {
  readonly type: string;
  readonly data: Buffer;
  readonly end: number;
}

/** As far as the closing chunk, or as the file goes. */
function chunksOf(bytes: Uint8Array): Chunk[] {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks: Chunk[] = [];
  for (
    let at = SIGNATURE.length;
    at + 12 <= file.length && chunks.at(-1)?.type !== 'IEND' && chunks.length < MOST_CHUNKS;
  ) {
    const end = at + 12 + file.readUInt32BE(at);
    chunks.push({ type: file.toString('latin1', at + 4, at + 8), data: file.subarray(at + 8, end - 4), end });
    at = end;
  }
  return chunks;
}

const layoutOf = (chunks: readonly Chunk[]): string => chunks.map(({ type }) => type).join();

/** Whether it has this mark and no chunk of another program's, as far as it goes. An editor may keep the mark. */
export function hasMark(bytes: Uint8Array, mark: Mark): boolean {
  const chunks = chunksOf(bytes);
  return OUR_CHUNKS.startsWith(layoutOf(chunks)) && chunks[1]?.data.toString('latin1') === MARKS[mark];
}

/** For a file whose name already says that it is one of a series. Other programs add chunks, or use full colour. */
export function isOurPng(bytes: Uint8Array): boolean {
  return hasMark(bytes, 'frame') || hasMark(bytes, 'derived') || layoutOf(chunksOf(bytes)) === UNMARKED_CHUNKS;
}

/** Whether it could be a frame from before there was a mark: it has no optional chunk, and no palette of more colours than these. */
export function isBarePng(bytes: Uint8Array, colours: number): boolean {
  return chunksOf(bytes).every(({ type, data }) =>
    type === 'PLTE' ? data.length <= 3 * colours : UNMARKED_CHUNKS.includes(type),
  );
}

/** Any PNG, as four bytes a pixel. The caller has checked the size in its header. What follows its end is ignored. */
export function decodePng(bytes: Uint8Array): Uint8Array {
  try {
    const chunks = chunksOf(bytes);
    const ofType = (wanted: string): Buffer[] => chunks.filter(({ type }) => type === wanted).map(({ data }) => data);
    const [header, ...others] = ofType('IHDR');
    if (others.length > 0) throw new RangeError('a second header');
    // pngjs puts no bound on what an interlaced picture inflates to.
    const maxOutputLength = (header.readUInt32BE(0) + 1) * (header.readUInt32BE(4) + 1) * MOST_BYTES_A_PIXEL;
    inflateSync(Buffer.concat(ofType('IDAT')), { maxOutputLength });
    return PNG.sync.read(Buffer.from(bytes.subarray(0, chunks.at(-1)?.end))).data;
  } catch {
    throw new SyntaxError('the PNG file is damaged');
  }
}
