; Scenes: sprites in front of a picture or a scrolling map. docs/kit-iigs.md is the manual.
; Include this once in a game, after kit.inc and the art. A game that does not, pays nothing for it.
; SPDX-License-Identifier: 0BSD
;
; The method. A write to the screen in bank $01 is copied to bank $E1, which the beam shows; a write to bank
; $E1 is not copied back. Scenery is drawn in bank $01 and sprites only in bank $E1, so bank $01 always
; holds the scenery alone. To erase a sprite, its bytes of bank $01 are written onto themselves.
;
; There is one screen, so a row may change only after the beam has left it and before the beam returns. The
; view is cut into bands, and each is finished in turn behind the beam: scroll, erase, print, draw. A sprite
; that lies across bands is drawn a part at a time, so sprites overlap in the order given and need no sorting.
;
; Invariants:
;  - Erasing and scrolling store only scenery, so they may come in any order, and may take too much.
;  - A sprite is erased whole in the band of its top row: never after anything is drawn on those rows.
;  - All of this but the calls from C lies in bank $02, and runs with that as its data bank.

        .pushseg

; ---- Naming the art ----

; A sprite is these words, and then an entry for each frame at an even x and at an odd one.
SPRITE_ENTRIES  = 0
SPRITE_FRAMES   = 2
SPRITE_LEFT     = 4             ; its box, from the origin
SPRITE_TOP      = 6
SPRITE_WIDTH    = 8
SPRITE_HEIGHT   = 10
SPRITE_TO_ORIGIN = 12           ; in bytes, from its top row to the origin's

; An entry is four jumps.
TO_DRAW         = 0
TO_ERASE        = 4
TO_ROWS         = 8
TO_CLIP         = 12

; Scenery is these.
SCENERY_CODE    = 0             ; a picture's routine, or a map's table: 4 bytes
SCENERY_PALETTE = 4             ; 4 bytes
SCENERY_IS_MAP  = 8
SCENERY_WIDTH   = 10            ; only a picture has the rest
SCENERY_HEIGHT  = 12
SCENERY_ORIGIN  = 14            ; in bytes from its top left

; C reaches only bank $00, so the name is that of a word there, which points to what follows in bank $02.
.macro SCENE_EXPORT name
        .rodata
        .export .ident(name), .ident(.concat("_", name))
.ident(name):
.ident(.concat("_", name)):
        .addr .ident(.concat(name, "_record"))
        .segment "BANK2"
.ident(.concat(name, "_record")):
.endmacro

.macro SCENE_ENTRY stem, phase
        jml .ident(.concat(stem, "draw", phase))
        jml .ident(.concat(stem, "restore", phase))
        jml .ident(.concat(stem, "rows", phase))
        jml .ident(.concat(stem, "clip", phase))
.endmacro

.macro SCENE_FRAME name, stem
        SCENE_ENTRY stem, ""
    .if .ident(.concat(name, "_phases")) = 2
        SCENE_ENTRY stem, "_odd"
    .else
        SCENE_ENTRY stem, ""
    .endif
.endmacro

; Makes NAME_sprite of art that was compiled with --calling scene.
.macro KIT_SCENE_SPRITE name
        .local slack
    .ifndef .ident(.concat(name, "_phases"))
        .fatal .concat("KIT_SCENE_SPRITE: include the art of ", name, " first, and give it `calling = scene`")
    .endif
slack = 2 - .ident(.concat(name, "_phases"))    ; `aligned` art may be drawn a pixel to the left
        .pushseg
        SCENE_EXPORT .concat(name, "_sprite")
        .addr .ident(.concat(name, "_scene_entries"))
        .word .ident(.concat(name, "_frames"))
        .word .loword(-.ident(.concat(name, "_origin_x")) - slack), .loword(-.ident(.concat(name, "_origin_y")))
        .word .ident(.concat(name, "_width")) + slack, .ident(.concat(name, "_height"))
        .word .loword(160 * .ident(.concat(name, "_origin_y")))
.ident(.concat(name, "_scene_entries")):
    .if .ident(.concat(name, "_frames")) = 1
        SCENE_FRAME name, .concat(name, "_")
    .else
      .repeat .ident(.concat(name, "_frames")), frame
        SCENE_FRAME name, .sprintf("%s_%d_", name, frame)
      .endrepeat
    .endif
        .popseg
.endmacro

.macro SCENE_SCENERY name, code, palette
        SCENE_EXPORT .concat(name, "_scenery")
        .dword .ident(.concat(name, code))
    .ifblank palette
        .dword kit_palette
    .else
        .dword palette
    .endif
.endmacro

; Each makes NAME_scenery: of one frame that was compiled with --aligned, or of a map. The scene is shown in
; the palette given, or else in kit_palette.
.macro KIT_SCENE_PICTURE name, palette
        .pushseg
        SCENE_SCENERY name, "_draw", palette
        .word 0, .ident(.concat(name, "_width")), .ident(.concat(name, "_height"))
        .word .loword(160 * .ident(.concat(name, "_origin_y")) + (.ident(.concat(name, "_origin_x")) + 1) / 2)
        .popseg
.endmacro

.macro KIT_SCENE_MAP name, palette
        .pushseg
        SCENE_SCENERY name, "_map", palette
        .word 1
        .popseg
.endmacro

; ---- The code ----

        .global blit_begin: far, blit_end: far, kit_palette: far
        .global blit_clip_left: far, blit_clip_top: far, blit_clip_right: far, blit_clip_bottom: far

; Its own names stay inside.
.scope scene
        .include "scene/state.inc"
        .include "scene/view.inc"
        .include "scene/colours.inc"
        .include "scene/camera.inc"
        .include "scene/place.inc"
        .include "scene/bands.inc"
        .include "scene/show.inc"
        .include "scene/from_c.inc"
.endscope

kit_scene_which = scene::sprite
kit_scene_camera_x = scene::camera_x
kit_scene_camera_y = scene::camera_y

        .popseg
