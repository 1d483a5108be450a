#include "targets/vectrex/pace.h"

static void pace_unrolled(vx_pace *pace) {
    const bs_vectrex_profile *rules = pace->rules;
    pace->longest = 600;
    pace->brightening = rules->other_window + VX_STORE + 2;
    for (vx_change change = 0; change < VX_CHANGES; change++) {
        int same_y = BS_MAX(rules->settled_after, rules->dac_after + VX_STORE),
            new_y = rules->settled_after + rules->y_window + 1 + VX_STORE;
        if (change == VX_BLANKS || (change == VX_LIGHTS && pace->lights_first)) {
            same_y = BS_MAX(same_y, BS_MAX(rules->lit_after, rules->dac_after + VX_STORE) + VX_STORE);
            new_y = BS_MAX(new_y, rules->lit_after + VX_STORE + 3);
        } else if (change == VX_LIGHTS) {
            same_y = BS_MAX(same_y, rules->lit_after - VX_LIGHT_DEADLINE);
        }
        pace->gaps[change][0] = pace->late + same_y;
        pace->gaps[change][1] = pace->late + new_y;
    }
}

// The gaps count from the look that finds T1 run out, along the paths of the driver in runtime.c.
static void pace_list(vx_pace *pace) {
    enum { DAC_WRITTEN = 10 }; // after E, at the soonest
    static const int paths[VX_CHANGES] = {49, 44, 49, 35};
    pace->driver_pause = BS_MAX(pace->rules->dac_after - DAC_WRITTEN, 0);
    for (vx_change change = 0; change < VX_CHANGES; change++)
        pace->gaps[change][0] = pace->gaps[change][1] = paths[change] + pace->driver_pause;
    // A lit vector must last long enough that the beam does not rest while the next is fetched.
    int least_scale = VX_FIRST_POLL + pace->gaps[VX_STAYS_LIT][1] - VECTREX_LONGEST_REST - VECTREX_USUAL_RAMP;
    pace->shortest = BS_MAX(pace->shortest, least_scale + pace->ramp);
    pace->longest = 254 + pace->ramp;
    pace->brightening = 100;
}

vx_pace bs_vx_pace(int profile, int ramp, bool compact) {
    const bs_vectrex_profile *rules = &bs_vectrex_profiles[profile];
    vx_pace pace = {.rules = rules,
                    .ramp = ramp,
                    .late = BS_MAX(VECTREX_USUAL_RAMP - ramp, 0),
                    .compact = compact,
                    .lights_first = rules->most_unlit != VECTREX_UNBOUNDED,
                    .shortest = rules->least_scale + ramp};
    (compact ? pace_list : pace_unrolled)(&pace);
    return pace;
}
