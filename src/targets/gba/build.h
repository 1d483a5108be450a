// One call of the GBA compiler, from options to a linked program.
#pragma once

#include "art/art.h"
#include "asm/arm_program.h"
#include "machines/gba/hardware.h"
#include "targets/gba/body.h"
#include "targets/target.h"

typedef enum { GBA_DRAW, GBA_ERASE, GBA_RESTORE, GBA_SAVE, GBA_PUT_BACK, GBA_ACTIONS } gba_action;
typedef enum { GBA_WHOLE, GBA_CLIPPED, GBA_BY_ROWS, GBA_STYLES } gba_style;

// Ways to write a routine. The first always exists.
typedef enum { GBA_FASTEST, GBA_SMALLEST, GBA_DMA_COPIES, GBA_DMA_FILLS, GBA_METHODS } gba_method;

enum {
    GBA_MOST_PHASES = 4,
    GBA_MOST_CLIPPED_ROWS = 48,
    // Where the proof and the demo put the program. The rest of IWRAM is for the stack and the BIOS.
    GBA_PROGRAM_AT = GBA_ROM + 0x400,
    GBA_MOST_IWRAM = GBA_IWRAM_BYTES - 0x500,
};

typedef struct {
    int mode, pixel_bytes, phases, iwram;
    bool actions[GBA_ACTIONS], styles[GBA_STYLES], aligned, font, dma;
    const char *screen;   // a pointer variable, or NULL for the start of video memory
    bool defines_screen;  // it is ours, and not the user's
    const char *backdrop; // what --restore copies from, if that is a symbol
    int backdrop_address; // or else; a symbol is proved at this address too
} gba_options;

// The code for one alignment of x.
typedef struct {
    bs_arm_code code;
    size_t entry, body; // indices: where it is called, and where the screen address is ready
    gba_estimate estimate;
} gba_version;

// What one C function does.
typedef struct gba_routine {
    const bs_sprite *sprite;
    const bs_frame *frame;
    gba_action action;
    gba_style style;
    const char *kind, *names[GBA_MOST_PHASES];
    int phases;
    const struct gba_routine *same_as;
    gba_version versions[GBA_METHODS][GBA_MOST_PHASES];
    gba_method method;
    bs_arm_section section;
    size_t first_piece;
} gba_routine;

typedef struct {
    const bs_request *request;
    gba_options options;
    bs_art art;
    uint32_t *colours; // what the screen holds for each palette index
    char *name;
    BS_VECTOR(gba_routine) routines;
    bs_arm_program program;
    bs_strings strings;
} gba_build;

extern const bs_option bs_gba_options[];
bool bs_gba_read_options(const bs_settings *settings, gba_options *options, bs_diagnostics *diagnostics);

// The passes, in order.
void bs_gba_order_palette(gba_build *build);
bool bs_gba_list_routines(gba_build *build, bs_diagnostics *diagnostics);
void bs_gba_write_routines(gba_build *build);
bool bs_gba_place_routines(gba_build *build, bs_diagnostics *diagnostics);
bool bs_gba_link(gba_build *build, bs_diagnostics *diagnostics);
bool bs_gba_prove(const gba_build *build, bs_result *result, bs_diagnostics *diagnostics);
void bs_gba_write_header(const gba_build *build, bs_buffer *out);
bool bs_gba_make_demo(gba_build *build, bs_buffer *image, bs_diagnostics *diagnostics);

// All that come before the proof.
bool bs_gba_build(gba_build *build, const bs_request *request, bs_diagnostics *diagnostics);
void bs_gba_build_free(gba_build *build);

// A phase's code by that method, or by the first if that one did not apply.
const gba_version *bs_gba_version(const gba_routine *routine, gba_method method, int phase);

// The frame as one routine lays it on the screen, with nothing beside the art.
gba_layout bs_gba_layout(const gba_build *build, const gba_routine *routine, int phase);

// The size of a buffer that serves every `save` of a sprite.
int bs_gba_save_bytes(const gba_build *build, const bs_sprite *sprite);

static inline bool gba_takes_buffer(const gba_routine *routine) {
    return routine->action == GBA_SAVE || routine->action == GBA_PUT_BACK;
}

static inline int gba_frame_number(const gba_routine *routine) {
    return (int)(routine->frame - routine->sprite->frames.at);
}
