// The options that only the IIGS has.
#include "base/text.h"
#include "targets/iigs/line_palettes.h"

const bs_option bs_iigs_options[] = {
    {"or", NULL, "add routines that OR the art onto the screen"},
    {"calling", "batch|mrsprite|scene",
     "between blit_begin and blit_end, each by itself, or from the kit's scenes"},
    {"symbols", "PATTERN", "name the routines so, as in '{NAME}_{frame:3}{phase:A/B}'"},
    {"arrays", NULL, "add each frame as plain data and a mask"},
    {"line-palettes", NULL, "a still picture: each row has the best of 16 palettes"},
    {"no-runtime", NULL, "leave out the blit_ routines: another file has them"},
    {"work-page", "ADDRESS", "the page of bank $01 that a batch uses (0x1F00)"},
    {"syntax", "NAME", "merlin, ca65, orca, 64tass or binary (merlin; binary for .bin)"},
    {"segment", "NAME", "the segment for ca65 or ORCA/M"},
    {"org", "ADDRESS", "where a binary will be loaded (0x020000)"},
    {0},
};

enum { FIRST_FREE = 2 * IIGS_BANK, RAM_END = IIGS_MOST_BANKS * IIGS_BANK };

static bool check_addresses(const iigs_options *options, bs_diagnostics *diagnostics) {
    int page = options->work_page;
    if (page & 0xFF || (page >= IIGS_SCREEN && page < IIGS_SCREEN_END))
        return bs_bad_usage(diagnostics,
                            "--work-page must end in 00 and lie off the screen, as 0x1F00 does.");
    if (options->restore % IIGS_BANK + IIGS_SCREEN_BYTES > IIGS_BANK)
        return bs_bad_usage(diagnostics, "--restore: the background's %d bytes must lie within one bank.",
                            IIGS_SCREEN_BYTES);
    return true;
}

static bool check_combination(const bs_settings *settings, const iigs_options *options,
                              bs_diagnostics *diagnostics) {
    static const char *const batch_only[] = {"save", "clip", "clip-rows", "work-page", "font", "move"};
    for (size_t i = 0; i < BS_COUNT(batch_only) && options->mr_sprite; i++)
        if (bs_setting(settings, batch_only[i]))
            return bs_bad_usage(diagnostics,
                                "--%s has no place in Mr Sprite's convention. Drop it, or --calling.",
                                batch_only[i]);
    static const char *const not_in_scenes[] = {"no-draw", "or",   "erase",      "restore", "save",
                                                "move",    "font", "background", "symbols", "arrays"};
    for (size_t i = 0; i < BS_COUNT(not_in_scenes) && options->scene; i++)
        if (bs_setting(settings, not_in_scenes[i]))
            return bs_bad_usage(diagnostics,
                                "--%s has no place in a scene's sprite, which the kit draws over any scenery "
                                "and erases. Drop it, or --calling.",
                                not_in_scenes[i]);
    if (options->arrays && bs_setting(settings, "no-draw"))
        return bs_bad_usage(diagnostics, "--arrays go with the routines that draw. Drop --no-draw.");
    if (options->syntax != W65_BINARY && bs_setting(settings, "org"))
        return bs_bad_usage(
            diagnostics,
            "--org is for a binary: your assembler places source. Drop it, or pass --syntax binary.");
    if (options->syntax == W65_BINARY && !options->runtime &&
        (options->scene || bs_setting(settings, "clip") || bs_setting(settings, "clip-rows")))
        return bs_bad_usage(diagnostics,
                            "a binary that clips needs its own blit_ routines. Drop --no-runtime.");
    char *symbol = bs_symbol_from(options->segment ? options->segment : "CODE");
    bool plain = !options->segment || strcmp(symbol, options->segment) == 0;
    free(symbol);
    return plain || bs_bad_usage(diagnostics, "--segment takes letters, digits and underscores, not \"%s\".",
                                 options->segment);
}

bool bs_iigs_read_syntax(const bs_settings *settings, bs_w65_syntax *syntax, bs_diagnostics *diagnostics) {
    const char *output = bs_setting(settings, "output");
    int choice =
        output && bs_equal_ignoring_case(bs_path_extension(output), ".bin") ? W65_BINARY : W65_MERLIN;
    bool good = bs_setting_choice(settings, "syntax", W65_SYNTAX_NAMES, &choice, diagnostics);
    *syntax = (bs_w65_syntax)choice;
    return good;
}

