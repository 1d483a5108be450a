// Directives, labels and the cartridge image.
#include "asm/vectrex/state.h"

#include <ctype.h>

enum { CARTRIDGE_END = 0x8000 };

// ---- Labels and terms ----

bool bs_m6809_is_local(const char *name, size_t length) {
    return *name == '.' || memchr(name, '@', length);
}

static char *numbered_name(int number, int nth) {
    return bs_format("%d:%d", number, nth);
}

bool bs_m6809_own_label(bs_assembler *as) {
    bs_m6809_assembly_state *state = as->state;
    size_t length = as->line.label_length;
    if (as->line.label[length] != ':' && !*as->line.operation && bs_m6809_is_inherent(as->line.label, length))
        bs_asm_warn(as, as->line.label, "%.*s in column 1 is a label. Indent it, or put a colon after it.",
                    (int)length, as->line.label);
    if (length > 2 || strspn(as->line.label, "0123456789") != length)
        return false;
    int number = (int)strtoll(as->line.label, NULL, 10);
    char *name = numbered_name(number, ++state->numbered[number]);
    bs_asm_define_hidden(as, name, (int32_t)as->address);
    free(name);
    return true;
}

// 1B is the last label 1, and 1F the next.
static bool read_numbered(bs_assembler *as, const char **at, bs_value *value) {
    const bs_m6809_assembly_state *state = as->state;
    size_t digits = strspn(*at, "0123456789");
    int way = toupper((unsigned char)(*at)[digits]);
    if (!digits || digits > 2 || (way != 'B' && way != 'F') || isalnum((unsigned char)(*at)[digits + 1]))
        return false;
    int number = (int)strtoll(*at, NULL, 10);
    char *name = numbered_name(number, state->numbered[number] + (way == 'F'));
    bs_symbol_kind kind;
    if (!bs_asm_look_up(as, name, strlen(name), value, &kind)) {
        *value = (bs_value){.forward = true, .undefined = true};
        bs_asm_error(as, *at, "there is no label %d %s this line.", number, way == 'F' ? "after" : "before");
    }
    free(name);
    *at += digits + 1;
    return true;
}

bool bs_m6809_read_term(bs_assembler *as, const char **at, bs_value *value) { // NOLINT(misc-no-recursion)
    const char *text = *at;
    const bs_m6809_assembly_state *state = as->state;
    if (*text == '*' && state->emitting) {
        *value = (bs_value){.number = (int32_t)state->line_address, .placed = true};
        ++*at;
        return true;
    }
    // A # means nothing here, but people write it wherever they mean a number.
    if (*text == '#' || *text == '!') {
        ++*at;
        bs_asm_term(as, at, value);
        value->number = *text == '!' ? !value->number : value->number;
        return true;
    }
    if (text[0] == '\'' && text[1]) {
        *value = (bs_value){(unsigned char)text[1]};
        *at += 2 + (text[2] == '\'');
        return true;
    }
    size_t digits = text[0] == '0' && tolower((unsigned char)text[1]) == 'x'
                        ? strspn(text + 2, "0123456789abcdefABCDEF")
                        : 0;
    if (!digits || digits > 8)
        return read_numbered(as, at, value);
    *value = (bs_value){(int32_t)strtoull(text, NULL, 16)};
    *at += 2 + digits;
    return true;
}

const bs_operator bs_m6809_operators[] = {
    {"&&", 2, BS_BOTH},    {"||", 1, BS_EITHER},   {"<<", 8, BS_SHIFT_LEFT}, {">>", 8, BS_SHIFT_RIGHT},
    {"<=", 7, BS_AT_MOST}, {">=", 7, BS_AT_LEAST}, {"<", 7, BS_LESS},        {">", 7, BS_GREATER},
    {"==", 6, BS_EQUAL},   {"=", 6, BS_EQUAL},     {"!=", 6, BS_UNEQUAL},    {"*", 10, BS_MULTIPLY},
    {"/", 10, BS_DIVIDE},  {"%", 10, BS_MODULO},   {"+", 9, BS_ADD},         {"-", 9, BS_SUBTRACT},
    {"&", 5, BS_AND},      {"^", 4, BS_XOR},       {"|", 3, BS_OR},          {0},
};

// ---- Data ----

// Text between quotes or slashes. `last_bits` are set in its last character.
static bool emit_text(bs_assembler *as, const char **at, uint32_t last_bits) {
    const char *end = strchr(*at + 1, **at);
    if (!end)
        return bs_asm_error(as, *at, "this text has no closing %c.", **at);
    for (const char *letter = *at + 1; letter < end; letter++) {
        if (*letter & 0x80)
            bs_asm_error(as, letter, "text must be ASCII. Give other codes as numbers.");
        bs_asm_emit(as, (unsigned char)*letter | (letter + 1 == end ? last_bits : 0), 1);
    }
    *at = end + 1;
    return true;
}

