; A mountain lake in VGA mode 13h, for a PC at 4.77 MHz. Space turns dusk to night to morning, and Esc quits.
;     nasm lake.asm -o lake.com
; Such a machine can copy only a tenth of the screen in one refresh. So the scene is painted once, and each frame
; moves a few rows of water, one bird and some of the palette. No clock is read: every run shows the same frames.
        cpu 186
        org 100h
WIDTH   equ 320
HORIZON equ 124                         ; the first row of water
DEPTH   equ 68                          ; rows of water
SUN_X   equ 190
SUN_Y   equ 76
; Colour 0 is for silhouettes, 1 for the title, and 2 and 3 for the lantern. Ramps follow, each from dark to light.
LAND    equ 4
SKY     equ 56
SUN     equ 119
WET     equ 120                         ; added to any of those, gives its reflection
STARS   equ 240                         ; eight colours that cycle,
GLINTS  equ 248                         ; and eight more
OPEN    equ WET                         ; marks open water until it is first drawn
%define at(x, y) ((y) * WIDTH + (x))
%define zigzag(n, half) (((n) % (2 * (half)) - (half)) * ((n) / (half) % 2 * 2 - 1)) ; from half down to 0, and back
%macro rand 1                           ; AX = a random number below %1
        mov ax, %1
        call random
%endmacro
%macro next 3-4 1                       ; adds %4 to %1, and goes to %3 while it is below %2
        add %1, %4
        cmp %1, %2
        jb %3
%endmacro

        mov ax, 13h
        int 10h
        push 0A000h
        pop es
        mov [backdrop], cs              ; the next 64 KB keep the sky behind the birds, and the still reflection
        add word [backdrop], 1000h
        mov si, palette
        mov al, 0
        mov cx, 256
        call set_dac

; ---- The sky is lighter towards the horizon and the sun. A colour in AX has 8 bits of fraction, for dithering.
        xor di, di
        xor bp, bp                      ; y
sky:    lea ax, [bp - SUN_Y]
        imul ax
        imul si, ax, 3                  ; dots are taller than wide, so y squared counts half as much again
        shr si, 1
        add si, SUN_X * SUN_X + 1760    ; SI = the square of the distance to the sun, plus 1760 to soften the glow
        imul bx, bp, 106
        add bh, SKY                     ; BX = the row's colour
        imul ax, bp, 80h
        mov bl, al
        mov cx, 1 - 2 * SUN_X           ; from one square to the next
.dot:   mov dx, 185
        div si
        add ax, bx
        xor bl, 80h                     ; a chequered dither
        mov al, SUN
        cmp si, 1760 + 128
        jb .put
        mov al, ah
.put:   stosb
        add si, cx
        add cx, 2
        cmp cx, 1 + 2 * (WIDTH - SUN_X)
        jne .dot
        next bp, 98, sky                ; mountains hide the rest
        mov si, clouds                  ; a cloud is a slanting heap of strokes that each lighten the sky
cloud:  rand 7
        imul di, ax, WIDTH - 9
        add di, [si]
        rand 56
        add di, ax
        rand 36
        inc ax
        xchg cx, ax
.dot:   cmp byte [es:di], SUN - 3
        jae .skip
        add byte [es:di], 2
.skip:  inc di
        loop .dot
        add byte [strokes], 256 / 32    ; carries after 32 strokes
        jnc cloud
        next si, ridges, cloud, 2

; ---- The ridges, from the farthest. SI points at a colour, the row where mist begins, and the skyline.
ridge:  xor bp, bp                      ; x
.column: lea bx, [bp + si]
        mov bl, [bx + 2]
        mov bh, 0                       ; y
        imul di, bx, WIDTH
        add di, bp
.dot:   mov al, bl
        sub al, [si + 1]
        cbw
        mov dx, ax                      ; DX = the mist, in half colours
        cmp al, 10
        jge .mix
        push bx
        mov al, [spurs + bx]            ; the slope of the skyline, carried down a crooked path, lights the rock
        cbw
        mov cx, 4                       ; CX leads towards the sun
        cmp bp, SUN_X
        jb .slope
        neg ax
        neg cx
.slope: lea bx, [bp + si + 2]
        add bx, ax
        mov ah, [bx]
        add bx, cx
        mov al, [bx]
        sub al, ah
        pop bx
        imul ax, 3
        sub al, 3
        cmp al, dl
        jl .mix
        mov dl, al
.mix:   lea ax, [bx + di]               ; the same chequered dither
        and al, 1
        add al, dl
        sar al, 1
        add al, [si]
        stosb
        add di, WIDTH - 1
        next bx, HORIZON, .dot
        next bp, WIDTH, .column
        next si, spurs, ridge, RIDGE_SIZE
        xor si, si                      ; woods on the far shore, which dwindle towards the middle
