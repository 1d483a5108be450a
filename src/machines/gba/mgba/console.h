// A console in libmgba, for the files of this module alone.
#pragma once

#include <mgba/flags.h> // first, or the structures below have other layouts

#include "machines/gba/hardware.h"
#include "machines/gba/mgba/core.h"

#include <mgba-util/vfs.h>
#include <mgba/core/blip_buf.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>
#include <mgba/internal/arm/decoder.h>
#include <mgba/internal/arm/isa-inlines.h>
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/renderers/video-software.h>

#include <setjmp.h>

struct gba_core {
    struct mCPUComponent component; // the processor's hooks find this structure through it
    struct mCore *mgba;
    struct GBA *board;
    struct ARMCore *cpu;
    struct ARMMemory bus;                // the unwrapped functions
    struct ARMInterruptHandler handlers; // likewise
    jmp_buf *escape;                     // from the BIOS call under way
    int bios_loads;
    gba_watch watch;
    void (*loaded)(void *context, uint32_t address, int size);
    const char *fault;
    uint8_t *rom;
    void (*draw_row)(struct GBAVideoRenderer *renderer, int row);
    struct GBAVideoSoftwareRenderer still;  // a copy that draws without disturbing the beam
    color_t pixels[GBA_WIDTH * GBA_HEIGHT]; // the renderer's hook finds this structure through them
};

void bs_mgba_transfer(gba_core *core, const gba_snapshot *snapshot);
