#include "art/sheet.h"

// Where the frames lie in each picture of an animation.
typedef struct {
    int left, top, right, bottom; // the part in use
    int width, height, columns, rows;
} grid;

typedef struct {
    const bs_picture *picture;
    const bs_sheet_options *options;
    const bs_art_limits *limits;
    bs_sheet_totals *totals;
    const char *source;
    bs_diagnostics *diagnostics;
    unsigned extra_flip;
    grid grid;
} cutter;

static void warn_of_magenta(const char *source, const bs_picture *picture, bs_diagnostics *diagnostics) {
    bool magenta = false, all_opaque = true;
    for (size_t i = 0; i < bs_picture_pixels(picture); i++) {
        magenta |= picture->pixels[i] == (BS_OPAQUE | BS_MAGENTA);
        all_opaque &= picture->pixels[i] >= BS_OPAQUE;
    }
    if (magenta && all_opaque)
        bs_warn(
            diagnostics,
            "%s: its magenta is drawn, because the file has an alpha channel and calls every pixel opaque. "
            "Pass --transparent magenta or --transparent none.",
            source);
}

bool bs_apply_colour_key(const char *source, const bs_sheet_options *options, bs_picture *picture,
                         bs_diagnostics *diagnostics) {
    bs_colour_name key = options->transparent;
    if (options->no_key)
        return true;
    if (key.form == BS_NO_COLOUR && picture->has_transparency) {
        warn_of_magenta(source, picture, diagnostics);
        return true;
    }
    if (key.form == BS_NO_COLOUR)
        key = (bs_colour_name){BS_BY_RGB, BS_MAGENTA};
    bool by_index = key.form == BS_BY_INDEX;
    if (by_index && !picture->indices)
        return bs_bad_input(
            diagnostics, "%s: has no palette, so --transparent %u means nothing. Give the colour as rrggbb.",
            source, key.value);
    for (size_t i = 0; i < bs_picture_pixels(picture); i++)
        if ((by_index ? picture->indices[i] : picture->pixels[i] & BS_RGB) == key.value)
            picture->pixels[i] = 0;
    for (uint32_t i = 0; i < (uint32_t)picture->palette_size; i++)
        if ((by_index ? i : picture->palette[i] & BS_RGB) == key.value)
            picture->palette[i] &= BS_RGB;
    return true;
}

bool bs_crop_box(const char *source, const bs_picture *picture, const int crop[4], bs_box *part,
                 bs_diagnostics *diagnostics) {
    *part = crop[2] ? bs_box_at(crop[0], crop[1], crop[2], crop[3])
                    : bs_box_at(0, 0, picture->width, picture->height);
    return (part->right < picture->width && part->bottom < picture->height) ||
           bs_bad_input(diagnostics, "%s: --crop reaches (%d, %d), outside its %d x %d pixels.", source,
                        part->right, part->bottom, picture->width, picture->height);
}

static bool lay_grid(cutter *cut) {
    const bs_sheet_options *options = cut->options;
    grid *g = &cut->grid;
    bs_box part;
    if (!bs_crop_box(cut->source, cut->picture, options->crop, &part, cut->diagnostics))
        return false;
    *g = (grid){.left = part.left, .top = part.top, .right = part.right + 1, .bottom = part.bottom + 1};
    g->left += options->margin;
    g->top += options->margin;
    g->width = options->frame[0] ? options->frame[0] : g->right - g->left;
    g->height = options->frame[0] ? options->frame[1] : g->bottom - g->top;
    g->columns = (g->right - g->left + options->spacing) / (g->width + options->spacing);
    g->rows = (g->bottom - g->top + options->spacing) / (g->height + options->spacing);
    return (g->columns > 0 && g->rows > 0) ||
           bs_bad_input(cut->diagnostics, "%s: its %d x %d pixels hold no frame of %d x %d. Check --frame.",
                        cut->source, cut->picture->width, cut->picture->height, g->width, g->height);
}

// Art beyond the last whole frame would be lost, and means that the frame size is wrong.
static bool check_remainder(const cutter *cut) {
    const grid *g = &cut->grid;
    int spacing = cut->options->spacing, margin = cut->options->margin;
    int right = g->left + g->columns * (g->width + spacing),
        bottom = g->top + g->rows * (g->height + spacing);
    for (int frame = 0; frame < cut->picture->frames; frame++)
        for (int y = g->top; y < g->bottom - margin; y++)
            for (int x = y < bottom ? right : g->left; x < g->right - margin; x++)
                if (cut->picture->pixels[bs_pixel_number(cut->picture, frame, x, y)] & BS_OPAQUE)
                    return bs_bad_input(
                        cut->diagnostics,
                        "%s: the pixel at (%d, %d) lies outside the last whole frame of %d x %d. "
                        "Check --frame, --margin and --spacing, or use --crop.",
                        cut->source, x, y, g->width, g->height);
    return true;
}

