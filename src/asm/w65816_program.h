// Pieces of 65816 code laid out in banks, linked and encoded.
#pragma once

#include "asm/w65816_code.h"
#include "base/diagnostics.h"

typedef struct {
    bs_w65_code code;
    uint32_t address;
    bool follows;  // it shares the bank of the piece before, if all that follow each other fit one
    bool external; // linked for the proof, but the user supplies it from another file
} bs_w65_piece;

typedef struct {
    const char *name;
    uint32_t value;
} bs_w65_symbol;

typedef struct {
    BS_VECTOR(bs_w65_piece) pieces;
    BS_VECTOR(bs_w65_symbol) constants;
    bs_strings names;
    bool near; // its labels are used as 16-bit addresses
    // Filled by linking.
    BS_VECTOR(bs_w65_symbol) symbols; // labels and constants, by name
    uint32_t origin;
    bs_buffer image;
} bs_w65_program;

// Takes over the code. Code too long for a bank must run straight through: it is cut, and joined by JML.
void bs_w65_add_piece(bs_w65_program *program, bs_w65_code *code);
void bs_w65_add_constant(bs_w65_program *program, const char *prefix, const char *name, uint32_t value);

// No piece crosses a bank. Returns the address after the last.
uint32_t bs_w65_lay_out(bs_w65_program *program, uint32_t origin);
bool bs_w65_link(bs_w65_program *program, uint32_t origin, bs_diagnostics *diagnostics);
uint32_t bs_w65_symbol_value(const bs_w65_program *program, const char *name);

// Encodes one piece of the compiler's own code, and frees it. It may use the symbols of `library`, or none.
bs_buffer bs_w65_assemble(bs_w65_code *code, uint32_t origin, const bs_w65_program *library);
void bs_w65_program_free(bs_w65_program *program);
