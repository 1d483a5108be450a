; The camera, and the compiled steps that move it.
; SPDX-License-Identifier: 0BSD

        .segment "RENDERER"
        .a16
        .i16
most_x:         .word 0         ; where the view meets the map's far edges
most_y:         .word 0
goal_x:         .word 0
goal_y:         .word 0
best_x:         .word 0
best_y:         .word 0
best_distance:  .word 0
steps_left:     .word 0

; Sets the goal to X, Y, or as near as the camera can go.
set_goal:
        phy
        stz most_x
        stz most_y
        lda is_map
        beq :+
        ldy #MAP_WIDTH
        lda [map],y
        sec
        sbc view_width
        sta most_x
        ldy #MAP_HEIGHT
        lda [map],y
        sec
        sbc view_height
        sta most_y
:       txa
        ldy most_x
        jsr clamp
        and #$FFFE              ; two pixels share a byte
        sta goal_x
        pla
        ldy most_y
        jsr clamp
        sta goal_y
        rts

move_camera:
        jsr set_goal
        ldx goal_x
        ldy goal_y
set_camera:
        txa
        sta f:camera_x
        sta to_view_x
        tya
        sta f:camera_y
        sec
        sbc view_top
        sta to_screen_y
        rts

; X, Y: where it goes
SCENE_ENTER ::kit_scene_camera
        jsr move_camera
        SCENE_LEAVE

; Points Y at the map's first step, and counts them. Z is set if there are none.
first_step:
        lda is_map
        beq :+
        ldy #MAP_STEPS
        lda [map],y
:       ldy #MAP_FIRST_STEP
        sta steps_left
        ora #0
        rts

; Keeps the place in `left` and `top` as the best, if the camera can go there and it is the nearest so far.
consider:
        lda most_x
        cmp left
        bcc @done
        lda most_y
        cmp top
        bcc @done
        lda left
        sec
        sbc goal_x
        bcs :+
        eor #$FFFF
        inc
:       sta column
        lda top
        sec
        sbc goal_y
        bcs :+
        eor #$FFFF
        inc
:       clc
        adc column
        cmp best_distance
        bcs @done
        sta best_distance
        lda left
        sta best_x
        lda top
        sta best_y
@done:  rts

; X, Y: where it is heading
SCENE_ENTER ::kit_scene_camera_toward
        jsr set_goal
        lda #$FFFF
        sta best_distance
        lda f:camera_x
        sta left
        lda f:camera_y
        sta top
        jsr consider
        lda best_distance
        beq @go
        jsr first_step
        beq @go
@step:  lda [map],y
        clc
        adc f:camera_x
        sta left
        iny
        iny
        lda [map],y
        clc
        adc f:camera_y
        sta top
        iny
        iny
        jsr consider
        dec steps_left
        bne @step
@go:    ldx best_x
        ldy best_y
        jsr set_camera
        SCENE_LEAVE

; Sets `step` to what takes the screen to the camera, which then counts as shown.
choose_step:
        lda f:camera_x
        tax
        sec
        sbc shown_x
        stx shown_x
        sta left
        lda f:camera_y
        tax
        sec
        sbc shown_y
        stx shown_y
        sta top
        ldx #NO_STEP
        ora left
        beq @found
        jsr first_step
        beq @none
@step:  inx
        lda [map],y
        iny
        iny
        cmp left
        bne :+
        lda [map],y
        cmp top
        beq @found
:       iny
        iny
        dec steps_left
        bne @step
@none:  ldx #REDRAW
@found: stx step
        rts
