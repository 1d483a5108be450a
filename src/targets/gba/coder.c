#include "targets/gba/coder.h"

#include "targets/gba/registers.h"
#include "targets/gba/route.h"

// How the LDMs find their data. A pointer of its own costs a register, which a small routine would have to
// save.
typedef enum { ONE_POINTER, POINTER_EACH, NO_DATA, DATA_STYLES } data_style;

// Each ADR needs its data aligned to a part of the distance, so many of them waste bytes.
enum { MOST_POINTERS = 12 };

// What comes before one store.
typedef struct {
    gba_supply supply;
    gba_file before;  // only if it opens an LDM
    gba_file fetched; // by that LDM, in the end
} preparation;

typedef struct {
    const gba_route *route;
    const preparation *preparations;
    data_style style;
    int registers[GBA_LANES + 1], pointer; // by slot
    gba_body body;
} coder;

static void add_recipe(const coder *code, bs_arm_code *out, const gba_recipe *recipe) {
    bool immediate = recipe->operand >> 25;
    bs_arm_add(out,
               bs_arm_alu(recipe->operation, code->registers[recipe->slot], code->registers[recipe->first],
                          recipe->operand | (immediate ? 0 : (uint32_t)code->registers[recipe->second])));
}

// Makes one value from nothing, or by changing one that is there.
static void build(const coder *code, bs_arm_code *out, gba_file *file, int slot, uint32_t value) {
    int rd = code->registers[slot], cost = bs_arm_set(NULL, rd, value);
    gba_file half = *file;
    half.values[slot] = value & 0xFFFF;
    half.known |= 1u << slot;
    gba_recipe first, second;
    bool first_is_quick = bs_gba_find_recipe(file, value & 0xFFFF, ~0u, &first);
    first.slot = (uint8_t)slot;
    if (bs_gba_find_recipe(&half, value, ~0u, &second) &&
        (first_is_quick ? 1 : bs_arm_set(NULL, rd, value & 0xFFFF)) + 1 < cost) {
        second.slot = (uint8_t)slot;
        if (first_is_quick)
            add_recipe(code, out, &first);
        else
            bs_arm_set(out, rd, value & 0xFFFF);
        add_recipe(code, out, &second);
    } else {
        bs_arm_set(out, rd, value);
    }
}

// What an LDM would bring, made by the ALU instead.
static bs_arm_code build_all(const coder *code, const preparation *ready) {
    bs_arm_code out = {0};
    gba_file file = ready->before;
    for (unsigned left = ready->fetched.known; left;) {
        int slot = -1;
        gba_recipe recipe;
        for (unsigned rest = left; rest && slot < 0; rest &= rest - 1)
            if (bs_gba_find_recipe(&file, ready->fetched.values[__builtin_ctz(rest)], ~0u, &recipe))
                slot = recipe.slot = (uint8_t)__builtin_ctz(rest);
        if (slot >= 0) {
            add_recipe(code, &out, &recipe);
        } else {
            slot = __builtin_ctz(left);
            build(code, &out, &file, slot, ready->fetched.values[slot]);
        }
        file.values[slot] = ready->fetched.values[slot];
        file.known |= 1u << slot;
        left &= ~(1u << slot);
    }
    return out;
}

static void fetch(coder *code, const preparation *ready, bool for_size) {
    gba_body *body = &code->body;
    bs_arm_code built = build_all(code, ready);
    unsigned slots = ready->fetched.known, registers = 0;
    bool points = code->style == POINTER_EACH || !body->fixups.count;
    size_t cost = (size_t)__builtin_popcount(slots) + (for_size ? 1 : 2) + (code->style == POINTER_EACH);
    if (code->style == NO_DATA || built.count < cost) {
        bs_arm_add_code(&body->code, &built);
    } else {
        int pointer = code->style == ONE_POINTER ? code->pointer : code->registers[__builtin_ctz(slots)];
        if (points)
            bs_gba_point_at_data(body, pointer);
        for (; slots; slots &= slots - 1) {
            registers |= 1u << code->registers[__builtin_ctz(slots)];
            bs_arm_add_data(&body->data, ready->fetched.values[__builtin_ctz(slots)]);
        }
        bs_arm_add(&body->code, bs_arm_multiple(ARM_IA, pointer, registers) | ARM_LOAD |
                                    (code->style == ONE_POINTER ? ARM_WRITE_BACK : 0));
    }
    free(built.at);
}

