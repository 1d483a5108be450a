// Any bytes, as a picture that is cut into sprites. The last byte chooses the options.
#include "art/art.h"
#include "base/file.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const bs_art_limits limits = {.machine = "the fuzzer",
                                         .colours = 16,
                                         .channel_bits = 4,
                                         .width = 12,
                                         .height = 8,
                                         .opaque_pixels = 1 << 14};
    static const char *const options[8][2] = {{"slices", ""},    {"islands", ""}, {"origin", "pivot"},
                                              {"resize", "5x0"}, {"grid", "2x1"}, {"dither", ""},
                                              {"flip", "h"},     {"scale", "2"}};
    if (!size)
        return 0;
    bs_settings settings = {0};
    for (size_t i = 0; i < BS_COUNT(options); i++)
        if (data[size - 1] >> i & 1)
            bs_settings_set(&settings, options[i][0], options[i][1]);
    bs_file_log files = {.only_given = true};
    bs_buffer_add(bs_files_add(&files.given, "fuzz"), data, size);
    bs_diagnostics diagnostics = {.files = &files};
    bs_strings paths = {0};
    bs_art art = {0};
    bs_strings_add(&paths, "fuzz");
    bool loaded = bs_load_art(&paths, &settings, &limits, &art, &diagnostics);
    if (loaded != (diagnostics.status == BS_OK))
        abort();
    for (size_t i = 0; loaded && i < art.sprites.count; i++)
        BS_EACH(const bs_frame, frame, art.sprites.at[i].frames)
            if (frame->width > limits.width || frame->height > limits.height || frame->origin_x < 0 ||
                frame->origin_x >= frame->width || frame->origin_y < 0 || frame->origin_y >= frame->height)
                abort();
    bs_art_free(&art);
    bs_strings_free(&paths);
    bs_settings_free(&settings);
    bs_diagnostics_free(&diagnostics);
    bs_file_log_free(&files);
    return 0;
}
