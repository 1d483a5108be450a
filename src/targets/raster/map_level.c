// Finds the patches in two rounds, so that a long map costs little more than its tileset. The first groups
// the places of a scroll by their cell and its neighbours, and looks at no pixel. The second compares the
// pixels of one place of each group, and merges the groups whose changes come out the same.
#include "targets/raster/map_level.h"

#include "base/random.h"
#include "targets/routines.h"

// All that a place's patch depends on.
typedef struct {
    int32_t cell, neighbours[4];
    int32_t border; // the place's own number if the map's border cuts it; else -1
} surroundings;

typedef struct {
    const bs_level *level;
    const bs_scroll *scroll;
    bs_box seen; // the pixels that the view can hold after this scroll
} finder;

int bs_step_ticks(const bs_map_step *step) {
    int64_t ticks = ((int64_t)step->milliseconds * BS_TICKS_A_SECOND + 500) / 1000;
    return (int)BS_MAX(1, BS_MIN(ticks, INT16_MAX));
}

bs_reach bs_scroll_reach(int distance, int cell_side) {
    int near = distance / cell_side;
    int beyond = distance % cell_side == 0 ? 0 : distance > 0 ? 1 : -1;
    return (bs_reach){.near = near, .far = near + beyond};
}

static bs_box place_box(const bs_map *map, size_t place) {
    int column = (int)(place % (size_t)map->columns), row = (int)(place / (size_t)map->columns);
    return bs_box_at(column * map->cell_width, row * map->cell_height, map->cell_width, map->cell_height);
}

static bool is_cut_by_border(const finder *find, size_t place) {
    bs_box box = place_box(find->level->map, place);
    return !bs_box_holds(find->seen, box.left, box.top) || !bs_box_holds(find->seen, box.right, box.bottom);
}

static surroundings surroundings_of(const finder *find, size_t place) {
    const bs_map *map = find->level->map;
    bs_reach across = bs_scroll_reach(find->scroll->dx, map->cell_width);
    bs_reach down = bs_scroll_reach(find->scroll->dy, map->cell_height);
    surroundings around = {.cell = find->level->grid[place],
                           .border = is_cut_by_border(find, place) ? (int32_t)place : -1};
    for (int i = 0; i < 4; i++) {
        int column = (int)(place % (size_t)map->columns) - (i & 1 ? across.far : across.near);
        int row = (int)(place / (size_t)map->columns) - (i & 2 ? down.far : down.near);
        bool on_map = bs_box_holds(bs_box_at(0, 0, map->columns, map->rows), column, row);
        around.neighbours[i] = on_map ? find->level->grid[row * map->columns + column] : -1;
    }
    return around;
}

static uint64_t hash_surroundings(const void *context, size_t place) {
    surroundings around = surroundings_of(context, place);
    return bs_hash(0, &around, sizeof around);
}

