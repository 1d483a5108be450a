// Method: a beam search (the algorithm, and nothing to do with the tube), one store at a time. writes.c gives
// the writes from each ramp's start to the next as three chains. A state has done so many of each chain, and
// knows what the registers hold. From it we try each write that is ready, with each instruction that can make
// it, and keep the best WIDTH states for each amount of progress. Before each store is a slot, in which the
// processor would else wait; a load goes into the earliest slot since its register was last used that has
// room for it.
//
// Invariants:
// - No store ends before the time that its write allows, so whatever is found keeps the beam rules.
// - A slot's room never falls below 0 once its store has a time, so a later load moves no earlier store.
// - Of two states with the same registers and the same deadlines, only the better is kept.
#include "targets/vectrex/writes.h"

#include <stdio.h>

enum { A, B, X, U, REGISTERS };
enum { WIDTH = 20, SLOTS = 8, CYCLE_IN_BYTES = 12 };
// Of the control chain 0 to 4 writes can be done, and of the scale's 0 or 1.
enum {
    CONTROL_STAGES = 5,
    SCALE_STAGES = 2,
    PROGRESSES = (VX_LONGEST_CHAIN + 1) * CONTROL_STAGES * SCALE_STAGES
};

typedef enum { STA, STB, STD, STX, STU, CLR, INC, DEC, CALLS } form;

static const struct {
    const char *name;
    int cycles;
} forms[] = {{"sta", 4}, {"stb", 4}, {"std", 5}, {"stx", 5}, {"stu", 5}, {"clr", 6}, {"inc", 6}, {"dec", 6}};

// One store, with the loads that it needs.
typedef struct {
    int parent;
    form form;
    const vx_block *block;
    const vx_write *write, *second;
    int end;
    int loads[REGISTERS];    // values, or VX_UNKNOWN
    int8_t ahead[REGISTERS]; // how many slots early each is loaded
} step;

typedef struct {
    step last;
    int index; // of `last`, once it is among the steps
    int bytes;
    int ramp_began, orb_written, orb;
    int values[REGISTERS];
    int16_t idle[REGISTERS]; // slots since each was last used
    struct {
        int16_t room;
        uint8_t loaded;
    } slots[SLOTS]; // the latest first
} state;

typedef struct {
    int count;
    state states[WIDTH];
} beam;

typedef struct {
    BS_VECTOR(step) steps;
    const vx_block *block;
    beam beams[PROGRESSES]; // by how far each chain has come
} scheduler;

static int progress_of(const int *done) {
    return (done[VX_PORTS] * CONTROL_STAGES + done[VX_CONTROL]) * SCALE_STAGES + done[VX_SCALE];
}

// LDD loads both accumulators in 3.
static int load_cycles(unsigned loaded) {
    static const int accumulators[] = {0, 2, 2, 3};
    return accumulators[loaded & 3] + 3 * (int)((loaded >> X & 1) + (loaded >> U & 1));
}

// The bytes that it takes to wait.
static int pause_bytes(int cycles) {
    return cycles <= 0 ? 0 : cycles <= 2 ? 1 : cycles <= 8 ? 2 : cycles == 11 || cycles == 12 ? 4 : 3;
}

// ---- The search ----

static int score(const state *now) {
    return now->last.end * CYCLE_IN_BYTES + now->bytes;
}

static void offer(beam *to, const state *next) {
    int worst = 0;
    for (int i = 0; i < to->count; i++) {
        state *rival = &to->states[i];
        if (rival->ramp_began == next->ramp_began && rival->orb_written == next->orb_written &&
            memcmp(rival->values, next->values, sizeof next->values) == 0) {
            if (score(next) < score(rival))
                *rival = *next;
            return;
        }
        worst = score(rival) > score(&to->states[worst]) ? i : worst;
    }
    if (to->count < WIDTH)
        to->states[to->count++] = *next;
    else if (score(next) < score(&to->states[worst]))
        to->states[worst] = *next;
}

