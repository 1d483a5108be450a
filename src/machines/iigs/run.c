// Runs the IIGS a scan line at a time, and tells the meter what its processor does.
// Work is reported in bulk, whenever something changes whether time is work: a mark, a wait or an interrupt.
#include "machines/iigs/state.h"
#include "machines/iigs/video.h"
#include "machines/steadiness.h"

enum { IO_PAGE = 0xC0, VECTOR_BANK = 0xE1, DIRECT_PAGE_BYTES = 0x100, LONGEST_INSTRUCTION = 4 };

// ---- The meter ----

static void count_time(iigs_machine *iigs, bool halted) {
    bs_machine *machine = &iigs->machine;
    uint64_t now = iigs->bus->ticks;
    if (halted || (!machine->meter.marked && bs_meter_is_polling(&machine->meter, now)))
        bs_meter_wait(machine);
    else if (!machine->meter.waiting || iigs->interrupt_depth)
        bs_meter_work(machine, machine->instruction, now - iigs->counted_to);
    iigs->counted_to = now;
}

static void take_mark(iigs_machine *iigs, uint8_t mark) {
    bs_machine *machine = &iigs->machine;
    count_time(iigs, false);
    machine->meter.video_changed = true;
    // The loader that `pack` writes says that it loads. The program may still have no marks of its own.
    if (mark == BS_MARK_LOADING && machine->instruction - IIGS_BOOT_BLOCK < IIGS_BLOCK &&
        !machine->meter.started) {
        machine->meter.loading = true;
        machine->meter.in_loader = true;
    } else if (!bs_meter_mark(machine, mark)) {
        bs_fault(machine, "it writes the unknown mark %d to $FF/B117", mark);
    }
}

// ---- Beyond RAM ----

static bool is_io(uint32_t address) {
    return (address >> 8 & 0xFF) == IO_PAGE && (address < 2 * IIGS_BANK || address >> 17 == 0xE0 >> 1);
}

static uint8_t read_device(void *context, uint32_t address) {
    return is_io(address) ? bs_iigs_read_io(context, (uint8_t)address) : bs_iigs_read_firmware(address);
}

static void write_device(void *context, uint32_t address, uint8_t value) {
    if (address == IIGS_MARK_ADDRESS)
        take_mark(context, value);
    else if (is_io(address))
        bs_iigs_write_io(context, (uint8_t)address, value);
    else
        bs_warn_here(context, "it writes to $%02X/%04X, where there is no memory", address >> 16,
                     address & 0xFFFF);
}

// The direct page is at address 0 and much used, so only a store through a pointer that is 0 is suspect.
static bool is_through_null(const iigs_machine *iigs, uint32_t address) {
    enum { STA_FAR = 0x87, STA_INDIRECT_Y = 0x91, STA_INDIRECT = 0x92, STA_FAR_Y = 0x97 };
    const uint8_t *opcode = bs_iigs_code_at(iigs->bus, iigs->machine.instruction);
    switch (opcode ? *opcode : 0) {
    case STA_INDIRECT:
    case STA_FAR: return address == 0;
    case STA_INDIRECT_Y:
    case STA_FAR_Y: return address == iigs->bus->cpu.y;
    default: return false;
    }
}

static void watch_write(void *context, uint32_t address, uint8_t value) {
    (void)value;
    iigs_machine *iigs = context;
    bs_machine *machine = &iigs->machine;
    if (!machine->meter.marked) {
        bs_meter_store(&machine->meter);
        machine->meter.video_changed |= (address >> 16 & 0x1F) == 1; // banks $01 and $E1
    }
    // Work hidden in a wait would go uncounted.
    if (machine->meter.waiting && !iigs->interrupt_depth && address != IIGS_MARK_ADDRESS)
        bs_fault(machine, "it writes to $%02X/%04X while it says that it only waits", address >> 16,
                 address & 0xFFFF);
    if (address < DIRECT_PAGE_BYTES && is_through_null(iigs, address))
        bs_warn_here(machine, "it writes through a null pointer, to $00/%04X", address);
    if (!machine->watchpoint)
        return;
    bs_note_access(machine, address, 1, true);
    if (bs_iigs_is_shadowed(iigs->bus, address))
        bs_note_access(machine, IIGS_SLOW_BANKS + address, 1, true);
}

