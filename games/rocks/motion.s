; Where everything goes, and its place in the display list.
        .include "objects.inc"

        .export _move_objects, _show_objects, _show_with_ship, _push_ship, _slow_ship, _aim_shot
        .import _step_across, _step_down

TOP_SPEED       = 440           ; across; twice that down

        .zeropage
part:   .res 2

; From an x in A, the odd or even entry of a picture in Y. It leaves the carry clear.
.macro CHOOSE_PHASE picture
        .assert PICTURE_ODD = $80 >> 2, error
        and #$0080
        lsr
        lsr
        adc picture
        tay
.endmacro

; A: the object's y.
.macro PUT x_place
        xba
        and #$00FF
        asl
        tax
        lda x_place+1
        and #$00FF
        KIT_PUT
.endmacro

        .code
        .a8
        .i8
_show_with_ship:
        sta part
        stx part+1
        rep #$30
        lda _object_x+SHIP
        CHOOSE_PHASE part
        lda _object_y+SHIP
        PUT _object_x+SHIP
        sep #$30
        rts

_show_objects:
        rep #$30
        ldx #SLOTS-2
@slot:  lda _object_picture,x
        beq @next
        phx
        lda _object_x,x
        sta part
        CHOOSE_PHASE {_object_picture,x}
        lda _object_y,x
        PUT part
        plx
@next:  dex
        dex
        bpl @slot
        sep #$30
        rts

; The carry is clear before and after. Written out for each slot, it saves a third of a loop's time.
.macro MOVE slot
        .local alive, done
        lda _object_picture+slot
        beq done
    .if slot <> SHIP && slot < FIRST_ROCK
        dec _object_life+slot
        bne alive
        sep #$10
        ldx #slot
        jsr free
        rep #$11
        bra done
alive:
    .endif
    .if slot >= FIRST_SPARK && slot < FIRST_ROCK
        lda _object_life+slot
        and _object_pace+slot
        bne :+
        lda _object_picture+slot
        adc #PICTURE_FRAME
        sta _object_picture+slot
:
    .endif
        lda _object_x+slot
        adc _object_dx+slot
        cmp #WIDTH
        bcc :+
        ldx #slot
        jsr wrap_across
:       sta _object_x+slot
        CHOOSE_PHASE _object_picture+slot
        lda _object_y+slot
        adc _object_dy+slot
        cmp #HEIGHT
        bcc :+
        jsr wrap_down
:       sta _object_y+slot
        PUT _object_x+slot
done:
.endmacro

_move_objects:
        rep #$31
    .repeat SLOTS/2, number
        MOVE (2*number)
    .endrepeat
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
        rts

wrap_down:
        cmp #$E000
        bcs :+
        sbc #HEIGHT-1
        rts
:       adc #HEIGHT-1
        rts

; ---- The ship's speed. In C, each signed shift would be a subroutine. ----

.macro HALVE times              ; keeping the sign
    .repeat times
        cmp #$8000
        ror
    .endrepeat
.endmacro

; Adds a sixteenth of a step, unless that would be too fast.
.macro PUSH speed, steps, limit
        lda steps,x
        clc
        adc #$1008              ; to round, and so that the shifts meet no sign
        lsr
        lsr
        lsr
        lsr
        clc
        adc speed
        clc
        adc #limit-$0100
        cmp #2*limit
        bcs :+
        sbc #limit-1
        sta speed
:
.endmacro

; Takes off a thirty-second, rounded away from zero.
.macro SLOW speed
        lda speed
        beq :++
        bmi :+
        clc
        adc #32
:       HALVE 5
        eor #$FFFF
        sec
        adc speed
        sta speed
:
.endmacro

; Four steps a frame, and half of the ship's own speed.
.macro AIM speed, steps, ship_speed
        lda ship_speed
        HALVE 1
        sta part
        lda steps,x
        asl
        asl
        clc
        adc part
        sta speed
.endmacro

        .a8
        .i8
_push_ship:
        asl
        tax
        rep #$20
        PUSH _object_dx+SHIP, _step_across, TOP_SPEED
        PUSH _object_dy+SHIP, _step_down, (2*TOP_SPEED)
        sep #$20
        rts

_slow_ship:
        rep #$20
        SLOW _object_dx+SHIP
        SLOW _object_dy+SHIP
        sep #$20
        rts

_aim_shot:
        asl
        tax
        rep #$20
        AIM _newborn, _step_across, _object_dx+SHIP
        AIM _newborn+2, _step_down, _object_dy+SHIP
        sep #$20
        rts
