; Hands the compiled art to the kit. Each [art NAME] of blitsmith.ini becomes NAME.s.
        .include "kit.inc"

        .include "actors.s"
        .include "level.s"
        .include "font.s"

        .include "scene.inc"
        KIT_SCENE_MAP "level"
        KIT_SCENE_SPRITE "hero"
        KIT_SCENE_SPRITE "hero_h"
        KIT_SCENE_SPRITE "slime"

        .export kit_printers: far, kit_palette: far = level_palette

; Fonts and still pictures. kit_print takes a place in this list.
        .segment "BANK2"
kit_printers:
        jml font_print
