// A complete WDC 65C816, after the cycle-by-cycle table (5-7) of its data sheet.
// There is no table of cycle counts: each cycle is one call to the bus, in the chip's own order.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    W65_CARRY = 0x01,
    W65_ZERO = 0x02,
    W65_NO_IRQ = 0x04,
    W65_DECIMAL = 0x08,
    W65_SHORT_INDEX = 0x10,
    W65_SHORT_A = 0x20,
    W65_OVERFLOW = 0x40,
    W65_NEGATIVE = 0x80,
};

typedef struct {
    uint8_t (*read)(void *context, uint32_t address);
    void (*write)(void *context, uint32_t address, uint8_t value);
    void (*idle)(void *context);
    void *context;
} bs_w65_bus;

typedef struct {
    uint16_t a, x, y, s, d, pc;
    uint8_t p, data_bank, program_bank;
    bool emulation;
    bool waiting, stopped; // after WAI; after STP
    bool irq;              // the level of the interrupt line
    bs_w65_bus bus;
} bs_w65816;

// Runs one instruction (one byte of a block move), or enters an interrupt, or waits for a cycle.
void bs_w65_step(bs_w65816 *cpu);

static inline uint32_t bs_w65_address(const bs_w65816 *cpu) {
    return (uint32_t)cpu->program_bank << 16 | cpu->pc;
}
