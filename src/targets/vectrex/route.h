// Chooses the order and direction of the strokes, and where to zero, by simulated annealing.
#pragma once

#include "base/random.h"
#include "targets/vectrex/task.h"

typedef struct {
    int count;
    float travel; // dark cycles at full speed
    float cost;
    vx_pass passes[VX_MOST_IN_BATCH];
} vx_order;

typedef struct {
    vx_order order;     // may be empty
    vx_vectors vectors; // the caller's to fill; emptied whenever the order changes
} vx_batch;

typedef struct {
    const vx_task *task;
    BS_VECTOR(vx_batch) batches;

    // The rest is private.
    bs_random random;
    vx_pass *neighbours; // for each end, those that start nearest to it
    int neighbours_each;
    uint16_t *homes;   // each stroke's batch
    float *surcharges; // cycles that each stroke has shown that it takes, beyond the estimate
} vx_route;

vx_route bs_vx_find_route(const vx_task *task, uint64_t seed);

// A batch turned out too long by some cycles: moves strokes out of it, or failing that cuts it in two.
void bs_vx_relieve_batch(vx_route *route, size_t batch, int excess);
void bs_vx_halve_batch(vx_route *route, size_t batch);
void bs_vx_route_free(vx_route *route);
