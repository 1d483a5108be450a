// What the parts of the proof share: the output as a console would hold it.
#pragma once

#include "targets/vectrex/build.h"
#include "targets/vectrex/harness.h"

typedef struct {
    const vx_build *build;
    bs_assembly assembly;
    bs_buffer image; // from address 0
} vx_program;

// The value of NAME and ENDING joined. A symbol that is missing is in the BIOS, where nothing can pass.
int bs_vx_symbol(const vx_program *program, const char *name, const char *ending);

// A harness that has called blit_begin, with a beam of that lag.
vx_harness *bs_vx_start_harness(const vx_program *program, int lag);

// Each gives NULL or what is wrong, newly allocated.
char *bs_vx_prove_runtime(const vx_program *program, int lag);
char *bs_vx_prove_tables(const vx_program *program);

// Frees the harness, and gives its fault.
char *bs_vx_finish_harness(vx_harness *harness);

// The report of a fault in something that is no routine of the art's. It frees `fault`; true if that is NULL.
bool bs_vx_passed(const vx_build *build, const char *part, char *fault, bs_diagnostics *diagnostics);

// Adds what the routine should light, `offset` units to the right, after its caller set that brightness.
void bs_vx_expect(const vx_build *build, const vx_routine *routine, double offset, int callers_brightness,
                  bs_strokes *expected);
