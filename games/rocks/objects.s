; Everything that moves: where it goes, what it meets, and its place in the display list.
; rocks.h describes the arrays and the slots.
        .include "kit.inc"

        .export _object_picture, _object_x, _object_y, _object_dx, _object_dy, _object_radius
        .export _object_life, _object_pace, _hit_by, _hit_object
        .export _clear_objects, _free_object, _spawn, _move_objects, _show_objects, _show_with_ship
        .export _find_hit, _take_rock_slot, _random_drift, _least_drift, _newborn
        .import kit_put, _kit_random
        .importzp kit_picture

; Slots, doubled, since the arrays hold words.
SHIP            = 0
SAUCER          = 2
FIRST_SHOT      = 4
FIRST_SAUCER_SHOT = FIRST_SHOT + 2*4
FIRST_SPARK     = FIRST_SAUCER_SHOT + 2*2
FIRST_ROCK      = FIRST_SPARK + 2*6
ROCKS           = 26
SLOTS           = FIRST_ROCK + 2*ROCKS

NEW_LIFE        = 8             ; in the record `newborn`
NEW_PACE        = 10
NEW_FROM        = 12

COLUMNS         = 160
WIDTH           = COLUMNS * 256
HEIGHT          = FIELD_HEIGHT * 256
NOWHERE         = $FF00         ; the x of a free slot, which is near nothing

        .zeropage
slot:           .res 2
column:         .res 2
near:           .res 2
probe:          .res 1
probe_row:      .res 1
probe_radius:   .res 1
reach:          .res 1
rows_apart:     .res 1
stack_mark:     .res 2

        .bss
_object_x:      .res SLOTS
_object_y:      .res SLOTS
_object_dx:     .res SLOTS
_object_dy:     .res SLOTS
_object_picture: .res SLOTS
_object_radius: .res SLOTS
_object_life:   .res FIRST_ROCK
_object_pace:   .res FIRST_ROCK
_newborn:       .res NEW_FROM+1
_least_drift:   .res 1
_hit_by:        .res 1
_hit_object:    .res 1

        .rodata
; By one column less another, plus 160: could things there touch? The field wraps, so both ends say yes.
NEAR_COLUMNS    = 10
near_table:
    .repeat 256 + COLUMNS, index
        .byte index <= NEAR_COLUMNS || (index >= COLUMNS - NEAR_COLUMNS && index <= COLUMNS + NEAR_COLUMNS) || (index >= 2*COLUMNS - NEAR_COLUMNS && index < 2*COLUMNS)
    .endrepeat

        .code
        .a8
        .i8
_clear_objects:
        lda #SLOTS/2 - 1
:       pha
        jsr _free_object
        pla
        dec
        bpl :-
        rts

_free_object:
        asl
        tax
        rep #$20
        jsr free
        sep #$20
        rts

        .a16
free:   stz _object_picture,x
        stz _object_radius,x
        stz _object_y,x
        stz _object_dx,x
        stz _object_dy,x
        cpx #FIRST_ROCK
        bcs :+
        stz _object_life,x
        stz _object_pace,x
:       lda #NOWHERE
        sta _object_x,x
        rts

        .a8
_take_rock_slot:
        ldx #FIRST_ROCK
:       lda _object_radius,x
        beq :+
        inx
        inx
        cpx #SLOTS
        bne :-
        lda #$FF
        bra :++
:       txa
        lsr
:       ldx #0
        rts

; Indexing an array of words costs C some 60 cycles a time, so it fills in one record and hands it over.
_spawn: asl
        tax
        lda _newborn+NEW_FROM
        asl
        tay
        rep #$20
        lda _object_x,y
        sta _object_x,x
        lda _object_y,y
        sta _object_y,x
    .repeat 4, array            ; dx, dy, picture and radius
        lda _newborn + 2*array
        sta _object_dx + array*SLOTS,x
    .endrepeat
        cpx #FIRST_ROCK
        bcs :+
        lda _newborn+NEW_LIFE
        sta _object_life,x
        lda _newborn+NEW_PACE
        sta _object_pace,x
