// Any bytes, as SVG or a Vide list. The last byte chooses the options.
#include "art/vector/drawing.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const options[][2] = {{"size", "256"},  {"layers", ""},  {"outline", ""},
                                             {"groups", "a*"}, {"table", "a*"}, {"frame", "16x16"}};
    const char *const *option = options[size ? data[size - 1] % BS_COUNT(options) : 0];
    bs_buffer file = {0};
    bs_settings settings = {0};
    bs_line_art art = {0};
    bs_diagnostics diagnostics = {0};
    bs_buffer_add(&file, data, size - (size > 0));
    bs_settings_set(&settings, option[0], option[1]);
    if (bs_add_line_art("fuzz", &file, &settings, &art, &diagnostics) != (diagnostics.status == BS_OK))
        abort();
    bs_line_art_free(&art);
    bs_settings_free(&settings);
    bs_diagnostics_free(&diagnostics);
    bs_buffer_free(&file);
    return 0;
}
