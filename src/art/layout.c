#include "art/layout.h"

bool bs_crop_box(const bs_sheet *sheet, const bs_box *crop, bs_box *part) {
    const bs_picture *picture = sheet->picture;
    *part = crop ? *crop : bs_box_at(0, 0, picture->width, picture->height);
    return (part->right < picture->width && part->bottom < picture->height) ||
           bs_bad_input(sheet->diagnostics, "%s: --crop reaches (%d, %d), outside its %d x %d pixels.",
                        sheet->source, part->right, part->bottom, picture->width, picture->height);
}

static bool has_room(const bs_sheet *sheet, const bs_layouts *layouts, uint64_t frames) {
    BS_EACH(const bs_layout, layout, *layouts)
        frames += layout->pieces.count;
    return frames <= BS_MOST_FRAMES ||
           bs_bad_input(sheet->diagnostics, "%s: has %.0f frames, over the limit of %d. Compile it in parts.",
                        sheet->source, (double)frames, BS_MOST_FRAMES);
}

static bs_layout *add_layout(bs_layouts *layouts, int width, int height) {
    bs_layout *layout = BS_APPEND(*layouts);
    *layout = (bs_layout){.name = bs_format("%zu", layouts->count - 1), .width = width, .height = height};
    return layout;
}

// Where the frames lie in each picture of an animation.
typedef struct {
    bs_box part; // that is in use, from the first frame's corner on
    int width, height, columns, rows;
} grid;

// Sheets differ in whether the margin is repeated at the far side, or the spacing is. 0 if nothing fits
// exactly.
static int divide(int length, int count, const bs_sheet_options *options) {
    const int ends[] = {options->margin, 0, options->spacing};
    for (size_t i = 0; i < BS_COUNT(ends); i++) {
        int64_t room = (int64_t)length - ends[i] - (int64_t)(count - 1) * options->spacing;
        if (room > 0 && room % count == 0)
            return (int)(room / count);
    }
    return 0;
}

static bool lay_grid(const bs_sheet *sheet, bs_box part, grid *cells) {
    const bs_sheet_options *options = sheet->options;
    part.left += options->margin;
    part.top += options->margin;
    int width = bs_box_width(part), height = bs_box_height(part);
    *cells = (grid){.part = part,
                    .width = options->frame[0] ? options->frame[0] : width,
                    .height = options->frame[0] ? options->frame[1] : height};
    if (options->grid[0]) {
        cells->columns = options->grid[0];
        cells->rows = options->grid[1];
        cells->width = divide(width, cells->columns, options);
        cells->height = divide(height, cells->rows, options);
        return (cells->width && cells->height) ||
               bs_bad_input(sheet->diagnostics,
                            "%s: its %d x %d pixels do not divide into %d columns and %d rows. Check --grid, "
                            "--margin and --spacing, or give --frame.",
                            sheet->source, width + options->margin, height + options->margin, cells->columns,
                            cells->rows);
    }
    cells->columns = (width + options->spacing) / (cells->width + options->spacing);
    cells->rows = (height + options->spacing) / (cells->height + options->spacing);
    return (cells->columns > 0 && cells->rows > 0) ||
           bs_bad_input(sheet->diagnostics, "%s: its %d x %d pixels hold no frame of %d x %d. Check --frame.",
                        sheet->source, sheet->picture->width, sheet->picture->height, cells->width,
                        cells->height);
}

// Art beyond the last whole frame would be lost, and means that the frame size is wrong.
static bool check_remainder(const bs_sheet *sheet, const grid *cells) {
    const bs_picture *picture = sheet->picture;
    int spacing = sheet->options->spacing, margin = sheet->options->margin;
    int right = cells->part.left + cells->columns * (cells->width + spacing);
    int bottom = cells->part.top + cells->rows * (cells->height + spacing);
    for (int frame = 0; frame < picture->frames; frame++)
        for (int y = cells->part.top; y <= cells->part.bottom - margin; y++)
            for (int x = y < bottom ? right : cells->part.left; x <= cells->part.right - margin; x++)
                if (picture->pixels[bs_pixel_number(picture, frame, x, y)] & BS_OPAQUE)
                    return bs_bad_input(
                        sheet->diagnostics,
                        "%s: the pixel at (%d, %d) lies outside the last whole frame of %d x %d. "
                        "Check --frame, --margin and --spacing, or use --crop.",
                        sheet->source, x, y, cells->width, cells->height);
    return true;
}

