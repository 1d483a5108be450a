#include "targets/gba/copy.h"

#include "targets/gba/route.h"

enum { BACKDROP = 1, BUFFER = 2, MOST_REGISTERS = 12 };

// `count` of the registers, from the `first` lowest on.
static unsigned some_of(unsigned registers, int first, int count) {
    unsigned some = 0;
    for (int i = first; i < first + count; i++)
        some |= 1u << bs_gba_nth_register(registers, i);
    return some;
}

static void transfer(gba_body *body, const gba_stop *stop, int base, unsigned registers, bool loads) {
    bs_arm_move_by(&body->code, base, base, stop->move);
    bs_arm_add(&body->code, bs_gba_transfer(stop, base, registers) | (loads ? ARM_LOAD : 0));
    body->used |= registers;
}

static void restore(gba_body *body, const gba_route *route, unsigned registers) {
    BS_EACH(const gba_stop, stop, *route) {
        transfer(body, stop, BACKDROP, some_of(registers, 0, stop->count), true);
        transfer(body, stop, 0, some_of(registers, 0, stop->count), false);
    }
}

// As many stops as the registers can hold share one instruction on the buffer.
static void use_buffer(gba_body *body, const gba_route *route, unsigned registers, bool saves) {
    for (size_t first = 0, end = 0; first < route->count; first = end) {
        int count = 0;
        while (end < route->count && count + route->at[end].count <= __builtin_popcount(registers))
            count += route->at[end++].count;
        uint32_t batch = bs_arm_multiple(ARM_IA, BUFFER, some_of(registers, 0, count)) | ARM_WRITE_BACK;
        if (!saves)
            bs_arm_add(&body->code, batch | ARM_LOAD);
        count = 0;
        for (const gba_stop *stop = &route->at[first]; stop < &route->at[end]; count += stop++->count)
            transfer(body, stop, 0, some_of(registers, count, stop->count), saves);
        if (saves)
            bs_arm_add(&body->code, batch);
    }
}

static gba_body copy_with(const gba_plan *original, gba_action action, int count) {
    gba_plan plan = bs_gba_copy_plan(original);
    int length = 0;
    BS_EACH(gba_cell, cell, plan.cells) {
        cell->joined = length % count && cell->kind == GBA_WORD && cell[-1].offset + 4 == cell->offset;
        length = cell->kind != GBA_WORD ? 0 : cell->joined ? length + 1 : 1;
    }
    gba_route route = bs_gba_route(&plan);
    gba_body body = {0};
    unsigned pointer = 1u << (action == GBA_RESTORE ? BACKDROP : BUFFER);
    unsigned registers = bs_gba_choose_registers(GBA_ALL_REGISTERS & ~pointer, count);
    if (action == GBA_RESTORE)
        restore(&body, &route, registers);
    else
        use_buffer(&body, &route, registers, action == GBA_SAVE);
    free(route.at);
    free(plan.cells.at);
    return body;
}

gba_body bs_gba_copy(const gba_plan *plan, gba_action action, bool for_size) {
    gba_body best = copy_with(plan, action, MOST_REGISTERS);
    for (int count = 3; count < MOST_REGISTERS; count++) {
        gba_body body = copy_with(plan, action, count);
        bs_gba_keep_better(&best, &body, for_size);
    }
    return best;
}
