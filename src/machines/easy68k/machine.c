// EASy68K as shared code sees it: its registers, memory and state, and how a program is opened.
#include "asm/srecord.h"
#include "base/file.h"
#include "cpu/m68000_disassemble.h"
#include "machines/easy68k/state.h"

enum { USUAL_SPEED = 1000000, USUAL_LIMIT = 500000000 };

static bs_m68000 *cpu_of(const bs_machine *machine) {
    return ((const easy_machine *)machine)->cpu;
}

static uint64_t clock_ticks(const bs_machine *machine) {
    return bs_easy_now((const easy_machine *)machine);
}

static uint64_t cycles(const bs_machine *machine) {
    return cpu_of(machine)->cycles;
}

// With double buffering, this is the picture that has not been shown yet.
static void render(bs_machine *machine, uint32_t *pixels) {
    const bs_picture *bitmap = &((easy_machine *)machine)->canvas.bitmap;
    const bs_picture *window = &machine->screen; // it is larger while the hardware panel is shown
    memcpy(pixels, window->pixels, bs_picture_pixels(window) * sizeof *pixels);
    for (int y = 0; y < BS_MIN(bitmap->height, window->height); y++)
        memcpy(&pixels[y * window->width], &bitmap->pixels[y * bitmap->width],
               (size_t)BS_MIN(bitmap->width, window->width) * sizeof *pixels);
}

// ---- Looking inside ----

enum { SR = 16, PC, SP, USP, SSP };

#define GENERAL(text)                                                                                        \
    { .name = (text), .bits = 32 }

static const bs_register registers[] = {
    GENERAL("D0"),
    GENERAL("D1"),
    GENERAL("D2"),
    GENERAL("D3"),
    GENERAL("D4"),
    GENERAL("D5"),
    GENERAL("D6"),
    GENERAL("D7"),
    GENERAL("A0"),
    GENERAL("A1"),
    GENERAL("A2"),
    GENERAL("A3"),
    GENERAL("A4"),
    GENERAL("A5"),
    GENERAL("A6"),
    GENERAL("A7"),
    [SR] = {.name = "SR", .bits = 16, .flags = "T-S--------XNZVC"},
    [PC] = {.name = "PC", .bits = 24, .unlisted = true},
    [SP] = {.name = "SP", .bits = 32, .unlisted = true},
    [USP] = {.name = "USP", .bits = 32, .unlisted = true},
    [SSP] = {.name = "SSP", .bits = 32, .unlisted = true},
    {0},
};

// Any but SR and PC.
static uint32_t *register_at(bs_m68000 *cpu, int number) {
    bool is_supervisor = cpu->system & M68_SUPERVISOR;
    if (number == (is_supervisor ? USP : SSP))
        return &cpu->other_sp;
    return &cpu->r[BS_MIN(number, M68_SP)];
}

static uint32_t get_register(const bs_machine *machine, int number) {
    bs_m68000 *cpu = cpu_of(machine);
    return number == SR   ? bs_m68_sr(cpu)
           : number == PC ? cpu->pc & M68_ADDRESS_MASK
                          : *register_at(cpu, number);
}

static void set_register(bs_machine *machine, int number, uint32_t value) {
    bs_m68000 *cpu = cpu_of(machine);
    if (number == SR)
        bs_m68_set_sr(cpu, value);
    else if (number == PC)
        cpu->pc = value;
    else
        *register_at(cpu, number) = value;
}

static uint8_t peek(const bs_machine *machine, uint32_t address) {
    return cpu_of(machine)->memory[address & M68_ADDRESS_MASK];
}

static bool poke(bs_machine *machine, uint32_t address, uint8_t value) {
    if (address < M68_MEMORY)
        cpu_of(machine)->memory[address] = value;
    return address < M68_MEMORY;
}

// The hardware panel's switches and buttons are read without being written.
static bool starts_blank(const bs_machine *machine, uint32_t address) {
    enum { PANEL = 0xE00000, PANEL_BYTES = 0x20 };
    return address < M68_MEMORY && address - PANEL >= PANEL_BYTES &&
           !bs_easy_was_loaded((const easy_machine *)machine, address);
}

static void leave_return(bs_machine *machine, uint32_t address) {
    (void)address;
    bs_push(machine, 4, bs_program_counter(machine));
}

static int disassemble(const bs_machine *machine, uint32_t address, bs_buffer *text) {
    return bs_m68_disassemble(cpu_of(machine), address & M68_ADDRESS_MASK, text);
}

static void transfer(bs_machine *machine, bs_snapshot *snapshot) {
    easy_machine *easy = (easy_machine *)machine;
    BS_TRANSFER_MEMBERS(snapshot, easy->cpu, r, deadline);
    bs_transfer(snapshot, easy->cpu->memory, M68_MEMORY);
    BS_TRANSFER_MEMBERS(snapshot, easy, exceptions, input);
    BS_TRANSFER_MEMBERS(snapshot, &easy->canvas, pen, effort);
    bs_transfer_picture(snapshot, &easy->canvas.bitmap);
    bs_easy_transfer_files(&easy->files, snapshot);
    bs_easy_transfer_sound(&easy->sound, snapshot);
}

// ---- Opening ----

