// Expressions, in 32 bits that wrap.
#include "asm/front.h"

#include <ctype.h>

typedef struct {
    bs_assembler *as;
    const char *at;
    int brackets;
} parser;

const char *bs_asm_skip_blanks(const char *at) {
    return at + strspn(at, " \t\f\x1A"); // old editors end a file with control-Z
}

static void skip_inner_blanks(parser *parse) {
    if (parse->brackets || parse->as->dialect->spaced)
        parse->at = bs_asm_skip_blanks(parse->at);
}

static int digit_of(char sign) {
    return isdigit((unsigned char)sign)    ? sign - '0'
           : isxdigit((unsigned char)sign) ? toupper((unsigned char)sign) - 'A' + 10
                                           : 16;
}

static bool read_number(parser *parse, bs_value *value) {
    const char *start = parse->at;
    int base = *start == '$' ? 16 : *start == '%' ? 2 : *start == '@' ? 8 : 10;
    const char *digits = parse->at += base != 10;
    uint64_t number = 0;
    bool too_big = false;
    for (; digit_of(*parse->at) < base; parse->at++) {
        number = (number & UINT32_MAX) * (unsigned)base + (unsigned)digit_of(*parse->at);
        too_big |= number > UINT32_MAX;
    }
    if (parse->at == digits || isalnum((unsigned char)*parse->at))
        return bs_asm_error(parse->as, parse->at, "a digit of base %d is expected here.%s", base,
                            base == 10 ? " Hexadecimal begins with $." : "");
    if (too_big)
        bs_asm_warn(parse->as, start, "the number has more than 32 bits; the top ones are dropped.");
    *value = (bs_value){(int32_t)(uint32_t)number};
    return true;
}

static void read_symbol(parser *parse, size_t length, bs_value *value) {
    const char *name = parse->at;
    bs_symbol_kind kind;
    parse->at += length;
    bool found = bs_asm_look_up(parse->as, name, length, value, &kind) && !value->undefined;
    if (parse->as->forgives && (!found || value->forward)) {
        *value = (bs_value){0};
    } else if (!found) {
        *value = (bs_value){.forward = true, .undefined = true};
        bs_asm_undefined(bs_asm_front(parse->as), name, length);
    } else if (kind > BS_VARIABLE) {
        bs_asm_error(parse->as, name, "%.*s is a %s, not a number.", (int)length, name,
                     kind == BS_MACRO ? "macro" : "register list");
    }
}

static bool read_sum(parser *parse, int precedence, bs_value *value);

static bool read_bracketed(parser *parse, bs_value *value) { // NOLINT(misc-no-recursion)
    parse->at++;
    parse->brackets++;
    if (!read_sum(parse, 1, value))
        return false;
    parse->brackets--;
    if (*parse->at != ')')
        return bs_asm_error(parse->as, parse->at, "a \")\" is expected here.");
    parse->at++;
    return true;
}

static bool read_term(parser *parse, bs_value *value);

static bool read_plain_term(parser *parse, bs_value *value) { // NOLINT(misc-no-recursion)
    skip_inner_blanks(parse);
    bs_assembler *as = parse->as;
    char sign = *parse->at;
    size_t length = bs_asm_name_length(as, parse->at);
    if (as->dialect->read_term(as, &parse->at, value))
        return true;
    if (length) {
        read_symbol(parse, length, value);
        return true;
    }
    if (sign == '*') {
        parse->at++;
        *value = (bs_value){.number = (int32_t)as->address, .placed = true};
        return true;
    }
    if (sign && strchr("$%@0123456789", sign))
        return read_number(parse, value);
    if (!sign || !strchr("(-+~", sign))
        return bs_asm_error(as, parse->at, "a number or a name is expected here.%s",
                            sign == '"'   ? " Text takes single quotes."
                            : sign == ' ' ? " A blank ends an expression, except between brackets."
                                          : "");
    parse->at += sign != '(';
    if (!(sign == '(' ? read_bracketed(parse, value) : read_term(parse, value)))
        return false;
    uint32_t bits = (uint32_t)value->number;
    value->number = (int32_t)(sign == '-' ? -bits : sign == '~' ? ~bits : bits);
    return true;
}

