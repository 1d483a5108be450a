// The Game Boy Advance, on libmgba. A frame runs from one vertical blanking to the next.
// Waiting needs no mark: the processor halts, or it polls the beam and stores nothing.
#include "machines/gba/cartridge.h"
#include "machines/gba/emulator.h"
#include "machines/steadiness.h"

enum {
    MARK_ADDRESS = 0x04FFB117, // the console has nothing there
    LONGEST_POLL = 96,         // cycles round a loop that polls, even unoptimised and in ROM
    VIDEO_REGISTERS_END = GBA_IO + 0x60,
};

// mGBA's debug log: a text, a register that sends it, and one that must first be given a key.
enum { LOG_TEXT = 0x04FFF600, LOG_BYTES = 0x100, LOG_FLAGS = 0x04FFF700, LOG_ENABLE = 0x04FFF780 };
enum { LOG_SEND = 0x100, LOG_KEY = 0xC0DE };

typedef struct {
    bs_machine machine;
    const gba_emulator *emulator;
    gba_core *core;
    uint64_t cycles;
    uint8_t mark; // written by the instruction under way, or 0
    bool logs;
    uint8_t log[LOG_BYTES];
} gba_machine;

// In the order of KEYINPUT's bits.
static const struct {
    int key, pad;
} buttons[] = {
    {'x', BS_PAD_A},
    {'z', BS_PAD_B},
    {BS_KEY_BACKSPACE, BS_PAD_SELECT},
    {BS_KEY_RETURN, BS_PAD_START},
    {BS_KEY_RIGHT, BS_PAD_RIGHT},
    {BS_KEY_LEFT, BS_PAD_LEFT},
    {BS_KEY_UP, BS_PAD_UP},
    {BS_KEY_DOWN, BS_PAD_DOWN},
    {'s', BS_PAD_Y},
    {'a', BS_PAD_X},
};

// ---- What the console tells us ----

static void write_log(gba_machine *gba, uint32_t address, int size, uint32_t value) {
    const bs_terminal *terminal = &gba->machine.terminal;
    for (int i = 0; i < size && address < LOG_FLAGS; i++)
        gba->log[address - LOG_TEXT + (uint32_t)i] = (uint8_t)(value >> 8 * i);
    if (address == LOG_ENABLE)
        gba->logs = (uint16_t)value == LOG_KEY;
    if (address != LOG_FLAGS || !(value & LOG_SEND) || !gba->logs)
        return;
    for (int i = 0; i <= LOG_BYTES && terminal->put; i++) {
        bool ends = i == LOG_BYTES || !gba->log[i];
        if (!ends || !i || gba->log[i - 1] != '\n')
            terminal->put(terminal->context, ends ? '\n' : gba->log[i]);
        if (ends)
            break;
    }
    memset(gba->log, 0, sizeof gba->log);
}

// A cartridge may have a clock or a sensor behind a few of its addresses, and a save chip at the top.
static bool is_plain_rom(uint32_t address) {
    enum { PORTS = GBA_ROM + 0xC4, PORT_BYTES = 6, EEPROM = 0x0D000000 };
    return address >= GBA_ROM && address < EEPROM && address - PORTS >= PORT_BYTES;
}

static void check_store(bs_machine *machine, uint32_t address, int size) {
    enum { REGISTERS_END = GBA_IO + 0x804, MEMORY_END = 0x10000000 };
    if (address < GBA_BIOS_BYTES)
        bs_warn_here(machine, "it writes through a null pointer, to $%08X", address);
    else if (address < GBA_EWRAM || address >= MEMORY_END ||
             (address >= REGISTERS_END && address < GBA_PALETTE))
        bs_warn_here(machine, "it writes to $%08X, where there is no memory", address);
    else if (is_plain_rom(address))
        bs_warn_here(machine, "it writes to $%08X, in the cartridge's ROM. Is that data const?", address);
    else if (size == 1 && address >= GBA_PALETTE && address < GBA_ROM)
        bs_warn_here(machine,
                     "it writes a byte to $%08X. Video memory takes only 16 or 32 bits, and doubles a byte "
                     "or drops it",
                     address);
}

