; A pass of the game's loop: when it starts, and what is done in it besides drawing.
; SPDX-License-Identifier: 0BSD
;
; At 30 Hz a pass starts at the view's top, to have the most time before the beam returns. At 60 Hz it starts
; half way down, since a start at the top would spend half its time waiting for the beam. If it still waits,
; and is running out of time, it starts a little later in each pass.

        .import wait_for_line, read_input_and_step_sound, step_sound, screen_is_dark, _kit_key

BEAM_TOP        = $80
BEAM_BOTTOM     = $80 + 200 / 2
BEAM_COUNTS     = 262 / 2       ; in a frame
LITTLE_TO_SPARE = 12            ; in those counts
MUCH_TO_SPARE   = 24

        .segment "RENDERER"
        .a16
        .i16
start:          .word 0         ; the beam's count at which a pass starts
usual_start:    .word 0

choose_start:
        lda view_top
        ldx frames_a_pass
        dex
        bne :+
        clc
        adc view_bottom
        lsr
:       lsr
        ora #BEAM_TOP
        sta start
        sta usual_start
        rts

; A: 60 or 30
SCENE_ENTER ::kit_scene_rate
        ldx #1
        cmp #45
        bcs :+
        inx
:       cpx frames_a_pass
        beq :+
        stx frames_a_pass
        jsr choose_start
:       SCENE_LEAVE

; Gives X: the count at which the pass starts.
SCENE_ENTER prepare_pass
        jsr choose_step
        lda frames_a_pass
        dec
        bne @chosen
        lda f:KIT_BEAM
        and #$00FF
        eor #$FFFF              ; the start, less that
        sec
        adc start
        bpl :+
        clc
        adc #BEAM_COUNTS
:       ldx start
        cmp #MUCH_TO_SPARE
        bcs @earlier
        cmp #LITTLE_TO_SPARE
        bcs @chosen
        lda has_waited
        beq @chosen
        cpx #BEAM_BOTTOM
        bcs @chosen
        inc start
        bra @chosen
@earlier:
        cpx usual_start
        beq @chosen
        dec start
@chosen:
        stz has_waited
        stz lapped
        ldx start
        stx last_beam
        SCENE_LEAVE

SCENE_ENTER draw_pass
        jsl render_bands
        SCENE_LEAVE

; At 30 Hz: waits until a frame has gone by since the pass started.
SCENE_ENTER wait_for_second_frame
        lda #0
        jsr wait_past           ; only to see a lap
        sep #$20
        MARK MARK_WAIT
        ldx lapped
        bne @lapped
:       lda f:KIT_BEAM
        bmi :-
@lapped:
        lda f:KIT_BEAM
        cmp start
        bcc @lapped
        MARK MARK_WORK
        rep #$20
        SCENE_LEAVE

; Draws the whole view in the dark.
SCENE_ENTER draw_all
        jsr choose_step
        lda #REDRAW
        sta step
        sta lapped
        lda is_map
        bne @bands
        lda map+1
        sta @picture+2
        lda map
        sta @picture+1
        SCENE_BEGIN_BATCH
        lda view_top
        asl
        asl
        adc view_top
        asl
        asl
        asl
        asl
        asl
        adc view_address
        ldx scenery
        adc a:SCENERY_ORIGIN,x
        pea $0101
        plb
        plb
        clc
@picture:
        jsl 0
        jsl blit_end
@bands: jsl render_bands
        SCENE_LEAVE

; ---- In bank $00, with the rest of the kit ----

        .code
darken_from_afar:
        phb
        phk
        plb
        sep #$30
        jsr darken_screen
        rep #$30
        lda #$FFFF              ; text that is waiting stays for the first picture
        sta f:next_text
        plb
        rtl

; Ends the queues of text, says whether they hold any, and readies them for the next picture's.
take_text:
        jsr end_queues
        lda f:queues
        ora f:queues+KIT_QUEUE_BYTES
        beq :+
        lda #1
:       dec
        sta f:next_text
        jmp empty_queues

SCENE_ENTER ::kit_scene_show
        sep #$30
        jsr _kit_scene_show
        rep #$30
        SCENE_LEAVE

        .a8
        .i8
        .export _kit_scene_show
_kit_scene_show:
        ldx screen_is_dark
        rep #$30
        bne show_first
        jsr take_text
        jsl prepare_pass
        sep #$30
        jsr wait_for_line
        MARK MARK_PASS
        lda f:frames_a_pass
        ora #MARK_RATE
        sta f:MARK_ADDRESS
        cmp #MARK_RATE + 1
        bne @slow
        jsr read_input_and_step_sound
        bra @draw

; Sound keeps to 60 steps a second. The input is read as late as it can be in a known frame.
@slow:  jsr step_sound
        jsr @draw
        rep #$30
        jsl wait_for_second_frame
        sep #$30
        jmp read_input_and_step_sound

@draw:  rep #$30
        jsl draw_pass
        sep #$30
        MARK MARK_PICTURE
        rts

        .a16
        .i16
show_first:
        jsr take_text
        jsl draw_all
        sep #$30
        ldx #BEAM_BOTTOM
        jsr wait_for_line
        rep #$30
        jsl light_screen
        sep #$30
        MARK MARK_PICTURE
        stz screen_is_dark
        stz _kit_key
        rts
