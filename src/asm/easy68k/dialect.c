// EASy68K's directives.
#include "asm/easy68k/dialect.h"

#include "asm/easy68k/state.h"
#include "asm/srecord.h"
#include "base/text.h"

enum { LAST_ADDRESS = 0xFFFFFF, USUAL_START = 0x1000 };

// ---- Data ----

// Where the text that opens here ends, or NULL. A doubled quote stands for one.
static const char *after_text(const char *at) {
    for (at++; *at; at++)
        if (*at == '\'' && *++at != '\'')
            return at;
    return NULL;
}

static bool read_characters(bs_assembler *as, const char **at, bs_value *value) {
    if (**at != '\'')
        return false;
    const char *start = *at, *end = after_text(start);
    uint32_t bits = 0;
    int count = 0;
    for (const char *each = start + 1; end && each < end - 1; each += *each == '\'' ? 2 : 1, count++)
        bits = bits << 8 | (uint8_t)*each;
    if (!count)
        bs_asm_error(as, start,
                     end ? "there is no character between these quotes." : "this quote is never closed.");
    if (count > 4)
        bs_asm_warn(as, start, "a value holds four characters; the first ones are dropped.");
    *value = (bs_value){(int32_t)(count == 3 ? bits << 8 : bits)};
    *at = end ? end : start + strlen(start);
    return true;
}

static int align_data(bs_assembler *as) {
    char letter = as->line.size;
    if (letter && !strchr("BWL", letter))
        bs_asm_error(as, as->line.operation_at, "a size is .B, .W or .L.");
    if (letter == 'B')
        bs_asm_place_label(as);
    else
        bs_m68_align(as);
    return letter == 'B' ? 1 : letter == 'L' ? 4 : 2;
}

// The bytes stay as they are, as in EASy68K's own assembler.
static void warn_of_utf8(bs_assembler *as, const char *at, const char *end) {
    for (; at + 1 < end; at++)
        if ((uint8_t)at[0] >= 0xC2 && ((uint8_t)at[1] & 0xC0) == 0x80) {
            bs_asm_warn(as, at,
                        "this character is in UTF-8, but the window shows each of its bytes as one of "
                        "Windows-1252. Write its code there instead, as in 'caf',$E9.");
            return;
        }
}

// Text is padded with zeros to a whole number of values.
static void emit_text(bs_assembler *as, const char *at, const char *end, int size) {
    while (at < end) {
        uint32_t bits = 0;
        for (int i = 0; i < size; i++) {
            bits = bits << 8 | (at < end ? (uint8_t)*at : 0);
            at += at >= end ? 0 : *at == '\'' ? 2 : 1;
        }
        bs_asm_emit(as, bits, size);
    }
}

static bool read_datum(bs_assembler *as, const char **at, int size, bs_value *value) {
    const char *start = *at;
    if (!bs_asm_expression(as, at, value))
        return false;
    if (size < 4)
        bs_asm_fits(as, start, *value, -(1 << (8 * size - 1)), (1 << 8 * size) - 1,
                    size == 1 ? "a byte" : "a word");
    return true;
}

static void constants(bs_assembler *as) {
    int size = align_data(as);
    for (const char *at = as->line.operands;; at = bs_asm_skip_blanks(at + 1)) {
        const char *end = *at == '\'' ? after_text(at) : NULL;
        bs_value value;
        if (end && strchr(", \t;", *end)) {
            warn_of_utf8(as, at + 1, end - 1);
            emit_text(as, at + 1, end - 1, size);
            at = end;
        } else if (read_datum(as, &at, size, &value)) {
            bs_asm_emit(as, (uint32_t)value.number, size);
        } else {
            return;
        }
        if (*bs_asm_skip_blanks(at) != ',') {
            bs_asm_ends(as, at);
            return;
        }
        at = bs_asm_skip_blanks(at);
    }
}

static void block_of_constants(bs_assembler *as) {
    int size = align_data(as);
    const char *at = as->line.operands;
    int32_t count;
    bs_value value;
    if (bs_asm_known(as, &at, &count) && bs_asm_comma(as, &at) && bs_asm_expression(as, &at, &value) &&
        bs_asm_ends(as, at))
        bs_asm_fill(as, count, (uint32_t)value.number, size);
}

static bool only_number(bs_assembler *as, int32_t *number) {
    const char *at = as->line.operands;
    return bs_asm_known(as, &at, number) && bs_asm_ends(as, at);
}

static void storage(bs_assembler *as) {
    int size = align_data(as);
    int32_t count;
    if (only_number(as, &count))
        bs_asm_reserve(as, (int64_t)count * size);
}

// EASy68K writes the first word twice, and leaves the second to blank memory.
static void halt(bs_assembler *as) {
    bs_m68_align(as);
    uint32_t start = as->address;
    bs_asm_emit(as, 0xFFFF, 2);
    as->address = start;
    bs_asm_emit(as, 0xFFFF, 2);
    bs_asm_reserve(as, 2);
}

// ---- Names ----

static void equate(bs_assembler *as) {
    int32_t number;
    only_number(as, &number);
    bs_asm_define_label(as, (bs_value){number}, BS_CONSTANT);
}

