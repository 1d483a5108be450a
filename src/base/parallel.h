// Independent tasks on several threads.
#pragma once

#include <stddef.h>

typedef struct {
    int threads; // 0: one for each processor
    // Called after each task, by one thread at a time. May be NULL.
    void (*progress)(void *context, const char *stage, size_t done, size_t total);
    void *context;
} bs_workers;

// `worker` is below bs_worker_count(), and no two tasks with the same one run at once.
typedef void bs_task(void *context, size_t index, int worker);

int bs_worker_count(const bs_workers *workers);
void bs_run_tasks(const bs_workers *workers, const char *stage, size_t count, bs_task *task, void *context);
