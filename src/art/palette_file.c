#include "art/palette_file.h"

#include "art/picture.h"
#include "art/swatches.h"
#include "base/file.h"
#include "base/file_kind.h"
#include "base/text.h"

#include <ctype.h>

enum { MOST_ENTRIES = 256 };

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

static bool parse_listed_colour(const char *word, uint32_t *rgb) {
    bs_colour_name colour = {0};
    bool with_alpha = strlen(word) == 8 && strspn(word, "fF") >= 2; // as Paint.NET writes
    bool parsed = bs_parse_colour(word + (with_alpha ? 2 : 0), &colour) && colour.form == BS_BY_RGB;
    *rgb = colour.value;
    return parsed;
}

static bool is_hexadecimal(const char *word) {
    return !word[strspn(word, "#$x0123456789abcdefABCDEF")];
}

// A word such as "#ff00zz" or "00ff0" is a slip, and passing over it would move every later entry.
static bool looks_like_colour(const char *word) {
    size_t length = strlen(word);
    return length >= 5 && length <= 9 && strpbrk(word, "0123456789") &&
           (*word == '#' || is_hexadecimal(word));
}

// The first colour to be given an index is the one that is shown.
static void add_at(bs_palette_file *palette, uint32_t rgb, size_t index) {
    while (palette->colours.count <= index)
        *BS_APPEND(palette->colours) = BS_NO_ENTRY;
    if (palette->colours.at[index] == BS_NO_ENTRY)
        palette->colours.at[index] = rgb;
    else
        *BS_APPEND(palette->aliases) = (bs_colour_alias){.rgb = rgb, .index = (int)index};
}

// Colours; or one colour and its index. What follows a colour in hex, and is none, is its name or a comment.
static bool add_hex_line(char *line, bs_palette_file *palette) {
    const char *word = bs_next_word(&line, " \t,");
    for (bool after_hex = false; word;) {
        uint32_t rgb;
        if (!parse_listed_colour(word, &rgb))
            return (after_hex || *word == '#') && !looks_like_colour(word);
        bool is_hex = is_hexadecimal(word);
        if (after_hex && !is_hex)
            break;
        after_hex = is_hex;
        word = bs_next_word(&line, " \t,");
        if (word && strlen(word) <= 3 && !word[strspn(word, "0123456789")]) {
            size_t index = (size_t)strtoull(word, NULL, 10);
            add_at(palette, rgb, index);
            return index < MOST_ENTRIES;
        }
        add_at(palette, rgb, palette->colours.count);
    }
    return true;
}

static void cut_comment(char *line) {
    char *slashes = strstr(line, "//");
    if (slashes)
        *slashes = 0;
    line[strcspn(line, ";")] = 0;
}

static bool from_text(const char *path, char *text, bs_palette_file *palette, bs_diagnostics *diagnostics) {
    enum { HEX, GPL, JASC } format = HEX;
    int number = 0, filled = 0;
    for (char *line; (line = bs_next_line(&text));) {
        number++;
        cut_comment(line);
        if (!*line || (*line == '#' && format != HEX))
            continue;
        if (++filled == 1)
            format = bs_equal_ignoring_case(line, "GIMP Palette") ? GPL
                     : bs_equal_ignoring_case(line, "JASC-PAL")   ? JASC
                                                                  : HEX;
        bool heading = (format == JASC && filled <= 3) ||
                       (format == GPL && (filled == 1 || (isalpha((uint8_t)*line) && strchr(line, ':'))));
        if (!heading &&
            !(format == HEX ? add_hex_line(line, palette) : add_decimal_line(line, &palette->colours)))
            return bs_bad_input(
                diagnostics, "%s:%d: not a colour. Write %s.", path, number,
                format == HEX ? "one as rrggbb, perhaps with its index, or save the palette as GPL or JASC"
                              : "red, green and blue, each from 0 to 255");
    }
    return true;
}

bool bs_decode_palette(const char *path, bs_buffer *file, bs_palette_file *palette,
                       bs_diagnostics *diagnostics) {
    const char *kind = bs_kind_of_file(file->data, file->size);
    bool good,
        is_text = kind ? bs_starts_with(kind, "UTF-") : !file->size || !memchr(file->data, 0, file->size);
    if (bs_is_picture(file->data, file->size))
        good = from_picture(path, file, &palette->colours, diagnostics);
    else if (bs_is_swatch_file(file))
        good = bs_decode_swatches(path, file, &palette->colours, diagnostics);
    else if (is_text)
        good = bs_tidy_text(path, file, diagnostics) &&
               from_text(path, (char *)file->data, palette, diagnostics);
    else
        good = bs_bad_input(
            diagnostics,
            "%s: is %s. A palette may be GPL, JASC, RIFF, ACT, ACO, ASE, hex colours or a picture.", path,
            kind ? kind : "binary data of no kind that we know");
    return good &&
           (palette->colours.count || bs_bad_input(diagnostics, "%s: the palette has no colours.", path));
}

bool bs_read_palette(const char *path, bs_palette_file *palette, bs_diagnostics *diagnostics) {
    bs_buffer file = {0};
    bool good = bs_read_file(path, BS_MAX_SOURCE_BYTES, &file, diagnostics) &&
                bs_decode_palette(path, &file, palette, diagnostics);
    bs_buffer_free(&file);
    return good;
}

void bs_palette_file_free(bs_palette_file *palette) {
    free(palette->colours.at);
    free(palette->aliases.at);
}
