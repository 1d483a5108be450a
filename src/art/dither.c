#include "art/dither.h"

typedef struct {
    bs_art *art;
    const bs_census *census;
    int channel_bits, row;
    BS_VECTOR(uint32_t) colours; // of the entries in use
    BS_VECTOR(int32_t) indices;  // of those
    bs_census listed;            // the palette, where it may grow
} ditherer;

static int32_t list_colour(ditherer *dither, uint32_t rgb) {
    int32_t index = bs_census_add(&dither->listed, &(bs_sighting){.rgb = rgb});
    if ((size_t)index == dither->art->palette.count)
        *BS_APPEND(dither->art->palette) = (bs_palette_entry){.rgb = rgb, .used = true};
    return index;
}

static int32_t nearest_index(ditherer *dither, uint32_t rgb) {
    const bs_line_palettes *lines = &dither->art->lines;
    if (lines->of_row)
        return (int32_t)bs_nearest_colour(lines->colours[lines->of_row[dither->row]], BS_LINE_COLOURS, rgb);
    if (dither->channel_bits)
        return list_colour(dither, bs_round_colour(rgb, dither->channel_bits));
    return dither->indices.at[bs_nearest_colour(dither->colours.at, dither->colours.count, rgb)];
}

// In sixteenths of a level, for each channel.
typedef struct {
    int at[3];
} error;

// `here` and `below` point at this column's errors in two rows, and `step` leads to the next column.
static int32_t dither_pixel(ditherer *dither, uint32_t original, error *here, error *below, int step) {
    // A sixteenth of the error is let go, or one that no mixture can cancel would pile up and tint the rest.
    uint32_t wanted = 0;
    for (int i = 0; i < 3; i++) {
        int level =
            (int)(original >> 8 * i & 0xFF) + (here->at[i] * 15 + (here->at[i] < 0 ? -128 : 128)) / 256;
        wanted |= (uint32_t)BS_MAX(BS_MIN(level, 255), 0) << 8 * i;
    }
    int32_t index = nearest_index(dither, wanted);
    for (int i = 0; i < 3; i++) {
        int off = (int)(wanted >> 8 * i & 0xFF) -
                  (int)(bs_art_colour(dither->art, index, dither->row) >> 8 * i & 0xFF);
        here[step].at[i] += 7 * off;
        below[-step].at[i] += 3 * off;
        below->at[i] += 5 * off;
        below[step].at[i] += off;
    }
    return index;
}

// Rows go to and fro, so that no pattern leans one way.
static void dither_frame(ditherer *dither, bs_frame *frame) {
    size_t length = (size_t)frame->width + 2;
    error *rows = bs_alloc(2 * length, sizeof *rows);
    for (int y = 0; y < frame->height; y++) {
        error *here = rows + (y % 2 ? length : 0), *below = rows + (y % 2 ? 0 : length);
        dither->row = y;
        memset(below, 0, length * sizeof *below);
        for (int i = 0; i < frame->width; i++) {
            int x = y % 2 ? frame->width - 1 - i : i;
            int32_t *pixel = &frame->pixels[y * frame->width + x];
            if (*pixel != BS_CLEAR)
                *pixel = dither_pixel(dither, dither->census->sightings.at[*pixel].original, &here[x + 1],
                                      &below[x + 1], y % 2 ? -1 : 1);
        }
    }
    free(rows);
}

void bs_dither(bs_art *art, const bs_census *census, int channel_bits) {
    ditherer dither = {.art = art, .census = census, .channel_bits = channel_bits};
    for (size_t i = 0; i < art->palette.count; i++)
        if (channel_bits) {
            list_colour(&dither, art->palette.at[i].rgb);
        } else if (art->palette.at[i].used) {
            *BS_APPEND(dither.colours) = art->palette.at[i].rgb;
            *BS_APPEND(dither.indices) = (int32_t)i;
        }
    BS_EACH(bs_sprite, sprite, art->sprites)
        BS_EACH(bs_frame, frame, sprite->frames)
            dither_frame(&dither, frame);
    BS_EACH(bs_map, map, art->maps)
        BS_EACH(bs_frame, cell, map->cells)
            dither_frame(&dither, cell);
    free(dither.colours.at);
    free(dither.indices.at);
    bs_census_free(&dither.listed);
}
