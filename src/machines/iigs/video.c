#include "machines/iigs/video.h"

#include "art/colour.h"
#include "machines/iigs/bus.h"

enum { LINE_640 = 0x80, LINE_FILL = 0x20 };

static uint32_t mean_of(uint32_t a, uint32_t b) {
    return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7F);
}

void bs_iigs_scan_row(const uint8_t *bank, int row, uint32_t *pixels) {
    uint8_t control = bank[IIGS_LINE_CONTROL + row];
    const uint8_t *entry = bank + IIGS_PALETTES + (control & 0xF) * 32,
                  *bytes = bank + IIGS_SCREEN + row * IIGS_ROW_BYTES;
    uint32_t colours[16];
    for (int i = 0; i < 16; i++, entry += 2)
        colours[i] = BS_OPAQUE | ((entry[1] & 0xFu) << 16 | (entry[0] & 0xF0u) << 4 | (entry[0] & 0xFu)) * 17;
    if (control & LINE_640) { // each of a byte's four pixels has its own quarter of the palette
        for (int i = 0; i < IIGS_ROW_BYTES; i++) {
            pixels[2 * i] = mean_of(colours[8 + (bytes[i] >> 6)], colours[12 + (bytes[i] >> 4 & 3)]);
            pixels[2 * i + 1] = mean_of(colours[bytes[i] >> 2 & 3], colours[4 + (bytes[i] & 3)]);
        }
        return;
    }
    for (int i = 0; i < IIGS_ROW_BYTES; i++) {
        unsigned byte = bytes[i];
        pixels[2 * i] = colours[byte >> 4];
        pixels[2 * i + 1] = colours[byte & 0xF];
    }
    for (int x = 1; x < IIGS_WIDTH && control & LINE_FILL; x++)
        if (!(bytes[x / 2] & (x & 1 ? 0x0F : 0xF0)))
            pixels[x] = pixels[x - 1];
}
