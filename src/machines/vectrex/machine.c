// A frame ends when the program restarts T2, as it does at the top of each picture. A program that does
// not use T2 has frames of 30,000 cycles.
#include "machines/vectrex/machine.h"

#include "base/file.h"
#include "machines/vectrex/phosphor.h"
#include "machines/vectrex/rules.h"

#include <stdio.h>

enum { SHORTEST_FRAME = VECTREX_FRAME_CYCLES / 3, LONGEST_FRAME = 4 * VECTREX_FRAME_CYCLES };
enum { LATE_CYCLES = VECTREX_FRAME_CYCLES + 64 }; // a plain polling loop comes round a little after T2
enum { RAM_AND_VIA = 0xD800, FIRST_VECTOR = 0xFFF2 };

typedef struct {
    bs_machine machine;
    bs_vectrex_console *console;
    bs_phosphor *phosphor;
    bs_vectrex_checker checker; // with no profile, nothing is checked
    bool told[VECTREX_RULES];
    char *path, *fault;
    bool has_bios, in_cartridge;
    uint16_t caller; // the last instruction run outside the BIOS

    uint64_t frame_began, samples;
    double sound_level; // its slow mean, which the amplifier does not pass
    bool paced, restarted;

    uint64_t pass_began, work;
    uint16_t mark; // written by the instruction being run
    bool marked, in_pass, waiting, polling, loading, began_in_frame;
} vectrex;

