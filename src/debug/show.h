// What a debugger has to say, as text for people. Each adds whole lines, but for the first two.
#pragma once

#include "debug/debugger.h"

// As in "41 ($29)", with the signed meaning too if that is negative. An array gives its first values.
void bs_show_value(const bs_machine *machine, const bs_value_of *value, bs_buffer *out);

// Why it stopped, in a sentence; nothing after a plain step.
void bs_show_reason(const bs_debugger *debugger, bs_buffer *out);

// That, and then the source line or the instruction that is next.
void bs_show_halt(const bs_debugger *debugger, bs_buffer *out);
void bs_show_level(const bs_debugger *debugger, int level, bs_buffer *out);
void bs_show_point(const bs_debugger *debugger, const bs_point *point, bs_buffer *out);

// Lines of a source, with `marked` pointed at. False if it cannot be read, or ends before `first`.
bool bs_show_source(const char *path, int first, int last, int marked, bs_buffer *out);
void bs_show_code(const bs_machine *machine, uint32_t address, int count, bs_buffer *out);

// A likely place, `count` instructions before an address, from which reading code leads to it.
uint32_t bs_code_before(const bs_machine *machine, uint32_t address, int count);
