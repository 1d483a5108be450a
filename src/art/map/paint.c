// The centre of each pixel of the canvas is traced back into the tile, and takes the pixel that it falls on.
#include "art/map/paint.h"

#include "art/census.h"

#include <math.h>

bs_box bs_stamp_bounds(const bs_stamp *stamp) {
    if (stamp->degrees == 0)
        return bs_box_at(stamp->x, stamp->y, stamp->width, stamp->height);
    bs_turn turn = bs_turn_of(stamp->degrees);
    bs_box bounds = bs_box_at(0, 0, 0, 0);
    for (int corner = 0; corner < 4; corner++) {
        double x = corner & 1 ? stamp->width : 0, y = corner & 2 ? stamp->height : 0;
        bounds =
            bs_box_union(bounds, bs_box_at(stamp->x + (int)floor(x * turn.cosine - y * turn.sine),
                                           stamp->y + (int)floor(x * turn.sine + y * turn.cosine), 1, 1));
    }
    return bounds;
}

const bs_tile_step *bs_step_at(const bs_tile *tile, int64_t milliseconds, int64_t *left) {
    const bs_tile_step *step = tile->steps.at;
    for (milliseconds %= tile->period; milliseconds >= step->milliseconds; step++)
        milliseconds -= step->milliseconds;
    *left = step->milliseconds - milliseconds;
    return step;
}

// Which of the tile's pixels shows at (x, y) of the canvas. False if none does.
static bool trace(const bs_stamp *stamp, bs_turn turn, const bs_tile *tile, int x, int y, size_t *pixel) {
    double from_left = x - stamp->x + 0.5, from_top = y - stamp->y + 0.5;
    double across = (from_left * turn.cosine + from_top * turn.sine) / stamp->width;
    double down = (from_top * turn.cosine - from_left * turn.sine) / stamp->height;
    if (across <= 0 || across >= 1 || down <= 0 || down >= 1)
        return false;
    across = stamp->flips & BS_TILE_ACROSS ? 1 - across : across;
    down = stamp->flips & BS_TILE_DOWN ? 1 - down : down;
    bool swapped = stamp->flips & BS_TILE_DIAGONAL;
    int column = tile->source.left + (int)((swapped ? down : across) * bs_box_width(tile->source));
    int row = tile->source.top + (int)((swapped ? across : down) * bs_box_height(tile->source));
    *pixel = bs_pixel_number(tile->picture, tile->frame, column, row);
    return column < tile->picture->width && row < tile->picture->height;
}

void bs_paint_stamp(const bs_world *world, const bs_layer *layer, const bs_stamp *stamp, int64_t milliseconds,
                    bs_canvas *canvas) {
    const bs_tile *tile = &world->tiles.at[stamp->tile];
    int64_t left;
    if (tile->period)
        tile = &world->tiles.at[bs_step_at(tile, milliseconds, &left)->tile];
    const bs_picture *picture = tile->picture;
    bs_turn turn = bs_turn_of(stamp->degrees);
    bs_box box = bs_box_intersection(bs_stamp_bounds(stamp), bs_box_at(0, 0, canvas->width, canvas->height));
    bool plain = layer->tint == UINT32_MAX && stamp->opacity == 255 && layer->blend == BS_BLEND_NORMAL;
    for (int y = box.top; y <= box.bottom; y++)
        for (int x = box.left; x <= box.right; x++) {
            size_t from;
            if (!trace(stamp, turn, tile, x, y, &from) || !(picture->pixels[from] & BS_OPAQUE))
                continue;
            int to = y * canvas->width + x;
            uint32_t colour = picture->pixels[from];
            if (!plain || colour < BS_OPAQUE)
                colour =
                    bs_blend(canvas->colours[to], bs_tint(colour, layer->tint), stamp->opacity, layer->blend);
            canvas->colours[to] = colour;
            canvas->indices[to] =
                picture->indices && colour == picture->pixels[from] ? picture->indices[from] : BS_NO_INDEX;
        }
}
