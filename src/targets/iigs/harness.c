#include "targets/iigs/harness.h"

#include "cpu/w65816_disassemble.h"
#include "targets/iigs/runtime.h"
#include "targets/iigs/scene.h"

enum {
    CALLER = 0x7E1234, // where calls return to; nothing runs there
    CALLER_STACK = 0x0FF0,
    CALLER_STACK_DEPTH = 16,
    CALLER_PAGE = 0x0C21,
    CALLER_BANK = 0x5A,
    SHOWN_SCREEN = 0xE10000 + IIGS_SCREEN,
    MOST_CYCLES = 4000000,
    OPCODE_TYA = 0x98,
    WIDTHS = W65_SHORT_A | W65_SHORT_INDEX,
};

// ---- Watching writes ----

static bool within(uint32_t address, uint32_t first, size_t size) {
    return address >= first && address - first < size;
}

static bool is_bookkeeping(const iigs_harness *harness, uint32_t address) {
    bool standalone = harness->call->standalone;
    if (within(address, CALLER_STACK - CALLER_STACK_DEPTH + 1, CALLER_STACK_DEPTH) ||
        within(address, 0xE10000 + IIGS_STATE_REGISTER, standalone ? 2 : 1))
        return true;
    return standalone ? within(address, harness->saved_stack, 2)
                      : within(address, IIGS_BANK + (uint32_t)harness->build->options.work_page, 0x100);
}

// A scene's routine may change one word of its code, if it puts that back.
static bool is_patch(iigs_harness *harness, uint32_t address) {
    const bs_w65_program *program = &harness->build->program;
    if (!harness->call->over_scenery || !within(address, program->origin, program->image.size - 1))
        return false;
    if (!harness->patch)
        harness->patch = address;
    return within(address, harness->patch, 2);
}

static void expect_patch_undone(iigs_harness *harness) {
    const bs_w65_program *program = &harness->build->program;
    if (harness->patch && memcmp(bs_iigs_memory(harness->bus, harness->patch),
                                 program->image.data + (harness->patch - program->origin), 2) != 0)
        bs_harness_fault(&harness->shared, "it leaves its code changed at $%06X", harness->patch);
    harness->patch = 0;
}

// A scene's `restore` moves words, so it may also write the byte just right of its box onto itself.
static bool is_spill(const iigs_harness *harness, uint32_t address, uint8_t value) {
    int before = (int)address - IIGS_BANK - IIGS_SCREEN - 1;
    return harness->build->options.scene && !harness->call->over_scenery && before >= 0 &&
           bs_box_holds(harness->shared.area, before % IIGS_ROW_BYTES * 2, before / IIGS_ROW_BYTES) &&
           *bs_iigs_memory(harness->bus, address) == value;
}

static void watch(void *context, uint32_t address, uint8_t value) {
    iigs_harness *harness = context;
    bs_harness *shared = &harness->shared;
    uint32_t screen = harness->call->over_scenery ? SHOWN_SCREEN : IIGS_BANK + IIGS_SCREEN;
    int offset = (int)address - (int)screen;
    int x = offset % IIGS_ROW_BYTES * 2;
    int y = offset / IIGS_ROW_BYTES;
    bool draws = harness->call->draws && within(address, screen, IIGS_SCREEN_BYTES) &&
                 bs_box_holds(shared->area, x, y);
    if (!draws && !within(address, harness->save_buffer, harness->call->buffer)) {
        if (!is_bookkeeping(harness, address) && !is_patch(harness, address) &&
            !is_spill(harness, address, value))
            bs_harness_fault(shared, "it writes $%02X to $%06X, which is not its own", value, address);
        return;
    }
    harness->last_store_cycles = harness->bus->cycles;
    harness->last_store_ticks = harness->bus->ticks;
    if (draws && shared->trace) {
        bs_trace_paint(shared, bs_box_at(x, y, 1, 1), value >> 4);
        bs_trace_paint(shared, bs_box_at(x + 1, y, 1, 1), value & 0xF);
    }
    if (!(harness->bus->cpu.p & W65_NO_IRQ))
        bs_harness_fault(shared, "it draws with interrupts enabled");
}

// ---- Calling ----

