#include "asm/m68000/draft.h"

#include <ctype.h>
#include <stdio.h>

enum { DATA_A_LINE = 12, LONGEST_DATUM = 128 };

void bs_m68_say(bs_m68_draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *lines = bs_vformat(format, arguments);
    va_end(arguments);
    bs_buffer_add(&draft->text, lines, strlen(lines));
    bs_buffer_add(&draft->text, "\n", 1);
    free(lines);
}

void bs_m68_add_datum(bs_m68_data *data, const char *format, ...) {
    char datum[LONGEST_DATUM];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(datum, sizeof datum, format, arguments);
    va_end(arguments);
    if (data->on_line)
        bs_buffer_add(&data->draft->text, ",", 1);
    else
        bs_buffer_printf(&data->draft->text, " dc.%c ", data->size);
    bs_buffer_add(&data->draft->text, datum, strlen(datum));
    // A private label may be spelled with 32 characters, and some assemblers read only 255 of a line.
    data->on_line += *datum == '@' ? DATA_A_LINE / 4 : 1;
    if (data->on_line >= DATA_A_LINE)
        bs_m68_end_data(data);
}

void bs_m68_end_data(bs_m68_data *data) {
    if (data->on_line)
        bs_buffer_add(&data->draft->text, "\n", 1);
    data->on_line = 0;
}

typedef struct {
    const char *at;
    size_t size;
} piece;

static bool is(piece word, const char *text) {
    return word.size == strlen(text) && memcmp(word.at, text, word.size) == 0;
}

static piece next_piece(const char **at) {
    *at += strspn(*at, " ");
    piece word = {*at, strcspn(*at, " ;\n")};
    *at += word.size;
    return word;
}

static bool is_register(piece word) {
    return is(word, "sp") || (word.size == 2 && strchr("ad", *word.at) && isdigit((unsigned char)word.at[1]));
}

static void spell_operands(piece field, bs_m68_syntax syntax, const char *stem, bs_buffer *out) {
    for (const char *at = field.at, *end = at + field.size; at < end;) {
        piece word = {at, 1};
        bool named = isalnum((unsigned char)*at) || strchr("$@\\", *at);
        while (named && at + word.size < end &&
               (isalnum((unsigned char)at[word.size]) || at[word.size] == '_'))
            word.size++;
        at += word.size;
        if (*word.at == '@')
            bs_buffer_printf(out, "%s%s%.*s", syntax == M68_GNU ? ".L" : stem, syntax == M68_GNU ? "" : "_l",
                             (int)word.size - 1, word.at + 1);
        else if (*word.at == '[' || *word.at == ']') // EASy68K misreads (label).l before an address register
            bs_buffer_printf(out, "%s%s",
                             syntax == M68_MOTOROLA ? ""
                             : *word.at == '['      ? "("
                                                    : ")",
                             *word.at == ']' ? ".l" : "");
        else if (syntax == M68_GNU && *word.at == '$')
            bs_buffer_printf(out, "0x%.*s", (int)word.size - 1, word.at + 1);
        else if (syntax == M68_GNU && is(field, "*"))
            bs_buffer_printf(out, ".");
        else if (syntax == M68_GNU && is(word, "\\1"))
            bs_buffer_printf(out, "\\value");
        else if (syntax == M68_GNU && is_register(word))
            bs_buffer_printf(out, "%%%.2s", word.at);
        else
            bs_buffer_add(out, word.at, word.size);
    }
}

// Rewrites the fields that GNU as wants otherwise.
static void begin_gnu_line(piece *label, piece *operation, piece *operands, bs_buffer *out) {
    static const char *const directives[][2] = {
        {"dc.b", ".byte"}, {"dc.w", ".word"}, {"dc.l", ".long"}, {"endm", ".endm"}};
    if (label->size && label->at[label->size - 1] == ':')
        bs_buffer_printf(out, "\t.globl\t%.*s\n", (int)--label->size, label->at);
    if (is(*operation, "macro")) {
        bs_buffer_printf(out, "\t.macro\t%.*s value", (int)label->size, label->at);
        label->size = operation->size = 0;
    } else if (is(*operation, "equ")) {
        bs_buffer_printf(out, "\t.set\t%.*s,", (int)label->size, label->at);
        spell_operands(*operands, M68_GNU, "", out);
        label->size = operation->size = operands->size = 0;
    } else if (is(*operation, "ds.w")) {
        bs_buffer_printf(out, "\t.text\n\t.even");
        operation->size = operands->size = 0;
    }
    for (size_t i = 0; i < BS_COUNT(directives); i++)
        if (is(*operation, directives[i][0]))
            *operation = (piece){directives[i][1], strlen(directives[i][1])};
}

void bs_m68_spell(const bs_m68_draft *draft, bs_m68_syntax syntax, const char *stem, bs_buffer *out) {
    for (const char *at = bs_buffer_text(&draft->text); *at; at++) {
        piece label = *at == ' ' ? (piece){at} : next_piece(&at), operation = next_piece(&at),
              operands = next_piece(&at);
        bool has_code = label.size || operation.size;
        if (syntax == M68_GNU)
            begin_gnu_line(&label, &operation, &operands, out);
        spell_operands(label, syntax, stem, out);
        if (syntax == M68_GNU && label.size)
            bs_buffer_add(out, ":", 1);
        if (operation.size) {
            bs_buffer_add(out, "\t", 1);
            bs_buffer_add(out, operation.at, operation.size);
        }
        if (operands.size) {
            bs_buffer_add(out, "\t", 1);
            spell_operands(operands, syntax, stem, out);
        }
        at += strspn(at, " ");
        int length = (int)strcspn(at, "\n");
        if (length)
            bs_buffer_printf(out, "%s%c%.*s", has_code ? "\t" : "", syntax == M68_GNU ? '|' : ';', length - 1,
                             at + 1);
        at += length;
        bs_buffer_add(out, "\n", 1);
    }
}
