// The insides of the assembler's front end.
#pragma once

#include "asm/dialect.h"

enum { ASM_DEEPEST = 64, ASM_MOST_ARGUMENTS = 36, ASM_LONGEST_EXPANSION = 4096 };

// Lines yet to be read: of a file, or of a macro's body.
typedef struct {
    const char *path, *next, *end;
    int number; // of the line last read
} asm_lines;

typedef struct asm_input {
    asm_lines lines;
    struct asm_input *outer;
    const char *macro;    // its name; NULL for a file
    bs_strings arguments; // the size letter comes first
    bs_strings parameters, locals;
    int serial;
    bool left; // before its end
} asm_input;

typedef struct {
    char *key, *name; // hidden ones have no name
    bs_value value;
    bs_value ahead; // what a line above its definition gets: known from the pass before
    bs_value first; // in this pass, if it has had several
    bs_symbol_kind kind;
    int pass; // that last defined it
    const char *path;
    int line;
    asm_lines body;
    char *parameters; // of a macro, as typed; or NULL
} asm_symbol;

typedef struct {
    char *request, *path;
    bs_buffer contents;
} asm_file;

// An IF that has not been closed.
typedef struct {
    const char *path;
    int line;
    bool was_skipping; // before it
    bool taken;        // some branch of it has been
    bool has_else;
} asm_condition;

typedef struct {
    bs_assembler as;
    const bs_source *source;
    bs_strings warnings;
    BS_VECTOR(asm_file) files;
    size_t file_bytes;

    BS_VECTOR(asm_symbol) symbols;
    uint32_t *slots; // a hash table of symbol numbers, from 1
    size_t slot_count;
    size_t scope; // the number of the last global label, or 0
    int pass;
    bool changed, wants_variant;

    asm_input *input;
    int depth, expansions, expression_depth;
    BS_VECTOR(asm_condition) conditions;
    int skipped_blocks; // structured IFs that are open within the lines being skipped
    size_t work, emitted, error_count;
    bool line_has_bytes;
    bool in_directive; // so its bytes are data
    bool line_failed, generating;
    const char *generator; // where in the user's line a generated one comes from
    const char *generator_text;
} asm_front;

static inline asm_front *bs_asm_front(const bs_assembler *as) {
    return (asm_front *)as;
}

// Assembles the input's lines, nested within the current one.
void bs_asm_read(asm_front *front, asm_input *input);
// The next line, newly allocated; NULL at the end.
char *bs_asm_next_line(asm_front *front);
void bs_asm_split(bs_assembler *as, const char *typed, bs_statement *line);
void bs_asm_keep_line(asm_front *front, const char *text);
void bs_asm_fold(char *text);

// False, with an error that ends the pass, if the source has grown beyond reason.
bool bs_asm_spend(asm_front *front, size_t work);

void bs_asm_note_use(const asm_front *front, const char *word, size_t length, const asm_symbol *symbol);
asm_symbol *bs_asm_find(asm_front *front, const char *name, size_t length);
asm_symbol *bs_asm_define(asm_front *front, const char *name, size_t length, const char *spelling,
                          bs_value value, bs_symbol_kind kind);
// At the end of a pass: notes what the next will see of each symbol from above its definition.
void bs_asm_settle_symbols(asm_front *front);
void bs_asm_index_symbols(bs_assembly *assembly);
void bs_asm_undefined(asm_front *front, const char *name, size_t length);

const bs_directive *bs_asm_find_directive(const bs_dialect *dialect, const char *name);
bool bs_asm_is_macro(asm_front *front);
// Refuses a line that is being skipped, if it was plainly meant to end the skipping or to nest in it.
void bs_asm_check_skipped(asm_front *front);
void bs_asm_check_label(asm_front *front);
void bs_asm_check_conditions_closed(asm_front *front);

void bs_asm_define_macro(asm_front *front);
bool bs_asm_call_macro(asm_front *front);
// The line with the macro's arguments in it. It takes over `line`.
char *bs_asm_expand(asm_front *front, char *line);