static void step_and_trace(iigs_harness *harness) {
    bs_iigs_bus *bus = harness->bus;
    uint8_t bytes[4];
    char text[W65_TEXT_SIZE];
    for (uint32_t i = 0; i < sizeof bytes; i++) {
        const uint8_t *byte = bs_iigs_memory(bus, bs_w65_address(&bus->cpu) + i);
        bytes[i] = byte ? *byte : 0;
    }
    bs_w65_disassemble(bytes, bus->cpu.pc, bus->cpu.p, text);
    uint64_t before = bus->cycles;
    bs_w65_step(&bus->cpu);
    bs_trace_instruction(&harness->shared, bs_format("%s", text), (double)(bus->cycles - before));
}

// Does what a JSL would, but in no time.
static void enter(bs_iigs_bus *bus, uint32_t entry) {
    bs_w65816 *cpu = &bus->cpu;
    uint32_t stack_bank = bus->state & IIGS_STATE_WRITE_BANK_1 ? IIGS_BANK : 0;
    for (int shift = 16; shift >= 0; shift -= 8)
        *bs_iigs_memory(bus, stack_bank + cpu->s--) = (uint8_t)((CALLER - 1) >> shift);
    cpu->program_bank = (uint8_t)(entry >> 16);
    cpu->pc = (uint16_t)entry;
}

static iigs_timing run(iigs_harness *harness, uint32_t entry) {
    bs_iigs_bus *bus = harness->bus;
    bool traced = harness->shared.trace && entry == harness->call->entry;
    enter(bus, entry);
    iigs_timing start = {
        .cycles = bus->cycles, .ticks = bus->ticks, .body_cycles = bus->cycles, .body_ticks = bus->ticks};
    harness->last_store_cycles = bus->cycles;
    harness->last_store_ticks = bus->ticks;
    bool in_wrapper = harness->call->standalone;
    while (bs_w65_address(&bus->cpu) != CALLER && !harness->shared.fault) {
        const uint8_t *opcode = in_wrapper ? bs_iigs_memory(bus, bs_w65_address(&bus->cpu)) : NULL;
        if (opcode && *opcode == OPCODE_TYA) { // the body begins by taking the address
            in_wrapper = false;
            start.body_cycles = harness->last_store_cycles = bus->cycles;
            start.body_ticks = harness->last_store_ticks = bus->ticks;
        }
        if (traced)
            step_and_trace(harness);
        else
            bs_w65_step(&bus->cpu);
        if (bus->cycles - start.cycles > MOST_CYCLES)
            bs_harness_fault(&harness->shared, "it does not return");
    }
    return (iigs_timing){.cycles = bus->cycles - start.cycles,
                         .ticks = bus->ticks - start.ticks,
                         .body_cycles = harness->last_store_cycles - start.body_cycles,
                         .body_ticks = harness->last_store_ticks - start.body_ticks};
}

static void expect_registers(iigs_harness *harness, int stack, uint8_t bank, uint8_t flags, uint8_t state) {
    const bs_w65816 *cpu = &harness->bus->cpu;
    if (cpu->s != stack || cpu->data_bank != bank || cpu->emulation || harness->bus->state != state ||
        (cpu->p & (WIDTHS | W65_DECIMAL | W65_NO_IRQ)) != flags)
        bs_harness_fault(&harness->shared,
                         "it returns with S = $%04X, B = $%02X, P = $%02X and $C068 = $%02X", cpu->s,
                         cpu->data_bank, cpu->p, harness->bus->state);
}

