// Method. Step through the plan as the search did, to learn what each LDM comes to hold. Then write the code
// once for each way of addressing the LDMs' data, and keep the best. An LDM that would bring only a value or
// two is replaced by ALU instructions, where those are quicker.
//
// Invariant. Slots get real registers in rising order, so every STM stores its words in the plan's order.
#include "targets/gba/emit.h"

#include "targets/gba/registers.h"
#include "targets/gba/route.h"

// How the LDMs find their data. A pointer of its own costs a register, which a small routine would have to
// save.
typedef enum { ONE_POINTER, POINTER_EACH, NO_DATA, DATA_STYLES } data_style;

// Each ADR needs its data aligned to a part of the distance, so many of them waste bytes.
enum { MOST_POINTERS = 12 };

// What comes before one store.
typedef struct {
    gba_setup setup;
    // If it opens an LDM:
    gba_register_state before;
    gba_register_state loaded; // by that LDM, in the end
} preparation;

typedef struct {
    const gba_route *route;
    const preparation *preparations; // one for each access of the route
    data_style style;
    int register_of[GBA_NO_SLOT + 1]; // each slot
    int data_pointer;
    gba_body body;
} emitter;

static void add_alu_op(const emitter *emit, bs_arm_code *out, const gba_alu_op *op) {
    bool is_immediate = op->operand >> 25;
    uint32_t operand = op->operand | (is_immediate ? 0 : (uint32_t)emit->register_of[op->second]);
    bs_arm_add(out, bs_arm_alu(op->operation, emit->register_of[op->destination],
                               emit->register_of[op->first], operand));
}

// Makes a value a byte at a time or, if that is shorter, makes its low half and then the whole from that.
static void add_constant(const emitter *emit, bs_arm_code *out, const gba_register_state *registers, int slot,
                         uint32_t value) {
    int rd = emit->register_of[slot];
    uint32_t half = value & 0xFFFF;
    gba_register_state with_half = *registers;
    with_half.values[slot] = half;
    with_half.known |= 1u << slot;
    gba_alu_op first, second;
    bool half_takes_one = bs_gba_find_alu_op(registers, half, ~0u, &first);
    int half_cost = half_takes_one ? 1 : bs_arm_set(NULL, rd, half);
    if (!bs_gba_find_alu_op(&with_half, value, ~0u, &second) ||
        half_cost + 1 >= bs_arm_set(NULL, rd, value)) {
        bs_arm_set(out, rd, value);
        return;
    }
    first.destination = (uint8_t)slot;
    second.destination = (uint8_t)slot;
    if (half_takes_one)
        add_alu_op(emit, out, &first);
    else
        bs_arm_set(out, rd, half);
    add_alu_op(emit, out, &second);
}

// Finds the lowest of these slots whose wanted value takes one instruction.
static bool find_quick_slot(const gba_register_state *registers, const uint32_t *wanted, unsigned slots,
                            gba_alu_op *op) {
    for (; slots; slots &= slots - 1)
        if (bs_gba_find_alu_op(registers, wanted[__builtin_ctz(slots)], ~0u, op)) {
            op->destination = (uint8_t)__builtin_ctz(slots);
            return true;
        }
    return false;
}

// What an LDM would bring, made by the ALU instead.
static bs_arm_code compute_values(const emitter *emit, const preparation *ready) {
    bs_arm_code out = {0};
    gba_register_state registers = ready->before;
    const uint32_t *wanted = ready->loaded.values;
    for (unsigned left = ready->loaded.known; left;) {
        gba_alu_op op;
        int slot = __builtin_ctz(left);
        if (find_quick_slot(&registers, wanted, left, &op)) {
            slot = op.destination;
            add_alu_op(emit, &out, &op);
        } else {
            add_constant(emit, &out, &registers, slot, wanted[slot]);
        }
        registers.values[slot] = wanted[slot];
        registers.known |= 1u << slot;
        left &= ~(1u << slot);
    }
    return out;
}

static void add_ldm(emitter *emit, const preparation *ready) {
    gba_body *body = &emit->body;
    unsigned slots = ready->loaded.known, registers = 0;
    bool shares_pointer = emit->style == ONE_POINTER;
    int pointer = shares_pointer ? emit->data_pointer : emit->register_of[__builtin_ctz(slots)];
    if (!shares_pointer || !body->fixups.count)
        bs_gba_point_at_data(body, pointer);
    for (; slots; slots &= slots - 1) {
        registers |= 1u << emit->register_of[__builtin_ctz(slots)];
        bs_arm_add_data(&body->data, ready->loaded.values[__builtin_ctz(slots)]);
    }
    uint32_t write_back = shares_pointer ? ARM_WRITE_BACK : 0;
    bs_arm_add(&body->code, bs_arm_multiple(ARM_IA, pointer, registers) | ARM_LOAD | write_back);
}

