// A guest program's labels and source lines, for traces, faults and profiles.
#pragma once

#include "asm/lines.h"

typedef struct {
    uint32_t address;
    const char *name;
    bool is_function; // known to be one, as only ELF tells
    uint32_t size;    // likewise; or 0
} bs_label;

typedef struct {
    BS_VECTOR(bs_label) labels;    // by address
    BS_VECTOR(bs_label) constants; // found only by name
    bs_strings names;
    bs_line_table source;
} bs_symbols;

// Reads "name = $address" as Blitsmith writes it, "al address .name" as ld65 -Ln does, or an ELF file.
bool bs_read_symbols(const char *path, bs_symbols *symbols, bs_diagnostics *diagnostics);

// Moves the labels that the line table knows to be constants.
void bs_set_constants_apart(bs_symbols *symbols);
void bs_symbols_free(bs_symbols *symbols);

// The last label at or not far before the address, or NULL. The answer is the same up to `*end`.
const bs_label *bs_label_over(const bs_symbols *symbols, uint32_t address, uint32_t *end);

// "name" or "name+3" for that label; "" if there is none.
enum { BS_PLACE_SIZE = 80 };
const char *bs_name_place(const bs_symbols *symbols, uint32_t address, char place[BS_PLACE_SIZE]);
const bs_label *bs_find_label(const bs_symbols *symbols, const char *name);
