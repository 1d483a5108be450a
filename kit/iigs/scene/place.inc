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
place:  ldx sprite
        lda f:0,x
        tay
        phb
        phk
        plb
        lda frame
        cmp a:SPRITE_FRAMES,y
        bcs @leave

        lda at_x
        sec
        sbc to_view_x
        tax
        cmp #$8000              ; halves it, sign and all, and leaves the odd bit in the carry
        ror
        sta column
        lda frame
        rol
        asl
        asl
        asl
        asl
        adc a:SPRITE_ENTRIES,y
        sta entry
        txa
        adc a:SPRITE_LEFT,y
        sta left
        bmi @cut
        clc
        adc a:SPRITE_WIDTH,y
        dec
        cmp view_width
        bcs @cut

        lda at_y
        sec
        sbc to_screen_y
        clc
        adc a:SPRITE_TOP,y
        cmp #200
        bcc @on_screen
@cut:   jmp place_cut
@leave: SCENE_LEAVE

@on_screen:
        asl
        tax
        lda row_addresses,x
        adc column
        clc
        adc a:SPRITE_TO_ORIGIN,y
        sta address
        lda row_room,x
        cmp a:SPRITE_HEIGHT,y
        bcc place_across_bands
        ldy row_bands,x

        ldx free_call           ; two calls: the erase, and then the draw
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
        SCENE_LEAVE

; X: twice its top row    Y: the sprite    A: that row's room    The carry is clear.
place_across_bands:
        ora #0
        beq @cut                ; it starts outside the view
        txa
        lsr
        adc a:SPRITE_HEIGHT,y
        sta seen_bottom
        lda view_bottom
        cmp seen_bottom
        bcs :+
@cut:   jmp place_cut
:       lda at_y
        sbc to_screen_y
        sta at_y
        ldy row_bands,x
        ldx free_call
        cpx calls_end
        bcs no_more
        lda address
        sta a:CALL_A,x
        lda entry
        adc #TO_ERASE
        sta a:CALL_ROUTINE,x
        adc #TO_ROWS - TO_ERASE
        sta entry

; Links the erase at X into band Y, and adds a call to each band from there to `seen_bottom`, which draws what
; lies within it.
add_parts:
        lda seen_bottom
        cmp reaches,y
        bcc :+
        sta reaches,y
:       lda erases,y
        sta a:CALL_NEXT,x
        txa
        sta erases,y
        clc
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
no_more:
        SCENE_LEAVE

; The part of the sprite's box that shows. Across, these count pixels of the view; down, rows of the screen.
seen_left:      .word 0
seen_right:     .word 0
seen_top:       .word 0
seen_bottom:    .word 0
is_side_cut:    .word 0

unseen: SCENE_LEAVE

; The view's edge cuts it, or it lies outside.    Y: the sprite
place_cut:
        stz is_side_cut
        lda left
        bpl :+
        inc is_side_cut
        lda #0
:       sta seen_left
        lda left
        clc
        adc a:SPRITE_WIDTH,y
        bmi unseen
        cmp view_width
        bcc :+
        beq :+
        inc is_side_cut
        lda view_width
:       sta seen_right
        cmp seen_left
        bcc unseen
        beq unseen

        lda at_y
        sec
        sbc to_screen_y
        sta at_y
        clc
        adc a:SPRITE_TOP,y
        sta top
        bmi :+
        cmp view_top
        bcs :++
:       lda view_top
:       sta seen_top
        lda top
        clc
        adc a:SPRITE_HEIGHT,y
        bmi unseen
        cmp view_bottom
        bcc :+
        lda view_bottom
:       sta seen_bottom
        cmp seen_top
        bcc unseen
        beq unseen
        ldx free_call
        cpx calls_end
        bcs unseen

        lda is_side_cut
        bne @clip
        lda at_y                ; 160 bytes a row, which may be above the screen
        asl
        asl
        clc
        adc at_y
        asl
        asl
        asl
        asl
        asl
        clc
        adc view_address
        ldy #TO_ROWS
        bra :+
@clip:  lda view_left
        ldy #TO_CLIP
:       clc
        adc column
        sta address
        tya
        clc
        adc entry
        sta entry

        lda #.loword(erase_box)
        sta a:CALL_ROUTINE,x
        lsr seen_left
        lda seen_top
        asl
        tay
        lda row_addresses,y
        adc seen_left
        sta a:CALL_A,x
        lda row_bands,y
        tay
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
        jmp add_parts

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
