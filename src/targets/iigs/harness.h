// A IIGS set up to call one routine at a time, and to notice whatever it does that it should not.
#pragma once

#include "targets/iigs/build.h"

typedef struct {
    uint32_t entry;
    uint16_t a, x, y;
    bool draws;        // it may write the harness's area of the screen
    bool over_scenery; // it does that in bank $E1 alone, which is its data bank
    size_t buffer;     // how many bytes of the save buffer it may write
    uint64_t ticks;    // the clock at its entry
    bool standalone;   // it follows Mr Sprite's convention
} iigs_call;

typedef struct {
    uint64_t cycles, ticks;           // entry through return
    uint64_t body_cycles, body_ticks; // from taking the address through the last store
} iigs_timing;

typedef struct {
    bs_harness shared;
    const iigs_build *build;
    bs_iigs_bus *bus;
    uint32_t spare_bank;  // the address of 64 KB that the program does not use
    uint32_t save_buffer; // in bank $01
    uint32_t saved_stack; // where a routine in Mr Sprite's convention keeps its caller's

    const iigs_call *call; // under way
    uint32_t patch;        // the first byte of its own code that a scene's routine changed, or 0
    uint64_t last_store_cycles, last_store_ticks;

    // Of the last trial's own routine.
    iigs_call last_call;
    iigs_timing last_timing;
} iigs_harness;

extern const bs_harness_type bs_iigs_harness;

// Makes the call inside a batch of its own, or by itself, and checks the convention.
iigs_timing bs_iigs_call(iigs_harness *harness, const iigs_call *call);

// These fill in bs_iigs_harness.
int64_t bs_iigs_call_routine(bs_harness *shared, const bs_raster_routine *routine);
int64_t bs_iigs_measure(bs_harness *shared, bs_trial *trial, bs_routine *row);
