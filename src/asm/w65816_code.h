// A list of 65816 instructions and data. The same list is encoded for the proof and printed as source.
#pragma once

#include "base/buffer.h"
#include "cpu/w65816_opcodes.h"

typedef enum {
    W65_LINE_OP,
    W65_LINE_LABEL,
    W65_LINE_EXPORT, // a label that users call
    W65_LINE_NOTE,   // a comment on a line of its own
    W65_LINE_WORD,
    W65_LINE_BYTES, // `size` bytes of the code's data, from `value`
} bs_w65_line_type;

typedef struct {
    uint8_t type, opcode;
    uint8_t size;       // in memory
    uint8_t mode_flags; // W65_SHORT_A and W65_SHORT_INDEX, as the instruction meets them
    int32_t value;      // added to `symbol` if there is one; for a branch without one, from its own address
    const char *symbol, *comment;
} bs_w65_line;

// All zeros is empty, with 16-bit registers. REP and SEP are followed in the order written.
typedef struct {
    BS_VECTOR(bs_w65_line) lines;
    bs_strings strings;
    bs_buffer data;
    size_t size;
    uint8_t mode_flags;
} bs_w65_code;

void bs_w65_op(bs_w65_code *code, bs_w65_mnemonic mnemonic, bs_w65_mode mode, int32_t value);
void bs_w65_label(bs_w65_code *code, bs_w65_line_type type, const char *name);
void bs_w65_word(bs_w65_code *code, const char *symbol, int32_t value);
void bs_w65_bytes(bs_w65_code *code, const uint8_t *bytes, size_t size);
void bs_w65_note(bs_w65_code *code, const char *format, ...) BS_PRINTF(2, 3);

// Comments the last line.
void bs_w65_comment(bs_w65_code *code, const char *format, ...) BS_PRINTF(2, 3);

// Adds lines written as text, each "label: mnemonic operand ; comment" with any part left out.
// "label::" is exported. An operand is a number, a symbol or symbol+number; a leading "<", "|" or ">"
// picks one, two or three bytes. This is for the compiler's own text, and aborts on a mistake.
void bs_w65_write(bs_w65_code *code, const char *format, ...) BS_PRINTF(2, 3);

// Adds a copy of `count` lines of other code.
void bs_w65_append(bs_w65_code *code, const bs_w65_code *from, size_t first, size_t count);
void bs_w65_free(bs_w65_code *code);
