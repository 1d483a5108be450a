#include "machines/vectrex/console.h"

#include "base/memory.h"

enum { AY_BUS = 0x18, AY_READS = 0x08, AY_WRITES = 0x10, AY_CHOOSES = 0x18, COMPARATOR = 0x20 };
enum { TIMER_DELAY = 3 }; // beyond the count, from the write until the flag rises, as in MAME

// ---- What the VIA's pins drive ----

static uint8_t port_a(const bs_vectrex_console *console) {
    const uint8_t *via = console->via;
    uint8_t outside = 0xFF;
    if ((via[VIA_ORB] & AY_BUS) == AY_READS)
        outside = console->ay.chosen == AY_BUTTONS ? (uint8_t)~console->buttons
                                                   : console->ay.registers[console->ay.chosen];
    return (uint8_t)((via[VIA_ORA] & via[VIA_DDRA]) | (outside & ~via[VIA_DDRA]));
}

static bool is_ramping(const bs_vectrex_console *console) {
    const uint8_t *via = console->via;
    return via[VIA_ACR] & VIA_ACR_T1_RAMPS ? console->timer_ramps
                                           : via[VIA_DDRB] & ~via[VIA_ORB] & VECTREX_RAMP_OFF;
}

static uint8_t port_b(const bs_vectrex_console *console) {
    const uint8_t *via = console->via;
    bool above = console->pots[via[VIA_ORB] >> 1 & 3] > (int8_t)port_a(console);
    int pins = (via[VIA_ORB] & via[VIA_DDRB]) | (above ? COMPARATOR & ~via[VIA_DDRB] : 0);
    return (uint8_t)((pins & ~VECTREX_RAMP_OFF) | (is_ramping(console) ? 0 : VECTREX_RAMP_OFF));
}

static void drive(bs_vectrex_console *console, uint64_t time) {
    const uint8_t *via = console->via;
    int *holds = console->holds, dac = (port_a(console) ^ 0x80) - 0x80;
    if (!(via[VIA_ORB] & VECTREX_MUX_CLOSED))
        holds[via[VIA_ORB] >> 1 & 3] = dac;
    bool lit = via[VIA_ACR] & VIA_ACR_SHIFTS_OUT ? console->shifted_out : VECTREX_LIGHTS(via[VIA_PCR]);
    int reference = holds[VECTREX_HOLD_REFERENCE];
    bs_vectrex_drive_beam(&console->beam, time,
                          (bs_vectrex_drive){dac - reference, holds[VECTREX_HOLD_Y] - reference,
                                             is_ramping(console), VECTREX_ZEROES(via[VIA_PCR])},
                          lit ? BS_MAX(holds[VECTREX_HOLD_BRIGHTNESS], 0) : 0);
}

// ---- Timers and the shift register ----

static void shift(bs_vectrex_console *console) {
    uint8_t *bits = &console->via[VIA_SHIFT];
    console->shifted_out = *bits >> 7;
    *bits = (uint8_t)(*bits << 1 | *bits >> 7);
    drive(console, console->next_shift);
    console->next_shift = --console->shifts_left ? console->next_shift + 2 : 0;
    if (!console->shifts_left)
        console->via[VIA_IFR] |= VIA_FLAG_SHIFT;
}

static void start_shift(bs_vectrex_console *console) {
    console->via[VIA_IFR] &= (uint8_t)~VIA_FLAG_SHIFT;
    if (console->via[VIA_ACR] & VIA_ACR_SHIFTS_OUT) {
        console->shifts_left = 8;
        console->next_shift = console->cpu.cycles + 2;
    }
}

static void start_timer(bs_via_timer *timer, uint64_t time) {
    timer->count = timer->latch;
    timer->loaded = time;
    timer->due = time + timer->count + TIMER_DELAY;
}

static uint16_t timer_now(const bs_via_timer *timer, uint64_t time) {
    return (uint16_t)(timer->count - (time - timer->loaded) + 1);
}

static bool has_come(uint64_t time, uint64_t now) {
    return time && time <= now;
}

