#include "asm/w65816_code.h"

#include "base/text.h"
#include "cpu/w65816.h"

#include <ctype.h>

enum { BYTES_A_LINE = 16 };

static const char *kept(bs_w65_code *code, const char *text) {
    return text ? bs_strings_add(&code->strings, "%s", text) : NULL;
}

static void add_line(bs_w65_code *code, bs_w65_line line) {
    *BS_APPEND(code->lines) = line;
    code->size += line.size;
    bs_w65_mnemonic mnemonic = line.type == W65_LINE_OP ? bs_w65_opcodes[line.opcode].mnemonic : W65_NOP;
    uint8_t flags = line.value & (W65_SHORT_A | W65_SHORT_INDEX);
    if (mnemonic == W65_SEP)
        code->mode_flags |= flags;
    if (mnemonic == W65_REP)
        code->mode_flags &= (uint8_t)~flags;
}

static void add_op(bs_w65_code *code, int opcode, const char *symbol, int32_t value) {
    if (opcode < 0)
        abort();
    int size = bs_w65_operand_size((uint8_t)opcode, code->mode_flags & W65_SHORT_A,
                                   code->mode_flags & W65_SHORT_INDEX);
    add_line(code, (bs_w65_line){W65_LINE_OP, (uint8_t)opcode, (uint8_t)(1 + size), code->mode_flags, value,
                                 .symbol = kept(code, symbol)});
}

void bs_w65_op(bs_w65_code *code, bs_w65_mnemonic mnemonic, bs_w65_mode mode, int32_t value) {
    add_op(code, bs_w65_find_opcode(mnemonic, mode), NULL, value);
}

void bs_w65_label(bs_w65_code *code, bs_w65_line_type type, const char *name) {
    add_line(code, (bs_w65_line){(uint8_t)type, .symbol = kept(code, name)});
}

void bs_w65_word(bs_w65_code *code, const char *symbol, int32_t value) {
    add_line(code, (bs_w65_line){W65_LINE_WORD, .size = 2, .value = value, .symbol = kept(code, symbol)});
}

void bs_w65_bytes(bs_w65_code *code, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size; done += BYTES_A_LINE)
        add_line(code, (bs_w65_line){W65_LINE_BYTES, .size = (uint8_t)BS_MIN(size - done, BYTES_A_LINE),
                                     .value = (int32_t)(code->data.size + done)});
    bs_buffer_add(&code->data, bytes, size);
}

static void set_comment(bs_w65_code *code, const char *format, va_list arguments) BS_PRINTF(2, 0);
static void set_comment(bs_w65_code *code, const char *format, va_list arguments) {
    char *text = bs_vformat(format, arguments);
    code->lines.at[code->lines.count - 1].comment = *BS_APPEND(code->strings) = bs_printable(text);
    free(text);
}

void bs_w65_note(bs_w65_code *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(code, (bs_w65_line){.type = W65_LINE_NOTE});
    set_comment(code, format, arguments);
    va_end(arguments);
}

void bs_w65_comment(bs_w65_code *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_comment(code, format, arguments);
    va_end(arguments);
}

// What stands between a mode's brackets and suffix, or NULL if the operand is not written that way.
static char *match_mode(const char *operand, int opcode) {
    bs_w65_opcode op = bs_w65_opcodes[opcode];
    const struct bs_w65_notation *form = &bs_w65_notations[op.mode];
    size_t before = strlen(form->before), after = strlen(form->after), length = strlen(operand);
    int size = bs_w65_operand_size((uint8_t)opcode, false, false);
    if (length < before + after || (length == 0) != (size == 0) ||
        strncmp(operand, form->before, before) != 0 || strcmp(operand + length - after, form->after) != 0)
        return NULL;
    bool needs_prefix = op.mode >= W65_DP && op.mode <= W65_LNGX && !before && op.mode != W65_SR;
    if (needs_prefix && *operand != " <|>"[size])
        return NULL;
    char *inner =
        bs_format("%.*s", (int)(length - before - after - needs_prefix), operand + before + needs_prefix);
    if (!strpbrk(inner, "#<|>()[],"))
        return inner;
    free(inner);
    return NULL;
}

static void write_op(bs_w65_code *code, const char *name, const char *operand) {
    int opcode = 0;
    char *inner = NULL;
    for (; opcode < 256 && !inner; opcode++)
        if (bs_equal_ignoring_case(name, bs_w65_names[bs_w65_opcodes[opcode].mnemonic]))
            inner = match_mode(operand, opcode);
    if (!inner)
        abort();
    bool symbolic = isalpha((unsigned char)*inner);
    char *number = symbolic ? inner + strcspn(inner, "+") : inner;
    int64_t value = 0;
    if (*number && !bs_parse_number(number, &value))
        abort();
    *number = 0;
    add_op(code, opcode - 1, symbolic ? inner : NULL, (int32_t)value);
    free(inner);
}

static void write_line(bs_w65_code *code, char *line) {
    char *comment = strchr(line, ';');
    if (comment == line) {
        bs_w65_note(code, "%s", line + (line[1] ? 2 : 1));
        return;
    }
    if (comment)
        *comment = 0;
    char *word = bs_next_word(&line, " "), *colon = word ? strchr(word, ':') : NULL;
    if (colon) {
        *colon = 0;
        bs_w65_label(code, colon[1] == ':' ? W65_LINE_EXPORT : W65_LINE_LABEL, word);
        word = bs_next_word(&line, " ");
    }
    const char *operand = bs_next_word(&line, " ");
    if (word)
        write_op(code, word, operand ? operand : "");
    if (comment)
        bs_w65_comment(code, "%s", comment + 2);
}

void bs_w65_write(bs_w65_code *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = bs_vformat(format, arguments), *rest = text;
    va_end(arguments);
    for (char *line; (line = bs_next_line(&rest));)
        write_line(code, line);
    free(text);
}

void bs_w65_append(bs_w65_code *code, const bs_w65_code *from, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        bs_w65_line line = from->lines.at[i];
        if (line.type == W65_LINE_BYTES) {
            bs_w65_bytes(code, from->data.data + line.value, line.size);
            continue;
        }
        line.symbol = kept(code, line.symbol);
        line.comment = kept(code, line.comment);
        add_line(code, line);
    }
}

void bs_w65_free(bs_w65_code *code) {
    free(code->lines.at);
    bs_strings_free(&code->strings);
    bs_buffer_free(&code->data);
    *code = (bs_w65_code){0};
}
