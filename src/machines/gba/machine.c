// The Game Boy Advance, on libmgba. A frame runs from one vertical blanking to the next.
#include "machines/gba/cartridge.h"
#include "machines/gba/meter.h"
#include "machines/steadiness.h"

#include <stdio.h>

typedef struct {
    bs_machine machine;
    const gba_emulator *emulator;
    gba_core *core;
    gba_meter meter;
    bs_steadiness *judge;
    bs_picture finished;
    char *path;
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

static void stored(void *context, uint32_t address, int size, uint32_t value) {
    (void)size;
    bs_gba_meter_store(&((gba_machine *)context)->meter, address, value);
}

static void beam_polled(void *context) {
    bs_gba_meter_poll(&((gba_machine *)context)->meter);
}

static void row_scanned(void *context, int row, const uint32_t *pixels) {
    gba_machine *gba = context;
    memcpy(&gba->machine.screen.pixels[row * GBA_WIDTH], pixels, GBA_WIDTH * sizeof *pixels);
    bs_row_scanned(gba->judge, row, pixels);
}

static void add_registers(const gba_machine *gba, bs_buffer *out) {
    gba_registers now = gba->emulator->registers(gba->core);
    for (int i = 0; i < GBA_SP; i++)
        bs_buffer_printf(out, "r%d=%08X ", i, now.r[i]);
    bs_buffer_printf(out, "sp=%08X lr=%08X cpsr=%08X", now.r[GBA_SP], now.r[GBA_LR], now.status);
}

static void trace(const gba_machine *gba, uint64_t cycles) {
    char place[BS_PLACE_SIZE], instruction[80];
    bs_buffer line = {0};
    gba->emulator->disassemble(gba->core, instruction, sizeof instruction);
    bs_buffer_printf(&line, "%6u %08X %-28s %-32s ", (unsigned)cycles, gba->meter.instruction,
                     bs_name_place(&gba->machine.symbols, gba->meter.instruction, place), instruction);
    add_registers(gba, &line);
    gba->machine.trace(gba->machine.trace_context, bs_buffer_text(&line));
    bs_buffer_free(&line);
}

static bool report_fault(const gba_machine *gba, const char *fault, bs_diagnostics *diagnostics) {
    char place[BS_PLACE_SIZE];
    bs_buffer registers = {0};
    add_registers(gba, &registers);
    bs_name_place(&gba->machine.symbols, gba->meter.instruction, place);
    bs_report(diagnostics, BS_BAD_INPUT, "%s: in frame %llu, at %08X%s%s, %s.\n%s", gba->path,
              (unsigned long long)gba->machine.statistics.frames, gba->meter.instruction, *place ? " " : "",
              place, fault, bs_buffer_text(&registers));
    bs_buffer_free(&registers);
    return false;
}

static void take_sound(gba_machine *gba) {
    int16_t samples[BS_SAMPLE_RATE / 30];
    size_t count = gba->emulator->take_sound(gba->core, samples, BS_COUNT(samples));
    for (size_t i = 0; i < count; i++)
        *BS_APPEND(gba->machine.sound) = samples[i];
}

static bool run_frame(bs_machine *machine, const bs_input *input, bs_diagnostics *diagnostics) {
    gba_machine *gba = (gba_machine *)machine;
    gba_meter *meter = &gba->meter;
    unsigned held = input->held[' ']; // a second A
    for (unsigned i = 0; i < BS_COUNT(buttons); i++)
        held |= (unsigned)(input->held[buttons[i].key] || input->held[buttons[i].pad]) << i;
    gba->emulator->set_keys(gba->core, held);
    uint64_t began = meter->now;
    for (gba_step step = {0}; !step.frame_ended;) {
        uint32_t next = gba->emulator->next(gba->core);
        if (next != GBA_PAUSE) {
            meter->instruction = next;
            if (machine->trace)
                trace(gba, meter->now - began);
        }
        step = gba->emulator->step(gba->core);
        if (step.fault)
            return report_fault(gba, step.fault, diagnostics);
        if (!bs_gba_meter_step(meter, &step))
            return report_fault(gba, "it writes an unknown mark to 04FFB117", diagnostics);
        if (meter->picture_finished) {
            meter->picture_finished = false;
            gba->emulator->render(gba->core, gba->finished.pixels);
            bs_picture_finished(gba->judge, gba->finished.pixels);
        }
    }
    take_sound(gba);
    return true;
}

static uint8_t peek(const bs_machine *machine, uint32_t address) {
    const gba_machine *gba = (const gba_machine *)machine;
    return gba->emulator->peek(gba->core, address);
}

static bool recognises(const bs_image *image) {
    return bs_gba_is_cartridge(&image->contents);
}

static bs_machine *open_cartridge(bs_image *image, bs_diagnostics *diagnostics) {
    const gba_emulator *emulator = bs_gba_load_emulator(diagnostics);
    if (!emulator)
        return NULL;
    gba_machine *gba = bs_alloc(1, sizeof *gba);
    gba->core = emulator->open(image->contents.data, image->contents.size,
                               &(gba_watch){gba, stored, beam_polled, row_scanned}, BS_SAMPLE_RATE);
    if (!gba->core) {
        bs_report(diagnostics, BS_BAD_INPUT, "%s: libmgba cannot load it. Link it again.", image->path);
        free(gba);
        return NULL;
    }
    gba->emulator = emulator;
    gba->meter = (gba_meter){&gba->machine, .loading = true};
    gba->judge = bs_steadiness_new(GBA_WIDTH, GBA_HEIGHT, &gba->machine.statistics);
    gba->finished = bs_picture_new(GBA_WIDTH, GBA_HEIGHT);
    gba->path = bs_format("%s", image->path);
    gba->machine.screen = bs_picture_new(GBA_WIDTH, GBA_HEIGHT);
    // The first frame starts part of the way down, as it does when a BIOS hands over a white screen.
    memset(gba->machine.screen.pixels, 0xFF, sizeof(uint32_t) * GBA_WIDTH * GBA_HEIGHT);
    gba->machine.seconds = (double)GBA_FRAME_CYCLES / GBA_CYCLES_A_SECOND;
    gba->machine.budget = GBA_FRAME_CYCLES;
    return &gba->machine;
}

static void close_cartridge(bs_machine *machine) {
    gba_machine *gba = (gba_machine *)machine;
    gba->emulator->close(gba->core);
    bs_steadiness_free(gba->judge);
    bs_picture_free(&gba->finished);
    free(gba->path);
}

const bs_machine_type bs_gba_machine = {
    .name = "gba",
    .images = "a .gba cartridge",
    .options = (const bs_option[]){{0}},
    .unit = "cycles",
    .has_beam = true,
    .recognises = recognises,
    .open = open_cartridge,
    .run_frame = run_frame,
    .peek = peek,
    .close = close_cartridge,
};