static void raise_flags(bs_vectrex_console *console, uint64_t now) {
    while (has_come(console->t1.due, now)) {
        console->via[VIA_IFR] |= VIA_FLAG_T1;
        if (console->via[VIA_ACR] & VIA_ACR_T1_REPEATS)
            start_timer(&console->t1, console->t1.due - 1);
        else
            console->t1.due = 0;
    }
    if (has_come(console->t2.due, now)) {
        console->via[VIA_IFR] |= VIA_FLAG_T2;
        console->t2.due = 0;
    }
}

static void catch_up(bs_vectrex_console *console) {
    uint64_t now = console->cpu.cycles;
    if (has_come(console->ramp_ends, now)) {
        while (has_come(console->next_shift, console->ramp_ends))
            shift(console);
        console->timer_ramps = false;
        drive(console, console->ramp_ends);
        console->ramp_ends = 0;
    }
    while (has_come(console->next_shift, now))
        shift(console);
    raise_flags(console, now - (now > 0)); // an access does not see a flag that rises during its own cycle
}

// ---- Registers ----

static uint8_t read_via(bs_vectrex_console *console, int reg) {
    uint8_t *via = console->via;
    uint64_t now = console->cpu.cycles;
    switch (reg) {
    case VIA_ORB: return port_b(console);
    case VIA_ORA:
    case VIA_ORA_QUIET: return port_a(console);
    case VIA_T1_LOW: via[VIA_IFR] &= (uint8_t)~VIA_FLAG_T1; return (uint8_t)timer_now(&console->t1, now);
    case VIA_T1_HIGH: return (uint8_t)(timer_now(&console->t1, now) >> 8);
    case VIA_T1_LOW_LATCH: return (uint8_t)console->t1.latch;
    case VIA_T1_HIGH_LATCH: return (uint8_t)(console->t1.latch >> 8);
    case VIA_T2_LOW: via[VIA_IFR] &= (uint8_t)~VIA_FLAG_T2; return (uint8_t)timer_now(&console->t2, now);
    case VIA_T2_HIGH: return (uint8_t)(timer_now(&console->t2, now) >> 8);
    case VIA_SHIFT: start_shift(console); return via[VIA_SHIFT];
    case VIA_IFR: return via[VIA_IFR] | (via[VIA_IFR] & via[VIA_IER] ? VIA_FLAG_ANY : 0);
    case VIA_IER: return via[VIA_IER] | VIA_FLAG_ANY;
    default: return via[reg];
    }
}

static void set_half(uint16_t *latch, bool high, uint8_t value) {
    *latch = (uint16_t)(high ? (*latch & 0xFF) | value << 8 : (*latch & 0xFF00) | value);
}

static void write_via(bs_vectrex_console *console, int reg, uint8_t value) {
    uint8_t *via = console->via;
    uint64_t now = console->cpu.cycles;
    switch (reg) {
    case VIA_T1_LOW:
    case VIA_T1_LOW_LATCH: set_half(&console->t1.latch, false, value); return;
    case VIA_T1_HIGH_LATCH:
        set_half(&console->t1.latch, true, value);
        via[VIA_IFR] &= (uint8_t)~VIA_FLAG_T1;
        return;
    case VIA_T1_HIGH:
        set_half(&console->t1.latch, true, value);
        start_timer(&console->t1, now);
        via[VIA_IFR] &= (uint8_t)~VIA_FLAG_T1;
        console->timer_ramps = true;
        console->ramp_ends = now + console->t1.latch + (uint64_t)console->ramp;
        break;
    case VIA_T2_LOW: set_half(&console->t2.latch, false, value); return;
    case VIA_T2_HIGH:
        set_half(&console->t2.latch, true, value);
        start_timer(&console->t2, now);
        via[VIA_IFR] &= (uint8_t)~VIA_FLAG_T2;
        return;
    case VIA_SHIFT:
        via[reg] = value;
        start_shift(console);
        return;
    case VIA_IFR: via[reg] &= (uint8_t)~value; return;
    case VIA_IER: via[reg] = (value & VIA_FLAG_ANY ? via[reg] | value : via[reg] & ~value) & 0x7F; return;
    case VIA_ORA_QUIET: via[VIA_ORA] = value; break;
    default: via[reg] = value;
    }
    if ((via[VIA_ORB] & AY_BUS) == AY_CHOOSES)
        console->ay.chosen = port_a(console) & 15;
    else if ((via[VIA_ORB] & AY_BUS) == AY_WRITES)
        bs_ay_write(&console->ay, port_a(console));
    drive(console, now);
}

