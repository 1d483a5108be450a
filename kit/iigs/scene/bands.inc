; Turns the picture on the screen into the next one, a band at a time behind the beam.
; SPDX-License-Identifier: 0BSD

        .import end_queues, empty_queues, queues: far

        .segment "RENDERER"
        .a16
        .i16
last_beam:      .word 0
lapped:         .word 0         ; not 0 once the beam has begun the next frame, or if the screen is dark
has_waited:     .word 0
band:           .word 0         ; twice its number
rows_done:      .word 0         ; the scenery above this row is that of the new picture
text_from:      .word 0         ; text at a lower address is printed already
next_text:      .word 0         ; the lowest address of any that is not
text_to:        .word 0
text_cursor:    .word 0

; Waits until the beam has left the rows above A. It must be called more than once a frame, to see each lap.
; It changes A and Y, and the high byte of X.
wait_past:
        ldy lapped
        bne @lapped
        inc
        lsr
        ora #$80
        tay
        sep #$30
        lda f:KIT_BEAM
        cmp last_beam
        sta last_beam
        bcs :+
        inc lapped
        bra @done
:       dey
        cpy last_beam
        bcc @done
        sty has_waited
        MARK MARK_WAIT
        tya
:       cmp f:KIT_BEAM
        bcs :-
        MARK MARK_WORK
@done:  rep #$30
@lapped:
        rts

; Empties the chains of band X. It needs a clear carry.
.macro SCENE_EMPTY_BAND
        lda #.loword(erased)
        sta erases,x
        lda band_bottoms,x
        sta reaches,x
        txa
        adc #.loword(draws) - CALL_NEXT
        sta last_draws,x        ; as if `draws` were the link in a call before the first
.endmacro

forget_sprites:
        ldx #2 * (BANDS - 1)
        clc
:       SCENE_EMPTY_BAND
        dex
        dex
        bpl :-
        lda #.loword(pools)
        ldx calls_end
        cpx #.loword(pools) + POOL_BYTES
        bcc start_pool
        adc #POOL_BYTES - 1
start_pool:
        sta free_call
        clc
        adc #MOST_CALLS * CALL_BYTES
        sta calls_end
        rts

; In a batch. Draws the whole view, or begins a step.
start_scenery:
        lda is_map
        beq @done
        lda frames_a_pass
        SCENE_CALL_MAP MAP_ANIMATE
        lda step
        cmp #REDRAW
        beq @redraw
        SCENE_CALL_MAP MAP_SCROLL_BEGIN
        lda view_top
        sta rows_done
@done:  rts
@redraw:
        ldx shown_x
        ldy shown_y
        SCENE_CALL_MAP MAP_DRAW
        rts

; Brings the scenery up to date as far as the bottom of band X. Keeps X.
scroll_band:
        lda rows_done
        cmp view_bottom
        bcs scrolled
        cmp band_bottoms,x
        bcs scrolled
        adc cell_height         ; the map goes on to the end of a row of cells
        cmp view_bottom
        bcc :+
        lda view_bottom
:       jsr wait_past
        ldy lapped
        bne @whole_band
        lda last_beam           ; all the rows of cells that the beam has left, or else the one
        and #$007F
        asl
        sbc cell_height
        bmi :+
        cmp rows_done
        bcs :++
:       lda rows_done
:       inc
        cmp band_bottoms,x
        bcc :+
@whole_band:
        lda band_bottoms,x
:       pea $0101
        plb
        plb
call_scroll_rows:
        jsl 0
        phk
        plb
        sta rows_done
        ldx band
        bra scroll_band
scrolled:
        rts

; A compiled routine returns to a fixed stack, so those are called only from here, with nothing pushed.
render_bands:
        SCENE_BEGIN_BATCH
        lda view_left
        sta f:blit_clip_left
        lda view_width
        lsr
        adc view_left
        sta f:blit_clip_right
        lda #200
        sta rows_done
        jsr start_scenery
        ldx first_band

each_band:
        stx band
        lda is_map
        beq :+
        jsr scroll_band
:       lda erases,x
        cmp shown_erases,x
        beq erased              ; both are empty
        lda reaches,x
        cmp shown_reaches,x
        bcs :+
        lda shown_reaches,x
:       inc                     ; an erase moves words, and the last may end on the next row
        jsr wait_past
        jmp (.loword(shown_erases),x)

erased: lda next_text
        inc
        beq printed
        jmp print_band
printed:
        ldx band
        lda band_tops,x
        sta f:blit_clip_top
        lda band_bottoms,x
        sta f:blit_clip_bottom
        ldy last_draws,x
        lda #.loword(drawn)
        sta a:CALL_NEXT,y
        pea $E1E1
        plb
        plb
        jmp (.loword(draws),x)

drawn:  phk
        plb
        ldx band
        lda erases,x
        sta shown_erases,x
        lda reaches,x
        sta shown_reaches,x
        clc
        SCENE_EMPTY_BAND
        inx
        inx
        cpx #2 * (BANDS - 1)
        bcc each_band
        bne @finish
        lda next_text           ; any that is left lies below the view
        inc
        beq @finish
        jmp each_band

@finish:
        lda #.loword(pools)     ; the other pool
        ldx calls_end
        cpx #.loword(pools) + POOL_BYTES
        bcs :+
        adc #POOL_BYTES
:       jsr start_pool
        jsl blit_end
        rtl

; Prints the text that starts in this band, or above it. lists.inc describes the queues.
print_band:
        ldx band
        lda band_bottoms,x
        asl
        asl
        adc band_bottoms,x
        asl
        asl
        asl
        asl
        asl
        adc #$2000
        cmp next_text
        beq :+
        bcs :++
:       jmp printed
:       sta text_to
        lda band_bottoms,x
        adc #TALLEST_TEXT - 1
        cmp #200
        bcc :+
        lda #200
:       jsr wait_past
        lda next_text
        sta text_from
        lda #$FFFF
        sta next_text
        ldx #.loword(queues)
@record:
        lda f:$010000,x
        bne @has_text
        cpx #.loword(queues) + KIT_QUEUE_BYTES
        ldx #.loword(queues) + KIT_QUEUE_BYTES
        bcc @record
        jmp printed
@has_text:
        sta @print+1
        lda f:$010002,x
        inx
        inx
        inx
        cmp text_from
        bcc @skip
        cmp text_to
        bcc @now
        cmp next_text
        bcs @skip
        sta next_text
        bra @skip
@now:   stx text_cursor
        txy
        iny
        ldx #1                  ; the text's bank
        pea $0101
        plb
        plb
@print: jsl $020000
        phk
        plb
        ldx text_cursor
@skip:  inx
        lda f:$010000,x
        and #$00FF
        bne @skip
        inx
        bra @record

TALLEST_TEXT    = 16            ; of text within the view that is sure not to tear
