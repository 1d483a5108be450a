#include "machines/gba/emulator.h"

#include "base/system.h"

const gba_emulator *bs_gba_load_emulator(bs_diagnostics *diagnostics) {
    const char *reason;
    const gba_emulator *emulator = bs_load_module("blitsmith-mgba.so", "bs_gba_emulator", &reason);
    if (!emulator)
        bs_report(
            diagnostics, BS_BAD_INPUT,
            "playing a GBA cartridge needs libmgba, which did not load (%s). Install libmgba-dev, and build "
            "Blitsmith again.",
            reason);
    return emulator;
}
