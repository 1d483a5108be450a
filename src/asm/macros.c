// Macros: \1 to \9 and \A to \Z are the arguments, \0 the size, \@ a unique suffix and NARG the count.
#include "asm/front.h"

#include <ctype.h>

static void skip_body(asm_front *front, asm_lines *body) {
    bs_assembler *as = &front->as;
    asm_lines *lines = &front->input->lines;
    *body = *lines;
    for (bool over = false; !over;) {
        body->end = lines->next;
        char *text = bs_asm_next_line(front);
        if (!text)
            break;
        bs_statement line;
        bs_asm_split(as, text, &line);
        bs_asm_keep_line(front, text);
        bool ends = strcmp(line.operation, "ENDM") == 0;
        over = strcmp(line.operation, "MACRO") == 0;
        free(line.text);
        free(text);
        if (ends)
            return;
    }
    int reached = lines->number;
    lines->number = body->number;
    bs_asm_error(as, as->line.operation_at, "this macro has no ENDM.");
    lines->number = reached;
}

// Macros are called as operations, so their names are in upper case in every dialect.
void bs_asm_define_macro(asm_front *front) {
    bs_statement *line = &front->as.line;
    char *name = bs_format("\\%.*s", (int)BS_MIN(line->label_length, sizeof line->operation - 1),
                           line->label_length ? line->label : "");
    bs_asm_fold(name);
    if (!line->label_length)
        bs_asm_error(&front->as, line->operation_at, "MACRO needs a name before it, in column 1.");
    line->label_length = 0;
    const asm_symbol *earlier = bs_asm_find(front, name, strlen(name));
    if (earlier && earlier->pass == front->pass)
        bs_asm_error(&front->as, line->label, "the macro %s is already defined, at %s:%d.", name + 1,
                     earlier->path, earlier->line);
    skip_body(front, &bs_asm_define(front, name, strlen(name), NULL, (bs_value){0}, BS_MACRO)->body);
    free(name);
}

// <...> groups words where a dialect folds case; elsewhere those signs belong to the operand.
static const char *read_argument(const bs_assembler *as, const char *at, bs_strings *arguments) {
    bs_buffer argument = {0};
    bool grouped = *at == '<' && as->dialect->folds_case && strchr(at, '>');
    size_t length = grouped ? strcspn(at + 1, ">") : 0;
    bs_buffer_add(&argument, at + grouped, length);
    at += grouped ? length + 2 : 0;
    if (at[0] == '\'' && at[1] == '\'' && at[2] != '\'')
        at += 2;
    int brackets = 0;
    for (char quote = 0; *at && (quote || brackets > 0 || !strchr(", \t;", *at)); at++) {
        if (quote ? *at == quote : (*at == '\'' || *at == '"') && strchr(at + 1, *at))
            quote = quote ? 0 : *at;
        brackets += quote ? 0 : (*at == '(') - (*at == ')');
        bs_buffer_add(&argument, at, 1);
    }
    *BS_APPEND(*arguments) = (char *)argument.data;
    return at;
}

// After a last comma, the arguments go on in a line that begins with "&".
static char *continuation(asm_front *front) {
    const asm_lines *lines = &front->input->lines;
    char *text = lines->next < lines->end && *lines->next == '&' ? bs_asm_next_line(front) : NULL;
    if (text) {
        bs_asm_keep_line(front, text);
        if (front->as.dialect->folds_case)
            bs_asm_fold(text);
    }
    return text;
}

static bool read_arguments(asm_front *front, bs_strings *arguments) {
    bs_assembler *as = &front->as;
    char *continued = NULL;
    bs_strings_add(arguments, "%c", as->line.size ? as->line.size : 'W');
    for (const char *at = as->line.operands; *at && arguments->count <= ASM_MOST_ARGUMENTS;) {
        at = read_argument(as, at, arguments);
        if (*at != ',')
            break;
        at = bs_asm_skip_blanks(at + 1);
        char *next = *at ? NULL : continuation(front);
        if (next) {
            free(continued);
            continued = next;
            at = bs_asm_skip_blanks(next + 1);
        }
    }
    free(continued);
    return arguments->count <= ASM_MOST_ARGUMENTS ||
           bs_asm_error(as, as->line.operands, "a macro takes at most %d arguments.", ASM_MOST_ARGUMENTS - 1);
}

bool bs_asm_call_macro(asm_front *front) {
    bs_assembler *as = &front->as;
    char *name = bs_format("\\%s", as->line.operation);
    const asm_symbol *macro = bs_asm_find(front, name, strlen(name));
    asm_input input = {macro ? macro->body : (asm_lines){0}, .macro = name + 1};
    bool exists = macro, defined = macro && macro->pass == front->pass;
    if (exists && !defined)
        bs_asm_error(as, as->line.operation_at, "the macro %s is used before it is defined.", name + 1);
    if (defined && read_arguments(front, &input.arguments)) {
        int open_conditions = front->open_conditions;
        input.serial = ++front->expansions;
        bs_asm_place_label(as);
        bs_asm_read(front, &input);
        if (input.left)
            front->open_conditions = open_conditions;
    }
    bs_strings_free(&input.arguments);
    free(name);
    return exists;
}

const char *bs_asm_argument(const bs_assembler *as, int number) {
    const asm_input *input = bs_asm_front(as)->input;
    return !input->macro ? NULL : (size_t)number < input->arguments.count ? input->arguments.at[number] : "";
}

static bool is_count(const char *line, const char *at) {
    for (int i = 0; i < 4; i++)
        if (toupper((unsigned char)at[i]) != "NARG"[i])
            return false;
    return !isalnum((unsigned char)at[4]) && at[4] != '_' &&
           (at == line || (!isalnum((unsigned char)at[-1]) && at[-1] != '_'));
}

char *bs_asm_expand(asm_front *front, char *line) {
    const asm_input *input = front->input;
    bs_buffer out = {0};
    bs_buffer_extend(&out, 0);
    for (const char *at = line; *at && out.size <= ASM_LONGEST_EXPANSION; at++) {
        int sign = *at == '\\' ? toupper((unsigned char)at[1]) : 0;
        if (sign == '@')
            bs_buffer_printf(&out, "_%d", input->serial);
        else if (isalnum(sign))
            bs_buffer_printf(&out, "%s",
                             bs_asm_argument(&front->as, isdigit(sign) ? sign - '0' : sign - 'A' + 10));
        else if (is_count(line, at))
            bs_buffer_printf(&out, "%zu", input->arguments.count - 1);
        else
            bs_buffer_add(&out, at, 1);
        at += sign == '@' || isalnum(sign) ? 1 : is_count(line, at) ? 3 : 0;
    }
    if (out.size > ASM_LONGEST_EXPANSION) {
        bs_asm_error(&front->as, NULL, "the line expands to more than %d characters.", ASM_LONGEST_EXPANSION);
        out.data[0] = 0;
    }
    bs_asm_spend(front, out.size);
    free(line);
    return (char *)out.data;
}
