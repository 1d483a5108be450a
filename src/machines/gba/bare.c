#include "machines/gba/bare.h"

#include "base/memory.h"

// For DMA's third word. No other setting is modelled.
#define DMA_ENABLED 0x80000000u
enum { DMA_COUNT = 0xFFFF, DMA_FIXED_SOURCE = 1 << 24, DMA_WORDS = 1 << 26 };

enum { PREFETCH_HALFWORDS = 8 };

static void fail(gba_bare *bare, const char *fault) {
    if (!bare->fault)
        bare->fault = fault;
}

// ---- Memory ----

uint8_t *bs_gba_bare_memory(gba_bare *bare, uint32_t address) {
    if (address - GBA_VRAM < GBA_VRAM_BYTES)
        return &bare->vram[address - GBA_VRAM];
    if (address - GBA_IWRAM < GBA_IWRAM_BYTES)
        return &bare->iwram[address - GBA_IWRAM];
    return address - GBA_EWRAM < GBA_EWRAM_BYTES ? &bare->ewram[address - GBA_EWRAM] : NULL;
}

// NULL where there is nothing.
static const uint8_t *readable(gba_bare *bare, uint32_t address, int size) {
    uint32_t offset = address - bare->rom_address;
    if (offset < bare->rom_bytes && offset + (uint32_t)size <= bare->rom_bytes)
        return bare->rom + offset;
    return bs_gba_bare_memory(bare, address);
}

