// One call of the compiler, as its passes hand it on.
#pragma once

#include "asm/assembler.h"
#include "targets/target.h"
#include "targets/vectrex/runtime.h"
#include "targets/vectrex/schedule.h"

typedef enum { VX_SCENE, VX_SPRITE, VX_GLYPH } vx_kind;
typedef enum { VX_SOURCE, VX_BINARY, VX_AS09, VX_AS6809 } vx_syntax;
typedef enum { VX_FROM_ASSEMBLY, VX_FROM_GCC, VX_FROM_CMOC } vx_calling;

enum { VX_LONGEST_RUN = 8, VX_GLYPH_ALLOWANCE = 24 }; // glyphs between zeros; the caller's cycles for each

typedef struct {
    int profile, ramp;
    vx_kind kind;
    int moved; // the most cycles since the caller started the move; 0 if the sprite does that
    int advance;
    bool keeps_brightness, runtime;
    vx_syntax syntax;
    vx_calling calling;
    int origin;
    BS_VECTOR(vx_idle_call) idle_calls;
} vx_options;

// Whether the output is assembled by itself and then linked, rather than included.
static inline bool vx_is_module(const vx_options *options) {
    return options->syntax == VX_AS6809 || options->calling != VX_FROM_ASSEMBLY;
}

// One way to draw a frame.
typedef struct {
    vx_code code; // its clock is about its cycles
    int idle_calls_left;
} vx_version;

typedef struct vx_routine {
    const char *name;
    const bs_drawing *drawing;
    int frame;
    const struct vx_routine *alias; // an earlier one that draws the same
    vx_version version;
} vx_routine;

typedef struct {
    const bs_request *request;
    vx_options options;
    bs_line_art art;
    vx_runtime runtime;
    BS_VECTOR(vx_routine) routines;
    bs_strings strings;
    vx_code tables; // of frames and of coordinates
    vx_code text;   // the output
} vx_build;

extern const bs_option bs_vx_options[];

// Only the syntax and the calling convention, each of which may follow from the other.
bool bs_vx_read_syntax(const bs_settings *settings, vx_options *options, bs_diagnostics *diagnostics);
bool bs_vx_read_options(vx_build *build, bs_diagnostics *diagnostics);
bool bs_vx_list_routines(vx_build *build, bs_diagnostics *diagnostics);
bool bs_vx_write_coordinates(vx_build *build, bs_diagnostics *diagnostics);
bool bs_vx_write_routines(vx_build *build, bs_diagnostics *diagnostics);
bool bs_vx_write_text(vx_build *build, bs_diagnostics *diagnostics);

// All the passes above. Free the build whether or not it succeeds.
bool bs_vx_build(vx_build *build, const bs_request *request, bs_diagnostics *diagnostics);
void bs_vx_build_free(vx_build *build);

// Assembles the output after `head`, with stand-ins for whatever it leaves to another file.
bool bs_vx_assemble(const vx_build *build, const char *head, bs_assembly *assembly, bs_buffer *image,
                    bs_diagnostics *diagnostics);
bool bs_vx_prove(const vx_build *build, bs_result *result, bs_diagnostics *diagnostics);
bool bs_vx_make_demo(const vx_build *build, bs_buffer *cartridge, bs_diagnostics *diagnostics);

static inline const bs_strokes *vx_strokes_of(const vx_routine *routine) {
    return &routine->drawing->frames.at[routine->frame];
}

// About its origin, over all its frames.
bs_bounds bs_vx_extent(const bs_drawing *drawing);

// The positions at which a sprite with that extent is inside the safe area. It may be inside out.
bs_bounds bs_vx_positions(bs_bounds extent);

// Of some positions, the nearest to the centre.
static inline bs_point vx_most_central(bs_bounds positions) {
    return (bs_point){fmax(positions.left, fmin(0, positions.right)),
                      fmax(positions.bottom, fmin(0, positions.top))};
}

// A position as a routine takes it in D.
static inline int vx_position_word(bs_point position) {
    return (uint8_t)(int)position.y << 8 | (uint8_t)(int)position.x;
}

// The name of a group's table, newly allocated.
char *bs_vx_group_symbol(const bs_drawing *drawing, const char *name);

// All the glyphs of a font have that of its brightest stroke.
int bs_vx_font_brightness(const bs_drawing *drawing);
