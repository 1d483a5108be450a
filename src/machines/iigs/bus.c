#include "machines/iigs/bus.h"

#include "base/memory.h"

enum { FAST_TICKS = 5, SLOW_TICKS = 14, LONG_CYCLE = 64, REFRESH_PERIOD = 50 };

static __attribute__((noinline)) void slow_cycle(bs_iigs_bus *bus) {
    uint64_t into_line = bus->ticks % IIGS_LINE_TICKS, line = bus->ticks - into_line;
    uint64_t cycle = (into_line + SLOW_TICKS - 1) / SLOW_TICKS;
    if (cycle < LONG_CYCLE)
        bus->ticks = line + (cycle + 1) * SLOW_TICKS;
    else
        bus->ticks = line + IIGS_LINE_TICKS + (cycle == LONG_CYCLE ? 0 : SLOW_TICKS);
    while (bus->next_refresh <= bus->ticks)
        bus->next_refresh += REFRESH_PERIOD;
}

// An accelerator runs from its own memory, which needs no refresh.
static __attribute__((noinline)) void accelerated_cycle(bs_iigs_bus *bus) {
    bus->tick_fraction += bus->accelerated_cycle;
    bus->ticks += bus->tick_fraction / 256;
    bus->tick_fraction %= 256;
}

static inline void cycle(bs_iigs_bus *bus, bool slow) {
    bus->cycles++;
    if (slow || !(bus->speed & IIGS_SPEED_FAST)) {
        slow_cycle(bus);
        return;
    }
    if (bus->accelerated_cycle) {
        accelerated_cycle(bus);
        return;
    }
    bus->ticks += FAST_TICKS;
    if (bus->ticks >= bus->next_refresh) {
        bus->ticks += FAST_TICKS;
        bus->next_refresh += REFRESH_PERIOD;
    }
}

static bool within(uint32_t address, uint32_t first, uint32_t end) {
    return address >= first && address < end;
}

static bool is_slow_bank(uint32_t address) {
    return (address & 0xFE0000) == IIGS_SLOW_BANKS;
}

// `offset` is from the start of bank $E0.
static uint8_t *slow_memory(const bs_iigs_bus *bus, uint32_t offset) {
    enum { START = IIGS_BANK + IIGS_SCREEN, HALF = (IIGS_SCREEN_END - IIGS_SCREEN) / 2 };
    if (bus->interleaved && within(offset, START, START + 2 * HALF))
        offset = START + (offset - START) % HALF * 2 + (offset - START) / HALF;
    return &bus->slow[offset];
}

static bool is_device(const bs_iigs_bus *bus, uint32_t address) {
    if (address < 2 * IIGS_BANK || is_slow_bank(address))
        return (address & 0xFFFF) >= 0xC000;
    return address >= bus->fast_size;
}

// The state register can send most of bank $00 to bank $01, and so put the stack on the screen.
static uint32_t redirected(const bs_iigs_bus *bus, uint32_t address, uint8_t to_bank_1) {
    bool main_bank = address < IIGS_BANK || address >> 16 == IIGS_SLOW_BANKS >> 16;
    return main_bank && bus->state & to_bank_1 && within(address & 0xFFFF, 0x200, 0xC000)
               ? address | IIGS_BANK
               : address;
}

// A clear bit of the shadow register turns its range on.
static bool is_shadowed(const bs_iigs_bus *bus, uint32_t address) {
    if (address >= 2 * IIGS_BANK)
        return false;
    uint32_t offset = address & 0xFFFF;
    bool bank_1 = address >= IIGS_BANK;
    if (bank_1 && within(offset, IIGS_SCREEN, IIGS_SCREEN_END) && !(bus->shadow & IIGS_SHADOW_NO_SCREEN))
        return true;
    if (within(offset, 0x2000, 0x6000))
        return !(bus->shadow & (offset < 0x4000 ? 0x02 : 0x04)) && !(bank_1 && bus->shadow & 0x10);
    return within(offset, 0x400, 0x800) && !(bus->shadow & 0x01);
}

