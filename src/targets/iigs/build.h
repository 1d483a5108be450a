// One compilation for the IIGS, as it passes from stage to stage.
#pragma once

#include "asm/w65816_print.h"
#include "targets/iigs/coder.h"
#include "targets/target.h"

// How much of the frame a routine can leave out.
typedef enum { IIGS_WHOLE, IIGS_CLIPPED, IIGS_BY_ROWS, IIGS_STYLES } iigs_style;

enum {
    IIGS_SAVE_AREA = 0xA000, // in bank $01: where the proof puts a save buffer, and the most room there is
    IIGS_MOST_SAVED = 0x2000,
    IIGS_MOST_CLIPPED_ROWS = 48, // the address of a row above the screen must stay positive
};

typedef struct {
    bool actions[IIGS_ACTIONS], styles[IIGS_STYLES];
    int phases; // 1 for even x alone
    bool mr_sprite, runtime, font;
    int work_page; // in bank $01
    int restore;   // the background buffer's address
    int origin;    // of the code
    bs_w65_syntax syntax;
    const char *segment;
} iigs_options;

typedef struct iigs_routine {
    const bs_sprite *sprite;
    const bs_frame *frame;
    int phase;
    iigs_action action;
    iigs_style style;
    const char *name;
    const char *shape;               // for a clipped one: the label of the frame's data
    bool holds_shape;                // that data follows this routine
    const struct iigs_routine *twin; // an earlier routine whose code serves for this one too
    iigs_plan plan;
    bs_w65_code code; // until it moves into the program
    size_t bytes, saved_bytes;
} iigs_routine;

typedef struct {
    const bs_request *request;
    iigs_options options;
    bs_art art;
    char *name; // begins the symbols that belong to the whole output
    BS_VECTOR(iigs_routine) routines;
    bs_strings strings;
    bs_w65_program program;
} iigs_build;

extern const bs_option bs_iigs_options[];
bool bs_iigs_read_options(const bs_request *request, iigs_options *options, bs_diagnostics *diagnostics);
bool bs_iigs_read_syntax(const bs_settings *settings, bs_w65_syntax *syntax, bs_diagnostics *diagnostics);

// The stages, in order.
void bs_iigs_order_palette(iigs_build *build);
bool bs_iigs_list_routines(iigs_build *build, bs_diagnostics *diagnostics);
bool bs_iigs_write_routines(iigs_build *build, bs_diagnostics *diagnostics);
bool bs_iigs_link(iigs_build *build, bs_diagnostics *diagnostics);
bool bs_iigs_prove(const iigs_build *build, bs_result *result, bs_diagnostics *diagnostics);

bool bs_iigs_make_demo(const iigs_build *build, bs_buffer *disk, bs_diagnostics *diagnostics);

// Part of linking: the printing routines of the sprite whose routines these are.
bool bs_iigs_add_font(iigs_build *build, const iigs_routine *first, const iigs_routine *end,
                      bs_diagnostics *diagnostics);

// The stages up to linking.
bool bs_iigs_build(iigs_build *build, const bs_request *request, bs_diagnostics *diagnostics);
void bs_iigs_build_free(iigs_build *build);

// "draw", "clip_erase" and so on.
const char *bs_iigs_kind(iigs_action action, iigs_style style);

// As a palette holds it: $0RGB.
static inline int bs_iigs_colour(uint32_t rgb) {
    return (int)((rgb >> 12 & 0xF00) | (rgb >> 8 & 0xF0) | (rgb >> 4 & 0xF));
}

static inline int bs_iigs_frame_number(const iigs_routine *routine) {
    return (int)(routine->frame - routine->sprite->frames.at);
}
