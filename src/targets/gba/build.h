// The GBA's back end of the raster pipeline: what it keeps, and its passes.
#pragma once

#include "asm/arm_program.h"
#include "machines/gba/hardware.h"
#include "targets/gba/body.h"
#include "targets/raster/routines.h"

// Ways to write a routine. The first always exists.
typedef enum { GBA_FASTEST, GBA_SMALLEST, GBA_DMA_COPIES, GBA_DMA_FILLS, GBA_METHODS } gba_method;

enum {
    // Where the proof and the demo put the program. The rest of IWRAM is for the stack and the BIOS.
    GBA_PROGRAM_AT = GBA_ROM + 0x400,
    GBA_MOST_IWRAM = GBA_IWRAM_BYTES - 0x500,
    GBA_MOST_ROM = 15 << 20,
};

typedef struct {
    int mode, pixel_bytes, word_pixels, iwram;
    bool dma;
    const char *screen;   // a pointer variable, or NULL for the start of video memory
    bool defines_screen;  // it is ours, and not the user's
    const char *backdrop; // what --restore copies from, if that is a symbol
    int backdrop_address; // or else; a symbol is proved at this address too
} gba_options;

// A routine as one method writes it.
typedef struct {
    bs_arm_code code;
    size_t entry, body; // indices: where it is called, and where the screen address is ready
    gba_estimate estimate;
} gba_version;

// Each routine's `code`.
typedef struct {
    gba_version versions[GBA_METHODS];
    gba_method method;
    bs_arm_section section;
    size_t piece; // of the program
} gba_code;

// Code that asks for room in a memory that cannot hold it all.
typedef struct {
    int64_t gain; // in cycles, weighed by how often it runs
    size_t bytes;
    size_t number; // its owner's, which also settles ties
    bool granted;
} gba_claim;

typedef BS_VECTOR(gba_claim) gba_claims;

typedef struct {
    bs_raster_build raster;
    gba_options options;
    bs_arm_program program;
    size_t iwram_left;
    gba_claims claims; // all that asked for IWRAM, in the order tried
    int *save_bytes;   // for each sprite, the size of a buffer that serves its every `save`
} gba_build;

extern const bs_back_end bs_gba_back_end;
extern const bs_option bs_gba_options[];

// The passes, in order.
bool bs_gba_configure(bs_raster_build *raster, bs_diagnostics *diagnostics);
void bs_gba_order_palette(gba_build *build);
void bs_gba_write_routine(const bs_raster_build *raster, bs_raster_routine *routine,
                          const bs_raster_job *job);
bool bs_gba_place_routines(gba_build *build, bs_diagnostics *diagnostics);
bool bs_gba_link(bs_raster_build *raster, bs_diagnostics *diagnostics);

// Gives room, or IWRAM, to the claims that gain most for their size. It sorts them.
void bs_gba_grant(gba_claims *claims, size_t *room);
void bs_gba_grant_iwram(gba_build *build, gba_claims *claims);

// Moves shared code, which every call runs, to IWRAM if all of the pieces from `first` on fit there.
void bs_gba_prefer_iwram(gba_build *build, size_t first);

// The end of linking, for sprites and maps alike: adds the art's tables, the palette and the variables, and
// encodes the whole.
bool bs_gba_finish_program(gba_build *build, bs_diagnostics *diagnostics);

// The code by that method, or by the first if that one did not apply.
static inline const gba_version *gba_version_of(const gba_code *code, gba_method method) {
    return &code->versions[code->versions[method].code.count ? method : GBA_FASTEST];
}

// An alias has its original's.
static inline gba_code *gba_code_of(const bs_raster_routine *routine) {
    return bs_original(routine)->code;
}

// ---- Functions ----

// What C calls is a *function*: the routines for the phases of one frame and kind, which lie together in the
// list. The first is the entry, and branches to the others. Each step of a move is a function by itself.
typedef struct {
    const bs_raster_routine *routines;
    int count;
} gba_function;

gba_function bs_gba_function_of(const bs_raster_build *raster, const bs_raster_routine *routine);

// Whether it begins the first frame's function. What belongs to all the frames of a kind goes with that one.
bool bs_gba_leads_kind(const bs_raster_build *raster, const bs_raster_routine *routine);

// The names that C knows. Each is newly allocated.
char *bs_gba_function_name(const bs_raster_routine *routine, int frame);
char *bs_gba_table_name(const bs_raster_routine *routine);
char *bs_gba_printer_name(const bs_raster_routine *routine);

// Gives a newly allocated name to the build, to last as long as it does.
static inline const char *gba_keep(gba_build *build, char *name) {
    *BS_APPEND(build->raster.strings) = name;
    return name;
}