static bool read_term(parser *parse, bs_value *value) { // NOLINT(misc-no-recursion)
    asm_front *front = bs_asm_front(parse->as);
    if (front->expression_depth > ASM_DEEPEST)
        return bs_asm_error(parse->as, parse->at, "the expression is nested more than %d deep.", ASM_DEEPEST);
    front->expression_depth++;
    bool good = read_plain_term(parse, value);
    front->expression_depth--;
    return good;
}

static int64_t apply(bs_operation operation, int64_t a, int64_t b) {
    switch (operation) {
    case BS_ADD: return a + b;
    case BS_SUBTRACT: return a - b;
    case BS_MULTIPLY: return a * b;
    case BS_DIVIDE: return b ? a / b : 0;
    case BS_MODULO: return b ? a % b : 0;
    case BS_AND: return a & b;
    case BS_OR: return a | b;
    case BS_XOR: return a ^ b;
    case BS_SHIFT_LEFT: return (uint64_t)b < 32 ? (uint32_t)a << b : 0;
    case BS_SHIFT_RIGHT: return (uint64_t)b < 32 ? (uint32_t)a >> b : 0;
    case BS_EQUAL: return a == b;
    case BS_UNEQUAL: return a != b;
    case BS_LESS: return a < b;
    case BS_GREATER: return a > b;
    case BS_AT_MOST: return a <= b;
    case BS_AT_LEAST: return a >= b;
    case BS_BOTH: return a && b;
    case BS_EITHER: return a || b;
    }
    return 0;
}

static const bs_operator *operator_at(const bs_assembler *as, const char *at) {
    for (const bs_operator *each = as->dialect->operators; each->text; each++)
        if (*at == *each->text && strncmp(at, each->text, strlen(each->text)) == 0)
            return each;
    return NULL;
}

static bool read_sum(parser *parse, int precedence, bs_value *value) { // NOLINT(misc-no-recursion)
    if (!read_term(parse, value))
        return false;
    for (;;) {
        skip_inner_blanks(parse);
        const char *at = parse->at;
        const bs_operator *found = operator_at(parse->as, at);
        if (!found || found->precedence < precedence)
            return true;
        parse->at += strlen(found->text);
        bs_value right = {0};
        if (!read_sum(parse, found->precedence + 1, &right))
            return false;
        if ((found->operation == BS_DIVIDE || found->operation == BS_MODULO) && !right.number)
            bs_asm_error(parse->as, at, "this divides by zero.");
        value->forward |= right.forward;
        value->undefined |= right.undefined;
        value->placed |= right.placed;
        value->number = (int32_t)(uint32_t)apply(found->operation, value->number, right.number);
    }
}

bool bs_asm_expression(bs_assembler *as, const char **at, bs_value *value) {
    parser parse = {.as = as, .at = *at};
    *value = (bs_value){0};
    bool good = read_sum(&parse, 1, value);
    value->number = value->undefined ? 0 : value->number;
    *at = parse.at;
    return good;
}

bool bs_asm_term(bs_assembler *as, const char **at, bs_value *value) { // NOLINT(misc-no-recursion)
    parser parse = {.as = as, .at = *at};
    *value = (bs_value){0};
    bool good = read_term(&parse, value);
    *at = parse.at;
    return good;
}

bool bs_asm_known(bs_assembler *as, const char **at, int32_t *number) {
    const char *start = *at;
    bs_value value;
    *number = 0;
    if (!bs_asm_expression(as, at, &value))
        return false;
    if (value.forward)
        return bs_asm_error(as, start, "%s needs its value now. Define the names in it further up.",
                            as->line.operation);
    *number = value.number;
    return true;
}

bool bs_asm_comma(bs_assembler *as, const char **at) {
    const char *comma = bs_asm_skip_blanks(*at);
    if (*comma != ',')
        return bs_asm_error(as, *at, "a comma is expected here.%s",
                            comma != *at && *comma && strchr("+-*/", *comma)
                                ? " A blank ends an expression, except between brackets."
                                : "");
    *at = bs_asm_skip_blanks(comma + 1);
    return true;
}

