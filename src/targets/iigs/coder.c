#include "targets/iigs/coder.h"

// A slow cycle lasts 2.8 fast ones.
enum { FAST_TICKS = 5, SLOW_TICKS = 14, TICK_COST = 12 };

static int32_t slots_cost(int ticks) {
    return (ticks + SLOW_TICKS - 1) / SLOW_TICKS * SLOW_TICKS * TICK_COST;
}

// On the bus a screen write waits for a 1 MHz cycle, so the cycles before it round up to whole ones.
// One fast cycle in nine meets a refresh. A run of register pushes falls into step with it, and meets more.
static int32_t expected_wait(int cycles) {
    int refreshes = cycles / 9, percent_more = cycles == 2 ? 40 : cycles % 9 * 100 / 9;
    int ticks = (cycles + refreshes) * FAST_TICKS;
    return (slots_cost(ticks) * (100 - percent_more) + slots_cost(ticks + FAST_TICKS) * percent_more) / 100;
}

iigs_prices bs_iigs_prices(bool bus_time, int byte_price) {
    iigs_prices prices = {.write = bus_time ? SLOW_TICKS * TICK_COST : IIGS_CYCLE_COST,
                          .byte = byte_price,
                          .cycle = IIGS_CYCLE_COST,
                          .bus_time = bus_time};
    for (int cycles = 0; cycles < IIGS_LONGEST_WAIT; cycles++)
        prices.wait[cycles] = bus_time ? expected_wait(cycles) + cycles : cycles * IIGS_CYCLE_COST;
    return prices;
}

// What is not the goal still settles a tie.
iigs_prices bs_iigs_goal_prices(bs_goal goal) {
    return bs_iigs_prices(goal == BS_FOR_TIME, goal == BS_FOR_SIZE ? 32 * IIGS_CYCLE_COST : 1);
}

iigs_coder bs_iigs_coder(const iigs_plan *plan, const iigs_prices *prices, bool data_bank_1,
                         bs_w65_code *code) {
    return (iigs_coder){
        .now.a = IIGS_ADDRESS + plan->origin, .prices = prices, .data_bank_1 = data_bank_1, .code = code};
}

static void comment_place(iigs_coder *coder, const char *what, int offset) {
    int row = (offset + 1) / IIGS_ROW_BYTES, column = offset - row * IIGS_ROW_BYTES;
    if (column < 0)
        bs_w65_comment(coder->code, "%sjust before row %d", what, row);
    else
        bs_w65_comment(coder->code, "%srow %d, byte %d", what, row, column);
}

void bs_iigs_charge(iigs_coder *coder, const iigs_unit *unit) {
    const iigs_prices *prices = coder->prices;
    coder->cost += coder->bytes * prices->byte +
                   (unit ? prices->wait[coder->cycles - unit->width] + unit->width * prices->write
                         : coder->cycles * prices->cycle);
    coder->cycles = coder->bytes = 0;
    if (coder->code && unit)
        bs_w65_comment(coder->code, "row %d, byte %d", unit->offset / IIGS_ROW_BYTES,
                       unit->offset % IIGS_ROW_BYTES);
}

static int32_t low_byte_of(int32_t contents) {
    return contents == IIGS_UNKNOWN || bs_iigs_is_address(contents) ? IIGS_UNKNOWN
                                                                    : IIGS_WORD + (contents & 0xFF);
}

void bs_iigs_set_widths(iigs_coder *coder, int a_width, int index_width) {
    iigs_registers *now = &coder->now;
    int widen =
        ((a_width == 2 ? W65_SHORT_A : 0) | (index_width == 2 ? W65_SHORT_INDEX : 0)) & now->mode_flags;
    int narrow =
        ((a_width == 1 ? W65_SHORT_A : 0) | (index_width == 1 ? W65_SHORT_INDEX : 0)) & ~now->mode_flags;
    if (widen)
        bs_iigs_put(coder, W65_REP, W65_IMM, widen, 2, 3);
    if (narrow)
        bs_iigs_put(coder, W65_SEP, W65_IMM, narrow, 2, 3);
    if (narrow & W65_SHORT_INDEX) {
        now->x = low_byte_of(now->x);
        now->y = low_byte_of(now->y);
    }
    now->mode_flags = (uint8_t)((now->mode_flags & ~widen) | narrow);
}

void bs_iigs_add(iigs_coder *coder, int amount) {
    if (!amount)
        return;
    bs_iigs_set_widths(coder, 2, 0);
    if (amount == 1 || amount == -1) {
        bs_iigs_put(coder, amount > 0 ? W65_INC : W65_DEC, W65_ACC, 0, 1, 2);
        return;
    }
    bs_iigs_put(coder, W65_ADC, W65_IMM, amount - coder->carry, 3, 3);
    if (coder->code && coder->carry)
        bs_w65_comment(coder->code, "%d, with the carry that is set", amount);
    coder->carry = amount < 0;
}

void bs_iigs_fetch_address(iigs_coder *coder) {
    iigs_registers *now = &coder->now;
    if (bs_iigs_is_address(now->a))
        return;
    bs_iigs_transfer(coder, now->s ? W65_TSC : W65_TDC);
    now->a = now->s ? now->s : now->d;
}

