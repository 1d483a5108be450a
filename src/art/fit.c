// Frames that are too large for the machine. Often only the clear canvas round the art is; otherwise the
// picture is probably a sheet, and the size of its frames can be guessed from where the gaps are.
#include "art/layout.h"

#include "art/resize.h"

static bool is_art(const bs_picture *picture, int frame, int x, int y) {
    return picture->pixels[bs_pixel_number(picture, frame, x, y)] & BS_OPAQUE;
}

// The box round the piece's art, in the sprite's frame.
static bs_box art_in(const bs_picture *picture, const bs_piece *piece) {
    bs_box box = bs_box_intersection(piece->box, bs_box_at(0, 0, picture->width, picture->height));
    bs_box art = bs_box_at(0, 0, 0, 0);
    for (int y = box.top; y <= box.bottom; y++)
        for (int x = box.left; x <= box.right; x++)
            if (is_art(picture, piece->frame, x, y))
                art = bs_box_union(art, bs_box_at(x, y, 1, 1));
    return bs_box_moved(art, piece->x - piece->box.left, piece->y - piece->box.top);
}

static bool fits(const bs_sheet *sheet, int64_t width, int64_t height) {
    int scale = sheet->options->scale;
    return width * scale <= sheet->limits->width && height * scale <= sheet->limits->height;
}

// The pixel of the layout that the origin falls on, which trimming must keep; or an empty box.
static bs_box origin_pixel(const bs_sheet_options *options, const bs_layout *layout) {
    if (options->anchor != BS_AT_POINT)
        return bs_box_at(layout->origin[0], layout->origin[1], options->anchor == BS_AT_PIVOT, 1);
    int x = layout->origin[0] / options->scale, y = layout->origin[1] / options->scale;
    return bs_box_at(options->flip & BS_FLIP_ACROSS ? layout->width - 1 - x : x,
                     options->flip & BS_FLIP_DOWN ? layout->height - 1 - y : y, 1, 1);
}

static void trim_together(const bs_sheet *sheet, bs_layout *layout, bs_box kept) {
    const bs_sheet_options *options = sheet->options;
    bool at_point = options->anchor == BS_AT_POINT;
    unsigned flip = at_point ? options->flip : 0;
    int scale = at_point ? options->scale : 1;
    layout->origin[0] -= scale * (flip & BS_FLIP_ACROSS ? layout->width - 1 - kept.right : kept.left);
    layout->origin[1] -= scale * (flip & BS_FLIP_DOWN ? layout->height - 1 - kept.bottom : kept.top);
    BS_EACH(bs_piece, piece, layout->pieces) {
        piece->x -= kept.left;
        piece->y -= kept.top;
    }
    bs_warn(
        sheet->diagnostics,
        "%s: its canvas of %d x %d is too large for %s, so the sprite is only the part that holds its art, "
        "%d x %d from (%d, %d). Pass --crop to choose the part yourself.",
        sheet->source, layout->width, layout->height, sheet->limits->machine, bs_box_width(kept),
        bs_box_height(kept), kept.left, kept.top);
    layout->width = bs_box_width(kept);
    layout->height = bs_box_height(kept);
}

static void trim_each(const bs_sheet *sheet, bs_layout *layout, int width, int height) {
    BS_EACH(bs_piece, piece, layout->pieces) {
        bs_box art = art_in(sheet->picture, piece);
        piece->x -= bs_box_is_empty(art) ? 0 : art.left;
        piece->y -= bs_box_is_empty(art) ? 0 : art.top;
    }
    bs_warn(sheet->diagnostics,
            "%s: its art moves over a canvas of %d x %d, which is too large for %s. So each frame is only "
            "its own "
            "art, and the table NAME_offsets says where on the canvas that was.",
            sheet->source, layout->width, layout->height, sheet->limits->machine);
    layout->width = width;
    layout->height = height;
    layout->wanders = true;
}

// Whether art runs across the line before this column, or this row.
static bool is_crossed(const bs_picture *picture, bs_box box, bool down, int line) {
    int length = down ? bs_box_width(box) : bs_box_height(box);
    for (int i = 0; i < length; i++) {
        int x = box.left + (down ? i : line), y = box.top + (down ? line : i);
        if (is_art(picture, 0, x, y) && is_art(picture, 0, x - !down, y - down))
            return true;
    }
    return false;
}

