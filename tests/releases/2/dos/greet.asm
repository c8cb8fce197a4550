; greet.asm
        cpu 8086
        org 100h
        mov dx, ask
        mov ah, 09h
        int 21h
        mov dx, line
        mov ah, 0Ah
        int 21h
        mov dx, hello
        mov ah, 09h
        int 21h
        mov bx, 1
        mov cl, [line + 1]
        mov dx, line + 2
        mov ah, 40h
        int 21h
        ret
ask:    db 'Name? $'
hello:  db 10, 'Hello, $'
line:   db 20, 0
