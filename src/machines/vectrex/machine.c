// The Vectrex as shared code sees it: its registers, memory and state, and how a cartridge is opened.
#include "base/file.h"
#include "machines/vectrex/state.h"

enum { GRACE_CYCLES = 64 }; // a plain polling loop comes round a little after T2

static bs_vectrex_console *console_of(const bs_machine *machine) {
    return ((const vectrex_machine *)machine)->console;
}

static uint64_t clock_ticks(const bs_machine *machine) {
    return console_of(machine)->cpu.cycles;
}

// The strokes of the frame under way are laid over the last frame.
static void render(bs_machine *machine, uint32_t *pixels) {
    bs_phosphor_peek(((vectrex_machine *)machine)->phosphor, pixels);
    for (size_t i = 0; i < bs_picture_pixels(&machine->screen); i++)
        pixels[i] = BS_MAX(pixels[i], machine->screen.pixels[i]);
}

// ---- Looking inside ----

enum { A, B, X, Y, U, S, DP, CC, D, PC };

static const bs_register registers[] = {
    [A] = {.name = "A", .bits = 8},
    [B] = {.name = "B", .bits = 8},
    [X] = {.name = "X", .bits = 16},
    [Y] = {.name = "Y", .bits = 16},
    [U] = {.name = "U", .bits = 16},
    [S] = {.name = "S", .bits = 16},
    [DP] = {.name = "DP", .bits = 8},
    [CC] = {.name = "CC", .bits = 8, .flags = "EFHINZVC"},
    [D] = {.name = "D", .bits = 16, .unlisted = true},
    [PC] = {.name = "PC", .bits = 16, .unlisted = true},
    {0},
};

static uint32_t get_register(const bs_machine *machine, int number) {
    const bs_m6809 *cpu = &console_of(machine)->cpu;
    switch (number) {
    case A: return cpu->a;
    case B: return cpu->b;
    case X: return cpu->x;
    case Y: return cpu->y;
    case U: return cpu->u;
    case S: return cpu->s;
    case DP: return cpu->dp;
    case CC: return cpu->cc;
    case D: return (uint32_t)cpu->a << 8 | cpu->b;
    default: return cpu->pc;
    }
}

static void set_register(bs_machine *machine, int number, uint32_t value) {
    bs_m6809 *cpu = &console_of(machine)->cpu;
    switch (number) {
    case A: cpu->a = (uint8_t)value; break;
    case B: cpu->b = (uint8_t)value; break;
    case X: cpu->x = (uint16_t)value; break;
    case Y: cpu->y = (uint16_t)value; break;
    case U: cpu->u = (uint16_t)value; break;
    case S: cpu->s = (uint16_t)value; break;
    case DP: cpu->dp = (uint8_t)value; break;
    case CC: cpu->cc = (uint8_t)value; break;
    case D:
        cpu->a = (uint8_t)(value >> 8);
        cpu->b = (uint8_t)value;
        break;
    default: cpu->pc = (uint16_t)value;
    }
}

static uint8_t peek(const bs_machine *machine, uint32_t address) {
    return bs_vectrex_peek(console_of(machine), (uint16_t)address);
}

static bool poke(bs_machine *machine, uint32_t address, uint8_t value) {
    bs_vectrex_console *console = console_of(machine);
    if (address < VECTREX_CARTRIDGE_BYTES)
        console->cartridge[address] = value;
    else if (address >= VECTREX_RAM && address < VECTREX_VIA)
        console->ram[address % VECTREX_RAM_BYTES] = value;
    else
        return false;
    return true;
}

// Below this the BIOS has its variables, which a cartridge finds set.
static bool starts_blank(const bs_machine *machine, uint32_t address) {
    enum { FIRST_FREE = 0xC880 };
    (void)machine;
    return address >= FIRST_FREE && address < VECTREX_RAM + VECTREX_RAM_BYTES;
}

static void leave_return(bs_machine *machine, uint32_t address) {
    (void)address;
    bs_push(machine, 2, bs_program_counter(machine));
}