static void stored(void *context, uint32_t address, int size, uint32_t value) {
    gba_machine *gba = context;
    bs_meter *meter = &gba->machine.meter;
    bs_meter_store(meter);
    if (address == MARK_ADDRESS)
        gba->mark = (uint8_t)value;
    else if (address >= LOG_TEXT && address <= LOG_ENABLE)
        write_log(gba, address, size, value);
    else if (address < GBA_EWRAM || address >= GBA_IO)
        check_store(&gba->machine, address, size);
    meter->video_changed |=
        (address >= GBA_IO && address < VIDEO_REGISTERS_END) || (address >= GBA_PALETTE && address < GBA_ROM);
    bs_note_access(&gba->machine, address, size, true);
}

static void loaded(void *context, uint32_t address, int size) {
    bs_note_access(context, address, size, false);
}

static void beam_polled(void *context) {
    gba_machine *gba = context;
    bs_meter_poll(&gba->machine.meter, gba->cycles);
}

static void row_scanned(void *context, int row, const uint32_t *pixels) {
    bs_machine *machine = context;
    memcpy(&machine->screen.pixels[row * GBA_WIDTH], pixels, GBA_WIDTH * sizeof *pixels);
    bs_row_scanned(machine->judge, row, pixels);
}

// ---- Running ----

static void begin_frame(bs_machine *machine, const bs_input *input) {
    gba_machine *gba = (gba_machine *)machine;
    unsigned held = input->held[' ']; // a second A
    for (unsigned i = 0; i < BS_COUNT(buttons); i++)
        held |= (unsigned)(input->held[buttons[i].key] || input->held[buttons[i].pad]) << i;
    gba->emulator->set_keys(gba->core, held);
}

// A jump is a call if it leaves the next instruction's address in lr. The BIOS has stacks of its own.
static void follow_jump(bs_machine *machine, const gba_step *step) {
    if (!step->returns_to)
        bs_note_jump(&machine->calls, step->jumped_to, step->stack);
    else if (step->jumped_to >= GBA_BIOS_BYTES)
        bs_note_call(&machine->calls, (bs_call){.from = machine->instruction,
                                                .to = step->jumped_to,
                                                .returns_to = step->returns_to,
                                                .stack = step->stack,
                                                .is_interrupt = machine->instruction < GBA_BIOS_BYTES});
}

static void take_mark(gba_machine *gba) {
    if (gba->mark < BS_MARK_PASS || !bs_meter_mark(&gba->machine, gba->mark))
        bs_fault(&gba->machine, "it writes the unknown mark %d to $%08X", gba->mark, MARK_ADDRESS);
    gba->mark = 0;
}

// DMA is charged to the latest instruction.
static void count_step(gba_machine *gba, const gba_step *step) {
    bs_machine *machine = &gba->machine;
    gba->cycles += step->cycles;
    bool waited = bs_meter_is_polling(&machine->meter, gba->cycles) || step->kind == GBA_HALTED;
    if (!waited)
        bs_meter_work(machine, machine->instruction, step->cycles);
    if (waited || step->halting)
        bs_meter_wait(machine);
    if (gba->mark)
        take_mark(gba);
}

static bool run(bs_machine *machine, uint64_t until) {
    gba_machine *gba = (gba_machine *)machine;
    gba->emulator->watch_loads(gba->core, machine->watchpoint ? loaded : NULL);
    for (;;) {
        uint32_t next = gba->emulator->next(gba->core);
        if (next != GBA_PAUSE) {
            if (machine->instructions >= until)
                return true;
            machine->instructions++;
            machine->instruction = next;
        }
        gba_step step = gba->emulator->step(gba->core);
        if (step.strayed) {
            bs_fault_in_jump(machine, step.jumped_to, "where there is no code");
            return false;
        }
        if (step.fault) {
            bs_fault(machine, "%s", step.fault);
            return false;
        }
        if (step.jumped_to)
            follow_jump(machine, &step);
        count_step(gba, &step);
        if (step.frame_ended || bs_has_faulted(machine))
            return false;
    }
}

