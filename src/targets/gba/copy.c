// Method. A copy has no values to choose, so there is no annealing. Each number of registers is tried, with
// transfers as long as it allows, and the best is kept.
#include "targets/gba/copy.h"

#include "targets/gba/route.h"

enum { BACKDROP = 1, BUFFER = 2, LEAST_REGISTERS = 3, MOST_REGISTERS = 12 };

// `count` of the registers, from the `first` lowest on.
static unsigned some_of(unsigned registers, int first, int count) {
    unsigned some = 0;
    for (int i = first; i < first + count; i++)
        some |= 1u << bs_gba_nth_register(registers, i);
    return some;
}

static void transfer(gba_body *body, const gba_access *access, int base, unsigned registers, bool loads) {
    bs_arm_move_by(&body->code, base, base, access->addition);
    bs_arm_add(&body->code, bs_gba_transfer(access, base, registers) | (loads ? ARM_LOAD : 0));
    body->used |= registers;
}

static void restore(gba_body *body, const gba_route *route, unsigned registers) {
    BS_EACH(const gba_access, access, *route) {
        transfer(body, access, BACKDROP, some_of(registers, 0, access->count), true);
        transfer(body, access, 0, some_of(registers, 0, access->count), false);
    }
}

// As many accesses as the registers can hold share one instruction on the buffer.
static void use_buffer(gba_body *body, const gba_route *route, unsigned registers, bool saves) {
    for (size_t first = 0, end = 0; first < route->count; first = end) {
        int count = 0;
        while (end < route->count && count + route->at[end].count <= __builtin_popcount(registers)) {
            count += route->at[end].count;
            end++;
        }
        uint32_t batch = bs_arm_multiple(ARM_IA, BUFFER, some_of(registers, 0, count)) | ARM_WRITE_BACK;
        if (!saves)
            bs_arm_add(&body->code, batch | ARM_LOAD);
        count = 0;
        for (const gba_access *access = &route->at[first]; access < &route->at[end]; access++) {
            transfer(body, access, 0, some_of(registers, count, access->count), saves);
            count += access->count;
        }
        if (saves)
            bs_arm_add(&body->code, batch);
    }
}

// Joins words that touch into transfers of up to `most`. Returns whether that changed anything.
static bool regroup(gba_plan *plan, int most) {
    bool changed = false;
    int length = 0;
    BS_EACH(gba_chunk, chunk, plan->chunks) {
        bool joined = length % most && chunk->kind == GBA_WORD && chunk[-1].offset + 4 == chunk->offset;
        changed |= joined != chunk->joined;
        chunk->joined = joined;
        length = joined ? length + 1 : chunk->kind == GBA_WORD;
    }
    return changed;
}

gba_body bs_gba_copy(gba_plan *plan, bs_operation operation, bool for_size) {
    unsigned pointer = 1u << (operation == BS_RESTORES ? BACKDROP : BUFFER);
    gba_route route = {0};
    gba_body best = {0};
    for (int count = LEAST_REGISTERS; count <= MOST_REGISTERS; count++) {
        if (regroup(plan, count) || !route.at) {
            free(route.at);
            route = bs_gba_route(plan);
        }
        gba_body body = {0};
        unsigned registers = bs_gba_choose_registers(GBA_ALL_REGISTERS & ~pointer, count);
        if (operation == BS_RESTORES)
            restore(&body, &route, registers);
        else
            use_buffer(&body, &route, registers, operation == BS_SAVES);
        bs_gba_keep_better(&best, &body, for_size);
    }
    free(route.at);
    return best;
}