static void name_registers(bs_assembler *as) {
    const char *at = as->line.operands;
    bs_value list;
    if (bs_m68_read_list(as, &at, &list) && *at == ',')
        bs_asm_warn(as, at, "the list ends here, as in EASy68K. Part registers with / to have them all.");
    else
        bs_asm_ends(as, at);
    bs_asm_define_label(as, list, BS_REGISTER_LIST);
}

// ---- Places ----

static bool even_address(bs_assembler *as, uint32_t *address) {
    int32_t number;
    if (!only_number(as, &number) ||
        !bs_asm_fits(as, as->line.operands, (bs_value){number}, 0, LAST_ADDRESS, "an address"))
        return false;
    if (number & 1)
        bs_asm_warn(as, as->line.operands, "the address is odd, so the next one is used.");
    *address = (uint32_t)(number + (number & 1));
    return true;
}

static void leave_offsets(bs_assembler *as) {
    if (as->discards)
        as->address = ((const easy_state *)as->state)->resume;
    as->discards = false;
}

static void origin(bs_assembler *as) {
    leave_offsets(as);
    even_address(as, &as->address);
}

static void offsets(bs_assembler *as) {
    int32_t number;
    if (!only_number(as, &number))
        return;
    if (!as->discards)
        ((easy_state *)as->state)->resume = as->address;
    as->discards = true;
    as->address = (uint32_t)number;
}

static void section(bs_assembler *as) {
    easy_state *state = as->state;
    int32_t number;
    leave_offsets(as);
    if (*as->line.operands && only_number(as, &number) &&
        bs_asm_fits(as, as->line.operands, (bs_value){number}, 0, EASY_SECTIONS - 1, "a section")) {
        state->sections[state->section] = as->address;
        as->address = state->sections[state->section = number];
    }
    if (as->line.label_length || !*as->line.operands)
        bs_asm_define_label(as, (bs_value){state->section}, BS_CONSTANT);
}

static void end(bs_assembler *as) {
    as->ended = ((easy_state *)as->state)->has_entry = true;
    as->assembly->entry = USUAL_START;
    if (*as->line.operands)
        even_address(as, &as->assembly->entry);
    else
        bs_asm_warn(as, as->line.operation_at, "END names no start, so $%X is used.", USUAL_START);
}

static void memory_map(bs_assembler *as) {
    const char *kind = as->line.operands;
    int length = (int)bs_asm_name_length(as, kind);
    const char *at = bs_asm_skip_blanks(kind + length);
    char *word = bs_format(" %.*s ", length, kind);
    int32_t first, last;
    if (!strstr(" ROM READ PROTECTED INVALID ", word))
        bs_asm_error(as, kind, "a memory map is ROM, READ, PROTECTED or INVALID.");
    else if (bs_asm_known(as, &at, &first) && bs_asm_comma(as, &at) && bs_asm_known(as, &at, &last) &&
             bs_asm_ends(as, at))
        bs_strings_add(&as->assembly->headers, "%9.*s %06X,%06X", length, kind, first & LAST_ADDRESS,
                       last & LAST_ADDRESS);
    free(word);
}

// ---- Conditions ----

static void if_number(bs_assembler *as) {
    const char *test = as->line.operation + 2;
    int32_t number = 0;
    if (!as->skipping)
        only_number(as, &number);
    bs_asm_if(as, strstr(number < 0 ? "NE LT LE" : number > 0 ? "NE GT GE" : "EQ LE GE", test));
}

static char *word_at(const char **at) {
    bool quoted = **at == '\'' && after_text(*at);
    int length = (int)(quoted ? (size_t)(after_text(*at) - *at) : strcspn(*at, ", \t"));
    char *word = bs_format("%.*s", length - 2 * quoted, *at + quoted);
    *at = bs_asm_skip_blanks(*at + length);
    *at = bs_asm_skip_blanks(*at + (**at == ','));
    return word;
}

static void if_same(bs_assembler *as) {
    const char *at = as->line.operands;
    char *first = word_at(&at), *second = word_at(&at);
    bs_asm_if(as, bs_equal_ignoring_case(first, second) == (as->line.operation[2] == 'C'));
    free(first);
    free(second);
}

static void if_argument(bs_assembler *as) {
    int32_t number = 0;
    if (!as->skipping)
        only_number(as, &number);
    const char *argument = bs_asm_argument(as, number);
    if (!argument && !as->skipping)
        bs_asm_error(as, as->line.operation_at, "IFARG is outside any macro.");
    bs_asm_if(as, argument && *argument);
}

// ---- The listing ----