// Slot 0 is the new store's own, which grows as it must.
static void use(state *now, int reg, int value) {
    if (now->values[reg] != value) {
        int slot = now->idle[reg], cycles = 0;
        for (; slot >= 0; slot--) {
            cycles = load_cycles(now->slots[slot].loaded | 1u << reg) - load_cycles(now->slots[slot].loaded);
            if (!slot || now->slots[slot].room >= cycles)
                break;
        }
        now->bytes += pause_bytes(now->slots[slot].room - cycles) - pause_bytes(now->slots[slot].room);
        now->slots[slot].room = (int16_t)(now->slots[slot].room - cycles);
        now->slots[slot].loaded |= (uint8_t)(1u << reg);
        now->bytes += reg < X && !value ? 1 : cycles;
        now->last.loads[reg] = value;
        now->values[reg] = value;
        now->last.ahead[reg] = (int8_t)slot;
    }
    now->idle[reg] = -1;
}

static int soonest(const state *now, const vx_write *write) {
    return BS_MAX(now->ramp_began + write->after_start,
                  write->after_last ? now->orb_written + write->after_last : VX_ANY_TIME);
}

static void note_write(state *now, const vx_write *write, int time) {
    if (write->reg == VIA_ORB) {
        now->orb_written = time;
        now->orb = write->value;
    } else if (write->reg == VIA_T1_HIGH) {
        now->ramp_began = time;
    }
}

static void try_store(const state *from, step made, beam *to) {
    const vx_write *write = made.write, *second = made.second;
    state now = *from;
    now.last = made;
    now.last.parent = from->index;
    memmove(now.slots + 1, now.slots, sizeof now.slots - sizeof *now.slots);
    memset(now.slots, 0, sizeof *now.slots);
    for (int reg = 0; reg < REGISTERS; reg++) {
        now.idle[reg] = (int16_t)BS_MIN(now.idle[reg] + 1, SLOTS - 1);
        now.last.loads[reg] = VX_UNKNOWN;
    }
    if (made.form == STA || made.form == STD)
        use(&now, A, write->value);
    if (made.form == STB || made.form == STD)
        use(&now, B, second ? second->value : write->value);
    if (made.form == STX || made.form == STU)
        use(&now, made.form == STX ? X : U, write->value << 8 | second->value);
    if (made.form == CALLS) {
        memset(now.values, VX_UNKNOWN, sizeof now.values);
        memset(now.idle, -1, sizeof now.idle);
    }
    // A store writes on its last cycle, or on its last two.
    int cycles = made.form == CALLS ? write->value : forms[made.form].cycles,
        ready = from->last.end - now.slots[0].room;
    int end = BS_MAX(ready + cycles,
                     second ? BS_MAX(soonest(from, write) + 1, soonest(from, second)) : soonest(from, write));
    if (write->urgent && end > from->ramp_began + VX_LIGHT_DEADLINE)
        return;
    now.last.end = end;
    now.slots[0].room = (int16_t)(end - cycles - ready);
    now.bytes += 2 + pause_bytes(now.slots[0].room);
    note_write(&now, write, second ? end - 1 : end);
    if (second)
        note_write(&now, second, end);
    offer(to, &now);
}

static const vx_write *ready_write(const vx_block *block, const int *done, int chain) {
    const vx_write *write = &block->chains[chain][done[chain]];
    for (int other = 0; other < VX_CHAINS; other++)
        if (done[chain] == block->lengths[chain] || done[other] < write->needs[other])
            return NULL;
    return write;
}

