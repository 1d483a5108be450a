// How the library reports trouble: it never prints or exits.
// A message says where, what, and what to do.
#pragma once

#include "base/memory.h"
#include "blitsmith/status.h"

typedef struct {
    bs_status status;
    char *error; // the first failure; later ones are its consequences
    bs_strings warnings;
    bs_strings earlier_errors; // from a job that carries on to find more, as an assembler does
    struct bs_file_log *files; // where the job's reading and writing is noted (base/file.h); or NULL
} bs_diagnostics;

void bs_report(bs_diagnostics *diagnostics, bs_status status, const char *format, ...) BS_PRINTF(3, 4);

// Each records a failure and yields false, for `return bs_bad_input(...)`.
#define bs_bad_input(diagnostics, ...) (bs_report(diagnostics, BS_BAD_INPUT, __VA_ARGS__), false)
#define bs_bad_usage(diagnostics, ...) (bs_report(diagnostics, BS_BAD_USAGE, __VA_ARGS__), false)
#define bs_check_failed(diagnostics, ...) (bs_report(diagnostics, BS_CHECK_FAILED, __VA_ARGS__), false)
#define bs_warn(diagnostics, ...) ((void)bs_strings_add(&(diagnostics)->warnings, __VA_ARGS__))

void bs_diagnostics_free(bs_diagnostics *diagnostics);
