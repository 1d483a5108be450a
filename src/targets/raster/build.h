// One compilation for a raster machine, as it passes from stage to stage.
#pragma once

#include "targets/raster/actions.h"
#include "targets/target.h"

typedef struct bs_back_end bs_back_end;

enum { BS_MOST_PHASES = 4, BS_MOST_CLIPPED_ROWS = 48 };

typedef struct {
    bool actions[BS_ACTIONS], styles[BS_STYLES];
    bool aligned, font, ink;
    int reach_x, reach_y; // the largest step of --move, each way
} bs_raster_options;

// What a back end says of its machine, once it has read its own options.
typedef struct {
    bs_art_limits limits;
    int width, height;         // of the screen
    int unit;                  // the pixels in the least that can be stored: 1 or 2
    uint32_t pixel_mask;       // the bits of a pixel
    int alignments[BS_STYLES]; // a routine serves the values of x that are alike modulo this; 1: all
    bs_slack slack[BS_STYLES];
    int clip_alignment;      // of a clip window's left and right edges
    bool fixed;              // the art stays at the top left
    bool draws_whole_art;    // --background is a promise about what is beside the art, and not under it
    bool clips_on_unknown;   // BS_CLIPPED routines make no use of --background
    bool clips_any_height;   // BS_BY_ROWS is not held to BS_MOST_CLIPPED_ROWS
    bool lists_by_frame;     // a frame's routines lie together, and not those of one kind
    bool has_tables;         // the caller can choose a routine by its frame
    bool prints_at_even_x;   // a printer is given a byte's address
    bool prints[BS_ACTIONS]; // which actions --font makes a printer for
} bs_screen;

// From the routine's own frame to another, or to the same one.
typedef struct {
    int to_frame, dx, dy;
} bs_sprite_step;

typedef struct bs_raster_routine {
    const bs_sprite *sprite;
    const bs_frame *frame;
    int frame_number, phase;
    bs_action action;
    bs_style style;
    bs_sprite_step step; // if its action steps. Its origin and phase are those before the step
    const char *name;
    const struct bs_raster_routine *alias_of; // an earlier routine whose code serves for this one too
    void *code;                               // the back end's, of its `code_size`; it starts as zeros
} bs_raster_routine;

// The start of each back end's own structure.
typedef struct {
    const bs_request *request;
    const bs_back_end *back_end;
    bs_raster_options options;
    bs_screen screen;
    bs_art art;
    uint32_t *colours; // what the screen holds for each palette index
    char *name;        // begins the symbols that belong to the whole output
    // Sprite by sprite. Those whose actions step come after all the others, from `first_step` on.
    BS_VECTOR(bs_raster_routine) routines;
    size_t first_step;
    struct bs_sprite_routines *by_sprite; // for bs_find_routine and bs_moves_of
    bs_strings strings;
} bs_raster_build;

// A target lists those of these that it takes.
extern const bs_option bs_routine_options[]; // --no-draw and --move
extern const bs_option bs_screen_options[];  // those that need a screen in memory

bool bs_read_raster_options(const bs_settings *settings, bs_raster_options *options,
                            bs_diagnostics *diagnostics);

// A target's `compile` is this.
bool bs_compile_raster(const bs_back_end *back_end, const bs_request *request, bs_result *result,
                       bs_diagnostics *diagnostics);

// For sprites: its stages up to linking, which give NULL on a failure; and the proof, which fills the
// result's rows.
bs_raster_build *bs_build_raster(const bs_back_end *back_end, const bs_request *request,
                                 bs_diagnostics *diagnostics);
bool bs_prove_raster(const bs_raster_build *build, bs_result *result, bs_diagnostics *diagnostics);
void bs_raster_build_free(bs_raster_build *build);

// "draw", "clip_erase" and so on.
static inline const char *bs_kind_of(const bs_raster_routine *routine) {
    return bs_actions[routine->action].kinds[routine->style];
}

// The routine that holds the code.
static inline const bs_raster_routine *bs_original(const bs_raster_routine *routine) {
    return routine->alias_of ? routine->alias_of : routine;
}

// How many phases have routines.
static inline int bs_phase_count(const bs_raster_build *build, bs_style style) {
    return build->options.aligned ? 1 : build->screen.alignments[style];
}
