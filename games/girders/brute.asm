; The brute, who throws barrels, and the cat, who calls for help.

SHAKING        equ     0               ; brute_pose: offsets in arms_table
LIFTING         equ     4
THROWING_LEFT   equ     6
THROWING_RIGHT  equ     8
THROW_SPEED     equ     224             ; in 256ths
THROW_RISE      equ     176
THROW_ROOM      equ     40              ; he never throws at a wall this near

start_brute
        ldd     brute_place
        jsr     need_ground
        stx     brute_ground
        ldd     #lift_barrel
        std     brute_next
        lda     #20
        sta     brute_time
        rts

; His body and his arms are two sprites, so that the poses share the one body.
draw_brute
        ldd     brute_place
        jsr     kit_move
        IF_PLAYING work_brute
        ldx     #brute_draw
        jsr     draw_sprite
        ldd     brute_place
        jsr     kit_move
        IF_PLAYING tend_furnace
        ldb     brute_pose
        bne     1f
        ldb     kit_ticks
        andb    #16
        lsrb
        lsrb
        lsrb
1       ldx     #arms_table
        ldx     b,x
        jmp     draw_sprite

work_brute
        dec     brute_time
        bne     1f
        jmp     [brute_next]
1       rts

lift_barrel
        inc     brute_time
        ldy     #barrels
        ldb     #BARRELS
        jsr     find_free_mover
        beq     1f
        rts
1       sty     brute_barrel
        ldd     brute_place
        adda    #40
        sta     MOVER_Y,y
        stb     MOVER_X,y
        ldd     #stay
        std     MOVER_STEP,y
        ldd     #0
        std     MOVER_THINK,y
        ldd     #side_pictures
        std     MOVER_PICTURES,y
        ldx     #throw_barrel
        ldd     #30*256+LIFTING
        bra     strike_pose

throw_barrel
        ldy     brute_barrel
        ldx     brute_ground
        stx     MOVER_STOP,y
        lda     brute_place
        sta     MOVER_GOAL,y
        ldd     #barrel_rolls_on
        std     MOVER_THINK,y
        jsr     kit_random              ; to either side, unless a wall is near
        ldb     brute_place+1
        addb    #WALL-THROW_ROOM
        cmpb    #2*(WALL-THROW_ROOM)
        bls     1f
        lda     brute_place+1
1       ldx     #THROW_SPEED
        ldb     #THROWING_RIGHT
        tsta
        bmi     2f
        ldx     #-THROW_SPEED
        ldb     #THROWING_LEFT
2       pshs    b
        tfr     x,d
        ldx     #THROW_RISE
        jsr     drop_barrel
        ldx     #rage
        lda     #20
        puls    b
        bra     strike_pose

rage    jsr     kit_random
        anda    #31
        adda    throw_pause
        ldb     #SHAKING
        ldx     #lift_barrel

; Holds pose B for A frames, and then runs X.
strike_pose
        sta     brute_time
        stb     brute_pose
        stx     brute_next
        rts

draw_cat
        ldd     cat_place
        jsr     kit_move
        IF_PLAYING run_down_bonus
        ldx     #cat_0_draw
        lda     kit_ticks
        bita    #16
        beq     1f
        ldx     #cat_1_draw
1       jmp     draw_sprite

; The cat's call and the points just scored take turns, so that a frame never has both.
draw_call
        lda     screen
        cmpa    #PLAY_SCREEN
        bne     .done
        tst     popup_time
        beq     .help
        dec     popup_time
        ldd     popup_place
        jsr     kit_move
        ldx     #popup_text
        ldd     #KIT_SMALL*256+2
        jmp     kit_letters
.help   lda     kit_ticks
        bita    #64
        bne     .done
        ldd     cat_place
        adda    #21
        jsr     kit_move
        ldx     #help_draw
        jmp     draw_sprite
.done   rts
