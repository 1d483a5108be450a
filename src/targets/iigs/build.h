// The IIGS's back end to the raster pipeline: what it adds to a compilation, and its stages.
#pragma once

#include "asm/w65816_print.h"
#include "targets/iigs/schedule.h"
#include "targets/raster/back_end.h"

enum {
    IIGS_SAVE_AREA = 0xA000, // in bank $01: where the proof puts a save buffer, and the most room there is
    IIGS_MOST_SAVED = 0x2000,
    IIGS_USUAL_WORK_PAGE = 0x1F00,
};

typedef struct {
    const char *symbols; // the pattern, or NULL
    bool arrays;
    bool mr_sprite, scene; // by --calling
    bool runtime;
    int work_page; // in bank $01
    int restore;   // the background buffer's address
    int origin;    // of the code
    bs_w65_syntax syntax;
    const char *segment;
} iigs_options;

// What is kept for each routine. An alias has none of its own.
typedef struct {
    iigs_plan plan;
    bs_w65_code code; // until it moves into the program
    int64_t cost;     // in time alone, by the search's prices
    size_t bytes, saved_bytes;
} iigs_code;

typedef struct {
    bs_raster_build raster;
    iigs_options options;
    bs_w65_program program;
} iigs_build;

extern const bs_back_end bs_iigs_back_end;
extern const bs_option bs_iigs_options[];

static inline const iigs_build *iigs_build_of(const bs_raster_build *raster) {
    return (const iigs_build *)raster;
}

static inline const iigs_code *iigs_code_of(const bs_raster_routine *routine) {
    return bs_original(routine)->code;
}

bool bs_iigs_read_syntax(const bs_settings *settings, bs_w65_syntax *syntax, bs_diagnostics *diagnostics);

// The stages that back_end.h describes.
bool bs_iigs_configure(bs_raster_build *raster, bs_diagnostics *diagnostics);
bool bs_iigs_compile_maps(bs_raster_build *raster, bs_result *result, bs_diagnostics *diagnostics);
bool bs_iigs_order_palette(bs_raster_build *raster, bs_diagnostics *diagnostics);
bool bs_iigs_check_demo(bs_raster_build *raster, bs_diagnostics *diagnostics);
void bs_iigs_write_routine(const bs_raster_build *raster, bs_raster_routine *routine,
                           const bs_raster_job *job);
bool bs_iigs_link(bs_raster_build *raster, bs_diagnostics *diagnostics);
bool bs_iigs_make_demo(bs_raster_build *raster, bs_buffer *disk, bs_diagnostics *diagnostics);

// bs_iigs_search, through the request's cache.
iigs_body bs_iigs_cached_search(const iigs_build *build, const iigs_plan *plan, const iigs_prices *prices,
                                unsigned spared, int effort);

// Parts of linking.
bool bs_iigs_fit_budget(iigs_build *build, bs_diagnostics *diagnostics);
void bs_iigs_add_font(iigs_build *build, const bs_sprite *font);
void bs_iigs_add_ink_printer(iigs_build *build, const bs_sprite *font);
void bs_iigs_add_mover(iigs_build *build, const bs_sprite *sprite, bool far);

// Adds the art's tables, the palette and the runtime, and encodes the whole.
bool bs_iigs_finish_linking(iigs_build *build, bs_diagnostics *diagnostics);

// Adds a word to a jump table. If the routine may be `far`, in another bank, that leads to a JML in `jumps`.
void bs_iigs_add_table_entry(iigs_build *build, const char *routine, bool far, bs_w65_code *table,
                             bs_w65_code *jumps);

// As a palette holds it: $0RGB.
static inline int bs_iigs_colour(uint32_t rgb) {
    return (int)((rgb >> 12 & 0xF00) | (rgb >> 8 & 0xF0) | (rgb >> 4 & 0xF));
}