// ca65 and 64tass refuse files that disagree. The others have no way to.
static void warn_of_work_page(const iigs_options *options, bs_diagnostics *diagnostics) {
    bool checked = options->syntax == W65_CA65 || options->syntax == W65_64TASS;
    if (options->work_page != IIGS_USUAL_WORK_PAGE && !checked)
        bs_warn(diagnostics,
                "give --work-page 0x%04X to every file of the program: one without it would crash.",
                (unsigned)options->work_page);
}

static bool read_options(const bs_settings *settings, iigs_options *options, bs_diagnostics *diagnostics) {
    enum { BATCH, MR_SPRITE, SCENE };
    int calling = BATCH;
    *options = (iigs_options){
        .runtime = !bs_setting(settings, "no-runtime"),
        .work_page = IIGS_USUAL_WORK_PAGE,
        .symbols = bs_setting(settings, "symbols"),
        .arrays = bs_setting(settings, "arrays"),
        .origin = FIRST_FREE,
        .segment = bs_setting(settings, "segment"),
    };
    bool good =
        bs_iigs_read_syntax(settings, &options->syntax, diagnostics) &&
        bs_setting_choice(settings, "calling", "batch|mrsprite|scene", &calling, diagnostics) &&
        bs_setting_number(settings, "work-page", 0x0800, 0xBF00, &options->work_page, diagnostics) &&
        bs_setting_number(settings, "restore", FIRST_FREE, RAM_END - 1, &options->restore, diagnostics) &&
        bs_setting_number(settings, "org", FIRST_FREE, RAM_END - 1, &options->origin, diagnostics);
    options->mr_sprite = calling == MR_SPRITE;
    options->scene = calling == SCENE;
    if (!good || !check_addresses(options, diagnostics) || !check_combination(settings, options, diagnostics))
        return false;
    warn_of_work_page(options, diagnostics);
    return true;
}

static void ask_for_scene_routines(iigs_build *build) {
    bs_raster_build *raster = &build->raster;
    build->options.restore = IIGS_BANK + IIGS_SCREEN;
    raster->options.actions[BS_RESTORE] = true;
    raster->options.styles[BS_CLIPPED] = true;
    raster->options.styles[BS_BY_ROWS] = true;
    raster->screen.clips_any_height = true;
}

bool bs_iigs_configure(bs_raster_build *raster, bs_diagnostics *diagnostics) {
    raster->screen = (bs_screen){
        .limits = {.machine = "the IIGS",
                   .colours = 16,
                   .channel_bits = 4,
                   .width = IIGS_WIDTH,
                   .height = IIGS_HEIGHT,
                   .opaque_pixels = 8 << 20,
                   // ORing suits a background of index 0, so no search may give that to the art.
                   .needs_index_0 = raster->options.actions[BS_OR]},
        .width = IIGS_WIDTH,
        .height = IIGS_HEIGHT,
        .unit = 2,
        .pixel_mask = 0xF,
        .alignments = {[BS_WHOLE] = 2, [BS_CLIPPED] = 2, [BS_BY_ROWS] = 2},
        .slack = {[BS_WHOLE] = BS_WHOLE_BOX, [BS_CLIPPED] = BS_WHOLE_BOX},
        .clip_alignment = 2,
        .clips_on_unknown = true,
        .lists_by_frame = true,
        .has_tables = true,
        .prints_at_even_x = true,
        .prints = {[BS_DRAW] = true, [BS_OR] = true, [BS_ERASE] = true, [BS_RESTORE] = true},
    };
    iigs_build *build = (iigs_build *)raster;
    if (!read_options(raster->request->settings, &build->options, diagnostics))
        return false;
    if (!bs_iigs_check_line_palettes(raster->request->settings, diagnostics))
        return false;
    if (bs_setting(raster->request->settings, "line-palettes"))
        raster->screen.limits.line_palettes = BS_MOST_LINE_PALETTES;
    if (build->options.scene)
        ask_for_scene_routines(build);
    return true;
}
