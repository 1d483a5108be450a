; Turns a sprite's place into calls in the chains of the bands that it touches.
; SPDX-License-Identifier: 0BSD

        .segment "RENDERER"
        .a16
        .i16
; A: the frame    X, Y: the place    kit_scene_which: the sprite
::kit_scene_place:
        sta frame
        stx at_x
        sty at_y

; Most sprites lie within the view and within one band, and run straight through this.
place:  phb
        phk
        plb
        ldx sprite
        lda frame
        cmp a:SPRITE_FRAMES,x
        bcc :+
        SCENE_LEAVE

:       lda at_x
        and a:SPRITE_X_MASK,x
        sec
        sbc to_view_x
        tay
        cmp #$8000              ; halves it, sign and all, and leaves the odd bit in the carry
        ror
        sta column
        lda frame
        rol
        asl
        asl
        asl
        asl
        adc a:SPRITE_ENTRIES,x
        sta entry
        tya
        sec
        sbc a:SPRITE_ORIGIN_X,x
        sta left

        lda at_y
        sec
        sbc to_screen_y
        sta at_y
        asl                     ; 160 bytes a row
        asl
        clc
        adc at_y
        asl
        asl
        asl
        asl
        asl
        clc
        adc column
        clc
        adc view_address
        sta address

        lda at_y
        sec
        sbc a:SPRITE_ORIGIN_Y,x
        sta top
        cmp #200
        bcs place_in_parts
        asl
        tay
        lda left
        bmi place_in_parts
        adc a:SPRITE_WIDTH,x
        dec
        cmp view_width
        bcs place_in_parts
        lda row_bands,y
        tay
        lda top
        adc a:SPRITE_HEIGHT,x
        cmp band_bottoms,y
        beq :+
        bcs place_in_parts
:       cmp reaches,y
        bcc :+
        sta reaches,y

:       ldx free_call           ; two calls: the erase, and then the draw
        cpx calls_end
        bcs @leave
        lda address
        sta a:CALL_A,x
        sta a:CALL_BYTES+CALL_A,x
        lda entry
        sta a:CALL_BYTES+CALL_ROUTINE,x
        adc #TO_ERASE
        sta a:CALL_ROUTINE,x
        lda erases,y
        sta a:CALL_NEXT,x
        txa
        sta erases,y
        adc #CALL_BYTES
        ldx last_draws,y
        sta a:CALL_NEXT,x
        sta last_draws,y
        adc #CALL_BYTES
        sta free_call
@leave: SCENE_LEAVE

; The part of the sprite's box that shows. Across, these count pixels of the view; down, rows of the screen.
seen_left:      .word 0
seen_right:     .word 0
seen_top:       .word 0
seen_bottom:    .word 0
cut_sides:      .word 0         ; not 0 if the view cuts it there
cut_ends:       .word 0

unseen: SCENE_LEAVE

; X: the sprite
place_in_parts:
        stz cut_sides
        lda left
        bpl :+
        inc cut_sides
        lda #0
:       sta seen_left
        lda left
        clc
        adc a:SPRITE_WIDTH,x
        bmi unseen
        cmp view_width
        bcc :+
        beq :+
        inc cut_sides
        lda view_width
:       sta seen_right
        cmp seen_left
        bcc unseen
        beq unseen

        stz cut_ends
        lda top
        bmi :+
        cmp view_top
        bcs :++
:       inc cut_ends
        lda view_top
:       sta seen_top
        lda top
        clc
        adc a:SPRITE_HEIGHT,x
        bmi unseen
        cmp view_bottom
        bcc :+
        beq :+
        inc cut_ends
        lda view_bottom
:       sta seen_bottom
        cmp seen_top
        bcc unseen
        beq unseen

        ldx free_call
        cpx calls_end
        bcs unseen
        lda seen_top
        asl
        tay
        lda row_bands,y
        tay
        lda cut_sides
        ora cut_ends
        bne :+
        lda address
        sta a:CALL_A,x
        lda entry
        adc #TO_ERASE
        sta a:CALL_ROUTINE,x
        bra :++
:       jsr erase_seen_box
:       lda seen_bottom
        cmp reaches,y
        bcc :+
        sta reaches,y
:       lda erases,y
        sta a:CALL_NEXT,x
        txa
        sta erases,y

        lda cut_sides
        bne @clip
        lda #TO_ROWS
        bra :+
@clip:  lda column
        clc
        adc view_left
        sta address
        lda #TO_CLIP
:       clc
        adc entry
        sta entry

        txa                     ; a call in each band, which draws what lies within it
        adc #CALL_BYTES
@part:  ldx last_draws,y
        sta a:CALL_NEXT,x
        sta last_draws,y
        tax
        lda address
        sta a:CALL_A,x
        lda at_y
        sta a:CALL_Y,x
        lda entry
        sta a:CALL_ROUTINE,x
        txa
        adc #CALL_BYTES
        ldx band_bottoms,y
        iny
        iny
        cpx seen_bottom
        bcc @part
        sta free_call
        SCENE_LEAVE

; Makes the call at X erase the box that shows. Keeps X and Y.
erase_seen_box:
        lda #.loword(erase_box)
        sta a:CALL_ROUTINE,x
        lsr seen_left
        lda seen_top
        asl
        asl
        adc seen_top
        asl
        asl
        asl
        asl
        asl
        adc seen_left
        adc view_address
        sta a:CALL_A,x
        lda seen_right          ; in words, rounded up
        inc
        lsr
        sec
        sbc seen_left
        inc
        lsr
        xba
        clc
        adc seen_bottom
        sec
        sbc seen_top
        sta a:CALL_Y,x
        rts

; Writes a box of bank $01 onto itself. A: its address    Y: 256 times its words across, plus its rows
erase_box:
        phk
        plb
        tax
        tsc
        sta @stack+1
        tya
        xba
        and #$00FF
        asl
        sta @words+1
        dec
        sta @to_end+1
        eor #$FFFF              ; 160, less that
        adc #161
        sta @to_next+1
        lda #.loword(@pushed)
        sec
@words: sbc #0                  ; a PEI takes two bytes, and moves two
        sta @push+1
        tya
        and #$00FF
        tay
        txa
        clc
@row:   tcd
@to_end:
        adc #0
        tcs
@push:  jmp @pushed
    .repeat 80, word
        pei (158 - 2 * word)
    .endrepeat
@pushed:
@to_next:
        adc #0
        dey
        beq @stack
        jmp @row
@stack: lda #0
        tcs
        rtl
