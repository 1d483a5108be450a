; The scene's calls as cc65 makes them: 8-bit registers, the last argument in A and X, and the rest on its stack.
; SPDX-License-Identifier: 0BSD

        .import popax
        .export _kit_scene_begin, _kit_scene_rate, _kit_scene_camera, _kit_scene_camera_toward
        .export _kit_scene_place, _kit_scene_place_stored, _kit_scene_cell, _kit_scene_set_cell, _kit_scene_tint

        .code
        .a8
        .i8
; Each stores its arguments, last first, from at_y down; and then takes them in 16-bit registers.
.macro SCENE_TAKE_ARGUMENTS count
        sta at_y
        stx at_y+1
    .repeat count - 1, earlier
        jsr popax
        sta at_x - 2 * earlier
        stx at_x - 2 * earlier + 1
    .endrepeat
.endmacro

.macro SCENE_CALL_FROM_C routine, for_a, for_x, for_y
        rep #$30
        lda for_a
        ldx for_x
        ldy for_y
        jsl routine
        sep #$30
.endmacro

_kit_scene_begin:
        SCENE_TAKE_ARGUMENTS 3
        SCENE_CALL_FROM_C kit_scene_begin, frame, at_x, at_y
        rts

_kit_scene_rate:
        SCENE_TAKE_ARGUMENTS 1
        SCENE_CALL_FROM_C kit_scene_rate, at_y, at_y, at_y
        rts

_kit_scene_camera:
        SCENE_TAKE_ARGUMENTS 2
        SCENE_CALL_FROM_C kit_scene_camera, at_x, at_x, at_y
        rts

_kit_scene_camera_toward:
        SCENE_TAKE_ARGUMENTS 2
        SCENE_CALL_FROM_C kit_scene_camera_toward, at_x, at_x, at_y
        rts

_kit_scene_cell:
        SCENE_TAKE_ARGUMENTS 2
        SCENE_CALL_FROM_C kit_scene_cell, at_x, at_x, at_y
        xba
        tax
        xba
        rts

_kit_scene_set_cell:
        SCENE_TAKE_ARGUMENTS 3
        SCENE_CALL_FROM_C kit_scene_set_cell, at_y, frame, at_x
        rts

_kit_scene_tint:
        SCENE_TAKE_ARGUMENTS 3
        SCENE_CALL_FROM_C kit_scene_tint, at_y, frame, at_x
        rts

_kit_scene_place:
        SCENE_TAKE_ARGUMENTS 4
_kit_scene_place_stored:        ; kit.h's macro stores the arguments itself, which is quicker
        rep #$30
        jsl place
        sep #$30
        rts