static uint8_t read_watched(void *context, uint32_t address) {
    const bs_iigs_bus *bus = context;
    iigs_machine *iigs = bus->devices.context;
    if (address != bs_w65_address(&bus->cpu)) // or else it fetches the instruction
        bs_note_access(&iigs->machine, address, 1, false);
    return iigs->read_bus(context, address);
}

void bs_iigs_connect_devices(iigs_machine *iigs) {
    iigs->bus->devices =
        (bs_iigs_devices){.read = read_device, .write = write_device, .watch = watch_write, .context = iigs};
    iigs->read_bus = iigs->bus->cpu.bus.read;
}

// ---- Instructions ----

const uint8_t *bs_iigs_code_at(const bs_iigs_bus *bus, uint32_t address) {
    uint32_t offset = address & 0xFFFF;
    if (offset >= 0xC000 && (address < 2 * IIGS_BANK || address >= IIGS_SLOW_BANKS))
        return NULL;
    if (address < IIGS_BANK && offset >= 0x200 && bus->state & IIGS_STATE_READ_BANK_1)
        address += IIGS_BANK;
    return address < bus->fast_size ? &bus->fast[address] : bs_iigs_memory(bus, address);
}

static bool is_interrupted(const bs_w65816 *cpu) {
    return cpu->irq && !(cpu->p & W65_NO_IRQ) && !cpu->stopped;
}

static void enter_interrupt(iigs_machine *iigs) {
    bs_w65816 *cpu = &iigs->bus->cpu;
    bs_call call = {.from = bs_w65_address(cpu),
                    .returns_to = bs_w65_address(cpu),
                    .stack = cpu->s,
                    .is_interrupt = true};
    count_time(iigs, false);
    iigs->interrupt_depth++;
    bs_w65_step(cpu);
    count_time(iigs, false);
    call.to = bs_w65_address(cpu);
    bs_note_call(&iigs->machine.calls, call);
}

// After WAI or STP, nothing happens before the line's end.
static void halt(iigs_machine *iigs, uint64_t line_ends) {
    count_time(iigs, false);
    while (iigs->bus->ticks < line_ends)
        bs_w65_step(&iigs->bus->cpu);
    count_time(iigs, true);
}

typedef enum { PLAIN, BREAK, SHORT_CALL, LONG_CALL, RETURN, INTERRUPT_RETURN } flow;

static const uint8_t flows[256] = {
    [0x00] = BREAK,      [0x02] = BREAK,                          // BRK, COP
    [0x20] = SHORT_CALL, [0xFC] = SHORT_CALL, [0x22] = LONG_CALL, // JSR, JSR (a,x), JSL
    [0x60] = RETURN,     [0x6B] = RETURN,     [0x40] = INTERRUPT_RETURN,
};

static void change_flow(iigs_machine *iigs, uint8_t opcode) {
    bs_machine *machine = &iigs->machine;
    bs_w65816 *cpu = &iigs->bus->cpu;
    flow kind = flows[opcode];
    bs_call call = {.from = bs_w65_address(cpu), .stack = cpu->s};
    bs_w65_step(cpu);
    call.to = bs_w65_address(cpu);
    call.returns_to = call.from + (kind == LONG_CALL ? 4 : 3);
    if (kind == SHORT_CALL || kind == LONG_CALL)
        bs_note_call(&machine->calls, call);
    else
        bs_note_return(&machine->calls, call.to, cpu->s);
    if (kind == INTERRUPT_RETURN && iigs->interrupt_depth) {
        count_time(iigs, false);
        iigs->interrupt_depth--;
    }
}

// Memory that was never loaded holds zeros, and each of those is a BRK.
static void meet_break(iigs_machine *iigs, uint8_t opcode) {
    bs_machine *machine = &iigs->machine;
    uint32_t address = bs_w65_address(&iigs->bus->cpu);
    if (address - machine->instruction > LONGEST_INSTRUCTION && !bs_peek(machine, address, 4)) {
        bs_fault_in_jump(machine, address, "where there is no code, only a BRK");
        return;
    }
    machine->instruction = address;
    bs_fault(machine, "it meets a %s", opcode ? "COP" : "BRK");
}

