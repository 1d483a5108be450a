#include "machines/vectrex/rules.h"

#include "base/memory.h"

#include <inttypes.h>
#include <math.h>

const bs_vectrex_profile bs_vectrex_profiles[VECTREX_PROFILES] = {
    {.name = "cautious",
     .strongest = 100,
     .least_scale = 5,
     .y_window = 12,
     .other_window = 12,
     .dac_after = 14,
     .settled_after = 20,
     .lit_after = 14,
     .least_zero = 75,
     .zero_interval = 1000,
     .most_strength_sum = VECTREX_UNIT * 3 / 2,
     .most_unlit = VECTREX_UNIT},
    {.name = "standard",
     .strongest = 127,
     .least_scale = 5,
     .y_window = 8,
     .other_window = 8,
     .dac_after = 6,
     .settled_after = 14,
     .lit_after = 14,
     .least_zero = 60,
     .zero_interval = 1500,
     .most_strength_sum = VECTREX_UNIT * 3 / 2,
     .most_unlit = VECTREX_UNIT},
    {.name = "fast",
     .strongest = 127,
     .least_scale = 3,
     .y_window = 6,
     .other_window = 8,
     .dac_after = 0,
     .settled_after = 6,
     .lit_after = 14,
     .least_zero = 40,
     .zero_interval = 3000,
     .most_strength_sum = VECTREX_UNBOUNDED,
     .most_unlit = VECTREX_UNBOUNDED},
};

static const struct {
    const char *name, *what, *bound;
} rules[VECTREX_RULES] = {
    {"strength", "a ramp's strength is", "at most"},
    {"scale", "a ramp's scale is", "at least"},
    {"y-window", "the cycles that the multiplexer is open for Y are", "at least"},
    {"hold-window", "the cycles that it is open for brightness or the zero reference are", "at least"},
    {"dac-steady", "the cycles from a ramp's end to a change of the DAC are", "at least"},
    {"settle", "the cycles from a ramp's end to an open multiplexer, a ramp or a zero are", "at least"},
    {"stay-lit", "the cycles from a lit ramp's end to blanking are", "at least"},
    {"lit-in-time", "the strength x cycles that a beam with no lag goes before its stroke is lit are",
     "at most"},
    {"zero-held", "the cycles that a zero is held are", "at least"},
    {"zero-often", "the cycles since the last zero are", "at most"},
    {"ramp-error", "the sum of strengths since the last zero is", "at most"},
    {"dac-first", "the DAC is not set by an earlier instruction than the one that opens the multiplexer"},
    {"zero-reference", "a zero ends with no refresh of the zero reference"},
    {"rest", "the cycles that a lit beam rests are", "at most"},
    {"safe-area", "a lit beam's distance from the centre, in strength x cycles, is", "at most"},
    {"shift", "the cycles between two uses of the shift register are", "at least"},
};

enum { LONG_AGO = -100000, NO_END = INT32_MAX };

bs_vectrex_checker bs_vectrex_checker_new(const bs_vectrex_profile *profile, int ramp) {
    return (bs_vectrex_checker){
        .profile = profile,
        .ramp = ramp,
        .via = {[VIA_ORB] = VECTREX_MUX_CLOSED, [VIA_ACR] = 0x98, [VIA_PCR] = VECTREX_PCR_ZERO},
        .ramp_end = LONG_AGO,
        .zero_changed = LONG_AGO,
        .shifted = LONG_AGO};
}

char *bs_vectrex_describe_breach(const bs_vectrex_checker *checker, bs_vectrex_rule rule) {
    const bs_vectrex_breach *breach = &checker->breaches[rule];
    if (!rules[rule].bound)
        return bs_format("the rule \"%s\": %s", rules[rule].name, rules[rule].what);
    return bs_format("the rule \"%s\": %s %" PRId64 ", and the %s profile takes %s %" PRId64,
                     rules[rule].name, rules[rule].what, breach->found, checker->profile->name,
                     rules[rule].bound, breach->limit);
}

static void broke(bs_vectrex_checker *checker, bs_vectrex_rule rule, int64_t found, int limit) {
    bs_vectrex_breach *breach = &checker->breaches[rule];
    checker->broken++;
    if (!breach->count++)
        *breach = (bs_vectrex_breach){
            .count = 1, .address = checker->access.instruction, .found = found, .limit = limit};
}

static void at_least(bs_vectrex_checker *checker, bs_vectrex_rule rule, int64_t found, int limit) {
    if (found < limit)
        broke(checker, rule, found, limit);
}

static void at_most(bs_vectrex_checker *checker, bs_vectrex_rule rule, int64_t found, int limit) {
    if (found > limit)
        broke(checker, rule, found, limit);
}

static int64_t now(const bs_vectrex_checker *checker) {
    return (int64_t)checker->access.cycle;
}

// Cycles since E. A ramp that software drives has no E until it is stopped.
static int64_t since_ramp(const bs_vectrex_checker *checker) {
    return checker->by_software ? -1 : now(checker) - checker->ramp_end;
}