static bool lay_out_grid(const bs_sheet *sheet, bs_box part, bs_layouts *layouts) {
    grid cells;
    if (!lay_grid(sheet, part, &cells) ||
        !has_room(sheet, layouts,
                  (uint64_t)cells.columns * (uint64_t)cells.rows * (uint64_t)sheet->picture->frames) ||
        !check_remainder(sheet, &cells))
        return false;
    int spacing = sheet->options->spacing;
    bs_layout *layout = add_layout(layouts, cells.width, cells.height);
    for (int frame = 0; frame < sheet->picture->frames; frame++)
        for (int cell = 0; cell < cells.columns * cells.rows; cell++)
            *BS_APPEND(layout->pieces) =
                (bs_piece){.frame = frame,
                           .box = bs_box_at(cells.part.left + cell % cells.columns * (cells.width + spacing),
                                            cells.part.top + cell / cells.columns * (cells.height + spacing),
                                            cells.width, cells.height)};
    return true;
}

// With --frame, the islands are the frames of one sprite, each standing on the middle of its bottom edge.
static bool gather_islands(const bs_sheet *sheet, const bs_boxes *islands, bs_layouts *layouts) {
    const int *size = sheet->options->frame;
    bs_layout *layout = add_layout(layouts, size[0], size[1]);
    for (int frame = 0; frame < sheet->picture->frames; frame++)
        BS_EACH(const bs_box, box, *islands) {
            int width = bs_box_width(*box), height = bs_box_height(*box);
            if (width > size[0] || height > size[1])
                return bs_bad_input(sheet->diagnostics,
                                    "%s: the island at (%d, %d) is %d x %d, and does not fit --frame %dx%d.",
                                    sheet->source, box->left, box->top, width, height, size[0], size[1]);
            *BS_APPEND(layout->pieces) =
                (bs_piece){.frame = frame, .box = *box, .x = (size[0] - width) / 2, .y = size[1] - height};
        }
    return true;
}

static bool lay_out_islands(const bs_sheet *sheet, bs_box part, bs_layouts *layouts) {
    bs_boxes islands = bs_find_islands(sheet->picture, part, sheet->options->spacing, BS_MOST_FRAMES);
    bool good = islands.count ||
                bs_bad_input(sheet->diagnostics, "%s: has no islands, as it is all clear.", sheet->source);
    if (islands.count > BS_MOST_FRAMES)
        good = bs_bad_input(sheet->diagnostics,
                            "%s: is over the limit of %d islands. Join those that lie close with --spacing.",
                            sheet->source, BS_MOST_FRAMES);
    good = good && has_room(sheet, layouts, islands.count * (uint64_t)sheet->picture->frames);
    if (sheet->options->frame[0])
        good = good && gather_islands(sheet, &islands, layouts);
    for (size_t i = 0; good && !sheet->options->frame[0] && i < islands.count; i++) {
        bs_layout *layout = add_layout(layouts, bs_box_width(islands.at[i]), bs_box_height(islands.at[i]));
        for (int frame = 0; frame < sheet->picture->frames; frame++)
            *BS_APPEND(layout->pieces) = (bs_piece){.frame = frame, .box = islands.at[i]};
    }
    free(islands.at);
    return good;
}

