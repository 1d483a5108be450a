// The IIGS as shared code sees it: its registers, memory and state, and how a disk is opened.
#include "base/file.h"
#include "base/random.h"
#include "cpu/w65816_disassemble.h"
#include "cpu/w65816_opcodes.h"
#include "machines/iigs/state.h"

enum { USUAL_VOLUME = 12, LONGEST_POLL = 200 };

static bs_iigs_bus *bus_of(const bs_machine *machine) {
    return ((const iigs_machine *)machine)->bus;
}

static uint64_t clock_ticks(const bs_machine *machine) {
    return bus_of(machine)->ticks;
}

static uint64_t cycles(const bs_machine *machine) {
    return bus_of(machine)->cycles;
}

static void save_disk(iigs_machine *iigs) {
    bs_file file = {.path = iigs->machine.path, .contents = iigs->disk};
    bool wanted = iigs->disk_changed && !iigs->machine.read_only;
    iigs->machine.has_saved |= iigs->disk_changed;
    iigs->disk_changed = false;
    bs_diagnostics attempt = {0};
    if (wanted && !bs_files_write(&(bs_files){.at = &file, .count = 1}, &attempt))
        bs_warn(iigs->machine.diagnostics, "%s What the game saved is lost.", attempt.error);
    bs_diagnostics_free(&attempt);
}

static void end_frame(bs_machine *machine) {
    machine->ended = bus_of(machine)->cpu.stopped;
    save_disk((iigs_machine *)machine);
}

// ---- Looking inside ----

enum { A, X, Y, S, D, B, P, E, PC };

static const bs_register registers[] = {
    [A] = {.name = "A", .bits = 16},
    [X] = {.name = "X", .bits = 16},
    [Y] = {.name = "Y", .bits = 16},
    [S] = {.name = "S", .bits = 16},
    [D] = {.name = "D", .bits = 16},
    [B] = {.name = "B", .bits = 8},
    [P] = {.name = "P", .bits = 8, .flags = "NVMXDIZC"},
    [E] = {.name = "E", .bits = 1},
    [PC] = {.name = "PC", .bits = 24, .unlisted = true}, // with its bank
    {0},
};

static uint32_t get_register(const bs_machine *machine, int number) {
    const bs_w65816 *cpu = &bus_of(machine)->cpu;
    switch (number) {
    case A: return cpu->a;
    case X: return cpu->x;
    case Y: return cpu->y;
    case S: return cpu->s;
    case D: return cpu->d;
    case B: return cpu->data_bank;
    case P: return cpu->p;
    case E: return cpu->emulation;
    default: return bs_w65_address(cpu);
    }
}

static void set_register(bs_machine *machine, int number, uint32_t value) {
    bs_w65816 *cpu = &bus_of(machine)->cpu;
    switch (number) {
    case A: cpu->a = (uint16_t)value; break;
    case X: cpu->x = (uint16_t)value; break;
    case Y: cpu->y = (uint16_t)value; break;
    case S: cpu->s = (uint16_t)value; break;
    case D: cpu->d = (uint16_t)value; break;
    case B: cpu->data_bank = (uint8_t)value; break;
    case P: cpu->p = (uint8_t)value; break;
    case E: cpu->emulation = value & 1; break;
    default: cpu->program_bank = (uint8_t)(value >> 16); cpu->pc = (uint16_t)value;
    }
    // The processor has no other states.
    if (cpu->emulation) {
        cpu->p |= W65_SHORT_A | W65_SHORT_INDEX;
        cpu->s = 0x100 | (cpu->s & 0xFF);
    }
    if (cpu->p & W65_SHORT_INDEX) {
        cpu->x &= 0xFF;
        cpu->y &= 0xFF;
    }
}

static uint8_t peek(const bs_machine *machine, uint32_t address) {
    const uint8_t *byte = bs_iigs_memory(bus_of(machine), address);
    return byte ? *byte : 0;
}