woods:  lea ax, [si - 172]
        imul ax
        shr ax, 11
        jz .skip
        mov bp, ax
        add ax, 3
        call random
        add bp, ax
        lea di, [si + at(0, HORIZON - 1)]
        mov dl, LAND + 5
        call pine
.skip:  next si, WIDTH, woods

; ---- The backdrop: the picture so far, and under it the same upside down, a little squashed.
        push es
        push es
        mov es, [backdrop]
        pop ds
        xor si, si
        xor di, di
        mov cx, at(0, HORIZON) / 2
        rep movsw
        xor bp, bp                      ; rows above the horizon, in quarters
mirror: mov si, bp
        shr si, 2
        imul si, -WIDTH
        add si, at(0, HORIZON - 1)
        mov cx, WIDTH / 2
.dots:  lodsw
        add ax, WET * 101h
        stosw
        loop .dots
        next bp, 5 * (DEPTH + 4), mirror, 5
        push cs
        pop ds
        mov di, at(0, HORIZON)          ; a pale line marks the far shore
        mov cx, WIDTH
        mov al, LAND + 25
        rep stosb
        mov bp, 8                       ; rows below the horizon, in halves
glint:  mov di, bp                      ; two glints a row, on a path that widens towards us
        shr di, 1
        lea bx, [di + 6]
        imul di, WIDTH
        shr bx, 1
        sub di, bx
        rand bx
        add di, ax
        rand bx
        add di, ax
        add di, at(SUN_X - 2, HORIZON)
        rand 5
        xchg cx, ax
        rand 8
        add al, GLINTS
        rep stosb
        next bp, 2 * DEPTH, glint
        mov di, at(112, 166)
        mov bp, -WIDTH
        call canoe
        pop es

; ---- The foreground and the stars go on the screen alone.
        mov di, at(0, HORIZON)
        mov cx, at(0, DEPTH) / 2
        mov ax, OPEN * 101h
        rep stosw
        mov di, at(112, 142)
        mov bp, WIDTH
        call canoe
        xor bp, bp
bank:   lea ax, [bp - 176]              ; a parabola with grass on it
        imul ax
        shr ax, 10
        add ax, 3
        xchg cx, ax
        rand 10
        call random
        add cx, ax
        lea di, [bp + at(0, HORIZON + DEPTH - 1)]
.dot:   mov byte [es:di], 0
        sub di, WIDTH
        loop .dot
        rand at(0, 40)                  ; a star for about one column in three
        xchg di, ax
        rand 24
        cmp al, 8
        jae .skip
        add al, STARS
        stosb
.skip:  next bp, WIDTH, bank
        mov si, pines
trees:  mov di, [si]
        mov bp, [si + 2]
        mov dl, 0
        call pine
        next si, boat, trees, 4
        mov si, spans                   ; list each row's spans of open water, so that ripples need no mask
        mov di, at(0, HORIZON)
        mov bx, rows
list:   mov [bx + row.spans], si
        mov cx, WIDTH
        mov al, OPEN
.span:  repne scasb
        jcxz .end
        lea dx, [di - 1]
        repe scasb
        mov [si], di                    ; a span is a length and an address
        je .edge
        dec word [si]                   ; the scan went one dot past the water
.edge:  sub [si], dx
        mov [si + 2], dx
        add si, 4
        jmp .span
.end:   mov [si], cx                    ; a length of 0 ends the row
        add si, 2
        next bx, rows.end, list, row_size
        mov dx, 24 << 8 | 2
        mov bx, 1                       ; page 0, colour 1
        mov cx, title.end - title
        mov bp, title
        push es
        push ds
        pop es
        mov ax, 1300h                   ; write the string at ES:BP
        int 10h
        pop es

; ---- A frame, 70 times a second.
frame:  mov dx, 3DAh                    ; input status 1: bit 3 is the vertical retrace
.leave: in al, dx
        test al, 8
        jnz .leave
.enter: in al, dx
        test al, 8
        jz .enter
        inc word [frames]
        mov si, palette + 3 * STARS     ; the stars and the glints turn by one colour every eighth frame
        imul bx, [frames], 32
cycle:  mov al, bh
        and al, 7
        add al, STARS
        cmp si, palette + 3 * GLINTS
        jb .set
        add al, GLINTS - STARS
.set:   mov cx, 1
        call set_dac
        inc bh
        cmp si, palette + 768
        jb cycle
        mov bp, [frames]
        and bp, 3                       ; BP = whose turn it is: a quarter of the palette, and a bird
        imul bx, bp, 192
        lea si, [palette + bx]
        add bx, [hour]
        mov cx, 192
