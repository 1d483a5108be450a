// The beam rules: what a program must keep to, to be safe on a console. docs/vectrex.md tabulates them.
// The checker sees nothing but the VIA trace. A ramp ends at E, two cycles after its scale has run out.
#pragma once

#include "machines/vectrex/console.h"

#define VECTREX_PROFILE_NAMES "cautious|standard|fast"
enum { VECTREX_CAUTIOUS, VECTREX_STANDARD, VECTREX_FAST, VECTREX_PROFILES };

typedef struct {
    const char *name;
    int strongest, least_scale;
    int y_window, other_window;              // cycles that the multiplexer stays open
    int dac_after, settled_after, lit_after; // cycles after E
    int least_zero, zero_interval; // the interval is from the end of one zero to the start of the next
    int most_strength_sum;         // on each axis, since the zero: the steps gained per cycle of K
    int most_unlit;                // steps that a beam with no lag may go before its stroke is lit
} bs_vectrex_profile;

extern const bs_vectrex_profile bs_vectrex_profiles[VECTREX_PROFILES];

enum { VECTREX_LONGEST_REST = 48, VECTREX_UNBOUNDED = 1 << 20 };

typedef enum {
    VECTREX_RULE_STRENGTH,
    VECTREX_RULE_SCALE,
    VECTREX_RULE_Y_WINDOW,
    VECTREX_RULE_OTHER_WINDOW,
    VECTREX_RULE_DAC_STEADY,
    VECTREX_RULE_SETTLE,
    VECTREX_RULE_STAY_LIT,
    VECTREX_RULE_LIT_IN_TIME,
    VECTREX_RULE_ZERO_HELD,
    VECTREX_RULE_ZERO_OFTEN,
    VECTREX_RULE_RAMP_ERROR,
    VECTREX_RULE_DAC_FIRST,
    VECTREX_RULE_REFERENCE,
    VECTREX_RULE_REST,
    VECTREX_RULE_SAFE_AREA,
    VECTREX_RULE_SHIFT,
    VECTREX_RULES
} bs_vectrex_rule;

typedef struct {
    uint64_t count;
    uint16_t address; // of the instruction that first broke it
    int64_t found, limit;
} bs_vectrex_breach;

typedef struct {
    const bs_vectrex_profile *profile;
    int ramp; // the K at which the safe area is judged
    uint64_t broken;
    bs_vectrex_breach breaches[VECTREX_RULES];

    // The rest is private.
    uint8_t via[VIA_REGISTERS];
    bs_via_access access, dac_write;
    int holds[VECTREX_HOLDS];
    int64_t ramp_began, ramp_end, opened, zero_changed, shifted, lit_since;
    int64_t place[2], sum[2];       // at the end of the last ramp
    int64_t strengths[2], duration; // of that ramp
    bool lit, moved_lit, ramp_lit, by_software, refreshed, overdue;
} bs_vectrex_checker;

// For a VIA as the BIOS leaves it, with the beam long since zeroed.
bs_vectrex_checker bs_vectrex_checker_new(const bs_vectrex_profile *profile, int ramp);
void bs_vectrex_check(bs_vectrex_checker *checker, const bs_via_access *access);

// Newly allocated: the rule's name and how it was first broken.
char *bs_vectrex_describe_breach(const bs_vectrex_checker *checker, bs_vectrex_rule rule);
