#include "asm/w65816_print.h"

#include "cpu/w65816.h"

#include <ctype.h>

enum { MNEMONIC_COLUMN = 8, COMMENT_COLUMN = 36, LONGEST_COMMENT = 200 };

typedef struct {
    const char *equate, *word, *word_end, *bytes, *byte, *bytes_end;
    const char *a_width[2], *index_width[2]; // 16-bit, 8-bit
    const char *low_word, *low_word_end;     // round a symbol of which 16 bits are wanted
    const char *direct, *absolute, *far;     // before a number, to force its size
} dialect;

static const dialect dialects[] = {
    [W65_MERLIN] = {"equ", "da ", "", "hex ", "", "", .low_word = "", "", "", "|", ">"},
    [W65_CA65] = {"=",
                  ".word ",
                  "",
                  ".byte ",
                  "$",
                  "",
                  {".a16", ".a8"},
                  {".i16", ".i8"},
                  ".loword(",
                  ")",
                  "z:",
                  "a:",
                  "f:"},
    [W65_ORCA] = {"gequ",
                  "dc i2'",
                  "'",
                  "dc h'",
                  "",
                  "'",
                  {"longa on", "longa off"},
                  {"longi on", "longi off"},
                  "",
                  "",
                  "<",
                  "|",
                  ">"},
    [W65_64TASS] =
        {"=", ".word ", "", ".byte ", "$", "", {".al", ".as"}, {".xl", ".xs"}, "<>(", ")", "#", "#", "@l "},
};

typedef struct {
    const bs_w65_program *program;
    const bs_w65_printing *how;
    const dialect *dialect;
    bs_buffer *out;
    size_t line_start;
    uint8_t mode_flags; // as the assembler believes them
    bool many_banks;
} printer;

static bool uses(const printer *print, bs_w65_syntax syntax) {
    return print->how->syntax == syntax;
}

static void pad_to(printer *print, size_t column) {
    size_t used = print->out->size - print->line_start;
    bs_buffer_printf(print->out, "%*s", used < column ? (int)(column - used) : 1, "");
}

static void end_line(printer *print, const char *comment) {
    if (comment) {
        size_t length = BS_MIN(strlen(comment), LONGEST_COMMENT);
        while ((comment[length] & 0xC0) == 0x80 && length) // not in the middle of a character
            length--;
        if (print->out->size > print->line_start)
            pad_to(print, COMMENT_COLUMN);
        bs_buffer_printf(print->out, ";%s%.*s", length ? " " : "", (int)length, comment);
    }
    bs_buffer_add(print->out, "\n", 1);
    print->line_start = print->out->size;
}

static void directive(printer *print, const char *label, const char *format, ...) BS_PRINTF(3, 4);
static void directive(printer *print, const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = bs_vformat(format, arguments);
    va_end(arguments);
    bs_buffer_printf(print->out, "%-*s %s", MNEMONIC_COLUMN - 1, label, text);
    end_line(print, NULL);
    free(text);
}

static void declare_widths(printer *print, uint8_t flags, uint8_t changed) {
    bool short_a = flags & W65_SHORT_A, short_index = flags & W65_SHORT_INDEX;
    if (uses(print, W65_MERLIN) && changed)
        directive(print, "", "mx %%%d%d", short_a, short_index);
    if (!uses(print, W65_MERLIN) && changed & W65_SHORT_A)
        directive(print, "", "%s", print->dialect->a_width[short_a]);
    if (!uses(print, W65_MERLIN) && changed & W65_SHORT_INDEX)
        directive(print, "", "%s", print->dialect->index_width[short_index]);
    print->mode_flags = flags;
}

static void print_value(printer *print, const bs_w65_line *line, int size, bool low_word) {
    if (!line->symbol) {
        bs_buffer_printf(print->out, "$%0*X", 2 * size, (uint32_t)line->value & ((1u << 8 * size) - 1));
        return;
    }
    bs_buffer_printf(print->out, "%s%s", low_word ? print->dialect->low_word : "", line->symbol);
    if (line->value)
        bs_buffer_printf(print->out, "%+d", line->value);
    bs_buffer_printf(print->out, "%s", low_word ? print->dialect->low_word_end : "");
}

// 64tass checks addresses against the direct page and data bank that it was told of, unless ",d" or
// ",b" says that the number is already an offset.
static void print_operand(printer *print, const bs_w65_line *line) {
    bs_w65_opcode op = bs_w65_opcodes[line->opcode];
    int size = line->size - 1;
    bool tass = uses(print, W65_64TASS);
    bool is_jump =
        op.mnemonic == W65_JMP || op.mnemonic == W65_JSR || op.mnemonic == W65_JML || op.mnemonic == W65_JSL;
    bool is_direct = op.mode >= W65_DP && op.mode <= W65_FARY;
    bool is_absolute = op.mode >= W65_ABS && op.mode <= W65_ABSY && !is_jump && op.mnemonic != W65_PEA;
    const struct bs_w65_notation *form = &bs_w65_notations[op.mode];
    const char *prefix = is_direct && (tass || !*form->before) ? print->dialect->direct
                         : is_absolute                         ? print->dialect->absolute
                         : size == 3 && !is_jump               ? print->dialect->far
                         : tass && op.mnemonic == W65_PEA      ? "#"
                                                               : "";
    if (op.mode == W65_ACC) {
        bs_buffer_printf(print->out, "%s", uses(print, W65_MERLIN) ? "" : " a");
    } else if (op.mode == W65_REL && !line->symbol) {
        bs_buffer_printf(print->out, " *%+d", line->value);
    } else if (size) {
        bs_buffer_printf(print->out, " %s%s", form->before, prefix);
        print_value(print, line, size, size == 2 && !(tass && is_jump));
        bs_buffer_printf(print->out, "%s%s",
                         !tass         ? ""
                         : is_direct   ? ",d"
                         : is_absolute ? ",b"
                                       : "",
                         form->after);
    }
}

