; The compiled art. blitsmith.ini says how each file is made.

HERO_STAND      equ     0               ; offsets in hero_table
HERO_JUMP       equ     4               ; between them is a stride
POSE_FLAT       equ     8               ; in poses_table, after four of spinning
POSE_CHEER      equ     10

; What a mover shows in turn.
right_pictures  fdb     barrel_0_draw,barrel_1_draw,barrel_2_draw,barrel_3_draw
left_pictures   fdb     barrel_3_draw,barrel_2_draw,barrel_1_draw,barrel_0_draw
side_pictures   fdb     barrel_4_draw,barrel_4_draw,barrel_4_draw,barrel_4_draw
flame_pictures  fdb     flame_0_draw,flame_1_draw,flame_2_draw,flame_1_draw
burst_pictures  fdb     burst_0_draw,burst_1_draw,burst_0_draw,burst_1_draw

; Draws the sprite X where kit_move is taking the beam.
draw_sprite
        ldd     kit_place
        jmp     ,x

        include "zigzag.asm"
        include "gables.asm"
        include "cascade.asm"
        include "title.asm"
        include "hero_art.asm"
        include "poses.asm"
        include "brute_art.asm"
        include "arms.asm"
        include "wreck.asm"
        include "cat.asm"
        include "help.asm"
        include "heart.asm"
        include "hammer.asm"
        include "barrel.asm"
        include "flame.asm"
        include "burst.asm"
