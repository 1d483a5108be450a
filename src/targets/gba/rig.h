// A console with the linked program in it, on which a function can be called and watched.
#pragma once

#include "base/random.h"
#include "machines/gba/emulator.h"
#include "targets/gba/build.h"

typedef struct gba_rig gba_rig;
struct gba_rig {
    const gba_build *build;
    const gba_emulator *emulator;
    gba_core *core;
    bs_random random;
    uint32_t buffer; // room in EWRAM for a screen's worth, clear of the background

    // Set by the user. Stores to the stack and to DMA 3 are allowed, and not reported. `stepped` may be NULL.
    void (*stored)(gba_rig *rig, uint32_t address, int size);
    void (*stepped)(gba_rig *rig, uint32_t address, uint32_t cycles); // GBA_PAUSE for DMA
    void *context;
    const char *failure; // the first thing that went wrong
};

void bs_gba_open_rig(gba_rig *rig, const gba_build *build, const gba_emulator *emulator);
void bs_gba_close_rig(gba_rig *rig);

uint8_t *bs_gba_rig_memory(gba_rig *rig, uint32_t address);
void bs_gba_rig_set(gba_rig *rig, const char *variable, uint32_t value);
void bs_gba_rig_fail(gba_rig *rig, const char *failure);

// Calls as Thumb code would, with noise in the other registers and the flags, and checks that those which C
// expects to be kept are. Returns the cycles from entry through return.
long bs_gba_rig_call(gba_rig *rig, uint32_t address, const uint32_t arguments[4]);

// What a loop in IWRAM costs that tests each pixel of a frame against a colour key.
long bs_gba_rig_plain_cost(gba_rig *rig, const bs_frame *frame);
