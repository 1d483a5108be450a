// Every patch and every set of strips is optional: without it, its places are redrawn from their cells.
// Each is worth the time that it saves over the whole map, and the best are kept for the bytes allowed.
#include "targets/iigs/map_build.h"

enum {
    STRIP_ALLOWANCE = 16 << 10, // for each scroll of each level, unless --max-bytes says how much there is
    MOST_ALLOWANCES = 4,        // for one level
    MOST_ROWS_IN_STRIPS = 48,   // the address of a row above the screen must stay positive
    COPY_CYCLES = 10,           // before each word that a redraw writes
    REDRAW_CYCLES = 300,        // to find a cell and start copying it
    STRIP_CYCLES = 100,         // to find a strip and start it
    WHOLE = IIGS_STRIP_KINDS,   // the patch itself
};

typedef struct {
    iigs_level *level;
    size_t patch;
    int part; // a kind of strips, or WHOLE
    size_t bytes;
    double worth; // how often it runs, and then the time that it saves for each of its bytes
} candidate;

typedef struct {
    const bs_request *request;
    iigs_level *level;
    candidate *candidates;    // three for each of the level's patches, by part
    iigs_word_counts *counts; // for each worker
} writer;

// The share of all camera positions at which an edge of the view cuts the cell at `index` along one axis.
static double chance_of_cut(int index, int cell_side, int view_side, bool moves) {
    if (moves)
        return (double)cell_side / view_side;
    return view_side % cell_side && index == view_side / cell_side;
}

static void count_uses(const writer *write) {
    const bs_level *level = write->level->level;
    const bs_map *map = level->map;
    bool moves_across = false, moves_down = false;
    BS_EACH(const bs_scroll, scroll, level->scrolls) {
        moves_across |= scroll->dx != 0;
        moves_down |= scroll->dy != 0;
    }
    BS_EACH(const bs_scroll, scroll, level->scrolls)
        for (int place = 0; place < map->columns * map->rows; place++) {
            if (scroll->places[place] < 0)
                continue;
            candidate *parts = &write->candidates[3 * (size_t)scroll->places[place]];
            parts[WHOLE].worth++;
            if (map->cell_width == 2)
                continue;
            parts[IIGS_COLUMNS].worth +=
                chance_of_cut(place % map->columns, map->cell_width, level->view_width, moves_across);
            if (map->cell_height <= MOST_ROWS_IN_STRIPS)
                parts[IIGS_ROWS].worth +=
                    chance_of_cut(place / map->columns, map->cell_height, level->view_height, moves_down);
        }
}

static void write_patch(void *context, size_t index, int worker) {
    const writer *write = context;
    const bs_request *request = write->request;
    iigs_patch_code *code = &write->level->patches.at[index];
    candidate *parts = &write->candidates[3 * index];
    iigs_patch patch;
    bs_iigs_pack_patch(&write->level->level->patches.at[index], &patch);
    iigs_prices prices = bs_iigs_goal_prices(request->goal), time = bs_iigs_prices(true, 0);
    int32_t copy = (patch.width + 1) / 2 * patch.height * (time.wait[COPY_CYCLES] + 2 * time.write);
    int32_t redraw = copy + REDRAW_CYCLES * time.cycle;
    iigs_patch_options options = {
        .prices = &prices, .effort = request->effort, .stack = bs_iigs_patch_stack(write->level->work_page)};
    parts[WHOLE].worth *= redraw - bs_iigs_write_patch(&patch, &options, &write->counts[worker], &code->code);
    parts[WHOLE].bytes = code->code.size;
    for (int kind = 0; kind < IIGS_STRIP_KINDS; kind++) {
        iigs_strips *strips = &code->strips[kind];
        if (parts[kind].worth > 0)
            bs_iigs_write_strips(&patch, (iigs_strip_kind)kind, &time, strips);
        parts[kind].worth *= redraw - strips->cost - STRIP_CYCLES * time.cycle;
        parts[kind].bytes = strips->code.size + 2 * ((size_t)strips->count + 1);
    }
    for (int part = 0; part <= WHOLE; part++) {
        parts[part].level = write->level;
        parts[part].patch = index;
        parts[part].part = part;
        parts[part].worth /= (double)parts[part].bytes;
    }
    for (int kind = 0; kind < IIGS_STRIP_KINDS; kind++) // strips are reached through their patch
        parts[kind].worth = BS_MIN(parts[kind].worth, parts[WHOLE].worth);
}

