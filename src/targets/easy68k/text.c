#include "targets/easy68k/text.h"

#include "base/file.h"
#include "base/text.h"

#include <ctype.h>

bool bs_easy_read_syntax(const bs_settings *settings, const char *output, easy_syntax *syntax,
                         bs_diagnostics *diagnostics) {
    int choice = output && bs_equal_ignoring_case(bs_path_extension(output), ".s") ? EASY_GNU : EASY_X68;
    bool good = bs_setting_choice(settings, "syntax", "easy68k|gnu", &choice, diagnostics);
    *syntax = (easy_syntax)choice;
    return good;
}

void bs_easy_add_with_returns(const char *text, bs_buffer *out) {
    for (size_t length; *text; text += length + 1) {
        bs_buffer_add(out, text, length = strcspn(text, "\n"));
        bs_buffer_add(out, "\r\n", 2);
    }
}

void bs_easy_say(easy_draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *lines = bs_vformat(format, arguments);
    va_end(arguments);
    bs_buffer_add(&draft->text, lines, strlen(lines));
    bs_buffer_add(&draft->text, "\n", 1);
    free(lines);
}

void bs_easy_enter(easy_draft *draft, const char *name, bool placed) {
    bs_easy_say(draft, "%s:", name);
    if (draft->for_c)
        bs_easy_say(draft, " movem.l d2-d4,-(sp)");
    if (draft->for_c && placed)
        bs_easy_say(draft, " movem.l 16(sp),d3/d4 ; x and y");
}

void bs_easy_leave(easy_draft *draft) {
    bs_easy_say(draft, "%s rts", draft->for_c ? " movem.l (sp)+,d2-d4\n" : "");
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

static void spell_operands(piece field, easy_syntax syntax, const char *stem, bs_buffer *out) {
    for (const char *at = field.at, *end = at + field.size; at < end;) {
        piece word = {at, 1};
        bool named = isalnum((unsigned char)*at) || strchr("$@\\", *at);
        while (named && at + word.size < end &&
               (isalnum((unsigned char)at[word.size]) || at[word.size] == '_'))
            word.size++;
        at += word.size;
        if (*word.at == '@')
            bs_buffer_printf(out, "%s%s%.*s", syntax == EASY_GNU ? ".L" : stem,
                             syntax == EASY_GNU ? "" : "_l", (int)word.size - 1, word.at + 1);
        else if (*word.at == '[' || *word.at == ']') // EASy68K misreads (label).l before an address register
            bs_buffer_printf(out, "%s%s",
                             syntax == EASY_X68 ? ""
                             : *word.at == '['  ? "("
                                                : ")",
                             *word.at == ']' ? ".l" : "");
        else if (syntax == EASY_GNU && *word.at == '$')
            bs_buffer_printf(out, "0x%.*s", (int)word.size - 1, word.at + 1);
        else if (syntax == EASY_GNU && is(word, "\\1"))
            bs_buffer_printf(out, "\\value");
        else if (syntax == EASY_GNU && is_register(word))
            bs_buffer_printf(out, "%%%.2s", word.at);
        else
            bs_buffer_add(out, word.at, word.size);
    }
}

// Rewrites the fields that GNU as wants otherwise.
static void begin_gnu_line(piece *label, piece *operation, piece *operands, bs_buffer *out) {
    static const char *const directives[][2] = {{"dc.w", ".word"}, {"dc.l", ".long"}, {"endm", ".endm"}};
    if (label->size && label->at[label->size - 1] == ':')
        bs_buffer_printf(out, "\t.globl\t%.*s\n", (int)--label->size, label->at);
    if (is(*operation, "macro") || is(*operation, "equ")) {
        bs_buffer_printf(out, is(*operation, "equ") ? "\t.set\t%.*s,%.*s" : "\t.macro\t%.*s value%.*s",
                         (int)label->size, label->at, (int)operands->size, operands->at);
        label->size = operation->size = operands->size = 0;
    } else if (is(*operation, "ds.w")) {
        bs_buffer_printf(out, "\t.text\n\t.even");
        operation->size = operands->size = 0;
    }
    for (size_t i = 0; i < BS_COUNT(directives); i++)
        if (is(*operation, directives[i][0]))
            *operation = (piece){directives[i][1], strlen(directives[i][1])};
}

void bs_easy_spell(const easy_draft *draft, easy_syntax syntax, const char *stem, bs_buffer *out) {
    for (const char *at = bs_buffer_text(&draft->text); *at; at++) {
        piece label = *at == ' ' ? (piece){at} : next_piece(&at), operation = next_piece(&at),
              operands = next_piece(&at);
        bool has_code = label.size || operation.size;
        if (syntax == EASY_GNU)
            begin_gnu_line(&label, &operation, &operands, out);
        spell_operands(label, syntax, stem, out);
        if (syntax == EASY_GNU && label.size)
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
            bs_buffer_printf(out, "%s%c%.*s", has_code ? "\t" : "", syntax == EASY_GNU ? '|' : ';',
                             length - 1, at + 1);
        at += length;
        bs_buffer_add(out, "\n", 1);
    }
}
