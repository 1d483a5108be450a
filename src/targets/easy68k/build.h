// One compilation for EASy68K, as it passes from stage to stage.
#pragma once

#include "art/font.h"
#include "asm/assembler.h"
#include "targets/easy68k/clipper.h"
#include "targets/easy68k/coder.h"
#include "targets/target.h"

typedef enum { EASY_DRAW, EASY_ERASE, EASY_RESTORE, EASY_ACTIONS } easy_action;

enum {
    EASY_ORIGIN = 0x10000, // of the code, in the proof
    EASY_MOST_BYTES = 12 << 20,
    EASY_MOST_UNROLLED = 20000, // shapes in one routine
};

typedef struct {
    bool actions[EASY_ACTIONS], font, backdrop;
    bs_m68_syntax syntax;
    int window[2];
} easy_options;

typedef struct {
    easy_shapes shapes;
    easy_method method;
} easy_drawing;

typedef struct easy_routine {
    const bs_sprite *sprite;
    const bs_frame *frame;
    easy_action action;
    const char *name;
    const struct easy_routine *twin; // an earlier routine whose code serves for this one too
    easy_grid grid;
    easy_drawing drawing;
    easy_shapes without_table; // kept under --max-bytes
    easy_tile *tiles;
    int first_label; // its code and data lie between this and the next
} easy_routine;

typedef struct {
    const bs_request *request;
    easy_options options;
    bs_art art;
    char *stem; // begins the symbols that belong to the whole output
    BS_VECTOR(easy_routine) routines;
    easy_table table; // with no columns if no routine needs it
    bs_buffer text;   // in EASy68K's dialect
    bs_m68_draft draft;
    bs_assembly assembly; // of that text
    bs_strings strings;
} easy_build;

extern const bs_option bs_easy_options[];
bool bs_easy_read_options(const bs_request *request, easy_options *options, bs_diagnostics *diagnostics);

// The stages, in order.
bool bs_easy_list_routines(easy_build *build, bs_diagnostics *diagnostics);
void bs_easy_search(easy_build *build);
bool bs_easy_link(easy_build *build, bs_diagnostics *diagnostics);
bool bs_easy_prove(const easy_build *build, bs_result *result, bs_diagnostics *diagnostics);

// The stages up to linking.
bool bs_easy_build(easy_build *build, const bs_request *request, bs_diagnostics *diagnostics);
void bs_easy_build_free(easy_build *build);

// Parts of linking.
bool bs_easy_write_draft(easy_build *build, bs_diagnostics *diagnostics);
bool bs_easy_write_printer(const easy_build *build, const easy_routine *first, bs_m68_draft *draft,
                           bs_diagnostics *diagnostics);
bool bs_easy_assemble(const easy_build *build, const char *text, bs_assembly *assembly,
                      bs_diagnostics *diagnostics);
size_t bs_easy_routine_bytes(const easy_build *build, const easy_routine *routine);

void bs_easy_write_header(const easy_build *build, bs_buffer *out);
bool bs_easy_make_demo(const easy_build *build, bs_buffer *image, bs_diagnostics *diagnostics);

static inline const char *easy_kind(easy_action action) {
    return action == EASY_DRAW ? "draw" : action == EASY_ERASE ? "erase" : "restore";
}

// What follows NAME_print in the name of a font's routine.
static inline const char *easy_printer_ending(easy_action action) {
    return action == EASY_ERASE ? "_erase" : "";
}

static inline int easy_frame_number(const easy_routine *routine) {
    return (int)(routine->frame - routine->sprite->frames.at);
}

static inline bool easy_uses_table(easy_method method) {
    return method > EASY_ADDED && method <= EASY_TABLED;
}
