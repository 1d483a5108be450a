; Flames come out of the furnace and make for the hero.

SAME_FLOOR      equ     16

tend_furnace
        lda     kit_ticks
        lsra
        bcs     .done
        dec     furnace_time
        bne     .done
        inc     furnace_time
        ldx     #furnace_place          ; never in his face
        ldd     #30*256+30
        jsr     is_near
        bcs     .done
        lda     furnace_pause
        sta     furnace_time
        ldy     #flames
        ldb     most_flames
        jsr     find_free_mover
        bne     .done
        ldx     furnace_stop
        stx     MOVER_STOP,y
        ldd     STOP_X,x
        sta     MOVER_X,y
        stb     MOVER_Y,y
        coma
        sta     MOVER_DX,y
        ldd     #flame_at_stop
        std     MOVER_THINK,y
        ldd     #arrive
        std     MOVER_STEP,y
        ldd     #flame_pictures
        std     MOVER_PICTURES,y
        ldx     #sound_ignite
        jmp     kit_effect
.done   rts

; Three times in four it does what brings it nearer. Otherwise it goes on as it was.
flame_at_stop
        jsr     settle
        bita    #LEFT_END|RIGHT_END
        bne     .end
        jsr     kit_random
        cmpa    #64
        blo     .onward
        ldb     STOP_KIND,x
        lda     hero_y
        suba    MOVER_Y,y
        blt     .below
        cmpa    #SAME_FLOOR
        blo     .chase
        cmpb    #FOOT
        bne     .onward
        clra
        ldb     flame_speed
        aslb
        jmp     take_ladder
.below  cmpa    #-SAME_FLOOR
        bhs     .chase
        cmpb    #HEAD
        bne     .onward
        lda     #-1
        ldb     flame_speed
        aslb
        negb
        jmp     take_ladder
.chase  clra
        ldb     hero_x
        cmpb    MOVER_X,y
        bge     .go
        deca
        bra     .go
.end    jsr     look_past_end
        bcs     .cross
        ldu     STOP_ACROSS,x           ; it floats over a gap that the hero could jump
        beq     .turn
        lda     STOP_Y,x
        suba    STOP_Y,u
        adda    #SAME_FLOOR
        cmpa    #2*SAME_FLOOR
        bhs     .turn
.cross  leax    ,u
        lda     MOVER_DX,y
        ldb     flame_speed
        jmp     head_from_ground
.turn   com     MOVER_DX,y
.onward lda     MOVER_DX,y
.go     ldb     flame_speed
        jmp     head_from_stop
