#include "art/font.h"

#include <ctype.h>

bool bs_map_font(const bs_sprite *sprite, const bs_settings *settings, int frames[BS_FONT_CODES],
                 bs_diagnostics *diagnostics) {
    const char *characters = bs_setting(settings, "characters");
    size_t count = characters ? strlen(characters) : BS_MIN(sprite->frames.count, BS_FONT_CODES - ' ');
    if (count > sprite->frames.count)
        return bs_bad_input(diagnostics, "%s: has %zu glyphs, but --characters has %zu. Check --frame.",
                            sprite->source, sprite->frames.count, count);
    for (int code = 0; code < BS_FONT_CODES; code++)
        frames[code] = BS_NO_GLYPH;
    for (size_t i = 0; i < count; i++) {
        unsigned code = characters ? (unsigned char)characters[i] : ' ' + (unsigned)i;
        if (code < ' ' || code >= BS_FONT_CODES || frames[code] != BS_NO_GLYPH)
            return bs_bad_usage(
                diagnostics, "--characters takes printable ASCII, each once; character %zu is not.", i + 1);
        frames[code] = (int)i;
    }
    for (int code = 0; code < BS_FONT_CODES; code++)
        if (frames[code] == BS_NO_GLYPH && isalpha(code))
            frames[code] = frames[code ^ ('a' - 'A')];
    return true;
}
