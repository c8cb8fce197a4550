; The measures of MODE. PITCH is the bytes in a row, and a tile of 16 pixels has 1 << TILE_SHIFT of them.
%assign IS_TEXT MODE <= 3 || MODE == 7
%assign IS_CGA MODE >= 4 && MODE <= 6
%assign IS_PLANAR MODE >= 0Dh && MODE <= 12h

%if MODE <= 1 || MODE == 4 || MODE == 5 || MODE == 0Dh || MODE == 13h
%assign COLUMNS 40
%else
%assign COLUMNS 80
%endif
%assign WIDTH 8 * COLUMNS

%if IS_TEXT
%assign HEIGHT 400
%assign CELL 16
%elif MODE == 0Fh || MODE == 10h
%assign HEIGHT 350
%assign CELL 14
%elif MODE == 11h || MODE == 12h
%assign HEIGHT 480
%assign CELL 16
%else
%assign HEIGHT 200
%assign CELL 8
%endif

; A scene may ask for other characters than the mode's own.
%ifdef LINES
%assign CELL LINES
%endif
%ifdef SCAN_LINES
%assign HEIGHT SCAN_LINES
%endif
%assign ROWS HEIGHT / CELL

%if MODE == 13h
%assign COLOURS 256
%elif MODE == 4 || MODE == 5
%assign COLOURS 4
%elif MODE == 6 || MODE == 11h
%assign COLOURS 2
%else
%assign COLOURS 16
%endif

%if IS_TEXT
%assign PITCH 2 * COLUMNS
%elifdef UNCHAINED
%assign PITCH 80
%assign TILE_SHIFT 2
%elif MODE == 13h
%assign PITCH 320
%assign TILE_SHIFT 4
%elif COLOURS == 4
%assign PITCH 80
%assign TILE_SHIFT 2
%else
%assign PITCH COLUMNS
%assign TILE_SHIFT 1
%endif

%if MODE == 7
%assign SCREEN 0B000h
%elif MODE < 7
%assign SCREEN 0B800h
%else
%assign SCREEN 0A000h
%endif

%if MODE == 7 || MODE == 0Fh
%assign CRTC 3B4h
%else
%assign CRTC 3D4h
%endif
%assign STATUS CRTC + 6
