; Text in strokes, at the brightness last set. kit_font.asm has the letters.

; Prints the KIT_TEXT lines from X on, up to a 0, and leaves X after that. Two letters are drawn between
; zeros, which keeps any text within the beam rules.
kit_print
        lda     ,x+                     ; the size
        beq     kit_print.done
        ldb     ,x+                     ; y
        pshs    d
        ldd     ,x++                    ; x, and the length
        bsr     kit_print_line
        leas    2,s
        bra     kit_print
kit_print.done
        rts

; Prints B characters from X, which is left after them. A is x, and the caller has pushed the size and y.
kit_print_line
kit_print_line.left     equ     2
kit_print_line.size     equ     5
kit_print_line.y        equ     6
        pshs    b
        clrb
        pshs    d
kit_print_line.pair
        ldb     ,x
        cmpb    #' '
        bne     kit_print_line.letters
        leax    1,x
        ldb     #1
        bra     kit_print_line.advance
kit_print_line.letters
        pshs    x
        lda     2+kit_print_line.y,s
        ldb     2,s
        jsr     kit_move_far
        puls    x
        ldb     kit_print_line.left,s
        cmpb    #2
        blo     kit_print_line.counted
        ldb     #2
kit_print_line.counted
        pshs    b
        lda     1+kit_print_line.size,s
        bsr     kit_letters
        puls    b
kit_print_line.advance
        pshs    b
        lda     1+kit_print_line.size,s
        mul
        lda     #(KIT_ADVANCE*256+KIT_FAR_CYCLES/2)/KIT_FAR_CYCLES
        mul
        addd    1,s
        std     1,s
        lda     1+kit_print_line.left,s
        suba    ,s+
        sta     kit_print_line.left,s
        bne     kit_print_line.pair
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
        ldy     #kit_letters.stroke     ; at the smallest size, the loop itself is wait enough
        suba    #2
        cmpa    #KIT_SMALL-2
        beq     kit_letters.sized
        ldy     #kit_letters.wait
kit_letters.sized
        sta     KIT_SCALE               ; only the next ramp takes it
        KIT_FETCH
        beq     kit_letters.last
kit_letters.wait
        ldb     #KIT_RAMP_OVER
kit_letters.poll
        bitb    KIT_FLAGS
        beq     kit_letters.poll
        ldb     -3,u
kit_letters.stroke
        sta     KIT_DAC
        clr     KIT_PORT_B
        stb     KIT_BEAM
        stx     KIT_PORT_B
        clr     KIT_RAMP
        pulu    d,x
        tstb
        beq     kit_letters.last
        jmp     ,y

; A letter's last record is the dark move to the next.
kit_letters.last
        ldb     #KIT_RAMP_OVER
kit_letters.poll_last
        bitb    KIT_FLAGS
        beq     kit_letters.poll_last
        ldb     #KIT_DARK
        dec     ,s
        beq     kit_letters.done
        sta     KIT_DAC
        clr     KIT_PORT_B
        stb     KIT_BEAM
        stx     KIT_PORT_B
        clr     KIT_RAMP
        ldx     1,s
        KIT_FETCH
        beq     kit_letters.last
        jmp     ,y
kit_letters.done
        ldb     #KIT_ZEROED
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
