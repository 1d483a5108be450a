#include "targets/gba/registers.h"

#include "asm/arm_code.h"

// All ones if the value is a byte at an even place, and not 0. It has no branch, so that a loop of it
// vectorises.
static unsigned is_small(uint32_t value) {
    uint32_t lowest = value & -value;
    return -(unsigned)((int32_t)(value >> 8) < (int32_t)((lowest | lowest >> 1) & 0x55555555));
}

// Reading a slot closes it to the open LDM, so one that is closed already is the better source.
static uint8_t pick(const gba_file *file, unsigned slots) {
    return (uint8_t)__builtin_ctz(slots & file->touched ? slots & file->touched : slots);
}

static bool from_one(const gba_file *file, uint32_t value, uint32_t care, gba_recipe *recipe) {
    uint32_t turned[4], cares[4];
    for (int i = 0; i < 4; i++) {
        turned[i] = arm_rotate(value, -8 * i);
        cares[i] = arm_rotate(care, -8 * i);
    }
    unsigned found = 0;
    for (int i = 0; i < GBA_LANES; i++) {
        uint32_t has = file->values[i];
        bool same = !((has ^ turned[0]) & cares[0]) | !((has ^ turned[1]) & cares[1]) |
                    !((has ^ turned[2]) & cares[2]) | !((has ^ turned[3]) & cares[3]) | (has >> 16 == value) |
                    (has << 16 == value);
        found |= gba_slot_bits[i] & (-(unsigned)same | is_small((has ^ value) & care) |
                                     is_small((value - has) & care) | is_small((has - value) & care));
    }
    if (!(found &= file->known))
        return false;
    uint8_t slot = pick(file, found);
    uint32_t has = file->values[slot], flip = (has ^ value) & care, up = (value - has) & care,
             down = (has - value) & care;
    for (int i = 0; i < 4; i++)
        if (!((has ^ turned[i]) & cares[i])) {
            *recipe =
                (gba_recipe){ARM_MOV, 0, slot, slot, arm_shifted(0, ARM_ROR, 8 * i), arm_rotate(has, 8 * i)};
            return true;
        }
    *recipe = has >> 16 == value   ? (gba_recipe){ARM_MOV, 0, slot, slot, arm_shifted(0, ARM_LSR, 16), value}
              : has << 16 == value ? (gba_recipe){ARM_MOV, 0, slot, slot, arm_shifted(0, ARM_LSL, 16), value}
              : is_small(flip)     ? (gba_recipe){ARM_EOR, 0, slot, slot, bs_arm_immediate(flip), has ^ flip}
              : is_small(up)       ? (gba_recipe){ARM_ADD, 0, slot, slot, bs_arm_immediate(up), has + up}
                                   : (gba_recipe){ARM_SUB, 0, slot, slot, bs_arm_immediate(down), has - down};
    return true;
}

// One slot has a half of the value and nothing else, and another has the other half, on the wrong side.
static bool from_two(const gba_file *file, uint32_t value, gba_recipe *recipe) {
    for (int high = 0; high < 2; high++) {
        uint32_t kept = high ? 0xFFFF0000 : 0xFFFF;
        unsigned first = gba_holders(file, value & kept, ~0u);
        unsigned second = first ? gba_holders(file, arm_rotate(value, 16), kept) : 0;
        if (second) {
            *recipe = (gba_recipe){ARM_ORR,
                                   0,
                                   pick(file, first),
                                   pick(file, second),
                                   arm_shifted(0, high ? ARM_LSR : ARM_LSL, 16),
                                   value};
            return true;
        }
    }
    return false;
}

bool bs_gba_find_recipe(const gba_file *file, uint32_t value, uint32_t care, gba_recipe *recipe) {
    uint32_t ones = value & care, zeros = ~value & care;
    if (!ones || is_small(ones))
        *recipe = (gba_recipe){ARM_MOV, 0, GBA_LANES, GBA_LANES, bs_arm_immediate(ones), ones};
    else if (!zeros || is_small(zeros))
        *recipe = (gba_recipe){ARM_MVN, 0, GBA_LANES, GBA_LANES, bs_arm_immediate(zeros), ~zeros};
    else
        return from_one(file, value, care, recipe) || (care == ~0u && from_two(file, value, recipe));
    return true;
}

static void load(gba_file *file, const gba_cell *cells, int count, unsigned slots) {
    for (int i = 0; i < count; i++)
        if (slots >> cells[i].slot & 1)
            file->values[cells[i].slot] = cells[i].value;
    file->known |= slots;
}

static bool make(gba_file *file, const gba_cell *cell, gba_supply *supply) {
    gba_recipe *recipe = &supply->recipes[supply->made++];
    if (!bs_gba_find_recipe(file, cell->value, ~0u, recipe) &&
        (cell->kind == GBA_WORD || !bs_gba_find_recipe(file, cell->value, 0xFFFF, recipe)))
        return false;
    recipe->slot = cell->slot;
    file->values[cell->slot] = recipe->result;
    file->known |= 1u << cell->slot;
    file->touched |= (1u << recipe->first | 1u << recipe->second) & 0xFFFF;
    return true;
}

void bs_gba_supply(gba_file *file, gba_cell *cells, int count, gba_supply *supply) {
    unsigned used = 0, missing = 0;
    supply->opens = false;
    supply->loaded = 0;
    supply->made = 0;
    if (cells->kind >= GBA_LOW_BYTE) { // it wants its register only as scratch
        file->known &= ~(1u << cells->slot);
        file->values[cells->slot] = 0;
        file->touched |= 1u << cells->slot;
        return;
    }
    if (count == 1) {
        unsigned holders = gba_holders(file, cells->value, gba_care(cells));
        if (holders)
            cells->slot = pick(file, holders);
        used = 1u << cells->slot;
        missing = holders ? 0 : used;
    }
    for (int i = 0; i < count && count > 1; i++) {
        used |= 1u << cells[i].slot;
        missing |= (unsigned)(file->values[cells[i].slot] != cells[i].value) << cells[i].slot;
    }
    missing |= used & ~file->known;
    unsigned closed = missing & file->touched;
    supply->loaded = missing & ~closed;
    load(file, cells, count, supply->loaded);
    for (int i = 0; i < count && closed; i++)
        if (closed >> cells[i].slot & 1 && !make(file, &cells[i], supply)) {
            supply->opens = true;
            supply->loaded = missing;
            supply->made = 0;
            load(file, cells, count, missing);
            file->touched = closed = 0;
        }
    file->touched |= used;
}