static void BS_PRINTF(2, 3) fault(vectrex *self, const char *format, ...) {
    if (self->fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    self->fault = bs_vformat(format, arguments);
    va_end(arguments);
}

// ---- What the console tells us ----

static void on_via(void *context, const bs_via_access *access) {
    enum { BITA = 0x85, BITB = 0xC5, ANY_MODE = 0xCF };
    vectrex *self = context;
    const bs_m6809 *cpu = &self->console->cpu;
    if (self->checker.profile && self->in_cartridge)
        bs_vectrex_check(&self->checker, access);
    self->restarted |= access->reg == VIA_T2_HIGH && !access->is_read;
    int opcode = bs_vectrex_peek(self->console, access->instruction) & ANY_MODE;
    self->polling = access->reg == VIA_IFR && !(access->value & VIA_FLAG_T2) &&
                    ((opcode == BITA && cpu->a == VIA_FLAG_T2) || (opcode == BITB && cpu->b == VIA_FLAG_T2));
}

static void on_write(void *context, uint16_t address) {
    vectrex *self = context;
    self->polling = false;
    if (address >= VECTREX_MARK_WAIT && address <= VECTREX_MARK_LOADING)
        self->mark = address;
    else if (address >= RAM_AND_VIA && address < VECTREX_BIOS)
        fault(self, "it writes to $%04X, where the RAM and the VIA both answer", address);
    else if (self->waiting) // work hidden in a wait would go uncounted
        fault(self, "it writes to $%04X while it says that it only waits", address);
}

static void on_rom_read(void *context, uint16_t address) {
    vectrex *self = context;
    bool is_mark = address >= VECTREX_MARK_WAIT && address <= VECTREX_MARK_LOADING; // CLR reads first
    if (address < FIRST_VECTOR && !is_mark)
        fault(
            self,
            "it %s the BIOS at $%04X, and none is built in. Give yours with `blitsmith run CARTRIDGE --bios "
            "FILE`: the 8,192 bytes that MAME calls exec_rom.bin, and vecx rom.dat",
            address == self->console->instruction ? "calls" : "reads", address);
}

static void on_trail(void *context, const bs_vectrex_trail *trail) {
    if (trail->brightness)
        bs_phosphor_excite(((vectrex *)context)->phosphor, trail);
}

// ---- The game's loop ----

static void begin_pass(vectrex *self) {
    uint64_t now = self->console->cpu.cycles;
    if (self->loading)
        self->machine.statistics.loading_frames++;
    else if (self->in_pass)
        bs_count_pass(&self->machine.statistics, (double)self->work, now - self->pass_began > LATE_CYCLES);
    self->in_pass = self->began_in_frame = true;
    self->loading = false;
    self->pass_began = now;
    self->work = 0;
}

static void take_mark(vectrex *self) {
    self->in_pass &= self->marked;
    self->marked = true;
    self->waiting = self->mark == VECTREX_MARK_WAIT;
    self->loading |= self->mark == VECTREX_MARK_LOADING;
    if (self->mark == VECTREX_MARK_PASS)
        begin_pass(self);
    self->mark = 0;
}

// ---- Running ----

static uint8_t peek(const bs_machine *machine, uint32_t address) {
    return bs_vectrex_peek(((const vectrex *)machine)->console, (uint16_t)address);
}

static void describe_registers(const bs_m6809 *cpu, char *text, size_t size) {
    snprintf(text, size, "A=%02X B=%02X X=%04X Y=%04X U=%04X S=%04X DP=%02X CC=%02X", cpu->a, cpu->b, cpu->x,
             cpu->y, cpu->u, cpu->s, cpu->dp, cpu->cc);
}

static void trace(const vectrex *self) {
    const bs_m6809 *cpu = &self->console->cpu;
    char place[BS_PLACE_SIZE], instruction[M6809_TEXT_SIZE], registers[64], line[220];
    bs_vectrex_disassemble(self->console, cpu->pc, instruction);
    describe_registers(cpu, registers, sizeof registers);
    snprintf(line, sizeof line, "%5d %04X %-28s %-18s %s", (int)(cpu->cycles - self->frame_began), cpu->pc,
             bs_name_place(&self->machine.symbols, cpu->pc, place), instruction, registers);
    self->machine.trace(self->machine.trace_context, line);
}

static void step(vectrex *self) {
    bs_machine *machine = &self->machine;
    const bs_m6809 *cpu = &self->console->cpu;
    uint64_t before = cpu->cycles;
    uint16_t address = cpu->pc;
    bool asleep = cpu->state != M6809_RUNNING, was_waiting = self->waiting;
    self->in_cartridge |= address < VECTREX_CARTRIDGE_BYTES;
    if (address < VECTREX_BIOS || self->has_bios)
        self->caller = address;
    if (machine->trace && !asleep)
        trace(self);
    if (!bs_vectrex_step(self->console))
        fault(self, "it meets an undefined instruction");
    if (!asleep && !was_waiting && (self->marked || !self->polling)) {
        self->work += cpu->cycles - before;
        if (machine->spend)
            machine->spend(machine->spend_context, address, (double)(cpu->cycles - before));
    }
    if (self->mark)
        take_mark(self);
}

static uint64_t sample_due(uint64_t sample) {
    return sample * VECTREX_HERTZ / BS_SAMPLE_RATE;
}

static void add_sample(vectrex *self) {
    uint64_t from = sample_due(self->samples), to = sample_due(++self->samples);
    double level = bs_ay_run(&self->console->ay, (int)(to / AY_TICK_CYCLES - from / AY_TICK_CYCLES)) +
                   self->console->holds[VECTREX_HOLD_SOUND] / 512.0;
    self->sound_level += (level - self->sound_level) / 256;
    *BS_APPEND(self->machine.sound) = (int16_t)((level - self->sound_level) * 21000);
}

void bs_vectrex_take_input(bs_vectrex_console *console, const bs_input *input) {
    static const int buttons[][3] = {
        {'a', '1', BS_PAD_X}, {'s', '2', BS_PAD_Y}, {'d', '3', BS_PAD_B}, {'f', '4', BS_PAD_A}};
    const bool *held = input->held;
    console->pots[0] =
        127 * ((held[BS_KEY_RIGHT] || held[BS_PAD_RIGHT]) - (held[BS_KEY_LEFT] || held[BS_PAD_LEFT]));
    console->pots[1] =
        127 * ((held[BS_KEY_UP] || held[BS_PAD_UP]) - (held[BS_KEY_DOWN] || held[BS_PAD_DOWN]));
    console->buttons = (uint8_t)((held[BS_KEY_RETURN] || held[BS_PAD_START]) | held[' '] << 3);
    for (int i = 0; i < 4; i++)
        console->buttons |=
            (uint8_t)((held[buttons[i][0]] || held[buttons[i][1]] || held[buttons[i][2]]) << i);
}

// Newly allocated: an address with its symbol.
static char *name_address(const vectrex *self, uint16_t address) {
    char place[BS_PLACE_SIZE];
    bs_name_place(&self->machine.symbols, address, place);
    return bs_format("$%04X%s%s%s in frame %llu", address, *place ? " (" : "", place, *place ? ")" : "",
                     (unsigned long long)self->machine.statistics.frames);
}

static void tell_of_breaches(vectrex *self, bs_diagnostics *diagnostics) {
    self->machine.statistics.rule_violations = self->checker.broken;
    for (bs_vectrex_rule rule = 0; rule < VECTREX_RULES; rule++) {
        if (!self->checker.breaches[rule].count || self->told[rule])
            continue;
        self->told[rule] = true;
        char *where = name_address(self, self->checker.breaches[rule].address),
             *what = bs_vectrex_describe_breach(&self->checker, rule);
        bs_warn(diagnostics, "%s: %s breaks %s.", self->path, where, what);
        free(where);
        free(what);
    }
}

static bool run_frame(bs_machine *machine, const bs_input *input, bs_diagnostics *diagnostics) {
    vectrex *self = (vectrex *)machine;
    const bs_m6809 *cpu = &self->console->cpu;
    bs_vectrex_take_input(self->console, input);
    self->frame_began = cpu->cycles;
    bool ends = false;
    uint64_t next_sample = sample_due(self->samples + 1);
    for (uint64_t lasted = 0;
         !ends && !self->fault && lasted < (self->paced ? LONGEST_FRAME : VECTREX_FRAME_CYCLES);) {
        self->restarted = false;
        step(self);
        lasted = cpu->cycles - self->frame_began;
        self->paced |= self->restarted;
        // The end of loading may be short. Run on, it would give two passes one line of a replay.
        ends = self->restarted && (lasted >= SHORTEST_FRAME || (machine->loading && self->began_in_frame));
        for (; next_sample <= cpu->cycles; next_sample = sample_due(self->samples + 1))
            add_sample(self);
    }
    self->paced = ends;
    bs_vectrex_settle(self->console);
    bs_phosphor_show(self->phosphor, &machine->screen);
    machine->seconds = (double)(cpu->cycles - self->frame_began) / VECTREX_HERTZ;
    machine->loading = self->loading && !self->began_in_frame;
    self->began_in_frame = false;
    if (!self->marked)
        begin_pass(self);
    tell_of_breaches(self, diagnostics);
    if (!self->fault)
        return true;
    char registers[64], *where = name_address(self, self->caller);
    describe_registers(cpu, registers, sizeof registers);
    bs_report(diagnostics, BS_BAD_INPUT, "%s: stopped at %s: %s. %s", self->path, where, self->fault,
              registers);
    free(where);
    return false;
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

static bool load_bios(vectrex *self, const char *path, bs_diagnostics *diagnostics) {
    bs_vectrex_console *console = self->console;
    if (!path) {
        // The BIOS sends interrupts to three-byte slots at the top of RAM.
        static const uint8_t vectors[] = {0xCB, 0xF2, 0xCB, 0xF2, 0xCB, 0xF5,
                                          0xCB, 0xF8, 0xCB, 0xFB, 0xCB, 0xFB};
        memcpy(&console->bios[FIRST_VECTOR - VECTREX_BIOS], vectors, sizeof vectors);
        console->on_rom_read = on_rom_read;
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
    vectrex *self = (vectrex *)machine;
    free(self->console);
    free(self->phosphor);
    free(self->path);
    free(self->fault);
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
    vectrex *self = bs_alloc(1, sizeof *self);
    bs_vectrex_console *console = self->console = bs_vectrex_console_new();
    memcpy(console->cartridge, image->contents.data, image->contents.size);
    console->cpu.pc = (uint16_t)entry_point(&image->contents);
    if (!load_bios(self, bs_setting(settings, "bios"), diagnostics)) {
        close_cartridge(&self->machine);
        free(self);
        return NULL;
    }
    console->ramp = ramp;
    console->on_via = on_via;
    console->on_write = on_write;
    console->context = self;
    console->beam.lag = lag;
    console->beam.drift = drift / 100.0;
    console->beam.follow = on_trail;
    console->beam.context = self;
    if (rules < VECTREX_PROFILES)
        self->checker = bs_vectrex_checker_new(&bs_vectrex_profiles[rules], VECTREX_USUAL_RAMP);
    self->phosphor = bs_phosphor_new();
    self->path = bs_format("%s", image->path);
    self->machine.screen = bs_picture_new(VECTREX_SCREEN_WIDTH, VECTREX_SCREEN_HEIGHT);
    self->machine.budget = VECTREX_FRAME_CYCLES;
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
    .has_rules = true,
    .recognises = recognises,
    .open = open_cartridge,
    .run_frame = run_frame,
    .peek = peek,
    .close = close_cartridge,
};