static void set_options(bs_assembler *as) {
    for (const char *at = as->line.operands;; at = bs_asm_skip_blanks(at + 1)) {
        bool off = strncmp(at, "NO", 2) == 0;
        const char *name = at + 2 * off;
        at += bs_asm_name_length(as, at);
        bool is_option = at == name + 3;
        if (is_option && strncmp(name, "MEX", 3) == 0)
            as->lists_macros = !off;
        else if (is_option && strncmp(name, "SEX", 3) == 0)
            as->lists_generated = !off;
        else if (is_option && strncmp(name, "WAR", 3) == 0)
            as->hides_warnings = off;
        else if (is_option && strncmp(name, "BIT", 3) == 0)
            ((easy_state *)as->state)->bit_fields = !off;
        else if (!is_option || (strncmp(name, "CRE", 3) != 0 && strncmp(name, "CEX", 3) != 0))
            bs_asm_error(as, name - 2 * off,
                         "an option is MEX, SEX, WAR, CEX, one of those after NO, CRE or BIT.");
        if (*at != ',') {
            bs_asm_ends(as, at);
            return;
        }
    }
}

static void set_listing(bs_assembler *as) {
    if (*as->line.operation != 'P')
        as->hides_lines = *as->line.operation == 'N';
}

// ---- The whole ----

static bool assemble_instruction(bs_assembler *as) {
    const easy_state *state = as->state;
    return bs_m68_assemble_line(as, state->bit_fields ? NULL
                                                      : "bit fields are the 68020's. OPT BIT allows them.");
}

static void end_pass(bs_assembler *as) {
    bs_assembly *assembly = as->assembly;
    bs_easy_end_blocks(as);
    if (((const easy_state *)as->state)->has_entry)
        return;
    assembly->entry = assembly->segments.count ? assembly->segments.at->address : USUAL_START;
    if (!assembly->errors.count)
        bs_asm_warn(as, NULL, "there is no END, so the program starts at $%X.", assembly->entry);
}

static bool is_local(const char *name, size_t length) {
    return length && *name == '.';
}

static bool write_image(const bs_assembly *assembly, const char *path, bs_buffer *image,
                        bs_diagnostics *diagnostics) {
    bs_write_srecords(assembly, image);
    if (!assembly->segments.count)
        bs_warn(diagnostics, "%s: the source has no instruction and no data.", path);
    return true;
}

// clang-format off
static const bs_directive directives[] = {
    {"DC", constants, BS_OWNS_LABEL}, {"DCB", block_of_constants, BS_OWNS_LABEL}, {"DS", storage, BS_OWNS_LABEL},
    {"SIMHALT", halt, BS_OWNS_LABEL},
    {"EQU", equate, BS_OWNS_LABEL}, {"SET", bs_asm_set, BS_OWNS_LABEL}, {"REG", name_registers, BS_OWNS_LABEL},
    {"ORG", origin, BS_OWNS_LABEL}, {"SECTION", section, BS_OWNS_LABEL}, {"OFFSET", offsets}, {"END", end},
    {"MEMORY", memory_map}, {"INCLUDE", bs_asm_include}, {"INCBIN", bs_asm_include_bytes}, {"FAIL", bs_asm_fail},
    {"OPT", set_options}, {"LIST", set_listing}, {"NOLIST", set_listing}, {"PAGE", set_listing},
    {"IFEQ", if_number, BS_CONDITIONAL}, {"IFNE", if_number, BS_CONDITIONAL}, {"IFLT", if_number, BS_CONDITIONAL},
    {"IFLE", if_number, BS_CONDITIONAL}, {"IFGT", if_number, BS_CONDITIONAL}, {"IFGE", if_number, BS_CONDITIONAL},
    {"IFC", if_same, BS_CONDITIONAL}, {"IFNC", if_same, BS_CONDITIONAL}, {"IFARG", if_argument, BS_CONDITIONAL},
    {"ENDC", bs_asm_end_if, BS_CONDITIONAL},
    {"IF", bs_easy_open_block}, {"ELSE", bs_easy_close_block}, {"ENDI", bs_easy_close_block},
    {"WHILE", bs_easy_open_block}, {"ENDW", bs_easy_close_block},
    {"REPEAT", bs_easy_open_block}, {"UNTIL", bs_easy_close_block},
    {"FOR", bs_easy_open_block}, {"ENDF", bs_easy_close_block},
    {"DBLOOP", bs_easy_open_block}, {"UNLESS", bs_easy_close_block},
    {0},
};

static const bs_operator operators[] = {
    {"<<", 4, BS_SHIFT_LEFT}, {">>", 4, BS_SHIFT_RIGHT},
    {"&", 3, BS_AND}, {"!", 3, BS_OR}, {"|", 3, BS_OR}, {"^", 3, BS_XOR},
    {"*", 2, BS_MULTIPLY}, {"/", 2, BS_DIVIDE}, {"\\", 2, BS_MODULO},
    {"+", 1, BS_ADD}, {"-", 1, BS_SUBTRACT},
    {0},
};
// clang-format on

const bs_dialect bs_easy68k_dialect = {
    .name = "easy68k",
    .title = "the 68000, as EASy68K has it",
    .extensions = " .x68 .s68 ",
    .last_address = LAST_ADDRESS,
    .folds_case = true,
    .has_sizes = true,
    .significant = 32,
    .name_signs = "$",
    .state_size = sizeof(easy_state),
    .operators = operators,
    .directives = directives,
    .is_local = is_local,
    .read_term = read_characters,
    .instruction = assemble_instruction,
    .end_pass = end_pass,
    .write_image = write_image,
};
