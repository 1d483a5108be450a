#include "targets/gba/body.h"

#include "asm/arm_program.h"

void bs_gba_point_at_data(gba_body *body, int pointer) {
    *BS_APPEND(body->fixups) =
        (gba_fixup){.instruction = body->code.count, .data = body->data.count, .pointer = pointer};
    bs_arm_add(&body->code, bs_arm_alu(ARM_MOV, pointer, 0, 0));
    body->used |= 1u << pointer;
}

void bs_gba_place_body(bs_arm_code *code, const gba_body *body, const bs_arm_code *ending) {
    size_t start = code->count, next = 0;
    bs_arm_add_code(code, &body->code);
    bs_arm_add_code(code, ending);
    for (size_t i = 0; i < body->data.count; i++) {
        if (next < body->fixups.count && body->fixups.at[next].data == i) {
            bs_arm_point_here(code, start + body->fixups.at[next].instruction, body->fixups.at[next].pointer);
            next++;
        }
        *BS_APPEND(*code) = body->data.at[i];
    }
}

void bs_gba_join_bodies(gba_body *first, const gba_body *second) {
    BS_EACH(const gba_fixup, fixup, second->fixups)
        *BS_APPEND(first->fixups) = (gba_fixup){.instruction = fixup->instruction + first->code.count,
                                                .data = fixup->data + first->data.count,
                                                .pointer = fixup->pointer};
    bs_arm_add_code(&first->code, &second->code);
    bs_arm_add_code(&first->data, &second->data);
    first->used |= second->used;
    first->base = second->base;
}

void bs_gba_body_free(gba_body *body) {
    free(body->code.at);
    free(body->data.at);
    free(body->fixups.at);
    *body = (gba_body){0};
}

// In ROM, an instruction takes four cycles to fetch, which a store can hide. Data there takes four a word,
// and empties the prefetch queue.
static void add_cost(gba_estimate *estimate, uint32_t word) {
    int cycles = 1, words = __builtin_popcount(word & 0xFFFF), in_rom = 0;
    bool loads = word & ARM_LOAD;
    if (word & 1 << 27) { // LDM or STM
        cycles = loads ? 2 + words : 1 + 2 * words;
        in_rom = loads ? 9 + 4 * words : 0;
    } else if (word & 1 << 26) { // a word or a byte
        cycles = 3;
    } else if ((word & 0x02000090) == 0x90) { // a halfword
        cycles = 2 + loads;
    }
    estimate->cycles[ARM_IN_IWRAM] += cycles;
    estimate->cycles[ARM_IN_ROM] += BS_MAX(in_rom, BS_MAX(cycles, 4));
}

// A push and a pop cost 3 cycles and 2 for each register. The return costs 3; in ROM, with the entry,
// about 30.
gba_estimate bs_gba_estimate(const gba_body *body) {
    int saved = __builtin_popcount(body->used & ~(unsigned)GBA_FREE_REGISTERS);
    int common = (saved ? 3 + 2 * saved : 0) + 3 * body->dma_filled;
    gba_estimate estimate = {.cycles = {[ARM_IN_ROM] = common + 6 * body->dma_copied + 30,
                                        [ARM_IN_IWRAM] = common + 3 * body->dma_copied + 3},
                             .bytes = 4 * (body->code.count + body->data.count + (saved ? 3 : 1))};
    BS_EACH(const bs_arm_item, item, body->code)
        add_cost(&estimate, item->word);
    return estimate;
}

int64_t bs_gba_rank(const gba_body *body, bool for_size) {
    gba_estimate estimate = bs_gba_estimate(body);
    int64_t cycles = estimate.cycles[ARM_IN_IWRAM], bytes = (int64_t)estimate.bytes;
    return for_size ? bytes << 24 | cycles : cycles << 24 | bytes;
}

void bs_gba_keep_better(gba_body *best, gba_body *rival, bool for_size) {
    bool wins = !best->code.count || bs_gba_rank(rival, for_size) < bs_gba_rank(best, for_size);
    bs_gba_body_free(wins ? best : rival);
    if (wins)
        *best = *rival;
}

unsigned bs_gba_choose_registers(unsigned allowed, int count) {
    unsigned chosen = 0;
    for (; count > 0 && chosen != allowed; count--) {
        unsigned rest = allowed & ~chosen;
        chosen |= 1u << __builtin_ctz(rest & GBA_FREE_REGISTERS ? rest & GBA_FREE_REGISTERS : rest);
    }
    return chosen;
}

int bs_gba_nth_register(unsigned registers, int n) {
    while (n-- > 0)
        registers &= registers - 1;
    return __builtin_ctz(registers);
}
