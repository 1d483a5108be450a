// Where the work of each pass of a game's loop goes, by the symbol that each instruction lies under.
#pragma once

#include "base/settings.h"
#include "machines/machine.h"
#include "report/call_tree.h"

typedef struct {
    uint64_t count;
    double least, total, most;
} bs_spread;

typedef struct {
    const char *name;
    uint32_t address;
    bs_spread calls;  // its own cost, from one entry to the next or to the end of the pass
    bs_spread passes; // of those in which it ran
    double most_load; // its greatest cost for each refresh that a pass was allowed
    double worst_cost;
    uint64_t worst_calls; // these two in the worst pass

    // The pass under way.
    bs_spread pass_calls;
    double pass_cost, call_cost;
    bool in_call;
} bs_profile_row;

typedef struct {
    bs_machine *machine;
    BS_VECTOR(bs_profile_row) rows; // once finished, the dearest first
    BS_VECTOR(bs_loop_pass) passes;
    double total_work;
    bs_loop_pass worst;
    bs_picture worst_picture;
    bs_call_tree tree;

    uint64_t from;
    bool by_caller; // which table is printed
    bs_strings groups;
    size_t *row_of_label; // 0 until its code has run; then one more than the row
    BS_VECTOR(size_t) rows_in_pass;
    size_t row;         // of the last instruction, likewise
    uint32_t low, high; // the addresses that lie under that label, `high` aside
    bool awaits_call;   // none has been counted since the row was entered
    bool has_new_worst;
} bs_profile;

// Those of `blitsmith profile`, the machines' own aside.
extern const bs_option bs_profile_options[];

// The profile must stay where it is while the machine runs. Passes that end before frame `from` are left out.
void bs_profile_start(bs_profile *profile, bs_machine *machine, const bs_settings *settings, uint64_t from);
void bs_profile_after_frame(bs_profile *profile);
void bs_profile_finish(bs_profile *profile);
void bs_profile_free(bs_profile *profile);

// Holds the profile to the option "budget". Before a run, it finds only what is wrong with the option.
bool bs_profile_check(const bs_profile *profile, const bs_settings *settings, bs_diagnostics *diagnostics);