static bool lay_out_slices(const bs_sheet *sheet, bs_layouts *layouts) {
    BS_EACH(const bs_slice, slice, sheet->picture->slices) {
        if (!*slice->name)
            continue;
        if (!has_room(sheet, layouts, (uint64_t)sheet->picture->frames))
            return false;
        bs_layout *layout = BS_APPEND(*layouts);
        *layout = (bs_layout){.name = bs_format("%s", slice->name), .width = 1, .height = 1, .slice = slice};
        for (int frame = 0; frame < sheet->picture->frames; frame++) {
            const bs_slice_key *key = bs_slice_in_frame(slice, frame);
            bs_piece piece = {.frame = frame, .box = key ? key->box : bs_box_at(0, 0, 0, 0)};
            *BS_APPEND(layout->pieces) = piece;
            layout->width = BS_MAX(layout->width, bs_box_width(piece.box));
            layout->height = BS_MAX(layout->height, bs_box_height(piece.box));
        }
    }
    return layouts->count ||
           bs_bad_input(sheet->diagnostics,
                        "%s: has no slices. Draw some in Aseprite, or use --crop or --islands.",
                        sheet->source);
}

bool bs_find_pivot(const bs_picture *picture, const bs_layout *layout, const bs_piece *piece, int pivot[2]) {
    BS_EACH(const bs_slice, slice, picture->slices) {
        const bs_slice_key *key =
            !layout->slice || slice == layout->slice ? bs_slice_in_frame(slice, piece->frame) : NULL;
        if (key && key->has_pivot) {
            pivot[0] = key->box.left + key->pivot_x;
            pivot[1] = key->box.top + key->pivot_y;
            return true;
        }
    }
    return false;
}

// Moves the pieces so that their pivots are one point, and grows the frame to hold them all and it.
static bool align_pivots(const bs_sheet *sheet, bs_layout *layout) {
    bs_box all = bs_box_at(0, 0, 1, 1); // from the pivot
    BS_EACH(bs_piece, piece, layout->pieces) {
        int pivot[2];
        if (bs_box_is_empty(piece->box))
            continue;
        if (!bs_find_pivot(sheet->picture, layout, piece, pivot))
            return bs_bad_input(
                sheet->diagnostics,
                "%s: frame %d has no pivot for --origin pivot. Give a slice one, or give X,Y.", sheet->source,
                piece->frame);
        piece->x = piece->box.left - pivot[0];
        piece->y = piece->box.top - pivot[1];
        all = bs_box_union(all, bs_box_moved(piece->box, -pivot[0], -pivot[1]));
    }
    BS_EACH(bs_piece, piece, layout->pieces) {
        piece->x -= all.left;
        piece->y -= all.top;
    }
    layout->width = bs_box_width(all);
    layout->height = bs_box_height(all);
    layout->origin[0] = -all.left;
    layout->origin[1] = -all.top;
    return true;
}

static bool lay_out_parts(const bs_sheet *sheet, bs_layouts *layouts) {
    const bs_sheet_options *options = sheet->options;
    for (size_t i = 0; i < BS_MAX(options->crops.count, 1); i++) {
        bs_box part;
        if (!bs_crop_box(sheet, options->crops.count ? &options->crops.at[i] : NULL, &part) ||
            !(options->islands ? lay_out_islands(sheet, part, layouts) : lay_out_grid(sheet, part, layouts)))
            return false;
    }
    // Islands are numbered even if there is only one, so that adding another renames nothing.
    if (layouts->count == 1 && (!options->islands || options->frame[0]))
        *layouts->at->name = 0;
    return true;
}

bool bs_lay_out(const bs_sheet *sheet, bs_layouts *layouts) {
    const bs_sheet_options *options = sheet->options;
    if (!(options->slices ? lay_out_slices(sheet, layouts) : lay_out_parts(sheet, layouts)))
        return false;
    BS_EACH(bs_layout, layout, *layouts) {
        memcpy(layout->origin, options->origin, sizeof layout->origin);
        if ((options->anchor == BS_AT_PIVOT && !align_pivots(sheet, layout)) ||
            !bs_fit_to_machine(sheet, layout))
            return false;
    }
    return true;
}

void bs_layouts_free(bs_layouts *layouts) {
    BS_EACH(bs_layout, layout, *layouts) {
        free(layout->name);
        free(layout->pieces.at);
    }
    free(layouts->at);
}
