; What the parts of the scene code share.
; SPDX-License-Identifier: 0BSD

BANDS           = 6             ; the last is whatever lies below the view, and has only text

; A map's table, as docs/maps.md gives it: jumps, then words.
MAP_RESET       = 0
MAP_PLACE       = 4
MAP_DRAW        = 12
MAP_SCROLL_BEGIN = 24
MAP_SCROLL_ROWS = 28
MAP_SET_CELL    = 32
MAP_GET_CELL    = 36
MAP_ANIMATE     = 40
MAP_WIDTH       = 52
MAP_HEIGHT      = 54
MAP_VIEW_WIDTH  = 56
MAP_VIEW_HEIGHT = 58
MAP_CELL_WIDTH  = 60
MAP_CELL_HEIGHT = 62
MAP_STEPS       = 64
MAP_FIRST_STEP  = 66            ; dx and dy of each
NO_STEP         = $FFFF         ; the camera stays
REDRAW          = $FFFE         ; no step leads to where it goes

; The work of a band is two chains of calls, one to erase and one to draw. A call's fields are the operands
; of instructions, so a chain walks itself.
CALL_A          = 1
CALL_Y          = 4
CALL_ROUTINE    = 8
CALL_NEXT       = 12
CALL_BYTES      = 14
MOST_CALLS      = 200           ; for one picture
POOL_BYTES      = CALL_BYTES * (MOST_CALLS + BANDS)     ; the last sprite may need one for each band

; The entries for assembly keep the caller's data bank.
.macro SCENE_ENTER name
name:   phb
        phk
        plb
.endmacro

.macro SCENE_LEAVE
        plb
        rtl
.endmacro

; Calls into the map's table. It needs a batch.
.macro SCENE_CALL_MAP entry
        pea entry
        jsr call_map
.endmacro

        .zeropage
        .exportzp _kit_scene_which = sprite, _kit_scene_frame = frame, _kit_scene_x = at_x, _kit_scene_y = at_y
sprite:         .res 2          ; the arguments of kit_scene_place
frame:          .res 2
at_x:           .res 2
at_y:           .res 2
map:            .res 4          ; or the picture's routine
entry:          .res 2          ; these are scratch
column:         .res 2
address:        .res 2
left:           .res 2
top:            .res 2

        .bss
        .export _kit_scene_camera_x = camera_x, _kit_scene_camera_y = camera_y
camera_x:       .res 2
camera_y:       .res 2

        .segment "RENDERER"
scenery:        .word 0
is_map:         .word 0
view_left:      .word 0         ; in bytes
view_address:   .word 0         ; of that column, in the screen's first row
view_width:     .word 0         ; in pixels
view_height:    .word 0
view_top:       .word 0
view_bottom:    .word 0         ; like every bottom here, the row just below
cell_height:    .word 0
frames_a_pass:  .word 1

to_view_x:      .word 0         ; subtract from a place on the map
to_screen_y:    .word 0
shown_x:        .word 0         ; the camera of the picture on the screen
shown_y:        .word 0
step:           .word 0         ; that takes it to the next picture's

; By twice the band's number. Those before the first have no rows.
first_band:     .word 0
band_tops:      .res 2 * BANDS
band_bottoms    = band_tops + 2
                .word 0
draws:          .res 2 * BANDS  ; the first call of the next picture's chain
last_draws:     .res 2 * BANDS
erases:         .res 2 * BANDS  ; the chain that will erase what those draw
reaches:        .res 2 * BANDS  ; the band's bottom, or that of a sprite that starts in it, if lower
shown_reaches:  .res 2 * BANDS  ; the same two for the picture on the screen
shown_erases:
    .repeat BANDS
        .addr erased
    .endrepeat

; By twice the screen's row.
row_bands:      .res 2 * 200    ; twice its band's number
row_room:       .res 2 * 200    ; the rows from it to its band's bottom; 0 outside the view
row_addresses:  .res 2 * 200    ; at the view's left edge

free_call:      .word 0
calls_end:      .word 0

; Two pools take turns: one is on the screen, while the other is filled.
pools:
    .repeat 2 * POOL_BYTES / CALL_BYTES
        .byte $A9, 0, 0                 ; lda #A
        .byte $A0, 0, 0                 ; ldy #Y
        .byte $18                       ; clc
        .byte $22, 0, 0, ^pools         ; jsl ROUTINE
        .byte $4C, 0, 0                 ; jmp NEXT
    .endrepeat
