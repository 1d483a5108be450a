// Expressions, in 32 bits that wrap.
#include "asm/front.h"

#include <ctype.h>

typedef struct {
    bs_assembler *as;
    const char *at;
    int depth, brackets;
} parser;

const char *bs_asm_skip_blanks(const char *at) {
    return at + strspn(at, " \t\f\x1A"); // old editors end a file with control-Z
}

static void skip_inner_blanks(parser *parse) {
    if (parse->brackets)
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
    if (!bs_asm_look_up(parse->as, name, length, value, &kind) || value->undefined) {
        *value = (bs_value){0, true, true};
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

static bool read_term(parser *parse, bs_value *value) { // NOLINT(misc-no-recursion)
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
        *value = (bs_value){(int32_t)as->address};
        return true;
    }
    if (sign && strchr("$%@0123456789", sign))
        return read_number(parse, value);
    if (!sign || !strchr("(-+~", sign))
        return bs_asm_error(as, parse->at, "a number or a name is expected here.%s",
                            sign == '"'   ? " Text takes single quotes."
                            : sign == ' ' ? " A blank ends an expression, except between brackets."
                                          : "");
    if (++parse->depth > ASM_DEEPEST)
        return bs_asm_error(as, parse->at, "the expression is nested more than %d deep.", ASM_DEEPEST);
    parse->at += sign != '(';
    if (!(sign == '(' ? read_bracketed(parse, value) : read_term(parse, value)))
        return false;
    parse->depth--;
    uint32_t bits = (uint32_t)value->number;
    value->number = (int32_t)(sign == '-' ? -bits : sign == '~' ? ~bits : bits);
    return true;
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
    }
    return 0;
}

static bool read_sum(parser *parse, int precedence, bs_value *value) { // NOLINT(misc-no-recursion)
    if (!read_term(parse, value))
        return false;
    for (;;) {
        skip_inner_blanks(parse);
        const char *at = parse->at;
        const bs_operator *found = parse->as->dialect->operators;
        while (found->text && (*at != *found->text || strncmp(at, found->text, strlen(found->text)) != 0))
            found++;
        if (!found->text || found->precedence < precedence)
            return true;
        parse->at += strlen(found->text);
        bs_value right = {0};
        if (!read_sum(parse, found->precedence + 1, &right))
            return false;
        if ((found->operation == BS_DIVIDE || found->operation == BS_MODULO) && !right.number)
            bs_asm_error(parse->as, at, "this divides by zero.");
        value->forward |= right.forward;
        value->undefined |= right.undefined;
        value->number = (int32_t)(uint32_t)apply(found->operation, value->number, right.number);
    }
}

bool bs_asm_expression(bs_assembler *as, const char **at, bs_value *value) {
    parser parse = {as, *at};
    *value = (bs_value){0};
    bool good = read_sum(&parse, 1, value);
    value->number = value->undefined ? 0 : value->number;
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

bool bs_asm_ends(bs_assembler *as, const char *at) {
    return !*at || *at == ';' || bs_asm_skip_blanks(at) != at ||
           bs_asm_error(as, at, "the operands should end here.");
}

bool bs_asm_fits(bs_assembler *as, const char *at, bs_value value, int32_t least, int32_t most,
                 const char *what) {
    return value.undefined || (value.number >= least && value.number <= most) ||
           bs_asm_error(as, at, "%s must be from %d to %d, not %d.", what, least, most, value.number);
}
