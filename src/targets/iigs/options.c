// The options that only the IIGS has.
#include "base/text.h"
#include "targets/iigs/build.h"

const bs_option bs_iigs_options[] = {
    {"aligned", NULL, "leave out the routines for odd x"},
    {"no-draw", NULL, "leave out the plain drawing routines"},
    {"or", NULL, "add routines that OR the art onto the screen"},
    {"restore", "ADDRESS", "add routines that copy back from a background kept there"},
    {"save", NULL, "add routines that save what is under the art, and put it back"},
    {"clip", NULL, "add compact routines that may cross any edge"},
    {"clip-rows", NULL, "add fast routines that may cross the top and bottom"},
    {"calling", "batch|mrsprite", "between blit_begin and blit_end, or each by itself"},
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
    static const char *const batch_only[] = {"save", "clip", "clip-rows", "work-page", "font"};
    for (size_t i = 0; i < BS_COUNT(batch_only) && options->mr_sprite; i++)
        if (bs_setting(settings, batch_only[i]))
            return bs_bad_usage(diagnostics,
                                "--%s has no place in Mr Sprite's convention. Drop it, or --calling.",
                                batch_only[i]);
    if (!memchr(options->actions, true, sizeof options->actions))
        return bs_bad_usage(diagnostics,
                            "--no-draw leaves nothing to compile. Add --or, --erase, --restore or --save.");
    if (options->syntax != W65_BINARY && bs_setting(settings, "org"))
        return bs_bad_usage(
            diagnostics,
            "--org is for a binary: your assembler places source. Drop it, or pass --syntax binary.");
    if (options->syntax == W65_BINARY && !options->runtime &&
        (options->styles[IIGS_CLIPPED] || options->styles[IIGS_BY_ROWS]))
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

bool bs_iigs_read_options(const bs_request *request, iigs_options *options, bs_diagnostics *diagnostics) {
    const bs_settings *settings = request->settings;
    int calling = 0;
    *options = (iigs_options){
        .actions = {[IIGS_DRAW] = !bs_setting(settings, "no-draw"),
                    [IIGS_OR] = bs_setting(settings, "or"),
                    [IIGS_ERASE] = bs_setting(settings, "erase"),
                    [IIGS_RESTORE] = bs_setting(settings, "restore"),
                    [IIGS_SAVE] = bs_setting(settings, "save"),
                    [IIGS_PUT_BACK] = bs_setting(settings, "save")},
        .styles = {true, bs_setting(settings, "clip"), bs_setting(settings, "clip-rows")},
        .phases = bs_setting(settings, "aligned") ? 1 : 2,
        .runtime = !bs_setting(settings, "no-runtime"),
        .font = bs_setting(settings, "font"),
        .work_page = 0x1F00,
        .origin = FIRST_FREE,
        .segment = bs_setting(settings, "segment"),
    };
    bool good =
        bs_iigs_read_syntax(settings, &options->syntax, diagnostics) &&
        bs_setting_choice(settings, "calling", "batch|mrsprite", &calling, diagnostics) &&
        bs_setting_number(settings, "work-page", 0x0800, 0xBF00, &options->work_page, diagnostics) &&
        bs_setting_number(settings, "restore", FIRST_FREE, RAM_END - 1, &options->restore, diagnostics) &&
        bs_setting_number(settings, "org", FIRST_FREE, RAM_END - 1, &options->origin, diagnostics);
    options->mr_sprite = calling;
    return good && check_addresses(options, diagnostics) && check_combination(settings, options, diagnostics);
}