static bool emit_item(bs_assembler *as, const char **at, int size, bool is_text, uint32_t last_bits) {
    const char *start = *at;
    if (size == 1 && (*start == '"' || (is_text && (*start == '/' || *start == '\''))))
        return emit_text(as, at, last_bits);
    bs_value value;
    if (!bs_asm_expression(as, at, &value))
        return false;
    if (size < 4)
        bs_m6809_fits(as, start, value, size, size == 1 ? "a byte" : "a word");
    bs_asm_emit(as, (uint32_t)value.number, size);
    return true;
}

static void emit_items(bs_assembler *as, int size, bool is_text, uint32_t last_bits) {
    const char *at = as->line.operands;
    bs_m6809_set_emitting(as, true);
    while (emit_item(as, &at, size, is_text, last_bits) && *at == ',')
        bs_asm_comma(as, &at);
    bs_m6809_set_emitting(as, false);
    bs_asm_ends(as, at);
}

static void form_bytes(bs_assembler *as) {
    emit_items(as, 1, false, 0);
}

static void form_words(bs_assembler *as) {
    emit_items(as, 2, false, 0);
}

static void form_quads(bs_assembler *as) {
    emit_items(as, 4, false, 0);
}

// FCC as it is, FCS with its last bit 7 set, FCN with a zero after it.
static void form_text(bs_assembler *as) {
    char kind = as->line.operation[2];
    emit_items(as, 1, true, kind == 'S' ? 0x80 : 0);
    bs_asm_fill(as, kind == 'N', 0, 1);
}

bool bs_m6809_read_known(bs_assembler *as, int32_t *number) {
    const char *at = as->line.operands;
    return bs_asm_known(as, &at, number) && bs_asm_ends(as, at);
}

static void reserve(bs_assembler *as) {
    int32_t count;
    if (bs_m6809_read_known(as, &count))
        bs_asm_reserve(as, count);
}

static void form_zeros(bs_assembler *as) {
    int32_t count;
    if (bs_m6809_read_known(as, &count))
        bs_asm_fill(as, count, 0, 1);
}

static void fill(bs_assembler *as) {
    const char *at = as->line.operands;
    bs_value value;
    int32_t count;
    if (bs_asm_expression(as, &at, &value) && bs_asm_comma(as, &at) && bs_asm_known(as, &at, &count) &&
        bs_asm_ends(as, at) && bs_m6809_fits(as, as->line.operands, value, 1, "a byte"))
        bs_asm_fill(as, count, (uint32_t)value.number, 1);
}

// ---- Addresses and conditions ----

static bool read_within(bs_assembler *as, int32_t least, int32_t most, const char *what, int32_t *number) {
    return bs_m6809_read_known(as, number) &&
           bs_asm_fits(as, as->line.operands, (bs_value){*number}, least, most, what);
}

static void align(bs_assembler *as) {
    int32_t size;
    if (read_within(as, 1, 0x8000, "an alignment", &size))
        bs_asm_reserve(as, (size - (int32_t)as->address % size) % size);
}

static void set_origin(bs_assembler *as) {
    int32_t address;
    if (read_within(as, 0, 0xFFFF, "an address", &address))
        as->address = (uint32_t)address;
}

static void set_direct_page(bs_assembler *as) {
    int32_t page;
    bs_m6809_assembly_state *state = as->state;
    if (read_within(as, -1, 0xFF, "a direct page", &page)) {
        state->has_direct_page = true;
        state->direct_page = page;
    }
}

static void end(bs_assembler *as) {
    as->ended = true;
}

// For what only sets out a listing.
static void ignore(bs_assembler *as) {
    (void)as;
}

bool bs_m6809_is_true(bs_assembler *as) {
    int32_t number;
    return bs_m6809_read_known(as, &number) && number;
}

static void else_if(bs_assembler *as) {
    bs_asm_else_if(as, bs_m6809_is_true);
}

// IF, or IFxx with a comparison against zero.
static void compare(bs_assembler *as) {
    const char *test = as->line.operation + 2;
    int32_t number = 0;
    if (!as->skipping)
        bs_m6809_read_known(as, &number);
    const char *passing = number < 0 ? "NE LT LE" : number > 0 ? "NE GT GE" : "EQ LE GE";
    bs_asm_if(as, strstr(passing, *test ? test : "NE"));
}

static void test_defined(bs_assembler *as) {
    const char *name = as->line.operands;
    size_t length = bs_asm_name_length(as, name);
    if (!as->skipping && !length)
        bs_asm_error(as, name, "%s needs a name.", as->line.operation);
    else if (!as->skipping)
        bs_asm_ends(as, name + length);
    bool defined = bs_asm_is_above(as, name, length);
    bs_asm_if(as, defined == (as->line.operation[2] == 'D'));
}

