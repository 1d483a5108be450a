// The header that opens a cartridge, as GBATEK's "Cartridge Header" gives it.
#pragma once

#include "base/buffer.h"

enum {
    GBA_BRANCH_AT = 3, // the top byte of the first instruction
    GBA_BRANCH = 0xEA,
    GBA_LOGO_AT = 4,
    GBA_LOGO_BYTES = 156,
    GBA_TITLE_AT = 0xA0,
    GBA_TITLE_BYTES = 12,
    GBA_FIXED_AT = 0xB2,
    GBA_FIXED = 0x96,
    GBA_CHECKSUM_AT = 0xBD,
    GBA_HEADER_BYTES = 0xC0,
};

// For an image that is at least as long as the header.
bool bs_gba_has_logo(const bs_buffer *image);

// A linker's output counts too, whose header is still blank.
bool bs_gba_is_cartridge(const bs_buffer *image);
