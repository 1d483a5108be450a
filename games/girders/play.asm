; A turn: from the hero's start to a rescue or a death.

FIRST_BONUS     equ     $60
HEAD_START      equ     500             ; frames, at most

start_turn
        jsr     kit_hush
        jsr     load_level
        jsr     start_hero
        jsr     start_brute
        lda     #FIRST_BONUS
        sta     bonus
        lda     furnace_pause
        sta     furnace_time

; The brute has been at it for a while: barrels are already on their way down, but none is near the hero.
        ldx     #HEAD_START
.frame  pshs    x
        jsr     work_brute
        clr     arrivals
        ldy     #barrels
.barrel ldx     MOVER_STEP,y
        beq     .next
        jsr     ,x
        lda     start_place
        adda    #90
        cmpa    MOVER_Y,y
        bge     .done
.next   leay    MOVER,y
        cmpy    #flames
        blo     .barrel
        puls    x
        leax    -1,x
        bne     .frame
        rts
.done   puls    x,pc

play_turn
        jsr     play_theme
.play   lda     #PLAY_SCREEN
        sta     screen
1       jsr     kit_begin_frame
        jsr     steer_hero
        clr     arrivals
        lda     kit_ticks
        lsra
        anda    #6
        sta     phase
        jsr     kit_zero
        bsr     draw_world
        tst     outcome
        bne     .done
        lda     kit_pressed
        bita    #KIT_BUTTON_1
        beq     1b

        lda     #PAUSE_SCREEN
        sta     screen
        jsr     kit_hush
2       jsr     kit_frame
        bsr     draw_stage
        ldx     #paused_text
        jsr     print
        lda     kit_pressed
        bita    #KIT_BUTTONS
        beq     2b
        tst     hammer_time
        beq     play_turn
        ldx     #sound_hammer
        jsr     kit_music
        bra     .play
.done   rts

; The scaffold comes first, so that the beam reaches it from the same place in every frame.
draw_stage
        jsr     [scaffold]
        jsr     draw_status
        jsr     draw_brute
        jsr     draw_cat
        jmp     draw_hero

draw_world
        bsr     draw_stage
        jsr     draw_hammers
        jsr     draw_movers
        jmp     draw_call

brighten
        ldb     #127
        jmp     kit_brightness

paused_text
        KIT_TEXT 20,-62,128,"PAUSED"
        fcb     0
