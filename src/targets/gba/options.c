// The options that only the GBA has, or that mean something of their own on it.
#include "base/text.h"
#include "targets/gba/build.h"
#include "targets/gba/output.h"

const bs_option bs_gba_options[] = {
    {"mode", "3|4", "the video mode: 15-bit colour, or 256 colours (3)"},
    {"iwram", "BYTES", "room in IWRAM for the routines that gain most; the rest go in ROM (16384)"},
    {"screen", "NAME", "draw where this pointer variable of yours points"},
    {"no-dma", NULL, "never use DMA channel 3"},
    {"syntax", "NAME", "only gnu"},
    {"logo-from", "ROM", "copy the demo's logo, which a console needs, from your own cartridge"},
    {0},
};

enum { USUAL_IWRAM = 16384 };

static bool is_c_name(const char *text) {
    static const char allowed[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return *text > '9' && !text[strspn(text, allowed)];
}

static bool read_backdrop(const bs_settings *settings, gba_options *options, bs_diagnostics *diagnostics) {
    const char *text = bs_setting(settings, "restore");
    int64_t address = GBA_EWRAM,
            last = GBA_EWRAM + GBA_EWRAM_BYTES - GBA_WIDTH * GBA_HEIGHT * options->pixel_bytes;
    if (text && is_c_name(text))
        options->backdrop = text;
    else if (text &&
             (!bs_parse_number(text, &address) || address < GBA_EWRAM || address > last || address % 4))
        return bs_bad_usage(
            diagnostics,
            "--restore takes the name of an array, or a multiple of 4 in EWRAM from 0x%08X to "
            "0x%08" PRIX64 ", not \"%s\".",
            GBA_EWRAM, last, text);
    options->backdrop_address = (int)address;
    return true;
}

static bool check_combination(const bs_settings *settings, const gba_options *options,
                              bs_diagnostics *diagnostics) {
    if (options->screen && !is_c_name(options->screen))
        return bs_bad_usage(diagnostics,
                            "--screen takes the name of a C variable, such as videoBuffer, not \"%s\".",
                            options->screen);
    if (options->screen && options->backdrop && strcmp(options->screen, options->backdrop) == 0)
        return bs_bad_usage(diagnostics,
                            "%s points at the screen, so --restore cannot copy from it. Name the array that "
                            "holds the background.",
                            options->screen);
    if (bs_setting(settings, "logo-from") && !bs_setting(settings, "demo"))
        return bs_bad_usage(diagnostics,
                            "--logo-from is for a cartridge. Pass --demo too, or give it to `pack`.");
    return true;
}

static bool read_options(const bs_settings *settings, gba_options *options, bs_diagnostics *diagnostics) {
    *options = (gba_options){
        .mode = 3,
        .iwram = USUAL_IWRAM,
        .dma = !bs_setting(settings, "no-dma"),
        .screen = bs_setting(settings, "screen"),
    };
    if (!bs_setting_number(settings, "mode", 3, 4, &options->mode, diagnostics) ||
        !bs_setting_number(settings, "iwram", 0, GBA_IWRAM_BYTES, &options->iwram, diagnostics))
        return false;
    options->iwram = BS_MIN(options->iwram, GBA_MOST_IWRAM);
    options->pixel_bytes = options->mode == 3 ? 2 : 1;
    options->word_pixels = 4 / options->pixel_bytes;
    options->defines_screen = options->mode == 4 && !options->screen;
    if (options->defines_screen)
        options->screen = "blit_screen";
    return read_backdrop(settings, options, diagnostics) && check_combination(settings, options, diagnostics);
}

bool bs_gba_configure(bs_raster_build *raster, bs_diagnostics *diagnostics) {
    gba_build *build = (gba_build *)raster;
    const gba_options *options = &build->options;
    const bs_settings *settings = raster->request->settings;
    if (!read_options(settings, &build->options, diagnostics) || !bs_gba_check_output(settings, diagnostics))
        return false;
    bool direct = options->mode == 3;
    build->iwram_left = (size_t)options->iwram;
    raster->screen = (bs_screen){
        .limits = {.machine = direct ? "the GBA's mode 3" : "the GBA's mode 4",
                   .colours = direct ? BS_DIRECT_COLOUR : 256,
                   .channel_bits = 5,
                   .width = GBA_WIDTH,
                   .height = GBA_HEIGHT,
                   .opaque_pixels = 2 << 20},
        .width = GBA_WIDTH,
        .height = GBA_HEIGHT,
        .unit = 2 / options->pixel_bytes,
        .pixel_mask = direct ? 0xFFFF : 0xFF,
        .alignments =
            {[BS_WHOLE] = options->word_pixels, [BS_CLIPPED] = 1, [BS_BY_ROWS] = options->word_pixels},
        .slack = {[BS_WHOLE] = BS_WHOLE_UNITS},
        .clip_alignment = 1,
        .draws_whole_art = true,
        .clips_on_unknown = true,
        .has_tables = true,
        .prints = {[BS_DRAW] = true, [BS_ERASE] = true, [BS_RESTORE] = true},
    };
    return true;
}
