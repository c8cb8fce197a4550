; A window on a picture that is wider than the screen, set by the offset and the start address.
; PAN is the pel panning. SPLIT is the last scan line above the split screen, and with STEADY that part does not pan.
%include "scene.inc"
%include "unchained.inc"

%if IS_TEXT
ROW     equ PITCH + 24
OFFSET  equ ROW / 4
DEPTH   equ ROWS + 10
START   equ 5 * ROW / 2 + 7
%elif MODE == 13h && !%isdef(UNCHAINED)
; Chain 4 reaches only 64 KB, which leaves no room for a wider picture.
ROW     equ PITCH
OFFSET  equ ROW / 8
DEPTH   equ 204
START   equ 2 * ROW / 4 + 7
%else
ROW     equ PITCH + 12
OFFSET  equ ROW / 2
DEPTH   equ HEIGHT + 90
START   equ 37 * ROW + 7
%endif

main:
%ifdef DOWN
        resize 320, DOWN
%endif
        mov di, 0
        mov cx, ROW
        mov dx, DEPTH
        call paint
        set CRTC, 13h, OFFSET
        start_address START
%ifdef PAN
        change_attribute 13h, 0, PAN
%endif
%ifdef SPLIT
        set CRTC, 18h, SPLIT & 0FFh
        change CRTC, 07h, 0EFh, SPLIT >> 8 << 4
        change CRTC, 09h, 0BFh, 0
%endif
%ifdef STEADY
        change_attribute 10h, 0FFh, 20h
%endif
%ifdef FIRST_LINE
        set CRTC, 08h, FIRST_LINE
%endif
%if IS_TEXT && %isdef(PAN)
        call simplify
%endif
        jmp show

%if IS_TEXT
; DOSBox pans the eight dots of a glyph within cells that stay put, with their colours and their ninth dots.
; That equals a VGA's panning if a row has one attribute, and the dots that cross into another cell are blank.
simplify:
        for bx, 256 * CELL
        and byte [font + bx], 0Eh
        next
        bios_with 1100h, CELL << 8, 256, 0, font
        for bx, DEPTH
        imul di, bx, ROW
        imul ax, bx, 13h
        add al, 0Ah
        mov cx, ROW / 2
.cell:  inc di
        stosb
        loop .cell
        next
        ret
%endif
