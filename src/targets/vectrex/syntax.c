#include "targets/vectrex/syntax.h"

#include "base/text.h"

#include <ctype.h>

// ---- Lines ----

// Ends the word that starts here, and moves past the blanks after it.
static const char *cut_word(char **at) {
    char *word = *at;
    if (*word == ';')
        return "";
    char *end = word + strcspn(word, " ");
    *at = end + strspn(end, " ");
    *end = 0;
    return word;
}

vx_lines bs_vx_split_lines(const char *source) {
    vx_lines lines = {0};
    while (*source) {
        size_t length = strcspn(source, "\n");
        vx_line *line = BS_APPEND(lines);
        line->text = bs_format("%.*s", (int)length, source);
        char *at = line->text;
        line->label = cut_word(&at);
        line->operation = cut_word(&at);
        line->operand = cut_word(&at);
        line->comment = at;
        source += length + (source[length] != 0);
    }
    return lines;
}

void bs_vx_lines_free(vx_lines *lines) {
    BS_EACH(vx_line, line, *lines)
        free(line->text);
    free(lines->at);
}

bool bs_vx_is_constant(const vx_line *line) {
    return strcmp(line->operation, "equ") == 0 && !isalpha((unsigned char)*line->operand) &&
           *line->operand != '_';
}

static void print_line(vx_line line, bs_buffer *out) {
    if (!*line.operation)
        bs_buffer_printf(out, "%s%s\n", line.label, line.comment);
    else if (*line.comment)
        bs_buffer_printf(out, "%-*s %-7s %-19s %s\n", *line.label ? 23 : 7, line.label, line.operation,
                         line.operand, line.comment);
    else
        bs_buffer_printf(out, "%-*s %-*s%s\n", *line.label ? 23 : 7, line.label, *line.operand ? 8 : 0,
                         line.operation, line.operand);
}

static bool is(const vx_line *line, const char *operation) {
    return strcmp(line->operation, operation) == 0;
}

// ---- AS09 ----

// AS09 and Vide disagree on what * is in a branch, so the two such branches are given as bytes.
void bs_vx_spell_as09(const char *source, bs_buffer *out) {
    vx_lines lines = bs_vx_split_lines(source);
    BS_EACH(vx_line, line, lines) {
        if (is(line, "fcb") || is(line, "fdb")) {
            line->operation = is(line, "fcb") ? "db" : "dw";
        } else if (*line->operand == '*') {
            line->operand = is(line, "brn") ? "$21,$FE" : "$27,$FC";
            line->comment = is(line, "brn") ? "; BRN: wait 3" : "; BEQ back to the BITA";
            line->operation = "db";
        }
        print_line(*line, out);
    }
    bs_vx_lines_free(&lines);
}

// ---- Object modules ----

static bool is_defined(const vx_lines *lines, const char *name) {
    BS_EACH(const vx_line, line, *lines)
        if (strcmp(line->label, name) == 0)
            return true;
    return false;
}

// The routines of other files that this one calls.
static bs_strings list_imports(const vx_lines *lines) {
    bs_strings called = {0}, imports = {0};
    BS_EACH(const vx_line, line, *lines) {
        const char *target = line->operand + (*line->operand == '>');
        char *name = bs_format("%.*s", (int)strcspn(target, "-"), target);
        if ((is(line, "jsr") || is(line, "lbsr")) && *name != '[')
            bs_add_once(&called, name);
        free(name);
    }
    BS_EACH(char *, name, called)
        if (!is_defined(lines, *name))
            bs_strings_add(&imports, "%s", *name);
    bs_strings_free(&called);
    return imports;
}

// In as6809 a direct address is marked with a star, > would take a high byte, and the line's address is a
// dot.
static char *spell_as6809_operand(const char *operand) {
    bs_buffer spelt = {0};
    bs_buffer_extend(&spelt, 0);
    for (const char *at = operand; *at; at++) {
        const char *sign = *at == '$' ? "0x" : *at == '<' ? "*" : *at == '>' ? "" : *at == '*' ? "." : NULL;
        bs_buffer_add(&spelt, sign ? sign : at, sign ? strlen(sign) : 1);
    }
    return (char *)spelt.data;
}

static void print_as6809_line(vx_line line, bs_buffer *out) {
    char *operand = spell_as6809_operand(line.operand);
    bool is_place = *line.label && !*line.operation;
    char *label = bs_format("%s%s", line.label, is_place ? ":" : "");
    line.operation = is(&line, "fcb")   ? ".byte"
                     : is(&line, "fdb") ? ".word"
                     : is(&line, "equ") ? "="
                                        : line.operation;
    line.operand = operand;
    line.label = label;
    print_line(line, out);
    free(operand);
    free(label);
}

static void spell_module(const vx_build *build, bs_buffer *out) {
    bool as6809 = build->options.syntax == VX_AS6809;
    vx_lines lines = bs_vx_split_lines(bs_buffer_text(&build->text.text));
    bs_strings imports = list_imports(&lines);
    size_t i = 0;
    for (; i < lines.count && *lines.at[i].comment && !*lines.at[i].operation; i++) // the heading
        print_line(lines.at[i], out);
    bs_buffer_printf(out, "\n        %s\n", as6809 ? ".area   .text" : "SECTION code");
    BS_EACH(char *, name, imports)
        bs_buffer_printf(out, "        %-7s %s\n", as6809 ? ".globl" : "IMPORT", *name);
    for (; i < lines.count; i++) {
        const vx_line *line = &lines.at[i];
        if (*line->label && !bs_vx_is_constant(line))
            bs_buffer_printf(out, "        %-7s %s\n", as6809 ? ".globl" : "EXPORT", line->label);
        if (as6809)
            print_as6809_line(*line, out);
        else
            print_line(*line, out);
    }
    if (!as6809)
        bs_buffer_printf(out, "\n        ENDSECTION\n");
    bs_strings_free(&imports);
    bs_vx_lines_free(&lines);
}

void bs_vx_spell_output(const vx_build *build, bs_buffer *out) {
    if (vx_is_module(&build->options))
        spell_module(build, out);
    else if (build->options.syntax == VX_AS09)
        bs_vx_spell_as09(bs_buffer_text(&build->text.text), out);
    else
        bs_buffer_add(out, build->text.text.data, build->text.text.size);
}
