#include "art/sheet.h"

#include "art/resize.h"

typedef struct {
    const bs_sheet *sheet;
    const bs_layout *layout;
    bs_sheet_totals *totals;
    unsigned extra_flip;
    int size[2]; // after --resize, and before --scale
} cutter;

// An edge between pixels, from 0 to `from`, on a frame that has become `to` long.
static int moved_edge(int edge, int from, int to, bool flipped) {
    int64_t moved = (int64_t)edge * to / from;
    moved = BS_MAX(BS_MIN(moved, INT32_MAX / 4), INT32_MIN / 4);
    return (int)(flipped ? to - moved : moved);
}

bs_box bs_finished_box(const bs_sheet *sheet, const bs_layout *layout, bs_box box) {
    const bs_sheet_options *options = sheet->options;
    int size[2];
    bs_resized_size(layout->width, layout->height, options->resize, size);
    bool across = options->flip & BS_FLIP_ACROSS, down = options->flip & BS_FLIP_DOWN;
    int width = size[0] * options->scale, height = size[1] * options->scale;
    return (bs_box){.left = moved_edge(across ? box.right + 1 : box.left, layout->width, width, across),
                    .top = moved_edge(down ? box.bottom + 1 : box.top, layout->height, height, down),
                    .right = moved_edge(across ? box.left : box.right + 1, layout->width, width, across) - 1,
                    .bottom = moved_edge(down ? box.top : box.bottom + 1, layout->height, height, down) - 1};
}

static bool check_limits(const cutter *cut) {
    const bs_sheet *sheet = cut->sheet;
    const bs_layout *layout = cut->layout;
    const int *origin = layout->origin;
    int width = cut->size[0] * sheet->options->scale, height = cut->size[1] * sheet->options->scale;
    if (sheet->options->anchor == BS_AT_POINT && (origin[0] >= width || origin[1] >= height))
        return bs_bad_input(sheet->diagnostics, "%s: --origin %d,%d lies outside its frame of %d x %d.",
                            sheet->source, origin[0], origin[1], width, height);
    uint64_t before = (uint64_t)layout->width * (uint64_t)layout->height,
             after = (uint64_t)width * (uint64_t)height;
    cut->totals->frames += layout->pieces.count;
    cut->totals->pixels += (size_t)BS_MIN(layout->pieces.count * after, BS_MOST_PIXELS + 1);
    return (cut->totals->frames <= BS_MOST_FRAMES && cut->totals->pixels <= BS_MOST_PIXELS &&
            before <= BS_MOST_PIXELS / layout->pieces.count) ||
           bs_bad_input(
               sheet->diagnostics,
               "%s: brings the art to %zu frames, and over the limit of %d frames or 64 million pixels. "
               "Compile it in parts.",
               sheet->source, cut->totals->frames, BS_MOST_FRAMES);
}

static bool count_pixel(const cutter *cut, bs_sighting *sighting, uint32_t colour, int32_t *number) {
    const bs_sheet *sheet = cut->sheet;
    uint32_t alpha = colour >> 24;
    sighting->original = colour & BS_RGB;
    sighting->rgb = bs_reduce_colour(colour & BS_RGB, sheet->limits->channel_bits);
    if (alpha != 0 && alpha != 0xFF && !sheet->options->quantize) {
        char *place = bs_sighting_place(sighting);
        bs_report(
            sheet->diagnostics, BS_BAD_INPUT,
            "%s: the pixel at %s, #%06x, is partly transparent (alpha %u of 255). Make it solid or clear, or "
            "pass --quantize.",
            sheet->source, place, sighting->original, alpha);
        free(place);
        return false;
    }
    *number = alpha < 0x80 ? BS_CLEAR : bs_census_add(&cut->totals->census, sighting);
    cut->totals->opaque_pixels += alpha < 0x80 ? 0 : (size_t)(sheet->options->scale * sheet->options->scale);
    return cut->totals->opaque_pixels <= sheet->limits->opaque_pixels ||
           bs_bad_input(sheet->diagnostics,
                        "%s: brings the art over the limit of %zu opaque pixels, whose code "
                        "would fill the memory of %s. Compile it in parts.",
                        sheet->source, sheet->limits->opaque_pixels, sheet->limits->machine);
}

