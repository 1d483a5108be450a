// AS09's dialect, as Vide's assembler reads it with its usual settings. It has all that dialect.c has, so the
// kit and compiled art can be included; instructions.c has the few encodings that differ.
#include "asm/vectrex/state.h"

#include "base/text.h"

#include <ctype.h>

enum { NOP = 0x12, FIRST_RAM = 0xC800, FIRST_BIOS = 0xE000 };

// ---- Terms ----

static bool is_word(const bs_assembler *as, const char *at, const char *word) {
    return bs_asm_name_length(as, at) == strlen(word) && strncmp(at, word, strlen(word)) == 0;
}

// Adds the text's characters, and returns what follows it. NULL if no whole text starts here.
static const char *read_text(const char *at, bs_buffer *text) {
    static const char escapes[] = "0abtnvfr", codes[] = {0, 7, 8, 9, 10, 11, 12, 13};
    char quote = *at;
    // 'A needs no closing quote, so the quote of a later item must not be taken for one.
    bool lone = quote == '\'' && at[1] && at[1] != '\\' && strchr(",;+-", at[2]);
    if ((quote != '"' && quote != '\'') || lone)
        return NULL;
    for (at++; *at && *at != quote; at++) {
        char letter = *at;
        if (letter == '\\' && at[1]) {
            at++;
            const char *escape = strchr(escapes, *at);
            letter = escape ? codes[escape - escapes] : *at;
        }
        bs_buffer_add(text, &letter, 1);
    }
    return *at ? at + 1 : NULL;
}

static bool read_characters(bs_assembler *as, const char **at, bs_value *value) {
    bs_buffer text = {0};
    const char *after = read_text(*at, &text);
    if (after && text.size > 2)
        bs_asm_error(as, *at, "a number holds two characters at most.");
    *value = (bs_value){0};
    for (size_t i = 0; after && i < BS_MIN(text.size, 2); i++)
        value->number = value->number << 8 | text.data[i];
    *at = after ? after : *at;
    bs_buffer_free(&text);
    return after;
}

// 0FFh
static bool read_suffixed(const char **at, bs_value *value) {
    size_t digits = strspn(*at, "0123456789abcdefABCDEF");
    if (!isdigit((unsigned char)**at) || digits > 8 || toupper((unsigned char)(*at)[digits]) != 'H' ||
        isalnum((unsigned char)(*at)[digits + 1]))
        return false;
    *value = (bs_value){.number = (int32_t)strtoull(*at, NULL, 16)};
    *at += digits + 1;
    return true;
}

static bool read_term(bs_assembler *as, const char **at, bs_value *value) { // NOLINT(misc-no-recursion)
    const char *start = *at;
    size_t length = bs_asm_name_length(as, start);
    bs_symbol_kind kind;
    if (length && bs_asm_look_up(as, start, length, value, &kind))
        return false;
    if (is_word(as, start, "lo") || is_word(as, start, "hi")) {
        *at += length;
        bs_asm_term(as, at, value);
        value->number = (int32_t)((uint32_t)value->number >> (*start == 'h' ? 8 : 0) & 0xFF);
        return true;
    }
    bool is_true = is_word(as, start, "true") || is_word(as, start, "TRUE");
    if (is_true || is_word(as, start, "false") || is_word(as, start, "FALSE")) {
        *value = (bs_value){.number = is_true};
        *at += length;
        return true;
    }
    return read_characters(as, at, value) || read_suffixed(at, value) || bs_m6809_read_term(as, at, value);
}

// ---- Structures ----

static void open_structure(bs_assembler *as) {
    bs_m6809_assembly_state *state = as->state;
    const char *name = as->line.operands;
    size_t length = bs_asm_name_length(as, name);
    const char *at = bs_asm_skip_blanks(name + length);
    state->field = 0;
    if (*state->structure)
        bs_asm_error(as, as->line.operation_at, "the structure %s is still open. Close it with END STRUCT.",
                     state->structure);
    else if (!length || length >= sizeof state->structure)
        bs_asm_error(as, name, "STRUCT needs a name, of up to %zu characters.", sizeof state->structure - 1);
    else if ((*at != ',' || (bs_asm_comma(as, &at) && bs_asm_known(as, &at, &state->field))) &&
             bs_asm_ends(as, at))
        memcpy(memset(state->structure, 0, sizeof state->structure), name, length);
}

// DB NAME, DW NAME or DS NAME,COUNT. The name may be the line's label instead.
static void add_field(bs_assembler *as, int size) {
    bs_m6809_assembly_state *state = as->state;
    const char *at = as->line.operands;
    size_t length = as->line.label_length ? 0 : bs_asm_name_length(as, at);
    int32_t count = 1;
    if (length)
        bs_asm_define_constant(as, at, length, state->field);
    else if (as->line.label_length)
        bs_asm_define_label(as, (bs_value){.number = state->field}, BS_CONSTANT);
    at = bs_asm_skip_blanks(at + length);
    if (!size && (!length || bs_asm_comma(as, &at)))
        bs_asm_known(as, &at, &count);
    if (length || !size)
        bs_asm_ends(as, at);
    state->field = (int32_t)((uint32_t)state->field + (uint32_t)(size ? size : count));
}

