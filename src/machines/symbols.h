// A guest program's labels and source lines, for traces, faults and profiles.
#pragma once

#include "asm/lines.h"

typedef struct {
    const char *name;
    uint32_t address;
    uint32_t size;    // as only ELF tells; or 0
    bool is_function; // known to be one, likewise
    bool is_constant; // and `address` is its value
} bs_label;

typedef struct {
    BS_VECTOR(bs_label) labels;    // by address
    BS_VECTOR(bs_label) constants; // found only by name
    bs_strings names;
    bs_line_table source;
} bs_symbols;

// Reads "name = $address" as Blitsmith writes it, "al address .name" as ld65 -Ln does, or an ELF file.
bool bs_read_symbols(const char *path, bs_symbols *symbols, bs_diagnostics *diagnostics);

// Takes the line table's constants, and drops any label that is one of them.
void bs_take_constants(bs_symbols *symbols);
void bs_symbols_free(bs_symbols *symbols);

// The last label at or not far before the address, or NULL. The answer is the same up to `*end`.
const bs_label *bs_label_over(const bs_symbols *symbols, uint32_t address, uint32_t *end);

// "name" or "name+3" for that label; "" if there is none.
enum { BS_PLACE_SIZE = 80 };
const char *bs_name_place(const bs_symbols *symbols, uint32_t address, char place[BS_PLACE_SIZE]);
const bs_label *bs_find_label(const bs_symbols *symbols, const char *name);