static void load_values(emitter *emit, const preparation *ready, bool for_size) {
    bs_arm_code computed = compute_values(emit, ready);
    int ldm_cost =
        __builtin_popcount(ready->loaded.known) + (for_size ? 1 : 2) + (emit->style == POINTER_EACH);
    if (emit->style == NO_DATA || computed.count < (size_t)ldm_cost)
        bs_arm_add_code(&emit->body.code, &computed);
    else
        add_ldm(emit, ready);
    free(computed.at);
}

// Video memory takes no byte by itself, so the pixel beside it is read and stored again.
static void merge_byte(bs_arm_code *out, const gba_access *access, int scratch) {
    const gba_chunk *chunk = access->chunks;
    bool low = chunk->kind == GBA_LOW_BYTE;
    int neighbour = chunk->offset + low - access->before;
    bs_arm_add(out, ARM_LOAD | bs_arm_single(ARM_BYTE, scratch, 0, neighbour, ARM_OFFSET));
    if (low)
        bs_arm_add(out, bs_arm_alu(ARM_MOV, scratch, 0, arm_shifted(scratch, ARM_LSL, 8)));
    if (chunk->value)
        bs_arm_add(out, bs_arm_alu(ARM_ORR, scratch, scratch, bs_arm_immediate(chunk->value)));
}

static void write_stores(emitter *emit, bool for_size) {
    bs_arm_code *out = &emit->body.code;
    for (size_t i = 0; i < emit->route->count; i++) {
        const gba_access *access = &emit->route->at[i];
        const preparation *ready = &emit->preparations[i];
        if (ready->setup.opens_ldm)
            load_values(emit, ready, for_size);
        for (int j = 0; j < ready->setup.op_count; j++)
            add_alu_op(emit, out, &ready->setup.ops[j]);
        unsigned registers = 0;
        for (int j = 0; j < access->count; j++)
            registers |= 1u << emit->register_of[access->chunks[j].slot];
        bs_arm_move_by(out, 0, 0, access->addition);
        if (gba_is_merged(access->chunks))
            merge_byte(out, access, __builtin_ctz(registers));
        bs_arm_add(out, bs_gba_transfer(access, 0, registers));
        emit->body.used |= registers;
        emit->body.base = access->after;
    }
}

// Returns the slots in use.
static unsigned prepare(gba_plan *plan, const gba_route *route, preparation *preparations) {
    gba_register_state registers = GBA_UNKNOWN_REGISTERS;
    gba_chunk *chunks = plan->chunks.at;
    preparation *open_ldm = preparations;
    unsigned slots = 0;
    for (size_t i = 0; i < route->count; i++) {
        preparation *ready = &preparations[i];
        int count = route->at[i].count;
        ready->before = registers;
        bs_gba_set_up_store(&registers, chunks, count, &ready->setup);
        if (ready->setup.opens_ldm)
            open_ldm = ready;
        open_ldm->loaded.known |= ready->setup.loaded;
        for (const gba_chunk *chunk = chunks; chunk < chunks + count; chunk++) {
            slots |= 1u << chunk->slot;
            if (ready->setup.loaded >> chunk->slot & 1)
                open_ldm->loaded.values[chunk->slot] = chunk->value;
        }
        chunks += count;
    }
    return slots;
}

// False if there are too few.
static bool assign_registers(emitter *emit, unsigned slots, unsigned allowed) {
    int count = __builtin_popcount(slots) + (emit->style == ONE_POINTER);
    unsigned chosen = bs_gba_choose_registers(allowed, count);
    if (__builtin_popcount(chosen) < count)
        return false;
    emit->data_pointer = bs_gba_nth_register(chosen, count - 1);
    for (int n = 0; slots; n++) {
        emit->register_of[__builtin_ctz(slots)] = bs_gba_nth_register(chosen, n);
        slots &= slots - 1;
    }
    return true;
}

gba_body bs_gba_emit(gba_plan *plan, unsigned allowed_registers, bool for_size) {
    gba_body best = {.base = plan->base};
    if (!plan->chunks.count)
        return best;
    gba_route route = bs_gba_route(plan);
    preparation *preparations = bs_alloc(route.count, sizeof *preparations);
    unsigned slots = prepare(plan, &route, preparations);
    for (data_style style = 0; style < DATA_STYLES; style++) {
        emitter emit = {.route = &route, .preparations = preparations, .style = style};
        if (!assign_registers(&emit, slots, allowed_registers))
            continue;
        write_stores(&emit, for_size);
        if (emit.body.fixups.count <= MOST_POINTERS)
            bs_gba_keep_better(&best, &emit.body, for_size);
        else
            bs_gba_body_free(&emit.body);
    }
    free(preparations);
    free(route.at);
    return best;
}
