// A span is three halfwords, its length and its place from the origin; for drawing, its pixels follow, padded
// to a halfword. A length of 0 ends the list.
#include "targets/gba/clip.h"

#include "targets/gba/entry.h"

static const char *const loop_names[BS_ACTIONS] = {[BS_DRAW] = "blit_clip_draw",
                                                   [BS_ERASE] = "blit_clip_erase",
                                                   [BS_RESTORE] = "blit_clip_restore",
                                                   [BS_SAVE] = "blit_clip_save",
                                                   [BS_PUT_BACK] = "blit_clip_putback"};

// The loop's registers. Restoring reads through Y, once that is the background's address.
enum { BUFFER = 2, SPANS, LEFT, RIGHT, TOP, BOTTOM, COUNT, X, Y, PIXELS, SCRATCH, SAVED = 0x0FF0 };

static void list_spans(const gba_build *build, const bs_raster_routine *routine, bs_buffer *out) {
    const bs_frame *frame = routine->frame;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0, end; x < frame->width; x = end + 1) {
            for (end = x; bs_frame_pixel(frame, end, y) != BS_CLEAR;)
                end++;
            if (end == x)
                continue;
            bs_buffer_add_le(out, (uint32_t)(end - x), 2);
            bs_buffer_add_le(out, (uint32_t)(x - frame->origin_x), 2);
            bs_buffer_add_le(out, (uint32_t)(y - frame->origin_y), 2);
            for (; x < end && routine->action == BS_DRAW; x++)
                bs_buffer_add_le(out, build->raster.colours[bs_frame_pixel(frame, x, y)],
                                 build->options.pixel_bytes);
            bs_buffer_extend(out, out->size % 2);
        }
    bs_buffer_extend(out, 2);
}

gba_version bs_gba_write_clipped(const gba_build *build, const bs_raster_routine *routine) {
    gba_version version = {0};
    bs_arm_code *code = &version.code;
    size_t loop = bs_arm_add_address(code, loop_names[routine->action]);
    version.entry = bs_arm_add(code, 0);
    version.body = version.entry;
    bs_arm_load_from(code, ARM_PC, loop);
    bs_arm_point_here(code, version.entry, SPANS);
    bs_buffer spans = {0};
    list_spans(build, routine, &spans);
    bs_arm_add_bytes(code, spans.data, spans.size);
    bs_buffer_free(&spans);
    return version;
}

static void add(bs_arm_code *code, bs_arm_condition condition, bs_arm_operation operation, int rd, int rn,
                uint32_t operand) {
    bs_arm_add(code, arm_if(condition, bs_arm_alu(operation, rd, rn, operand)));
}

static void read_span(const gba_build *build, bs_action action, bs_arm_code *code) {
    uint32_t bytes = arm_shifted(COUNT, ARM_LSL, build->options.pixel_bytes - 1);
    bs_arm_add(code, ARM_LOAD | bs_arm_single(ARM_HALF, COUNT, SPANS, 2, ARM_POST_INDEX));
    bs_arm_comment(code, "the next span's length");
    add(code, ARM_ALWAYS, ARM_CMP, 0, COUNT, bs_arm_immediate(0));
    bs_arm_add(code, arm_if(ARM_EQ, ARM_LOAD | ARM_WRITE_BACK | bs_arm_multiple(ARM_IA, ARM_SP, SAVED)));
    bs_arm_add(code, arm_if(ARM_EQ, ARM_RETURN));
    for (int axis = 0; axis < 2; axis++) {
        bs_arm_add(code, ARM_LOAD | bs_arm_single(ARM_SIGNED_HALF, X + axis, SPANS, 2, ARM_POST_INDEX));
        add(code, ARM_ALWAYS, ARM_ADD, X + axis, X + axis, (uint32_t)axis);
        bs_arm_comment(code, axis ? "its y" : "its x");
    }
    if (action == BS_ERASE || action == BS_RESTORE)
        return;
    int list = action == BS_DRAW ? SPANS : BUFFER;
    add(code, ARM_ALWAYS, ARM_MOV, PIXELS, 0, (uint32_t)list);
    add(code, ARM_ALWAYS, ARM_ADD, list, list, bytes);
    if (list == SPANS && build->options.pixel_bytes == 1) {
        add(code, ARM_ALWAYS, ARM_ADD, list, list, bs_arm_immediate(1));
        add(code, ARM_ALWAYS, ARM_BIC, list, list, bs_arm_immediate(1));
    }
}

