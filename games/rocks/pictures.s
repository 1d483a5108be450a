; The compiled art, and the tables through which the kit reaches it.
        .include "kit.inc"

        .include "ship.s"
        .include "flame.s"
        .include "large.s"
        .include "medium.s"
        .include "small.s"
        .include "wreck.s"
        .include "burst.s"
        .include "shield.s"
        .include "shot.s"
        .include "saucers.s"
        .include "star.s"
        .include "banner.s"
        .include "fonts.s"
        .include "signs.s"

        KIT_PICTURES "ship"
        KIT_PICTURES "flame"
        KIT_PICTURES "shield"
        KIT_PICTURES "wreck"
        KIT_PICTURES "shot"
        KIT_PICTURES "burst", unclipped
        KIT_PICTURES "large"
        KIT_PICTURES "medium"
        KIT_PICTURES "small"
        KIT_PICTURES "saucer"
        KIT_PICTURES "scout"
        KIT_PICTURES "star", unclipped
        KIT_PICTURES "banner", unclipped

        .export kit_printers: far, kit_palette: far = ship_palette

        .segment "BANK2"
kit_printers:
        jml font_white_print
        jml font_gold_print
        jml font_blue_print
        jml logo_draw
        jml rule_draw
