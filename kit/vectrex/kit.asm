; The Vectrex kit's code. A routine may change any register but S and DP, unless it says otherwise.

        include "kit_frame.asm"
        include "kit_beam.asm"
        include "kit_input.asm"
        include "kit_sound.asm"
        include "kit_text.asm"
        include "kit_font.asm"
