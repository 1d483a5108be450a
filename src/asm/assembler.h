// The assembler, as its callers see it. A dialect supplies the processor and the directives.
#pragma once

#include "asm/lines.h"

typedef struct bs_dialect bs_dialect;

// A place where the source names a symbol or a macro. Its texts last only while it is being noted.
typedef struct {
    const char *word; // not ended by a zero
    size_t length;
    const char *path, *defined_in;
    int line, defined_at;
    int32_t value;
    bool has_value;
} bs_use;

typedef struct {
    const char *path;
    const char *text;          // tidied; NULL to read the path
    const bs_strings *folders; // also searched for includes; may be NULL
    const bs_strings *defines; // each NAME or NAME=NUMBER; may be NULL
    bool confined;             // includes must lie inside the source's folder
    bool keeps_lines, keeps_line_table;
    bool keeps_dialect; // even if the source turns out to be in its variant
    // For an editor; may be NULL. It is told in every pass, and the last is right.
    void (*note_use)(void *context, const bs_use *use);
    void *context;
} bs_source;

typedef struct {
    uint32_t address;
    bs_buffer bytes;
    bs_buffer item_sizes; // for each byte, the size of the value that starts there, or 0
} bs_segment;

typedef struct {
    char *name;
    int32_t value;
    bool is_label;
} bs_definition;

typedef struct {
    char *text;
    int number; // in its file
    uint32_t address;
    size_t segment, offset, size; // its bytes
    int32_t value;
    bool has_value, expanded, hidden;
} bs_assembled_line;

typedef struct {
    char *name;       // as the source has it
    const char *path; // where it was found
    bool is_text;
} bs_included_file;

typedef struct {
    BS_VECTOR(bs_segment) segments; // in the order written
    BS_VECTOR(bs_definition) symbols;
    bs_definition *by_name;             // the same, sorted
    BS_VECTOR(bs_assembled_line) lines; // if kept
    bs_line_table line_table;           // if kept; not yet finished
    bs_strings files;                   // that were read
    BS_VECTOR(bs_included_file) included;
    bs_strings errors;  // the first few; diagnostics hold only one
    bs_strings headers; // what the dialect wants said at the head of the image
    uint32_t entry;
    uint8_t filler; // for the gaps in an image that has no way to skip them
} bs_assembly;

// Free the assembly whether or not it succeeds.
bool bs_assemble(const bs_dialect *dialect, const bs_source *source, bs_assembly *assembly,
                 bs_diagnostics *diagnostics);
void bs_assembly_free(bs_assembly *assembly);

// By exact name; NULL if there is none.
const bs_definition *bs_assembly_find(const bs_assembly *assembly, const char *name);

// The labels, as `run` reads them.
void bs_write_labels(const bs_assembly *assembly, bs_buffer *out);
void bs_write_listing(const bs_assembly *assembly, bs_buffer *out);
