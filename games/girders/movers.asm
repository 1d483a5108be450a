; What barrels and flames share. Y is the mover throughout.
;
; Each takes its step while the beam is on its way to it, which would otherwise be time spent waiting.

draw_movers
        ldy     #movers
.mover  ldx     MOVER_STEP,y
        beq     .next
        lda     MOVER_Y,y
        ldb     MOVER_X,y
        jsr     kit_move
        lda     screen
        cmpa    #PLAY_SCREEN
        bne     .draw
        jsr     [MOVER_STEP,y]
        lda     MOVER_X,y
        suba    hero_x
        adda    #HAMMER_REACH
        cmpa    #2*HAMMER_REACH
        bhi     .draw
        bsr     meet_hero
.draw   ldx     MOVER_PICTURES,y
        ldb     phase
        ldx     b,x
        jsr     draw_sprite
.next   leay    MOVER,y
        cmpy    #movers_end
        blo     .mover
        rts

; ---- Near the hero ----

HAMMER_REACH    equ     20
TOUCH           equ     5               ; to either side
HEIGHT          equ     7               ; a mover's, as far as it hurts
HERO_HEIGHT     equ     13

; A is how far the mover is to his right, plus HAMMER_REACH.
meet_hero
        ldb     hero_y
        subb    MOVER_Y,y               ; how far he is above it
        bvs     .done
        cmpb    #-HERO_HEIGHT-8
        blt     .done
        cmpb    #21
        bge     .done
        ldx     MOVER_THINK,y
        beq     .done                   ; it is harmless
        suba    #HAMMER_REACH
        tst     hammer_time
        beq     .unarmed
        cmpb    #HEIGHT+8
        bge     .unarmed
        pshs    a
        eora    hero_facing
        cmpa    #-TOUCH+2
        puls    a
        bge     smash
.unarmed
        adda    #TOUCH
        cmpa    #2*TOUCH
        bhi     .done
        cmpb    #-HERO_HEIGHT
        ble     .done
        cmpb    #HEIGHT
        bge     .above
        lda     #STRUCK
        cmpy    #flames
        blo     1f
        lda     #BURNT
1       sta     outcome
.done   rts
.above  suba    #TOUCH-2
        cmpa    #4
        bhi     .done
        lda     hero_state
        cmpa    #FLYING
        bne     .done
        lda     jumps
        cmpa    MOVER_JUMPED,y
        beq     .done
        sta     MOVER_JUMPED,y
        ldx     #sound_clear
        lda     #1
        bra     reward

smash   ldd     #fade
        std     MOVER_STEP,y
        ldd     #0
        std     MOVER_THINK,y
        ldd     #burst_pictures
        std     MOVER_PICTURES,y
        lda     #20
        sta     MOVER_GOAL,y
        ldx     #sound_smash
        lda     #3
        cmpy    #flames
        blo     reward
        lda     #5

; Scores A tens, shows them over the mover, and plays the sound at X.
reward  pshs    a
        ora     #'0'
        ldb     #'0'
        std     popup_text
        lda     MOVER_Y,y
        adda    #20
        ldb     MOVER_X,y
        subb    #5
        cmpb    #90                     ; further right, two letters would break the rule on ramp error
        ble     1f
        ldb     #90
1       std     popup_place
        lda     #40
        sta     popup_time
        jsr     kit_effect
        puls    a
        jmp     add_score

; ---- Steps ----

fade    dec     MOVER_GOAL,y
        bne     stay
remove  clr     MOVER_STEP,y
        clr     MOVER_STEP+1,y
stay    rts

STEP_ALONG macro
        ldd     MOVER_Y,y
        addd    MOVER_DY,y
        std     MOVER_Y,y
        ldd     MOVER_X,y
        addd    MOVER_DX,y
        std     MOVER_X,y
        cmpa    MOVER_GOAL,y
        endm

step_right
        STEP_ALONG
        bge     arrive
        rts

step_left
        STEP_ALONG
        ble     arrive
        rts

step_up ldd     MOVER_Y,y
        addd    MOVER_DY,y
        std     MOVER_Y,y
        cmpa    MOVER_GOAL,y
        bge     arrive
        rts

step_falling
        ldd     MOVER_X,y
        addd    MOVER_DX,y
        std     MOVER_X,y
        ldd     MOVER_DY,y
        subd    #GRAVITY
        std     MOVER_DY,y
step_down
        ldd     MOVER_Y,y
        addd    MOVER_DY,y
        bvs     1f
        std     MOVER_Y,y
        cmpa    MOVER_GOAL,y
        bgt     stay
1       lda     MOVER_GOAL,y
        sta     MOVER_Y,y

; One mover thinks in a frame, which bounds the worst. A second takes another step first, and any more wait.
arrive  ldx     MOVER_STOP,y
        lda     arrivals
        inc     arrivals
        cmpa    #1
        bhs     1f
        jmp     [MOVER_THINK,y]
1       beq     2f
        ldd     #arrive
        std     MOVER_STEP,y
2       rts

; ---- Setting off ----

; Puts the mover at the height of the stop at X, and gives the stop's kind in A.
settle  ldd     STOP_Y,x
        std     MOVER_Y,y
        lda     STOP_KIND,x
        rts

; Sends it along the floor to the stop at X: to the right if A is positive, at B 128ths of a unit a frame.
head_along
        stx     MOVER_STOP,y
        pshs    d
        lda     STOP_X,x
        sta     MOVER_GOAL,y
        lda     STOP_SLOPE,x
        bpl     1f
        nega
1       asla
        mul
        adca    #0
        tfr     a,b
        lda     STOP_SLOPE,x
        eora    ,s
        bpl     2f
        negb
        beq     2f
        lda     #-1
        bra     3f
2       clra
3       std     MOVER_DY,y
        ldx     #step_right
        clra
        ldb     1,s
        aslb
        rola
        tst     ,s++
        bpl     4f
        ldx     #step_left
        coma
        comb
4       std     MOVER_DX,y
        stx     MOVER_STEP,y
        rts

; The same from the stop at X to its neighbour.
head_from_stop
        tsta
        bpl     head_from_ground
        leax    -STOP,x
        bra     head_along

; The same from somewhere on the ground at X.
head_from_ground
        tsta
        bmi     head_along
        leax    STOP,x
        bra     head_along

; Sends it up or down the ladder at X, at D 256ths of a unit a frame.
take_ladder
        std     MOVER_DY,y
        ldu     #step_up
        tsta
        bpl     1f
        ldu     #step_down
1       stu     MOVER_STEP,y
        lda     STOP_X,x
        sta     MOVER_X,y
        ldx     STOP_LINK,x
        stx     MOVER_STOP,y
        lda     STOP_Y,x
        sta     MOVER_GOAL,y
        rts

; For the end of a floor at X: U = the ground past it, or 0. The carry is set if that joins on.
look_past_end
        ldu     STOP_LINK,x
        beq     .apart
        exg     x,u
        lda     STOP_X,u
        inca
        ldb     STOP_KIND,u
        lsrb
        bcc     1f
        suba    #2
1       jsr     height_at
        exg     x,u
        sta     MOVER_GOAL,y
        adda    #3
        cmpa    STOP_Y,x
        blt     .apart
        comb
        rts
.apart  clrb
        rts

; Y = the first free one of B movers from Y on, and Z is set if there is one.
find_free_mover
        ldx     MOVER_STEP,y
        beq     1f
        leay    MOVER,y
        decb
        bne     find_free_mover
        incb
1       rts