// The best first. Ties fall by position, so that any qsort gives the same order.
static int compare_candidates(const void *a, const void *b) {
    const candidate *first = a, *second = b;
    if (first->worth != second->worth)
        return first->worth > second->worth ? -1 : 1;
    if (first->level != second->level)
        return first->level < second->level ? -1 : 1;
    if (first->patch != second->patch)
        return first->patch < second->patch ? -1 : 1;
    return second->part - first->part;
}

// What the first strips of a kind add to a level: the routines that run them, and a word before each patch.
static size_t first_strips_bytes(iigs_level *level, int kind) {
    if (level->has_strips[kind])
        return 0;
    size_t without = bs_iigs_least_level_bytes(level);
    level->has_strips[kind] = true;
    size_t with = bs_iigs_least_level_bytes(level);
    level->has_strips[kind] = false;
    return with - without + 2 * level->level->patches.count;
}

static void keep_the_best(const candidate *candidates, size_t count, size_t room, size_t strip_room) {
    for (const candidate *each = candidates; each < candidates + count; each++) {
        iigs_patch_code *patch = &each->level->patches.at[each->patch];
        bool is_strips = each->part != WHOLE;
        size_t bytes = each->bytes;
        bool fits =
            each->worth > 0 && patch->code.size && bytes <= room && (!is_strips || bytes <= strip_room);
        if (fits && is_strips)
            bytes += first_strips_bytes(each->level, each->part);
        if (!fits || bytes > room) {
            bs_w65_free(is_strips ? &patch->strips[each->part].code : &patch->code);
            continue;
        }
        room -= bytes;
        if (is_strips) {
            strip_room -= each->bytes;
            each->level->has_strips[each->part] = true;
        }
    }
}

static bool check_least(const iigs_maps *maps, size_t least, bs_diagnostics *diagnostics) {
    const bs_request *request = maps->maps->request;
    const char *source = maps->levels->level->map->source;
    if (least > (IIGS_MOST_BANKS - 2) * (size_t)IIGS_BANK)
        return bs_bad_input(
            diagnostics,
            "%s: its cells and tables alone take %zu bytes, which is more than the IIGS's 8 MB. "
            "Split the map, or pass fewer --scroll.",
            source, least);
    if (request->max_bytes && least > (size_t)request->max_bytes)
        return bs_check_failed(
            diagnostics,
            "%s: its cells, tables and routines take %zu bytes with no compiled scrolling at "
            "all, and --max-bytes is %d. Raise it, repeat more tiles, or pass fewer --scroll.",
            source, least, request->max_bytes);
    return true;
}

bool bs_iigs_write_patches(iigs_maps *maps, bs_diagnostics *diagnostics) {
    const bs_request *request = maps->maps->request;
    iigs_level *end = maps->levels + maps->maps->levels.count;
    size_t least = 0, count = 0;
    for (const iigs_level *level = maps->levels; level < end; level++) {
        least += bs_iigs_least_level_bytes(level);
        count += 3 * level->level->patches.count;
    }
    if (!check_least(maps, least, diagnostics))
        return false;
    candidate *candidates = bs_alloc(count, sizeof *candidates);
    writer write = {.request = request, .candidates = candidates};
    write.counts = bs_alloc((size_t)bs_worker_count(&request->workers), sizeof *write.counts);
    for (write.level = maps->levels; write.level < end; write.level++) {
        size_t patches = write.level->level->patches.count;
        write.level->patches.at = bs_alloc(patches, sizeof(iigs_patch_code));
        write.level->patches.count = patches;
        count_uses(&write);
        bs_run_tasks(&request->workers, "searching", patches, write_patch, &write);
        write.candidates += 3 * patches;
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    size_t room = request->max_bytes ? (size_t)request->max_bytes - least : SIZE_MAX;
    size_t allowances =
        maps->maps->levels.count * BS_MIN(maps->levels->level->scrolls.count, MOST_ALLOWANCES);
    size_t strip_room = request->goal == BS_FOR_SIZE ? 0
                        : request->max_bytes         ? SIZE_MAX
                                                     : STRIP_ALLOWANCE * allowances;
    keep_the_best(candidates, count, room, strip_room);
    free(write.counts);
    free(candidates);
    return true;
}

void bs_iigs_free_patches(iigs_level *level) {
    BS_EACH(iigs_patch_code, patch, level->patches) {
        bs_w65_free(&patch->code);
        for (int kind = 0; kind < IIGS_STRIP_KINDS; kind++)
            bs_w65_free(&patch->strips[kind].code);
    }
    free(level->patches.at);
}
