#include "targets/iigs/tables.h"

enum { LARGEST_PART = 0xF000, ITEMS_A_LINE = 16 };

static void add_items(const bs_table *table, size_t first, size_t end, bs_w65_code *code) {
    size_t row = table->row_items > 1 ? (size_t)table->row_items : ITEMS_A_LINE;
    for (; first < end; first += row) {
        bs_buffer bytes = {0};
        for (size_t i = first; i < BS_MIN(first + row, end); i++)
            bs_buffer_add_le(&bytes, (uint32_t)table->values.at[i], table->item_bytes);
        bs_w65_bytes(code, bytes.data, bytes.size);
        bs_buffer_free(&bytes);
    }
}

// A piece cannot cross a bank, so a longer table goes on in NAME_part2 and so on.
static void add_table(const bs_table *table, bs_w65_program *program, bs_diagnostics *diagnostics) {
    size_t part_items = LARGEST_PART / (size_t)table->item_bytes;
    if (table->row_items > 0 && (size_t)table->row_items <= part_items)
        part_items -= part_items % (size_t)table->row_items;
    if (table->values.count > part_items)
        bs_warn(diagnostics,
                "%s is larger than a bank, so after each %zu items it goes on in %s_part2 and so on.",
                table->name, part_items, table->name);
    for (size_t first = 0; first < table->values.count; first += part_items) {
        bs_w65_code code = {0};
        if (first) {
            bs_w65_write(&code, "%s_part%zu::", table->name, first / part_items + 1);
        } else {
            bs_w65_note(&code, "%s", table->note);
            bs_w65_label(&code, W65_LINE_EXPORT, table->name);
        }
        add_items(table, first, BS_MIN(first + part_items, table->values.count), &code);
        bs_w65_add_piece(program, &code);
    }
}

void bs_iigs_add_tables(const bs_tables *tables, bs_w65_program *program, bs_diagnostics *diagnostics) {
    BS_EACH(const bs_constant, constant, tables->constants) {
        bool is_negative_word = constant->value < 0 && constant->value >= INT16_MIN;
        uint32_t value = is_negative_word ? (uint16_t)constant->value : (uint32_t)constant->value;
        *BS_APPEND(program->constants) =
            (bs_w65_symbol){.name = bs_strings_add(&program->names, "%s", constant->name), .value = value};
    }
    BS_EACH(const bs_table, table, tables->tables)
        add_table(table, program, diagnostics);
}

static void write_table(const bs_table *table, bs_buffer *out) {
    char *declaration = bs_format("const %sint%d_t %s[%zu]", table->is_signed ? "" : "u",
                                  8 * table->item_bytes, table->name, table->values.count);
    bs_buffer_printf(out, "\n// %s\nextern %s;\n#define DEFINE_%s %s = {", table->note, declaration,
                     table->name, declaration);
    size_t row = table->row_items > 1 ? (size_t)table->row_items : ITEMS_A_LINE;
    for (size_t i = 0; i < table->values.count; i++)
        bs_buffer_printf(out, "%s%d,", i % row % ITEMS_A_LINE ? " " : " \\\n    ", table->values.at[i]);
    bs_buffer_printf(out, "}\n");
    free(declaration);
}

void bs_iigs_write_table_header(const bs_tables *tables, const char *name, bs_buffer *out) {
    bs_buffer_printf(
        out,
        "// Compiled by Blitsmith for the Apple IIGS. Use it freely; change the art, not this file.\n"
        "// C reaches only bank $00, so it needs its own copy of each table that it reads. To make\n"
        "// one, write DEFINE_ and the table's name, and a semicolon, in one of your files.\n"
        "#ifndef BLITSMITH_%s_H\n#define BLITSMITH_%s_H\n\n#include <stdint.h>\n\n",
        name, name);
    BS_EACH(const bs_constant, constant, tables->constants)
        bs_buffer_printf(out, constant->value < 0 ? "#define %s (%d)%s%s\n" : "#define %s %d%s%s\n",
                         constant->name, constant->value, *constant->note ? " // " : "", constant->note);
    BS_EACH(const bs_table, table, tables->tables)
        write_table(table, out);
    bs_buffer_printf(out, "\n#endif\n");
}
