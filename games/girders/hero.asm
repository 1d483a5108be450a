; The hero: walking, climbing and jumping.

WALK_SPEED      equ     224             ; in 256ths
CLIMB_SPEED     equ     176
JUMP_SPEED      equ     400
GRAVITY         equ     24
LADDER_REACH    equ     5
STUB            equ     9               ; how far a broken ladder can be climbed
FATAL_FALL      equ     22
GRACE           equ     5               ; frames by which a jump may be early or late

start_hero
        ldd     start_place
        stb     hero_x
        bmi     1f
        dec     hero_facing             ; he faces the middle
1       jsr     need_ground
        stx     hero_ground
        jsr     stand_on_ground
        jmp     show_standing

steer_hero
        lda     kit_pressed
        bita    #KIT_BUTTON_2|KIT_BUTTON_3|KIT_BUTTON_4
        beq     1f
        lda     #GRACE+1
        sta     jump_wish
1       ldx     #.states
        ldb     hero_state
        jsr     [b,x]
        tst     jump_wish
        beq     2f
        dec     jump_wish
2       rts
.states fdb     walk,climb,fly

; ---- On the ground ----

walk    tst     jump_wish
        lbne    jump
        ldb     kit_held
        andb    #KIT_UP|KIT_DOWN
        beq     1f
        jsr     find_ladder
        lbeq    mount
1       jsr     step_sideways
        beq     show_standing
        ldx     hero_ground
        lda     hero_x
        jsr     height_at
        tfr     d,u
        adda    #3
        cmpa    hero_y
        blt     .off
        stu     hero_y
        ldb     hero_x
        andb    #4
        lsrb
        bsr     show_hero
        ldx     #sound_step
        bra     tread
.off    lda     #GRACE
        sta     jump_grace
        clra
        clrb
        jmp     take_off

show_standing
        ldb     #HERO_STAND

; Shows picture B of those that face one way or the other.
show_hero
        ldx     #hero_table
        tst     hero_facing
        beq     1f
        ldx     #hero_h_table
1       ldx     b,x
        stx     hero_picture
        rts

; Plays the sound at X as a footfall, unless something else is to be heard.
tread   lda     kit_ticks
        bita    #7
        bne     1f
        ldd     kit_effect_playing
        lbeq    kit_effect
1       rts

stand_on_ground
        ldx     hero_ground
        lda     hero_x
        jsr     height_at
        std     hero_y
        clr     hero_state
        rts

; Follows the stick, on the ground or over it. Z is set if he has not moved.
step_sideways
        ldb     kit_held
        andb    #KIT_LEFT|KIT_RIGHT
        beq     .done
        cmpb    #KIT_LEFT
        bne     1f
        ldd     #-WALK_SPEED
        bra     2f
1       ldd     #WALK_SPEED
2       sta     hero_facing
        addd    hero_x
        cmpa    #WALL
        bgt     .stay
        cmpa    #-WALL
        blt     .stay
        tfr     d,u
        ldx     hero_ground
        jsr     follow_floor
        bcc     .go
        ldy     STOP_LINK,x             ; past the floor's end, but never out over nothing
        beq     .done
        lda     hero_y
        inca
        suba    STOP_Y,x
        cmpa    #FATAL_FALL
        bhs     3f                      ; that was a floor far below him
        ldx     STOP_ACROSS,x
        stx     hero_ledges+2
        ldx     hero_ground
        stx     hero_ledges
3       leax    ,y
.go     stx     hero_ground
        stu     hero_x
        andcc   #$FB
.done   rts
.stay   clra
        rts

; ---- On a ladder ----

; Looks within reach for a ladder that goes the way of B, which is KIT_UP or KIT_DOWN. Z is set if X is one.
find_ladder
        ldx     hero_ground
        lda     hero_x
        suba    #LADDER_REACH
        pshs    b
        jsr     follow_floor
        ldb     #FOOT
        tst     ,s+
        bmi     1f
        ldb     #HEAD
1       pshs    d
.stop   lda     STOP_X,x
        suba    ,s
        blt     .next
        cmpa    #2*LADDER_REACH
        bhi     .done
        lda     STOP_KIND,x
        cmpa    #FOOT|BROKEN
        bne     2f
        lda     #FOOT
2       cmpa    1,s
        beq     .done
.next   lda     STOP_KIND,x
        leax    STOP,x
        cmpa    #RIGHT_END
        bne     .stop
        tsta
.done   puls    d,pc

