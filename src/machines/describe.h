// A machine's addresses, registers, callers and faults as text, alike for every machine.
#pragma once

#include "machines/machine.h"

// In hexadecimal, with no "$".
void bs_add_address(const bs_machine *machine, uint32_t address, bs_buffer *out);

// As in "$00/0C04 (draw+3)".
void bs_add_place(const bs_machine *machine, uint32_t address, bs_buffer *out);

// As in "A=1234 X=0000".
void bs_add_registers(const bs_machine *machine, bs_buffer *out);

// " Called from main+12, from start+4.", or nothing if no call is under way.
void bs_add_callers(const bs_machine *machine, bs_buffer *out);

// For the instruction that is about to run.
void bs_add_trace_line(const bs_machine *machine, bs_buffer *out);

void bs_report_fault(const bs_machine *machine, bs_diagnostics *diagnostics);

// Newly allocated: where a game is stuck, and for how long it has been. NULL if it is not.
char *bs_describe_hang(const bs_machine *machine);
