// One compilation of sprites or backdrops for EASy68K: its part of the raster pipeline.
#pragma once

#include "targets/easy68k/clipper.h"
#include "targets/easy68k/coder.h"
#include "targets/easy68k/program.h"
#include "targets/easy68k/search.h"
#include "targets/raster/back_end.h"

typedef BS_VECTOR(bs_box) easy_boxes;

// What is kept for each routine. It has a drawing, or tiles, or boxes to restore.
typedef struct {
    easy_grid grid;
    easy_drawing drawing;
    easy_shapes without_table; // kept under --max-bytes
    easy_tile *tiles;
    easy_boxes restored;
    int first_label; // its code and data lie between this and the next
    int entry_label; // of a routine that steps, whose name may be too long to be a label
} easy_code;

typedef struct {
    bs_raster_build raster;
    int window[2];
    easy_table table; // with no columns if no routine needs it
    easy_program program;
} easy_build;

extern const bs_back_end bs_easy_back_end;
extern const bs_harness_type bs_easy_harness;
extern const bs_option bs_easy_options[];

// The back end's parts, in the order of their use.
bool bs_easy_configure(bs_raster_build *raster, bs_diagnostics *diagnostics);
bool bs_easy_compile_maps(bs_raster_build *raster, bs_result *result, bs_diagnostics *diagnostics);
bool bs_easy_link(bs_raster_build *raster, bs_diagnostics *diagnostics);
bs_estimate bs_easy_estimate(const bs_raster_build *raster, const bs_raster_routine *routine);
bool bs_easy_make_demo(bs_raster_build *raster, bs_buffer *image, bs_diagnostics *diagnostics);

// Shortens the names that EASy68K could not tell apart, and chooses the program's stem.
void bs_easy_settle_names(easy_build *build, bs_diagnostics *diagnostics);

// Parts of linking and printing.
void bs_easy_write_draft(easy_build *build);
void bs_easy_write_printer(const easy_build *build, const bs_raster_routine *first, bs_m68_draft *draft);
void bs_easy_write_ink_printer(const bs_sprite *font, const int *frames, bs_m68_draft *draft);
void bs_easy_write_mover(const easy_build *build, const bs_sprite *sprite, bs_m68_draft *draft);
void bs_easy_declare_routines(const easy_build *build, bs_buffer *out);

// For a job that restores: the rectangles to ask of the routine that --restore names.
easy_boxes bs_easy_choose_boxes(const bs_raster_job *job);
int64_t bs_easy_cost_of_boxes(const easy_boxes *boxes);
void bs_easy_write_boxes(const easy_boxes *boxes, const char *routine, bs_m68_draft *draft);

static inline easy_code *easy_code_of(const bs_raster_routine *routine) {
    return bs_original(routine)->code;
}

static inline bool easy_is_backdrop(const easy_build *build) {
    return build->raster.screen.fixed;
}

// What follows NAME_print in the name of a font's routine.
static inline const char *easy_printer_ending(bs_action action) {
    return action == BS_ERASE ? "_erase" : "";
}

// Whether EASy68K, or GNU as, can take the name as a label.
static inline bool easy_fits_label(const easy_program *program, const char *name) {
    return program->syntax == M68_GNU || strlen(name) <= EASY_LONGEST_LABEL;
}

static inline bool easy_has_printer(const bs_raster_build *raster, const bs_raster_routine *routine) {
    return raster->options.font && raster->screen.prints[routine->action] && routine->style == BS_WHOLE;
}
