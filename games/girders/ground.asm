; Floors. A piece of ground is known by the stop at its left.

; D = the height at x = A of the ground at X. Keeps X, Y and U.
height_at
        suba    STOP_X,x
        ldb     STOP_SLOPE,x
        bmi     .down
        mul
        addd    STOP_Y,x
        rts
.down   negb
        mul
        coma
        comb
        addd    STOP_Y,x
        rts

; Moves X along its floor to the ground at x = A. If the floor ends first, X is that end and the carry is
; set. Keeps A, Y and U.
follow_floor
        cmpa    STOP_X,x
        bge     .right
        ldb     STOP_KIND,x
        lsrb                            ; LEFT_END
        bcs     .done
        leax    -STOP,x
        bra     follow_floor
.right  cmpa    STOP+STOP_X,x
        ble     .found
        leax    STOP,x
        ldb     STOP_KIND,x
        cmpb    #RIGHT_END
        bne     .right
        comb
.done   rts
.found  clrb
        rts

; X = the highest ground at x = B that is not more than 2 above y = A, or 0 with Z set. It is slow.
; Keeps Y.
find_ground
.best   equ     0
.limit  equ     1
.x      equ     2
        adda    #2
        pshs    d
        lda     #-128
        pshs    a
        ldu     #0
        ldx     #stops
.stop   lda     STOP_KIND,x
        cmpa    #RIGHT_END
        beq     .next
        lda     .x,s
        cmpa    STOP_X,x
        blt     .next
        cmpa    STOP+STOP_X,x
        bgt     .next
        bsr     height_at
        cmpa    .limit,s
        bgt     .next
        cmpa    .best,s
        blt     .next
        sta     .best,s
        leau    ,x
.next   leax    STOP,x
        cmpx    stops_end
        blo     .stop
        leax    ,u
        leas    3,s
        rts
