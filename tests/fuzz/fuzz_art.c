// Any bytes, as a palette file, and so also as a picture of any format.
#include "art/palette_file.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bs_buffer file = {bs_duplicate(data, size), size, size};
    bs_palette_file palette = {0};
    bs_diagnostics diagnostics = {0};
    if (bs_decode_palette("fuzz", &file, &palette, &diagnostics) != (diagnostics.status == BS_OK))
        abort();
    bs_palette_file_free(&palette);
    bs_diagnostics_free(&diagnostics);
    bs_buffer_free(&file);
    return 0;
}