static bool poke(bs_machine *machine, uint32_t address, uint8_t value) {
    uint8_t *byte = bs_iigs_memory(bus_of(machine), address);
    if (byte)
        *byte = value;
    return byte;
}

// The firmware's stand-in fills in the rest.
static bool starts_blank(const bs_machine *machine, uint32_t address) {
    enum { UNIT = 0x43, FIRMWARE_AREA = 0xE10000, FIRMWARE_BYTES = 0x300 };
    bool is_device = (address & 0xFFFF) >= 0xC000 && (address < 2 * IIGS_BANK || address >= IIGS_SLOW_BANKS);
    return bs_iigs_memory(bus_of(machine), address) && !is_device && address != UNIT &&
           address - IIGS_BOOT_BLOCK >= IIGS_BLOCK && address - FIRMWARE_AREA >= FIRMWARE_BYTES;
}

static uint32_t pixel_address(const bs_machine *machine, int x, int y) {
    (void)machine;
    return IIGS_SLOW_BANKS + IIGS_BANK + IIGS_SCREEN + (uint32_t)(y * IIGS_ROW_BYTES + x / 2);
}

static void leave_return(bs_machine *machine, uint32_t address) {
    uint32_t here = bs_program_counter(machine);
    // A return adds one to what it pulls, within the bank.
    bs_push(machine, address >> 16 == here >> 16 ? 2 : 3, (here & 0xFF0000) | ((here - 1) & 0xFFFF));
}

static int disassemble(const bs_machine *machine, uint32_t address, bs_buffer *text) {
    const bs_iigs_bus *bus = bus_of(machine);
    uint8_t bytes[4];
    for (uint32_t i = 0; i < sizeof bytes; i++) {
        const uint8_t *byte = bs_iigs_code_at(bus, (address & 0xFF0000) | ((address + i) & 0xFFFF));
        bytes[i] = byte ? *byte : 0;
    }
    char instruction[W65_TEXT_SIZE];
    bs_w65_disassemble(bytes, (uint16_t)address, bus->cpu.p, instruction);
    bs_buffer_printf(text, "%s", instruction);
    return 1 + bs_w65_operand_size(bytes[0], bus->cpu.p & W65_SHORT_A, bus->cpu.p & W65_SHORT_INDEX);
}

static void transfer(bs_machine *machine, bs_snapshot *snapshot) {
    iigs_machine *iigs = (iigs_machine *)machine;
    bs_iigs_bus *bus = iigs->bus;
    BS_TRANSFER_MEMBERS(snapshot, &bus->cpu, a, irq);
    BS_TRANSFER_MEMBERS(snapshot, bus, cycles, tick_fraction);
    BS_TRANSFER_MEMBERS(snapshot, iigs, ensoniq, disk_changed);
    bs_transfer(snapshot, bus->fast, bus->fast_size);
    bs_transfer(snapshot, bus->slow, (size_t)2 * IIGS_BANK);
    bs_transfer_buffer(snapshot, &iigs->disk);
}

// ---- Opening ----

static bool recognises(const bs_image *image) {
    return image->contents.size == IIGS_DISK_BYTES || bs_iigs_is_2mg(&image->contents);
}

static void fill_with_noise(iigs_machine *iigs, uint64_t seed) {
    bs_random random = {seed};
    bs_random_fill(&random, iigs->bus->fast, iigs->bus->fast_size);
    bs_random_fill(&random, iigs->bus->slow, (size_t)2 * IIGS_BANK);
    bs_random_fill(&random, iigs->ensoniq.memory, sizeof iigs->ensoniq.memory);
    bs_random_fill(&random, iigs->ensoniq.registers, sizeof iigs->ensoniq.registers);
}

