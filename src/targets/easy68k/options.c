// The options that only EASy68K has, and what the pipeline must know of its screen.
#include "base/text.h"
#include "targets/easy68k/build.h"

const bs_option bs_easy_options[] = {
    {"backdrop", NULL, "the art is a background: add routines that restore any rectangle of it"},
    {"restore", "ROUTINE", "add routines that wipe a sprite by calling that one, such as sky_restore"},
    {"clip", NULL, "add compact routines that keep within a box"},
    {"window", "WxH", "routines are fastest at positions within a window of this size (640x480)"},
    {"syntax", "NAME", "easy68k, or gnu with a C header (easy68k; gnu for .s)"},
    {0},
};

static bool read_restore(easy_build *build, bs_diagnostics *diagnostics) {
    const char *routine = bs_setting(build->raster.request->settings, "restore");
    if (!routine)
        return true;
    char *symbol = bs_symbol_from(routine);
    bool is_symbol = bs_equal_ignoring_case(symbol, routine);
    free(symbol);
    build->program.outside_routine = routine;
    return is_symbol ||
           bs_bad_usage(diagnostics,
                        "--restore takes the name of a routine here, not \"%s\". Compile the background with "
                        "--backdrop, and pass its NAME_restore.",
                        routine);
}

static bool check_combination(const easy_build *build, bs_diagnostics *diagnostics) {
    static const char *const for_sprites[] = {"origin", "erase", "font",    "background",
                                              "window", "move",  "restore", "clip"};
    const bs_request *request = build->raster.request;
    for (size_t i = 0; i < BS_COUNT(for_sprites) && easy_is_backdrop(build); i++)
        if (bs_setting(request->settings, for_sprites[i]))
            return bs_bad_usage(
                diagnostics,
                "--%s is for sprites, and a backdrop stays at the top left. Drop it, or --backdrop.",
                for_sprites[i]);
    if (BS_MAX(build->window[0], build->window[1]) > BS_LONGEST_SIDE)
        return bs_bad_usage(diagnostics, "--window may be %d pixels each way at most.", BS_LONGEST_SIDE);
    const char *ending = request->output ? bs_path_extension(request->output) : "";
    if (bs_equal_ignoring_case(ending, ".S68") || bs_equal_ignoring_case(ending, ".h"))
        return bs_bad_usage(
            diagnostics,
            "%s: -o names assembly source, such as ship.X68 or ship.s. For a program to run, pass --demo.",
            request->output);
    return true;
}

bool bs_easy_configure(bs_raster_build *raster, bs_diagnostics *diagnostics) {
    easy_build *build = (easy_build *)raster;
    const bs_request *request = raster->request;
    raster->screen = (bs_screen){
        .limits = {.machine = "EASy68K",
                   .colours = BS_DIRECT_COLOUR,
                   .channel_bits = 8,
                   .width = BS_LONGEST_SIDE,
                   .height = BS_LONGEST_SIDE,
                   .opaque_pixels = BS_MOST_PIXELS},
        .unit = 1,
        .pixel_mask = BS_RGB,
        .alignments = {[BS_WHOLE] = 1, [BS_CLIPPED] = 1},
        .slack = {[BS_WHOLE] = BS_WHOLE_BOX},
        .clip_alignment = 1,
        .fixed = raster->options.actions[BS_REPAINT],
        .clips_on_unknown = true,
        .has_tables = true,
        .prints = {[BS_DRAW] = true, [BS_ERASE] = true},
    };
    build->window[0] = EASY_WIDTH;
    build->window[1] = EASY_HEIGHT;
    return bs_easy_read_syntax(request->settings, request->output, &build->program.syntax, diagnostics) &&
           bs_setting_numbers(request->settings, "window", "WxH", 2, build->window, diagnostics) &&
           check_combination(build, diagnostics) && read_restore(build, diagnostics);
}
