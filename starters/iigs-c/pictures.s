; Hands the compiled art to the kit. Each [art NAME] of blitsmith.ini becomes NAME.s.
        .include "kit.inc"

        .include "ship.s"
        .include "star.s"
        .include "ground.s"

; Pictures that move. C knows them as ship_pictures and star_pictures.
        KIT_PICTURES "ship"
        KIT_PICTURES "star"

        .export kit_printers: far, kit_palette: far = ship_palette

; Still pictures and fonts. kit_print takes a place in this list.
        .segment "BANK2"
kit_printers:
        jml ground_draw
