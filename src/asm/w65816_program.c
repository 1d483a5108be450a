#include "asm/w65816_program.h"

#include "base/text.h"

enum { BANK = 0x10000, LONGEST_PIECE = BANK - 0x100 };

static const char *first_label(const bs_w65_code *code) {
    BS_EACH(const bs_w65_line, line, code->lines)
        if (line->type == W65_LINE_EXPORT)
            return line->symbol;
    return "code";
}

void bs_w65_add_piece(bs_w65_program *program, bs_w65_code *code) {
    if (code->size <= LONGEST_PIECE) {
        BS_APPEND(program->pieces)->code = *code;
        *code = (bs_w65_code){0};
        return;
    }
    bs_w65_code *part = &BS_APPEND(program->pieces)->code;
    int number = 1;
    for (size_t i = 0; i < code->lines.count; i++) {
        if (part->size >= LONGEST_PIECE) {
            const char *label = bs_strings_add(&program->names, "%s_part%d", first_label(code), ++number);
            uint8_t mode_flags = part->mode_flags;
            bs_w65_write(part, "jml >%s ; the bank is full: go on in the next", label);
            part = &BS_APPEND(program->pieces)->code;
            part->mode_flags = mode_flags;
            bs_w65_label(part, W65_LINE_EXPORT, label);
        }
        bs_w65_append(part, code, i, 1);
    }
    bs_w65_free(code);
}

void bs_w65_add_constant(bs_w65_program *program, const char *prefix, const char *name, uint32_t value) {
    *BS_APPEND(program->constants) =
        (bs_w65_symbol){bs_strings_add(&program->names, "%s_%s", prefix, name), value};
}

static size_t room_wanted(const bs_w65_program *program, const bs_w65_piece *piece) {
    const bs_w65_piece *end = program->pieces.at + program->pieces.count;
    size_t together = piece->code.size;
    for (const bs_w65_piece *next = piece + 1; !piece->follows && next < end && next->follows; next++)
        together += next->code.size;
    return together <= BANK ? together : piece->code.size;
}

uint32_t bs_w65_lay_out(bs_w65_program *program, uint32_t origin) {
    uint32_t address = program->origin = origin;
    BS_EACH(bs_w65_piece, piece, program->pieces) {
        if (address % BANK + room_wanted(program, piece) > BANK)
            address += BANK - address % BANK;
        piece->address = address;
        address += (uint32_t)piece->code.size;
    }
    return address;
}

// Most assemblers ignore case.
static int compare_symbols(const void *a, const void *b) {
    return bs_compare_ignoring_case(((const bs_w65_symbol *)a)->name, ((const bs_w65_symbol *)b)->name);
}

static bool collect_symbols(bs_w65_program *program, bs_diagnostics *diagnostics) {
    BS_EACH(const bs_w65_symbol, constant, program->constants)
        *BS_APPEND(program->symbols) = *constant;
    BS_EACH(const bs_w65_piece, piece, program->pieces) {
        uint32_t address = piece->address;
        BS_EACH(const bs_w65_line, line, piece->code.lines) {
            if (line->type == W65_LINE_LABEL || line->type == W65_LINE_EXPORT)
                *BS_APPEND(program->symbols) = (bs_w65_symbol){line->symbol, address};
            address += line->size;
        }
    }
    bs_w65_symbol *symbols = program->symbols.at;
    if (symbols)
        qsort(symbols, program->symbols.count, sizeof *symbols, compare_symbols);
    for (size_t i = 1; symbols && i < program->symbols.count; i++)
        if (compare_symbols(&symbols[i - 1], &symbols[i]) == 0)
            return bs_bad_input(diagnostics,
                                "two things would both be named %s. Rename a file, or pass --name.",
                                symbols[i].name);
    return true;
}

uint32_t bs_w65_symbol_value(const bs_w65_program *program, const char *name) {
    const bs_w65_symbol *symbol = bsearch(&(bs_w65_symbol){.name = name}, program->symbols.at,
                                          program->symbols.count, sizeof *symbol, compare_symbols);
    if (!symbol)
        abort(); // only the compiler's own text names symbols
    return symbol->value;
}

static void encode(bs_w65_program *program, const bs_w65_code *code, const bs_w65_line *line) {
    bs_buffer *image = &program->image;
    if (!line->size)
        return;
    if (line->type == W65_LINE_BYTES) {
        bs_buffer_add(image, code->data.data + line->value, line->size);
        return;
    }
    uint32_t here = program->origin + (uint32_t)image->size, value = (uint32_t)line->value;
    bool is_op = line->type == W65_LINE_OP;
    if (line->symbol)
        value += bs_w65_symbol_value(program, line->symbol);
    if (is_op && bs_w65_opcodes[line->opcode].mode == W65_REL) {
        value -= line->size + (line->symbol ? here : 0);
        if (value + 0x80 > 0xFF)
            abort();
    }
    if (is_op)
        bs_buffer_add_le(image, line->opcode, 1);
    bs_buffer_add_le(image, value, line->size - is_op);
}

bool bs_w65_link(bs_w65_program *program, uint32_t origin, bs_diagnostics *diagnostics) {
    bs_w65_lay_out(program, origin);
    if (!collect_symbols(program, diagnostics))
        return false;
    BS_EACH(const bs_w65_piece, piece, program->pieces) {
        bs_buffer_extend(&program->image, piece->address - origin - program->image.size);
        BS_EACH(const bs_w65_line, line, piece->code.lines)
            encode(program, &piece->code, line);
    }
    return true;
}

bs_buffer bs_w65_assemble(bs_w65_code *code, uint32_t origin, const bs_w65_program *library) {
    bs_w65_program program = {0};
    bs_diagnostics diagnostics = {0};
    for (size_t i = 0; library && i < library->symbols.count; i++)
        *BS_APPEND(program.constants) = library->symbols.at[i];
    bs_w65_add_piece(&program, code);
    if (!bs_w65_link(&program, origin, &diagnostics))
        abort();
    bs_buffer bytes = program.image;
    program.image = (bs_buffer){0};
    bs_w65_program_free(&program);
    return bytes;
}

void bs_w65_program_free(bs_w65_program *program) {
    BS_EACH(bs_w65_piece, piece, program->pieces)
        bs_w65_free(&piece->code);
    free(program->pieces.at);
    free(program->constants.at);
    free(program->symbols.at);
    bs_strings_free(&program->names);
    bs_buffer_free(&program->image);
    *program = (bs_w65_program){0};
}
