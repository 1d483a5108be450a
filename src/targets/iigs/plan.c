#include "targets/iigs/plan.h"

// The byte whose left pixel is at `x`, `y`.
static iigs_cell cell_at(const bs_raster_job *job, int x, int y, const int32_t *colours) {
    bool needed = bs_job_needs(job, x, y) || bs_job_needs(job, x + 1, y);
    if (bs_copies(job->operation)) // copies move whole bytes
        return (iigs_cell){.keep = needed ? 0x00 : 0xFF};
    iigs_cell cell = {.keep = 0xFF};
    for (int half = 0; half < 2; half++) {
        int32_t colour = bs_job_colour(job, x + half, y);
        if (colour < 0)
            continue;
        colour = colours ? colours[colour] : colour;
        int bit = half ? 0 : 4;
        int replaced = job->operation == BS_MERGES ? colour : 0xF;
        cell.keep &= (uint8_t) ~(replaced << bit);
        cell.value |= (uint8_t)(colour << bit);
    }
    if (needed)
        return cell;
    return cell.keep ? (iigs_cell){.keep = 0xFF} : (iigs_cell){.value = cell.value, .optional = true};
}

iigs_plan bs_iigs_plan(const bs_raster_job *job, const int32_t *colours) {
    int left = job->box.left - bs_iigs_shift(job->box, job->phase);
    iigs_plan plan = {.width = (job->box.right - left) / 2 + 1,
                      .height = bs_box_height(job->box),
                      .origin = -job->box.top * IIGS_ROW_BYTES - (left + job->phase) / 2};
    plan.cells = bs_alloc((size_t)plan.width * (size_t)plan.height, sizeof *plan.cells);
    for (int row = 0; row < plan.height; row++)
        for (int column = 0; column < plan.width; column++)
            plan.cells[row * plan.width + column] =
                cell_at(job, left + 2 * column, job->box.top + row, colours);
    return plan;
}

void bs_iigs_plan_key(const iigs_plan *plan, bs_buffer *key) {
    const int32_t head[] = {plan->width, plan->height, plan->origin};
    bs_buffer_add(key, head, sizeof head);
    bs_buffer_add(key, plan->cells, (size_t)plan->width * (size_t)plan->height * sizeof *plan->cells);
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

bs_box bs_iigs_smallest_box(const iigs_plan *plan) {
    bs_box box = bs_box_at(0, 0, 0, 0);
    for (int row = 0; row < plan->height; row++)
        for (int column = 0; column < plan->width; column++)
            if (bs_iigs_is_needed(bs_iigs_cell(plan, row, column)))
                box = bs_box_union(box, bs_box_at(column, row, 1, 1));
    return box;
}
