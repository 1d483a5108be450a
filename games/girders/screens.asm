; The course of a game, and the screens between turns.

main    jsr     show_title
        ldd     #0
        std     score
        lda     #3
        sta     lives
        lda     first_level
        sta     level
.level  jsr     start_turn
        jsr     show_level
.turn   jsr     play_turn
        lda     outcome
        cmpa    #RESCUED
        beq     .rescued
        jsr     show_death
        dec     lives
        beq     .over
        jsr     start_turn
        bra     .turn
.rescued
        jsr     show_rescue
        jsr     layout_of_level
        cmpb    #LAYOUTS-1
        bne     1f
        jsr     show_ending
1       lda     level
        cmpa    #LEVELS-1
        beq     .over
        inc     level
        bra     .level
.over   jsr     show_game_over
        bra     main

; Begins screen A, with the tune at X.
begin_screen
        sta     screen
        clr     screen_time
        jmp     kit_music

; Starts a frame, and gives in A how many the screen has had, up to 255.
next_frame
        jsr     kit_frame
        inc     screen_time
        bne     1f
        dec     screen_time
1       lda     screen_time
        rts

print   jsr     brighten
        jmp     kit_print

; Draws the sprite X at A = y, B = x.
draw_at pshs    x
        jsr     kit_move
        puls    x
        jmp     draw_sprite

; Prints the score at X from the far place in D.
print_score
        pshs    b
        tfr     a,b
        lda     #20
        pshs    d
        ldd     ,x
        jsr     spell_score
        jsr     trim_score
        lda     2,s
        jsr     kit_print_line
        leas    3,s
        rts

; Prints the level's number, where A is the level, at size B from the far place in X.
print_level
        adda    #'1'
        sta     text
        pshs    b
        tfr     x,d
        jsr     kit_move_far
        puls    a
        ldb     #1
        ldx     #text
        jmp     kit_letters

; ---- The title: a barrel rolls along a girder, and the hero hops over it ----

show_title
        lda     #TITLE_SCREEN
        ldx     #sound_title
        bsr     begin_screen
        clr     brute_pose
.frame  jsr     next_frame
        jsr     kit_random              ; so that the game depends on when it is started
        jsr     logo_draw
        jsr     beam_draw
        jsr     brighten
        ldd     #0*256+(-92&$FF)
        std     brute_place
        ldd     #0*256+100
        std     cat_place
        jsr     draw_brute
        jsr     draw_cat
        bsr     .act
        ldx     #.words
        jsr     print
        lda     kit_ticks
        cmpa    #176                    ; the invitation takes turns with the best score
        bhs     1f
        jsr     kit_print
        bra     .level
1       ldx     #.best
        jsr     kit_print
        KIT_FAR 6,-84
        ldx     #best
        jsr     print_score
.level  KIT_FAR 24,-44
        tfr     d,x
        lda     first_level
        ldb     #20
        jsr     print_level

        ldb     first_level
        lda     kit_pressed
        bita    #KIT_RIGHT|KIT_UP
        beq     2f
        incb
2       bita    #KIT_LEFT|KIT_DOWN
        beq     3f
        decb
3       cmpb    #LEVELS
        bhs     4f
        stb     first_level
4       bita    #KIT_BUTTONS
        lbeq    .frame
        rts

.act    ldb     kit_ticks
        andb    #127
        subb    #64
        pshs    b
        lsrb
        andb    #6
        ldx     #right_pictures
        ldx     b,x
        clra
        ldb     ,s
        jsr     draw_at
        ldx     #hero_h_0_draw
        puls    b
        clra
        subb    #4                      ; he is in the air while it is from 4 to 36
        cmpb    #32
        bhi     1f
        lda     #32
        pshs    b
        suba    ,s+
        mul
        lda     #14
        subb    #1
        adcb    #0
        mul
        ldx     #hero_h_2_draw
1       ldb     #20
        jmp     draw_at

.words  KIT_TEXT 20,0,-44,"< LEVEL   >"
        fcb     0
        KIT_TEXT 20,0,-84,"PRESS A BUTTON"
        fcb     0
.best   KIT_TEXT 20,-22,-84,"BEST"
        fcb     0

; ---- Before and after a turn ----

show_level
        lda     #LEVEL_SCREEN
        ldx     #sound_level
        jsr     begin_screen
1       jsr     next_frame
        jsr     spell_own_score
        jsr     draw_status
        ldx     #.words
        jsr     print
        ldx     layout_name
        jsr     kit_print
        KIT_FAR 46,56
        tfr     d,x
        lda     level
        ldb     #36
        jsr     print_level
        ldb     screen_time             ; the hero runs across
        lsrb
        andb    #2
        ldx     #hero_table
        ldx     b,x
        ldb     screen_time
        subb    #45
        lda     #-50
        jsr     draw_at
        lda     screen_time
        cmpa    #90
        blo     1b
        rts