static int disassemble(const bs_machine *machine, uint32_t address, bs_buffer *text) {
    uint8_t bytes[M6809_LONGEST];
    char instruction[M6809_TEXT_SIZE];
    for (uint32_t i = 0; i < sizeof bytes; i++)
        bytes[i] = peek(machine, address + i);
    int length = bs_m6809_disassemble(bytes, (uint16_t)address, instruction);
    bs_buffer_printf(text, "%s", instruction);
    return BS_MAX(length, 1);
}

static void transfer(bs_machine *machine, bs_snapshot *snapshot) {
    vectrex_machine *self = (vectrex_machine *)machine;
    bs_vectrex_console *console = self->console;
    BS_TRANSFER_MEMBERS(snapshot, self, in_cartridge, sound_level);
    BS_TRANSFER_MEMBERS(snapshot, &console->cpu, a, state);
    BS_TRANSFER_MEMBERS(snapshot, console, instruction, holds);
    BS_TRANSFER_MEMBERS(snapshot, console, ay, buttons);
    BS_TRANSFER_MEMBERS(snapshot, &console->beam, now, last);
    const bs_vectrex_profile *profile = self->checker.profile;
    BS_TRANSFER(snapshot, self->checker);
    self->checker.profile = profile;
    bs_transfer_phosphor(self->phosphor, snapshot);
}

// ---- Opening ----

static bool recognises(const bs_image *image) {
    return image->contents.size > 6 && memcmp(image->contents.data, "g GCE ", 6) == 0;
}

// After the copyright, the tune's address and the title's lines. 0 if the header is broken.
static size_t entry_point(const bs_buffer *rom) {
    enum { COPYRIGHT_END = 10, TITLES = 13, TITLE_PLACE = 4, END = 0x80 };
    size_t at = TITLES;
    if (rom->size <= at || rom->data[COPYRIGHT_END] != END)
        return 0;
    while (at < rom->size && rom->data[at]) {
        for (at += TITLE_PLACE; at < rom->size && rom->data[at] != END;)
            at++;
        at++;
    }
    return at + 1 < rom->size ? at + 1 : 0;
}

static bool load_bios(vectrex_machine *self, const char *path, bs_diagnostics *diagnostics) {
    bs_vectrex_console *console = self->console;
    if (!path) {
        // The BIOS sends interrupts to three-byte slots at the top of RAM.
        static const uint8_t vectors[] = {0xCB, 0xF2, 0xCB, 0xF2, 0xCB, 0xF5,
                                          0xCB, 0xF8, 0xCB, 0xFB, 0xCB, 0xFB};
        memcpy(&console->bios[VECTREX_FIRST_VECTOR - VECTREX_BIOS], vectors, sizeof vectors);
        return true;
    }
    bs_buffer rom = {0};
    bool good = bs_read_file(path, BS_MAX_IMAGE_BYTES, &rom, diagnostics) &&
                (rom.size == VECTREX_BIOS_BYTES || rom.size == VECTREX_BIOS_BYTES / 2 ||
                 bs_bad_input(diagnostics,
                              "%s: has %zu bytes, but a Vectrex BIOS has 8,192, or 4,096 "
                              "without its game.",
                              path, rom.size));
    if (good) {
        memcpy(console->bios + VECTREX_BIOS_BYTES - rom.size, rom.data, rom.size);
        console->cpu.pc = (uint16_t)(rom.data[rom.size - 2] << 8 | rom.data[rom.size - 1]);
        console->cpu.dp = 0;
        self->has_bios = true;
    }
    bs_buffer_free(&rom);
    return good;
}

static void close_cartridge(bs_machine *machine) {
    vectrex_machine *self = (vectrex_machine *)machine;
    free(self->console);
    free(self->phosphor);
}