void bs_iigs_point_a(iigs_coder *coder, int offset) {
    bs_iigs_fetch_address(coder);
    bs_iigs_add(coder, IIGS_ADDRESS + offset - coder->now.a);
    coder->now.a = IIGS_ADDRESS + offset;
}

void bs_iigs_point_s(iigs_coder *coder, int offset) {
    if (coder->now.s == IIGS_ADDRESS + offset)
        return;
    bs_iigs_point_a(coder, offset);
    bs_iigs_transfer(coder, W65_TCS);
    coder->now.s = coder->now.a;
    if (coder->code)
        comment_place(coder, "stack to ", offset);
}

void bs_iigs_point_d(iigs_coder *coder, int offset) {
    if (coder->now.d == IIGS_ADDRESS + offset)
        return;
    bs_iigs_point_a(coder, offset);
    bs_iigs_transfer(coder, W65_TCD);
    coder->now.d = coder->now.a;
    if (coder->code)
        comment_place(coder, "direct page to ", offset);
}

void bs_iigs_load_a(iigs_coder *coder, int value, int width) {
    iigs_registers *now = &coder->now;
    if (bs_iigs_holds(now->a, value, width))
        return;
    if (bs_iigs_holds(now->x, value, width))
        bs_iigs_transfer(coder, W65_TXA);
    else if (bs_iigs_holds(now->y, value, width))
        bs_iigs_transfer(coder, W65_TYA);
    else
        bs_iigs_put(coder, W65_LDA, W65_IMM, value, 1 + width, 1 + width);
    now->a = (width == 2 ? IIGS_WORD : IIGS_BYTE) + value;
}

static bool has_short_index_form(const iigs_coder *coder, const iigs_unit *unit) {
    return coder->data_bank_1 && IIGS_ADDRESS + unit->offset >= coder->now.x;
}

void bs_iigs_access(iigs_coder *coder, bs_w65_mnemonic mnemonic, iigs_route route, const iigs_unit *unit) {
    int address = IIGS_ADDRESS + unit->offset, width = unit->width;
    if (route == IIGS_VIA_S)
        bs_iigs_put(coder, mnemonic, W65_SR, address - coder->now.s, 2, 3 + width);
    else if (route == IIGS_VIA_D)
        bs_iigs_put(coder, mnemonic, W65_DP, address - coder->now.d, 2,
                    mnemonic == W65_TSB || mnemonic == W65_TRB ? 4 + 2 * width : 3 + width);
    else if (has_short_index_form(coder, unit))
        bs_iigs_put(coder, mnemonic, W65_ABSX, address - coder->now.x, 3, 4 + width);
    else
        bs_iigs_put(coder, mnemonic, W65_LNGX, IIGS_BANK + address - coder->now.x, 4, 4 + width);
}

static int bits_to_clear(const iigs_unit *unit) {
    return ~(unit->keep | unit->value) & ((1 << 8 * unit->width) - 1);
}

void bs_iigs_merge(iigs_coder *coder, const iigs_unit *unit) {
    if (bits_to_clear(unit))
        bs_iigs_put(coder, W65_AND, W65_IMM, unit->keep, 1 + unit->width, 1 + unit->width);
    if (unit->value)
        bs_iigs_put(coder, W65_ORA, W65_IMM, unit->value, 1 + unit->width, 1 + unit->width);
    coder->now.a = IIGS_UNKNOWN;
}

void bs_iigs_read_and_merge(iigs_coder *coder, iigs_route route, const iigs_unit *unit) {
    bool in_x = bs_iigs_holds(coder->now.x, unit->keep, unit->width);
    if (bits_to_clear(unit) && (in_x || bs_iigs_holds(coder->now.y, unit->keep, unit->width))) {
        bs_iigs_transfer(coder, in_x ? W65_TXA : W65_TYA);
        bs_iigs_access(coder, W65_AND, route, unit);
        bs_iigs_merge(coder, &(iigs_unit){.width = unit->width, .keep = 0xFFFF, unit->value});
    } else {
        bs_iigs_access(coder, W65_LDA, route, unit);
        bs_iigs_merge(coder, unit);
    }
}

int bs_iigs_operand(const iigs_coder *coder, iigs_route route, const iigs_unit *unit) {
    bool has_stz = route == IIGS_VIA_D || (route == IIGS_VIA_X && has_short_index_form(coder, unit));
    if (!unit->keep)
        return has_stz && !unit->value ? IIGS_NEEDS_NO_A : unit->value;
    if (route != IIGS_VIA_D || (unit->value && bits_to_clear(unit)))
        return IIGS_READS_SCREEN;
    return unit->value ? unit->value : bits_to_clear(unit);
}

void bs_iigs_store(iigs_coder *coder, iigs_route route, const iigs_unit *unit) {
    int operand = bs_iigs_operand(coder, route, unit);
    bs_w65_mnemonic store = operand == IIGS_NEEDS_NO_A ? W65_STZ : W65_STA;
    if (operand == IIGS_READS_SCREEN) {
        bs_iigs_read_and_merge(coder, route, unit);
    } else if (operand != IIGS_NEEDS_NO_A) {
        bs_iigs_load_a(coder, operand, unit->width);
        if (unit->keep)
            store = unit->value ? W65_TSB : W65_TRB;
    }
    bs_iigs_access(coder, store, route, unit);
    bs_iigs_charge(coder, unit);
}
