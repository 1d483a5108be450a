// A frame ends when the program restarts T2, as it does at the top of each picture. A program that does
// not use T2 has frames of 30,000 cycles.
#include "machines/describe.h"
#include "machines/vectrex/state.h"

#include <inttypes.h>

enum { SHORTEST_FRAME = VECTREX_FRAME_CYCLES / 3, LONGEST_FRAME = 4 * VECTREX_FRAME_CYCLES };
enum { RAM_AND_VIA = 0xD800, NULL_REACH = 0x100 };

// ---- What the console tells us ----

static void on_via(void *context, const bs_via_access *access) {
    enum { BITA = 0x85, BITB = 0xC5, ANY_MODE = 0xCF };
    vectrex_machine *self = context;
    const bs_m6809 *cpu = &self->console->cpu;
    if (self->checker.profile && self->in_cartridge)
        bs_vectrex_check(&self->checker, access);
    if (!access->is_read && (access->reg == VIA_T1_HIGH ||
                             (access->reg == VIA_ORB && !(self->console->via[VIA_ACR] & VIA_ACR_T1_RAMPS)))) {
        self->ramps[1] = self->ramps[0];
        self->ramps[0].cycle = access->cycle;
        self->ramps[0].instruction = self->machine.instructions;
    }
    self->restarted |= access->reg == VIA_T2_HIGH && !access->is_read;
    int opcode = bs_vectrex_peek(self->console, access->instruction) & ANY_MODE;
    self->polling = access->reg == VIA_IFR && !(access->value & VIA_FLAG_T2) &&
                    ((opcode == BITA && cpu->a == VIA_FLAG_T2) || (opcode == BITB && cpu->b == VIA_FLAG_T2));
}

static bool is_mark(uint16_t address) {
    int mark = address - VECTREX_MARKS;
    return (mark >= BS_MARK_WAIT && mark <= BS_MARK_LOADING) ||
           (mark > BS_MARK_REFRESHES && mark <= BS_MARK_REFRESHES + BS_MOST_REFRESHES);
}

static void on_write(void *context, uint16_t address) {
    vectrex_machine *self = context;
    bs_machine *machine = &self->machine;
    self->polling = false;
    if (is_mark(address))
        self->mark = address - VECTREX_MARKS;
    else if (address >= RAM_AND_VIA && address < VECTREX_BIOS)
        bs_fault(machine, "it writes to $%04X, where the RAM and the VIA both answer", address);
    else if (machine->meter.waiting) // work hidden in a wait would go uncounted
        bs_fault(machine, "it writes to $%04X while it says that it only waits", address);
    else if (address < NULL_REACH)
        bs_warn_here(machine, "it writes to $%04X, in the cartridge's ROM, as through a null pointer",
                     address);
    else if (address < VECTREX_CARTRIDGE_BYTES)
        bs_warn_here(machine, "it writes to $%04X, in the cartridge's ROM. RAM begins at $C800", address);
    else if (address < VECTREX_RAM || address >= VECTREX_BIOS)
        bs_warn_here(machine, "it writes to $%04X, where there is no RAM", address);
    bs_note_access(machine, address, 1, true);
}

static void on_rom_read(void *context, uint16_t address) {
    vectrex_machine *self = context;
    bs_calls *calls = &self->machine.calls;
    if (address >= VECTREX_FIRST_VECTOR || is_mark(address)) // CLR reads first
        return;
    if (calls->count && calls->at[calls->count - 1].to == address) // the call is not its own caller
        calls->count--;
    bs_fault(&self->machine,
             "it %s the BIOS at $%04X, and none is built in. Give yours with `blitsmith run CARTRIDGE "
             "--bios FILE`: the 8,192 bytes that MAME calls exec_rom.bin, and vecx rom.dat",
             address == self->console->instruction ? "calls" : "reads", address);
}

