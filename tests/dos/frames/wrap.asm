; The screen starts near the end of memory, and goes on at its beginning.
%include "scene.inc"

main:
%if IS_CGA
        call paint_screen
        start_address 0A07h             ; In words, and each of the two banks wraps at 8 KB
%else
        mov di, 0
        mov cx, 128
        mov dx, 512
        call paint
        set CRTC, 13h, 64
        start_address 10000h - 70 * 128 + 9
%endif
        jmp show