static void try_stores(scheduler *self, const state *now, const int *before, int chain) {
    const vx_write *write = ready_write(self->block, before, chain);
    if (!write)
        return;
    int done[VX_CHAINS] = {before[0], before[1], before[2]};
    done[chain]++;
    const bool serves[CALLS + 1] = {[STA] = true,
                                    [STB] = true,
                                    [CLR] = !write->value,
                                    [INC] = write->reg == VIA_ORB && write->value == now->orb + 1,
                                    [DEC] = write->reg == VIA_ORB && write->value == now->orb - 1};
    for (form each = 0; each <= CALLS; each++)
        if (write->reg == VX_IDLE_CALLS ? each == CALLS : serves[each])
            try_store(now, (step){.form = each, .block = self->block, .write = write},
                      &self->beams[progress_of(done)]);

    const vx_write *second = ready_write(self->block, done, VX_PORTS);
    if (!second || second->reg != write->reg + 1 || (write->reg != VIA_ORB && write->reg != VIA_T1_LOW))
        return;
    done[VX_PORTS]++;
    for (form each = STD; each <= STU; each++)
        try_store(now, (step){.form = each, .block = self->block, .write = write, .second = second},
                  &self->beams[progress_of(done)]);
}

// Leads from the states in the first beam to those after the block, in the first beam again.
static void search_block(scheduler *self, const vx_block *block) {
    int last = progress_of(block->lengths);
    self->block = block;
    for (int progress = 1; progress <= last; progress++)
        self->beams[progress].count = 0;
    for (int progress = 0; progress < last; progress++) {
        const int done[VX_CHAINS] = {[VX_PORTS] = progress / SCALE_STAGES / CONTROL_STAGES,
                                     [VX_CONTROL] = progress / SCALE_STAGES % CONTROL_STAGES,
                                     [VX_SCALE] = progress % SCALE_STAGES};
        for (int i = 0; i < self->beams[progress].count; i++) {
            state *now = &self->beams[progress].states[i];
            now->index = (int)self->steps.count;
            *BS_APPEND(self->steps) = now->last;
            for (int chain = 0; chain < VX_CHAINS; chain++)
                try_stores(self, now, done, chain);
        }
    }
    self->beams[0] = self->beams[last];
}

// ---- The text ----

static void describe(const bs_strokes *strokes, const vx_vector *vector, vx_code *code) {
    if (!vector->lit) {
        bs_vx_remark(code, "move: (%d, %d) for %d cycles", vector->x, vector->y, vector->time);
        return;
    }
    const bs_point *ends = strokes->at[vector->stroke].ends;
    int first = (ends[1].x - ends[0].x) * vector->x + (ends[1].y - ends[0].y) * vector->y < 0;
    bs_vx_remark(code, "draw: (%d, %d) for %d cycles, to %.1f, %.1f", vector->x, vector->y, vector->time,
                 ends[!first].x / VECTREX_UNIT, ends[!first].y / VECTREX_UNIT);
}

void bs_vx_write_idle_call(const vx_idle_call *call, vx_code *code) {
    bs_vx_op(code, VX_JSR + call->cycles, 3, "jsr >%s yours, of %d cycles", call->name, call->cycles);
}

static void print_loads(const int *loads, vx_code *code) {
    for (int reg = X; reg < REGISTERS; reg++)
        if (loads[reg] != VX_UNKNOWN)
            bs_vx_op(code, 3, 3, "ld%c #$%04X", "abxu"[reg], loads[reg]);
    int reg = loads[A] == VX_UNKNOWN ? B : A;
    if (loads[A] != VX_UNKNOWN && loads[B] != VX_UNKNOWN)
        bs_vx_op(code, 3, 3, "ldd #$%02X%02X", loads[A], loads[B]);
    else if (loads[reg] == 0)
        bs_vx_op(code, 2, 1, "clr%c", "ab"[reg]);
    else if (loads[reg] != VX_UNKNOWN)
        bs_vx_op(code, 2, 2, "ld%c #$%02X", "ab"[reg], loads[reg]);
}