static bool check_limits(const cutter *cut) {
    const bs_art_limits *limits = cut->limits;
    const int *origin = cut->options->origin;
    int width = cut->grid.width * cut->options->scale, height = cut->grid.height * cut->options->scale;
    if (width > limits->width || height > limits->height)
        return bs_bad_input(
            cut->diagnostics,
            "%s: a frame of %d x %d is over the limit of %d x %d on %s. Cut it with --frame or --crop.",
            cut->source, width, height, limits->width, limits->height, limits->machine);
    if (origin[0] >= width || origin[1] >= height)
        return bs_bad_input(cut->diagnostics, "%s: --origin %d,%d lies outside its frame of %d x %d.",
                            cut->source, origin[0], origin[1], width, height);
    size_t frames = (size_t)cut->grid.columns * (size_t)cut->grid.rows * (size_t)cut->picture->frames;
    cut->totals->frames += frames;
    cut->totals->pixels += frames * (size_t)width * (size_t)height;
    return (cut->totals->frames <= BS_MOST_FRAMES && cut->totals->pixels <= BS_MOST_PIXELS) ||
           bs_bad_input(
               cut->diagnostics,
               "%s: brings the art to %zu frames and %zu pixels, over the limit of %d frames or 64 million "
               "pixels. Compile it in parts.",
               cut->source, cut->totals->frames, cut->totals->pixels, BS_MOST_FRAMES);
}

static bool count_pixel(const cutter *cut, int picture_frame, int x, int y, int32_t *number) {
    const bs_picture *picture = cut->picture;
    size_t at = bs_pixel_number(picture, picture_frame, x, y);
    uint32_t rgb = picture->pixels[at] & BS_RGB, alpha = picture->pixels[at] >> 24;
    bs_sighting sighting = {bs_reduce_colour(rgb, cut->limits->channel_bits),
                            picture->indices ? picture->indices[at] : BS_NO_INDEX,
                            rgb,
                            1,
                            cut->source,
                            picture->frames > 1 ? picture_frame : -1,
                            x,
                            y};
    if (alpha != 0 && alpha != 0xFF && !cut->options->quantize) {
        char *place = bs_sighting_place(&sighting);
        bs_report(
            cut->diagnostics, BS_BAD_INPUT,
            "%s: the pixel at %s, #%06x, is partly transparent (alpha %u of 255). Make it solid or clear, or "
            "pass --quantize.",
            cut->source, place, rgb, alpha);
        free(place);
        return false;
    }
    *number = alpha < 0x80 ? BS_CLEAR : bs_census_add(&cut->totals->census, &sighting);
    cut->totals->opaque_pixels += alpha < 0x80 ? 0 : (size_t)(cut->options->scale * cut->options->scale);
    return cut->totals->opaque_pixels <= cut->limits->opaque_pixels ||
           bs_bad_input(cut->diagnostics,
                        "%s: brings the art over the limit of %zu opaque pixels, whose code "
                        "would fill the memory of %s. Compile it in parts.",
                        cut->source, cut->limits->opaque_pixels, cut->limits->machine);
}

static void place_origin(const cutter *cut, bs_frame *frame) {
    const bs_sheet_options *options = cut->options;
    if (options->anchor == BS_AT_POINT) {
        const int *at = options->origin;
        frame->origin_x = cut->extra_flip & BS_FLIP_ACROSS ? frame->width - 1 - at[0] : at[0];
        frame->origin_y = cut->extra_flip & BS_FLIP_DOWN ? frame->height - 1 - at[1] : at[1];
    } else if (options->anchor != BS_TOP_LEFT) {
        frame->origin_x = frame->width / 2;
        frame->origin_y = options->anchor == BS_CENTRE ? frame->height / 2 : frame->height - 1;
    }
}

static bool cut_frame(const cutter *cut, int picture_frame, int left, int top, bs_frame *frame) {
    const grid *g = &cut->grid;
    int scale = cut->options->scale;
    unsigned flip = cut->options->flip ^ cut->extra_flip;
    frame->width = g->width * scale;
    frame->height = g->height * scale;
    frame->pixels = bs_alloc((size_t)frame->width * (size_t)frame->height, sizeof *frame->pixels);
    place_origin(cut, frame);
    for (int y = 0; y < g->height; y++)
        for (int x = 0; x < g->width; x++) {
            int32_t number;
            if (!count_pixel(cut, picture_frame, left + x, top + y, &number))
                return false;
            int to_x = (flip & BS_FLIP_ACROSS ? g->width - 1 - x : x) * scale;
            int to_y = (flip & BS_FLIP_DOWN ? g->height - 1 - y : y) * scale;
            for (int i = 0; i < scale * scale; i++)
                frame->pixels[(to_y + i / scale) * frame->width + to_x + i % scale] = number;
        }
    return true;
}

bool bs_cut_sheet(const bs_picture *picture, const bs_sheet_options *options, unsigned extra_flip,
                  const bs_art_limits *limits, bs_sheet_totals *totals, bs_sprite *sprite,
                  bs_diagnostics *diagnostics) {
    cutter cut = {picture, options, limits, totals, sprite->source, diagnostics, .extra_flip = extra_flip};
    if (!lay_grid(&cut) || !check_limits(&cut) || !check_remainder(&cut))
        return false;
    const grid *g = &cut.grid;
    for (int frame = 0; frame < picture->frames; frame++)
        for (int cell = 0; cell < g->columns * g->rows; cell++)
            if (!cut_frame(&cut, frame, g->left + cell % g->columns * (g->width + options->spacing),
                           g->top + cell / g->columns * (g->height + options->spacing),
                           BS_APPEND(sprite->frames)))
                return false;
    return true;
}