static void print_label(printer *print, const bs_w65_line *line) {
    bool exported = line->type == W65_LINE_EXPORT;
    if (uses(print, W65_CA65) && exported)
        directive(print, "", ".global %s: %s", line->symbol, print->program->near ? "absolute" : "far");
    bs_buffer_printf(print->out, "%s%s", line->symbol,
                     uses(print, W65_CA65)   ? ":"
                     : uses(print, W65_ORCA) ? (exported ? " entry" : " anop")
                     : uses(print, W65_MERLIN) && exported && print->many_banks ? " ent"
                                                                                : "");
}

static void print_line(printer *print, const bs_w65_code *code, const bs_w65_line *line) {
    const dialect *words = print->dialect;
    if (line->type == W65_LINE_OP)
        declare_widths(print, line->mode_flags, line->mode_flags ^ print->mode_flags);
    if (line->size)
        pad_to(print, MNEMONIC_COLUMN);
    if (line->type == W65_LINE_OP) {
        for (const char *name = bs_w65_names[bs_w65_opcodes[line->opcode].mnemonic]; *name; name++)
            bs_buffer_add_le(print->out, (uint32_t)tolower(*name), 1);
        print_operand(print, line);
    } else if (line->type == W65_LINE_WORD) {
        bs_buffer_printf(print->out, "%s", words->word);
        print_value(print, line, 2, true);
        bs_buffer_printf(print->out, "%s", words->word_end);
    } else if (line->type == W65_LINE_BYTES) {
        for (int i = 0; i < line->size; i++)
            bs_buffer_printf(print->out, "%s%s%02X",
                             !i             ? words->bytes
                             : *words->byte ? ","
                                            : "",
                             words->byte, code->data.data[line->value + i]);
        bs_buffer_printf(print->out, "%s", words->bytes_end);
    } else if (line->type != W65_LINE_NOTE) {
        print_label(print, line);
    }
    end_line(print, line->comment);
}

