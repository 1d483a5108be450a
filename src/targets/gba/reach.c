#include "targets/gba/reach.h"

#include "asm/arm_code.h"

// An STM ignores the pointer's two low bits, and may start a word early. So it serves from any *shift* of -4
// to 3 bytes off either of its ends. A set of shifts has bit 0 for -4.
enum { LEAST_SHIFT = -4, SHIFTS = 8, HALFWORD_SHIFTS = 0x15 }; // -4, -2 and 0

static bool is_in_range(const gba_reach *reach, int32_t position) {
    return reach->low <= position && position <= reach->high;
}

static int reach_single(gba_reach *reach, int32_t at, int32_t distance) {
    gba_reach next = {.low = BS_MAX(reach->low, at - distance), .high = BS_MIN(reach->high, at + distance)};
    bool is_on_it = is_in_range(reach, at);
    if (next.low > next.high)
        next = GBA_NO_REACH;
    int first = reach->count == GBA_MOST_POINTS ? 1 : 0; // the oldest makes room for this store's own
    for (int i = first; i < reach->count; i++) {
        is_on_it |= reach->points[i] == at;
        if (abs(reach->points[i] - at) <= distance)
            next.points[next.count++] = reach->points[i];
    }
    bool needs_addition = !next.count && next.low > next.high;
    next.points[next.count++] = at;
    // From the store's own address, post-indexing goes anywhere within its distance.
    if (is_on_it || needs_addition)
        next = (gba_reach){.low = at - distance, .high = at + distance};
    *reach = next;
    return needs_addition;
}

static bool is_one_addition(int32_t offset) {
    uint32_t distance = (uint32_t)abs(offset);
    return distance < 1024 || (distance < 4096 && distance % 16 == 0) ||
           (distance < 16384 && distance % 64 == 0);
}

// The set of that one shift, or the empty set if it is too large.
static unsigned shift_set(int32_t shift) {
    uint32_t bit = (uint32_t)(shift - LEAST_SHIFT);
    return bit < SHIFTS ? 1u << bit : 0;
}

static unsigned shifts_at_hand(const gba_reach *reach, int32_t start, int32_t end) {
    unsigned shifts = 0;
    for (int i = 0; i < reach->count; i++)
        shifts |= shift_set(reach->points[i] - start) | shift_set(reach->points[i] - end);
    for (int shift = LEAST_SHIFT; shift <= 0 && reach->low <= reach->high; shift += 2)
        if (is_in_range(reach, start + shift) || is_in_range(reach, end + shift))
            shifts |= shift_set(shift);
    return shifts;
}

static unsigned shifts_after_an_addition(const gba_reach *reach, int32_t start, int32_t end) {
    unsigned shifts = reach->low <= reach->high ? HALFWORD_SHIFTS : 0;
    for (int i = 0; i < reach->count; i++)
        for (int shift = (reach->points[i] & 3) + LEAST_SHIFT; shift < LEAST_SHIFT + SHIFTS; shift += 4)
            if (is_one_addition(start + shift - reach->points[i]) ||
                is_one_addition(end + shift - reach->points[i]))
                shifts |= shift_set(shift);
    return shifts;
}

// Afterwards the pointer has the same shift, from whichever end is wanted.
static int reach_many(gba_reach *reach, int32_t start, int32_t end) {
    int additions = 0;
    unsigned shifts = shifts_at_hand(reach, start, end);
    if (!shifts) {
        additions = 1;
        shifts = shifts_after_an_addition(reach, start, end);
    }
    if (!shifts) {
        additions = 2;
        shifts = HALFWORD_SHIFTS;
    }
    *reach = GBA_NO_REACH;
    for (; shifts && reach->count < GBA_MOST_POINTS; shifts &= shifts - 1) {
        int shift = __builtin_ctz(shifts) + LEAST_SHIFT;
        reach->points[reach->count++] = start + shift;
        reach->points[reach->count++] = end + shift;
    }
    return additions;
}

int bs_gba_reach(gba_reach *reach, const gba_chunk *chunks, int count) {
    if (count > 1)
        return reach_many(reach, chunks->offset, chunks->offset + 4 * count);
    return reach_single(reach, chunks->offset, chunks->kind == GBA_WORD ? ARM_WORD_REACH : ARM_HALF_REACH);
}
