// A compile job's insides, for the command line's use.
#pragma once

#include "blitsmith/blitsmith.h"
#include "targets/target.h"

struct bs_job {
    bs_strings inputs;
    bs_file_log files;
    bool keeps_outputs; // in `result`, and off the disk
    bs_settings settings;
    bs_request request;
    const bs_target *target;
    bs_result result;
    bs_diagnostics diagnostics;
};

// The options that every target takes.
extern const bs_option bs_job_options[];

// The option as a target has it, or as any has it if `target` is NULL; NULL if there is none.
const bs_option *bs_find_option(const bs_target *target, const char *name);

// Why a target refuses an option that another has, and which have it. Newly allocated.
char *bs_explain_refusal(const bs_target *target, const char *name);

// Whether an option's value is a file that the job writes.
bool bs_names_an_output(const char *option);