iigs_timing bs_iigs_call(iigs_harness *harness, const iigs_call *call) {
    const bs_w65_program *program = &harness->build->program;
    bs_w65816 *cpu = &harness->bus->cpu;
    harness->call = call;
    harness->bus->state = 0;
    *cpu = (bs_w65816){.s = CALLER_STACK, .d = CALLER_PAGE, .data_bank = CALLER_BANK, .bus = cpu->bus};
    if (call->standalone) {
        cpu->p = W65_CARRY;
    } else {
        run(harness, bs_w65_symbol_value(program, "blit_begin"));
        cpu->d = (uint16_t)(call->a * 40503u + (unsigned)call->ticks); // anything
        cpu->p &= (uint8_t)~W65_CARRY;
    }
    if (call->over_scenery)
        cpu->data_bank = IIGS_SCENE_BANK;
    cpu->a = call->a;
    cpu->x = call->x;
    cpu->y = call->y;
    bs_iigs_set_time(harness->bus, call->ticks);
    iigs_timing timing = run(harness, call->entry);
    if (!call->standalone) {
        expect_registers(harness, bs_iigs_batch_stack(&harness->build->options),
                         call->over_scenery ? IIGS_SCENE_BANK : 1, W65_NO_IRQ,
                         IIGS_STATE_READ_BANK_1 | IIGS_STATE_WRITE_BANK_1);
        run(harness, bs_w65_symbol_value(program, "blit_end"));
    }
    expect_registers(harness, CALLER_STACK, CALLER_BANK, 0, 0);
    if (cpu->d != CALLER_PAGE)
        bs_harness_fault(&harness->shared, "it does not give back D");
    expect_patch_undone(harness);
    harness->call = NULL;
    return timing;
}

// ---- The machine and its screen ----

static void open_harness(bs_harness *shared) {
    iigs_harness *harness = (iigs_harness *)shared;
    const iigs_build *build = iigs_build_of(shared->build);
    const bs_w65_program *program = &build->program;
    uint32_t end = BS_MAX(program->origin + (uint32_t)program->image.size, (uint32_t)build->options.restore);
    harness->build = build;
    harness->spare_bank = (end / IIGS_BANK + 1) * IIGS_BANK;
    harness->save_buffer = IIGS_BANK + (build->options.work_page < IIGS_SAVE_AREA ? IIGS_SAVE_AREA : 0x200);
    harness->bus = bs_iigs_bus_new((int)(harness->spare_bank / IIGS_BANK) + 1);
    harness->bus->devices = (bs_iigs_devices){.watch = watch, .context = harness};
    memcpy(bs_iigs_memory(harness->bus, program->origin), program->image.data, program->image.size);
    if (build->options.mr_sprite) {
        char *name = bs_format("%s_stack", build->raster.name);
        harness->saved_stack = bs_w65_symbol_value(program, name);
        free(name);
    }
}

static void close_harness(bs_harness *shared) {
    bs_iigs_bus_free(((iigs_harness *)shared)->bus);
}

static uint8_t *row_of(const iigs_harness *harness, uint32_t screen, int y) {
    return bs_iigs_memory(harness->bus, screen + (uint32_t)(y * IIGS_ROW_BYTES));
}

static void put_area(const iigs_harness *harness, uint32_t screen, const uint32_t *pixels) {
    bs_box area = harness->shared.area;
    for (int y = area.top; y <= area.bottom; y++) {
        uint8_t *row = row_of(harness, screen, y);
        for (int x = area.left; x <= area.right; x += 2, pixels += 2)
            row[x / 2] = (uint8_t)(pixels[0] << 4 | pixels[1]);
    }
}

static void put(bs_harness *shared, bs_plane plane, const uint32_t *pixels) {
    const iigs_harness *harness = (iigs_harness *)shared;
    if (plane == BS_ON_BACKGROUND) {
        put_area(harness, (uint32_t)harness->build->options.restore, pixels);
        return;
    }
    if (!harness->build->options.scene) // there it is the background
        put_area(harness, IIGS_BANK + IIGS_SCREEN, pixels);
    put_area(harness, SHOWN_SCREEN, pixels);
}

static void get(bs_harness *shared, uint32_t *pixels) {
    for (int y = shared->area.top; y <= shared->area.bottom; y++) {
        const uint8_t *row = row_of((iigs_harness *)shared, SHOWN_SCREEN, y);
        for (int x = shared->area.left; x <= shared->area.right; x++)
            *pixels++ = x & 1 ? row[x / 2] & 0xF : row[x / 2] >> 4;
    }
}

const bs_harness_type bs_iigs_harness = {
    .size = sizeof(iigs_harness),
    .open = open_harness,
    .close = close_harness,
    .put = put,
    .get = get,
    .call = bs_iigs_call_routine,
    .measure = bs_iigs_measure,
};
