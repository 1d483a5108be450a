; What has met what.
        .include "objects.inc"

        .export _find_hit, _hit_by, _hit_object

MOST_REACH      = 18            ; in pixels: the ship's radius and a large rock's

        .zeropage
near_column:    .res 2
near_row:       .res 2
probe:          .res 1
probe_row:      .res 1
probe_radius:   .res 1
reach:          .res 1
rows_apart:     .res 1
stack_mark:     .res 2

        .bss
_hit_by:        .res 1
_hit_object:    .res 1

; By one place less another, plus `size`: could things there touch? The field wraps, so both ends say yes.
.macro NEAR_TABLE size, near
    .repeat 256 + size, index
        .byte index < 2*size && (index + near) .mod size <= 2*near
    .endrepeat
.endmacro

        .rodata
columns_near:   NEAR_TABLE COLUMNS, MOST_REACH/2 + 1
rows_near:      NEAR_TABLE FIELD_HEIGHT, MOST_REACH

        .code
        .a8
        .i8
; The ship and its shots are tried against the saucer and every rock, and the saucer's shots against the
; ship: saucers fly above the rocks. It stops at the first hit; a second pair is met next time.
_find_hit:
        rep #$20
        tsc
        sta stack_mark
        sep #$20
        ldx #FIRST_SPARK-2
@probe: lda _object_radius,x
        beq @next
        cpx #SAUCER
        beq @next
        jsr try_probe
        ldx probe
@next:  dex
        dex
        bpl @probe
        lda #0
        tax
        rts

; A look in a table, by column alone, rules out most pairs in 12 cycles; another, by row, most of the rest.
.macro TRY other
        ldy _object_x+1+other
        lda (near_column),y
        beq :+
        ldy _object_y+1+other
        lda (near_row),y
        beq :+
        ldx #other
        jsr try_pair
:
.endmacro

.macro CENTRE pointer, table, place
        lda #<(table)
        sec
        sbc place
        sta pointer
        lda #>(table)
        sbc #0
        sta pointer+1
.endmacro

try_probe:
        stx probe
        sta probe_radius
        lda _object_y+1,x
        sta probe_row
        CENTRE near_row, rows_near + FIELD_HEIGHT, probe_row
        CENTRE near_column, columns_near + COLUMNS, {_object_x+1,x}
        cpx #FIRST_SAUCER_SHOT
        bcc try_probe_on_foes
        TRY SHIP
        rts
try_probe_on_foes:
        TRY SAUCER
    .repeat ROCKS, rock
        TRY FIRST_ROCK + 2*rock
    .endrepeat
        rts

; Things touch within an octagon of their two radii. On a hit it returns from _find_hit itself.
try_pair:
        lda _object_y+1,x
        sec
        sbc probe_row
        bcs :+
        eor #$FF
        inc
:       cmp #FIELD_HEIGHT/2
        bcc :+
        eor #$FF                ; nearer the other way round
        adc #FIELD_HEIGHT
:       sta rows_apart
        lda _object_radius,x
        beq @miss
        clc
        adc probe_radius
        cmp rows_apart
        bcc @miss
        sta reach
        ldy probe
        rep #$20
        lda _object_x,x
        sbc _object_x,y
        bcs :+
        eor #$FFFF
:       cmp #WIDTH/2
        bcc :+
        eor #$FFFF
        adc #WIDTH
:       asl                     ; pixels, in the high byte
        sep #$20
        xba
        cmp reach
        beq :+
        bcs @miss
:       clc
        adc rows_apart
        sta rows_apart
        lda reach
        lsr
        clc
        adc reach
        cmp rows_apart
        bcs @hit
@miss:  rts
@hit:   txa
        lsr
        sta _hit_object
        tya
        lsr
        sta _hit_by
        rep #$20
        lda stack_mark
        tcs
        sep #$20
        lda #1
        ldx #0
        rts