static void print_code(printer *print, const bs_w65_code *code) {
    BS_EACH(const bs_w65_line, line, code->lines)
        print_line(print, code, line);
    end_line(print, NULL);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// The symbols that the pieces from `first` to before `end` use but do not hold.
static void print_imports(printer *print, const bs_w65_piece *first, const bs_w65_piece *end) {
    bs_strings names = {0};
    uint32_t top = end[-1].address + (uint32_t)end[-1].code.size;
    for (const bs_w65_piece *piece = first; piece < end; piece++)
        BS_EACH(const bs_w65_line, line, piece->code.lines) {
            uint32_t address = line->symbol && line->size ? bs_w65_symbol_value(print->program, line->symbol)
                                                          : first->address;
            if (address < first->address || address >= top)
                bs_strings_add(&names, "%s", line->symbol);
        }
    if (names.at)
        qsort(names.at, names.count, sizeof *names.at, compare_names);
    for (size_t i = 0; names.at && i < names.count; i++) {
        if (i && strcmp(names.at[i], names.at[i - 1]) == 0)
            continue;
        if (uses(print, W65_CA65))
            directive(print, "", ".global %s: far", names.at[i]);
        else
            directive(print, names.at[i], "ext");
    }
    bs_strings_free(&names);
}

static void print_constants(printer *print) {
    BS_EACH(const bs_w65_symbol, constant, print->program->constants) {
        directive(print, constant->name, "%s %u", print->dialect->equate, constant->value);
        if (uses(print, W65_CA65) && constant->value <= UINT16_MAX)
            directive(print, "", ".export %s: absolute", constant->name);
    }
    end_line(print, NULL);
}

static void print_bank(printer *print, const bs_w65_piece *first, const bs_w65_piece *end, int number) {
    char *segment =
        number > 1 ? bs_format("%s%d", print->how->segment, number) : bs_format("%s", print->how->segment);
    if (uses(print, W65_CA65))
        directive(print, "", ".pushseg\n%*s.segment \"%s\"", MNEMONIC_COLUMN, "", segment);
    if (uses(print, W65_ORCA)) // in a load segment of its own, whose name has at most 10 letters
        directive(print, segment, "start %s", segment + BS_MAX(strlen(segment), 10) - 10);
    if (uses(print, W65_64TASS) && number > 1)
        directive(print, "", "* = (* + $FFFF) & $FF0000");
    if (uses(print, W65_CA65) || (uses(print, W65_MERLIN) && print->many_banks))
        print_imports(print, first, end);
    declare_widths(print, 0, W65_SHORT_A | W65_SHORT_INDEX);
    end_line(print, NULL);
    for (const bs_w65_piece *piece = first; piece < end; piece++)
        print_code(print, &piece->code);
    if (uses(print, W65_CA65))
        directive(print, "", ".popseg");
    if (uses(print, W65_ORCA))
        directive(print, "", "end");
    free(segment);
}

static bool add_file_beside(const bs_w65_printing *how, const char *extension, bs_files *files,
                            bs_buffer **out, bs_diagnostics *diagnostics) {
    if (bs_is_standard_stream(how->path))
        return bs_bad_usage(diagnostics, "the code needs a file for each 64 KB bank. Give -o a file name.");
    char *path = bs_path_with_extension(how->path, extension);
    *out = bs_files_add(files, path);
    free(path);
    return true;
}

// No file may need a symbol of another for this, as each can be used alone. The linker ld65 drops empty
// segments, but first insists that every file gives each the same address size: that carries one bit.
static void print_ca65_bit(printer *print, const char *bit, bool set) {
    directive(print, "", ".segment \"files_differ_in_%s%s\": %s", print->how->agreement->name, bit,
              set ? "far" : "absolute");
}

static void print_agreement(printer *print) {
    const bs_w65_agreement *agreement = print->how->agreement;
    if (!agreement || !(uses(print, W65_CA65) || uses(print, W65_64TASS)))
        return;
    bs_buffer_printf(print->out, "; This stops the build if another file was compiled with another %s.",
                     agreement->name);
    end_line(print, NULL);
    if (uses(print, W65_64TASS)) {
        directive(print, agreement->name, ":?= $%02X", agreement->value);
        directive(print, "", ".cerror %s != $%02X, \"files differ in %s\"", agreement->name, agreement->value,
                  agreement->name);
        return;
    }
    bool unusual = agreement->value != agreement->usual;
    directive(print, "", ".pushseg");
    print_ca65_bit(print, "", unusual);
    for (int bit = 0; bit < 8 && unusual; bit++)
        print_ca65_bit(print, (char[]){'_', (char)('0' + bit), '\0'}, agreement->value >> bit & 1);
    directive(print, "", ".popseg");
}

static bool print_source(const bs_w65_program *program, const bs_w65_piece *end, const bs_w65_printing *how,
                         bs_files *files, bs_diagnostics *diagnostics) {
    const bs_w65_piece *first = program->pieces.at;
    printer print = {program, how, &dialects[how->syntax], bs_files_add(files, how->path),
                     .many_banks = first->address >> 16 != end[-1].address >> 16};
    print_code(&print, how->heading);
    if (how->syntax == W65_CA65 || how->syntax == W65_64TASS)
        directive(&print, "", how->syntax == W65_CA65 ? ".p816" : ".cpu \"65816\"");
    print_agreement(&print);
    print_constants(&print);
    for (int number = 1; first < end; number++) {
        const bs_w65_piece *next = first;
        while (next < end && next->address >> 16 == first->address >> 16)
            next++;
        if (how->syntax == W65_MERLIN && number > 1) { // a Merlin source is one segment
            char *extension = bs_format("-bank%d%s", number, bs_path_extension(how->path));
            bool added = add_file_beside(how, extension, files, &print.out, diagnostics);
            free(extension);
            if (!added)
                return false;
            print.line_start = 0;
        }
        print_bank(&print, first, next, number);
        first = next;
    }
    return true;
}

static bool print_binary(const bs_w65_program *program, const bs_w65_piece *end, const bs_w65_printing *how,
                         bs_files *files, bs_diagnostics *diagnostics) {
    bs_buffer *out = bs_files_add(files, how->path);
    bs_buffer_add(out, program->image.data, end[-1].address + end[-1].code.size - program->origin);
    if (bs_is_standard_stream(how->path))
        return true;
    if (!add_file_beside(how, ".sym", files, &out, diagnostics))
        return false;
    BS_EACH(const bs_w65_symbol, constant, program->constants)
        bs_buffer_printf(out, "%s = %u\n", constant->name, constant->value);
    for (const bs_w65_piece *piece = program->pieces.at; piece < end; piece++)
        BS_EACH(const bs_w65_line, line, piece->code.lines)
            if (line->type == W65_LINE_EXPORT)
                bs_buffer_printf(out, "%s = $%06X\n", line->symbol,
                                 bs_w65_symbol_value(program, line->symbol));
    return true;
}

bool bs_w65_print(const bs_w65_program *program, const bs_w65_printing *how, bs_files *files,
                  bs_diagnostics *diagnostics) {
    const bs_w65_piece *end = program->pieces.at + program->pieces.count;
    while (end[-1].external)
        end--;
    return (how->syntax == W65_BINARY ? print_binary : print_source)(program, end, how, files, diagnostics);
}
