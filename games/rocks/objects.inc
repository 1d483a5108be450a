; What the assembly files share. rocks.h describes the arrays and the slots.
        .include "kit.inc"

        .global _object_picture, _object_x, _object_y, _object_dx, _object_dy, _object_radius
        .global _object_life, _object_pace, _newborn, free

; Slots, doubled, since the arrays hold words.
SHIP            = 0
SAUCER          = 2
FIRST_SHOT      = 4
FIRST_SAUCER_SHOT = FIRST_SHOT + 2*4
FIRST_SPARK     = FIRST_SAUCER_SHOT + 2*2
FIRST_ROCK      = FIRST_SPARK + 2*6
ROCKS           = 26
SLOTS           = FIRST_ROCK + 2*ROCKS

COLUMNS         = 160
WIDTH           = COLUMNS * 256
HEIGHT          = FIELD_HEIGHT * 256
