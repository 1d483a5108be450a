// The Vectrex's board: a 6809, memory, and the 6522 VIA that drives the DAC, the holds, the beam and the
// sound chip. The VIA catches up with the processor only when it is touched.
#pragma once

#include "cpu/m6809.h"
#include "cpu/m6809_disassemble.h"
#include "machines/vectrex/beam.h"
#include "machines/vectrex/hardware.h"
#include "machines/vectrex/sound.h"

// One line of the VIA trace.
typedef struct {
    uint64_t cycle;
    uint16_t instruction; // its address
    uint8_t reg, value;
    bool is_read;
} bs_via_access;

typedef struct {
    uint64_t loaded, due; // `due` is 0 once it has run out
    uint16_t latch, count;
} bs_via_timer;

typedef struct {
    bs_m6809 cpu;
    uint16_t instruction; // the address of the one being run
    uint8_t cartridge[VECTREX_CARTRIDGE_BYTES], ram[VECTREX_RAM_BYTES], bios[VECTREX_BIOS_BYTES];

    uint8_t via[VIA_REGISTERS];
    bs_via_timer t1, t2;
    uint64_t ramp_ends, next_shift; // 0: not pending
    int shifts_left;
    bool timer_ramps, shifted_out;
    int holds[VECTREX_HOLDS];
    bs_vectrex_beam beam;
    bs_ay ay;

    int ramp;        // K
    int pots[4];     // as strengths: x and y of each controller
    uint8_t buttons; // a set bit is pressed

    // Each may be NULL.
    void (*on_via)(void *context, const bs_via_access *access);
    void (*on_write)(void *context, uint16_t address);
    void (*on_rom_read)(void *context, uint16_t address); // of the BIOS
    void *context;
} bs_vectrex_console;

// As the BIOS leaves it for a cartridge, which is to start at `cpu.pc`. Release it with free().
bs_vectrex_console *bs_vectrex_console_new(void);

// Brings the processor's IRQ line up to date, as a step does first.
void bs_vectrex_sense_interrupt(bs_vectrex_console *console);

// False at an undefined instruction.
bool bs_vectrex_step(bs_vectrex_console *console);

// Brings the VIA and the beam up to the processor's time.
void bs_vectrex_settle(bs_vectrex_console *console);
uint8_t bs_vectrex_peek(const bs_vectrex_console *console, uint16_t address);
void bs_vectrex_disassemble(const bs_vectrex_console *console, uint16_t address, char text[M6809_TEXT_SIZE]);