// The beam is followed only after it has moved, so a stroke is put down to the ramp that began before it.
static void on_trail(void *context, const bs_vectrex_trail *trail) {
    vectrex_machine *self = context;
    const bs_machine *machine = &self->machine;
    if (!trail->brightness)
        return;
    bs_phosphor_excite(self->phosphor, trail);
    if (machine->drawn && bs_trail_lights(trail, machine->watched_x, machine->watched_y))
        machine->drawn(machine->watchpoint_context,
                       self->ramps[self->ramps[0].cycle > trail->began].instruction);
}

static uint8_t read_watched(void *context, uint16_t address) {
    const bs_vectrex_console *console = context;
    vectrex_machine *self = console->context;
    if (address < console->instruction || address > console->cpu.pc) // or else it fetches the instruction
        bs_note_access(&self->machine, address, 1, false);
    return self->read_bus(context, address);
}

void bs_vectrex_connect_devices(vectrex_machine *self) {
    bs_vectrex_console *console = self->console;
    console->on_via = on_via;
    console->on_write = on_write;
    console->on_rom_read = self->has_bios ? NULL : on_rom_read;
    console->context = self;
    console->beam.follow = on_trail;
    console->beam.context = self;
    self->read_bus = console->cpu.read;
}

// ---- Sound ----

static uint64_t sample_due(uint64_t sample) {
    return sample * VECTREX_HERTZ / BS_SAMPLE_RATE;
}

static void add_sample(vectrex_machine *self) {
    uint64_t from = sample_due(self->samples), to = sample_due(self->samples + 1);
    self->samples++;
    double level = bs_ay_run(&self->console->ay, (int)(to / AY_TICK_CYCLES - from / AY_TICK_CYCLES)) +
                   self->console->holds[VECTREX_HOLD_SOUND] / 512.0;
    self->sound_level += (level - self->sound_level) / 256;
    *BS_APPEND(self->machine.sound) = (int16_t)((level - self->sound_level) * 21000);
}

// ---- Running ----

// `call` holds where the instruction was, and the stack pointer before it.
static void follow_calls(vectrex_machine *self, bs_call call) {
    enum {
        LBSR = 0x17,
        PULS = 0x35,
        RTS = 0x39,
        RTI = 0x3B,
        BSR = 0x8D,
        JSR_DIRECT = 0x9D,
        JSR_INDEXED = 0xAD,
        JSR = 0xBD,
        PC_BIT = 0x80
    };
    bs_machine *machine = &self->machine;
    const bs_m6809 *cpu = &self->console->cpu;
    uint8_t opcode = bs_vectrex_peek(self->console, (uint16_t)call.from);
    call.to = cpu->pc;
    if (call.is_interrupt) {
        call.returns_to = call.from;
        bs_note_call(&machine->calls, call);
    } else if (opcode == LBSR || opcode == BSR || opcode == JSR_DIRECT || opcode == JSR_INDEXED ||
               opcode == JSR) {
        call.returns_to = bs_peek(machine, cpu->s, 2);
        bs_note_call(&machine->calls, call);
    } else if (opcode == RTS || opcode == RTI ||
               (opcode == PULS && bs_peek(machine, call.from + 1, 1) & PC_BIT)) {
        bs_note_return(&machine->calls, cpu->pc, cpu->s);
    }
}

static bool is_interrupted(const bs_m6809 *cpu) {
    return cpu->irq && !(cpu->cc & M6809_NO_IRQ) && cpu->state != M6809_IN_SYNC;
}

// RAM is blank at power-on, and no program begins with four zeros.
static void check_destination(vectrex_machine *self, uint16_t from) {
    bs_machine *machine = &self->machine;
    uint16_t to = self->console->cpu.pc;
    if (to >= VECTREX_BIOS || (to >= VECTREX_RAM && bs_peek(machine, to, 4)))
        return;
    if ((uint16_t)(to - from) <= M6809_LONGEST)
        bs_fault(machine, "it runs past the end of the program. Does a jump or an RTS belong there?");
    else
        bs_fault_in_jump(machine, to, "where nothing was loaded");
}