.words  KIT_TEXT 36,-14,56,"LEVEL"
        fcb     0

; Everything stops so that the cause can be seen. Then he spins, and lies flat.
show_death
        lda     #DEATH_SCREEN
        ldx     #sound_death
        jsr     begin_screen
        clr     hammer_time
1       jsr     next_frame
        clrb
        cmpa    #35
        blo     2f
        ldb     #POSE_FLAT
        cmpa    #99
        bhs     2f
        tfr     a,b
        lsrb
        andb    #6
2       ldx     #poses_table
        ldx     b,x
        stx     hero_picture
        cmpa    #35
        bhs     3f
        jsr     draw_world
        bra     1b
3       jsr     draw_stage
        lda     screen_time
        cmpa    #150
        blo     1b
        rts

; A heart beats between the two, and the bonus runs into the score.
show_rescue
        lda     #RESCUE_SCREEN
        ldx     #sound_rescue
        jsr     begin_screen
        ldx     #poses_table+POSE_CHEER
        ldx     ,x
        stx     hero_picture
        clr     brute_pose
.frame  jsr     next_frame
        cmpa    #130
        blo     1f
        tst     bonus
        beq     1f
        lsra
        bcc     1f
        lda     #129                    ; the clock stands while it counts
        sta     screen_time
        ldx     #sound_count
        jsr     kit_effect
        jsr     spend_bonus
        lda     #1
        jsr     add_score
1       jsr     draw_stage
        ldb     hero_x
        subb    cat_place+1
        asrb
        addb    cat_place+1
        lda     cat_place
        adda    #20
        bsr     draw_heart
        lda     screen_time
        cmpa    #180
        blo     .frame
        rts

draw_heart
        ldx     #heart_0_draw
        pshs    a
        lda     kit_ticks
        bita    #8
        puls    a
        beq     1f
        ldx     #heart_1_draw
1       jmp     draw_at

; The brute comes down from the top, and lands in two pieces.
show_ending
        lda     #ENDING_SCREEN
        ldx     #sound_tumble
        jsr     begin_screen
.fall   jsr     next_frame
        jsr     brighten
        lda     screen_time
        tfr     a,b
        mul                             ; he falls t * t / 64
        aslb
        rola
        aslb
        rola
        nega
        adda    #100
        ldb     #-70
        std     brute_place
        jsr     draw_brute
        bsr     .stage
        lda     screen_time
        cmpa    #80
        blo     .fall
        lda     #ENDING_SCREEN
        ldx     #sound_ending
        jsr     begin_screen
.rest   jsr     next_frame
        ldd     #0*256+(-70&$FF)
        ldx     #wreck_draw
        jsr     draw_at
        bsr     .stage
        ldd     #24*256+60
        bsr     draw_heart
        ldx     #.words
        jsr     print
        ldd     kit_channels+KIT_NEXT
        bne     .rest
        rts
.stage  jsr     beam_draw
        jsr     brighten
        ldd     #0*256+70
        std     cat_place
        jsr     draw_cat
        ldd     #0*256+50
        ldx     hero_picture
        jmp     draw_at
.words  KIT_TEXT 30,0,100,"CRASH!"
        KIT_TEXT 22,0,-44,"THE CAT IS SAFE"
        fcb     0

show_game_over
        ldd     score
        cmpd    best
        bls     1f
        std     best
1       ldx     #sound_game_over
        tst     lives
        beq     2f
        ldx     #sound_title
2       lda     #GAME_OVER_SCREEN
        jsr     begin_screen
.frame  jsr     next_frame
        ldx     #.lost
        tst     lives
        beq     3f
        ldx     #.won
3       jsr     print
        ldx     #.words
        jsr     kit_print
        KIT_FAR 8,-30
        ldx     #score
        jsr     print_score
        KIT_FAR 8,-52
        ldx     #best
        jsr     print_score
        ldd     #0
        ldx     hero_picture
        jsr     draw_at
        lda     screen_time
        cmpa    #50                     ; a late jump does not skip it
        blo     .frame
        inca
        beq     .done
        lda     kit_pressed
        bita    #KIT_BUTTONS
        beq     .frame
.done   rts
.lost   KIT_TEXT 40,0,70,"GAME OVER"
        fcb     0
.won    KIT_TEXT 40,0,70,"YOU WIN!"
        fcb     0
.words  KIT_TEXT 20,-26,-30,"SCORE"
        KIT_TEXT 20,-21,-52,"BEST"
        fcb     0
