// A IIGS set up to call one routine at a time, and to notice whatever it does that it should not.
#pragma once

#include "targets/iigs/build.h"

typedef struct {
    int left, top, right, bottom; // in bytes and rows, without the right and bottom
} iigs_area;

typedef struct {
    uint32_t entry;
    uint16_t a, y;
    iigs_area area;  // the screen bytes that it may write
    size_t buffer;   // how many bytes of the save buffer it may write
    uint64_t ticks;  // the clock at its entry
    bool standalone; // it follows Mr Sprite's convention
} iigs_call;

typedef struct {
    uint64_t cycles, ticks;           // entry through return
    uint64_t body_cycles, body_ticks; // from taking the address through the last store
} iigs_timing;

// Follows the calls of one routine.
typedef struct {
    uint32_t entry;
    void (*step)(void *context);                            // must run one instruction
    void (*drew)(void *context, int offset, uint8_t value); // a byte of the screen
    void *context;
} iigs_witness;

typedef struct {
    const iigs_build *build;
    bs_iigs_bus *bus;
    uint32_t spare_bank;         // the address of 64 KB that the program does not use
    uint32_t save_buffer;        // in bank $01
    char *fault;                 // the first thing that went wrong
    const iigs_witness *witness; // or NULL
    // The call under way.
    const iigs_call *call;
    uint32_t saved_stack;
    uint64_t last_store_cycles, last_store_ticks;
} iigs_rig;

iigs_rig *bs_iigs_rig_new(const iigs_build *build);
void bs_iigs_rig_free(iigs_rig *rig);

// Calls the routine inside a batch of its own, or by itself. False if it left a fault.
bool bs_iigs_rig_call(iigs_rig *rig, const iigs_call *call, iigs_timing *timing);
void bs_iigs_rig_fault(iigs_rig *rig, const char *format, ...) BS_PRINTF(2, 3);