static void end_frame(bs_machine *machine) {
    gba_machine *gba = (gba_machine *)machine;
    int16_t samples[BS_SAMPLE_RATE / 30];
    size_t count = gba->emulator->take_sound(gba->core, samples, BS_COUNT(samples));
    for (size_t i = 0; i < count; i++)
        *BS_APPEND(machine->sound) = samples[i];
}

static uint64_t clock_ticks(const bs_machine *machine) {
    return ((const gba_machine *)machine)->cycles;
}

static void render(bs_machine *machine, uint32_t *pixels) {
    gba_machine *gba = (gba_machine *)machine;
    gba->emulator->render(gba->core, pixels);
}

// ---- Looking inside ----

#define GENERAL(number)                                                                                      \
    { .name = "r" #number, .bits = 32 }

static const bs_register registers[] = {
    GENERAL(0),
    GENERAL(1),
    GENERAL(2),
    GENERAL(3),
    GENERAL(4),
    GENERAL(5),
    GENERAL(6),
    GENERAL(7),
    GENERAL(8),
    GENERAL(9),
    GENERAL(10),
    GENERAL(11),
    GENERAL(12),
    [GBA_SP] = {.name = "sp", .bits = 32},
    [GBA_LR] = {.name = "lr", .bits = 32},
    [GBA_PC] = {.name = "pc", .bits = 32, .unlisted = true},
    [GBA_CPSR] = {.name = "cpsr", .bits = 32, .flags = "NZCV--------------------IFT-----"},
    {0},
};

static uint32_t get_register(const bs_machine *machine, int number) {
    const gba_machine *gba = (const gba_machine *)machine;
    gba_registers now = gba->emulator->registers(gba->core);
    return number == GBA_CPSR ? now.status : now.r[number];
}

static void set_register(bs_machine *machine, int number, uint32_t value) {
    gba_machine *gba = (gba_machine *)machine;
    gba->emulator->set_register(gba->core, number, value);
}

static uint8_t peek(const bs_machine *machine, uint32_t address) {
    const gba_machine *gba = (const gba_machine *)machine;
    return gba->emulator->peek(gba->core, address);
}

// Video memory takes no single bytes, so the byte's neighbour is written again with it.
static bool poke(bs_machine *machine, uint32_t address, uint8_t value) {
    gba_machine *gba = (gba_machine *)machine;
    if (address < GBA_EWRAM || address >= GBA_ROM || address >> 24 == GBA_IO >> 24)
        return false;
    int shift = address & 1 ? 8 : 0;
    uint32_t neighbour = peek(machine, address ^ 1);
    gba->emulator->poke16(gba->core, address & ~1u,
                          (uint16_t)((uint32_t)value << shift | neighbour << (8 - shift)));
    machine->meter.video_changed = true;
    return true;
}

// The BIOS has its variables at the top of IWRAM.
static bool starts_blank(const bs_machine *machine, uint32_t address) {
    enum { BIOS_AREA_BYTES = 0x40 };
    (void)machine;
    return address - GBA_EWRAM < GBA_EWRAM_BYTES || address - GBA_IWRAM < GBA_IWRAM_BYTES - BIOS_AREA_BYTES;
}

// Only the bitmap modes have one.
static uint32_t pixel_address(const bs_machine *machine, int x, int y) {
    enum { MODE = 7, SECOND_PAGE = 0x10, SMALL_WIDTH = 160, SMALL_HEIGHT = 128 };
    uint8_t control = peek(machine, GBA_IO);
    uint32_t page = control & SECOND_PAGE ? GBA_SECOND_PAGE : GBA_VRAM;
    switch (control & MODE) {
    case 3: return GBA_VRAM + 2 * (uint32_t)(y * GBA_WIDTH + x);
    case 4: return page + (uint32_t)(y * GBA_WIDTH + x);
    case 5: return x < SMALL_WIDTH && y < SMALL_HEIGHT ? page + 2 * (uint32_t)(y * SMALL_WIDTH + x) : 0;
    default: return 0;
    }
}

static void leave_return(bs_machine *machine, uint32_t address) {
    (void)address;
    bool is_thumb = get_register(machine, GBA_CPSR) & GBA_THUMB;
    set_register(machine, GBA_LR, bs_program_counter(machine) | is_thumb);
}

static int disassemble(const bs_machine *machine, uint32_t address, bs_buffer *text) {
    const gba_machine *gba = (const gba_machine *)machine;
    char instruction[80];
    int length = gba->emulator->disassemble(gba->core, address, instruction, sizeof instruction);
    bs_buffer_printf(text, "%s", instruction);
    return length;
}

static void transfer_bytes(void *snapshot, void *bytes, size_t size) {
    bs_transfer(snapshot, bytes, size);
}

static void transfer(bs_machine *machine, bs_snapshot *snapshot) {
    gba_machine *gba = (gba_machine *)machine;
    BS_TRANSFER_MEMBERS(snapshot, gba, cycles, log);
    gba->emulator->transfer(
        gba->core,
        &(gba_snapshot){.loading = bs_is_loading(snapshot), .transfer = transfer_bytes, .context = snapshot});
}

// ---- Opening ----

static bool recognises(const bs_image *image) {
    return bs_gba_is_cartridge(&image->contents);
}

static bs_machine *open_cartridge(bs_image *image, bs_diagnostics *diagnostics) {
    const gba_emulator *emulator = bs_gba_load_emulator(diagnostics);
    if (!emulator)
        return NULL;
    gba_machine *gba = bs_alloc(1, sizeof *gba);
    gba_watch watch = {
        .context = gba, .stored = stored, .beam_polled = beam_polled, .row_scanned = row_scanned};
    gba->emulator = emulator;
    gba->core = emulator->open(image->contents.data, image->contents.size, &watch, BS_SAMPLE_RATE);
    if (!gba->core) {
        bs_report(diagnostics, BS_BAD_INPUT, "%s: libmgba cannot load it. Link it again.", image->path);
        free(gba);
        return NULL;
    }
    bs_machine *machine = &gba->machine;
    machine->meter = (bs_meter){.ticks_a_second = GBA_CYCLES_A_SECOND,
                                .refresh = GBA_FRAME_CYCLES,
                                .work_a_tick = 1,
                                .grace = 4 * GBA_LINE_CYCLES,
                                .longest_poll = LONGEST_POLL,
                                .longest_start = 4 * GBA_FRAME_CYCLES,
                                .loading = true};
    machine->seconds = (double)GBA_FRAME_CYCLES / GBA_CYCLES_A_SECOND;
    machine->screen = bs_picture_new(GBA_WIDTH, GBA_HEIGHT);
    // The first frame starts part of the way down, as it does when a BIOS hands over a white screen.
    memset(machine->screen.pixels, 0xFF, sizeof(uint32_t) * GBA_WIDTH * GBA_HEIGHT);
    return machine;
}

static void close_cartridge(bs_machine *machine) {
    gba_machine *gba = (gba_machine *)machine;
    gba->emulator->close(gba->core);
}

const bs_machine_type bs_gba_machine = {
    .name = "gba",
    .images = "a .gba cartridge",
    .options = (const bs_option[]){{0}},
    .unit = "cycles",
    .hertz = 60,
    .has_beam = true,
    .registers = registers,
    .stack_pointer = GBA_SP,
    .word_bytes = 4,
    .program_counter = GBA_PC,
    .address_digits = 8,
    .gdb = {.architecture = "armv4t",
            .feature = "org.gnu.gdb.arm.core",
            .registers = "r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 sp lr pc cpsr"},
    .trace_widths = {.time = 6, .place = 28, .instruction = 32},
    .recognises = recognises,
    .open = open_cartridge,
    .close = close_cartridge,
    .begin_frame = begin_frame,
    .run = run,
    .end_frame = end_frame,
    .clock = clock_ticks,
    .render = render,
    .get_register = get_register,
    .set_register = set_register,
    .peek = peek,
    .poke = poke,
    .pixel_address = pixel_address,
    .starts_blank = starts_blank,
    .disassemble = disassemble,
    .leave_return = leave_return,
    .transfer = transfer,
};
