// SPDX-License-Identifier: 0BSD
#include "easy68k/tiles.h"

#include "easy68k/frame.h"
#include "fixed.h"

#include <stddef.h>

enum { USUAL_SIDE = 32 }; // on the screen

static bool cut_all(kit_tiles *tiles, kit_cutter *cutter, kit_box region, int16_t side) {
    const kit_shapes **tile = tiles->tiles;
    for (int16_t top = region.top; top < region.bottom; top = (int16_t)(top + side))
        for (int16_t left = region.left; left < region.right; left = (int16_t)(left + side)) {
            const kit_shapes *shapes =
                kit_cut_next(cutter, kit_box_common(kit_box_at(left, top, side, side), region));
            if (!shapes)
                return false;
            *tile++ = shapes->colour == KIT_CLEAR ? NULL : shapes;
        }
    return true;
}

kit_tiles *kit_cut_tiles(const kit_picture *picture, kit_box region, int16_t scale, int16_t x, int16_t y) {
    int16_t side = (int16_t)((USUAL_SIDE + scale - 1) / scale);
    int16_t width = kit_box_width(region), height = kit_box_height(region);
    int32_t columns = (width + side - 1) / side, rows = (height + side - 1) / side;
    uint32_t index_size = (uint32_t)(sizeof(kit_tiles) + (size_t)(columns * rows) * sizeof(kit_shapes *));
    void *scratch = kit_allocate(&kit_memory, kit_scratch_size(side, side));
    uint32_t room = kit_heap_largest(&kit_memory);
    kit_tiles *tiles = scratch && room > index_size ? kit_allocate(&kit_memory, room) : NULL;
    if (tiles) {
        uint8_t *block = (uint8_t *)tiles;
        kit_cutter cutter = {picture,
                             scale,
                             (int16_t)(x - region.left * scale),
                             (int16_t)(y - region.top * scale),
                             scratch,
                             block + index_size,
                             block + room};
        tiles->place = kit_box_at(x, y, width * scale, height * scale);
        tiles->side = (uint16_t)(side * scale);
        tiles->columns = (uint16_t)columns;
        if (cut_all(tiles, &cutter, region, side)) {
            kit_shrink(&kit_memory, tiles, (uint32_t)(cutter.next - block));
        } else {
            kit_free(&kit_memory, tiles);
            tiles = NULL;
        }
    }
    kit_free(&kit_memory, scratch);
    return tiles;
}

// The tiles that a box touches.
typedef struct {
    const kit_shapes *const *row;
    int16_t columns, rows;
} span;

static inline uint16_t tile_number(const kit_tiles *tiles, int distance) {
    return (uint16_t)distance / tiles->side;
}

static inline span span_of(const kit_tiles *tiles, kit_box box) {
    box = kit_box_common(box, tiles->place);
    if (kit_box_is_empty(box))
        return (span){NULL, 0, 0};
    box = kit_box_moved(box, -tiles->place.left, -tiles->place.top);
    uint16_t column = tile_number(tiles, box.left), row = tile_number(tiles, box.top);
    return (span){tiles->tiles + kit_multiply_unsigned(row, tiles->columns) + column,
                  (int16_t)(tile_number(tiles, box.right - 1) - column + 1),
                  (int16_t)(tile_number(tiles, box.bottom - 1) - row + 1)};
}

void kit_draw_tiles(const kit_tiles *tiles, const kit_box *box) {
    for (span touched = span_of(tiles, *box); touched.rows--; touched.row += tiles->columns)
        for (const kit_shapes *const *tile = touched.row, *const *end = tile + touched.columns; tile != end;
             tile++)
            if (*tile)
                kit_draw_shapes(*tile);
}

static inline bool touches(const kit_box *corners, kit_box box) {
    return corners->top < box.bottom && corners->bottom >= box.top && corners->left < box.right &&
           corners->right >= box.left;
}

bool kit_find_solid(const kit_tiles *tiles, kit_box *box) {
    const kit_box wanted = *box;
    kit_box found = {INT16_MAX, INT16_MAX, INT16_MIN, INT16_MIN};
    for (span touched = span_of(tiles, wanted); touched.rows--; touched.row += tiles->columns)
        for (const kit_shapes *const *tile = touched.row, *const *end = tile + touched.columns; tile != end;
             tile++) {
            if (!*tile)
                continue;
            // The first colour is the outline.
            for (const kit_shapes *part = *tile; part->colour == (*tile)->colour;
                 part = kit_next_colour(part))
                for (const kit_box *corners = part->corners, *last = corners + part->last; corners <= last;
                     corners++)
                    if (touches(corners, wanted))
                        found = kit_box_around(found, *corners);
        }
    if (found.left == INT16_MAX)
        return false;
    found.right++;
    found.bottom++;
    *box = kit_box_common(wanted, found);
    return true;
}

kit_colour kit_tiles_colour(const kit_tiles *tiles, int16_t x, int16_t y) {
    kit_box pixel = kit_box_at(x, y, 1, 1);
    span touched = span_of(tiles, pixel);
    kit_colour colour = KIT_CLEAR;
    if (touched.rows && *touched.row)
        for (const kit_shapes *part = *touched.row; part->colour != KIT_CLEAR; part = kit_next_colour(part))
            for (const kit_box *corners = part->corners, *last = corners + part->last; corners <= last;
                 corners++)
                if (touches(corners, pixel))
                    colour = part->colour;
    return colour;
}
