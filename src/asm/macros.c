// Macros: \1 to \9 and \A to \Z are the arguments, \0 the size, \@ a unique suffix and NARG the count.
// Where arguments have names, \0 is the count, \? the suffix and \* all of them, and LOCAL gives names the
// suffix.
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

// Macros are called as operations, so their names are in upper case unless the dialect says otherwise.
static char *key_of(const bs_assembler *as, const char *name, size_t length) {
    char *key = bs_format("\\%.*s", (int)length, length ? name : "");
    if (!as->dialect->named_arguments)
        bs_asm_fold(key);
    return key;
}

void bs_asm_define_macro(asm_front *front) {
    bs_assembler *as = &front->as;
    bs_statement *line = &as->line;
    char *name = key_of(as, line->label, line->label_length);
    if (!line->label_length)
        bs_asm_error(as, line->operation_at, "MACRO needs a name before it, in column 1.");
    line->label_length = 0;
    const asm_symbol *earlier = bs_asm_find(front, name, strlen(name));
    if (earlier && earlier->pass == front->pass && !as->dialect->redefines)
        bs_asm_error(as, line->label, "the macro %s is already defined, at %s:%d.", name + 1, earlier->path,
                     earlier->line);
    asm_symbol *macro = bs_asm_define(front, name, strlen(name), NULL, (bs_value){0}, BS_MACRO);
    free(macro->parameters);
    macro->parameters = as->dialect->named_arguments ? bs_format("%s", line->operands) : NULL;
    skip_body(front, &macro->body);
    free(name);
}

// Names between commas, up to a comment.
static void read_names(const bs_assembler *as, const char *at, bs_strings *names) {
    for (size_t length = bs_asm_name_length(as, at); length; length = bs_asm_name_length(as, at)) {
        bs_strings_add(names, "%.*s", (int)length, at);
        at = bs_asm_skip_blanks(at + length);
        if (*at != ',')
            break;
        at = bs_asm_skip_blanks(at + 1);
    }
}

void bs_asm_locals(bs_assembler *as) {
    asm_input *input = bs_asm_front(as)->input;
    if (!input->macro)
        bs_asm_error(as, as->line.operation_at, "%s is outside any macro.", as->line.operation);
    else
        read_names(as, as->line.operands, &input->locals);
}

