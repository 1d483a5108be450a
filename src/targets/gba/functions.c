// How routines are grouped into C functions, and what those are called.
#include "base/text.h"
#include "targets/gba/build.h"

static bool same_function(const bs_raster_routine *a, const bs_raster_routine *b) {
    return a->frame == b->frame && a->action == b->action && a->style == b->style &&
           !bs_actions[a->action].steps;
}

gba_function bs_gba_function_of(const bs_raster_build *raster, const bs_raster_routine *routine) {
    const bs_raster_routine *first = routine, *end = routine + 1;
    while (first > raster->routines.at && same_function(first - 1, routine))
        first--;
    while (end < raster->routines.at + raster->routines.count && same_function(end, routine))
        end++;
    return (gba_function){.routines = first, .count = (int)(end - first)};
}

bool bs_gba_leads_kind(const bs_raster_build *raster, const bs_raster_routine *routine) {
    return routine->frame_number == 0 && !bs_actions[routine->action].steps &&
           bs_gba_function_of(raster, routine).routines == routine;
}

char *bs_gba_function_name(const bs_raster_routine *routine, int frame) {
    const bs_sprite *sprite = routine->sprite;
    if (sprite->frames.count == 1)
        return bs_format("%s_%s", sprite->name, bs_kind_of(routine));
    return bs_format("%s_%d_%s", sprite->name, frame, bs_kind_of(routine));
}

char *bs_gba_table_name(const bs_raster_routine *routine) {
    return bs_format("%s_%s_table", routine->sprite->name, bs_kind_of(routine));
}

char *bs_gba_printer_name(const bs_raster_routine *routine) {
    if (routine->style == BS_WHOLE && routine->action == BS_DRAW)
        return bs_format("%s_print", routine->sprite->name);
    return bs_format("%s_print_%s", routine->sprite->name, bs_kind_of(routine));
}