:       sep #$20
        rts

_random_drift:
        pha
        jsr _kit_random
        tay
        and 1,s
        plx
        clc
        adc _least_drift
        ldx #0
        cpy #$80
        bcc :+
        eor #$FF
        dex
:       rts

; ---- Moving and showing ----

; Of the object at X: its column, and the odd or even entry of the picture in `picture`. A: its x.
.macro TAKE_COLUMN picture
        xba
        cmp #$8000              ; carry: the half of the column
        and #$00FF
        sta column
        lda picture
        bcc :+
        adc #PICTURE_ODD-1
:       sta kit_picture
.endmacro

.macro PUT_AT_ROW               ; A: its y
        xba
        and #$00FF
        asl
        tax
        lda column
        jsr kit_put
.endmacro

_show_with_ship:
        xba
        txa
        xba
        rep #$30
        ldx #SHIP
        jsr show
        sep #$30
        rts

_show_objects:
        rep #$30
        ldx #SLOTS-2
:       lda _object_picture,x
        beq :+
        phx
        jsr show
        plx
:       dex
        dex
        bpl :--
        sep #$30
        rts

        .a16
        .i16
show:   sta kit_picture
        lda _object_x,x
        TAKE_COLUMN kit_picture
        lda _object_y,x
        PUT_AT_ROW
        rts

        .a8
        .i8
_move_objects:
        rep #$20
        ldx #FIRST_ROCK-2
@age:   lda _object_life,x
        beq @aged
        dec
        sta _object_life,x
        bne :+
        jsr free
        bra @aged
:       cpx #FIRST_SPARK
        bcc @aged
        and _object_pace,x
        bne @aged
        lda _object_picture,x
        adc #PICTURE_FRAME-1
        sta _object_picture,x
@aged:  dex
        dex
        bpl @age

        rep #$10
        ldx #SLOTS-2
move:   lda _object_picture,x
        beq moved
        stx slot
        lda _object_x,x
        clc
        adc _object_dx,x
        cmp #WIDTH
        bcs wrap_across
across: sta _object_x,x
        TAKE_COLUMN {_object_picture,x}
        lda _object_y,x
        adc _object_dy,x
        cmp #HEIGHT
        bcs wrap_down
place:  sta _object_y,x
        PUT_AT_ROW
        ldx slot
moved:  dex
        dex
        bpl move
        sep #$30
        rts

        .a16
        .i16
; The screen is one long row, so what leaves on the right is seen on the left a row lower. The object
; follows its picture, and crosses without a jump.
wrap_across:
        cmp #$E000              ; negative?
        bcs @left
        sbc #WIDTH-1
        ldy #256
        bra @row
@left:  adc #WIDTH-1
        ldy #.loword(-256)
@row:   pha
        tya
        clc
        adc _object_y,x
        sta _object_y,x
        pla
        bra across

wrap_down:
        cmp #$E000
        bcs :+
        sbc #HEIGHT-1
        bra place
:       adc #HEIGHT-1
        bra place

; ---- Collisions ----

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

; A look in a table, by column alone, rules out most pairs in 11 cycles.
.macro TRY other
        ldy _object_x+1+other
        lda (near),y
        beq :+
        ldx #other
        jsr try_pair
:
.endmacro

try_probe:
        stx probe
        sta probe_radius
        lda _object_y+1,x
        sta probe_row
        lda #<(near_table+COLUMNS)
        sec
        sbc _object_x+1,x
        sta near
        lda #>(near_table+COLUMNS)
        sbc #0
        sta near+1
        cpx #FIRST_SAUCER_SHOT
        bcc ours
        TRY SHIP
        rts
ours:   TRY SAUCER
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
:       cmp #2*NEAR_COLUMNS
        bcs @miss
        sta rows_apart
        lda _object_radius,x
        beq @miss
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