// An instruction, the entry to an interrupt, or a cycle of waiting for one.
static void step(vectrex_machine *self) {
    bs_machine *machine = &self->machine;
    const bs_m6809 *cpu = &self->console->cpu;
    uint64_t before = cpu->cycles;
    bs_call call = {.from = cpu->pc, .stack = cpu->s, .is_interrupt = is_interrupted(cpu)};
    bool resting = cpu->state != M6809_RUNNING || machine->meter.waiting;
    self->in_cartridge |= cpu->pc < VECTREX_CARTRIDGE_BYTES;
    if (cpu->pc < VECTREX_BIOS || self->has_bios) // a fault in a BIOS that is not there is its caller's
        machine->instruction = cpu->pc;
    self->restarted = false;
    if (!bs_vectrex_step(self->console))
        bs_fault(machine, "it meets an undefined instruction");
    if (cpu->s != call.stack || call.is_interrupt)
        follow_calls(self, call);
    if (cpu->pc >= self->cartridge_bytes && cpu->state == M6809_RUNNING)
        check_destination(self, (uint16_t)call.from);
    if (!resting && (machine->meter.marked || !self->polling))
        bs_meter_work(machine, call.from, cpu->cycles - before);
    if (self->mark)
        bs_meter_mark(machine, self->mark);
    self->mark = 0;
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

void bs_vectrex_begin_frame(bs_machine *machine, const bs_input *input) {
    vectrex_machine *self = (vectrex_machine *)machine;
    bs_vectrex_take_input(self->console, input);
    self->frame_ends = false;
}

bool bs_vectrex_run(bs_machine *machine, uint64_t until) {
    vectrex_machine *self = (vectrex_machine *)machine;
    bs_m6809 *cpu = &self->console->cpu;
    cpu->read = machine->watchpoint ? read_watched : self->read_bus;
    uint64_t next_sample = sample_due(self->samples + 1), lasted;
    do {
        bs_vectrex_sense_interrupt(self->console);
        if (cpu->state == M6809_RUNNING && !is_interrupted(cpu)) {
            if (machine->instructions >= until)
                return true;
            machine->instructions++;
        }
        step(self);
        for (; next_sample <= cpu->cycles; next_sample = sample_due(self->samples + 1))
            add_sample(self);
        lasted = cpu->cycles - machine->frame_began;
        self->paced |= self->restarted;
        // The end of loading may be short. Run on, it would give two passes one line of a replay.
        self->frame_ends = self->restarted &&
                           (lasted >= SHORTEST_FRAME || (machine->loading && machine->meter.began_in_frame));
    } while (!self->frame_ends && !bs_has_faulted(machine) &&
             lasted < (self->paced ? LONGEST_FRAME : VECTREX_FRAME_CYCLES));
    return false;
}

static void tell_of_breaches(vectrex_machine *self) {
    bs_machine *machine = &self->machine;
    machine->statistics.rule_violations = self->checker.broken;
    for (bs_vectrex_rule rule = 0; rule < VECTREX_RULES; rule++) {
        if (!self->checker.breaches[rule].count || self->told[rule])
            continue;
        self->told[rule] = true;
        bs_buffer place = {0};
        bs_add_place(machine, self->checker.breaches[rule].address, &place);
        char *what = bs_vectrex_describe_breach(&self->checker, rule);
        bs_warn(machine->diagnostics, "%s: %s in frame %" PRIu64 " breaks %s.", machine->path,
                bs_buffer_text(&place), machine->statistics.frames, what);
        bs_buffer_free(&place);
        free(what);
    }
}

void bs_vectrex_end_frame(bs_machine *machine) {
    vectrex_machine *self = (vectrex_machine *)machine;
    uint64_t now = self->console->cpu.cycles;
    self->paced = self->frame_ends;
    if (self->frame_ends)
        bs_meter_wait(machine);
    bs_vectrex_settle(self->console);
    bs_phosphor_show(self->phosphor, &machine->screen);
    machine->seconds = (double)(now - machine->frame_began) / VECTREX_HERTZ;
    tell_of_breaches(self);
}