// The smallest size, up to `most`, that divides the sheet along one axis without cutting any art. 0 if none
// does.
static int smallest_clean_step(const bs_picture *picture, bs_box box, bool down, int most) {
    enum { SMALLEST_FRAME = 4 };
    int length = down ? bs_box_height(box) : bs_box_width(box);
    for (int step = BS_MIN(SMALLEST_FRAME, length); step <= BS_MIN(most, length); step++) {
        bool clean = length % step == 0;
        for (int line = step; clean && line < length; line += step)
            clean = !is_crossed(picture, box, down, line);
        if (clean)
            return step;
    }
    return 0;
}

// Where no gaps show, a strip is taken to have square frames, and anything else to be tiles.
static bool guess_frame(const bs_sheet *sheet, bs_box box, int size[2]) {
    int width = bs_box_width(box), height = bs_box_height(box), scale = sheet->options->scale;
    size[0] = smallest_clean_step(sheet->picture, box, false, sheet->limits->width / scale);
    size[1] = smallest_clean_step(sheet->picture, box, true, sheet->limits->height / scale);
    const int squares[] = {BS_MIN(width, height), 16, 8};
    for (size_t i = 0; i < BS_COUNT(squares) && !(size[0] && size[1]); i++)
        if (width % squares[i] == 0 && height % squares[i] == 0 && fits(sheet, squares[i], squares[i])) {
            size[0] = squares[i];
            size[1] = squares[i];
        }
    return size[0] && size[1];
}

static bool refuse_size(const bs_sheet *sheet, const bs_layout *layout, const int size[2]) {
    const bs_sheet_options *options = sheet->options;
    const bs_art_limits *limits = sheet->limits;
    bool is_cut = options->frame[0] || options->grid[0] || options->slices || options->islands ||
                  options->resize[0] || options->resize[1];
    int frame[2];
    bs_buffer advice = {0};
    if (!is_cut && !sheet->picture->is_lossy && guess_frame(sheet, layout->pieces.at->box, frame))
        bs_buffer_printf(&advice, "If it is a sheet, try --frame %dx%d, or --islands. Otherwise cut",
                         frame[0], frame[1]);
    else
        bs_buffer_printf(&advice, "Cut");
    bool too_wide = (int64_t)layout->width * limits->height > (int64_t)layout->height * limits->width;
    int wanted[2] = {too_wide ? BS_MAX(limits->width / options->scale, 1) : 0,
                     too_wide ? 0 : BS_MAX(limits->height / options->scale, 1)},
        smaller[2];
    bs_resized_size(layout->width, layout->height, wanted, smaller);
    bs_report(sheet->diagnostics, BS_BAD_INPUT,
              "%s: a frame of %.0f x %.0f is over the limit of %d x %d on %s. %s it with --frame or --crop, "
              "shrink it "
              "with --resize %dx%d, or pass --map to scroll over it.",
              sheet->source, (double)size[0] * options->scale, (double)size[1] * options->scale,
              limits->width, limits->height, limits->machine, bs_buffer_text(&advice), smaller[0],
              smaller[1]);
    bs_buffer_free(&advice);
    return false;
}

bool bs_fit_to_machine(const bs_sheet *sheet, bs_layout *layout) {
    const bs_sheet_options *options = sheet->options;
    int size[2];
    bs_resized_size(layout->width, layout->height, options->resize, size);
    if (fits(sheet, size[0], size[1]))
        return true;
    if (options->resize[0] || options->resize[1])
        return refuse_size(sheet, layout, size);
    bs_box origin = origin_pixel(options, layout), all = bs_box_at(0, 0, 0, 0);
    int widest = 0, tallest = 0;
    BS_EACH(const bs_piece, piece, layout->pieces) {
        bs_box art = art_in(sheet->picture, piece);
        all = bs_box_union(all, art);
        widest = BS_MAX(widest, bs_box_width(art));
        tallest = BS_MAX(tallest, bs_box_height(art));
    }
    bs_box kept = bs_box_union(all, origin);
    if (!bs_box_is_empty(all) && fits(sheet, bs_box_width(kept), bs_box_height(kept)))
        trim_together(sheet, layout, kept);
    else if (!bs_box_is_empty(all) && options->anchor == BS_TOP_LEFT && fits(sheet, widest, tallest))
        trim_each(sheet, layout, widest, tallest);
    else
        return refuse_size(sheet, layout, size);
    return true;
}