static bool recognises(const bs_image *image) {
    return bs_easy_is_source(image->path) || bs_looks_like_srecords(&image->contents);
}

static void close_program(bs_machine *machine) {
    easy_machine *easy = (easy_machine *)machine;
    bs_easy_save_files(easy);
    bs_easy_free_files(&easy->files);
    bs_easy_free_sound(&easy->sound);
    bs_picture_free(&easy->canvas.bitmap);
    bs_m68_free(easy->cpu);
    free(easy->loaded.at);
    free(easy->folder);
}

static bool read_options(easy_machine *easy, const bs_image *image, bs_diagnostics *diagnostics) {
    const bs_settings *settings = image->settings;
    const char *chosen = bs_setting(settings, "choose");
    int limit = USUAL_LIMIT;
    easy->speed = USUAL_SPEED;
    bool good = bs_setting_number(settings, "speed", 1000, 1000000000, &easy->speed, diagnostics) &&
                bs_setting_number(settings, "limit", 1, INT32_MAX, &limit, diagnostics) &&
                bs_setting_number(settings, "clock", 0, 8639999, &easy->clock, diagnostics);
    easy->is_unattended =
        bs_setting(settings, "headless") && !bs_setting(settings, "frames") && !bs_setting(settings, "input");
    easy->limit = (uint64_t)limit;
    easy->limit_is_total = easy->is_unattended || bs_setting(settings, "limit");
    easy->exceptions = bs_setting(settings, "exceptions");
    easy->panel.asked_for = bs_setting(settings, "panel");
    easy->cpu->quirks = bs_setting(settings, "quirks");
    easy->cpu->bit_fields = bs_setting(settings, "bit-fields") || bs_easy_is_source(image->path);
    easy->files.chosen = chosen ? bs_format("%s", chosen) : NULL;
    return good;
}

static bs_machine *open_program(bs_image *image, bs_diagnostics *diagnostics) {
    easy_machine *easy = bs_alloc(1, sizeof *easy);
    bs_machine *machine = &easy->machine;
    machine->type = &bs_easy68k_machine;
    machine->screen = bs_picture_new(EASY_WIDTH, EASY_HEIGHT);
    easy->cpu = bs_m68_new();
    bs_easy_connect_processor(easy);
    easy->folder = bs_format("%s%.*s", bs_is_absolute(image->path) ? "" : "./",
                             (int)(bs_path_name(image->path) - image->path),
                             image->path); // so that no file is named "-"
    easy->canvas = bs_canvas_new(EASY_WIDTH, EASY_HEIGHT);
    easy->console.font = bs_choose_lettering(0xFFFFFF, 0);
    bs_easy_clear_console(easy);
    bs_canvas_show(&easy->canvas, &machine->screen);
    if (!read_options(easy, image, diagnostics) || !bs_easy_load(easy, image, diagnostics)) {
        bs_close_machine(machine);
        return NULL;
    }
    machine->instruction = easy->cpu->pc;
    machine->meter = (bs_meter){.ticks_a_second = easy->speed,
                                .refresh = (double)easy->speed / EASY_HERTZ,
                                .work_a_tick = 1,
                                .keeps_own_time = true};
    return machine;
}

static const bs_option options[] = {
    {"speed", "N", "instructions a second (1000000)"},
    {"limit", "N", "stop after N instructions (500000000, if nothing else ends the run)"},
    {"quirks", NULL, "differ from a real 68000 where EASy68K does"},
    {"exceptions", NULL, "take exceptions from the start, and do not stop at them"},
    {"bit-fields", NULL, "run the 68020's bit-field instructions"},
    {"panel", NULL, "show the hardware panel even if the program does not use it"},
    {"clock", "N", "start at N hundredths of a second after midnight (0)"},
    {"choose", "NAME", "answer a file dialog with this name"},
    {"noise", "SEED", "fill memory with noise, and not with $FF"},
    {0},
};

const bs_machine_type bs_easy68k_machine = {
    .name = "easy68k",
    .images = "an EASy68K program (.S68) or its source (.X68)",
    .options = options,
    .unit = "instructions",
    .hertz = EASY_HERTZ,
    .has_mouse = true,
    .can_end = true,
    .registers = registers,
    .stack_pointer = M68_SP,
    .word_bytes = 2,
    .program_counter = PC,
    .address_digits = 6,
    .big_endian = true,
    .gdb = {.architecture = "m68k",
            .feature = "org.gnu.gdb.m68k.core",
            .registers = "d0 d1 d2 d3 d4 d5 d6 d7 a0 a1 a2 a3 a4 a5 fp sp ps pc"},
    .trace_widths = {.place = 24, .instruction = 32},
    .recognises = recognises,
    .open = open_program,
    .close = close_program,
    .begin_frame = bs_easy_begin_frame,
    .run = bs_easy_run,
    .end_frame = bs_easy_end_frame,
    .clock = clock_ticks,
    .cycles = cycles,
    .render = render,
    .get_register = get_register,
    .set_register = set_register,
    .peek = peek,
    .poke = poke,
    .starts_blank = starts_blank,
    .disassemble = disassemble,
    .leave_return = leave_return,
    .transfer = transfer,
};
