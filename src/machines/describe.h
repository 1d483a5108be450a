// A machine's addresses, registers, callers and faults as text, alike for every machine.
#pragma once

#include "machines/machine.h"

// In hexadecimal, with no "$".
void bs_add_address(const bs_machine *machine, uint32_t address, bs_buffer *out);

// As in "$00/0C04 (draw+3)".
void bs_add_place(const bs_machine *machine, uint32_t address, bs_buffer *out);

// As in "main.c:12", from the current folder if it is within that. False, and nothing, if no line is known.
bool bs_add_source(const bs_machine *machine, const bs_line *line, bs_buffer *out);

// What a message about an address begins with: its source line, or else the image's path.
void bs_add_origin(const bs_machine *machine, uint32_t address, bs_buffer *out);

// As in "A=1234 X=0000".
void bs_add_registers(const bs_machine *machine, bs_buffer *out);

// The same in lines, with the program counter, and each flag's letter in upper case if it is set.
void bs_add_register_table(const bs_machine *machine, bs_buffer *out);
void bs_add_flags(const bs_register *status, uint32_t value, bs_buffer *out);

// In lines of 16 bytes, each with its place: `count` values of `size` bytes, and bytes as text too.
void bs_add_memory(const bs_machine *machine, uint32_t address, int size, uint32_t count, bs_buffer *out);

// " Called from main+12 (main.c:7), from start+4.", or nothing if no call is under way.
void bs_add_callers(const bs_machine *machine, bs_buffer *out);

// For the instruction that is about to run.
void bs_add_trace_line(const bs_machine *machine, bs_buffer *out);

void bs_report_fault(const bs_machine *machine, bs_diagnostics *diagnostics);

// Newly allocated: where a game is stuck, and for how long it has been. NULL if it is not.
char *bs_describe_hang(const bs_machine *machine);
