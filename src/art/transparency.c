#include "art/transparency.h"

static void clear_colour(bs_picture *picture, bs_colour_name key) {
    bool by_index = key.form == BS_BY_INDEX;
    for (size_t i = 0; i < bs_picture_pixels(picture); i++)
        if ((by_index ? picture->indices[i] : picture->pixels[i] & BS_RGB) == key.value)
            picture->pixels[i] = 0;
}

bool bs_apply_colour_keys(const char *source, const bs_sheet_options *options, bs_picture *picture,
                          bs_diagnostics *diagnostics) {
    if (!options->transparent.count && !options->no_key && !picture->has_transparency && !picture->is_lossy)
        clear_colour(picture, (bs_colour_name){.form = BS_BY_RGB, .value = BS_MAGENTA});
    BS_EACH(const bs_colour_name, key, options->transparent) {
        if (key->form == BS_BY_INDEX && !picture->indices)
            return bs_bad_input(
                diagnostics,
                "%s: has no palette, so --transparent %u means nothing. Give the colour as rrggbb.", source,
                key->value);
        clear_colour(picture, *key);
    }
    return true;
}

// Of one colour all round, in every frame, with something else inside.
static bool has_plain_border(const bs_picture *picture) {
    bool has_other = false;
    const uint32_t *pixel = picture->pixels;
    for (int frame = 0; frame < picture->frames; frame++)
        for (int y = 0; y < picture->height; y++)
            for (int x = 0; x < picture->width; x++, pixel++) {
                bool on_border = !x || !y || x == picture->width - 1 || y == picture->height - 1;
                if (on_border && *pixel != picture->pixels[0])
                    return false;
                has_other |= *pixel != picture->pixels[0];
            }
    return has_other;
}

void bs_suggest_colour_key(const char *source, const bs_sheet_options *options, const bs_picture *picture,
                           bs_diagnostics *diagnostics) {
    if (options->transparent.count || options->no_key || picture->is_lossy)
        return;
    bool has_magenta = false;
    for (size_t i = 0; i < bs_picture_pixels(picture); i++) {
        if (picture->pixels[i] < BS_OPAQUE)
            return;
        has_magenta |= picture->pixels[i] == (BS_OPAQUE | BS_MAGENTA);
    }
    if (has_magenta) {
        bs_warn(
            diagnostics,
            "%s: its magenta is drawn, because the file has an alpha channel and calls every pixel opaque. "
            "Pass --transparent magenta or --transparent none.",
            source);
    } else if (!options->meant_opaque && has_plain_border(picture)) {
        uint32_t rgb = picture->pixels[0] & BS_RGB;
        char *colour = picture->indices ? bs_format("index %d (#%06x)", picture->indices[0], rgb)
                                        : bs_format("#%06x", rgb);
        char *key = picture->indices ? bs_format("%d", picture->indices[0]) : bs_format("%06x", rgb);
        bs_warn(diagnostics,
                "%s: nothing in it is transparent, so its whole border, which is %s, will be drawn. Pass "
                "--transparent %s to leave that out, or --transparent none to keep it.",
                source, colour, key);
        free(colour);
        free(key);
    }
}
