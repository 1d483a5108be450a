#include "targets/gba/registers.h"

#include "asm/arm_code.h"

// All ones if the value is a byte at an even place, and not 0. It has no branch, so that a loop of it
// vectorises.
static unsigned is_immediate(uint32_t value) {
    uint32_t lowest = value & -value;
    return -(unsigned)((int32_t)(value >> 8) < (int32_t)((lowest | lowest >> 1) & 0x55555555));
}

// Reading a slot shuts it out of the open LDM, so one that is touched already is the better source.
static uint8_t pick_source(const gba_register_state *registers, unsigned slots) {
    unsigned touched = slots & registers->touched;
    return (uint8_t)__builtin_ctz(touched ? touched : slots);
}

static gba_alu_op unary_op(bs_arm_operation operation, uint8_t source, uint32_t operand, uint32_t result) {
    return (gba_alu_op){.operation = (uint8_t)operation,
                        .first = source,
                        .second = source,
                        .operand = operand,
                        .result = result};
}

// The slots from which a rotation, a shift by 16, or an immediate EOR, ADD or SUB gives the value.
static unsigned find_sources(const gba_register_state *registers, uint32_t value, uint32_t mask) {
    uint32_t rotated[4], masks[4];
    for (int i = 0; i < 4; i++) {
        rotated[i] = arm_rotate(value, -8 * i);
        masks[i] = arm_rotate(mask, -8 * i);
    }
    unsigned found = 0;
    for (int i = 0; i < GBA_LANES; i++) {
        uint32_t held = registers->values[i];
        bool by_shift = !((held ^ rotated[0]) & masks[0]) | !((held ^ rotated[1]) & masks[1]) |
                        !((held ^ rotated[2]) & masks[2]) | !((held ^ rotated[3]) & masks[3]) |
                        (held >> 16 == value) | (held << 16 == value);
        unsigned by_immediate = is_immediate((held ^ value) & mask) | is_immediate((value - held) & mask) |
                                is_immediate((held - value) & mask);
        found |= gba_slot_bits[i] & (-(unsigned)by_shift | by_immediate);
    }
    return found & registers->known;
}

// For a slot that find_sources gave.
static gba_alu_op op_from(uint8_t slot, uint32_t held, uint32_t value, uint32_t mask) {
    for (int places = 0; places < 32; places += 8)
        if (!((arm_rotate(held, places) ^ value) & mask))
            return unary_op(ARM_MOV, slot, arm_shifted(0, ARM_ROR, places), arm_rotate(held, places));
    if (held >> 16 == value)
        return unary_op(ARM_MOV, slot, arm_shifted(0, ARM_LSR, 16), value);
    if (held << 16 == value)
        return unary_op(ARM_MOV, slot, arm_shifted(0, ARM_LSL, 16), value);
    uint32_t flip = (held ^ value) & mask, up = (value - held) & mask, down = (held - value) & mask;
    if (is_immediate(flip))
        return unary_op(ARM_EOR, slot, bs_arm_immediate(flip), held ^ flip);
    if (is_immediate(up))
        return unary_op(ARM_ADD, slot, bs_arm_immediate(up), held + up);
    return unary_op(ARM_SUB, slot, bs_arm_immediate(down), held - down);
}

// One slot has a half of the value and nothing else, and another has the other half, on the wrong side.
static bool from_two_slots(const gba_register_state *registers, uint32_t value, gba_alu_op *op) {
    for (int high = 0; high < 2; high++) {
        uint32_t kept = high ? 0xFFFF0000 : 0xFFFF;
        unsigned first = gba_slots_holding(registers, value & kept, ~0u);
        unsigned second = first ? gba_slots_holding(registers, arm_rotate(value, 16), kept) : 0;
        if (second) {
            *op = (gba_alu_op){.operation = ARM_ORR,
                               .first = pick_source(registers, first),
                               .second = pick_source(registers, second),
                               .operand = arm_shifted(0, high ? ARM_LSR : ARM_LSL, 16),
                               .result = value};
            return true;
        }
    }
    return false;
}

bool bs_gba_find_alu_op(const gba_register_state *registers, uint32_t value, uint32_t mask, gba_alu_op *op) {
    uint32_t ones = value & mask, zeros = ~value & mask;
    if (!ones || is_immediate(ones)) {
        *op = unary_op(ARM_MOV, GBA_NO_SLOT, bs_arm_immediate(ones), ones);
        return true;
    }
    if (!zeros || is_immediate(zeros)) {
        *op = unary_op(ARM_MVN, GBA_NO_SLOT, bs_arm_immediate(zeros), ~zeros);
        return true;
    }
    unsigned sources = find_sources(registers, value, mask);
    if (!sources)
        return mask == ~0u && from_two_slots(registers, value, op);
    uint8_t slot = pick_source(registers, sources);
    *op = op_from(slot, registers->values[slot], value, mask);
    return true;
}

static void load(gba_register_state *registers, const gba_chunk *chunks, int count, unsigned slots) {
    for (int i = 0; i < count; i++)
        if (slots >> chunks[i].slot & 1)
            registers->values[chunks[i].slot] = chunks[i].value;
    registers->known |= slots;
}

// False if no one instruction makes the chunk's value.
static bool compute(gba_register_state *registers, const gba_chunk *chunk, gba_setup *setup) {
    gba_alu_op *op = &setup->ops[setup->op_count];
    if (!bs_gba_find_alu_op(registers, chunk->value, ~0u, op) &&
        (chunk->kind == GBA_WORD || !bs_gba_find_alu_op(registers, chunk->value, 0xFFFF, op)))
        return false;
    setup->op_count++;
    op->destination = chunk->slot;
    registers->values[chunk->slot] = op->result;
    registers->known |= 1u << chunk->slot;
    registers->touched |= (1u << op->first | 1u << op->second) & ~(1u << GBA_NO_SLOT);
    return true;
}

void bs_gba_set_up_store(gba_register_state *registers, gba_chunk *chunks, int count, gba_setup *setup) {
    setup->opens_ldm = false;
    setup->loaded = 0;
    setup->op_count = 0;
    if (gba_is_merged(chunks)) {
        registers->known &= ~(1u << chunks->slot);
        registers->values[chunks->slot] = 0;
        registers->touched |= 1u << chunks->slot;
        return;
    }

    unsigned used = 0, missing = 0;
    if (count == 1) {
        unsigned holding = gba_slots_holding(registers, chunks->value, gba_stored_bits(chunks));
        if (holding)
            chunks->slot = pick_source(registers, holding);
        used = 1u << chunks->slot;
        missing = holding ? 0 : used;
    } else {
        for (int i = 0; i < count; i++) {
            used |= 1u << chunks[i].slot;
            missing |= (unsigned)(registers->values[chunks[i].slot] != chunks[i].value) << chunks[i].slot;
        }
        missing |= used & ~registers->known;
    }

    unsigned too_late = missing & registers->touched; // for the open LDM
    setup->loaded = missing & ~too_late;
    load(registers, chunks, count, setup->loaded);
    for (int i = 0; i < count && too_late; i++)
        if (too_late >> chunks[i].slot & 1 && !compute(registers, &chunks[i], setup)) {
            // A new LDM is needed after all, and it may as well bring everything.
            setup->opens_ldm = true;
            setup->loaded = missing;
            setup->op_count = 0;
            load(registers, chunks, count, missing);
            registers->touched = 0;
            break;
        }
    registers->touched |= used;
}
