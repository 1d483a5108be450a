#include "targets/iigs/forecast.h"

// What a register would have to hold to be of use: the value, a word's mask, or the bits of a TSB or a TRB.
static int useful_constant(const iigs_unit *unit) {
    if (!unit->keep)
        return unit->value;
    if (unit->width == 2)
        return unit->keep;
    return unit->value ? unit->value : ~unit->keep & 0xFF;
}

// 0: out of reach; 1: in reach; 2: where a pull takes the unit; 3: where a push writes it.
static uint32_t stack_fact(int32_t s, const iigs_unit *unit) {
    int32_t beyond = s - IIGS_ADDRESS - unit->offset;
    if (beyond == unit->width - 1)
        return 3;
    return beyond == -1 ? 2 : bs_iigs_reaches(s, unit->offset);
}

static uint32_t facts_of(const iigs_state *state, const iigs_unit *unit, const iigs_lookahead *ahead) {
    const iigs_registers *now = &state->registers;
    const iigs_site *site = &state->site;
    int constant = useful_constant(unit);
    bool site_suits = site->width == unit->width;
    bool site_has_it =
        (site->values[0] == constant) | (site->values[1] == constant) | (site->values[2] == constant);
    const bool facts[] = {
        bs_iigs_is_address(now->a),
        state->last_pass & 1,
        now->s == ahead->address,
        bs_iigs_reaches(now->d, unit->offset),
        site_suits & bs_iigs_reaches(site->s, unit->offset),
        site_suits & bs_iigs_reaches(site->d, unit->offset),
        site_suits & site_has_it,
        bs_iigs_holds(now->a, constant, unit->width),
        bs_iigs_holds(now->x, constant, unit->width),
        bs_iigs_holds(now->y, constant, unit->width),
        now->d == IIGS_WORD + constant,
        now->x == IIGS_UNKNOWN,
        now->y == IIGS_UNKNOWN,
    };
    uint32_t bits = now->mode_flags | stack_fact(now->s, unit);
    for (size_t i = 0; i < BS_COUNT(facts); i++)
        bits = bits << 1 | facts[i];
    return bits;
}

// A class that finds its place taken takes it over, and the other is learnt again if it comes back.
iigs_class *bs_iigs_class_of(iigs_forecaster *forecaster, const iigs_state *state, const iigs_unit *unit,
                             const iigs_lookahead *ahead) {
    uint32_t facts = facts_of(state, unit, ahead);
    iigs_class *class = &forecaster->classes[(facts * 0x9E3779B1u >> 16) % IIGS_CLASSES];
    class->known = class->round == forecaster->round && class->facts == facts;
    if (!class->known) {
        class->round = forecaster->round;
        class->facts = facts;
        class->count = 0;
    }
    return class;
}

void bs_iigs_note_rise(iigs_class *class, int place, int32_t rise) {
    iigs_forecast noted = {.rise = rise, .move = class->moves[place].move};
    for (; place > 0 && class->moves[place - 1].rise > rise; place--)
        class->moves[place] = class->moves[place - 1];
    class->moves[place] = noted;
}
