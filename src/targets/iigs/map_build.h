// Maps for the IIGS, as they pass from stage to stage. map_routines.c explains how the code works.
#pragma once

#include "targets/iigs/build.h"
#include "targets/iigs/map_patch.h"
#include "targets/raster/map_back_end.h"

enum {
    IIGS_ENTRY_BYTES = 4,     // of a place in a list or in the grid, and of a pointer
    IIGS_MOST_CELLS = 16000,  // their pointers must fit in a bank
    IIGS_MOST_COLUMNS = 8191, // likewise a row's entries; and as many rows
    IIGS_MAP_SCRATCH = 0x80,  // how much of the work page a map uses, from its start
    IIGS_LIVE = 1,            // in the grid, beside 4 x a cell's number: the place is animated, or was set
};

// What follows the shared routines in NAME_map's table of jumps. See map_routines.c for its order.
enum { IIGS_SCROLL_BEGIN = BS_MAP_ROUTINES, IIGS_SCROLL_ROWS, IIGS_MAP_ROUTINES };

typedef struct {
    bs_w65_code code; // empty if its places are redrawn instead
    iigs_strips strips[IIGS_STRIP_KINDS];
} iigs_patch_code;

typedef struct {
    const bs_level *level;
    int work_page;
    BS_VECTOR(iigs_patch_code) patches; // as many as the level has
    bool fills;                         // some cell is of one colour, and is quicker filled than copied
    bool has_strips[IIGS_STRIP_KINDS];
    size_t first_piece, end_piece; // in the program
    size_t scroll_bytes[BS_MOST_SCROLLS], other_bytes;
} iigs_level;

typedef struct {
    iigs_build *build;
    const bs_map_build *maps;
    iigs_level *levels;
} iigs_maps;

static inline int bs_iigs_cell_bytes(const bs_level *level) {
    return level->map->cell_width / 2;
}

// The first word of a list's entry for a place that does not change.
static inline int bs_iigs_unchanged_entry(const bs_level *level) {
    return bs_iigs_cell_bytes(level) << 8 | bs_w65_find_opcode(W65_ADC, W65_IMM);
}

// Lists run on a stack of their own at the top of the scratch space, and a patch is two calls deep.
static inline int bs_iigs_list_stack(int work_page) {
    return work_page + IIGS_MAP_SCRATCH - 1;
}

static inline int bs_iigs_patch_stack(int work_page) {
    return bs_iigs_list_stack(work_page) - 6;
}

// How far before a patch lies the address of its table of strips.
static inline int bs_iigs_strips_distance(const iigs_level *level, iigs_strip_kind kind) {
    return kind == IIGS_ROWS && level->has_strips[IIGS_COLUMNS] ? 4 : 2;
}

// map_budget.c: writes the patches and strips, and keeps those that are worth their bytes.
bool bs_iigs_write_patches(iigs_maps *maps, bs_diagnostics *diagnostics);
void bs_iigs_free_patches(iigs_level *level);

// map_data.c
iigs_level bs_iigs_new_level(const bs_level *level, int work_page);
size_t bs_iigs_least_level_bytes(const iigs_level *iigs); // with no patch
void bs_iigs_add_level(iigs_level *iigs, bs_w65_program *program);

// map_routines.c
void bs_iigs_write_map_routines(const iigs_level *iigs, bs_w65_code *code);
const char *bs_iigs_map_routine_name(int routine);
int bs_iigs_map_jump(int routine); // its offset in NAME_map

// map_harness.c
void *bs_iigs_open_map_harness(const void *target, const bs_level *level);
void bs_iigs_close_map_harness(void *context);
void bs_iigs_put_map_screen(void *context, const uint32_t *pixels);
void bs_iigs_get_map_screen(void *context, uint32_t *pixels);
char *bs_iigs_call_map(void *context, const bs_map_call *call, bs_map_outcome *outcome);
char *bs_iigs_prove_strips(void *context);

// map_demo.c: `costs` are the first level's.
bool bs_iigs_make_map_demo(const iigs_maps *maps, const bs_level_costs *costs, bs_buffer *disk,
                           bs_diagnostics *diagnostics);
