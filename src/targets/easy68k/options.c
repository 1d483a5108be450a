// The options that only EASy68K has.
#include "base/text.h"
#include "targets/easy68k/build.h"

const bs_option bs_easy_options[] = {
    {"backdrop", NULL, "the art is a background: add routines that restore any rectangle of it"},
    {"no-draw", NULL, "leave out the plain drawing routines"},
    {"window", "WxH", "routines are fastest at positions within a window of this size (640x480)"},
    {"syntax", "NAME", "easy68k, or gnu with a C header (easy68k; gnu for .s)"},
    {0},
};

static bool check_combination(const bs_request *request, const easy_options *options,
                              bs_diagnostics *diagnostics) {
    static const char *const for_sprites[] = {"origin", "erase", "font", "background", "window"};
    const bs_settings *settings = request->settings;
    for (size_t i = 0; i < BS_COUNT(for_sprites) && options->backdrop; i++)
        if (bs_setting(settings, for_sprites[i]))
            return bs_bad_usage(
                diagnostics,
                "--%s is for sprites, and a backdrop stays at the top left. Drop it, or --backdrop.",
                for_sprites[i]);
    if (!memchr(options->actions, true, sizeof options->actions))
        return bs_bad_usage(diagnostics, "--no-draw leaves nothing to compile. Add --erase or --backdrop.");
    if (bs_setting(settings, "demo") && !options->actions[EASY_DRAW])
        return bs_bad_usage(diagnostics, "--demo shows the routines that draw. Drop it, or --no-draw.");
    if (BS_MAX(options->window[0], options->window[1]) > BS_LONGEST_SIDE)
        return bs_bad_usage(diagnostics, "--window may be %d pixels each way at most.", BS_LONGEST_SIDE);
    const char *ending = request->output ? bs_path_extension(request->output) : "";
    if (bs_equal_ignoring_case(ending, ".S68") || bs_equal_ignoring_case(ending, ".h"))
        return bs_bad_usage(
            diagnostics,
            "%s: -o names assembly source, such as ship.X68 or ship.s. For a program to run, pass --demo.",
            request->output);
    return true;
}

bool bs_easy_read_options(const bs_request *request, easy_options *options, bs_diagnostics *diagnostics) {
    const bs_settings *settings = request->settings;
    *options = (easy_options){
        {!bs_setting(settings, "no-draw"), bs_setting(settings, "erase"), bs_setting(settings, "backdrop")},
        .font = bs_setting(settings, "font"),
        .backdrop = bs_setting(settings, "backdrop"),
        .window = {EASY_WIDTH, EASY_HEIGHT},
    };
    return bs_easy_read_syntax(settings, request->output, &options->syntax, diagnostics) &&
           bs_setting_numbers(settings, "window", "WxH", 2, options->window, diagnostics) &&
           check_combination(request, options, diagnostics);
}
