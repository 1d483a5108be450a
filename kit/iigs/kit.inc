; What the kit's assembly shares with a game's.
; SPDX-License-Identifier: 0BSD
;
; C runs in native mode with 8-bit registers, D = 0 and data bank 0. Assembly that C calls must give
; those back. Code that calls compiled pictures goes in bank $02, because a batch hides most of bank $00.

        .p816
        .smart                  ; follow REP and SEP

FIELD_TOP       = 12
FIELD_HEIGHT    = 187
TALLEST_REACH   = 17            ; rows from a picture's centre: half of 32, and one for the wrap across

KIT_BEAM        = $E1C02E       ; half the line, plus $80; below $80 for the last few of the blanking
KIT_QUEUE_BYTES = 1024          ; of text, for each half of the screen

; In the picture table each frame has an even entry and then an odd one.
PICTURE_ODD     = 32
PICTURE_FRAME   = 64
TO_CLIPPED      = 10            ; offsets within an entry
PICTURE_REACH   = 20

; Marks tell `blitsmith run` what the game is doing. They are writes to ROM, which a real IIGS ignores.
MARK_WAIT       = 1
MARK_WORK       = 2
MARK_PASS       = 3
MARK_PICTURE    = 4
MARK_LOADING    = 5
MARK_RATE       = $10           ; plus the frames that each pass lasts
MARK_ADDRESS    = $FFB117

.macro MARK what                ; needs an 8-bit A
        lda #what
        sta f:MARK_ADDRESS
.endmacro

; Takes a byte from C's stack of arguments, as cc65's popa does, without the call.
        .globalzp sp
.macro POP_BYTE
        .local done
        lda (sp)
        inc sp
        bne done
        inc sp+1
done:
.endmacro

; Adds a picture to the display list. It takes 16-bit registers and a clear carry, and leaves it clear.
;   A: the byte column    X: twice the row in the field    Y: the entry in the picture table, odd or even
; Across, nothing need be done to wrap: what leaves a row's end is the start of the next row.
        .global kit_row_addresses, kit_row_handlers
.macro KIT_PUT
        adc kit_row_addresses+2*FIELD_TOP,x
        jsr (kit_row_handlers,x)
.endmacro

; Scenes, from assembly: docs/kit-iigs.md gives the registers. They exist if some file includes scene.inc.
        .global kit_scene_begin: far, kit_scene_rate: far, kit_scene_place: far, kit_scene_show: far
        .global kit_scene_camera: far, kit_scene_camera_toward: far, kit_scene_camera_x, kit_scene_camera_y
        .global kit_scene_cell: far, kit_scene_set_cell: far, kit_scene_tint: far
        .globalzp kit_scene_which

; The N flag chooses between drawing and erasing.
.macro KIT_PAIR stem, phase
        bmi *+6
        jml .ident(.concat(stem, "or", phase))
        jml .ident(.concat(stem, "erase", phase))
.endmacro

.macro KIT_ENTRY stem, phase, reach
        KIT_PAIR stem, phase
    .if reach
        KIT_PAIR .concat(stem, "rows_"), phase
    .else
        .res PICTURE_REACH - TO_CLIPPED
    .endif
        .word reach
        .res PICTURE_ODD - PICTURE_REACH - 2
.endmacro

; Makes the art NAME a set of pictures: NAME_pictures, to C and to assembly. Compile it with
;   --or --erase 0 --background 0 --origin centre --clip-rows
; and include the result first. Art that never nears the top or bottom can do without --clip-rows:
; pass `unclipped`.
.macro KIT_PICTURES name, unclipped
        .local table, reach
    .ifblank unclipped
reach = .ident(.concat(name, "_height")) / 2 + 1
        .assert reach <= TALLEST_REACH, error, "a picture is over 32 rows tall"
    .else
reach = 0
    .endif
        .pushseg
        .segment "BANK2"
.ident(.concat(name, "_entries")):      ; for the profiler, which does not see local labels
table:
    .if .ident(.concat(name, "_frames")) = 1
        KIT_ENTRY .concat(name, "_"), "", reach
        KIT_ENTRY .concat(name, "_"), "_odd", reach
    .else
      .repeat .ident(.concat(name, "_frames")), frame
        KIT_ENTRY .sprintf("%s_%d_", name, frame), "", reach
        KIT_ENTRY .sprintf("%s_%d_", name, frame), "_odd", reach
      .endrepeat
    .endif
        .popseg
        .export .ident(.concat(name, "_pictures")): absolute = .loword(table)
        .export .ident(.concat("_", name, "_pictures")): absolute = .loword(table)
.endmacro
