// Each row is compiled by itself, so that a table of branches can enter at any. LR counts the rows that are
// left.
#include "targets/gba/clip.h"

#include "targets/gba/entry.h"
#include "targets/gba/stores.h"

enum { FIRST = 2, END = 3 };

// Leaves the first row that shows in FIRST, their number in END, and its y in r1. Returns if none does.
static void find_rows(const bs_frame *frame, const gba_literals *literals, bs_arm_code *code) {
    bs_arm_load_from(code, ARM_IP, literals->window);
    bs_arm_add(code, bs_arm_alu(ARM_ADD, ARM_IP, ARM_IP, bs_arm_immediate(8)));
    bs_arm_add(code, ARM_LOAD | bs_arm_multiple(ARM_IA, ARM_IP, 1 << FIRST | 1 << END));
    bs_arm_comment(code, "the window's top and bottom");
    bs_arm_move_by(code, 1, 1, -frame->origin_y);
    bs_arm_add(code, bs_arm_alu(ARM_SUB, FIRST, FIRST, 1 | ARM_SET_FLAGS));
    bs_arm_add(code, arm_if(ARM_LT, bs_arm_alu(ARM_MOV, FIRST, 0, bs_arm_immediate(0))));
    bs_arm_comment(code, "the first row that shows");
    bs_arm_add(code, bs_arm_alu(ARM_SUB, END, END, 1));
    bs_arm_add(code, bs_arm_alu(ARM_CMP, 0, END, bs_arm_immediate((uint32_t)frame->height)));
    bs_arm_add(code, arm_if(ARM_GT, bs_arm_alu(ARM_MOV, END, 0, bs_arm_immediate((uint32_t)frame->height))));
    bs_arm_add(code, bs_arm_alu(ARM_SUB, END, END, FIRST | ARM_SET_FLAGS));
    bs_arm_comment(code, "and how many do");
    bs_arm_add(code, arm_if(ARM_LE, ARM_RETURN));
    bs_arm_add(code, bs_arm_alu(ARM_ADD, 1, 1, FIRST));
}

// It starts with r0 in the origin's column of its own row, and leaves it so for the next.
static gba_body write_row(const gba_build *build, const bs_raster_job *job, int y) {
    const bs_request *request = build->raster.request;
    gba_layout layout = {.pixel_bytes = build->options.pixel_bytes,
                         .colours = build->raster.colours,
                         .one_row = true,
                         .row = y};
    gba_plan plan = bs_gba_plan(job, &layout);
    gba_store_options options = {.effort = BS_MIN(request->effort, 1),
                                 .for_size = request->goal == BS_FOR_SIZE,
                                 .registers = GBA_ALL_REGISTERS & ~(1 << ARM_LR),
                                 .cache = request->cache};
    gba_body body = bs_gba_store(&plan, &options);
    if (y < job->box.bottom)
        bs_arm_move_by(&body.code, 0, 0, plan.base + GBA_WIDTH * layout.pixel_bytes - body.base);
    free(plan.chunks.at);
    return body;
}

gba_version bs_gba_write_by_rows(const gba_build *build, const bs_raster_routine *routine,
                                 const bs_raster_job *job) {
    int height = routine->frame->height;
    gba_body rows[BS_MOST_CLIPPED_ROWS];
    unsigned saved = 1 << ARM_LR;
    for (int row = 0; row < height; row++) {
        rows[row] = write_row(build, job, job->box.top + row);
        saved |= rows[row].used & ~(unsigned)GBA_FREE_REGISTERS;
    }
    gba_version version = {0};
    bs_arm_code *code = &version.code;
    gba_literals literals = bs_gba_add_literals(build, routine->action, true, code);
    version.entry = code->count;
    bs_gba_add_dispatch(build, routine, code);
    find_rows(routine->frame, &literals, code);
    bs_gba_add_address(build, routine->action, &literals, 0, 1, ARM_IP, code);
    version.body = code->count;
    bs_arm_push(code, saved);
    bs_arm_add(code, bs_arm_alu(ARM_MOV, ARM_LR, 0, END));
    bs_arm_add(code, bs_arm_alu(ARM_ADD, ARM_PC, ARM_PC, arm_shifted(FIRST, ARM_LSL, 2)));
    bs_arm_comment(code, "into the branches below");
    bs_arm_add_data(code, 0);
    size_t table = code->count;
    for (int row = 0; row < height; row++)
        bs_arm_branch_to(code, ARM_ALWAYS, 0);
    size_t onward = 0;
    for (int row = 0; row < height; row++) {
        bs_arm_code ending = {0};
        bs_arm_land(code, table + (size_t)row);
        if (row)
            bs_arm_land(code, onward);
        if (row + 1 < height) {
            bs_arm_add(&ending, bs_arm_alu(ARM_SUB, ARM_LR, ARM_LR, bs_arm_immediate(1) | ARM_SET_FLAGS));
            onward = code->count + rows[row].code.count + bs_arm_branch_to(&ending, ARM_NE, 0);
        }
        bs_arm_pop(&ending, saved);
        bs_arm_add(&ending, ARM_RETURN);
        bs_gba_place_body(code, &rows[row], &ending);
        gba_estimate estimate = bs_gba_estimate(&rows[row]);
        for (size_t i = 0; i < BS_COUNT(estimate.cycles); i++)
            version.estimate.cycles[i] += estimate.cycles[i];
        free(ending.at);
        bs_gba_body_free(&rows[row]);
    }
    return version;
}