void bs_asm_leave(bs_assembler *as) {
    asm_input *input = bs_asm_front(as)->input;
    if (!input->macro)
        bs_asm_error(as, as->line.operation_at, "%s is outside any macro.", as->line.operation);
    else
        input->left = true;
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
    const char *enders = as->dialect->spaced ? ",;" : ", \t;";
    // A first argument may be an indexed address with no offset.
    if (as->dialect->spaced && *at == ',' && arguments->count == 1)
        bs_buffer_add(&argument, at++, 1);
    int brackets = 0;
    for (char quote = 0; *at && (quote || brackets > 0 || !strchr(enders, *at)); at++) {
        if (quote ? *at == quote : (*at == '\'' || *at == '"') && strchr(at + 1, *at))
            quote = quote ? 0 : *at;
        brackets += quote ? 0 : (*at == '(') - (*at == ')');
        bs_buffer_add(&argument, at, 1);
    }
    while (as->dialect->spaced && argument.size && isspace(argument.data[argument.size - 1]))
        argument.data[--argument.size] = 0;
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
        if (*at != ',' && !continued)
            bs_asm_ends(as, at);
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

static const asm_symbol *called_macro(asm_front *front) {
    const bs_statement *line = &front->as.line;
    char *name = key_of(&front->as, line->operation_at, line->operation_length);
    const asm_symbol *macro = bs_asm_find(front, name, strlen(name));
    free(name);
    return macro;
}

bool bs_asm_is_macro(asm_front *front) {
    const asm_symbol *macro = called_macro(front);
    return macro && macro->pass == front->pass;
}

bool bs_asm_call_macro(asm_front *front) {
    bs_assembler *as = &front->as;
    const asm_symbol *macro = called_macro(front);
    if (!macro)
        return false;
    bs_asm_note_use(front, as->line.operation_at, as->line.operation_length, macro);
    asm_input input = {.lines = macro->body, .macro = macro->key + 1};
    if (macro->parameters)
        read_names(as, macro->parameters, &input.parameters);
    if (macro->pass != front->pass) {
        bs_asm_error(as, as->line.operation_at, "the macro %s is used before it is defined.", input.macro);
    } else if (read_arguments(front, &input.arguments)) {
        size_t open_conditions = front->conditions.count;
        front->expansions++;
        input.serial = front->expansions;
        bs_asm_place_label(as);
        bs_asm_read(front, &input);
        if (input.left)
            front->conditions.count = BS_MIN(front->conditions.count, open_conditions);
    }
    bs_strings_free(&input.arguments);
    bs_strings_free(&input.parameters);
    bs_strings_free(&input.locals);
    return true;
}

static const char *argument_of(const asm_input *input, int number) {
    return (size_t)number < input->arguments.count ? input->arguments.at[number] : "";
}

const char *bs_asm_argument(const bs_assembler *as, int number) {
    const asm_input *input = bs_asm_front(as)->input;
    return input->macro ? argument_of(input, number) : NULL;
}

static bool is_count(const char *line, const char *at) {
    for (int i = 0; i < 4; i++)
        if (toupper((unsigned char)at[i]) != "NARG"[i])
            return false;
    return !isalnum((unsigned char)at[4]) && at[4] != '_' &&
           (at == line || (!isalnum((unsigned char)at[-1]) && at[-1] != '_'));
}

// Each of these two adds what the text at `at` stands for, and returns how many characters that took.
static size_t expand_numbered(const asm_front *front, const char *line, const char *at, bs_buffer *out) {
    const asm_input *input = front->input;
    int sign = *at == '\\' ? toupper((unsigned char)at[1]) : 0;
    if (sign == '@') {
        bs_buffer_printf(out, "_%d", input->serial);
        return 2;
    }
    if (isalnum(sign)) {
        bs_buffer_printf(out, "%s", argument_of(input, isdigit(sign) ? sign - '0' : sign - 'A' + 10));
        return 2;
    }
    if (is_count(line, at)) {
        bs_buffer_printf(out, "%zu", input->arguments.count - 1);
        return 4;
    }
    bs_buffer_add(out, at, 1);
    return 1;
}

// From 1; 0 if the word is none of the names.
static int place_among(const bs_strings *names, const char *word, size_t length) {
    for (size_t i = 0; i < names->count; i++)
        if (strncmp(names->at[i], word, length) == 0 && !names->at[i][length])
            return (int)i + 1;
    return 0;
}

static size_t expand_named(asm_front *front, const char *at, bs_buffer *out) {
    const asm_input *input = front->input;
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_')
        length++;
    if (length) {
        int parameter = place_among(&input->parameters, at, length);
        bs_asm_spend(front, input->parameters.count + input->locals.count);
        if (parameter)
            bs_buffer_printf(out, "%s", argument_of(input, parameter));
        else
            bs_buffer_add(out, at, length);
        if (!parameter && place_among(&input->locals, at, length))
            bs_buffer_printf(out, "%d", input->serial);
        return length;
    }
    int sign = *at == '\\' ? at[1] : 0;
    if (sign == '?' || sign == '@') {
        bs_buffer_printf(out, "%s%d", sign == '@' ? "_" : "", input->serial);
    } else if (sign == '0') {
        bs_buffer_printf(out, "%zu", input->arguments.count - 1);
    } else if (sign == '*') {
        for (size_t i = 1; i < input->arguments.count; i++)
            bs_buffer_printf(out, "%s%s", i > 1 ? "," : "", input->arguments.at[i]);
    } else if (sign >= '1' && sign <= '9') {
        bool two_digits = isdigit((unsigned char)at[2]);
        bs_buffer_printf(out, "%s",
                         argument_of(input, two_digits ? 10 * (sign - '0') + at[2] - '0' : sign - '0'));
        return two_digits ? 3 : 2;
    } else if (sign != ',') { // which only parts a number from the digits after it
        bs_buffer_add(out, at, 1);
        return 1;
    }
    return 2;
}

char *bs_asm_expand(asm_front *front, char *line) {
    bs_buffer out = {0};
    bs_buffer_extend(&out, 0);
    for (const char *at = line; *at && out.size <= ASM_LONGEST_EXPANSION;)
        at += front->as.dialect->named_arguments ? expand_named(front, at, &out)
                                                 : expand_numbered(front, line, at, &out);
    if (out.size > ASM_LONGEST_EXPANSION) {
        bs_asm_error(&front->as, NULL, "the line expands to more than %d characters.", ASM_LONGEST_EXPANSION);
        out.data[0] = 0;
    }
    bs_asm_spend(front, out.size);
    free(line);
    return (char *)out.data;
}
