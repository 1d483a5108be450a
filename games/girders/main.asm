; Girders. README.md says what each file does.
;
; Places are in beam units from the middle of the screen, y upwards, and a figure's place is between its feet.
; Where one is a word, its low byte is the fraction. Speeds are in units a frame.

        include "kit.inc"
        include "variables.inc"

        KIT_HEADER "GIRDERS"
        include "kit.asm"

        include "pictures.asm"
        include "screens.asm"
        include "play.asm"
        include "level.asm"
        include "ground.asm"
        include "hero.asm"
        include "hammers.asm"
        include "movers.asm"
        include "barrels.asm"
        include "flames.asm"
        include "brute.asm"
        include "status.asm"
        include "sounds.asm"
