#include "targets/iigs/copy.h"

enum {
    LONGEST_RUN = 128,         // in words: as many as the direct page reaches
    WORDS_WORTH_PUSHING = 4,   // each saves 2 cycles, and moving S costs up to 7
    BYTES_WORTH_NARROWING = 4, // each saves 2 cycles, and SEP with REP costs 6
};

static size_t run_length(const iigs_units *units, size_t first) {
    size_t length = 1;
    while (length < LONGEST_RUN && first + length < units->count && units->at[first + length].width == 2 &&
           units->at[first + length].offset == units->at[first].offset + 2 * (int)length)
        length++;
    return length;
}

static void address_to_x(iigs_coder *coder) {
    bs_iigs_transfer(coder, W65_TAX);
    coder->now.x = coder->now.a;
}

static void restore_unit(iigs_coder *coder, const iigs_unit *unit, int buffer, bool push) {
    bs_iigs_set_widths(coder, unit->width, 0);
    bs_iigs_put(coder, W65_LDA, W65_LNGX, buffer - IIGS_SCREEN + IIGS_ADDRESS + unit->offset - coder->now.x,
                4, 4 + unit->width);
    coder->now.a = IIGS_UNKNOWN;
    if (push) {
        bs_iigs_put(coder, W65_PHA, W65_IMP, 0, 1, 4);
        coder->now.s -= 2;
    } else {
        bs_iigs_access(coder, W65_STA, IIGS_VIA_X, unit);
    }
    bs_iigs_charge(coder, unit);
}

void bs_iigs_write_restore(iigs_coder *coder, const iigs_plan *plan, int buffer) {
    iigs_units units = bs_iigs_cover(plan, true);
    size_t bytes = 0;
    BS_EACH(const iigs_unit, unit, units)
        bytes += unit->width == 1;
    if (bytes < BYTES_WORTH_NARROWING) {
        free(units.at);
        units = bs_iigs_cover(plan, false);
    }
    address_to_x(coder);
    for (size_t first = 0, length; first < units.count; first += length) {
        length = units.at[first].width == 2 ? run_length(&units, first) : 1;
        bool push = length >= WORDS_WORTH_PUSHING;
        if (push && !coder->now.s && !coder->now.a) {
            bs_iigs_transfer(coder, W65_TXA);
            coder->now.a = coder->now.x;
        }
        if (push)
            bs_iigs_point_s(coder, units.at[first + length - 1].offset + 1);
        for (size_t i = first + length; i-- > first && units.at[i].width == 2;)
            restore_unit(coder, &units.at[i], buffer, push);
    }
    BS_EACH(const iigs_unit, unit, units)
        if (unit->width == 1)
            restore_unit(coder, unit, buffer, false);
    bs_iigs_set_widths(coder, 2, 2);
    free(units.at);
}

// The buffer is filled from its end, in screen order, by pushing.
size_t bs_iigs_write_save(iigs_coder *coder, const iigs_plan *plan) {
    iigs_units units = bs_iigs_cover(plan, false);
    int width = BS_MIN(plan->width, 2), size = (int)units.count * width;
    if (!size)
        return 0;
    address_to_x(coder);
    bs_iigs_transfer(coder, W65_TYA);
    bs_iigs_add(coder, size - 1);
    bs_iigs_transfer(coder, W65_TCS);
    bs_w65_comment(coder->code, "stack to the buffer's end");
    if (width == 2)
        bs_iigs_transfer(coder, W65_TXA);
    bs_iigs_set_widths(coder, width, 0);
    BS_EACH(const iigs_unit, unit, units) {
        if (width == 1) {
            bs_iigs_access(coder, W65_LDA, IIGS_VIA_X, unit);
            bs_iigs_put(coder, W65_PHA, W65_IMP, 0, 1, 3);
        } else {
            if (!bs_iigs_reaches(coder->now.d, unit->offset))
                bs_iigs_point_d(coder, unit->offset);
            bs_iigs_put(coder, W65_PEI, W65_IND, IIGS_ADDRESS + unit->offset - coder->now.d, 2, 7);
        }
        bs_iigs_charge(coder, unit);
    }
    bs_iigs_set_widths(coder, 2, 2);
    coder->now.s = IIGS_ADDRESS;
    free(units.at);
    return (size_t)size;
}

// Brings D to where it reaches `position` in the buffer and as much below it as it can.
static void lower_window(iigs_coder *coder, int *window, int position) {
    int lower = BS_MAX(position - 0xFE, 0);
    bs_iigs_transfer(coder, *window == INT16_MAX ? W65_TYA : W65_TDC);
    bs_iigs_add(coder, lower - (*window == INT16_MAX ? 0 : *window));
    bs_iigs_transfer(coder, W65_TCD);
    bs_w65_comment(coder->code, "direct page to the buffer");
    coder->now.a = IIGS_UNKNOWN;
    *window = lower;
}

static void put_back_words(iigs_coder *coder, const iigs_units *units) {
    int window = INT16_MAX;
    for (size_t first = 0, length; first < units->count; first += length) {
        length = run_length(units, first);
        bs_iigs_point_s(coder, units->at[first + length - 1].offset + 1);
        int highest = 2 * (int)(units->count - 1 - first), lowest = highest - 2 * (int)(length - 1);
        if (lowest < window)
            lower_window(coder, &window, highest);
        for (size_t i = length; i-- > 0;) {
            bs_iigs_put(coder, W65_PEI, W65_IND, highest - 2 * (int)i - window, 2, 7);
            bs_iigs_charge(coder, &units->at[first + i]);
            coder->now.s -= 2;
        }
    }
}

static void put_back_bytes(iigs_coder *coder, const iigs_units *units) {
    address_to_x(coder);
    bs_iigs_transfer(coder, W65_TYA);
    bs_iigs_transfer(coder, W65_TCD);
    bs_iigs_set_widths(coder, 1, 0);
    for (size_t i = 0; i < units->count; i++) {
        bs_iigs_put(coder, W65_LDA, W65_DP, (int)(units->count - 1 - i), 2, 4);
        bs_iigs_access(coder, W65_STA, IIGS_VIA_X, &units->at[i]);
        bs_iigs_charge(coder, &units->at[i]);
    }
    bs_iigs_set_widths(coder, 2, 2);
}

size_t bs_iigs_write_put_back(iigs_coder *coder, const iigs_plan *plan) {
    iigs_units units = bs_iigs_cover(plan, false);
    if (plan->width == 1 && units.count)
        put_back_bytes(coder, &units);
    else
        put_back_words(coder, &units);
    free(units.at);
    return units.count * (size_t)BS_MIN(plan->width, 2);
}
