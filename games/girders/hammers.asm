; The two hammers, which hang until the hero touches one.

HAMMER_TIME     equ     200             ; pairs of frames
HAMMER_WARNING  equ     50

; The one in his hand comes first, so that one just taken is not drawn twice.
draw_hammers
        bsr     .held
        ldy     #hammer_places
        bsr     .hanging
        leay    2,y
        bra     .hanging
.held   lda     hammer_time
        beq     .done
        ldb     #7                      ; how far in front of him it is
        eorb    hero_facing
        addb    hero_x
        cmpb    #WALL                   ; its head must stay on the screen
        ble     3f
        ldb     #WALL
3       cmpb    #-WALL
        bge     4f
        ldb     #-WALL
4       lda     hero_y
        adda    #9
        jsr     kit_move
        IF_PLAYING wear_hammer
        ldx     #hammer_0_draw
        lda     kit_ticks
        ldb     hammer_time
        cmpb    #HAMMER_WARNING
        bhi     1f
        bita    #2                      ; it flickers before it goes
        lbeq    kit_zero
1       bita    #8
        beq     2f
        ldx     #hammer_1_draw
        tst     hero_facing
        beq     2f
        ldx     #hammer_2_draw
2       jmp     draw_sprite
.hanging
        ldd     ,y
        beq     .done
        jsr     kit_move
        IF_PLAYING reach_for_hammer
        ldx     #hammer_0_draw
        jmp     draw_sprite
.done   rts

reach_for_hammer
        leax    ,y
        ldd     #19*256+7
        jsr     is_near
        bcc     .done
        lda     hero_y
        cmpa    ,y
        bgt     .done                   ; he is on the floor above it
        ldd     #0
        std     ,y
        lda     #HAMMER_TIME
        sta     hammer_time
        ldx     #sound_hammer
        jmp     kit_music
.done   rts

wear_hammer
        lda     kit_ticks
        lsra
        bcs     1f
        dec     hammer_time
        beq     play_theme
1       rts

drop_hammer
        tst     hammer_time
        bne     1f
        rts
1       clr     hammer_time
play_theme
        ldx     #sound_theme
        jmp     kit_music
