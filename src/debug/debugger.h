// One debugger for every machine, which also runs backwards. The terminal, DAP and gdb are its front ends.
//
// Nothing here blocks. A front end begins a motion, and then calls bs_go_on until that says it has stopped;
// in between it is free to show the screen, read its input, or call bs_pause.
#pragma once

#include "debug/timeline.h"
#include "machines/expression.h"

typedef enum { BS_BREAK, BS_WATCH_CHANGE, BS_WATCH_WRITE, BS_WATCH_READ, BS_WATCH_ACCESS } bs_point_kind;

// A breakpoint or a watchpoint.
typedef struct {
    int number; // from 1, and never used again
    bs_point_kind kind;
    char *text;      // as it was asked for
    char *condition; // or NULL
    bool disabled, temporary;
    int group; // for the front end's own use
    uint64_t hits;

    BS_VECTOR(uint32_t) addresses; // of a breakpoint; a line in a macro has many
    const bs_line *line;           // of the first of them, or NULL

    uint32_t address, extent; // that a watchpoint covers
    int size;                 // of its first value
    uint64_t fingerprint;     // of its bytes, when they were last looked at
    uint32_t old_value, value;
    bool accessed;
} bs_point;

typedef enum {
    BS_CONTINUE,
    BS_STEP_INTO, // by line, or by instruction where there are no lines
    BS_STEP_OVER,
    BS_STEP_OUT,
    BS_STEP_INSTRUCTION,
    BS_STEP_OVER_INSTRUCTION,
    BS_STEP_FRAME,
    BS_FIND_WRITE, // these two are begun by functions of their own
    BS_FIND_DRAWING,
} bs_motion;

typedef enum {
    BS_AT_ENTRY,
    BS_AT_STEP,
    BS_AT_BREAKPOINT,
    BS_AT_WATCHPOINT,
    BS_AT_PAUSE,
    BS_AT_FOUND,     // the instruction that was asked for is about to run
    BS_AT_NOT_FOUND, // and nothing has moved
    BS_AT_START_OF_HISTORY,
    BS_AT_END_OF_INPUT, // the replay, or --frames, is over
    BS_AT_READ,         // the guest waits for text: add some to `time.typed`
    BS_AT_END,
    BS_AT_FAULT, // `time.notes.error` describes it
} bs_halt_reason;

typedef struct {
    bs_halt_reason reason;
    int point;           // the number of the one that was hit
    uint32_t accessor;   // the address of the instruction that hit a watchpoint
    const bs_line *line; // that it is at, or NULL
} bs_halt;

typedef struct {
    bs_timeline time;
    bs_machine *machine;
    char *path;
    bs_settings settings;
    BS_VECTOR(bs_point) points;
    bool is_moving, backwards;
    bs_halt halt; // why it last stopped

    // The rest is private.
    int points_made, points_connected;
    bs_motion motion;
    bs_moment origin;
    int origin_depth;
    const bs_line *last_line; // the latest whose beginning was passed
    uint32_t last_address;
    int last_depth;
    uint64_t last_frame;
    uint64_t accessed_by; // the number of the instruction that hit a watchpoint, from 1
    uint32_t accessor;
    uint32_t sought, sought_extent;
    // Going backwards: all from `searched_from` on has been searched, and the latest stop yet seen before
    // that.
    uint64_t searched_from, stretch_begins, found_at;
    uint32_t found_value; // of a watchpoint that was hit there, after the instruction
    bool has_found, is_searching;
    bool judges_origin;
    bs_halt found;
} bs_debugger;

// Options of its own; those of the machines count too.
extern const bs_option bs_debugger_options[];

// It stops before the first instruction. With the option "headless" the guest reads `time.typed`. NULL on
// failure.
bs_debugger *bs_open_debugger(const char *path, const bs_settings *settings, bs_diagnostics *diagnostics);
void bs_close_debugger(bs_debugger *debugger);

// ---- Breakpoints and watchpoints ----
// Each gives NULL on failure, and a point is good until the next is added or removed. A condition may be
// NULL.

// At "FILE:LINE", a line of the present file, a label, or "*ADDRESS". A line with no code means the next one.
bs_point *bs_add_breakpoint(bs_debugger *debugger, const char *place, const char *condition,
                            bs_diagnostics *diagnostics);
bs_point *bs_add_line_breakpoint(bs_debugger *debugger, const char *path, int line, const char *condition,
                                 bs_diagnostics *diagnostics);

// An extent of 0 is that of the place itself.
bs_point *bs_add_watchpoint(bs_debugger *debugger, bs_point_kind kind, const char *place, uint32_t extent,
                            const char *condition, bs_diagnostics *diagnostics);
bs_point *bs_find_point(const bs_debugger *debugger, int number);
void bs_remove_point(bs_debugger *debugger, bs_point *point);

// ---- Moving ----

// False if it cannot go that way.
bool bs_begin_motion(bs_debugger *debugger, bs_motion motion, bool backwards, bs_diagnostics *diagnostics);

// Each goes back to just before the instruction that last did so. On the Vectrex, that began the stroke.
bool bs_find_write(bs_debugger *debugger, const char *place, bs_diagnostics *diagnostics);
bool bs_find_drawing(bs_debugger *debugger, int x, int y, bs_diagnostics *diagnostics);

// Goes to the start of history and forgets what lay ahead, so that it all happens afresh.
void bs_restart(bs_debugger *debugger);

// Continues from there, but halts at once if the first instruction has a breakpoint.
bool bs_begin_from_entry(bs_debugger *debugger, bs_diagnostics *diagnostics);

// Runs for a frame at most; `live` is what the player holds. False once it has stopped, and `halt` says why.
bool bs_go_on(bs_debugger *debugger, const bs_input *live);
void bs_pause(bs_debugger *debugger);

// ---- While it is stopped ----

// The call stack: level 0 is where it is, or what faulted, and each further level is a call under way.
int bs_stack_depth(const bs_debugger *debugger);
uint32_t bs_level_address(const bs_debugger *debugger, int level);
const bs_line *bs_level_line(const bs_debugger *debugger, int level);

// A front end that changes the machine itself asks first, and says so afterwards. What lay ahead is
// forgotten.
bool bs_may_edit(const bs_debugger *debugger, bs_diagnostics *diagnostics);
void bs_edited(bs_debugger *debugger);

// All three of those, around bs_assign.
bool bs_debugger_assign(bs_debugger *debugger, const char *text, bs_diagnostics *diagnostics);