fade:   lodsb                           ; each level takes one step towards the chosen hour
        cmp al, [bx]
        je .same
        sbb al, al
        or al, 1                        ; -1 if too dark, 1 if too light
        sub [si - 1], al
.same:  inc bx
        loop fade
        imul ax, bp, STARS / 4          ; the DAC gets a quarter of the colours that do not cycle
        imul si, ax, 3
        add si, palette
        mov cl, STARS / 4
        call set_dac

        shl bp, 2                       ; the bird flies one dot, and its clear border wipes out the last drawing
        mov di, [birds + bp + 2]
        next di, WIDTH, bird
        xor di, di
bird:   mov [birds + bp + 2], di
        imul si, di, 4                  ; its wings move every second dot
        and si, 24
        add si, wings
        add di, [birds + bp]
        mov ds, [backdrop]
.row:   mov cl, 8
.dot:   cs lodsb
        cmp al, '.'
        mov al, LAND
        jne .hide
        mov al, [di]
.hide:  cmp byte [es:di], 0             ; it passes behind the pines
        jne .put
        mov al, 0
.put:   stosb
        loop .dot
        add di, WIDTH - 8
        next si, birds, .row, 24

        mov bp, 110                     ; the time left for water, in units of about 350 clocks
ripple: mov bx, [cs:next_row]
        next bx, rows.end, .wave, 21 * row_size ; this stride visits every row, and shows no sweep
        sub bx, DEPTH * row_size
.wave:  mov [cs:next_row], bx
        mov si, [cs:frames]
        add si, [cs:bx + row.phase]
        and si, 127
        mov al, [cs:wave + si]
        imul byte [cs:bx + row.height]
        add ax, 128
        sar ax, 8                       ; the row slides by AX dots,
        cmp ax, [cs:bx + row.slide]
        je .still
        mov [cs:bx + row.slide], ax
        mov dx, ax
        inc dx
        sar dx, 2
        imul dx, WIDTH                  ; and rises or falls by a quarter as many
        add ax, dx
        mov bx, [cs:bx + row.spans]
.span:  mov cx, [cs:bx]
        jcxz .drawn
        mov di, [cs:bx + 2]
        mov si, di
        add si, ax
        shr cx, 1
        rep movsw
        adc cx, cx
        rep movsb
        add bx, 4
        jmp .span
.drawn: sub bp, 11
.still: dec bp
        jg ripple
        push cs
        pop ds

        mov ah, 1
        int 16h
        jz frame
        mov ah, 0
        int 16h
        cmp al, 27
        je quit
        cmp al, ' '
        jne frame
        next word [hour], hours.end, frame, 768
        mov word [hour], hours
        jmp frame
quit:   mov ax, 3
        int 10h
        mov ax, 4C00h
        int 21h

set_dac: mov dx, 3C8h                   ; loads CX colours from SI into the DAC, from colour AL on
        out dx, al
        inc dx
        imul cx, 3
        rep outsb
        ret

pine:   mov bx, bp                      ; draws a pine BP rows tall in colour DL, with its foot at DI
        and bx, 7
        add bx, 7                       ; each tier of eight rows widens downwards
        lea ax, [bp + 3]
        mul bl
        shr ax, 4
        imul ax, 3
        shr ax, 4
        mov bx, ax
        shr ax, 1
        push ax
        call random                     ; ragged on the left
        add ax, bx
        mov cx, ax
        stc
        adc cx, bx
        mov bx, di
        sub di, ax
        pop ax
        call random                     ; and on the right
        add cx, ax
        mov al, dl
        rep stosb
        lea di, [bx - WIDTH]
        dec bp
        jnz pine
        ret

canoe:  mov si, boat                    ; draws the canoe from DI, with BP between its rows
.row:   mov cx, 32
.dot:   lodsb
        sub al, '0'
        jb .clear
        mov [es:di], al
.clear: inc di
        loop .dot
        lea di, [bp + di - 32]
        cmp si, wings
        jb .row
        ret

random: push dx                         ; AX = a number below AX, from the high bits of a congruential generator
        imul dx, [seed], 25173
        add dx, 13849
        mov [seed], dx
        mul dx
        xchg ax, dx
        pop dx
        ret

