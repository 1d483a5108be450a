// Functions that choose a routine and call it: a font's printers, and a sprite's movers.
#pragma once

#include "targets/gba/build.h"

// For the routine's kind. It uses SPRITE_glyphs, and that kind's table.
void bs_gba_add_ink_printer(gba_build *build, const bs_sprite *font);
void bs_gba_add_printer(gba_build *build, const bs_raster_routine *routine);

// SPRITE_move and, over a picture, SPRITE_uncover. They go in IWRAM if they fit.
void bs_gba_add_movers(gba_build *build, const bs_sprite *sprite);

// What those look steps up in, once it is settled which steps have routines.
void bs_gba_add_move_tables(gba_build *build, const bs_sprite *sprite);
