#include "machines/gba/cartridge.h"

bool bs_gba_has_logo(const bs_buffer *image) {
    static const uint8_t blank[GBA_LOGO_BYTES];
    return memcmp(image->data + GBA_LOGO_AT, blank, sizeof blank) != 0;
}

bool bs_gba_is_cartridge(const bs_buffer *image) {
    return image->size > GBA_HEADER_BYTES && image->data[GBA_BRANCH_AT] == GBA_BRANCH &&
           (image->data[GBA_FIXED_AT] == GBA_FIXED || !bs_gba_has_logo(image));
}
