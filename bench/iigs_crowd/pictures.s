        .include "kit.inc"
        .include "walker.s"
        .include "picture.s"
        .include "scene.inc"

        KIT_SCENE_SPRITE "walker"
        KIT_SCENE_PICTURE "picture"
        .export kit_palette: far = picture_palette, kit_printers: far = 0
