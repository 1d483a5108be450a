#include "targets/iigs/moves.h"

int32_t bs_iigs_stack_cost(const iigs_prices *prices) {
    return bs_iigs_price(prices, 5, 4); // LDA # and TCS
}

static uint16_t mask_in(int32_t contents) {
    return bs_iigs_is_common_mask(contents - IIGS_WORD) ? (uint16_t)contents : 0;
}

// A is about to be overwritten with `operand`, which opens a site unless it holds that already.
static bool take_a(iigs_stepper *stepper, int operand, int width) {
    const iigs_registers *now = &stepper->coder.now;
    if (operand == IIGS_NEEDS_NO_A || (operand >= 0 && bs_iigs_holds(now->a, operand, width)))
        return true;
    stepper->site = (iigs_site){.s = now->s,
                                .d = bs_iigs_is_address(now->d) ? now->d : IIGS_UNKNOWN,
                                .masks = {width == 2 ? mask_in(now->x) : 0, width == 2 ? mask_in(now->y) : 0},
                                .values = {(uint16_t)BS_MAX(operand, 0)},
                                .count = operand >= 0,
                                .width = (uint8_t)width};
    if (stepper->at_site)
        stepper->at_site(stepper);
    return stepper->site.s || stepper->site.d;
}

static void load_index(iigs_coder *coder, bool is_y, const iigs_unit *unit) {
    iigs_registers *now = &coder->now;
    int32_t *contents = is_y ? &now->y : &now->x;
    if (bs_iigs_holds(*contents, unit->value, unit->width))
        return;
    if (bs_iigs_holds(now->a, unit->value, unit->width))
        bs_iigs_transfer(coder, is_y ? W65_TAY : W65_TAX);
    else
        bs_iigs_put(coder, is_y ? W65_LDY : W65_LDX, W65_IMM, unit->value, 1 + unit->width, 1 + unit->width);
    *contents = IIGS_WORD + unit->value;
}

// X and Y are alike, so a value goes in one only, and in an empty one first.
static bool suits_index(const iigs_registers *now, bool is_y, const iigs_unit *unit) {
    int32_t own = is_y ? now->y : now->x, other = is_y ? now->x : now->y;
    if (bs_iigs_holds(own, unit->value, unit->width))
        return true;
    return !bs_iigs_holds(other, unit->value, unit->width) && (other || (!own && !is_y));
}

static bool push(iigs_stepper *stepper, iigs_method method, const iigs_unit *unit) {
    iigs_coder *coder = &stepper->coder;
    iigs_registers *now = &coder->now;
    int width = unit->width;
    bs_w65_mnemonic mnemonic = W65_PHA;
    if (method == IIGS_PEA) {
        mnemonic = W65_PEA;
    } else if (method == IIGS_PUSH_BANK) {
        mnemonic = W65_PHB;
    } else if (method == IIGS_PUSH_D && bs_iigs_holds(now->d, unit->value, 2)) {
        mnemonic = W65_PHD;
    } else if (method == IIGS_PUSH_X || method == IIGS_PUSH_Y) {
        bs_iigs_set_widths(coder, 0, width);
        load_index(coder, method == IIGS_PUSH_Y, unit);
        mnemonic = method == IIGS_PUSH_Y ? W65_PHY : W65_PHX;
    } else {
        bs_iigs_set_widths(coder, width, 0);
        take_a(stepper, unit->keep ? IIGS_READS_SCREEN : unit->value, width);
        if (method == IIGS_PULL_AND_PUSH) {
            bs_iigs_put(coder, W65_PLA, W65_IMP, 0, 1, 3 + width);
            bs_iigs_merge(coder, unit);
        } else if (method == IIGS_READ_AND_PUSH) {
            if (width == 2 && !bs_iigs_reaches(now->d, unit->offset))
                return false;
            bs_iigs_read_and_merge(coder, width == 2 ? IIGS_VIA_D : IIGS_VIA_S, unit);
        } else {
            bs_iigs_load_a(coder, unit->value, width);
        }
        if (method == IIGS_PUSH_D) {
            bs_iigs_transfer(coder, W65_TCD);
            now->d = now->a;
        }
    }
    if (mnemonic == W65_PEA)
        bs_iigs_put(coder, W65_PEA, W65_ABS, unit->value, 3, 5);
    else
        bs_iigs_put(coder, mnemonic, W65_IMP, 0, 1, 2 + width);
    now->s = IIGS_ADDRESS + unit->offset - 1;
    bs_iigs_charge(coder, unit);
    return true;
}

static bool store(iigs_stepper *stepper, iigs_method method, const iigs_unit *unit) {
    iigs_coder *coder = &stepper->coder;
    iigs_route route = method == IIGS_STORE_VIA_S ? IIGS_VIA_S : IIGS_VIA_D;
    if (!bs_iigs_reaches(route == IIGS_VIA_S ? coder->now.s : coder->now.d, unit->offset))
        return false;
    if (method == IIGS_STORE_X || method == IIGS_STORE_Y) {
        bs_iigs_set_widths(coder, 0, unit->width);
        load_index(coder, method == IIGS_STORE_Y, unit);
        bs_iigs_access(coder, method == IIGS_STORE_Y ? W65_STY : W65_STX, route, unit);
        bs_iigs_charge(coder, unit);
        return true;
    }
    bs_iigs_set_widths(coder, unit->width, 0);
    if (!take_a(stepper, bs_iigs_operand(coder, route, unit), unit->width))
        return false;
    bs_iigs_store(coder, route, unit);
    return true;
}

