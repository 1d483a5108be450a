// The listing and the symbol file.
#include "asm/assembler.h"

enum { MOST_BYTES = 10, BYTES_WIDTH = 25 };

void bs_write_labels(const bs_assembly *assembly, bs_buffer *out) {
    bs_buffer_extend(out, 0);
    BS_EACH(const bs_definition, symbol, assembly->symbols)
        if (symbol->is_label)
            bs_buffer_printf(out, "%s = $%06X\n", symbol->name, (uint32_t)symbol->value);
}

static void list_line(const bs_assembly *assembly, const bs_assembled_line *line, bs_buffer *out) {
    bs_buffer_printf(out, "%08X  ", line->address);
    size_t start = out->size, shown = line->size > MOST_BYTES ? MOST_BYTES - 2 : line->size;
    if (line->has_value)
        bs_buffer_printf(out, "=%08X", (uint32_t)line->value);
    for (size_t i = 0; i < shown; i++)
        bs_buffer_printf(out, i % 2 ? "%02X " : "%02X",
                         assembly->segments.at[line->segment].bytes.data[line->offset + i]);
    bs_buffer_printf(out, "%s", shown < line->size ? "..." : "");
    bs_buffer_printf(out, "%*s%5d%c %s\n", BYTES_WIDTH - (int)(out->size - start), "", line->number,
                     line->expanded ? '+' : ' ', line->text);
}

// Sim68K takes its starting address from the first eight characters of a listing.
void bs_write_listing(const bs_assembly *assembly, bs_buffer *out) {
    bs_buffer_printf(out, "%08X Starting Address\nAssembled by Blitsmith\n\n\n", assembly->entry);
    BS_EACH(const bs_assembled_line, line, assembly->lines)
        if (!line->hidden)
            list_line(assembly, line, out);
    bs_buffer_printf(out, "\nSymbols\n");
    BS_EACH(const bs_definition, symbol, assembly->symbols)
        bs_buffer_printf(out, "  %-32s %X\n", symbol->name, (uint32_t)symbol->value);
}