// Video memory takes no byte by itself, so the pixel beside it is read and stored again.
static void merge(bs_arm_code *out, const gba_stop *stop, int scratch) {
    const gba_cell *cell = stop->cells;
    bool low = cell->kind == GBA_LOW_BYTE;
    bs_arm_add(out,
               ARM_LOAD | bs_arm_single(ARM_BYTE, scratch, 0, cell->offset + low - stop->before, ARM_OFFSET));
    if (low)
        bs_arm_add(out, bs_arm_alu(ARM_MOV, scratch, 0, arm_shifted(scratch, ARM_LSL, 8)));
    if (cell->value)
        bs_arm_add(out, bs_arm_alu(ARM_ORR, scratch, scratch, bs_arm_immediate(cell->value)));
}

static void write_stores(coder *code, bool for_size) {
    bs_arm_code *out = &code->body.code;
    for (size_t i = 0; i < code->route->count; i++) {
        const gba_stop *stop = &code->route->at[i];
        const preparation *ready = &code->preparations[i];
        if (ready->supply.opens)
            fetch(code, ready, for_size);
        for (int j = 0; j < ready->supply.made; j++)
            add_recipe(code, out, &ready->supply.recipes[j]);
        unsigned registers = 0;
        for (int j = 0; j < stop->count; j++)
            registers |= 1u << code->registers[stop->cells[j].slot];
        bs_arm_move_by(out, 0, 0, stop->move);
        if (stop->cells->kind >= GBA_LOW_BYTE)
            merge(out, stop, __builtin_ctz(registers));
        bs_arm_add(out, bs_gba_transfer(stop, 0, registers));
        code->body.used |= registers;
        code->body.base = stop->after;
    }
}

// Walks the registers as the search did, and notes what each LDM comes to hold. Returns the slots in use.
static unsigned prepare(gba_plan *plan, const gba_route *route, preparation *preparations) {
    gba_file file = GBA_EMPTY_FILE;
    gba_cell *cells = plan->cells.at;
    preparation *open = preparations;
    unsigned slots = 0;
    for (size_t i = 0; i < route->count; cells += route->at[i++].count) {
        preparation *ready = &preparations[i];
        ready->before = file;
        bs_gba_supply(&file, cells, route->at[i].count, &ready->supply);
        open = ready->supply.opens ? ready : open;
        open->fetched.known |= ready->supply.loaded;
        for (const gba_cell *cell = cells; cell < cells + route->at[i].count; cell++) {
            slots |= 1u << cell->slot;
            if (ready->supply.loaded >> cell->slot & 1)
                open->fetched.values[cell->slot] = cell->value;
        }
    }
    return slots;
}

static bool give_registers(coder *code, unsigned slots, unsigned allowed) {
    int count = __builtin_popcount(slots) + (code->style == ONE_POINTER);
    unsigned chosen = bs_gba_choose_registers(allowed, count);
    if (__builtin_popcount(chosen) < count)
        return false;
    code->pointer = bs_gba_nth_register(chosen, count - 1);
    for (int n = 0; slots; slots &= slots - 1)
        code->registers[__builtin_ctz(slots)] = bs_gba_nth_register(chosen, n++);
    return true;
}

gba_body bs_gba_code(gba_plan *plan, unsigned allowed_registers, bool for_size) {
    gba_body best = {.base = plan->base};
    if (!plan->cells.count)
        return best;
    gba_route route = bs_gba_route(plan);
    preparation *preparations = bs_alloc(route.count, sizeof *preparations);
    unsigned slots = prepare(plan, &route, preparations);
    for (data_style style = 0; style < DATA_STYLES; style++) {
        coder code = {&route, preparations, style};
        if (!give_registers(&code, slots, allowed_registers))
            continue;
        write_stores(&code, for_size);
        if (code.body.fixups.count <= MOST_POINTERS)
            bs_gba_keep_better(&best, &code.body, for_size);
        else
            bs_gba_body_free(&code.body);
    }
    free(preparations);
    free(route.at);
    return best;
}
