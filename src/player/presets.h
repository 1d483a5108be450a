// What a user asks of a run's start: registers and memory to set first, and a watch on memory that was not.
#pragma once

#include "machines/expression.h"

// The options "load" and then "set", each in the order given.
bool bs_apply_presets(bs_machine *machine, const bs_settings *settings, bs_diagnostics *diagnostics);

// Adds the files that "load" names.
void bs_add_loaded_paths(const bs_settings *settings, bs_strings *paths);

// Warns of reading RAM that nothing has written.
typedef struct {
    bs_machine *machine;
    uint8_t *pages[1 << 16]; // a bit for each byte that has been written, in pages of 64 KB
} bs_blank_watch;

// It takes the machine's watchpoint hook.
bs_blank_watch *bs_watch_blank_reads(bs_machine *machine);
void bs_blank_watch_free(bs_blank_watch *watch);