static uint32_t value_of(const uint8_t *bytes, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

static uint32_t read_memory(void *context, uint32_t address, int size) {
    const uint8_t *bytes = readable(context, address, size);
    if (!bytes)
        fail(context, "it reads where there is no memory");
    return bytes ? value_of(bytes, size) : 0;
}

static void write_memory(void *context, uint32_t address, int size, uint32_t value) {
    gba_bare *bare = context;
    uint8_t *bytes = bs_gba_bare_memory(bare, address);
    if (bytes) {
        for (int i = 0; i < size; i++)
            bytes[i] = (uint8_t)(value >> 8 * i);
    } else if (address - GBA_DMA3 < sizeof bare->dma && size == 4) {
        bare->dma[(address - GBA_DMA3) / 4] = value;
        bare->dma_is_due |= address == GBA_DMA3 + 8 && value & DMA_ENABLED;
    } else {
        fail(bare, "it writes where there is no memory");
    }
    if (bare->stored)
        bare->stored(bare->context, address, size);
}

void bs_gba_bare_open(gba_bare *bare, const uint8_t *rom, size_t size, uint32_t address) {
    bare->cpu = (bs_arm7){.read = read_memory, .write = write_memory, .context = bare};
    bare->rom = rom;
    bare->rom_address = address;
    bare->rom_bytes = (uint32_t)size;
}

void bs_gba_bare_jump(gba_bare *bare, uint32_t address) {
    bare->cpu.r[ARM7_PC] = address;
    bare->cpu.thumb = false;
    bare->prefetched = 0;
}

// ---- Time ----

static bool is_in_rom(uint32_t address) {
    return address >= GBA_ROM;
}

// Of one access, from GBATEK's memory map. Only IWRAM and the registers have a bus of 32 bits. The cartridge
// takes longer over the first access of a burst than over those that follow it.
static int access_cycles(uint32_t address, int size, bool follows) {
    int halves = size == 4 ? 2 : 1;
    switch (address >> 24) {
    case GBA_EWRAM >> 24: return 3 * halves;
    case GBA_VRAM >> 24: return halves;
    default: return is_in_rom(address) ? 2 * halves + (follows ? 0 : 2) : 1;
    }
}

// Code in the cartridge is read ahead while the processor is busy elsewhere. libmgba does not queue what is
// read, but takes the time that it will save off the busy instruction, and then remembers how far it has
// come. Gives what is left of those busy cycles, which may be less than nothing.
static int after_prefetch(gba_bare *bare, uint32_t address, int busy) {
    uint32_t fetching = address + 8, ahead = bare->prefetched - fetching;
    int queued = ahead < 2 * PREFETCH_HALFWORDS ? (int)ahead / 2 : 0;
    int read = BS_MAX(1, BS_MIN(busy - 1, PREFETCH_HALFWORDS - queued));
    bare->prefetched = fetching + 2 * (uint32_t)(queued + read - 1);
    return BS_MAX(busy, read + 1) - read - 3;
}

// The cycles in which an instruction fetches nothing. A load has one more, to put the value in its register.
static int busy_cycles(const bs_arm7_effect *effect) {
    if (effect->kind == ARM7_MULTIPLY)
        return effect->count;
    if (effect->kind == ARM7_LOAD || effect->kind == ARM7_STORE)
        return access_cycles(effect->address, effect->size, false) + (effect->kind == ARM7_LOAD);
    // Where a console adds the start of a burst, libmgba takes it off.
    int each = access_cycles(effect->address, 4, true),
        start = access_cycles(effect->address, 4, false) - each;
    return effect->count * each - start + (effect->kind == ARM7_LOAD_MANY);
}

static int instruction_cycles(gba_bare *bare, uint32_t address, const bs_arm7_effect *effect) {
    // After any other use of the bus, the next fetch begins a new burst.
    int cycles = access_cycles(address, 4, effect->kind == ARM7_PLAIN);
    if (effect->kind != ARM7_PLAIN) {
        bool reads_ahead = is_in_rom(address) && !is_in_rom(effect->address);
        cycles += reads_ahead ? after_prefetch(bare, address, busy_cycles(effect)) : busy_cycles(effect);
    }
    if (effect->jumped) { // two fetches fill the pipeline again
        int size = bare->cpu.thumb ? 2 : 4;
        uint32_t target = bare->cpu.r[ARM7_PC];
        cycles += access_cycles(target, size, false) + access_cycles(target, size, true);
        bare->prefetched = 0;
    }
    return cycles;
}

// ---- Running ----

// DMA cannot hold an address in the cartridge still.
static int32_t run_dma(gba_bare *bare) {
    uint32_t control = bare->dma[2], count = control & DMA_COUNT ? control & DMA_COUNT : DMA_COUNT + 1;
    int size = control & DMA_WORDS ? 4 : 2;
    uint32_t source = bare->dma[0] & -(uint32_t)size, destination = bare->dma[1] & -(uint32_t)size;
    if (control & ~(DMA_ENABLED | DMA_COUNT | DMA_FIXED_SOURCE | DMA_WORDS))
        fail(bare, "it starts a kind of DMA that the proof does not model");
    int32_t cycles = 2;
    for (uint32_t i = 0; i < count && !bare->fault; i++) {
        write_memory(bare, destination, size, read_memory(bare, source, size));
        cycles += access_cycles(source, size, i > 0) + access_cycles(destination, size, i > 0);
        source += control & DMA_FIXED_SOURCE && !is_in_rom(source) ? 0 : (uint32_t)size;
        destination += (uint32_t)size;
    }
    bare->dma_is_due = false;
    return cycles;
}

int32_t bs_gba_bare_step(gba_bare *bare) {
    uint32_t address = bare->cpu.r[ARM7_PC];
    const uint8_t *bytes = address % 4 || bare->cpu.thumb ? NULL : readable(bare, address, 4);
    if (!bytes) {
        fail(bare, "it jumps to where there is no ARM code");
        return 0;
    }
    bs_arm7_effect effect = bs_arm7_execute(&bare->cpu, value_of(bytes, 4));
    if (effect.kind == ARM7_UNKNOWN) {
        fail(bare, "it has an undefined instruction, or an unaligned address");
        return 0;
    }
    int32_t cycles = instruction_cycles(bare, address, &effect);
    return bare->dma_is_due ? cycles + run_dma(bare) : cycles;
}
