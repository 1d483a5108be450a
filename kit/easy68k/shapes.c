// SPDX-License-Identifier: 0BSD
#include "easy68k/shapes.h"

#include "fixed.h"

#include <stddef.h>

enum { FURTHEST_MATCH = 48 }; // patches searched for more of a colour, which bounds the time for a photograph

typedef struct {
    kit_box box;
    kit_colour colour; // KIT_CLEAR once it is written
} patch;

// Patches that do not overlap, found from the top down.
typedef struct {
    patch *first, *end;
    patch **latest; // to begin in each column
} layer;

uint32_t kit_scratch_size(int16_t width, int16_t height) {
    return (uint32_t)width * (2 * (uint32_t)height * sizeof(patch) + 2 * sizeof(patch *) + sizeof(kit_run));
}

// It makes the patch above taller if that has the same sides and colour.
static inline void add_patch(layer *patches, int16_t column, kit_box box, kit_colour colour) {
    patch *above = patches->latest[column];
    if (above && above->box.bottom == box.top && above->box.right == box.right && above->colour == colour) {
        above->box.bottom = box.bottom;
        return;
    }
    patches->latest[column] = patches->end;
    *patches->end++ = (patch){box, colour};
}

// Returns a colour that covers the most, if any covers over half: each run votes against the others.
static kit_colour find_patches(const kit_picture *picture, kit_box region, kit_run *runs, layer *outline,
                               layer *details) {
    kit_colour commonest = KIT_CLEAR;
    int32_t lead = 0;
    while (region.top < region.bottom) {
        int16_t rows = kit_picture_runs(picture, &region, runs), bottom = (int16_t)(region.top + rows);
        int16_t left = region.left, solid_from = left;
        for (const kit_run *run = runs; left < region.right; left = run++->right) {
            if (run->colour == KIT_CLEAR) {
                solid_from = run->right;
                continue;
            }
            add_patch(details, (int16_t)(left - region.left), (kit_box){left, region.top, run->right, bottom},
                      run->colour);
            if (run->right == region.right || run[1].colour == KIT_CLEAR)
                add_patch(outline, (int16_t)(solid_from - region.left),
                          (kit_box){solid_from, region.top, run->right, bottom}, 0);
            int32_t area = kit_multiply((int16_t)(run->right - left), rows);
            lead += run->colour == commonest ? area : -area;
            if (lead < 0) {
                commonest = run->colour;
                lead = -lead;
            }
        }
        region.top = bottom;
    }
    return commonest;
}

static inline bool is_point(const kit_cutter *cutter, const patch *one) {
    return cutter->scale == 1 && kit_box_width(one->box) == 1 && kit_box_height(one->box) == 1;
}

// Writes the patches that are not of the colour `left_out`, those of one colour together.
static void write_patches(kit_cutter *cutter, const layer *patches, kit_colour left_out) {
    int16_t scale = cutter->scale, x = cutter->x, y = cutter->y;
    for (patch *first = patches->first; first != patches->end; first++) {
        kit_colour colour = first->colour;
        if (colour == KIT_CLEAR || colour == left_out)
            continue;
        bool points = is_point(cutter, first);
        kit_shapes *part = (kit_shapes *)(void *)cutter->next;
        kit_box *corners = part->corners;
        int16_t patience = FURTHEST_MATCH;
        for (patch *one = first; one != patches->end && --patience; one++)
            if (one->colour == colour && is_point(cutter, one) == points) {
                *corners++ = (kit_box){
                    (int16_t)(x + one->box.left * scale), (int16_t)(y + one->box.top * scale),
                    (int16_t)(x + one->box.right * scale - 1), (int16_t)(y + one->box.bottom * scale - 1)};
                one->colour = KIT_CLEAR;
                patience = FURTHEST_MATCH;
            }
        part->colour = colour;
        part->task = points ? KIT_POINTS : KIT_RECTANGLES;
        part->last = (uint16_t)(corners - part->corners - 1);
        cutter->next = (uint8_t *)corners;
    }
}

kit_shapes *kit_cut_next(kit_cutter *cutter, kit_box region) {
    int16_t width = kit_box_width(region);
    patch **latest = cutter->scratch;
    for (int16_t column = 0; column < 2 * width; column++)
        latest[column] = NULL;
    kit_run *runs = (kit_run *)(void *)(latest + 2 * width);
    patch *patches = (patch *)(void *)(runs + width), *more = patches + width * kit_box_height(region);
    layer outline = {patches, patches, latest}, details = {more, more, latest + width};
    kit_colour commonest = find_patches(cutter->picture, region, runs, &outline, &details);

    // Written out, a patch takes less than twice its room here.
    ptrdiff_t most =
        2 * (((uint8_t *)outline.end - (uint8_t *)patches) + ((uint8_t *)details.end - (uint8_t *)more));
    if (cutter->end - cutter->next < most + (ptrdiff_t)sizeof(kit_colour))
        return NULL;
    kit_shapes *shapes = (kit_shapes *)(void *)cutter->next;
    for (patch *one = outline.first; one != outline.end; one++)
        one->colour = commonest;
    write_patches(cutter, &outline, KIT_CLEAR);
    write_patches(cutter, &details, commonest);
    *(kit_colour *)(void *)cutter->next = KIT_CLEAR;
    cutter->next += sizeof(kit_colour);
    return shapes;
}
