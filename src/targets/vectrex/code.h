// 6809 source being written, with a count of its cycles and bytes.
#pragma once

#include "base/buffer.h"
#include "machines/vectrex/hardware.h"

enum { VX_SLED = 96 }; // NOPs that lead up to blit_wait

typedef struct {
    bs_buffer text;
    int clock;
    size_t bytes;
} vx_code;

// The text is an operation, then perhaps a space and its operand, then perhaps a space and a comment.
void bs_vx_op(vx_code *code, int cycles, int bytes, const char *format, ...) BS_PRINTF(4, 5);
void bs_vx_label(vx_code *code, const char *format, ...) BS_PRINTF(2, 3);
void bs_vx_remark(vx_code *code, const char *format, ...) BS_PRINTF(2, 3);
void bs_vx_equate(vx_code *code, int value, const char *format, ...) BS_PRINTF(3, 4);

// Passes the cycles, changing no register but CC. None can be as short as 1, so that becomes 2.
void bs_vx_pause(vx_code *code, int cycles);

// A store to one of the VIA's registers, which ends at the time `end`, or as soon after as it can.
void bs_vx_store(vx_code *code, const char *operation, int cycles, int reg, int end, const char *why);

// What the output calls a register of the VIA, after "blit_"; NULL if it does not use it.
extern const char *const bs_vx_register_names[VIA_REGISTERS];
