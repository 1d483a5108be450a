// The source that one compilation writes, for sprites or for maps, and the bytes that it assembles to.
#pragma once

#include "art/art.h"
#include "asm/assembler.h"
#include "targets/easy68k/text.h"
#include "targets/target.h"

enum {
    EASY_ORIGIN = 0x10000,        // of the code, in the proof
    EASY_OUTSIDE_ROUTINE = 0x900, // where the proof keeps its stand-in for that of --restore
    EASY_MOST_BYTES = 12 << 20,
    EASY_LONGEST_LABEL = 32, // that EASy68K tells apart
};

typedef struct {
    bs_m68_syntax syntax;
    const char *stem;            // begins the symbols that belong to the whole output
    const char *outside_routine; // the one symbol that it uses and does not define; or NULL
    bs_m68_draft draft;
    bs_buffer text;       // in EASy68K's dialect
    bs_assembly assembly; // of that text
} easy_program;

// Empties the draft, and writes its first line.
void bs_easy_begin_draft(easy_program *program);

// Spells the draft and assembles it.
bool bs_easy_assemble_draft(easy_program *program, bs_diagnostics *diagnostics);
bool bs_easy_assemble(const easy_program *program, const char *text, bs_assembly *assembly,
                      bs_diagnostics *diagnostics);

uint32_t bs_easy_address_of(const easy_program *program, const char *symbol);
uint32_t bs_easy_address_of_label(const easy_program *program, int label);

// From a label up to the one with the next number.
size_t bs_easy_bytes_at(const easy_program *program, int label);

static inline size_t easy_program_bytes(const easy_program *program) {
    return program->assembly.segments.at->bytes.size;
}

// Fails if so much code would not fit.
bool bs_easy_check_size(size_t bytes, const char *source, bs_diagnostics *diagnostics);

// Adds the output if the request has one, and for C a header of the declarations and the art's tables.
void bs_easy_add_files(const easy_program *program, const bs_request *request, const bs_tables *tables,
                       const char *declarations, bs_result *result);

// The art's constants and tables, at the end of the draft.
void bs_easy_write_tables(const bs_tables *tables, bs_m68_draft *draft);

// Makes an image that opens a double-buffered window and runs `main`, which has no private labels.
bool bs_easy_link_demo(const easy_program *program, int width, int height, const bs_m68_draft *main,
                       bs_buffer *image, bs_diagnostics *diagnostics);

void bs_easy_program_free(easy_program *program);
