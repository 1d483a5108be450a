// Measures a game's loop, pass by pass. A machine reports work, waiting and marks; the rules are all here.
//
// A game with marks says where each pass begins, which passes only load a screen, and its rate. A pass is
// late if it lasts longer than its share of refreshes.
//
// Without marks, passes are inferred:
//  - Under a beam, a pass ends with the frame if the program is waiting then. If not, it goes on until the
//    program next waits, so an overrun is one late pass and never two that each seem to fit.
//  - Elsewhere the program ends each frame itself, and a frame is a pass.
//
// Start-up lasts until the first mark or wait. Until one comes nobody knows that it will, so each frame is
// counted as a pass, and those are taken back when it does.
#pragma once

#include "base/settings.h"

typedef struct bs_machine bs_machine;

// The same on every machine, though each has its own way to write them.
enum {
    BS_MARK_WAIT = 1,
    BS_MARK_WORK,
    BS_MARK_PASS,
    BS_MARK_PICTURE,
    BS_MARK_LOADING,
    BS_MARK_LATE,
    BS_MARK_REFRESHES = 0x10, // plus the number of them that a pass lasts
    BS_MOST_REFRESHES = 8,
};

// What a run has come to so far. docs/run.md defines the terms.
typedef struct {
    uint64_t frames;
    uint64_t passes; // of the game's loop, loading aside
    double total_work, most_work, last_work;
    uint64_t worst_frame;
    double worst_refreshes; // that the pass with the most work was allowed
    double most_load;       // the most work for each refresh that a pass was allowed
    uint64_t loading_frames, late_frames, torn_frames, flickered_frames, rule_violations;
} bs_statistics;

typedef struct {
    enum {
        BS_PASS_PLAYED,
        BS_PASS_LOADING,  // its work does not count
        BS_PASS_START_UP, // no pass ends: all that have been played so far were only start-up
    } kind;
    uint64_t frame; // in which it ended
    double work, refreshes;
    bool late;
    bool unfinished; // the run ended first
} bs_loop_pass;

typedef struct {
    // The machine's timing, in ticks of its clock.
    double ticks_a_second;
    double refresh;         // that one lasts
    double work_a_tick;     // in the machine's unit
    uint64_t grace;         // a loop that waits for the beam comes round this much later at most
    uint64_t longest_poll;  // round a loop that polls the beam
    uint64_t longest_start; // without marks, input is held back for this long at most
    bool keeps_own_time;    // the program chooses how long a pass lasts, and says when one is late

    double refreshes; // that a pass may last
    bool has_rate;    // the user gave one
    bool marked, started, in_pass;
    bool began_in_frame;              // a pass did, by a mark
    bool ended_in_frame;              // a pass did, by a wait
    bool loading, waiting, said_late; // as the marks say
    bool in_loader; // a loader of ours began the run: one pass of loading, up to the first wait or mark
    bool overran;   // a pass without marks was still working at the end of a frame
    bool may_be_polling, polling;
    bool video_changed; // since the last finished picture
    uint64_t work;      // in this pass
    uint64_t busy;      // since the last wait
    uint64_t pass_began, polled_at;
    uint64_t alive_at; // when the loop was last seen to come round

    // For a program that keeps its own time: its passes that were on time, and followed one that was.
    uint64_t steady_passes, steady_ticks;
    bool was_late;
} bs_meter;

// Once the machine has set its timing. Reads the option "rate".
bool bs_meter_start(bs_machine *machine, const bs_settings *settings, bs_diagnostics *diagnostics);

// The work that fits in so many refreshes.
double bs_budget(const bs_machine *machine, double refreshes);
void bs_meter_set_refresh(bs_machine *machine, double ticks);

// False if the mark has no meaning. All work up to now must have been reported, by bs_meter_work.
bool bs_meter_mark(bs_machine *machine, int mark);

// The program waits for the next refresh: under a beam, its processor is halted or polling.
void bs_meter_wait(bs_machine *machine);

// The beam's place was read. Doing so again soon, with no store in between, is polling.
void bs_meter_poll(bs_meter *meter, uint64_t now);

static inline void bs_meter_store(bs_meter *meter) {
    meter->may_be_polling = false;
    meter->polling = false;
}

static inline bool bs_meter_is_polling(bs_meter *meter, uint64_t now) {
    if (meter->polling && now - meter->polled_at > meter->longest_poll)
        meter->polling = false;
    return meter->polling;
}

// Takes back the passes that were counted so far, the first time that it is called.
void bs_meter_end_start_up(bs_machine *machine);
void bs_meter_end_frame(bs_machine *machine);

// Seconds since the game's loop last came round, if that is far too long for it to be merely late; else 0.
double bs_seconds_stuck(const bs_machine *machine);

// At the end of a run: the pass under way is counted if it is well overdue.
void bs_meter_finish(bs_machine *machine);