// ---- The bus ----

// From $D800 the RAM and the VIA both answer.
static bool is_ram(uint16_t address) {
    return (address & 0xE800) == VECTREX_RAM;
}

static bool is_via(uint16_t address) {
    return (address & 0xF000) == VECTREX_VIA;
}

uint8_t bs_vectrex_peek(const bs_vectrex_console *console, uint16_t address) {
    return address < VECTREX_CARTRIDGE_BYTES ? console->cartridge[address]
           : address >= VECTREX_BIOS         ? console->bios[address - VECTREX_BIOS]
           : is_ram(address)                 ? console->ram[address % VECTREX_RAM_BYTES]
                                             : 0xFF;
}

void bs_vectrex_disassemble(const bs_vectrex_console *console, uint16_t address, char text[M6809_TEXT_SIZE]) {
    uint8_t bytes[M6809_LONGEST];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = bs_vectrex_peek(console, (uint16_t)(address + i));
    bs_m6809_disassemble(bytes, address, text);
}

static void announce(const bs_vectrex_console *console, uint16_t address, uint8_t value, bool is_read) {
    if (console->on_via)
        console->on_via(console->context, &(bs_via_access){console->cpu.cycles, console->instruction,
                                                           address % VIA_REGISTERS, value, is_read});
}

static uint8_t read_bus(void *context, uint16_t address) {
    bs_vectrex_console *console = context;
    if (address >= VECTREX_BIOS && console->on_rom_read)
        console->on_rom_read(console->context, address);
    if (!is_via(address))
        return bs_vectrex_peek(console, address);
    catch_up(console);
    uint8_t value = read_via(console, address % VIA_REGISTERS);
    announce(console, address, value, true);
    return value;
}

static void write_bus(void *context, uint16_t address, uint8_t value) {
    bs_vectrex_console *console = context;
    if (console->on_write)
        console->on_write(console->context, address);
    if (is_ram(address))
        console->ram[address % VECTREX_RAM_BYTES] = value;
    if (is_via(address)) {
        catch_up(console);
        write_via(console, address % VIA_REGISTERS, value);
        announce(console, address, value, false);
    }
}

bs_vectrex_console *bs_vectrex_console_new(void) {
    bs_vectrex_console *console = bs_alloc(1, sizeof *console);
    console->cpu = (bs_m6809){.s = VECTREX_STACK,
                              .dp = VECTREX_VIA >> 8,
                              .cc = M6809_NO_IRQ | M6809_NO_FIRQ,
                              .read = read_bus,
                              .write = write_bus,
                              .context = console};
    console->ramp = VECTREX_USUAL_RAMP;
    console->via[VIA_ORB] = VECTREX_MUX_CLOSED;
    console->via[VIA_DDRA] = 0xFF;
    console->via[VIA_DDRB] = 0x9F;
    console->via[VIA_ACR] = 0x98;
    console->via[VIA_PCR] = VECTREX_PCR_ZERO;
    console->t2.latch = VECTREX_FRAME_CYCLES;
    start_timer(&console->t2, 0);
    console->beam.lag = VECTREX_LAG;
    console->beam.drive.zeroing = true;
    return console;
}

void bs_vectrex_sense_interrupt(bs_vectrex_console *console) {
    if (console->via[VIA_IER]) {
        catch_up(console);
        raise_flags(console, console->cpu.cycles);
    }
    console->cpu.irq = console->via[VIA_IFR] & console->via[VIA_IER];
}

bool bs_vectrex_step(bs_vectrex_console *console) {
    bs_vectrex_sense_interrupt(console);
    console->instruction = console->cpu.pc;
    return bs_m6809_step(&console->cpu);
}

void bs_vectrex_settle(bs_vectrex_console *console) {
    catch_up(console);
    bs_vectrex_move_beam(&console->beam, console->cpu.cycles);
}
