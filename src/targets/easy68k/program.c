#include "targets/easy68k/program.h"

#include "asm/easy68k/dialect.h"
#include "asm/srecord.h"
#include "machines/easy68k/canvas.h"

enum { SET_WINDOW = 33, DOUBLE_BUFFERED = 17 };

void bs_easy_begin_draft(easy_program *program) {
    bs_buffer_free(&program->draft.text);
    program->draft = (bs_m68_draft){.for_c = program->syntax == M68_GNU};
    bs_m68_say(&program->draft, "; Compiled by Blitsmith for EASy68K. Change the art, not this file.");
    if (program->draft.for_c)
        bs_m68_say(&program->draft, "; The header beside it declares the routines for C.");
}

bool bs_easy_assemble(const easy_program *program, const char *text, bs_assembly *assembly,
                      bs_diagnostics *diagnostics) {
    bs_dialect dialect = bs_easy68k_dialect;
    if (program->syntax == M68_GNU)
        dialect.significant = 0; // GNU as reads the whole of a name

    bs_buffer placed = {0};
    if (program->outside_routine)
        bs_buffer_printf(&placed, "%s equ %d\n", program->outside_routine, EASY_OUTSIDE_ROUTINE);
    bs_buffer_printf(&placed, " org %d\n%s end %d\n", EASY_ORIGIN, text, EASY_ORIGIN);
    bs_diagnostics own = {0};
    bs_source source = {.path = "the output", .text = bs_buffer_text(&placed)};
    bool good = bs_assemble(&dialect, &source, assembly, &own) ||
                bs_bad_input(diagnostics,
                             "two symbols of the output may be the same. Rename a file, or pass --name. (%s)",
                             own.error);
    bs_diagnostics_free(&own);
    bs_buffer_free(&placed);
    return good;
}

bool bs_easy_assemble_draft(easy_program *program, bs_diagnostics *diagnostics) {
    bs_buffer_free(&program->text);
    bs_assembly_free(&program->assembly);
    bs_m68_spell(&program->draft, M68_MOTOROLA, program->stem, &program->text);
    return bs_easy_assemble(program, bs_buffer_text(&program->text), &program->assembly, diagnostics);
}

uint32_t bs_easy_address_of(const easy_program *program, const char *symbol) {
    return (uint32_t)bs_assembly_find(&program->assembly, symbol)->value;
}

uint32_t bs_easy_address_of_label(const easy_program *program, int label) {
    char *name = bs_format("%s_l%d", program->stem, label);
    uint32_t address = bs_easy_address_of(program, name);
    free(name);
    return address;
}

size_t bs_easy_bytes_at(const easy_program *program, int label) {
    return bs_easy_address_of_label(program, label + 1) - bs_easy_address_of_label(program, label);
}

bool bs_easy_check_size(size_t bytes, const char *source, bs_diagnostics *diagnostics) {
    return bytes <= EASY_MOST_BYTES ||
           bs_bad_input(diagnostics,
                        "%s: the code would take over %d MB, which is more than EASy68K has room for. "
                        "Compile less at once, or use fewer colours.",
                        source, EASY_MOST_BYTES >> 20);
}

// ---- The art's constants and tables ----

static void write_table(const bs_table *table, bs_m68_draft *draft) {
    bs_m68_say(draft, "\n%s:%s%.150s", table->name, *table->note ? " ; " : "", table->note);
    bs_m68_data data = {.draft = draft, .size = "?bw?l"[table->item_bytes]};
    for (size_t i = 0; i < table->values.count; i++) {
        if (table->row_items > 1 && i % (size_t)table->row_items == 0)
            bs_m68_end_data(&data);
        bs_m68_add_datum(&data, "%d", (int)table->values.at[i]);
    }
    bs_m68_end_data(&data);
    bs_m68_say(draft, " ds.w 0");
}

void bs_easy_write_tables(const bs_tables *tables, bs_m68_draft *draft) {
    for (size_t i = 0; i < tables->constants.count && !draft->for_c; i++) {
        const bs_constant *constant = &tables->constants.at[i];
        bs_m68_say(draft, "%s%s equ %d%s%.150s", i ? "" : "\n", constant->name, (int)constant->value,
                   *constant->note ? " ; " : "", constant->note);
    }
    BS_EACH(const bs_table, table, tables->tables)
        write_table(table, draft);
}

static void end_declaration(const char *note, bs_buffer *out) {
    bs_buffer_printf(out, *note ? "; /* %s */\n" : ";%s\n", note);
}

static void declare_tables(const bs_tables *tables, bs_buffer *out) {
    static const char *const types[] = {[1] = "char", [2] = "short", [4] = "int"};
    if (tables->constants.count || tables->tables.count)
        bs_buffer_printf(out, "\n");
    BS_EACH(const bs_constant, constant, tables->constants) {
        bs_buffer_printf(out, "enum { %s = %d }", constant->name, (int)constant->value);
        end_declaration(constant->note, out);
    }
    BS_EACH(const bs_table, table, tables->tables) {
        bs_buffer_printf(out, "extern const %s %s %s[%zu]", table->is_signed ? "signed" : "unsigned",
                         types[table->item_bytes], table->name, table->values.count);
        end_declaration(table->note, out);
    }
}

// ---- Files ----

void bs_easy_add_files(const easy_program *program, const bs_request *request, const bs_tables *tables,
                       const char *declarations, bs_result *result) {
    const char *output = request->output;
    result->total_bytes = easy_program_bytes(program);
    if (!output)
        return;
    if (program->syntax == M68_MOTOROLA) {
        bs_easy_add_with_returns(bs_buffer_text(&program->text), bs_files_add(&result->files, output));
        return;
    }
    bs_m68_spell(&program->draft, M68_GNU, program->stem, bs_files_add(&result->files, output));
    if (bs_is_standard_stream(output))
        return;
    char *beside = bs_path_with_extension(output, ".h");
    bs_buffer *header = bs_files_add(&result->files, beside);
    bs_buffer_printf(
        header,
        "/* Compiled by Blitsmith for EASy68K. Change the art, not this file.\n"
        "   The pen must be 1 wide and the drawing mode 4. The pen's and the fill's colours are lost. */\n"
        "#pragma once\n%s",
        declarations);
    declare_tables(tables, header);
    free(beside);
}

bool bs_easy_link_demo(const easy_program *program, int width, int height, const bs_m68_draft *main,
                       bs_buffer *image, bs_diagnostics *diagnostics) {
    bs_buffer text = {0};
    bs_buffer_printf(&text, " move.l #%d,d1\n moveq #%d,d0\n trap #15\n", width << 16 | height, SET_WINDOW);
    bs_buffer_printf(&text, " moveq #%d,d1\n moveq #%d,d0\n trap #15\n", DOUBLE_BUFFERED, EASY_SET_MODE);
    bs_buffer_add(&text, main->text.data, main->text.size);
    bs_buffer_add(&text, program->text.data, program->text.size);
    bs_assembly assembly = {0};
    bool good = bs_easy_assemble(program, bs_buffer_text(&text), &assembly, diagnostics);
    if (good)
        bs_write_srecords(&assembly, image);
    bs_assembly_free(&assembly);
    bs_buffer_free(&text);
    return good;
}

void bs_easy_program_free(easy_program *program) {
    bs_buffer_free(&program->draft.text);
    bs_buffer_free(&program->text);
    bs_assembly_free(&program->assembly);
}