static void need_settled(bs_vectrex_checker *checker) {
    at_least(checker, VECTREX_RULE_SETTLE, since_ramp(checker), checker->profile->settled_after);
}

// ---- Ramps and light ----

// Where the beam is with `to_go` cycles of the last ramp left. That ramp's error comes only at its end.
static void check_lit_point(bs_vectrex_checker *checker, int64_t to_go) {
    static const int safe[2] = {VECTREX_SAFE_X, VECTREX_SAFE_Y};
    for (int axis = 0; axis < 2; axis++) {
        int64_t strength = to_go ? checker->strengths[axis] : 0;
        at_most(checker, VECTREX_RULE_RAMP_ERROR, llabs(checker->sum[axis] - strength),
                checker->profile->most_strength_sum);
        at_most(checker, VECTREX_RULE_SAFE_AREA, llabs(checker->place[axis] - strength * to_go), safe[axis]);
    }
}

static void end_rest(bs_vectrex_checker *checker) {
    at_most(checker, VECTREX_RULE_REST, now(checker) - BS_MAX(checker->ramp_end, checker->lit_since),
            VECTREX_LONGEST_REST);
}

static void start_ramp(bs_vectrex_checker *checker) {
    need_settled(checker);
    if (!(checker->via[VIA_ORB] & VECTREX_MUX_CLOSED))
        broke(checker, VECTREX_RULE_SETTLE, 0, checker->profile->settled_after);
    if (checker->lit)
        end_rest(checker);
    checker->ramp_lit = checker->lit;
    checker->moved_lit |= checker->lit;
    checker->ramp_began = now(checker);
    checker->ramp_end = now(checker) + NO_END;
    checker->duration = 0;
}

static void travel(bs_vectrex_checker *checker, int64_t scale) {
    const int strengths[2] = {(int8_t)checker->via[VIA_ORA], checker->holds[VECTREX_HOLD_Y]};
    at_least(checker, VECTREX_RULE_SCALE, scale, checker->profile->least_scale);
    at_most(checker, VECTREX_RULE_STRENGTH, BS_MAX(abs(strengths[0]), abs(strengths[1])),
            checker->profile->strongest);
    checker->ramp_end = checker->ramp_began + scale + VECTREX_USUAL_RAMP;
    checker->duration = scale + checker->ramp;
    bool held_at_zero = VECTREX_ZEROES(checker->via[VIA_PCR]);
    for (int axis = 0; axis < 2; axis++) {
        checker->strengths[axis] =
            held_at_zero ? 0 : strengths[axis] - checker->holds[VECTREX_HOLD_REFERENCE];
        checker->sum[axis] += checker->strengths[axis];
        checker->place[axis] += checker->strengths[axis] * checker->duration;
    }
    if (checker->lit)
        check_lit_point(checker, 0);
}

// The light has just come on. What has a beam with no lag missed of the stroke that a lagging one draws?
static void check_lit_in_time(bs_vectrex_checker *checker) {
    int64_t missed = now(checker) - checker->ramp_began;
    int64_t x = checker->strengths[0], y = checker->strengths[1];
    if (checker->by_software) { // its strengths are noted only when it stops
        x = (int8_t)checker->via[VIA_ORA] - checker->holds[VECTREX_HOLD_REFERENCE];
        y = checker->holds[VECTREX_HOLD_Y] - checker->holds[VECTREX_HOLD_REFERENCE];
    } else if (missed > checker->duration) { // only the lagging beam still moves
        missed = BS_MIN(checker->duration + VECTREX_LAG - missed, checker->duration);
    }
    int most = checker->profile->most_unlit;
    if (missed > 0 && most != VECTREX_UNBOUNDED && !VECTREX_ZEROES(checker->via[VIA_PCR]))
        at_most(checker, VECTREX_RULE_LIT_IN_TIME,
                (int64_t)ceil((double)missed * sqrt((double)(x * x + y * y))), most);
}

static void set_lit(bs_vectrex_checker *checker, bool lit) {
    if (lit == checker->lit)
        return;
    checker->lit = lit;
    if (lit) {
        check_lit_in_time(checker);
        checker->lit_since = now(checker);
        checker->ramp_lit = checker->moved_lit = now(checker) < checker->ramp_end + VECTREX_LAG;
        int64_t travelled = BS_MAX(now(checker) - checker->ramp_began - VECTREX_LAG, 0);
        if (travelled < checker->duration)
            check_lit_point(checker, checker->duration - travelled);
        check_lit_point(checker, 0);
        return;
    }
    if (checker->ramp_lit)
        at_least(checker, VECTREX_RULE_STAY_LIT, since_ramp(checker), checker->profile->lit_after);
    if (checker->moved_lit) // or else it was a dot
        end_rest(checker);
}

// ---- Registers ----

