#include "art/animation.h"

#include "art/sheet.h"

enum { MOST_ITEMS = 1 << 22 };

static bool has_room(const bs_sheet *sheet, const bs_tables *tables) {
    return tables->items <= MOST_ITEMS ||
           bs_bad_input(sheet->diagnostics,
                        "%s: its tags and slices are over the limit of %d numbers. Remove some.",
                        sheet->source, MOST_ITEMS);
}

static int32_t duration_of(const bs_picture *picture, int frame) {
    return BS_MIN(bs_frame_duration(picture, frame), UINT16_MAX);
}

// A sequence is its number of steps, how many to play (0 for ever), and then each step's frame and
// milliseconds. Aseprite counts each way of a ping-pong as one repeat, and shows the frame at the turn once.
static bs_table sequence_of(const bs_picture *picture, const bs_tag *tag) {
    int length = tag->last - tag->first + 1;
    bool turns = tag->to_and_fro && length > 1;
    int steps = turns ? 2 * length - 2 : length;
    int64_t played =
        turns && tag->repeats ? (int64_t)tag->repeats * (length - 1) + 1 : (int64_t)tag->repeats * length;
    bs_table table = {.item_bytes = 2, .row_items = 2};
    bs_table_add(&table, steps);
    bs_table_add(&table, (int32_t)BS_MIN(played, UINT16_MAX));
    for (int step = 0; step < steps; step++) {
        int along = step < length ? step : steps - step;
        int frame = tag->backward ? tag->last - along : tag->first + along;
        bs_table_add(&table, frame);
        bs_table_add(&table, duration_of(picture, frame));
    }
    return table;
}

bool bs_add_timing_tables(const bs_sheet *sheet, const char *name, int cells, bs_tables *tables) {
    static const char sequence_note[] =
        "steps, how many to play or 0 for ever, then each frame and its milliseconds";
    const bs_picture *picture = sheet->picture;
    if (picture->durations && picture->frames > 1) {
        bs_table durations = {.item_bytes = 2};
        for (int frame = 0; frame < picture->frames * cells; frame++)
            bs_table_add(&durations, duration_of(picture, frame / cells));
        bs_add_table(tables, &durations, "of each frame, in milliseconds", "%s_durations", name);
        bs_table whole =
            cells == 1 ? sequence_of(picture, &(bs_tag){.last = picture->frames - 1}) : (bs_table){0};
        bs_add_table(tables, &whole, sequence_note, "%s_sequence", name);
    }
    BS_EACH(const bs_tag, stated, picture->tags) {
        // A tag outlives the frames that were deleted from under it.
        bs_tag tag = *stated;
        tag.last = BS_MIN(tag.last, picture->frames - 1);
        tag.first = BS_MIN(tag.first, tag.last);
        bs_add_constant(tables, tag.first * cells, "", "%s_%s_first", name, tag.name);
        bs_add_constant(tables, (tag.last - tag.first + 1) * cells, "", "%s_%s_length", name, tag.name);
        bs_table sequence = cells == 1 ? sequence_of(picture, &tag) : (bs_table){0};
        bs_add_table(tables, &sequence, sequence_note, "%s_%s_sequence", name, tag.name);
        if (!has_room(sheet, tables))
            return false;
    }
    return true;
}

static bs_box in_frame(const bs_sheet *sheet, const bs_layout *layout, const bs_piece *piece, bs_box box) {
    return bs_finished_box(sheet, layout,
                           bs_box_moved(box, piece->x - piece->box.left, piece->y - piece->box.top));
}

// The first frame's numbers become constants. The table is kept only if some frame's differ.
static void add_numbers(bs_tables *tables, bs_table *table, const char *name, const char *what) {
    static const char *const parts[] = {"x", "y", "width", "height"};
    size_t row = (size_t)table->row_items;
    bool varies = false;
    for (size_t i = 0; i < table->values.count; i++) {
        if (i < row)
            bs_add_constant(tables, table->values.at[i], "", "%s_%s_%s", name, what, parts[i]);
        varies |= table->values.at[i] != table->values.at[i % row];
    }
    if (varies)
        bs_add_table(tables, table,
                     row == 2 ? "x and y in each frame" : "x, y, width and height in each frame", "%s_%s",
                     name, what);
    free(table->values.at);
}

static void add_pivots(const bs_sheet *sheet, const bs_layout *layout, const char *name, bs_tables *tables) {
    bs_table table = {.item_bytes = 2, .is_signed = true, .row_items = 2};
    bool any = false;
    BS_EACH(const bs_piece, piece, layout->pieces) {
        int pivot[2];
        bool found = bs_find_pivot(sheet->picture, layout, piece, pivot);
        bs_box pixel =
            found ? in_frame(sheet, layout, piece, bs_box_at(pivot[0], pivot[1], 1, 1)) : (bs_box){0};
        bs_table_add(&table, pixel.left);
        bs_table_add(&table, pixel.top);
        any |= found;
    }
    table.values.count = any ? table.values.count : 0;
    add_numbers(tables, &table, name, "pivot");
}

static void add_slice(const bs_sheet *sheet, const bs_layout *layout, const bs_slice *slice, const char *name,
                      bs_tables *tables) {
    bs_table table = {.item_bytes = 2, .is_signed = true, .row_items = 4};
    BS_EACH(const bs_piece, piece, layout->pieces) {
        const bs_slice_key *key = bs_slice_in_frame(slice, piece->frame);
        bs_box box = key ? in_frame(sheet, layout, piece, key->box) : bs_box_at(0, 0, 0, 0);
        const int32_t numbers[] = {box.left, box.top, bs_box_width(box), bs_box_height(box)};
        for (size_t i = 0; i < BS_COUNT(numbers); i++)
            bs_table_add(&table, numbers[i]);
    }
    char *what = bs_format("slice_%s", slice->name);
    add_numbers(tables, &table, name, what);
    free(what);
}

// Where each frame's corner was on the canvas, as that would have been after --scale and --flip.
static void add_offsets(const bs_sheet *sheet, const bs_layout *layout, const char *name, bs_tables *tables) {
    const bs_sheet_options *options = sheet->options;
    bs_table table = {.item_bytes = 2, .is_signed = true, .row_items = 2};
    BS_EACH(const bs_piece, piece, layout->pieces) {
        int x =
            options->flip & BS_FLIP_ACROSS ? bs_box_width(piece->box) + piece->x - layout->width : -piece->x;
        int y =
            options->flip & BS_FLIP_DOWN ? bs_box_height(piece->box) + piece->y - layout->height : -piece->y;
        bs_table_add(&table, (int32_t)((int64_t)x * options->scale));
        bs_table_add(&table, (int32_t)((int64_t)y * options->scale));
    }
    bs_add_table(tables, &table, "x and y to add to the position of each frame", "%s_offsets", name);
}

bool bs_add_position_tables(const bs_sheet *sheet, const bs_layout *layout, const char *name,
                            bs_tables *tables) {
    add_pivots(sheet, layout, name, tables);
    if (layout->wanders)
        add_offsets(sheet, layout, name, tables);
    // Slices are places in the whole picture, so they mean nothing to its parts.
    bool is_whole = !*layout->name && layout->pieces.count == (size_t)sheet->picture->frames;
    BS_EACH(const bs_slice, slice, sheet->picture->slices)
        if (is_whole && *slice->name && has_room(sheet, tables))
            add_slice(sheet, layout, slice, name, tables);
    return has_room(sheet, tables);
}