static bs_machine *open_disk(bs_image *image, bs_diagnostics *diagnostics) {
    const bs_settings *settings = image->settings;
    int noise = 0, mhz = 0, volume = USUAL_VOLUME, speaker = ENSONIQ_BOTH;
    if (!bs_setting_number(settings, "noise", 1, INT32_MAX, &noise, diagnostics) ||
        !bs_setting_number(settings, "mhz", 3, 50, &mhz, diagnostics) ||
        !bs_setting_number(settings, "volume", 0, 15, &volume, diagnostics) ||
        !bs_setting_choice(settings, "speaker", "both|left|right", &speaker, diagnostics))
        return NULL;
    iigs_disk_layout layout;
    const char *fault = bs_iigs_find_blocks(&image->contents, &layout);
    if (fault) {
        bs_report(diagnostics, BS_BAD_INPUT, "%s: this is a IIGS disk, but %s. Run it in a full emulator.",
                  image->path, fault);
        return NULL;
    }
    const uint8_t *boot_block = image->contents.data + layout.start;
    if (boot_block[0] != 1 || !boot_block[1]) {
        bs_report(diagnostics, BS_BAD_INPUT,
                  "%s: the disk has no boot block. Make one with `blitsmith pack`.", image->path);
        return NULL;
    }
    iigs_machine *iigs = bs_alloc(1, sizeof *iigs);
    bs_machine *machine = &iigs->machine;
    machine->screen = bs_picture_new(IIGS_WIDTH, IIGS_HEIGHT);
    machine->seconds = (double)IIGS_FRAME_TICKS / IIGS_TICKS_PER_SECOND;
    machine->meter = (bs_meter){.ticks_a_second = IIGS_TICKS_PER_SECOND,
                                .refresh = IIGS_FRAME_TICKS,
                                .work_a_tick = bs_iigs_microseconds(1),
                                .grace = 4 * IIGS_LINE_TICKS,
                                .longest_poll = LONGEST_POLL};
    iigs->bus = bs_iigs_bus_new(IIGS_RAM_BANKS);
    bs_iigs_connect_devices(iigs);
    iigs->disk = image->contents;
    iigs->disk_layout = layout;
    image->contents = (bs_buffer){0};
    if (noise)
        fill_with_noise(iigs, (uint64_t)noise);
    bs_ensoniq_reset(&iigs->ensoniq);
    iigs->ensoniq.heard = (bs_ensoniq_speaker)speaker;
    if (mhz)
        iigs->bus->accelerated_cycle = (uint32_t)(256e-6 * IIGS_TICKS_PER_SECOND / mhz);
    bs_iigs_boot(iigs, (uint8_t)volume);
    return machine;
}

static void close_disk(bs_machine *machine) {
    iigs_machine *iigs = (iigs_machine *)machine;
    bs_iigs_bus_free(iigs->bus);
    bs_buffer_free(&iigs->disk);
}

static const bs_option options[] = {
    {"noise", "SEED", "fill memory with noise at power-on"},
    {"mhz", "N", "an accelerator runs the processor at N MHz"},
    {"volume", "N", "the Control Panel's volume, 0 to 15 (12)"},
    {"speaker", "SIDE", "hear only the left or the right of a stereo card (both)"},
    {0},
};

const bs_machine_type bs_iigs_machine = {
    .name = "iigs",
    .images = "an 800 KB Apple IIGS disk (.2mg, or .po of 819,200 bytes)",
    .options = options,
    .unit = "microseconds",
    .hertz = 60,
    .has_beam = true,
    .registers = registers,
    .stack_pointer = S,
    .stack_points_below = true,
    .word_bytes = 2,
    .program_counter = PC,
    .address_digits = 6,
    .has_banks = true,
    .trace_widths = {.time = 5, .place = 28, .instruction = 16},
    .recognises = recognises,
    .open = open_disk,
    .close = close_disk,
    .begin_frame = bs_iigs_begin_frame,
    .run = bs_iigs_run,
    .end_frame = end_frame,
    .clock = clock_ticks,
    .cycles = cycles,
    .render = bs_iigs_render,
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
