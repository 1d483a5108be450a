; The score, the bonus, the lives and the level.

STATUS_Y        equ     148
BONUS_FRAMES    equ     80              ; to lose one
HURRY           equ     $10

; Adds A tens, in BCD. Keeps Y.
add_score
        adda    score+1
        daa
        sta     score+1
        bcc     .done
        lda     score
        inca
        cmpa    #10
        blo     1f
        lda     #$99                    ; it goes no higher than 9990
        sta     score+1
        rts
1       sta     score
        bita    #1                      ; a life for each two thousand
        bne     .done
        lda     lives
        cmpa    #9
        beq     .done
        inc     lives
        ldx     #sound_extra_life
        jmp     kit_effect
.done   rts

; Takes one off the bonus, and gives what is left in A.
spend_bonus
        lda     bonus
        adda    #$99
        daa
        sta     bonus
        rts

run_down_bonus
        inc     bonus_time
        lda     bonus_time
        cmpa    #BONUS_FRAMES
        blo     .done
        clr     bonus_time
        bsr     spend_bonus
        beq     .out
        cmpa    #HURRY
        bhi     .done
        ldx     #sound_hurry
        jmp     kit_effect
.out    lda     #TIMED_OUT
        sta     outcome
.done   rts

; Each scaffold calls this inside one of its long ramps, so it must take the 51 cycles that blitsmith.ini says.
spell_own_score
        ldd     score

; Spells the score in D as four digits, from text+1 on.
spell_score
        ora     #'0'
        sta     text+1
        tfr     b,a
        lsra
        lsra
        lsra
        lsra
        andb    #$0F
        addd    #'0'*256+'0'
        std     text+2
        lda     #'0'
        sta     text+4
        rts

; Gives that text in X and its length in B, with no leading zeros.
trim_score
        lda     #'0'
        ldb     #4
        ldx     #text+1
1       cmpa    ,x
        bne     2f
        leax    1,x
        decb
        cmpb    #1
        bne     1b
2       rts

; The score has just been spelt. Each other number is spelt during the move to it.
draw_status
        jsr     brighten                ; for the figures too
        KIT_FAR -118,STATUS_Y
        jsr     kit_move_far
        bsr     trim_score
        bsr     .small
        KIT_FAR -5,STATUS_Y
        jsr     kit_move_far
        ldx     #bonus
        ldb     #1
        ldu     #text
        jsr     kit_digits
        bsr     .two
        KIT_FAR 78,STATUS_Y
        jsr     kit_move_far
        lda     #'#'                    ; a heart
        ldb     lives
        bsr     .pair
        KIT_FAR 106,STATUS_Y
        jsr     kit_move_far
        lda     #'L'
        ldb     level
        incb
.pair   addb    #'0'
        std     text
.two    ldx     #text
        ldb     #2
.small  lda     #KIT_SMALL
        jmp     kit_letters
