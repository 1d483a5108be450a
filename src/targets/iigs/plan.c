#include "targets/iigs/plan.h"

static void add_pixel(iigs_cell *cell, int bit, iigs_action action, int colour) {
    int cleared = action == IIGS_OR ? colour : 0xF;
    cell->keep &= (uint8_t) ~(cleared << bit);
    cell->value |= (uint8_t)(colour << bit);
}

static void use_background(iigs_cell *cell, iigs_action action, int background) {
    uint8_t pair = (uint8_t)(background * 0x11);
    bool untouched = cell->keep == 0xFF;
    cell->value |= pair & cell->keep;
    cell->keep = 0;
    cell->optional = untouched || (action == IIGS_DRAW && cell->value == pair);
}

iigs_plan bs_iigs_plan(const bs_frame *frame, int phase, iigs_action action, int erase, int background,
                       const int32_t *colours) {
    int shift = bs_iigs_shift(frame, phase);
    iigs_plan plan = {(frame->width + shift + 1) / 2, frame->height,
                      .origin = frame->origin_y * IIGS_ROW_BYTES + (frame->origin_x + shift) / 2};
    iigs_cell *cell = plan.cells = bs_alloc((size_t)plan.width * (size_t)plan.height, sizeof *plan.cells);
    for (int y = 0; y < plan.height; y++)
        for (int column = 0; column < plan.width; column++, cell++) {
            cell->keep = 0xFF;
            for (int half = 0; half < 2; half++) {
                int pixel = bs_frame_pixel(frame, 2 * column + half - shift, y);
                int colour = action == IIGS_ERASE ? erase : action > IIGS_ERASE ? 0 : pixel;
                if (pixel != BS_CLEAR)
                    add_pixel(cell, half ? 0 : 4, action, colours ? colours[colour] : colour);
            }
            if (action >= IIGS_RESTORE && cell->keep != 0xFF) // copies move whole bytes
                cell->keep = 0;
            if (background != BS_CLEAR && (action == IIGS_DRAW || action == IIGS_ERASE))
                use_background(cell, action, colours ? colours[background] : background);
        }
    return plan;
}

bool bs_iigs_same_plan(const iigs_plan *a, const iigs_plan *b) {
    return a->width == b->width && a->height == b->height && a->origin == b->origin &&
           memcmp(a->cells, b->cells, (size_t)a->width * (size_t)a->height * sizeof *a->cells) == 0;
}

iigs_unit bs_iigs_unit(const iigs_plan *plan, int row, int column, int width) {
    iigs_unit unit = {row * IIGS_ROW_BYTES + column, .width = width};
    for (int i = 0; i < width; i++) {
        unit.keep |= (uint16_t)(bs_iigs_cell(plan, row, column + i)->keep << 8 * i);
        unit.value |= (uint16_t)(bs_iigs_cell(plan, row, column + i)->value << 8 * i);
    }
    return unit;
}

iigs_units bs_iigs_cover(const iigs_plan *plan, bool lone_bytes) {
    iigs_units units = {0};
    for (int row = 0; row < plan->height; row++)
        for (int column = 0; column < plan->width; column++) {
            if (!bs_iigs_is_needed(bs_iigs_cell(plan, row, column)))
                continue;
            bool last = column == plan->width - 1;
            bool alone = last || !bs_iigs_is_needed(bs_iigs_cell(plan, row, column + 1));
            int width = plan->width == 1 || (alone && lone_bytes) ? 1 : 2;
            *BS_APPEND(units) = bs_iigs_unit(plan, row, last ? column - width + 1 : column, width);
            column++;
        }
    return units;
}

int bs_iigs_floor(const iigs_plan *plan) {
    int half_cycles = 0;
    for (int row = 0; row < plan->height; row++)
        for (int column = 0, run = 0; column < plan->width; column++) {
            const iigs_cell *cell = bs_iigs_cell(plan, row, column);
            run = bs_iigs_is_needed(cell) ? run + 1 : 0;
            if (run)
                half_cycles += (run % 2 ? 6 : 2) + (cell->keep ? 3 : 0);
        }
    return half_cycles / 2;
}
