#include "targets/gba/reach.h"

#include "asm/arm_code.h"

static int reach_single(gba_reach *reach, int32_t at, int32_t distance) {
    gba_reach next = {BS_MAX(reach->low, at - distance), BS_MIN(reach->high, at + distance)};
    bool exact = reach->low <= at && at <= reach->high;
    if (next.low > next.high) {
        next.low = 1;
        next.high = 0;
    }
    for (int i = reach->count == GBA_MOST_POINTS; i < reach->count; i++) {
        exact |= reach->points[i] == at;
        if (abs(reach->points[i] - at) <= distance)
            next.points[next.count++] = reach->points[i];
    }
    bool adds = !next.count && next.low > next.high;
    next.points[next.count++] = at;
    *reach = exact || adds ? (gba_reach){at - distance, at + distance} : next;
    return adds;
}

static bool is_one_addition(int32_t offset) {
    uint32_t distance = (uint32_t)abs(offset);
    return distance < 1024 || (distance < 4096 && distance % 16 == 0) ||
           (distance < 16384 && distance % 64 == 0);
}

// An STM may start at either end of its words, or one word before either, and then stays or goes to the other
// end. It ignores the pointer's two low bits. So where the pointer can be afterwards is a set of `shifts`,
// from -4 to 3.
static int reach_many(gba_reach *reach, int32_t start, int32_t end) {
    unsigned shifts = 0;
    int additions = 0;
    for (int i = 0; i < reach->count; i++) {
        uint32_t from_start = (uint32_t)(reach->points[i] - start + 4),
                 from_end = (uint32_t)(reach->points[i] - end + 4);
        shifts |= (from_start < 8 ? 1u << from_start : 0) | (from_end < 8 ? 1u << from_end : 0);
    }
    bool has_range = reach->low <= reach->high;
    for (int shift = -4; shift <= 0 && has_range; shift += 2)
        if ((reach->low <= start + shift && start + shift <= reach->high) ||
            (reach->low <= end + shift && end + shift <= reach->high))
            shifts |= 1u << (shift + 4);
    if (!shifts) {
        additions = 1;
        shifts = has_range ? 0x15 : 0;
        for (int i = 0; i < reach->count; i++)
            for (int shift = (reach->points[i] & 3) - 4; shift < 4; shift += 4)
                if (is_one_addition(start + shift - reach->points[i]) ||
                    is_one_addition(end + shift - reach->points[i]))
                    shifts |= 1u << (shift + 4);
    }
    if (!shifts) {
        additions = 2;
        shifts = 0x15;
    }
    *reach = (gba_reach){1, 0};
    for (; shifts && reach->count < GBA_MOST_POINTS; shifts &= shifts - 1) {
        reach->points[reach->count++] = start + __builtin_ctz(shifts) - 4;
        reach->points[reach->count++] = end + __builtin_ctz(shifts) - 4;
    }
    return additions;
}

int bs_gba_reach(gba_reach *reach, const gba_cell *cells, int count) {
    return count > 1 ? reach_many(reach, cells->offset, cells->offset + 4 * count)
                     : reach_single(reach, cells->offset,
                                    cells->kind == GBA_WORD ? ARM_WORD_REACH : ARM_HALF_REACH);
}
