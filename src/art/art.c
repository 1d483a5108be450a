#include "art/art.h"

static void renumber_frame(bs_frame *frame, const int32_t *numbers) {
    for (int i = 0; i < frame->width * frame->height; i++)
        if (frame->pixels[i] != BS_CLEAR)
            frame->pixels[i] = numbers[frame->pixels[i]];
}

void bs_art_renumber(bs_art *art, const int32_t *numbers) {
    BS_EACH(bs_sprite, sprite, art->sprites)
        BS_EACH(bs_frame, frame, sprite->frames)
            renumber_frame(frame, numbers);
    BS_EACH(bs_map, map, art->maps)
        BS_EACH(bs_frame, cell, map->cells)
            renumber_frame(cell, numbers);
}

void bs_art_reorder_palette(bs_art *art, const int32_t *new_index) {
    bs_palette_entry *old = bs_duplicate(art->palette.at, art->palette.count * sizeof *old);
    for (size_t i = 0; i < art->palette.count; i++)
        art->palette.at[new_index[i]] = old[i];
    free(old);
    bs_art_renumber(art, new_index);
    art->background = art->background == BS_CLEAR ? BS_CLEAR : new_index[art->background];
    art->erase = art->erase == BS_CLEAR ? BS_CLEAR : new_index[art->erase];
}

void bs_art_free(bs_art *art) {
    BS_EACH(bs_sprite, sprite, art->sprites) {
        BS_EACH(bs_frame, frame, sprite->frames)
            free(frame->pixels);
        free(sprite->frames.at);
        free(sprite->name);
    }
    BS_EACH(bs_map, map, art->maps)
        bs_map_free(map);
    bs_tables_free(&art->tables);
    free(art->lines.of_row);
    free(art->set_name);
    free(art->maps.at);
    free(art->sprites.at);
    free(art->palette.at);
    *art = (bs_art){0};
}

static void weigh_frame(const bs_art *art, const bs_frame *frame, int phase, int64_t *worth) {
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            int pixel = bs_frame_pixel(frame, x, y),
                partner = (x - frame->origin_x + phase) & 1 ? x - 1 : x + 1;
            bool alone = bs_frame_pixel(frame, partner, y) == BS_CLEAR && art->background == BS_CLEAR;
            if (pixel == BS_CLEAR)
                continue;
            worth[pixel] += alone ? 1000 : 1;
            if (art->erase != BS_CLEAR)
                worth[art->erase] += alone ? 1000 : 1;
        }
}

void bs_art_weigh_edges(const bs_art *art, bool aligned, int64_t *worth) {
    BS_EACH(const bs_sprite, sprite, art->sprites)
        BS_EACH(const bs_frame, frame, sprite->frames)
            for (int phase = 0; phase < (aligned ? 1 : 2); phase++)
                weigh_frame(art, frame, phase, worth);
}