static void trim_span(const gba_build *build, bool has_pixels, size_t next_span, bs_arm_code *code) {
    add(code, ARM_ALWAYS, ARM_CMP, 0, Y, TOP);
    bs_arm_branch_to(code, ARM_LT, next_span);
    add(code, ARM_ALWAYS, ARM_CMP, 0, Y, BOTTOM);
    bs_arm_branch_to(code, ARM_GE, next_span);
    add(code, ARM_ALWAYS, ARM_ADD, COUNT, COUNT, X);
    bs_arm_comment(code, "cut it at the right");
    add(code, ARM_ALWAYS, ARM_CMP, 0, COUNT, RIGHT);
    add(code, ARM_GT, ARM_MOV, COUNT, 0, RIGHT);
    add(code, ARM_ALWAYS, ARM_SUB, SCRATCH, LEFT, X | ARM_SET_FLAGS);
    bs_arm_comment(code, "and at the left");
    add(code, ARM_GT, ARM_MOV, X, 0, LEFT);
    if (has_pixels)
        add(code, ARM_GT, ARM_ADD, PIXELS, PIXELS,
            arm_shifted(SCRATCH, ARM_LSL, build->options.pixel_bytes - 1));
    add(code, ARM_ALWAYS, ARM_SUB, COUNT, COUNT, X | ARM_SET_FLAGS);
    bs_arm_branch_to(code, ARM_LE, next_span);
}

static void write_loop(const gba_build *build, bs_action action, bs_arm_piece *piece) {
    bs_arm_code *code = &piece->code;
    int step = build->options.pixel_bytes;
    bs_arm_size size = step == 2 ? ARM_HALF : ARM_BYTE;
    gba_literals literals = bs_gba_add_literals(build, action, true, code);
    piece->entry = code->count;
    bs_arm_push(code, SAVED);
    bs_arm_load_from(code, SCRATCH, literals.window);
    bs_arm_add(code, ARM_LOAD | bs_arm_multiple(ARM_IA, SCRATCH, 15 << LEFT));
    bs_arm_comment(code, "left, right, top, bottom");
    if (action == BS_ERASE)
        bs_arm_set(code, PIXELS, build->raster.colours[build->raster.art.erase]);
    size_t next_span = code->count;
    read_span(build, action, code);
    trim_span(build, action != BS_ERASE && action != BS_RESTORE, next_span, code);
    bs_gba_add_address(build, action, &literals, X, Y, SCRATCH, code);
    size_t next_pixel = code->count;
    int from = action == BS_SAVE ? X : action == BS_RESTORE ? Y : PIXELS;
    if (action != BS_ERASE)
        bs_arm_add(code, ARM_LOAD | bs_arm_single(size, SCRATCH, from, step, ARM_POST_INDEX));
    if (action == BS_SAVE)
        bs_arm_add(code, bs_arm_single(size, SCRATCH, PIXELS, step, ARM_POST_INDEX));
    else
        bs_gba_add_pixel_store(build, action == BS_ERASE ? PIXELS : SCRATCH, X, from == Y ? PIXELS : Y, code);
    add(code, ARM_ALWAYS, ARM_SUB, COUNT, COUNT, bs_arm_immediate(1) | ARM_SET_FLAGS);
    bs_arm_branch_to(code, ARM_GT, next_pixel);
    bs_arm_branch_to(code, ARM_ALWAYS, next_span);
}

void bs_gba_add_clipping(gba_build *build) {
    static const struct {
        const char *name, *comment;
        uint32_t value;
    } edges[] = {
        {"blit_clip_left", "The window: its first column,", 0},
        {"blit_clip_right", "just past its last,", GBA_WIDTH},
        {"blit_clip_top", "its first row,", 0},
        {"blit_clip_bottom", "and just past its last. The four must stay together.", GBA_HEIGHT},
    };
    const bs_raster_options *options = &build->raster.options;
    for (size_t i = 0; i < BS_COUNT(edges) && (options->styles[BS_CLIPPED] || options->styles[BS_BY_ROWS]);
         i++)
        bs_arm_add_data(
            &bs_arm_add_piece(&build->program, edges[i].name, ARM_VARIABLE, edges[i].comment)->code,
            edges[i].value);
    for (bs_action action = 0; action < BS_ACTIONS && options->styles[BS_CLIPPED]; action++) {
        if (!options->actions[action] || !loop_names[action])
            continue;
        bs_arm_piece *piece = bs_arm_add_piece(&build->program, loop_names[action], ARM_IN_ROM,
                                               "r0 = x, r1 = y, r2 = any buffer, r3 = a list of spans");
        piece->is_local = true;
        write_loop(build, action, piece);
        bs_gba_prefer_iwram(build, build->program.pieces.count - 1);
    }
}
