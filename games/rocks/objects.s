; The slots that hold everything that moves.
        .include "objects.inc"

        .export _clear_objects, _free_object, _spawn, _take_rock_slot, _random_drift, _least_drift
        .import _kit_random

NEW_LIFE        = 8             ; in the record `newborn`
NEW_PACE        = 10
NEW_FROM        = 12

NOWHERE         = $FF00         ; the x of a free slot, which is near nothing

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
