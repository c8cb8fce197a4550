; A font and a backdrop, made without the BIOS. Both have noise in them, so that no shift or mirror image looks the same.

; The next byte of a fixed sequence, in AL. Changes AH.
random: imul ax, [.seed], 25173
        add ax, 13849
        mov [.seed], ax
        xchg al, ah
        ret
.seed:  dw 1

; 256 glyphs of CELL lines at `font`. Each is noise with a stem at its left, but for the two blanks.
make_font:
        for bx, 256
        imul di, bx, CELL
        for bp, CELL
        call random
        or al, 80h
        test bl, ~20h
        jnz .store
        mov al, 0
.store: mov [font + bp + di], al
        next
        next
        ret

; Fills the screen.
paint_screen:
        pusha
        mov di, 0
        mov cx, PITCH
%if IS_TEXT
        mov dx, ROWS
%else
        mov dx, HEIGHT
%endif
        call paint
        popa
        ret

%if IS_TEXT

; Fills DX rows of CX bytes at ES:DI with all characters in turn, and attributes in runs of five.
paint:  pusha
        shr cx, 1
        mov ax, cx
        mul dx
        xchg cx, ax
        call random
        mov ah, 0
.run:   mov dl, 5
.cell:  stosw
        inc al
        dec cx
        jz .done
        dec dl
        jnz .cell
        add ah, 7
        jmp .run
.done:  popa
        ret

%else

; Fills DX rows of CX bytes at ES:DI with tiles of each colour in turn. They are 16 by 8, and their last row is noise.
paint:
%if (IS_PLANAR && COLOURS > 2) || %isdef(UNCHAINED)
        push bx
        mov bl, 1
.plane: set SEQUENCER, 2, bl
        mov [plane], bl
        call paint_plane
        shl bl, 1
        cmp bl, 16
        jb .plane
        set SEQUENCER, 2, 0Fh
        pop bx
        ret
%endif

paint_plane:
        pusha
        for bp, dx
%if IS_CGA
        mov ax, bp
        shr ax, 1
        jnc .even
        add di, 2000h
.even:  mul cx
%else
        mov ax, bp
        mul cx
%endif
        add di, ax
        call paint_row
        next
        popa
        ret

; Row BP, of CX bytes at ES:DI. Changes all.
paint_row:
        inc bp
        test bp, 7
        jnz .tiles
.noise: call random
        stosb
        loop .noise
        ret
.tiles: shr bp, 3
        imul bx, bp, 21
.tile:  mov al, bl
        inc bx
%if COLOURS == 16
        and al, [plane]
        neg al
        sbb al, al
%elif COLOURS < 16
        and al, COLOURS - 1
        imul ax, ax, 255 / (COLOURS - 1)
%endif
%rep 1 << TILE_SHIFT
        stosb
        dec cx
        jz .done
%endrep
        jmp .tile
.done:  ret

plane:  db 1

%endif
