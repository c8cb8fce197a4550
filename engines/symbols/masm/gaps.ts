// Bytes that a listing does not show: a macro's under .SALL, and those that MASM 6 makes for INVOKE, RET and the like.
// The offsets around them leave a gap, which is given to a line if no other line can have made it.
import type { Segment } from '../base/listing';
import { wordSet } from '../base/text';
import { isEquate, type Statement } from './statement';

/** After these, a gap may be no line's. */
const SKIPS = wordSet('org even align evendata include .list .xlist .nolist %list %nolist');
const SILENT = wordSet(`
  assume public extrn extern externdef global local arg uses label endp end endm exitm purge macro comment title subttl
  subtitle page name option locals nolocals jumps nojumps ideal masm else endif .endif .repeat
`);
const MAKES_CODE =
  /^(?:proc|ret[nf]?|iret|invoke|\.(?:startup|exit|if|else(?:if)?|while|endw|until(?:cxz)?|break|continue))$/;

interface Progress {
  /** The offset up to which all is accounted for. */
  end: number;
  /** The one line since then that may have made bytes. */
  suspect?: { readonly owner: number; readonly isCode: boolean };
  isUnclear: boolean;
}

export class Gaps {
  private readonly progress = new Map<Segment, Progress>();

  /** Takes note of a statement that shows no bytes. */
  note(segment: Segment, { operation }: Statement, owner: number): void {
    const progress = this.progress.get(segment) ?? { end: 0, isUnclear: false };
    this.progress.set(segment, progress);
    if (SKIPS.has(operation)) progress.isUnclear = true;
    const makesCode = MAKES_CODE.test(operation);
    const isSilent = SILENT.has(operation) || isEquate(operation) || /^(?:$|[.%]|(?:else)?if)/.test(operation);
    if (isSilent && !makesCode) return;
    if (progress.suspect && progress.suspect.owner !== owner) progress.isUnclear = true;
    const isCode = makesCode || (segment.chunks.at(-1)?.isCode ?? segment.className === 'CODE');
    progress.suspect = { owner, isCode };
  }

  /** The listing shows `length` bytes at this offset. */
  reach(segment: Segment, offset: number, length: number): void {
    const progress = this.progress.get(segment);
    if (progress?.suspect && !progress.isUnclear && offset > progress.end) {
      const { owner, isCode } = progress.suspect;
      const gap = { offset: progress.end, length: offset - progress.end };
      segment.chunks.push({ at: owner, owner, ...gap, bytes: [], fixups: [], operands: '', isCode });
    }
    this.progress.set(segment, { end: offset + length, isUnclear: false });
  }
}
