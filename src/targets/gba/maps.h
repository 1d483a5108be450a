// The GBA's back end for maps. map_runtime.h has the method.
#pragma once

#include "targets/gba/build.h"
#include "targets/raster/map_back_end.h"

// One of a level's patches, compiled.
typedef struct {
    const bs_level *level;
    const bs_patch *patch;
    bs_arm_code code;  // empty if the cell is to be copied instead
    int64_t cycles[2]; // by bs_arm_section
    bs_arm_section section;
    const char *name;
} gba_patch;

typedef struct {
    gba_build *build;
    const bs_map_build *shared;
    BS_VECTOR(gba_patch) patches; // level by level
} gba_maps;

bool bs_gba_compile_maps(bs_raster_build *raster, bs_result *result, bs_diagnostics *diagnostics);

// ---- map_patches.c ----

// Searches for the code of every patch.
void bs_gba_write_patches(gba_maps *maps);

// Gives IWRAM to some, and empties those that a copy beats or that do not fit in so many bytes.
void bs_gba_place_patches(gba_maps *maps, size_t most_bytes);

// ---- map_data.c ----

// What a level takes of EWRAM, and of ROM for its cells, its grid and its scrolls' tables.
size_t bs_gba_level_ewram(const bs_level *level);
size_t bs_gba_level_rom(const gba_build *build, const bs_level *level);

// Adds the level's patches, which begin at `patches`, its tables and its state.
void bs_gba_add_level(const gba_maps *maps, const bs_level *level, gba_patch *patches);

// ---- map_harness.c: these are bs_map_back_end's ----

void *bs_gba_open_map_harness(const void *maps, const bs_level *level);
void bs_gba_close_map_harness(void *harness);
void bs_gba_put_map_screen(void *harness, const uint32_t *pixels);
void bs_gba_get_map_screen(void *harness, uint32_t *pixels);
char *bs_gba_call_map(void *context, const bs_map_call *call, bs_map_outcome *outcome);