// ---- Comments that may have been meant as operands ----

static bool is_line_end(const char *at) {
    at = bs_asm_skip_blanks(at);
    return !*at || *at == ';';
}

static size_t number_length(const char *at) {
    size_t prefix = *at == '$' || *at == '%', length = prefix;
    while (*at == '$' ? isxdigit((unsigned char)at[length]) : isdigit((unsigned char)at[length]))
        length++;
    return length > prefix && !isalnum((unsigned char)at[length]) ? length : 0;
}

// The length of a number, a quoted character or a name that is defined; 0 if none is here.
static size_t value_length(bs_assembler *as, const char *at) {
    size_t length = bs_asm_name_length(as, at);
    bs_value value;
    bs_symbol_kind kind;
    if (length)
        return bs_asm_look_up(as, at, length, &value, &kind) ? length : 0;
    return at[0] == '\'' && at[1] && at[2] == '\'' ? 3 : number_length(at);
}

// Whether there are values up to the line's end, and otherwise only signs.
static bool is_only_values(bs_assembler *as, const char *at, bool names) {
    int values = 0;
    for (at += strspn(at, " \t(#"); !is_line_end(at); values++) {
        size_t length = names ? value_length(as, at) : number_length(at);
        if (!length)
            return false;
        at += length;
        at += strspn(at, " \t()+-*/&|^<>=!,");
    }
    return values > 0;
}

// A comment may begin with a star or a dash, so what follows one of those has to be plain arithmetic.
static bool continues_operands(bs_assembler *as, const char *comment) {
    const bs_operator *found = operator_at(as, comment);
    if (!found)
        return *comment == ',' || is_only_values(as, comment, false);
    const char *next = bs_asm_skip_blanks(comment + strlen(found->text));
    if (*comment == '*')
        return is_only_values(as, next, true);
    size_t word = bs_asm_name_length(as, next);
    return value_length(as, next + strspn(next, " \t(")) ||
           (*comment != '-' && word && is_line_end(next + word));
}

static void warn_of_comment(bs_assembler *as, const char *comment, const char *cure) {
    int length = (int)strcspn(comment, ";");
    while (length && isspace((unsigned char)comment[length - 1]))
        length--;
    bs_asm_warn(as, comment, "\"%.*s\" is taken for a comment, since %s. If it is one, put ; before it.",
                length, comment, cure);
}

bool bs_asm_ends(bs_assembler *as, const char *at) {
    const char *comment = bs_asm_skip_blanks(at);
    if (is_line_end(at))
        return true;
    if (as->dialect->named_arguments && strncmp(at, "\\?", 2) == 0 && is_line_end(at + 2)) {
        bs_asm_warn(as, at, "outside a macro, \\? stands for nothing.");
        return true;
    }
    bool after_blank = comment != at || (at > as->line.text && isspace((unsigned char)at[-1]));
    if (!after_blank)
        return bs_asm_error(as, at, "the operands should end here.");
    bool is_second_text = *comment == '"' && at > as->line.text && at[-1] == '"';
    bool is_increment = *comment == '+' && is_line_end(comment + 1 + (comment[1] == '+'));
    if (is_second_text || is_increment || continues_operands(as, comment))
        warn_of_comment(as, comment, "a blank ends the operands");
    return true;
}

void bs_asm_takes_nothing(bs_assembler *as) {
    const char *at = as->line.operands;
    if (*at && (strchr("#,[", *at) || is_only_values(as, at, false)))
        warn_of_comment(as, at, "this takes no operand");
}

bool bs_asm_fits(bs_assembler *as, const char *at, bs_value value, int32_t least, int32_t most,
                 const char *what) {
    return value.undefined || (value.number >= least && value.number <= most) ||
           bs_asm_error(as, at, "%s must be from %d to %d, not %d.", what, least, most, value.number);
}
