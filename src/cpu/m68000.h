// The Motorola 68000, exact in its results and in each instruction's cycles, on 16 MB of memory with no
// wait states. It has no prefetch queue, as EASy68K has none, and its frames for address and bus errors
// hold only roughly what a real one's do.
#pragma once

#include "cpu/m68000_forms.h"

#include <setjmp.h>

enum { M68_MEMORY = 1 << 24, M68_ADDRESS_MASK = M68_MEMORY - 1, M68_A0 = 8, M68_SP = 15 };
enum { M68_TRACE = 0x8000, M68_SUPERVISOR = 0x2000, M68_LEVELS = 0x0700 };

typedef enum {
    M68_NO_FAULT,
    M68_BUS_ERROR = 2,
    M68_ADDRESS_ERROR,
    M68_ILLEGAL_INSTRUCTION,
    M68_ZERO_DIVIDE,
    M68_CHK_FAILED,
    M68_OVERFLOWED,
    M68_PRIVILEGE,
    M68_TRACED,
    M68_LINE_A,
    M68_LINE_F,
    M68_AUTOVECTORS = 24,
    M68_TRAPS = 32,
} bs_m68_vector;

typedef enum { M68_ALLOW, M68_IGNORE, M68_REFUSE } bs_m68_permission;

typedef enum { M68_CALLED, M68_RETURNED, M68_TOOK_EXCEPTION } bs_m68_flow;

enum { M68_DEVICE_BYTES = 32 };

typedef struct {
    // Offered each exception before it is taken. True if it has dealt with it, at no cost in cycles.
    bool (*intercept)(void *context, int vector);
    // Asked about each read and write of data while `watched` is set; and always about those of `devices`,
    // and writes below `guarded_below`.
    bs_m68_permission (*watch)(void *context, uint32_t address, int size, bool writing);
    // Told of an EXG of a data register with itself.
    void (*mark)(void *context, int number);
    void *context;
    // Told after each call, return and entry to a handler. It may be NULL.
    void (*flow)(void *context, bs_m68_flow flow);
} bs_m68_hooks;

typedef struct {
    uint32_t r[16]; // D0 to D7, then A0 to A7
    uint32_t pc, other_sp;
    uint16_t system; // the high byte of SR
    bool x, n, z, v, c;
    uint32_t devices; // the address of M68_DEVICE_BYTES, aligned, that are more than memory; or 0
    uint32_t guarded_below;
    bool watched, stopped;
    bool halted; // by a fault within a fault
    bool quirks; // behave as EASy68K's processor does, where that differs
    bool bit_fields;
    uint8_t pending; // a bit for each level of interrupt; taking one clears it
    uint16_t opcode;
    uint32_t instruction; // its address
    uint32_t fault_address;
    int fault_size; // of the operand; 0 if it was a jump
    bool fault_reading, in_fault;
    uint32_t jumped_from, jumped_to; // the latest jump, branch, call or return
    uint64_t cycles, instructions;
    uint64_t deadline; // a hook sets this to 0 to end bs_m68_run after the current instruction
    uint8_t *memory;
    bs_m68_decoded *decoded;
    bs_m68_hooks hooks;
    jmp_buf abort;
} bs_m68000;

// In supervisor mode, with all else zero.
bs_m68000 *bs_m68_new(void);
void bs_m68_free(bs_m68000 *cpu);

// Takes any interrupt that is due, then runs at most `count` instructions. It may come back early.
void bs_m68_run(bs_m68000 *cpu, uint64_t count);

// Takes the highest pending interrupt that SR lets through. False if there is none.
bool bs_m68_take_interrupt(bs_m68000 *cpu);

uint16_t bs_m68_sr(const bs_m68000 *cpu);
void bs_m68_set_sr(bs_m68000 *cpu, uint32_t sr);

// With no side effect, at any address.
uint32_t bs_m68_peek(const bs_m68000 *cpu, uint32_t address, int size);
void bs_m68_poke(bs_m68000 *cpu, uint32_t address, uint32_t value, int size);