static __attribute__((nonnull)) uint8_t *own_register(bs_iigs_bus *bus, uint32_t address) {
    if (address >= 2 * IIGS_BANK && !is_slow_bank(address))
        return NULL;
    switch (address & 0xFFFF) {
    case IIGS_SHADOW_REGISTER: return &bus->shadow;
    case IIGS_SPEED_REGISTER: return &bus->speed;
    case IIGS_STATE_REGISTER: return &bus->state;
    default: return NULL;
    }
}

static __attribute__((noinline)) uint8_t read_anywhere(bs_iigs_bus *bus, uint32_t address) {
    if (is_device(bus, address)) {
        const uint8_t *own = own_register(bus, address);
        cycle(bus, !own);
        return own ? *own : bus->devices.read ? bus->devices.read(bus->devices.context, address) : 0;
    }
    address = redirected(bus, address, IIGS_STATE_READ_BANK_1);
    cycle(bus, address >= IIGS_SLOW_BANKS);
    return address >= IIGS_SLOW_BANKS ? *slow_memory(bus, address - IIGS_SLOW_BANKS) : bus->fast[address];
}

// Most cycles read plain fast RAM.
static uint8_t read_byte(void *context, uint32_t address) {
    bs_iigs_bus *bus = context;
    bool plain = address < 2 * IIGS_BANK ? address < 0xC000 && !(bus->state & IIGS_STATE_READ_BANK_1)
                                         : address < bus->fast_size;
    if (!plain)
        return read_anywhere(bus, address);
    cycle(bus, false);
    return bus->fast[address];
}

static void write_byte(void *context, uint32_t address, uint8_t value) {
    bs_iigs_bus *bus = context;
    address = redirected(bus, address, IIGS_STATE_WRITE_BANK_1);
    bool device = is_device(bus, address), shadowed = is_shadowed(bus, address);
    uint8_t *own = device ? own_register(bus, address) : NULL;
    cycle(bus,
          own ? (address & 0xFFFF) == IIGS_STATE_REGISTER : device || shadowed || address >= IIGS_SLOW_BANKS);
    if (bus->devices.watch)
        bus->devices.watch(bus->devices.context, address, value);
    if (own)
        *own = value;
    else if (!device)
        *bs_iigs_memory(bus, address) = value;
    else if (bus->devices.write)
        bus->devices.write(bus->devices.context, address, value);
    if (shadowed)
        *slow_memory(bus, address) = value;
}

static void idle(void *context) {
    cycle(context, false);
}

bs_iigs_bus *bs_iigs_bus_new(int fast_banks) {
    bs_iigs_bus *bus = bs_alloc(1, sizeof *bus);
    bus->fast_size = (uint32_t)fast_banks * IIGS_BANK;
    bus->fast = bs_alloc(bus->fast_size, 1);
    bus->slow = bs_alloc(2, IIGS_BANK);
    bus->shadow = 0x17;
    bus->speed = IIGS_SPEED_FAST;
    bus->cpu.bus = (bs_w65_bus){.read = read_byte, .write = write_byte, .idle = idle, .context = bus};
    bs_iigs_set_time(bus, 0);
    return bus;
}

void bs_iigs_bus_free(bs_iigs_bus *bus) {
    if (!bus)
        return;
    free(bus->fast);
    free(bus->slow);
    free(bus);
}

uint8_t *bs_iigs_memory(const bs_iigs_bus *bus, uint32_t address) {
    if (is_slow_bank(address))
        return slow_memory(bus, address - IIGS_SLOW_BANKS);
    return address < bus->fast_size ? &bus->fast[address] : NULL;
}

void bs_iigs_set_time(bs_iigs_bus *bus, uint64_t ticks) {
    bus->ticks = ticks;
    bus->next_refresh = (ticks / REFRESH_PERIOD + 1) * REFRESH_PERIOD;
}

bool bs_iigs_is_shadowed(const bs_iigs_bus *bus, uint32_t address) {
    return is_shadowed(bus, address);
}
