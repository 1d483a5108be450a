#include "targets/vectrex/writes.h"

// What the VIA holds, and what the ramp under way still asks for.
typedef struct {
    vx_scheduling *how;
    const bs_vectrex_profile *rules;
    vx_block *block;
    int orb, dac, y, scale;
    int end;    // E, from the ramp's start
    int window; // that the open multiplexer needs
    bool lit;
    int light_after; // cycles after its start at which the ramp is to be lit, or VX_UNKNOWN
    int gate;        // writes of the control chain that come before all others
} lister;

static vx_write *add(lister *self, int chain, int reg, int value, int after_start, const char *why) {
    vx_write *write = &self->block->chains[chain][self->block->lengths[chain]++];
    *write = (vx_write){.reg = reg, .value = value, .after_start = after_start, .why = why};
    write->needs[VX_CONTROL] = chain == VX_CONTROL ? 0 : self->gate;
    return write;
}

static void set_dac(lister *self, int value, const char *why) {
    if (self->dac != (value & 0xFF))
        add(self, VX_PORTS, VIA_ORA, value & 0xFF, self->end + self->rules->dac_after, why);
    self->dac = value & 0xFF;
}

// Closes the multiplexer, and turns it to a hold.
static void choose_hold(lister *self, int hold) {
    int orb = hold << 1 | VECTREX_MUX_CLOSED;
    if (self->orb != orb) {
        vx_write *write = add(self, VX_PORTS, VIA_ORB, orb, VX_ANY_TIME, self->window ? "close" : "choose");
        write->after_last = self->window;
    }
    self->orb = orb;
    self->window = 0;
}

static void fill_hold(lister *self, int hold, int value) {
    static const char *const names[] = {"y", "zero reference", "brightness"};
    choose_hold(self, hold);
    set_dac(self, value, names[hold]);
    self->orb = hold << 1;
    vx_write *open = add(self, VX_PORTS, VIA_ORB, self->orb, self->end + self->rules->settled_after, "open");
    if (hold == VECTREX_HOLD_BRIGHTNESS) // not while the last stroke is lit
        open->needs[VX_CONTROL] = self->block->lengths[VX_CONTROL];
    self->window = hold == VECTREX_HOLD_Y ? self->rules->y_window : self->rules->other_window;
}

// The next vector's set-up has to fit in too, so not all of a ramp is free.
static void add_idle_calls(lister *self, int began) {
    enum { SET_UP = 13 };
    vx_idle_queue *queue = self->how->idle_calls;
    vx_block *block = self->block;
    int room = self->end - began - SET_UP, taken = 0;
    block->idle_calls = queue->next;
    while (queue->next != queue->end && taken + VX_JSR + queue->next->cycles <= room) {
        taken += VX_JSR + queue->next->cycles;
        queue->next++;
        block->idle_call_count++;
    }
    if (taken)
        add(self, VX_CONTROL, VX_IDLE_CALLS, taken, VX_ANY_TIME, NULL);
}

static void open_block(lister *self, vx_block *block, int began) {
    self->block = block;
    if (self->light_after != VX_UNKNOWN) {
        vx_write *light = add(self, VX_CONTROL, VIA_PCR, VECTREX_PCR_LIT, self->light_after, "light");
        light->urgent = true;
    }
    add_idle_calls(self, began);
    self->gate = block->lengths[VX_CONTROL];
}

static void list_vector(lister *self, const vx_vector *vector, bool zeroing) {
    vx_scheduling *how = self->how;
    const bs_vectrex_profile *rules = self->rules;
    vx_block *block = self->block;
    int scale = vector->time - how->pace->ramp, soonest = rules->settled_after, referenced = 0;
    if (self->lit && !vector->lit)
        add(self, VX_CONTROL, VIA_PCR, VECTREX_PCR_DARK, self->end + rules->lit_after, "blank");
    if (vector->brightness && vector->brightness != how->brightness && !how->keeps_brightness) {
        how->brightness = vector->brightness;
        fill_hold(self, VECTREX_HOLD_BRIGHTNESS, how->brightness);
    }
    if (zeroing) {
        fill_hold(self, VECTREX_HOLD_REFERENCE, 0);
        referenced = block->lengths[VX_PORTS] + 1;
    }
    bool new_y = self->y != (vector->y & 0xFF), lights = vector->lit && !self->lit;
    self->y = vector->y & 0xFF;
    if (new_y)
        fill_hold(self, VECTREX_HOLD_Y, self->y);
    int before_y = block->lengths[VX_PORTS] - 1;
    choose_hold(self, VECTREX_HOLD_Y);
    int held = new_y ? before_y : block->lengths[VX_PORTS]; // writes after which the other holds are full
    set_dac(self, vector->x, "x");
    if (zeroing) {
        vx_write *release = add(self, VX_CONTROL, VIA_PCR, VECTREX_PCR_DARK,
                                how->zero_began + rules->least_zero, "end the zero");
        release->needs[VX_PORTS] = referenced;
        release->ends_zero = true;
    }
    if (self->scale != (scale & 0xFF))
        add(self, VX_SCALE, VIA_T1_LOW, scale & 0xFF, VX_ANY_TIME, "scale");
    self->scale = scale & 0xFF;

    // The light must not come on while a lagging beam is still finishing the move before.
    self->light_after = VX_UNKNOWN;
    if (lights && how->pace->lights_first) {
        vx_write *light =
            add(self, VX_CONTROL, VIA_PCR, VECTREX_PCR_LIT, self->end + rules->lit_after, "light");
        light->needs[VX_PORTS] = held;
    } else if (lights) {
        soonest = BS_MAX(soonest, rules->lit_after - VX_LIGHT_DEADLINE);
        self->light_after = new_y ? 0 : BS_MAX(rules->lit_after - soonest, 0);
    }
    vx_write *start = add(self, VX_PORTS, VIA_T1_HIGH, scale >> 8, self->end + soonest, "go");
    start->needs[VX_CONTROL] = block->lengths[VX_CONTROL];
    start->needs[VX_SCALE] = block->lengths[VX_SCALE];
    block->vector = vector;
    self->end = vector->time + how->pace->late;
    self->lit = vector->lit;
}

vx_blocks bs_vx_list_writes(vx_scheduling *how, const vx_vectors *vectors, int clock) {
    const bs_vectrex_profile *rules = how->pace->rules;
    lister self = {.how = how,
                   .rules = rules,
                   .orb = VECTREX_MUX_CLOSED,
                   .dac = VX_UNKNOWN,
                   .y = VX_UNKNOWN,
                   .scale = VX_UNKNOWN,
                   .end = how->zeroing ? VX_ANY_TIME : how->ramp_ends,
                   .light_after = VX_UNKNOWN};
    vx_blocks blocks = {0};
    for (size_t i = 0; i < vectors->count; i++) {
        open_block(&self, BS_APPEND(blocks), i ? 0 : clock);
        list_vector(&self, &vectors->at[i], !i && how->zeroing);
    }
    how->ramp_ends = self.end;
    if (how->ends_moving)
        return blocks;
    open_block(&self, BS_APPEND(blocks), 0);
    add(&self, VX_CONTROL, VIA_PCR, VECTREX_PCR_ZERO,
        self.end + BS_MAX(rules->settled_after, self.lit ? rules->lit_after : 0), "blank and zero");
    return blocks;
}
