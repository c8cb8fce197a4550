; What the scenes share. A scene is assembled with MODE defined, starts in that mode, draws, and jumps to `show`.
; ES is the screen's segment, and routines keep every register that they do not name.
        cpu 186
        org 100h

%include "modes.inc"

SEQUENCER equ 3C4h
GRAPHICS  equ 3CEh

%macro bios 1-4 bx, cx, dx
        pusha
        mov bx, %2
        mov cx, %3
        mov dx, %4
        mov ax, %1
        int 10h
        popa
%endmacro

; The same, with ES:BP or ES:DX in our own segment.
%macro bios_with 1-5 bx, cx, dx, bp
        push es
        push cs
        pop es
        push bp
        mov bp, %5
        bios %1, %2, %3, %4
        pop bp
        pop es
%endmacro

; Port, index and value. The value may be a byte register.
%macro set 3
        pusha
        mov ah, %3
        mov al, %2
        mov dx, %1
        out dx, ax
        popa
%endmacro

; Port, index, the bits to keep and the bits to set.
%macro change 4
        pusha
        mov dx, %1
        mov al, %2
        out dx, al
        inc dx
        in al, dx
        and al, %3
        or al, %4
        out dx, al
        popa
%endmacro

; Index, the bits to keep and the bits to set, in the attribute controller.
%macro change_attribute 3
        pusha
        mov dx, STATUS
        in al, dx
        mov dx, 3C0h
        mov al, 20h | %1
        out dx, al
        inc dx
        in al, dx
        dec dx
        and al, %2
        or al, %3
        out dx, al
        popa
%endmacro

; `for REGISTER, LIMIT` to `next` counts up from 0. The body may change any general register.
%macro for 2
%push for
%define %$counter %1
%define %$limit %2
        mov %1, 0
%$again: pusha
%endmacro

%macro next 0
        popa
        inc %$counter
        cmp %$counter, %$limit
        jb %$again
%pop
%endmacro

%macro start_address 1
        set CRTC, 0Ch, (%1) >> 8
        set CRTC, 0Dh, (%1) & 0FFh
%endmacro

%ifdef SCAN_LINES
        bios 1200h + (SCAN_LINES - 200) / 100, 30h
%endif
        bios MODE
        push SCREEN
        pop es
        call make_font
%if IS_TEXT
        ; The BIOS's glyphs, the cursor and blinking all differ between machines.
        bios_with 1100h, CELL << 8, 256, 0, font
        bios 0100h, 0, 2000h
        bios 1003h, 0
%endif
%ifdef EIGHT_DOTS
        change SEQUENCER, 1, 0FFh, 1
        change_attribute 13h, 0, 0
%endif
%ifdef UNCHAINED
        set SEQUENCER, 4, 06h
        set CRTC, 14h, 0
        set CRTC, 17h, 0E3h
%endif
        jmp main

%include "paint.inc"

; Makes the file READY once the picture is steady, and waits for a key. The key counts only when that file has gone,
; so one that repeats on a busy computer cannot skip a scene.
show:   mov dx, STATUS
        mov cx, 8                       ; DOSBox takes 50 ms to change its size, and two frames to show a start address
.shown: in al, dx
        test al, 8
        jnz .shown
.blank: in al, dx
        test al, 8
        jz .blank
        loop .shown
        mov ah, 3Ch
.file:  mov dx, .name
        int 21h
        jc .end
        xchg bx, ax
        mov ah, 3Eh
        int 21h
        mov ah, 0
        int 16h
        mov ax, 3D00h
        jmp .file
.end:   xor ax, ax                      ; The next scene gets no pointer, and 400 lines
        int 33h
        bios 1202h, 30h
        mov ax, 4C00h
        int 21h
.name:  db 'READY', 0

font    equ 4000h
buffer  equ 6000h