static void end(bs_assembler *as) {
    bs_m6809_assembly_state *state = as->state;
    char *word = bs_format("%.*s", (int)bs_asm_name_length(as, as->line.operands), as->line.operands);
    if (!bs_equal_ignoring_case(word, "struct"))
        bs_asm_end_file(as);
    else if (*state->structure)
        bs_asm_define_constant(as, state->structure, strlen(state->structure), state->field);
    else
        bs_asm_error(as, as->line.operation_at, "no structure is open.");
    *state->structure = 0;
    free(word);
}

// ---- Data ----

static void put(bs_assembler *as, int64_t count, int32_t value, int size) {
    if (((const bs_m6809_assembly_state *)as->state)->section == M6809_BSS)
        bs_asm_reserve(as, count * size);
    else
        bs_asm_fill(as, count, (uint32_t)value, size);
}

// False if the item is no text, or only begins with one.
static bool put_text(bs_assembler *as, const char **at, int size, bool mapped) {
    const bs_m6809_assembly_state *state = as->state;
    bs_buffer text = {0};
    const char *after = read_text(*at, &text);
    bool whole =
        after && !strchr("+-*/%&|^<>=!", *bs_asm_skip_blanks(after) ? *bs_asm_skip_blanks(after) : ';');
    for (size_t i = 0; whole && i < text.size; i++) {
        uint8_t letter = text.data[i];
        if (letter & 0x80)
            bs_asm_error(as, *at, "text must be ASCII. Give other codes as numbers.");
        put(as, 1, mapped && state->is_mapped[letter] ? state->character_map[letter] : letter, size);
    }
    *at = whole ? bs_asm_skip_blanks(after) : *at;
    bs_buffer_free(&text);
    return whole;
}

static bool put_item(bs_assembler *as, const char **at, int size) {
    const char *start = *at;
    bs_value value;
    if (put_text(as, at, size, size == 1 && strcmp(as->line.operation, "FCC") != 0))
        return true;
    if (!bs_asm_expression(as, at, &value))
        return false;
    bs_m6809_fits(as, start, value, size, size == 1 ? "a byte" : "a word");
    put(as, 1, value.number, size);
    return true;
}

static void put_items(bs_assembler *as, int size) {
    if (*((const bs_m6809_assembly_state *)as->state)->structure) {
        add_field(as, size);
        return;
    }
    const char *at = as->line.operands;
    bs_asm_place_label(as);
    bs_m6809_set_emitting(as, true);
    while (put_item(as, &at, size) && *at == ',' && bs_asm_comma(as, &at) && *at && *at != ';')
        continue;
    bs_m6809_set_emitting(as, false);
    bs_asm_ends(as, at);
}

static void put_bytes(bs_assembler *as) {
    put_items(as, 1);
}

static void put_words(bs_assembler *as) {
    put_items(as, 2);
}

// DS COUNT[,BYTE] fills ROM, and only reserves RAM.
static void put_space(bs_assembler *as) {
    if (*((const bs_m6809_assembly_state *)as->state)->structure) {
        add_field(as, 0);
        return;
    }
    const char *at = as->line.operands;
    int32_t count;
    bs_value byte = {0};
    bs_asm_place_label(as);
    if (!bs_asm_known(as, &at, &count) ||
        (*at == ',' && !(bs_asm_comma(as, &at) && bs_asm_expression(as, &at, &byte))) ||
        !bs_asm_ends(as, at) || !bs_m6809_fits(as, as->line.operands, byte, 1, "a byte"))
        return;
    if (as->address >= FIRST_RAM && as->address < FIRST_BIOS)
        bs_asm_reserve(as, count);
    else
        put(as, count, byte.number, 1);
}

// Adds the next item of a list as bytes.
static bool read_codes(bs_assembler *as, const char **at, bs_buffer *codes) {
    size_t before = codes->size;
    const char *after = read_text(*at, codes);
    if (after && strchr(",;", *bs_asm_skip_blanks(after))) {
        *at = bs_asm_skip_blanks(after);
        return true;
    }
    codes->size = before;
    int32_t code;
    bool good = bs_asm_known(as, at, &code);
    bs_buffer_add_le(codes, (uint32_t)code, 1);
    return good;
}

// CMAP alone forgets the map, CMAP CODE maps every character to it, and CMAP FIRST,CODES... maps a run.
static void map_characters(bs_assembler *as) {
    bs_m6809_assembly_state *state = as->state;
    const char *at = as->line.operands;
    bs_buffer codes = {0};
    while (*at && read_codes(as, &at, &codes) && *at == ',')
        bs_asm_comma(as, &at);
    bs_asm_ends(as, at);
    if (codes.size <= 1) {
        memset(state->is_mapped, codes.size == 1, sizeof state->is_mapped);
        memset(state->character_map, codes.size ? codes.data[0] : 0, sizeof state->character_map);
    }
    for (size_t i = 1; i < codes.size; i++) {
        uint8_t letter = (uint8_t)(codes.data[0] + i - 1);
        state->is_mapped[letter] = true;
        state->character_map[letter] = codes.data[i];
    }
    bs_buffer_free(&codes);
}