mount   ldd     STOP_Y,x
        std     hero_y
        lda     STOP_X,x
        ldb     #$80
        std     hero_x
        lda     STOP_KIND,x
        bita    #FOOT
        bne     1f
        ldx     STOP_LINK,x
1       stx     hero_ground
        lda     #CLIMBING
        sta     hero_state
        jsr     drop_hammer             ; he needs both hands

climb   ldx     hero_ground
        ldu     STOP_LINK,x
        lda     kit_held
        bmi     .up
        bita    #KIT_DOWN
        beq     .sideways
        ldd     hero_y
        subd    #CLIMB_SPEED
        cmpd    STOP_Y,x
        bgt     .move
.leave  stx     hero_ground
        jsr     stand_on_ground
        jmp     show_standing
.up     ldd     hero_y
        addd    #CLIMB_SPEED
        cmpd    STOP_Y,u
        bge     .top
        tfr     d,y
        suba    STOP_Y,x
        ldb     STOP_KIND,x
        bitb    #BROKEN
        beq     1f
        cmpa    #STUB
        bge     .done
1       tfr     y,d
.move   std     hero_y
        ldx     #climber_draw
        bita    #4
        beq     2f
        ldx     #climber_h_draw
2       stx     hero_picture
        ldx     #sound_rung
        jmp     tread
.sideways                               ; within a rung of either end, he can step off
        bita    #KIT_LEFT|KIT_RIGHT
        beq     .done
        lda     hero_y
        suba    #4
        cmpa    STOP_Y,x
        ble     .leave
        adda    #8
        cmpa    STOP_Y,u
        blt     .done
.top    leax    ,u
        bra     .leave
.done   rts

; ---- In the air ----

jump    clr     jump_wish
        clr     jump_grace
        inc     jumps
        ldx     #sound_jump
        jsr     kit_effect
        ldd     #JUMP_SPEED
take_off
        std     hero_dy
        lda     hero_y
        sta     hero_takeoff
        lda     #FLYING
        sta     hero_state
        ldb     #HERO_JUMP
        jmp     show_hero

fly     tst     jump_grace
        beq     1f
        dec     jump_grace
        tst     jump_wish
        bne     jump
1       jsr     step_sideways
        ldb     #HERO_JUMP
        jsr     show_hero
        ldx     hero_ground
        lda     hero_x
        jsr     height_at
        pshs    a
        ldx     hero_ledges
        bsr     try_ledge
        ldx     hero_ledges+2
        bsr     try_ledge
        ldd     hero_dy
        subd    #GRAVITY
        std     hero_dy
        addd    hero_y
        bvs     .land                   ; through the bottom of the screen
        std     hero_y
        tst     hero_dy
        bpl     .done
        cmpa    ,s
        bgt     .done
.land   jsr     stand_on_ground
        ldd     #0
        std     hero_ledges
        std     hero_ledges+2
        lda     hero_takeoff
        suba    #FATAL_FALL
        bvs     .done
        cmpa    hero_y
        ble     .done
        lda     #FALLEN
        sta     outcome
.done   puls    a,pc

; Takes the floor at X, if any, as his ground if it is under his feet and above the one whose height the
; caller has pushed.
try_ledge
        beq     .done
        lda     hero_x
        jsr     follow_floor
        bcs     .done
        jsr     height_at
        cmpa    2,s
        ble     .done
        ldb     hero_y
        addb    #4                      ; he scrambles up this much
        pshs    b
        cmpa    ,s+
        bgt     .done
        sta     2,s
        stx     hero_ground
.done   rts

; He is drawn where he is now, so the move to him has time for the things that he can touch.
draw_hero
        lda     hero_y
        ldb     hero_x
        jsr     kit_move
        IF_PLAYING meet_others
        ldx     hero_picture
        jmp     draw_sprite

meet_others
        ldx     #brute_place
        ldd     #34*256+15
        bsr     is_near
        bcc     1f
        lda     hero_y
        adda    #2
        cmpa    brute_place
        blt     1f
        lda     #SEIZED
        sta     outcome
1       lda     hero_state
        bne     2f
        ldx     #cat_place
        ldd     #4*256+17
        bsr     is_near
        bcc     2f
        lda     #RESCUED
        sta     outcome
2       rts

; The carry is set if the hero is less than A above or below the place at X, and less than B to its side.
is_near
        pshs    d
        ldb     hero_x
        subb    1,x
        bge     1f
        negb
1       cmpb    1,s
        bhs     .done
        lda     hero_y
        suba    ,x
        bge     2f
        nega
2       cmpa    ,s
.done   puls    d,pc
