// A headless model of a whole machine. The window, the tests and the benchmark all drive this.
// It is deterministic: the same image, options and input give the same frames.
#pragma once

#include "art/picture.h"
#include "machines/input.h"
#include "machines/symbols.h"

enum { BS_SAMPLE_RATE = 44100, BS_MAX_IMAGE_BYTES = 16 << 20 };

// What a run has come to so far. docs/run.md defines the terms.
typedef struct {
    uint64_t frames;
    uint64_t passes; // of the game's loop, loading aside
    double total_work, most_work, last_work;
    uint64_t worst_frame;
    uint64_t loading_frames, late_frames, torn_frames, flickered_frames, rule_violations;
} bs_statistics;

// Where a guest's text goes, and its typing comes from, besides its screen and keyboard. Either may be NULL.
typedef struct {
    void (*put)(void *context, uint8_t character);
    int (*get)(void *context, bool needed); // -1 if there is none
    void *context;
} bs_terminal;

typedef struct bs_machine bs_machine;

typedef struct {
    const char *path;
    bs_buffer contents; // the machine may take these over
    const bs_settings *settings;
    bool read_only; // nothing that the guest saves reaches the host's files
} bs_image;

typedef struct {
    const char *name;
    const char *images; // for messages, as in "an 800 KB .po disk"
    const bs_option *options;
    const char *unit; // of work
    bool has_beam;    // frames can tear and flicker
    bool has_rules;   // a checker counts rule_violations
    bool has_mouse;
    bool can_end; // its programs come to an end, so a headless run needs no other
    bool (*recognises)(const bs_image *image);
    bs_machine *(*open)(bs_image *image, bs_diagnostics *diagnostics);
    // False at a guest's fault.
    bool (*run_frame)(bs_machine *machine, const bs_input *input, bs_diagnostics *diagnostics);
    // The byte at a guest address, with no side effect.
    uint8_t (*peek)(const bs_machine *machine, uint32_t address);
    void (*close)(bs_machine *machine);
} bs_machine_type;

// The start of each machine's own structure.
struct bs_machine {
    const bs_machine_type *type;
    bs_symbols symbols;
    // Set by the user of the machine to be given a line for each instruction.
    void (*trace)(void *context, const char *line);
    void *trace_context;
    // Likewise, to be told of each instruction that counts as work, before the pass that it is part of is
    // counted. The costs of a pass add up to its work.
    void (*spend)(void *context, uint32_t address, double cost);
    void *spend_context;
    bs_terminal terminal;

    // The frame that was just run.
    bs_picture screen;
    BS_VECTOR(int16_t) sound; // mono
    double seconds;           // that it lasted
    double budget;            // the work that fits in it
    bool loading;             // it fell between two screens of the game, and took no input
    bool unfinished;          // it is long, and the next call goes on with it; it counts as loading
    bool ended;               // the program is over
    bs_statistics statistics;
};

// Up to a NULL.
extern const bs_machine_type *const bs_machine_types[];

// Knows the machine from the image. Symbols come from the option "symbols", or a .sym or .elf file beside it.
bs_machine *bs_open_machine(const char *path, const bs_settings *settings, bool read_only,
                            bs_diagnostics *diagnostics);
bool bs_run_frame(bs_machine *machine, const bs_input *input, bs_diagnostics *diagnostics);
void bs_close_machine(bs_machine *machine);

// For the machines: one pass of the game's loop has ended.
void bs_count_pass(bs_statistics *statistics, double work, bool late);
