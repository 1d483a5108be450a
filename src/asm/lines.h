// A line table: which line of which source each address came from. docs/debug.md has the file's format.
#pragma once

#include "base/file.h"

#define BS_LINES_EXTENSION ".lines"

enum { BS_MOST_CONSTANTS = 10000 };

typedef struct {
    uint32_t address;
    uint32_t size; // 0 for a line that only shares another's code, as one in a macro's body does
    uint32_t file; // its place among the files
    int line;
    bool is_statement; // a breakpoint on the line goes here. Data is none, nor is code that carries a line on
} bs_line;

typedef struct {
    BS_VECTOR(bs_line) lines;
    bs_strings files;
    bs_strings constants; // each "NAME VALUE", in hex
} bs_line_table;

// Sets the line's file. It joins the line before, if it carries that on.
void bs_add_line(bs_line_table *table, const char *path, bs_line line);

// Puts the lines in order of address, and makes the paths whole. All that follows needs this first.
void bs_finish_lines(bs_line_table *table);
void bs_line_table_free(bs_line_table *table);

void bs_write_lines(const bs_line_table *table, bs_buffer *out);
bool bs_read_lines(const char *path, bs_line_table *table, bs_diagnostics *diagnostics);

// From what `objdump --dwarf=decodedline --wide` prints, or `ld65 --dbgfile` writes. Paths in those are taken
// from the current folder, and a source that is not there, such as a library's, is left out.
bool bs_import_lines(const char *path, bs_line_table *table, bs_diagnostics *diagnostics);

// The first line at or after an address, which may be the end of the table.
size_t bs_first_line_from(const bs_line_table *table, uint32_t address);

// The line that holds an address, or NULL.
const bs_line *bs_line_at(const bs_line_table *table, uint32_t address);
