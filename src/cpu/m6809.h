// The Motorola 6809. Every read and write happens on its own cycle, as in the data sheet's flow chart.
// Idle cycles make no access. Only IRQ is modelled: the Vectrex wires FIRQ to its second controller alone.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    M6809_CARRY = 0x01,
    M6809_OVERFLOW = 0x02,
    M6809_ZERO = 0x04,
    M6809_NEGATIVE = 0x08,
    M6809_NO_IRQ = 0x10,
    M6809_HALF_CARRY = 0x20,
    M6809_NO_FIRQ = 0x40,
    M6809_ENTIRE = 0x80,
};

typedef struct {
    uint8_t a, b, dp, cc;
    uint16_t x, y, u, s, pc;
    uint64_t cycles; // during an access, this counts the access's own cycle
    bool irq;
    enum { M6809_RUNNING, M6809_IN_SYNC, M6809_IN_CWAI } state;
    uint8_t (*read)(void *context, uint16_t address);
    void (*write)(void *context, uint16_t address, uint8_t value);
    void *context;
} bs_m6809;

// Runs one instruction, takes an interrupt, or waits a cycle for one.
// False at an undefined opcode, addressing mode or register.
bool bs_m6809_step(bs_m6809 *cpu);
