// Any bytes, as a palette file, and so also as a picture of any format.
#include "art/palette_file.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bs_buffer file = {bs_duplicate(data, size), size, size};
    bs_colours colours = {0};
    bs_diagnostics diagnostics = {0};
    if (bs_decode_palette("fuzz", &file, &colours, &diagnostics) != (diagnostics.status == BS_OK))
        abort();
    free(colours.at);
    bs_diagnostics_free(&diagnostics);
    bs_buffer_free(&file);
    return 0;
}