%macro skyline 14                       ; a colour, a row for mist, roughness, and a height every 32 dots
        db %1, %2
  %assign rough %3
  %rep 10
    %assign x 0
    %rep 32
      %assign crags 2 * zigzag(($ - ridges) * 5, 67) + 2 * zigzag(($ - ridges) * 7, 41) + zigzag(($ - ridges) * 9, 23)
        db (%4 * (32 - x) + %5 * x + (crags - 120) * rough // 8) / 32
      %assign x x + 1
    %endrep
    %rotate 1
  %endrep
        times 8 db %4
%endmacro
clouds  dw at(96, 38), at(140, 34), at(225, 52), at(200, 59), at(120, 62), at(232, 22), at(250, 26), at(60, 16)
ridges: skyline LAND + 29, 78, 9, 78, 68, 47, 66, 77, 90, 92, 80, 58, 72, 64
RIDGE_SIZE equ $ - ridges
        skyline LAND + 20, 82, 5, 78, 84, 90, 85, 98, 104, 106, 97, 92, 82, 86
        skyline LAND + 12, 90, 3, 92, 97, 104, 106, 112, 119, 117, 111, 106, 103, 96
spurs:                                  ; for each row, how far aside to read the skyline
%rep HORIZON
        db ($ - spurs - 52) * 2 // 3 + zigzag($ - spurs, 5) / 2 + ($ - spurs) * ($ - spurs) % 7 / 3
%endrep
wave:
%rep 128                                ; two parabolas are near enough to a sine
        db (($ - wave) % 64) * (64 - ($ - wave) % 64) / 16 * (1 - ($ - wave) / 64 * 2)
%endrep
struc row
  .phase  resw 1
  .height resw 1
  .slide  resw 1                        ; as last drawn
  .spans  resw 1
endstruc
rows:
%assign y 0
%rep DEPTH                              ; in perspective, far waves are lower and closer together
        dw 150000 / (y + 40) + y * y * 7 % 13, 4 + y / 8, 8000h, 0
  %assign y y + 1
%endrep
.end:
pines   dw at(29, 184), 160, at(62, 186), 92, at(300, 186), 108, at(279, 190), 52 ; a foot and a height
boat    db '............................00..'
        db '...........................0.0..'
        db '..........00..............0..0..'
        db '.........0000.............0.323.'
        db '..........03..............0.222.'
        db '.........000.............0..323.'
        db '........000030...........0......'
        db '0.......00003.00.........0.....0'
        db '00......00000...0.......0.....00'
        db '.000000000000000000000333333000.'
        db '..0000000000000000000000000000..'
        db '....000000000000000000000000....' ; a digit is a colour
wings   db '........', '........', '........', '........'
        db '.0.....0', '........', '........', '........'
        db '..0...0.', '.000.000', '........', '.00...00'
        db '...000..', '....0...', '..00000.', '...000..'
        db '........', '........', '.0.....0', '........'
        db '........', '........', '........', '........'
birds   dw at(0, 48), 100, at(0, 54), 87, at(0, 42), 82, at(0, 60), 69 ; a row's address, and x
title   db 'Still Water       Space: time of day'
.end:

%macro ramp 3                           ; %1 colours from %2 towards %3, each RRGGBBh, as the DAC's 6-bit levels
  %assign i 0
  %rep 3 * %1
    %assign shift 16 - i % 3 * 8
    %assign level ((%2 >> shift & 255) * (%1 - i / 3) + (%3 >> shift & 255) * (i / 3)) / %1
        db (level - wet * level * (255 - level) / (650 + i % 3 * 250)) / 4 ; water dims all but highlights, red most
    %assign i i + 1
  %endrep
%endmacro
%macro colours 10                       ; three for the land, five for the sky from the top, the sun, and the stars
  %assign wet 0
  %rep 2
        db 1, 1, 3, 40, 30, 34, 63, 60, 44, 56, 30, 10
        ramp 28, %1, %2
        ramp 24, %2, %3
        ramp 16, %4, %5
        ramp 16, %5, %6
        ramp 14, %6, %7
        ramp 17, %7, %8
        ramp 1, %9, 0
    %assign wet 1
  %endrep
  %assign wet 0
        ramp 4, %5, %10
        ramp 4, %10, %5
        ramp 4, %7, %9
        ramp 4, %9, %7
%endmacro
%macro dusk 0
        colours 0A0A20h, 48346Ch, 0F08C88h, 101440h, 44347Ch, 0B85484h, 0F8906Ch, 0FFE49Ch, 0FFFCE4h, 0C0B0E0h
%endmacro
hours:  dusk
        colours 02040Ch, 142850h, 5080A8h, 020410h, 081434h, 142C58h, 2C5884h, 88B4CCh, 0F0F8FFh, 0FFFFFFh
        colours 0C2428h, 4C7898h, 0F0D8C8h, 2C5CA8h, 5C90C8h, 0A8BCD8h, 0F4CCB8h, 0FFF4C8h, 0FFFFFFh, 5C90C8h
.end:
palette: dusk                           ; the colours now, on their way to those of the hour
hour    dw hours
next_row dw rows
seed    dw 1
frames  dw 0
strokes db 0
backdrop dw 0
spans:                                  ; grows into the free memory after the program
