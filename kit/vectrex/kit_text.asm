; Text in strokes, at the brightness last set. kit_font.asm has the letters.

; Prints the KIT_TEXT lines from X on, up to a 0, and leaves X after that. Two letters are drawn between
; zeros, which keeps any text within the beam rules.
kit_print
        lda     ,x+                     ; the size
        beq     .done
        ldb     ,x+                     ; y
        pshs    d
        ldd     ,x++                    ; x, and the length
        bsr     kit_print_line
        leas    2,s
        bra     kit_print
.done   rts

; Prints B characters from X, which is left after them. A is x, and the caller has pushed the size and y.
kit_print_line
.left   equ     2
.size   equ     5
.y      equ     6
        pshs    b
        clrb
        pshs    d
.pair   ldb     ,x
        cmpb    #' '
        bne     .letters
        leax    1,x
        ldb     #1
        bra     .advance
.letters
        pshs    x
        lda     2+.y,s
        ldb     2,s
        jsr     kit_move_far
        puls    x
        ldb     .left,s
        cmpb    #2
        blo     1f
        ldb     #2
1       pshs    b
        lda     1+.size,s
        bsr     kit_letters
        puls    b
.advance
        pshs    b
        lda     1+.size,s
        mul
        lda     #(KIT_ADVANCE*256+KIT_FAR_CYCLES/2)/KIT_FAR_CYCLES
        mul
        addd    1,s
        std     1,s
        lda     1+.left,s
        suba    ,s+
        sta     .left,s
        bne     .pair
        leas    3,s
        rts

; Takes the character at X, and gives its first record: A = y, B = for KIT_BEAM, and X = "close the multiplexer"
; and x. U is the next record. Z is set if this one is the last.
KIT_FETCH       macro
        ldb     ,x+
        stx     1,s
        aslb
        ldx     #kit_font-2*' '
        abx
        ldu     ,x
        pulu    d,x
        tstb
        endm

; Draws B characters from X at size A, with their top left corner where the move under way ends. X is left
; after them. It never zeroes between them, so it is for short numbers: see docs/kit-vectrex.md.
kit_letters
        pshs    b,x
        ldy     #.stroke                ; at the smallest size, the loop itself is wait enough
        suba    #2
        cmpa    #KIT_SMALL-2
        beq     1f
        ldy     #.wait
1       sta     KIT_SCALE               ; only the next ramp takes it
        KIT_FETCH
        beq     .last
.wait   ldb     #KIT_RAMP_OVER
1       bitb    KIT_FLAGS
        beq     1b
        ldb     -3,u
.stroke sta     KIT_DAC
        clr     KIT_PORT_B
        stb     KIT_BEAM
        stx     KIT_PORT_B
        clr     KIT_RAMP
        pulu    d,x
        tstb
        beq     .last
        jmp     ,y

; A letter's last record is the dark move to the next.
.last   ldb     #KIT_RAMP_OVER
1       bitb    KIT_FLAGS
        beq     1b
        ldb     #KIT_DARK
        dec     ,s
        beq     .done
        sta     KIT_DAC
        clr     KIT_PORT_B
        stb     KIT_BEAM
        stx     KIT_PORT_B
        clr     KIT_RAMP
        ldx     1,s
        KIT_FETCH
        beq     .last
        jmp     ,y
.done   ldb     #KIT_ZEROED
        stb     KIT_BEAM
        puls    b,x,pc

; Writes the B bytes of BCD at X as twice as many digits from U on, and leaves U after them. Keeps Y.
kit_digits
        lda     ,x
        lsra
        lsra
        lsra
        lsra
        ora     #'0'
        sta     ,u+
        lda     ,x+
        anda    #$0F
        ora     #'0'
        sta     ,u+
        decb
        bne     kit_digits
        rts
