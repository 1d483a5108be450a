#include "targets/iigs/standalone.h"

#include "cpu/w65816.h"

typedef struct {
    bool d, s, x, carry;
} usage;

static usage usage_of(const bs_w65_code *body) {
    usage uses = {0};
    BS_EACH(const bs_w65_line, line, body->lines) {
        switch (bs_w65_opcodes[line->opcode].mnemonic) {
        case W65_TCD: uses.d = true; break;
        case W65_TCS: uses.s = true; break;
        case W65_ADC: uses.carry = true; break;
        case W65_LDX:
        case W65_TAX:
        case W65_TSX: uses.x = true; break;
        case W65_SEP: uses.x |= (line->value & W65_SHORT_INDEX) != 0; break; // it clears X's high byte
        default: break;
        }
    }
    return uses;
}

// Each 16-bit access to the state register takes in $C069 too, which is unused; it saves switching widths.
void bs_iigs_wrap_standalone(const iigs_build *build, const bs_w65_code *body, bs_w65_code *code) {
    const char *name = build->raster.name;
    usage uses = usage_of(body);
    bs_w65_write(code, "%s sei\n%s", uses.carry ? "clc\n" : "", uses.d ? "phd" : "");
    if (uses.s && uses.x)
        bs_w65_write(code, "tsc\n sta >%s_stack", name);
    else if (uses.s)
        bs_w65_write(code, "tsx ; X keeps the caller's stack");
    if (uses.s || uses.d)
        bs_w65_write(code, "lda >$E1C068\n ora #$0030 ; stack and direct page go to bank $01\n sta >$E1C068");
    bs_w65_write(code, "tya");
    bs_w65_append(code, body, 0, body->lines.count);
    if (uses.s || uses.d)
        bs_w65_write(code, "lda >$E1C068\n and #$FFCF ; and back\n sta >$E1C068");
    if (uses.s && uses.x)
        bs_w65_write(code, "lda >%s_stack\n tcs", name);
    else if (uses.s)
        bs_w65_write(code, "txs");
    bs_w65_write(code, "%s cli\n rtl", uses.d ? "pld\n" : "");
}

// With the parts of the wrapper that vary, and without what a batch would pay for moving S.
static int32_t wrapped_cost(const iigs_body *body, const iigs_prices *prices) {
    usage uses = usage_of(&body->code);
    int32_t cost = body->cost - (body->moves_stack ? bs_iigs_stack_cost(prices) : 0);
    if (uses.carry)
        cost += bs_iigs_price(prices, 2, 1);
    if (uses.d)
        cost += bs_iigs_price(prices, 9, 2);
    if (uses.s)
        cost += uses.x ? bs_iigs_price(prices, 16, 10) : bs_iigs_price(prices, 4, 2);
    if (uses.s || uses.d)
        cost += bs_iigs_price(prices, 30, 22);
    return cost;
}

// Frees the loser.
static bool replace_if_cheaper(iigs_body *best, iigs_body rival, const iigs_prices *prices) {
    bool wins = wrapped_cost(&rival, prices) < wrapped_cost(best, prices);
    bs_w65_free(wins ? &best->code : &rival.code);
    if (wins)
        *best = rival;
    return wins;
}

// Quick searches choose the registers to spare, and a full one then runs with those.
iigs_body bs_iigs_search_standalone(const iigs_build *build, const iigs_plan *plan,
                                    const iigs_prices *prices) {
    static const unsigned choices[] = {IIGS_SPARE_D, IIGS_SPARE_X, IIGS_SPARE_D | IIGS_SPARE_X,
                                       IIGS_SPARE_D | IIGS_SPARE_S};
    int effort = build->raster.request->effort;
    int quick = BS_MIN(effort, 1);
    unsigned spared = 0;
    iigs_body best = bs_iigs_cached_search(build, plan, prices, 0, quick);
    for (size_t i = 0; i < BS_COUNT(choices); i++)
        if (replace_if_cheaper(&best, bs_iigs_cached_search(build, plan, prices, choices[i], quick), prices))
            spared = choices[i];
    if (effort > quick)
        replace_if_cheaper(&best, bs_iigs_cached_search(build, plan, prices, spared, effort), prices);
    return best;
}
