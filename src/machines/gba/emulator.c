#include "machines/gba/emulator.h"

#include "base/system.h"

#define MODULE "blitsmith-mgba.so"
#define SYMBOL "bs_gba_emulator"

bool bs_gba_has_emulator(void) {
    return bs_has_module(MODULE, SYMBOL);
}

const gba_emulator *bs_gba_load_emulator(bs_diagnostics *diagnostics) {
    const char *reason;
    const gba_emulator *emulator = bs_load_module(MODULE, SYMBOL, &reason);
    if (!emulator)
        bs_report(diagnostics, BS_BAD_INPUT,
                  "playing a GBA cartridge needs libmgba, which did not load (%s). Open the file in an "
                  "emulator such as mGBA. On Linux, you can instead install libmgba-dev and build "
                  "Blitsmith again.",
                  reason);
    return emulator;
}
