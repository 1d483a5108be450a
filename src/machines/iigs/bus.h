// The Apple IIGS's processor, memory and bus timing: all that a drawing routine can feel.
//
// Time is in ticks of the 14.31818 MHz master clock.
//  - A fast cycle takes 5 ticks. Fast RAM is refreshed every 50, and a fast cycle that meets a refresh
//    takes 5 more. A slow cycle hides the refresh.
//  - A slow cycle (banks $E0 and $E1, a shadowed write, most I/O) waits for the next 1 MHz cycle to
//    begin and takes all of it: 14 ticks, or 16 for the last of a scan line's 65.
// This is the strict rule of the GSSquared and Clemens emulators; docs/iigs.md gives its one conflict
// with Apple's Technical Note 70. None of it has been measured on hardware.
#pragma once

#include "cpu/w65816.h"

#include <stddef.h>

enum {
    IIGS_TICKS_PER_SECOND = 14318180,
    IIGS_LINE_TICKS = 912,
    IIGS_WIDTH = 320,
    IIGS_HEIGHT = 200,
    IIGS_ROW_BYTES = 160,
    IIGS_SCREEN = 0x2000, // in bank $E1, and in bank $01 that shadows into it
    IIGS_SCREEN_BYTES = IIGS_HEIGHT * IIGS_ROW_BYTES,
    IIGS_LINE_CONTROL = 0x9D00,
    IIGS_PALETTES = 0x9E00,
    IIGS_SCREEN_END = 0xA000,
    IIGS_BANK = 0x10000,
    IIGS_SLOW_BANKS = 0xE00000,
    IIGS_MOST_BANKS = 0x80, // 8 MB of fast RAM

    IIGS_SHADOW_REGISTER = 0xC035,
    IIGS_SPEED_REGISTER = 0xC036,
    IIGS_STATE_REGISTER = 0xC068,
    IIGS_SHADOW_NO_SCREEN = 0x08,
    IIGS_SPEED_FAST = 0x80,
    IIGS_STATE_WRITE_BANK_1 = 0x10,
    IIGS_STATE_READ_BANK_1 = 0x20,
};

// What lies beyond memory. Any of these may be NULL.
typedef struct {
    // $C000-$FFFF of banks $00, $01, $E0 and $E1, and banks that hold no RAM.
    uint8_t (*read)(void *context, uint32_t address);
    void (*write)(void *context, uint32_t address, uint8_t value);
    // Told of each write just before it lands, by the address that it really reaches.
    void (*watch)(void *context, uint32_t address, uint8_t value);
    void *context;
} bs_iigs_devices;

typedef struct {
    bs_w65816 cpu;
    uint8_t *fast; // banks from $00
    uint8_t *slow; // banks $E0 and $E1
    uint32_t fast_size;
    uint64_t cycles, ticks, next_refresh;
    uint8_t shadow, speed, state;
    // Until bit 6 or 7 of $C029 is set, $E1/2000-5FFF reaches the screen's even bytes, and $E1/6000-9FFF its
    // odd ones. `slow` is always in the screen's order.
    bool interleaved;
    // An accelerator's fast cycle, in 256ths of a tick, and the part of a tick that is left over. 0: none.
    uint32_t accelerated_cycle, tick_fraction;
    bs_iigs_devices devices;
} bs_iigs_bus;

// Memory is zero, the processor is in native mode with 16-bit registers, and the screen is shadowed.
bs_iigs_bus *bs_iigs_bus_new(int fast_banks);
void bs_iigs_bus_free(bs_iigs_bus *bus);

// The RAM at an address, with no redirection to bank $01 and no time passing; NULL where there is none.
uint8_t *bs_iigs_memory(const bs_iigs_bus *bus, uint32_t address);

// Whether a write there also reaches bank $E0 or $E1.
bool bs_iigs_is_shadowed(const bs_iigs_bus *bus, uint32_t address);

// Sets the clock, and with it the phases of the 1 MHz cycle and of refresh.
void bs_iigs_set_time(bs_iigs_bus *bus, uint64_t ticks);

static inline double bs_iigs_microseconds(double ticks) {
    return ticks * 1e6 / IIGS_TICKS_PER_SECOND;
}