// ---- Places and settings ----

// Each section goes on from where it was left.
static void change_section(bs_assembler *as) {
    bs_m6809_assembly_state *state = as->state;
    char initial = *as->line.operation;
    state->section_addresses[state->section] = as->address;
    state->section = initial == 'C' ? M6809_CODE : initial == 'D' ? M6809_DATA : M6809_BSS;
    as->address = state->section_addresses[state->section];
}

// A page, or an address in it.
static void set_direct_page(bs_assembler *as) {
    bs_m6809_assembly_state *state = as->state;
    int32_t page;
    if (!bs_m6809_read_known(as, &page) ||
        !bs_asm_fits(as, as->line.operands, (bs_value){.number = page}, -1, 0xFFFF, "a direct page"))
        return;
    state->has_direct_page = true;
    state->direct_page = page > 0xFF ? page >> 8 : page;
}

static void set_optimising(bs_assembler *as) {
    ((bs_m6809_assembly_state *)as->state)->keeps_jumps = *as->line.operation == 'N';
}

// Vide assembles each bank by itself, and BANK only names the result.
static void name_bank(bs_assembler *as) {
    int32_t bank;
    bs_m6809_read_known(as, &bank);
}

static void ignore(bs_assembler *as) {
    (void)as;
}

// ---- Conditions ----

static bool is_true(bs_assembler *as) {
    as->forgives = true;
    bool holds = bs_m6809_is_true(as);
    as->forgives = false;
    return holds;
}

static void test(bs_assembler *as) {
    bs_asm_if(as, !as->skipping && is_true(as));
}

static void test_again(bs_assembler *as) {
    bs_asm_else_if(as, is_true);
}

// IFEQ A,B compares two texts, blanks and brackets aside. With one operand it compares a number with zero.
static void compare_texts(bs_assembler *as) {
    bool wants_same = strcmp(as->line.operation, "IFEQ") == 0;
    bs_buffer texts[2] = {{0}};
    int side = 0;
    for (const char *at = as->line.operands; *at && *at != ';'; at++) {
        if (*at == ',' && !side)
            side = 1;
        else if (!strchr(" \t()", *at))
            bs_buffer_add(&texts[side], at, 1);
    }
    if (side)
        bs_asm_if(as, wants_same == (strcmp(bs_buffer_text(&texts[0]), bs_buffer_text(&texts[1])) == 0));
    else
        bs_asm_if(as, !as->skipping && wants_same != is_true(as));
    bs_buffer_free(&texts[0]);
    bs_buffer_free(&texts[1]);
}

// ---- The whole ----

static void end_pass(bs_assembler *as) {
    const bs_m6809_assembly_state *state = as->state;
    as->assembly->filler = NOP;
    if (*state->structure)
        bs_asm_error(as, NULL, "the structure %s is still open. Close it with END STRUCT.", state->structure);
}

// clang-format off
static const bs_directive directives[] = {
    {"DB", put_bytes, BS_OWNS_LABEL}, {"FCB", put_bytes, BS_OWNS_LABEL}, {"FCC", put_bytes, BS_OWNS_LABEL},
    {"DW", put_words, BS_OWNS_LABEL}, {"FDB", put_words, BS_OWNS_LABEL}, {"FCW", put_words, BS_OWNS_LABEL},
    {"DS", put_space, BS_OWNS_LABEL}, {"RMB", put_space, BS_OWNS_LABEL},
    {"CMAP", map_characters}, {"STRUCT", open_structure}, {"END", end}, {"=", bs_asm_set, BS_OWNS_LABEL},
    {"CODE", change_section}, {"DATA", change_section}, {"BSS", change_section},
    {"DIRECT", set_direct_page}, {"SETDP", set_direct_page}, {"OPT", set_optimising}, {"NOOPT", set_optimising},
    {"BANK", name_bank}, {"VERSION", ignore}, {"LOCAL", bs_asm_locals}, {"EXITM", bs_asm_leave},
    {"IF", test, BS_CONDITIONAL}, {"ELSEIF", test_again, BS_CONDITIONAL}, {"ELSIF", test_again, BS_CONDITIONAL},
    {"IFEQ", compare_texts, BS_CONDITIONAL}, {"IFNEQ", compare_texts, BS_CONDITIONAL},
    {0},
};
// clang-format on

const bs_dialect bs_as09_dialect = {
    .name = "vectrex",
    .spelling = "as09",
    .last_address = 0xFFFF,
    .spaced = true,
    .named_arguments = true,
    .macros_first = true,
    .redefines = true,
    .name_signs = ".@",
    .state_size = sizeof(bs_m6809_assembly_state),
    .operators = bs_m6809_operators,
    .directives = directives,
    .inherited = bs_m6809_directives,
    .is_local = bs_m6809_is_local,
    .own_label = bs_m6809_own_label,
    .read_term = read_term,
    .instruction = bs_m6809_assemble_instruction,
    .end_pass = end_pass,
    .write_image = bs_m6809_write_image,
};