static bool price_at_site(iigs_stepper *stepper, iigs_route route, const iigs_unit *unit) {
    iigs_site *site = &stepper->site;
    if (site->width != unit->width || !bs_iigs_reaches(route == IIGS_VIA_S ? site->s : site->d, unit->offset))
        return false;
    iigs_coder there = {
        .now = {.x = IIGS_WORD + site->masks[0], .y = IIGS_WORD + site->masks[1], .d = site->d, .s = site->s},
        .prices = stepper->coder.prices};
    int operand = bs_iigs_operand(&there, route, unit);
    for (int i = 0; i < site->count; i++)
        if (site->values[i] == operand)
            there.now.a = IIGS_WORD + operand;
    if (operand >= 0 && !there.now.a) {
        if (site->count < IIGS_SITE_VALUES)
            site->count++;
        site->values[site->count - 1] = (uint16_t)operand;
    }
    bs_iigs_store(&there, route, unit);
    stepper->coder.cost += there.cost;
    return true;
}

static void price_in_last_pass(iigs_stepper *stepper, const iigs_move *move) {
    if (!stepper->last_pass)
        stepper->coder.cost += bs_iigs_price(stepper->coder.prices, 2, 1); // TSX
    if (move->unit.width == 1 && !(stepper->last_pass & 1))
        stepper->coder.cost += bs_iigs_price(stepper->coder.prices, 6, 4); // SEP and REP
    stepper->last_pass |= (uint8_t)move->unit.width;
    stepper->coder.cost += move->shared_cost;
}

static bool load_mask(iigs_coder *coder, const iigs_move *move) {
    iigs_unit mask = {.width = 2, .value = move->unit.keep};
    bool is_y = move->mask == IIGS_MASK_TO_Y;
    if (coder->now.mode_flags & W65_SHORT_INDEX || !suits_index(&coder->now, is_y, &mask))
        return false;
    load_index(coder, is_y, &mask);
    return true;
}

static bool move_windows(iigs_coder *coder, const iigs_move *move) {
    iigs_registers *now = &coder->now;
    bool stack_was_home = !now->s;
    if (move->d_window != IIGS_STAY) {
        bs_iigs_fetch_address(coder);
        int offset = move->d_window == IIGS_WHERE_A_IS ? now->a - IIGS_ADDRESS : move->d_window;
        if (now->d == IIGS_ADDRESS + offset)
            return false;
        bs_iigs_point_d(coder, offset);
    }
    if (move->s_window != IIGS_STAY)
        bs_iigs_point_s(coder, move->s_window);
    if (stack_was_home && now->s) // owed at the end, but known now
        coder->cost += bs_iigs_stack_cost(coder->prices);
    return true;
}

bool bs_iigs_is_promising(const iigs_registers *now, const iigs_site *site, const iigs_move *move,
                          bool recurs) {
    const iigs_unit *unit = &move->unit;
    iigs_method method = move->method;
    bool is_y = method == IIGS_PUSH_Y || method == IIGS_STORE_Y;
    bool stays = move->d_window == IIGS_STAY && move->s_window == IIGS_STAY;
    if (move->mask != IIGS_NO_MASK)
        return recurs;
    if (stays && method >= IIGS_STORE_VIA_S && method <= IIGS_STORE_Y &&
        !bs_iigs_reaches(method == IIGS_STORE_VIA_S ? now->s : now->d, unit->offset))
        return false;
    switch (method) {
    case IIGS_PUSH_A: return recurs || unit->width == 1 || bs_iigs_holds(now->a, unit->value, 2);
    case IIGS_PUSH_D: return recurs || bs_iigs_holds(now->d, unit->value, 2);
    case IIGS_PUSH_X:
    case IIGS_PUSH_Y:
        if (unit->width == 2 && !recurs)
            return bs_iigs_holds(is_y ? now->y : now->x, unit->value, 2);
        return suits_index(now, is_y, unit);
    case IIGS_STORE_X:
    case IIGS_STORE_Y: return suits_index(now, is_y, unit);
    case IIGS_READ_AND_PUSH: return now->s == IIGS_ADDRESS + move->s_window;
    case IIGS_AT_SITE_VIA_S: return site->width == unit->width && site->s;
    case IIGS_AT_SITE_VIA_D: return site->width == unit->width && site->d;
    default: return true;
    }
}

bool bs_iigs_make_move(iigs_stepper *stepper, const iigs_move *move) {
    const iigs_unit *unit = &move->unit;
    iigs_method method = move->method;
    switch (method) {
    case IIGS_SKIP: return true;
    case IIGS_AT_SITE_VIA_S: return price_at_site(stepper, IIGS_VIA_S, unit);
    case IIGS_AT_SITE_VIA_D: return price_at_site(stepper, IIGS_VIA_D, unit);
    case IIGS_IN_LAST_PASS: price_in_last_pass(stepper, move); return true;
    default: break;
    }
    if (move->mask != IIGS_NO_MASK && !load_mask(&stepper->coder, move))
        return false;
    return move_windows(&stepper->coder, move) &&
           (bs_iigs_is_push(method) ? push(stepper, method, unit) : store(stepper, method, unit));
}
