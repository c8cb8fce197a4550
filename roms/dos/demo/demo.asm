; The demonstration: a harbour at dusk, in which the arrows sail a boat.
; demo.txt is what "nasm -f bin" makes of this, in hexadecimal.
        cpu 8086
        org 100h

COLUMNS equ 80
HORIZON equ 14                  ; the first row of sea
FOOTER  equ 24
STARS   equ 40
HALF    equ 0DCh                ; a block that fills the lower half of its cell
BLOCK   equ 0DBh

start:  mov ax, 0003h
        int 10h
        mov ax, 1003h           ; bright backgrounds, not blinking
        xor bx, bx
        int 10h
        mov ah, 01h             ; no cursor
        mov cx, 2000h
        int 10h
        call set_colours
        mov ax, cs              ; draw out of sight, so that nothing flickers
        add ax, 1000h
        mov es, ax

frame:  call draw_bands
        call draw_stars
        call draw_sun
        call draw_lighthouse
        call draw_boat
        call draw_words
        call show
        xor ah, ah
        int 16h
        cmp al, 1Bh
        je quit
        call steer
        jmp frame

quit:   mov ax, 0003h
        int 10h
        mov dx, goodbye
        mov ah, 09h
        int 21h
        mov ax, 4C00h
        int 21h

; Points each colour at the DAC entry of its own number, and loads those.
set_colours:
        xor bx, bx
.next:  mov ax, 1000h
        int 10h
        add bx, 0101h
        cmp bl, 16
        jb .next
        mov ax, 1012h
        xor bx, bx
        mov cx, 16
        mov dx, colours
        int 10h
        ret

; Copies the finished picture from ES to the screen.
show:   push ds
        push es
        push es
        pop ds
        mov ax, 0B800h
        mov es, ax
        xor si, si
        xor di, di
        mov cx, COLUMNS * (FOOTER + 1)
        rep movsw
        pop es
        pop ds
        ret

; AX is a key. Any key lets the waves move on.
steer:  inc word [tide]
        mov bx, [boat]
        cmp ah, 4Bh
        jne .right
        sub bl, 2
.right: cmp ah, 4Dh
        jne .up
        add bl, 2
.up:    cmp ah, 48h
        jne .down
        dec bh
.down:  cmp ah, 50h
        jne .check
        inc bh
.check: cmp bl, 52
        ja .done
        cmp bh, HORIZON - 3
        jb .done
        cmp bh, FOOTER - 5
        ja .done
        mov [boat], bx
.done:  ret

; Gives the next random number in AX and DX, from the seed in BP.
random: mov ax, 25173
        mul bp
        add ax, 13849
        mov bp, ax
        ret

; Gives the cell at row BH and column BL in DI.
locate: mov al, COLUMNS
        mul bh
        add al, bl
        adc ah, 0
        shl ax, 1
        mov di, ax
        ret

; Each row is one cell repeated. The sea gets ripples.
draw_bands:
        xor di, di
        mov si, bands
        mov bp, [tide]
.row:   lodsw
        mov bx, ax
        mov cx, COLUMNS
.cell:  mov ax, bx
        cmp bl, '~'
        jne .put
        call random
        cmp ah, 30
        mov ax, bx
        jb .put
        mov al, ' '
.put:   stosw
        loop .cell
        cmp si, bands_end
        jb .row
        ret

draw_stars:
        mov bp, 1982
        mov cx, STARS
.star:  call random
        mov dx, 4 * COLUMNS
        mul dx
        mov di, dx
        shl di, 1
        mov al, 0FAh
        test cl, 7
        jnz .put
        mov al, '+'
.put:   mov ah, [es:di + 1]
        or ah, 0Fh
        stosw
        loop .star
        ret

draw_sun:
        mov bx, (HORIZON - 3) * 256 + 34
        mov si, sun
        jmp draw

draw_lighthouse:
        mov bx, (HORIZON - 8) * 256 + 62
        mov si, lighthouse
        jmp draw

