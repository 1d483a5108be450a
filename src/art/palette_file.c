#include "art/palette_file.h"

#include "art/picture.h"
#include "base/file.h"
#include "base/text.h"

#include <ctype.h>

enum { ACT_BYTES = 768, ACT_TRAILER = 4, MOST_ENTRIES = 256 };

// An indexed picture gives its palette; any other, its colours in the order in which they appear.
static bool from_picture(const char *path, const bs_buffer *file, bs_colours *colours,
                         bs_diagnostics *diagnostics) {
    bs_picture picture;
    if (!bs_decode_picture(path, file->data, file->size, &picture, diagnostics))
        return false;
    for (int i = 0; i < picture.palette_size; i++)
        *BS_APPEND(*colours) = picture.palette[i] & BS_RGB;
    for (size_t i = 0; !picture.indices && i < bs_picture_pixels(&picture) && colours->count < MOST_ENTRIES;
         i++) {
        uint32_t rgb = picture.pixels[i] & BS_RGB;
        bool known =
            colours->count && colours->at[bs_nearest_colour(colours->at, colours->count, rgb)] == rgb;
        if (picture.pixels[i] & BS_OPAQUE && !known)
            *BS_APPEND(*colours) = rgb;
    }
    bs_picture_free(&picture);
    return true;
}

static bool is_act(const bs_buffer *file) {
    if (file->size != ACT_BYTES && file->size != ACT_BYTES + ACT_TRAILER)
        return false;
    for (size_t i = 0; i < file->size; i++)
        if ((iscntrl(file->data[i]) && !isspace(file->data[i])) || file->data[i] == 0xFF)
            return true;
    return false;
}

static void from_act(const bs_buffer *file, bs_colours *colours) {
    int stated = file->size > ACT_BYTES ? file->data[ACT_BYTES] << 8 | file->data[ACT_BYTES + 1] : 0;
    const uint8_t *entry = file->data;
    for (int i = 0; i < (stated && stated < MOST_ENTRIES ? stated : MOST_ENTRIES); i++, entry += 3)
        *BS_APPEND(*colours) = (uint32_t)entry[0] << 16 | (uint32_t)entry[1] << 8 | entry[2];
}

static bool add_decimal_line(char *line, bs_colours *colours) {
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        const char *word = bs_next_word(&line, " \t");
        int64_t level;
        if (!word || !bs_parse_number(word, &level) || level < 0 || level > 255)
            return false;
        rgb = rgb << 8 | (uint32_t)level;
    }
    *BS_APPEND(*colours) = rgb;
    return true;
}

static bool add_hex_line(char *line, bs_colours *colours) {
    line[strcspn(line, ";")] = 0;
    for (const char *word; (word = bs_next_word(&line, " \t,"));) {
        bs_colour_name colour;
        bool with_alpha = strlen(word) == 8 && strspn(word, "fF") >= 2; // as Paint.NET writes
        if (!bs_parse_colour(word + (with_alpha ? 2 : 0), &colour) || colour.form != BS_BY_RGB)
            return false;
        *BS_APPEND(*colours) = colour.value;
    }
    return true;
}

static bool from_text(const char *path, char *text, bs_colours *colours, bs_diagnostics *diagnostics) {
    enum { HEX, GPL, JASC } format = HEX;
    int number = 0, filled = 0;
    for (char *line; (line = bs_next_line(&text));) {
        number++;
        if (!*line)
            continue;
        if (++filled == 1)
            format = bs_equal_ignoring_case(line, "GIMP Palette") ? GPL
                     : bs_equal_ignoring_case(line, "JASC-PAL")   ? JASC
                                                                  : HEX;
        bool heading = (format == JASC && filled <= 3) ||
                       (format == GPL &&
                        (filled == 1 || *line == '#' || (isalpha((uint8_t)*line) && strchr(line, ':'))));
        if (!heading && !(format == HEX ? add_hex_line(line, colours) : add_decimal_line(line, colours)))
            return bs_bad_input(diagnostics, "%s:%d: not a colour. Write %s.", path, number,
                                format == HEX ? "one as rrggbb, or save the palette as GPL, ACT or JASC"
                                              : "red, green and blue, each from 0 to 255");
    }
    return true;
}

bool bs_decode_palette(const char *path, bs_buffer *file, bs_colours *colours, bs_diagnostics *diagnostics) {
    bool good = true;
    if (bs_is_picture(file->data, file->size))
        good = from_picture(path, file, colours, diagnostics);
    else if (is_act(file))
        from_act(file, colours);
    else
        good = bs_tidy_text(path, file, diagnostics) &&
               from_text(path, (char *)file->data, colours, diagnostics);
    return good && (colours->count || bs_bad_input(diagnostics, "%s: the palette has no colours.", path));
}

bool bs_read_palette(const char *path, bs_colours *colours, bs_diagnostics *diagnostics) {
    bs_buffer file = {0};
    bool good = bs_read_file(path, BS_MAX_SOURCE_BYTES, &file, diagnostics) &&
                bs_decode_palette(path, &file, colours, diagnostics);
    bs_buffer_free(&file);
    return good;
}
