// The benchmark runs the built program as a user would, and prints what docs/benchmarks.md quotes.
#pragma once

#include "base/diagnostics.h"
#include "base/memory.h"
#include "folders.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    double seconds, processor_seconds, megabytes;
    json_t *json; // what it wrote for --json; lasts until the next run
} measurement;

// Runs `blitsmith` with arguments separated by "|". Ends the benchmark if it fails.
measurement run_blitsmith(const char *format, ...) BS_PRINTF(1, 2);

// Has that run another copy of the program, or with NULL the one just built.
void use_program(const char *path);

// Ends the benchmark with the error, if a call into the library failed.
_Noreturn void stop_with(const bs_diagnostics *diagnostics);
static inline void stop_if(bool failed, const bs_diagnostics *diagnostics) {
    if (failed)
        stop_with(diagnostics);
}

// A figure of the first routine.
double first_routine(const measurement *run, const char *key);

// A figure of `run --json`; `inner` may be NULL.
double run_figure(const measurement *run, const char *key, const char *inner);

// The outside art and its baselines, from BLITSMITH_CORPUS. Without it there are no sprites.
size_t corpus_sprites(void);
const char *corpus_folder(void);
const char *baseline_text(size_t sprite, const char *column);
double baseline(size_t sprite, const char *column);

// "ok", or "MISSED" for a guest figure beyond its bound, which also fails the benchmark.
const char *verdict(bool met);

// Each file parts/NAME.c defines bench_NAME.
#define DECLARE_PART(name) void bench_##name(void);
BS_BENCHMARKS(DECLARE_PART)
