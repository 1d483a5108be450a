; The compiled art, and the tables through which the kit and the game reach it.
        .include "kit.inc"

        .include "craft.s"
        .include "enemies.s"
        .include "ships.s"
        .include "boss.s"
        .include "blast.s"
        .include "pod.s"
        .include "shot.s"
        .include "bomb.s"
        .include "bullet.s"
        .include "canyon.s"
        .include "sea.s"
        .include "cavern.s"
        .include "stills.s"
        .include "fonts.s"

        .include "scene.inc"
        KIT_SCENE_SPRITE "craft"
        KIT_SCENE_SPRITE "drone"
        KIT_SCENE_SPRITE "dart"
        KIT_SCENE_SPRITE "mine"
        KIT_SCENE_SPRITE "rocket"
        KIT_SCENE_SPRITE "turret"
        KIT_SCENE_SPRITE "tank"
        KIT_SCENE_SPRITE "radar"
        KIT_SCENE_SPRITE "saucer"
        KIT_SCENE_SPRITE "boat"
        KIT_SCENE_SPRITE "boss"
        KIT_SCENE_SPRITE "blast"
        KIT_SCENE_SPRITE "pod"
        KIT_SCENE_SPRITE "shot"
        KIT_SCENE_SPRITE "bomb"
        KIT_SCENE_SPRITE "bullet"
        KIT_SCENE_PICTURE "title"
        KIT_SCENE_MAP "canyon"
        KIT_SCENE_MAP "sea", sea_palette
        KIT_SCENE_MAP "cavern", cavern_palette

        .export kit_printers: far, kit_palette: far = canyon_palette

        .segment "BANK2"
kit_printers:
        jml font_white_print
        jml font_gold_print
        jml panel_draw

; The maps' tables would fill bank $00, so C reads them where they lie. zone.c knows this order.
        .rodata
tables: .dword canyon_objects, canyon_tiles, canyon_tile_left, canyon_tile_right
        .dword sea_objects, sea_tiles, sea_tile_left, sea_tile_right
        .dword cavern_objects, cavern_tiles, cavern_tile_left, cavern_tile_right

; unsigned read_table(unsigned char table, unsigned offset)
        .export _read_table
        .importzp ptr1, ptr2, ptr3
        .assert ptr2 = ptr1 + 2, error, "the two make a long pointer"
        .code
        .a8
        .i8
_read_table:
        sta ptr3
        stx ptr3+1
        POP_BYTE
        asl
        asl
        tax
        rep #$30
        lda tables,x
        sta ptr1
        lda tables+2,x
        sta ptr2
        ldy ptr3
        lda [ptr1],y
        sep #$30
        xba
        tax
        xba
        rts