static void print_store(const step *made, vx_code *code) {
    for (int i = 0; made->form == CALLS && i < made->block->idle_call_count; i++)
        bs_vx_write_idle_call(&made->block->idle_calls[i], code);
    if (made->form == CALLS)
        return;
    char why[48];
    snprintf(why, sizeof why, "%s%s%s", made->write->why, made->second ? ", " : "",
             made->second ? made->second->why : "");
    bs_vx_store(code, forms[made->form].name, forms[made->form].cycles, made->write->reg, made->end, why);
}

static void loads_before(const step *steps, size_t count, size_t slot, int *loads) {
    memset(loads, VX_UNKNOWN, REGISTERS * sizeof *loads);
    for (size_t user = slot; user < BS_MIN(count, slot + SLOTS); user++)
        for (int reg = 0; reg < REGISTERS; reg++)
            if (steps[user].loads[reg] != VX_UNKNOWN && user - (size_t)steps[user].ahead[reg] == slot)
                loads[reg] = steps[user].loads[reg];
}

static int room_before(const step *steps, size_t count, size_t slot) {
    int loads[REGISTERS];
    unsigned loaded = 0;
    loads_before(steps, count, slot, loads);
    for (int reg = 0; reg < REGISTERS; reg++)
        loaded |= (unsigned)(loads[reg] != VX_UNKNOWN) << reg;
    return steps[slot].end - forms[steps[slot].form].cycles - steps[slot - 1].end - load_cycles(loaded);
}

// Nothing is timed from a write to the DAC or the scale, so it can wait, and two pauses become one.
static void join_pauses(step *steps, size_t count) {
    for (size_t i = count - 1; i > 1; i--) {
        step *made = &steps[i - 1];
        if (made->second || steps[i].form == CALLS ||
            (made->write->reg != VIA_ORA && made->write->reg != VIA_T1_LOW))
            continue;
        int before = room_before(steps, count, i - 1), after = room_before(steps, count, i);
        made->end += pause_bytes(before + after) <= pause_bytes(before) + pause_bytes(after) ? after : 0;
    }
}

static void print(vx_scheduling *how, const scheduler *self, const step *last, vx_code *code) {
    size_t count = 0;
    for (const step *at = last; at->write; at = &self->steps.at[at->parent])
        count++;
    step *steps = bs_alloc(count + 1, sizeof *steps);
    for (size_t i = count; i > 0; i--) {
        steps[i - 1] = *last;
        last = &self->steps.at[last->parent];
    }
    if (count)
        join_pauses(steps, count);
    const vx_block *described = NULL;
    for (size_t i = 0; i < count; i++) {
        const step *made = &steps[i];
        if (made->block != described && made->block->vector && !made->write->urgent) {
            described = made->block;
            describe(how->strokes, described->vector, code);
        }
        int loads[REGISTERS];
        loads_before(steps, count, i, loads);
        print_loads(loads, code);
        print_store(made, code);
        if (made->write->ends_zero)
            how->released = code->clock;
    }
    free(steps);
}

void bs_vx_schedule(vx_scheduling *how, const vx_vectors *vectors, vx_code *code) {
    vx_blocks blocks = bs_vx_list_writes(how, vectors, code->clock);
    scheduler *self = bs_alloc(1, sizeof *self);
    state *best = self->beams[0].states;
    self->beams[0].count = 1;
    *best = (state){.last = {.end = code->clock},
                    .orb = VECTREX_MUX_CLOSED,
                    .values = {VX_UNKNOWN, VX_UNKNOWN, VX_UNKNOWN, VX_UNKNOWN},
                    .idle = {-1, -1, -1, -1}};
    BS_EACH(const vx_block, block, blocks)
        search_block(self, block);
    for (int i = 1; i < self->beams[0].count; i++)
        best = score(&self->beams[0].states[i]) < score(best) ? &self->beams[0].states[i] : best;
    print(how, self, &best->last, code);
    how->ramp_ends += best->ramp_began;
    free(blocks.at);
    free(self->steps.at);
    free(self);
}