draw_words:
        mov bx, 2 * 256 + 25
        mov si, title
        call draw
        mov bx, FOOTER * 256 + 2
        mov si, footer
        jmp draw

draw_boat:
        mov bx, [boat]
        mov si, sails

; Draws the picture at SI from row BH and column BL, over the backgrounds that are there.
; A byte below 16 chooses a colour, | starts a row, a dot leaves its cell alone, and $ ends it.
draw:   call locate
.next:  lodsb
        cmp al, '$'
        je .done
        cmp al, '|'
        je .row
        cmp al, '.'
        je .skip
        cmp al, 16
        jb .colour
        mov ah, [es:di + 1]
        and ah, 0F0h
        or ah, dl
        stosw
        jmp .next
.skip:  scasw
        jmp .next
.colour:
        mov dl, al
        jmp .next
.row:   inc bh
        jmp draw
.done:  ret

boat:   db 12, HORIZON + 1
tide:   dw 7

colours:
        db  2,  2,  8,    6,  5, 18,   12,  8, 26,   22, 11, 32     ; night to violet
        db 36, 15, 33,   50, 22, 29,   60, 34, 24,   63, 46, 26     ; plum to amber
        db 14, 16, 34,    8, 12, 28,    4,  8, 20,   26, 30, 48     ; the sea, and its ripples
        db 52, 12, 12,   26, 14,  8,   63, 58, 32,   62, 62, 60     ; red, wood, sun, white

bands:  db ' ', 00h, ' ', 00h, ' ', 10h, ' ', 10h, 0B1h, 12h, ' ', 20h, 0B1h, 23h
        db ' ', 30h, 0B1h, 34h, ' ', 40h, 0B1h, 45h, ' ', 50h, ' ', 60h, ' ', 70h
        db '~', 86h, '~', 85h, '~', 8Bh, '~', 9Bh, '~', 9Bh, '~', 9Bh, '~', 0ABh, '~', 0ABh, '~', 0A8h, '~', 0A8h
        db ' ', 00h
bands_end:

%macro run 2
        times %1 db %2
%endmacro

sun:    db 14, '...', HALF
        run 4, BLOCK
        db HALF, '|.', HALF
        run 8, BLOCK
        db HALF, '|.'
        run 10, BLOCK
        db '|..'
        run 8, 0CDh
        db '|...', 7
        run 6, 0C4h
        db '|.....', 0C4h, 0C4h, '$'

lighthouse:
        db 0, '......', HALF, BLOCK, BLOCK, HALF, '|'
        db 14, '..', 0B0h, 0B0h, 0B1h, 0B2h, BLOCK, BLOCK, BLOCK, BLOCK, 0B2h, 0B1h, 0B0h, 0B0h, '|'
        db 0, '.....', 0DFh, BLOCK, BLOCK, BLOCK, BLOCK, 0DFh, '|'
%rep 2
        db 15, '......', BLOCK, BLOCK, BLOCK, BLOCK, '|'
        db 12, '......', BLOCK, BLOCK, BLOCK, BLOCK, '|'
%endrep
        db 0, '..', HALF, HALF
        run 14, BLOCK
        db '|', HALF
        run 17, BLOCK
        db '$'

sails:  db 15, '....', HALF, 13, 0B3h, 12, 10h, '|'
        db 15, '..', HALF, BLOCK, BLOCK, 13, 0B3h, 15, BLOCK, HALF, '|'
        db HALF, BLOCK, BLOCK, BLOCK, BLOCK, 13, 0B3h, 15, BLOCK, BLOCK, BLOCK, HALF, '|'
        db 13, 0DFh
        run 8, BLOCK
        db 0DFh, '$'

title:  db 15, 'k e y r e e l   h a r b o u r$'
footer: db 7, 'Arrows', 11, ' sail   ', 7, 'Esc', 11, ' quits   ', 0B3h, '   A real DOS program, on a simulated 8086$'
goodbye:
        db 'Fair winds. To run a program of your own: keyreel play dos FILE', 13, 10, '$'