static bool same_surroundings(const void *context, size_t first, size_t second) {
    surroundings a = surroundings_of(context, first), b = surroundings_of(context, second);
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool meets_animation(const finder *find, size_t place) {
    surroundings around = surroundings_of(find, place);
    int32_t highest = around.cell;
    for (size_t i = 0; i < BS_COUNT(around.neighbours); i++)
        highest = BS_MAX(highest, around.neighbours[i]);
    return (size_t)highest >= find->level->map->cells.count;
}

static bs_patch compare_pixels(const finder *find, size_t place) {
    const bs_map *map = find->level->map;
    bs_box box = place_box(map, place), part = bs_box_intersection(box, find->seen);
    bs_patch patch = {.cell = &map->cells.at[map->grid[place]],
                      .changed = bs_alloc((size_t)map->cell_width * (size_t)map->cell_height, sizeof(bool))};
    for (int y = part.top; y <= part.bottom; y++)
        for (int x = part.left; x <= part.right; x++) {
            int pixel = (y - box.top) * map->cell_width + x - box.left;
            int32_t before = bs_map_pixel(map, x - find->scroll->dx, y - find->scroll->dy);
            patch.changed[pixel] = patch.cell->pixels[pixel] != before;
            patch.changed_pixels += patch.changed[pixel];
        }
    return patch;
}

// What the scroll does at the place. That may be a new patch.
static int32_t classify(bs_level *level, const finder *find, size_t place) {
    if (meets_animation(find, place))
        return BS_REDRAWN;
    const bs_map *map = level->map;
    bs_patch patch = compare_pixels(find, place);
    bool fits_view = map->cell_width <= level->view_width && map->cell_height <= level->view_height;
    if (!patch.changed_pixels || !fits_view || is_cut_by_border(find, place)) {
        free(patch.changed);
        return patch.changed_pixels ? BS_REDRAWN : BS_UNCHANGED;
    }
    *BS_APPEND(level->patches) = patch;
    return (int32_t)level->patches.count - 1;
}

static size_t cell_pixels(const bs_level *level) {
    return (size_t)level->map->cell_width * (size_t)level->map->cell_height;
}

// False if the patches pass their limit.
static bool classify_places(bs_level *level, bs_scroll *scroll) {
    size_t count = bs_level_places(level);
    scroll->places = bs_alloc(count, sizeof *scroll->places);
    bs_box cameras = bs_cameras_after(level, scroll);
    if (bs_box_is_empty(cameras)) {
        for (size_t place = 0; place < count; place++)
            scroll->places[place] = BS_UNCHANGED;
        return true;
    }
    finder find = {.level = level, .scroll = scroll, .seen = cameras};
    find.seen.right += level->view_width - 1;
    find.seen.bottom += level->view_height - 1;
    size_t *firsts = bs_find_originals(&find, count, hash_surroundings, same_surroundings);
    bool fits = true;
    for (size_t place = 0; place < count && fits; place++) {
        bool is_first = firsts[place] == place;
        scroll->places[place] = is_first ? classify(level, &find, place) : scroll->places[firsts[place]];
        fits = level->patches.count * cell_pixels(level) <= BS_MOST_PATCH_PIXELS;
    }
    free(firsts);
    return fits;
}

static uint64_t hash_patch(const void *context, size_t number) {
    const bs_level *level = context;
    const bs_patch *patch = &level->patches.at[number];
    return bs_hash((uint64_t)(patch->cell - level->map->cells.at), patch->changed, cell_pixels(level));
}

static bool same_patch(const void *context, size_t first, size_t second) {
    const bs_level *level = context;
    const bs_patch *a = &level->patches.at[first], *b = &level->patches.at[second];
    return a->cell == b->cell && memcmp(a->changed, b->changed, cell_pixels(level)) == 0;
}

static void merge_equal_patches(bs_level *level) {
    size_t count = level->patches.count, kept = 0;
    size_t *numbers = bs_find_originals(level, count, hash_patch, same_patch);
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] == i) {
            level->patches.at[kept] = level->patches.at[i];
            numbers[i] = kept++;
        } else {
            free(level->patches.at[i].changed);
            numbers[i] = numbers[numbers[i]];
        }
    }
    level->patches.count = kept;
    BS_EACH(bs_scroll, scroll, level->scrolls)
        for (int32_t *place = scroll->places; place < scroll->places + bs_level_places(level); place++)
            if (*place >= 0) {
                *place = (int32_t)numbers[*place];
                level->patches.at[*place].uses++;
            }
    free(numbers);
}

bool bs_find_patches(bs_level *level, bs_diagnostics *diagnostics) {
    BS_EACH(bs_scroll, scroll, level->scrolls)
        if (!classify_places(level, scroll))
            return bs_bad_input(diagnostics,
                                "%s: its scrolls need more than %zu different patches, which is the limit. "
                                "Repeat more tiles, or pass fewer --scroll.",
                                level->map->source, BS_MOST_PATCH_PIXELS / cell_pixels(level));
    merge_equal_patches(level);
    return true;
}

void bs_level_free(bs_level *level) {
    BS_EACH(bs_scroll, scroll, level->scrolls)
        free(scroll->places);
    BS_EACH(bs_patch, patch, level->patches)
        free(patch->changed);
    free(level->scrolls.at);
    free(level->patches.at);
    free(level->grid);
    *level = (bs_level){0};
}