const bs_directive bs_m6809_directives[] = {
    {"FCB", form_bytes},
    {"FDB", form_words},
    {"FQB", form_quads},
    {"FCC", form_text},
    {"FCN", form_text},
    {"FCS", form_text},
    {"RMB", reserve},
    {"RZB", form_zeros},
    {"ZMB", form_zeros},
    {"FZB", form_zeros},
    {"BSZ", form_zeros},
    {"FILL", fill},
    {"ALIGN", align},
    {"ORG", set_origin, BS_OWNS_LABEL},
    {"SETDP", set_direct_page},
    {"END", end},
    {"EQU", bs_asm_equ, BS_OWNS_LABEL},
    {"=", bs_asm_equ, BS_OWNS_LABEL},
    {"SET", bs_asm_set, BS_OWNS_LABEL},
    {"INCLUDE", bs_asm_include},
    {"INCLUDEBIN", bs_asm_include_bytes},
    {"ERROR", bs_asm_fail},
    {"NAM", ignore},
    {"NAME", ignore},
    {"TTL", ignore},
    {"STTL", ignore},
    {"TITLE", ignore},
    {"PAG", ignore},
    {"PAGE", ignore},
    {"SPC", ignore},
    {"OPT", ignore},
    {"LIST", ignore},
    {"NOLIST", ignore},
    {"IF", compare, BS_CONDITIONAL},
    {"IFEQ", compare, BS_CONDITIONAL},
    {"IFNE", compare, BS_CONDITIONAL},
    {"IFLT", compare, BS_CONDITIONAL},
    {"IFLE", compare, BS_CONDITIONAL},
    {"IFGT", compare, BS_CONDITIONAL},
    {"IFGE", compare, BS_CONDITIONAL},
    {"IFDEF", test_defined, BS_CONDITIONAL},
    {"IFNDEF", test_defined, BS_CONDITIONAL},
    {"ELSIF", else_if, BS_CONDITIONAL},
    {"ELSEIF", else_if, BS_CONDITIONAL},
    {"ELSE", bs_asm_else, BS_CONDITIONAL},
    {"ENDIF", bs_asm_end_if, BS_CONDITIONAL},
    {"ENDC", bs_asm_end_if, BS_CONDITIONAL},
    {0},
};

// ---- The image ----

// Raw bytes, from the lowest address written to the highest. One that begins at 0 is a cartridge.
bool bs_m6809_write_image(const bs_assembly *assembly, const char *path, bs_buffer *image,
                          bs_diagnostics *diagnostics) {
    size_t first = SIZE_MAX, last = 0;
    BS_EACH(const bs_segment, segment, assembly->segments) {
        first = BS_MIN(first, segment->address);
        last = BS_MAX(last, segment->address + segment->bytes.size);
    }
    if (!last)
        return bs_bad_input(diagnostics, "%s: the source makes no bytes.", path);
    if (!first && last > CARTRIDGE_END)
        return bs_bad_input(
            diagnostics,
            "%s: there are bytes up to $%04zX, but a cartridge ends at $7FFF. In RAM, reserve "
            "room with RMB.",
            path, last - 1);
    memset(bs_buffer_extend(image, last - first), assembly->filler, last - first);
    uint8_t *written = bs_alloc(last - first, 1);
    bool good = true;
    BS_EACH(const bs_segment, segment, assembly->segments) {
        size_t offset = segment->address - first, size = segment->bytes.size;
        const uint8_t *twice = memchr(written + offset, 1, size);
        good = good && (!twice || bs_bad_input(diagnostics, "%s: $%04zX is written twice. Check each ORG.",
                                               path, first + (size_t)(twice - written)));
        memset(written + offset, 1, size);
        memcpy(image->data + offset, segment->bytes.data, size);
    }
    free(written);
    return good;
}

const bs_dialect bs_vectrex_dialect = {
    .name = "vectrex",
    .title = "the 6809, as lwasm and asm6809 write it, or as AS09 does",
    .spelling = "lwasm",
    .variant = &bs_as09_dialect,
    .macros_first = true,
    .extensions = " .vec .asm .a09 .s09 ",
    .last_address = 0xFFFF,
    .name_signs = ".@",
    .state_size = sizeof(bs_m6809_assembly_state),
    .operators = bs_m6809_operators,
    .directives = bs_m6809_directives,
    .is_local = bs_m6809_is_local,
    .own_label = bs_m6809_own_label,
    .read_term = bs_m6809_read_term,
    .instruction = bs_m6809_assemble_instruction,
    .write_image = bs_m6809_write_image,
};
