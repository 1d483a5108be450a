// Blitsmith as a library: one job is one `blitsmith compile`.
// It never prints or exits and keeps no global state; separate jobs may run on separate threads.
#pragma once

#include "blitsmith/routine.h"
#include "blitsmith/status.h"

#include <stddef.h>

#define BS_VERSION "0.1.0"

typedef struct bs_job bs_job;

bs_job *bs_job_new(void);
void bs_job_free(bs_job *job);

// Takes any option of `blitsmith compile` by its long name, such as "target", "output" or "frame".
// A switch takes NULL. As on a command line, a second value adds up or makes bs_job_run refuse.
void bs_job_set(bs_job *job, const char *option, const char *value);
void bs_job_add_input(bs_job *job, const char *path);

// Has the job find a copy of these bytes, and not a file, when it reads that path: an input's, a palette's,
// or that of a tileset which a map names.
void bs_job_provide_file(bs_job *job, const char *path, const void *data, size_t size);

// Keeps the outputs off the disk. Their options still name them.
void bs_job_keep_outputs(bs_job *job);

// `report` is called from the job's threads, one at a time.
void bs_job_on_progress(bs_job *job,
                        void (*report)(void *context, const char *stage, size_t done, size_t total),
                        void *context);

// Compiles, proves, and only then writes the outputs. Call it once.
bs_status bs_job_run(bs_job *job);

// Each gives NULL when there is none, or no more. What they return lasts as long as the job.
const char *bs_job_error(const bs_job *job);
const char *bs_job_warning(const bs_job *job, size_t index);
const bs_routine *bs_job_routine(const bs_job *job, size_t index);

// An output's path, with its bytes in `*data` and `*size`. A NUL follows them.
const char *bs_job_output(const bs_job *job, size_t index, const void **data, size_t *size);
