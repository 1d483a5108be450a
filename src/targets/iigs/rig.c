#include "targets/iigs/rig.h"

#include "targets/iigs/runtime.h"

enum {
    CALLER = 0x7E1234, // where calls return to; nothing runs there
    CALLER_STACK = 0x0FF0,
    CALLER_STACK_DEPTH = 16,
    CALLER_PAGE = 0x0C21,
    CALLER_BANK = 0x5A,
    MOST_CYCLES = 4000000,
    OPCODE_TYA = 0x98,
    WIDTHS = W65_SHORT_A | W65_SHORT_INDEX,
};

void bs_iigs_rig_fault(iigs_rig *rig, const char *format, ...) {
    if (rig->fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    rig->fault = bs_vformat(format, arguments);
    va_end(arguments);
}

static bool within(uint32_t address, uint32_t first, size_t size) {
    return address >= first && address - first < size;
}

static bool in_area(const iigs_area *area, uint32_t address) {
    if (!within(address, IIGS_BANK + IIGS_SCREEN, IIGS_SCREEN_BYTES))
        return false;
    int offset = (int)address - IIGS_BANK - IIGS_SCREEN, row = offset / IIGS_ROW_BYTES,
        column = offset % IIGS_ROW_BYTES;
    return row >= area->top && row < area->bottom && column >= area->left && column < area->right;
}

static bool is_bookkeeping(const iigs_rig *rig, uint32_t address) {
    bool standalone = rig->call->standalone;
    return within(address, CALLER_STACK - CALLER_STACK_DEPTH + 1, CALLER_STACK_DEPTH) ||
           within(address, 0xE10000 + IIGS_STATE_REGISTER, standalone ? 2 : 1) ||
           (standalone ? within(address, rig->saved_stack, 2)
                       : within(address, IIGS_BANK + (uint32_t)rig->build->options.work_page, 0x100));
}

static void watch(void *context, uint32_t address, uint8_t value) {
    iigs_rig *rig = context;
    const bs_w65816 *cpu = &rig->bus->cpu;
    if (in_area(&rig->call->area, address) || within(address, rig->save_buffer, rig->call->buffer)) {
        rig->last_store_cycles = rig->bus->cycles;
        rig->last_store_ticks = rig->bus->ticks;
        if (rig->witness && rig->witness->entry == rig->call->entry && in_area(&rig->call->area, address))
            rig->witness->drew(rig->witness->context, (int)address - IIGS_BANK - IIGS_SCREEN, value);
        if (!(cpu->p & W65_NO_IRQ))
            bs_iigs_rig_fault(rig, "it draws with interrupts enabled");
    } else if (!is_bookkeeping(rig, address)) {
        bs_iigs_rig_fault(rig, "it writes $%02X to $%06X, which is not its own", value, address);
    }
}

iigs_rig *bs_iigs_rig_new(const iigs_build *build) {
    const bs_w65_program *program = &build->program;
    iigs_rig *rig = bs_alloc(1, sizeof *rig);
    uint32_t end = BS_MAX(program->origin + (uint32_t)program->image.size, (uint32_t)build->options.restore);
    rig->build = build;
    rig->spare_bank = (end / IIGS_BANK + 1) * IIGS_BANK;
    rig->save_buffer = IIGS_BANK + (build->options.work_page < IIGS_SAVE_AREA ? IIGS_SAVE_AREA : 0x200);
    rig->bus = bs_iigs_bus_new((int)(rig->spare_bank / IIGS_BANK) + 1);
    rig->bus->devices = (bs_iigs_devices){.watch = watch, rig};
    memcpy(bs_iigs_memory(rig->bus, program->origin), program->image.data, program->image.size);
    if (build->options.mr_sprite) {
        char *name = bs_format("%s_stack", build->name);
        rig->saved_stack = bs_w65_symbol_value(program, name);
        free(name);
    }
    return rig;
}

void bs_iigs_rig_free(iigs_rig *rig) {
    if (!rig)
        return;
    bs_iigs_bus_free(rig->bus);
    free(rig->fault);
    free(rig);
}

// Does what a JSL would, but in no time, and runs until the return.
static void run(iigs_rig *rig, uint32_t entry, iigs_timing *timing) {
    bs_iigs_bus *bus = rig->bus;
    bs_w65816 *cpu = &bus->cpu;
    for (int shift = 16; shift >= 0; shift -= 8)
        *bs_iigs_memory(bus, (bus->state & IIGS_STATE_WRITE_BANK_1 ? IIGS_BANK : 0u) + cpu->s--) =
            (uint8_t)((CALLER - 1) >> shift);
    cpu->program_bank = (uint8_t)(entry >> 16);
    cpu->pc = (uint16_t)entry;
    uint64_t cycles = bus->cycles, ticks = bus->ticks;
    uint64_t body_cycles = rig->last_store_cycles = cycles, body_ticks = rig->last_store_ticks = ticks;
    for (bool in_wrapper = rig->call->standalone; bs_w65_address(cpu) != CALLER && !rig->fault;) {
        const uint8_t *opcode = in_wrapper ? bs_iigs_memory(bus, bs_w65_address(cpu)) : NULL;
        if (opcode && *opcode == OPCODE_TYA) {
            in_wrapper = false;
            body_cycles = rig->last_store_cycles = bus->cycles;
            body_ticks = rig->last_store_ticks = bus->ticks;
        }
        if (rig->witness && rig->witness->entry == entry)
            rig->witness->step(rig->witness->context);
        else
            bs_w65_step(cpu);
        if (bus->cycles - cycles > MOST_CYCLES)
            bs_iigs_rig_fault(rig, "it does not return");
    }
    *timing = (iigs_timing){bus->cycles - cycles, bus->ticks - ticks, rig->last_store_cycles - body_cycles,
                            rig->last_store_ticks - body_ticks};
}

static void expect_registers(iigs_rig *rig, int stack, uint8_t bank, uint8_t flags, uint8_t state) {
    const bs_w65816 *cpu = &rig->bus->cpu;
    if (cpu->s != stack || cpu->data_bank != bank || cpu->emulation || rig->bus->state != state ||
        (cpu->p & (WIDTHS | W65_DECIMAL | W65_NO_IRQ)) != flags)
        bs_iigs_rig_fault(rig, "it returns with S = $%04X, B = $%02X, P = $%02X and $C068 = $%02X", cpu->s,
                          cpu->data_bank, cpu->p, rig->bus->state);
}

bool bs_iigs_rig_call(iigs_rig *rig, const iigs_call *call, iigs_timing *timing) {
    const bs_w65_program *program = &rig->build->program;
    bs_w65816 *cpu = &rig->bus->cpu;
    iigs_timing unused;
    uint16_t noise = (uint16_t)(call->a * 40503u + (unsigned)call->ticks);
    rig->call = call;
    rig->bus->state = 0;
    *cpu = (bs_w65816){.s = CALLER_STACK, .d = CALLER_PAGE, .data_bank = CALLER_BANK, .bus = cpu->bus};
    if (!call->standalone) {
        run(rig, bs_w65_symbol_value(program, "blit_begin"), &unused);
        cpu->d = noise;
    }
    cpu->a = call->standalone ? noise : call->a;
    cpu->x = (uint16_t)~noise;
    cpu->y = call->standalone ? call->a : call->y;
    cpu->p = (uint8_t)((cpu->p & ~W65_CARRY) | (call->standalone ? W65_CARRY : 0));
    bs_iigs_set_time(rig->bus, call->ticks);
    run(rig, call->entry, timing);
    if (!call->standalone) {
        expect_registers(rig, bs_iigs_batch_stack(&rig->build->options), 1, W65_NO_IRQ,
                         IIGS_STATE_READ_BANK_1 | IIGS_STATE_WRITE_BANK_1);
        run(rig, bs_w65_symbol_value(program, "blit_end"), &unused);
    }
    expect_registers(rig, CALLER_STACK, CALLER_BANK, 0, 0);
    if (cpu->d != CALLER_PAGE)
        bs_iigs_rig_fault(rig, "it does not give back D");
    return !rig->fault;
}