static void write_port_b(bs_vectrex_checker *checker, uint8_t was, uint8_t value) {
    const bs_vectrex_profile *profile = checker->profile;
    int old_hold = was >> 1 & 3, hold = value >> 1 & 3;
    bool changes = (was ^ value) & 7;
    if (changes && !(was & VECTREX_MUX_CLOSED) && old_hold != VECTREX_HOLD_SOUND) {
        bool is_y = old_hold == VECTREX_HOLD_Y;
        at_least(checker, is_y ? VECTREX_RULE_Y_WINDOW : VECTREX_RULE_OTHER_WINDOW,
                 now(checker) - checker->opened, is_y ? profile->y_window : profile->other_window);
        checker->refreshed |= old_hold == VECTREX_HOLD_REFERENCE;
    }
    if (changes && !(value & VECTREX_MUX_CLOSED)) {
        need_settled(checker);
        // One instruction's writes are on adjacent cycles, and two instructions' never are.
        if (checker->dac_write.cycle + 1 == checker->access.cycle)
            broke(checker, VECTREX_RULE_DAC_FIRST, 0, 0);
        checker->opened = now(checker);
        checker->holds[hold] = (checker->via[VIA_ORA] ^ 0x80) - 0x80;
    }
}

static void write_dac(bs_vectrex_checker *checker, uint8_t was, uint8_t value) {
    int port_b = checker->via[VIA_ORB], hold = port_b >> 1 & 3;
    checker->dac_write = checker->access;
    if (value == was)
        return;
    at_least(checker, VECTREX_RULE_DAC_STEADY, since_ramp(checker), checker->profile->dac_after);
    if (!(port_b & VECTREX_MUX_CLOSED) && hold != VECTREX_HOLD_SOUND) {
        broke(checker, VECTREX_RULE_DAC_FIRST, 0, 0);
        checker->holds[hold] = (value ^ 0x80) - 0x80;
    }
}

static void change_zero(bs_vectrex_checker *checker, bool zeroing) {
    if (zeroing) {
        need_settled(checker);
        memset(checker->place, 0, sizeof checker->place);
        memset(checker->sum, 0, sizeof checker->sum);
        checker->duration = 0;
        checker->refreshed = checker->overdue = false;
    } else {
        at_least(checker, VECTREX_RULE_ZERO_HELD, now(checker) - checker->zero_changed,
                 checker->profile->least_zero);
        if (!checker->refreshed)
            broke(checker, VECTREX_RULE_REFERENCE, 0, 0);
    }
    checker->zero_changed = now(checker);
}

static void use_shift_register(bs_vectrex_checker *checker) {
    if (!(checker->via[VIA_ACR] & VIA_ACR_SHIFTS_OUT))
        return;
    at_least(checker, VECTREX_RULE_SHIFT, now(checker) - checker->shifted, VIA_SHIFT_CYCLES);
    checker->shifted = now(checker);
    set_lit(checker, checker->via[VIA_SHIFT]);
}

static void follow_software_ramp(bs_vectrex_checker *checker) {
    bool running = !(checker->via[VIA_ACR] & VIA_ACR_T1_RAMPS) && !(checker->via[VIA_ORB] & VECTREX_RAMP_OFF);
    if (running && !checker->by_software)
        start_ramp(checker);
    else if (checker->by_software && !running)
        travel(checker, now(checker) - checker->ramp_began - VECTREX_USUAL_RAMP);
    checker->by_software = running;
}

void bs_vectrex_check(bs_vectrex_checker *checker, const bs_via_access *access) {
    uint8_t *via = checker->via, value = access->value;
    int reg = access->reg == VIA_ORA_QUIET      ? VIA_ORA
              : access->reg == VIA_T1_LOW_LATCH ? VIA_T1_LOW
                                                : access->reg;
    checker->access = *access;
    if (!VECTREX_ZEROES(via[VIA_PCR]) && !checker->overdue &&
        now(checker) - checker->zero_changed > checker->profile->zero_interval) {
        checker->overdue = true;
        broke(checker, VECTREX_RULE_ZERO_OFTEN, now(checker) - checker->zero_changed,
              checker->profile->zero_interval);
    }
    uint8_t was = via[reg];
    if (access->is_read && reg != VIA_SHIFT)
        return;
    via[reg] = value;
    switch (reg) {
    case VIA_ORB: write_port_b(checker, was, value); break;
    case VIA_ORA: write_dac(checker, was, value); break;
    case VIA_SHIFT: use_shift_register(checker); break;
    case VIA_T1_HIGH:
        if (via[VIA_ACR] & VIA_ACR_T1_RAMPS) {
            start_ramp(checker);
            travel(checker, value << 8 | via[VIA_T1_LOW]);
        }
        break;
    case VIA_PCR:
    case VIA_ACR:
        if (!(via[VIA_ACR] & VIA_ACR_SHIFTS_OUT))
            set_lit(checker, VECTREX_LIGHTS(via[VIA_PCR]));
        if (reg == VIA_PCR && VECTREX_ZEROES(was) != VECTREX_ZEROES(value))
            change_zero(checker, VECTREX_ZEROES(value));
        break;
    default: break;
    }
    follow_software_ramp(checker);
}