static void execute(iigs_machine *iigs, uint8_t opcode) {
    bs_machine *machine = &iigs->machine;
    bs_w65816 *cpu = &iigs->bus->cpu;
    machine->instructions++;
    if (flows[opcode] == BREAK) {
        meet_break(iigs, opcode);
        return;
    }
    if (cpu->program_bank != VECTOR_BANK) // a fault beyond the firmware's vectors is their caller's
        machine->instruction = bs_w65_address(cpu);
    if (flows[opcode] == PLAIN)
        bs_w65_step(cpu);
    else
        change_flow(iigs, opcode);
    if (machine->spend || !machine->meter.marked)
        count_time(iigs, false);
}

// ---- Lines ----

// The Apple II's older screens are not modelled, and show as black.
static void scan(const iigs_machine *iigs, int row, uint32_t *pixels) {
    if (iigs->io.new_video & IIGS_SUPER_HI_RES)
        bs_iigs_scan_row(iigs->bus->slow + IIGS_BANK, row, pixels);
    else
        for (int x = 0; x < IIGS_WIDTH; x++)
            pixels[x] = BS_OPAQUE;
}

void bs_iigs_render(bs_machine *machine, uint32_t *pixels) {
    for (int row = 0; row < IIGS_HEIGHT; row++)
        scan((iigs_machine *)machine, row, &pixels[row * IIGS_WIDTH]);
}

static void begin_line(iigs_machine *iigs) {
    bs_iigs_begin_line(iigs, (int)(iigs->lines % IIGS_LINES));
    iigs->lines++;
}

// A line's pixels are fetched in its last 40 cycles, so it is scanned at its end.
static void end_line(iigs_machine *iigs) {
    bs_machine *machine = &iigs->machine;
    int line = (int)((iigs->lines - 1) % IIGS_LINES);
    if (line < IIGS_HEIGHT) {
        uint32_t *pixels = &machine->screen.pixels[line * IIGS_WIDTH];
        scan(iigs, line, pixels);
        bs_row_scanned(machine->judge, line, pixels);
    }
    for (;; iigs->samples++) {
        uint64_t due = iigs->samples * IIGS_TICKS_PER_SECOND / BS_SAMPLE_RATE;
        if (due >= iigs->lines * IIGS_LINE_TICKS)
            break;
        *BS_APPEND(machine->sound) = bs_ensoniq_sample(&iigs->ensoniq, due);
    }
}

// True if it stops before an instruction, and false at the line's end.
static bool run_line(iigs_machine *iigs, uint64_t until) {
    const bs_iigs_bus *bus = iigs->bus;
    const bs_w65816 *cpu = &bus->cpu;
    uint64_t line_ends = iigs->lines * IIGS_LINE_TICKS;
    while (bus->ticks < line_ends && !bs_has_faulted(&iigs->machine)) {
        const uint8_t *code = bs_iigs_code_at(bus, bs_w65_address(cpu));
        if (is_interrupted(cpu))
            enter_interrupt(iigs);
        else if ((cpu->waiting && !cpu->irq) || cpu->stopped)
            halt(iigs, line_ends);
        else if (!code)
            bs_iigs_run_firmware(iigs);
        else if (iigs->machine.instructions < until)
            execute(iigs, *code);
        else
            return true;
    }
    return false;
}

void bs_iigs_begin_frame(bs_machine *machine, const bs_input *input) {
    iigs_machine *iigs = (iigs_machine *)machine;
    machine->frame_began = iigs->lines * IIGS_LINE_TICKS; // the last instruction may have run into it
    bs_iigs_set_input(iigs, input);
    begin_line(iigs);
}

bool bs_iigs_run(bs_machine *machine, uint64_t until) {
    iigs_machine *iigs = (iigs_machine *)machine;
    iigs->bus->cpu.bus.read = machine->watchpoint ? read_watched : iigs->read_bus;
    while (!run_line(iigs, until)) {
        end_line(iigs);
        if (iigs->lines % IIGS_LINES == 0 || bs_has_faulted(machine)) {
            count_time(iigs, false);
            return false;
        }
        begin_line(iigs);
    }
    return true;
}
