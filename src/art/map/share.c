// Reducing colours can make cells equal that were not. This numbers the cells afresh, in the order in which
// the grid, the animations and then the spares use them, and gives equal ones one number.
#include "art/map/flatten.h"

typedef struct {
    bs_map old; // only its cells
    bs_map *map;
    bs_interner distinct;
    int32_t *numbers; // the new number of each old cell, plus one
} sharer;

static uint16_t renumber(sharer *share, int32_t old) {
    bs_frame *cell = &share->old.cells.at[old];
    if (!share->numbers[old]) {
        size_t size = (size_t)cell->width * (size_t)cell->height * sizeof *cell->pixels;
        int32_t number = bs_intern(&share->distinct, cell->pixels, size);
        share->numbers[old] = number + 1;
        if ((size_t)number == share->map->cells.count) {
            *BS_APPEND(share->map->cells) = *cell;
            cell->pixels = NULL;
        }
    }
    return (uint16_t)(share->numbers[old] - 1);
}

// Steps that show the same cell one after another become one.
static void renumber_steps(sharer *share, bs_map_animation *animation) {
    size_t kept = 0;
    BS_EACH(const bs_map_step, step, animation->steps) {
        bs_map_step next = {.cell = renumber(share, step->cell), .milliseconds = step->milliseconds};
        bs_map_step *last = kept ? &animation->steps.at[kept - 1] : NULL;
        if (last && last->cell == next.cell)
            last->milliseconds = (int)BS_MIN((int64_t)last->milliseconds + next.milliseconds, INT32_MAX);
        else
            animation->steps.at[kept++] = next;
    }
    animation->steps.count = kept;
}

// An animation that is hidden behind something, or whose cells are all alike, is none.
static void renumber_animations(sharer *share) {
    bs_map *map = share->map;
    size_t kept = 0;
    BS_EACH(bs_map_animation, animation, map->animations) {
        renumber_steps(share, animation);
        if (animation->steps.count > 1) {
            map->animations.at[kept++] = *animation;
        } else {
            free(animation->steps.at);
            free(animation->places.at);
        }
    }
    map->animations.count = kept;
}

void bs_share_cells(bs_map *map, bs_map_extras *extras) {
    sharer share = {
        .old.cells = map->cells, .map = map, .numbers = bs_alloc(map->cells.count, sizeof(int32_t))};
    size_t places = bs_map_places(map);
    memset(&map->cells, 0, sizeof map->cells);
    for (size_t place = 0; place < places; place++)
        map->grid[place] = renumber(&share, map->grid[place]);
    renumber_animations(&share);
    map->shown_cells = map->cells.count;
    for (size_t place = 0; extras->under && place < places; place++)
        extras->under[place] = renumber(&share, extras->under[place]);
    BS_EACH(bs_spare_cell, spare, extras->spares) {
        spare->under = spare->under == BS_NONE ? BS_NONE : renumber(&share, spare->under);
        spare->cell = renumber(&share, spare->cell);
    }
    bs_map_free(&share.old);
    bs_interner_free(&share.distinct);
    free(share.numbers);
}
