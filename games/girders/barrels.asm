; Barrels roll downhill, drop off the ends of floors, and sometimes take a ladder down.
; Each routine is a MOVER_THINK or a part of one, with the stop in X.

DRIFT   equ     56                      ; sideways, while it drops

barrel_at_stop
        jsr     settle
        bita    #LEFT_END|RIGHT_END
        bne     .end
        bita    #FURNACE
        bne     burn_barrel
        bita    #HEAD
        beq     .onward
        jsr     kit_random
        cmpa    ladder_chance
        bhs     .onward
        ldu     STOP_LINK,x             ; never on to the hero's head, where he could do nothing about it
        cmpu    hero_ground
        bne     .ladder
        lda     hero_state
        cmpa    #CLIMBING
        bne     .ladder
.onward lda     MOVER_DX,y
        ldb     barrel_speed
        jmp     head_from_stop
.ladder ldd     #side_pictures
        std     MOVER_PICTURES,y
        ldd     #barrel_lands
        std     MOVER_THINK,y
        ldd     #-200
        jmp     take_ladder

.end    lda     STOP_X,x
        adda    #WALL
        cmpa    #2*WALL
        bls     2f
        com     MOVER_DX,y              ; it bounces off the wall
        bra     .onward
2       jsr     look_past_end
        leax    ,u
        beq     burn_barrel             ; there is nothing below
        stx     MOVER_STOP,y
        bcs     barrel_rolls_on
        ldd     #barrel_lands
        std     MOVER_THINK,y
        ldd     #DRIFT
        tst     MOVER_DX,y
        bpl     1f
        ldd     #-DRIFT
1       ldx     #0

; Lets it fall to MOVER_GOAL, starting with the speeds D sideways and X upwards.
drop_barrel
        std     MOVER_DX,y
        stx     MOVER_DY,y
        ldd     #step_falling
        std     MOVER_STEP,y
        rts

burn_barrel
        lda     #1
        sta     furnace_time
        jmp     remove

barrel_lands
        ldd     kit_effect_playing
        bne     1f
        ldx     #sound_thud
        jsr     kit_effect
        ldx     MOVER_STOP,y
1       lda     STOP_SLOPE,x            ; downhill, or on the flat towards the middle
        bne     2f
        lda     MOVER_X,y
2       coma
        sta     MOVER_DX,y

; Rolls it along the floor of X, the way that MOVER_DX says.
barrel_rolls_on
        lda     MOVER_X,y
        jsr     follow_floor
        bcc     1f
        lda     STOP_X,x                ; it has drifted past the end
        sta     MOVER_X,y
        ldx     MOVER_STOP,y
        jsr     follow_floor
1       jsr     height_at
        std     MOVER_Y,y
        ldd     #barrel_at_stop
        std     MOVER_THINK,y
        ldu     #right_pictures
        lda     MOVER_DX,y
        bpl     2f
        ldu     #left_pictures
2       stu     MOVER_PICTURES,y
        ldb     barrel_speed
        jmp     head_from_ground
