#include "base/file.h"
#include "base/random.h"
#include "cpu/w65816_disassemble.h"
#include "machines/iigs/state.h"
#include "machines/iigs/video.h"

#include <stdio.h>

enum { OPCODE_BRK = 0x00, OPCODE_COP = 0x02, OPCODE_RTI = 0x40, IO_PAGE = 0xC0 };
enum { USUAL_VOLUME = 12 };

void bs_iigs_fault(iigs_machine *iigs, const char *format, ...) {
    if (iigs->fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    iigs->fault = bs_vformat(format, arguments);
    va_end(arguments);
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
        bs_iigs_mark(context, value);
    else if (is_io(address))
        bs_iigs_write_io(context, (uint8_t)address, value);
}

// Work hidden in a wait would go uncounted.
static void watch_write(void *context, uint32_t address, uint8_t value) {
    (void)value;
    iigs_machine *iigs = context;
    if (iigs->meter.waiting && !iigs->meter.interrupt_depth && address != IIGS_MARK_ADDRESS)
        bs_iigs_fault(iigs, "it writes to $%02X/%04X while it says that it only waits", address >> 16,
                      address & 0xFFFF);
}

// ---- Running ----

static uint8_t peek(const bs_machine *machine, uint32_t address) {
    const uint8_t *byte = bs_iigs_memory(((const iigs_machine *)machine)->bus, address);
    return byte ? *byte : 0;
}

// As an instruction fetch sees it; NULL outside RAM.
static const uint8_t *code_at(const bs_iigs_bus *bus, uint32_t address) {
    uint32_t offset = address & 0xFFFF;
    if (offset >= 0xC000 && (address < 2 * IIGS_BANK || address >= 0xE00000))
        return NULL;
    bool redirected = address < IIGS_BANK && offset >= 0x200 && bus->state & IIGS_STATE_READ_BANK_1;
    return bs_iigs_memory(bus, redirected ? address + IIGS_BANK : address);
}

static void describe_registers(const bs_w65816 *cpu, char *text, size_t size) {
    snprintf(text, size, "A=%04X X=%04X Y=%04X S=%04X D=%04X B=%02X P=%02X E=%d", cpu->a, cpu->x, cpu->y,
             cpu->s, cpu->d, cpu->data_bank, cpu->p, cpu->emulation);
}

static void trace(const iigs_machine *iigs) {
    const bs_w65816 *cpu = &iigs->bus->cpu;
    uint8_t bytes[4];
    for (uint32_t i = 0; i < sizeof bytes; i++) {
        const uint8_t *byte =
            code_at(iigs->bus, (uint32_t)cpu->program_bank << 16 | ((cpu->pc + i) & 0xFFFF));
        bytes[i] = byte ? *byte : 0;
    }
    char place[BS_PLACE_SIZE], instruction[W65_TEXT_SIZE], registers[64], line[200];
    bs_w65_disassemble(bytes, cpu->pc, cpu->p, instruction);
    describe_registers(cpu, registers, sizeof registers);
    snprintf(line, sizeof line, "%5.0f %02X/%04X %-28s %-16s %s",
             bs_iigs_microseconds((double)(iigs->bus->ticks % IIGS_FRAME_TICKS)), cpu->program_bank, cpu->pc,
             bs_name_place(&iigs->machine.symbols, bs_w65_address(cpu), place), instruction, registers);
    iigs->machine.trace(iigs->machine.trace_context, line);
}

static void step_idle_or_interrupt(iigs_machine *iigs) {
    bs_w65816 *cpu = &iigs->bus->cpu;
    bool interrupted = cpu->irq && !(cpu->p & W65_NO_IRQ) && !cpu->stopped;
    bs_iigs_count_work(iigs, false);
    iigs->meter.interrupt_depth += interrupted;
    bs_w65_step(cpu);
    bs_iigs_count_work(iigs, !interrupted);
}

static void step(iigs_machine *iigs) {
    bs_w65816 *cpu = &iigs->bus->cpu;
    if ((cpu->waiting && !cpu->irq) || cpu->stopped || (cpu->irq && !(cpu->p & W65_NO_IRQ))) {
        step_idle_or_interrupt(iigs);
        return;
    }
    const uint8_t *code = code_at(iigs->bus, bs_w65_address(cpu));
    if (!code) {
        bs_iigs_run_firmware(iigs);
        return;
    }
    uint8_t opcode = *code;
    if (cpu->program_bank != 0xE1) // a fault beyond the firmware's vectors is their caller's
        iigs->instruction = bs_w65_address(cpu);
    if (iigs->machine.trace)
        trace(iigs);
    if (opcode == OPCODE_BRK || opcode == OPCODE_COP) {
        bs_iigs_fault(iigs, "it meets a %s", opcode == OPCODE_BRK ? "BRK" : "COP");
        return;
    }
    bs_w65_step(cpu);
    if (iigs->machine.spend)
        bs_iigs_count_work(iigs, false);
    if (opcode == OPCODE_RTI && iigs->meter.interrupt_depth) {
        bs_iigs_count_work(iigs, false);
        iigs->meter.interrupt_depth--;
    }
}

// The Apple II's older screens are not modelled, and show as black.
void bs_iigs_scan(const iigs_machine *iigs, int row, bs_picture *into) {
    uint32_t *pixels = &into->pixels[row * IIGS_WIDTH];
    if (iigs->io.new_video & IIGS_SUPER_HI_RES)
        bs_iigs_scan_row(iigs->bus->slow + IIGS_BANK, row, pixels);
    else
        for (int x = 0; x < IIGS_WIDTH; x++)
            pixels[x] = BS_OPAQUE;
}

// A line's pixels are fetched in its last 40 cycles, so it is scanned at its end.
static void run_line(iigs_machine *iigs, int line) {
    bs_machine *machine = &iigs->machine;
    bs_iigs_begin_line(iigs, line);
    uint64_t end = ++iigs->lines * IIGS_LINE_TICKS;
    while (iigs->bus->ticks < end && !iigs->fault)
        step(iigs);
    if (line < IIGS_HEIGHT) {
        bs_iigs_scan(iigs, line, &machine->screen);
        bs_row_scanned(iigs->judge, line, &machine->screen.pixels[line * IIGS_WIDTH]);
    }
    for (uint64_t due; (due = iigs->samples * IIGS_TICKS_PER_SECOND / BS_SAMPLE_RATE) < end; iigs->samples++)
        *BS_APPEND(machine->sound) = bs_ensoniq_sample(&iigs->ensoniq, due);
}

static void save_disk(iigs_machine *iigs, bs_diagnostics *diagnostics) {
    bs_file file = {iigs->path, iigs->disk};
    bool wanted = iigs->disk_changed && !iigs->read_only;
    iigs->disk_changed = false;
    bs_diagnostics attempt = {0};
    if (wanted && !bs_files_write(&(bs_files){&file, 1, 1}, &attempt))
        bs_warn(diagnostics, "%s What the game saved is lost.", attempt.error);
    bs_diagnostics_free(&attempt);
}

static bool run_frame(bs_machine *machine, const bs_input *input, bs_diagnostics *diagnostics) {
    iigs_machine *iigs = (iigs_machine *)machine;
    bs_iigs_set_input(iigs, input);
    for (int line = 0; line < IIGS_LINES && !iigs->fault; line++)
        run_line(iigs, line);
    bs_iigs_end_frame(iigs);
    machine->ended = iigs->bus->cpu.stopped;
    save_disk(iigs, diagnostics);
    if (!iigs->fault)
        return true;
    char place[BS_PLACE_SIZE], registers[64];
    describe_registers(&iigs->bus->cpu, registers, sizeof registers);
    bs_name_place(&machine->symbols, iigs->instruction, place);
    return bs_bad_input(diagnostics, "%s: stopped at $%02X/%04X%s%s%s in frame %llu: %s. %s", iigs->path,
                        iigs->instruction >> 16, iigs->instruction & 0xFFFF, *place ? " (" : "", place,
                        *place ? ")" : "", (unsigned long long)machine->statistics.frames, iigs->fault,
                        registers);
}

// ---- Opening ----

static bool recognises(const bs_image *image) {
    return image->contents.size == (size_t)IIGS_DISK_BLOCKS * IIGS_BLOCK;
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
    if (image->contents.data[0] != 1 || !image->contents.data[1]) {
        bs_report(diagnostics, BS_BAD_INPUT,
                  "%s: the disk has no boot block. Make one with `blitsmith pack`.", image->path);
        return NULL;
    }
    iigs_machine *iigs = bs_alloc(1, sizeof *iigs);
    bs_machine *machine = &iigs->machine;
    machine->screen = bs_picture_new(IIGS_WIDTH, IIGS_HEIGHT);
    machine->budget = bs_iigs_microseconds(IIGS_FRAME_TICKS);
    machine->seconds = machine->budget / 1e6;
    iigs->finished = bs_picture_new(IIGS_WIDTH, IIGS_HEIGHT);
    iigs->judge = bs_steadiness_new(IIGS_WIDTH, IIGS_HEIGHT, &machine->statistics);
    iigs->bus = bs_iigs_bus_new(IIGS_RAM_BANKS);
    iigs->bus->devices = (bs_iigs_devices){read_device, write_device, watch_write, iigs};
    iigs->path = bs_format("%s", image->path);
    iigs->read_only = image->read_only;
    iigs->disk = image->contents;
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
    bs_steadiness_free(iigs->judge);
    bs_picture_free(&iigs->finished);
    bs_buffer_free(&iigs->disk);
    free(iigs->path);
    free(iigs->fault);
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
    .images = "an 800 KB Apple IIGS disk (.po, 819,200 bytes)",
    .options = options,
    .unit = "microseconds",
    .has_beam = true,
    .recognises = recognises,
    .open = open_disk,
    .run_frame = run_frame,
    .peek = peek,
    .close = close_disk,
};