static void place_origin(const cutter *cut, bs_frame *frame) {
    const bs_sheet_options *options = cut->sheet->options;
    int x = cut->layout->origin[0], y = cut->layout->origin[1];
    if (options->anchor == BS_AT_PIVOT) {
        bs_box pixel = bs_finished_box(cut->sheet, cut->layout, bs_box_at(x, y, 1, 1));
        x = BS_MIN(pixel.left, frame->width - 1);
        y = BS_MIN(pixel.top, frame->height - 1);
    }
    if (options->anchor == BS_AT_POINT || options->anchor == BS_AT_PIVOT) {
        frame->origin_x = cut->extra_flip & BS_FLIP_ACROSS ? frame->width - 1 - x : x;
        frame->origin_y = cut->extra_flip & BS_FLIP_DOWN ? frame->height - 1 - y : y;
    } else if (options->anchor != BS_TOP_LEFT) {
        frame->origin_x = frame->width / 2;
        frame->origin_y = options->anchor == BS_CENTRE ? frame->height / 2 : frame->height - 1;
    }
}

// `window` is where the part lay in the picture, for messages.
static bool fill_frame(const cutter *cut, const bs_picture *part, bs_box window, int picture_frame,
                       bs_frame *frame) {
    int scale = cut->sheet->options->scale;
    unsigned flip = cut->sheet->options->flip ^ cut->extra_flip;
    bs_sighting sighting = {.pixels = 1,
                            .source = cut->sheet->source,
                            .frame = cut->sheet->picture->frames > 1 ? picture_frame : -1};
    for (int y = 0; y < part->height; y++)
        for (int x = 0; x < part->width; x++) {
            size_t at = bs_pixel_number(part, 0, x, y);
            sighting.index = part->indices ? part->indices[at] : BS_NO_INDEX;
            sighting.x = window.left + moved_edge(x, part->width, bs_box_width(window), false);
            sighting.y = window.top + moved_edge(y, part->height, bs_box_height(window), false);
            int32_t number;
            if (!count_pixel(cut, &sighting, part->pixels[at], &number))
                return false;
            int to_x = (flip & BS_FLIP_ACROSS ? part->width - 1 - x : x) * scale;
            int to_y = (flip & BS_FLIP_DOWN ? part->height - 1 - y : y) * scale;
            for (int i = 0; i < scale * scale; i++)
                frame->pixels[(to_y + i / scale) * frame->width + to_x + i % scale] = number;
        }
    return true;
}

static bool cut_frame(const cutter *cut, const bs_piece *piece, bs_frame *frame) {
    frame->width = cut->size[0] * cut->sheet->options->scale;
    frame->height = cut->size[1] * cut->sheet->options->scale;
    frame->pixels = bs_alloc((size_t)frame->width * (size_t)frame->height, sizeof *frame->pixels);
    place_origin(cut, frame);
    bs_box window = bs_box_at(piece->box.left - piece->x, piece->box.top - piece->y, cut->layout->width,
                              cut->layout->height);
    bs_picture part = bs_resample(cut->sheet->picture, piece->frame, 1, piece->box, window, cut->size);
    bool filled = fill_frame(cut, &part, window, piece->frame, frame);
    bs_picture_free(&part);
    return filled;
}

bool bs_cut_sheet(const bs_sheet *sheet, const bs_layout *layout, unsigned extra_flip,
                  bs_sheet_totals *totals, bs_sprite *sprite) {
    cutter cut = {.sheet = sheet, .layout = layout, .totals = totals, .extra_flip = extra_flip};
    bs_resized_size(layout->width, layout->height, sheet->options->resize, cut.size);
    if (!check_limits(&cut))
        return false;
    BS_EACH(const bs_piece, piece, layout->pieces)
        if (!cut_frame(&cut, piece, BS_APPEND(sprite->frames)))
            return false;
    return true;
}
