// What `run` tells of a run.
#pragma once

#include "machines/machine.h"

typedef struct {
    const bs_machine *machine;
    const bs_settings *settings; // of which "memory" counts
    const bs_buffer *output;     // the guest's
    const char *reason;
} bs_run_end;

void bs_report_run(const bs_machine *machine, bs_buffer *out);
void bs_report_run_json(const bs_run_end *end, bs_buffer *out);

// What the options "registers" and "memory" ask for.
void bs_report_final_state(const bs_machine *machine, const bs_settings *settings, bs_buffer *out);

// Before a run: whether each "memory" names a place.
bool bs_check_shown_memory(const bs_machine *machine, const bs_settings *settings,
                           bs_diagnostics *diagnostics);
