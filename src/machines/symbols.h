// A guest program's labels, for traces and faults.
#pragma once

#include "base/diagnostics.h"

typedef struct {
    uint32_t address;
    const char *name;
} bs_label;

typedef struct {
    BS_VECTOR(bs_label) labels; // by address
    bs_strings names;
} bs_symbols;

// Reads "name = $address" as Blitsmith writes it, and "al address .name" as ld65 -Ln does.
bool bs_read_symbols(const char *path, bs_symbols *symbols, bs_diagnostics *diagnostics);
void bs_symbols_free(bs_symbols *symbols);

// "name" or "name+3" for the last label at or not far before the address; "" if there is none.
enum { BS_PLACE_SIZE = 80 };
const char *bs_name_place(const bs_symbols *symbols, uint32_t address, char place[BS_PLACE_SIZE]);
const bs_label *bs_find_label(const bs_symbols *symbols, const char *name);
