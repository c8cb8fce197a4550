; Timings of the unchained modes, as pairs of a CRTC register and its value.
%macro timings 1-*
        change CRTC, 11h, 7Fh, 0
%rep %0 / 2
        set CRTC, %1, %2
%rotate 2
%endrep
%endmacro

%macro clock_and_sync 1
        set SEQUENCER, 0, 1
        mov dx, 3C2h
        mov al, %1
        out dx, al
        set SEQUENCER, 0, 3
%endmacro

%macro scan_480_lines 0
        timings 06h, 0Dh, 07h, 3Eh, 10h, 0EAh, 12h, 0DFh, 15h, 0E7h, 16h, 06h, 11h, 0ACh
%endmacro

; Changes 320x200 to this width and height.
%macro resize 2
%if %1 == 360
        clock_and_sync 0E7h
        timings 00h, 6Bh, 01h, 59h, 02h, 5Ah, 03h, 8Eh, 04h, 5Eh, 05h, 8Ah, 13h, 45
%elif %2 % 240 == 0
        clock_and_sync 0E3h
%endif
%if %2 % 240 == 0
        scan_480_lines
%endif
%if %2 >= 400
        set CRTC, 09h, 40h
%endif
%endmacro
