#include "art/map/map.h"

void bs_map_free(bs_map *map) {
    BS_EACH(bs_frame, cell, map->cells)
        free(cell->pixels);
    BS_EACH(bs_map_animation, animation, map->animations) {
        free(animation->steps.at);
        free(animation->places.at);
    }
    free(map->cells.at);
    free(map->animations.at);
    free(map->grid);
    free(map->name);
    *map = (bs_map){0};
}
