; A menu of what is in ITEMS.TXT, under a clock. Enter writes the choice to ORDER.TXT, and Esc leaves.
; nasm larder.asm -o LARDER.COM. With -DDAWDLE=N, it wastes N rounds of a loop before each drawing.

        cpu 8086
        org 100h

%ifndef DAWDLE
%define DAWDLE 0
%endif

PLAIN   equ 17h                 ; light grey on blue
BAR     equ 70h                 ; black on light grey
CHOSEN  equ 30h                 ; black on cyan
FIRST   equ 0                   ; the item that is chosen at the start
WIDTH   equ 20

        mov dx, items
        mov ax, 3D00h
        int 21h
        jnc .open
        mov dx, lacking
        mov ah, 09h
        int 21h
        mov ax, 4C01h
        int 21h
.open:  xchg bx, ax
        mov dx, text
        mov cx, 400
        mov ah, 3Fh
        int 21h
        xchg bx, ax
        mov byte [text + bx], 0
        mov ah, 01h             ; hide the cursor
        mov cx, 2000h
        int 10h
        mov ax, 0B800h
        mov es, ax

draw:   mov bx, DAWDLE + 1
.waste: dec bx
        jz .paint
        xor cx, cx
        loop $
        jmp .waste
.paint: xor di, di
        mov ax, BAR << 8 | ' '
        mov cx, 80
        rep stosw
        mov ah, PLAIN
        mov cx, 24 * 80
        rep stosw
        mov si, title
        mov di, 2
        mov ah, BAR
        call line
        mov si, text
        mov di, 2 * (2 * 80 + 4)
        xor bx, bx
.item:  mov ah, PLAIN
        cmp bl, [choice]
        jne .show
        mov ah, CHOSEN
        mov [chosen], si
.show:  call line
        add di, 2 * 80
        inc bx
        cmp byte [si], 0
        jne .item
        mov [count], bl

poll:   mov ah, 2Ch             ; the time
        int 21h
        mov di, 2 * 71
        mov al, ch
        call digits
        mov al, ':'
        stosw
        mov al, cl
        call digits
        mov al, ':'
        stosw
        mov al, dh
        call digits
        mov ah, 01h
        int 16h
        jz poll
        mov ah, 00h
        int 16h
        mov bl, [choice]
        cmp al, 27
        je quit
        cmp al, 13
        je order
        cmp ah, 48h             ; up
        jne .down
        dec bx
.down:  cmp ah, 50h
        jne .move
        inc bx
.move:  cmp bl, [count]
        jae poll
        mov [choice], bl
        jmp draw

order:  mov dx, ordered
        xor cx, cx
        mov ah, 3Ch
        int 21h
        xchg bx, ax
        mov dx, [chosen]
        mov si, dx
.end:   lodsb
        cmp al, ' '
        jae .end
        lea cx, [si - 1]
        sub cx, dx
        mov ah, 40h
        int 21h
        mov ah, 3Eh
        int 21h
quit:   mov ax, 0003h
        int 10h
        mov dx, goodbye
        mov ah, 09h
        int 21h
        mov ax, 4C00h
        int 21h

; Shows the line at SI in colour AH at DI, padded to WIDTH, and moves SI to the next.
line:   push di
        mov cx, WIDTH
.cell:  mov al, ' '
        cmp [si], al
        jb .put
        lodsb
.put:   stosw
        loop .cell
.skip:  cmp byte [si], 0
        je .done
        lodsb
        cmp al, 10
        jne .skip
.done:  pop di
        ret

; Shows AL as two digits on the bar.
digits: aam
        add ax, '00'
        push ax
        mov al, ah
        mov ah, BAR
        stosw
        pop ax
        mov ah, BAR
        stosw
        ret

items:   db 'ITEMS.TXT', 0
ordered: db 'ORDER.TXT', 0
title:   db 'The larder', 0
lacking: db 'ITEMS.TXT is missing', 13, 10, '$'
goodbye: db 'Goodbye', 13, 10, '$'
choice:  db FIRST
count:   db 0
chosen:  dw 0
text:
