// Chooses the colour that gets index 0 in mode 4. A pixel that shares its halfword with the screen is merged
// in by an ORR, which 0 does not need, and no other index is better than the next.
#include "targets/gba/build.h"

enum { COLOURS = 256 };

void bs_gba_order_palette(gba_build *build) {
    bs_art *art = &build->raster.art;
    int64_t worth[COLOURS] = {0};
    int32_t new_index[COLOURS], best = 0;
    if (art->palette.at[0].pinned)
        return;
    bs_art_weigh_edges(art, build->raster.options.aligned, worth);
    for (int32_t i = 0; i < COLOURS; i++) {
        new_index[i] = i;
        best = !art->palette.at[i].pinned && worth[i] > worth[best] ? i : best;
    }
    new_index[0] = best;
    new_index[best] = 0;
    bs_art_reorder_palette(art, new_index);
}