static bool check_cartridge(const bs_image *image, bs_diagnostics *diagnostics) {
    if (image->contents.size > VECTREX_CARTRIDGE_BYTES)
        return bs_bad_input(diagnostics, "%s: has %zu bytes, but a cartridge without banks holds 32,768.",
                            image->path, image->contents.size);
    return entry_point(&image->contents) ||
           bs_bad_input(diagnostics,
                        "%s: the header is broken. It is \"g GCE \", a year, $80, a tune's address, title "
                        "lines that each end in $80, and then 0.",
                        image->path);
}

static bs_machine *open_cartridge(bs_image *image, bs_diagnostics *diagnostics) {
    const bs_settings *settings = image->settings;
    int ramp = VECTREX_USUAL_RAMP, lag = VECTREX_LAG, drift = 0, rules = VECTREX_STANDARD;
    if (!bs_setting_number(settings, "ramp", 0, VECTREX_LONGEST_RAMP, &ramp, diagnostics) ||
        !bs_setting_number(settings, "lag", 0, VECTREX_LONGEST_LAG, &lag, diagnostics) ||
        !bs_setting_number(settings, "drift", -10000, 10000, &drift, diagnostics) ||
        !bs_setting_choice(settings, "rules", VECTREX_PROFILE_NAMES "|none", &rules, diagnostics) ||
        !check_cartridge(image, diagnostics))
        return NULL;
    vectrex_machine *self = bs_alloc(1, sizeof *self);
    bs_vectrex_console *console = bs_vectrex_console_new();
    self->console = console;
    memcpy(console->cartridge, image->contents.data, image->contents.size);
    console->cpu.pc = (uint16_t)entry_point(&image->contents);
    if (!load_bios(self, bs_setting(settings, "bios"), diagnostics)) {
        close_cartridge(&self->machine);
        free(self);
        return NULL;
    }
    self->cartridge_bytes = image->contents.size;
    console->ramp = ramp;
    console->beam.lag = lag;
    console->beam.drift = drift / 100.0;
    bs_vectrex_connect_devices(self);
    if (rules < VECTREX_PROFILES)
        self->checker = bs_vectrex_checker_new(&bs_vectrex_profiles[rules], VECTREX_USUAL_RAMP);
    self->phosphor = bs_phosphor_new();
    self->machine.screen = bs_picture_new(VECTREX_SCREEN_WIDTH, VECTREX_SCREEN_HEIGHT);
    self->machine.meter = (bs_meter){.ticks_a_second = VECTREX_HERTZ,
                                     .refresh = VECTREX_FRAME_CYCLES,
                                     .work_a_tick = 1,
                                     .grace = GRACE_CYCLES};
    self->machine.seconds = (double)VECTREX_FRAME_CYCLES / VECTREX_HERTZ;
    return &self->machine;
}

static const bs_option options[] = {
    {"bios", "FILE", "start from this BIOS, for a cartridge that calls one"},
    {"rules", "NAME", "the beam rules to check: cautious, standard, fast or none (standard)"},
    {"ramp", "K", "this console's ramps last K cycles beyond their scale (2)"},
    {"lag", "CYCLES", "its beam moves this long after it is told; vecx has 0 (12)"},
    {"drift", "PERCENT", "its integrators drift; 100 is a typical console (0)"},
    {0},
};

const bs_machine_type bs_vectrex_machine = {
    .name = "vectrex",
    .images = "a Vectrex cartridge (.vec, beginning \"g GCE \")",
    .options = options,
    .unit = "cycles",
    .hertz = 50,
    .has_rules = true,
    .registers = registers,
    .stack_pointer = S,
    .word_bytes = 1,
    .program_counter = PC,
    .address_digits = 4,
    .big_endian = true,
    .trace_widths = {.time = 5, .place = 28, .instruction = 18},
    .recognises = recognises,
    .open = open_cartridge,
    .close = close_cartridge,
    .begin_frame = bs_vectrex_begin_frame,
    .run = bs_vectrex_run,
    .end_frame = bs_vectrex_end_frame,
    .clock = clock_ticks,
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
