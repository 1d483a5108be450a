// The 68000's addressing modes, as text.
#include "asm/m68000/instructions.h"

enum { PC = 16 };

static bool is_word(const bs_assembler *as, const char *at, const char *word) {
    return *at == *word && bs_asm_name_length(as, at) == strlen(word) && strncmp(at, word, strlen(word)) == 0;
}

int bs_m68_read_register(const bs_assembler *as, const char *at) {
    if (bs_asm_name_length(as, at) != 2)
        return -1;
    if ((*at == 'D' || *at == 'A') && at[1] >= '0' && at[1] <= '7')
        return (*at == 'A' ? 8 : 0) + at[1] - '0';
    return is_word(as, at, "SP") ? 15 : -1;
}

static int base_register(const bs_assembler *as, const char *at) {
    return is_word(as, at, "PC") ? PC : bs_m68_read_register(as, at);
}

static bool take(const char **at, const char *text) {
    bool found = strncmp(*at, text, strlen(text)) == 0;
    *at += found ? strlen(text) : 0;
    return found;
}

// From the base register to the closing bracket.
static bool read_base(bs_assembler *as, const char **at, bs_m68_written_operand *operand, bool displaced) {
    *at = bs_asm_skip_blanks(*at);
    operand->number = base_register(as, *at);
    if (operand->number < 8)
        return bs_asm_error(as, *at, "an address register or PC is expected here.");
    *at = bs_asm_skip_blanks(*at + 2);
    bool indexed = take(at, ",");
    if (indexed) {
        *at = bs_asm_skip_blanks(*at);
        int index = bs_m68_read_register(as, *at);
        if (index < 0)
            return bs_asm_error(as, *at, "an index register is expected here.");
        *at += 2;
        operand->index = (uint16_t)(index << 12 | (!take(at, ".W") && take(at, ".L") ? 0x800 : 0));
        *at = bs_asm_skip_blanks(*at);
    }
    if (!take(at, ")"))
        return bs_asm_error(as, *at, "a \")\" is expected here.");
    if (operand->number == PC) {
        operand->mode = indexed ? M68_PC_INDEXED : M68_PC_DISPLACED;
        operand->value.number = displaced ? operand->value.number : (int32_t)(as->address + 2);
    } else {
        operand->mode = indexed         ? M68_INDEXED
                        : displaced     ? M68_DISPLACED
                        : take(at, "+") ? M68_POSTINCREMENT
                                        : M68_INDIRECT;
    }
    return true;
}

static bool has_inner_comma(const char *at) {
    bool quoted = false;
    for (int depth = 1; *++at && depth;) {
        quoted ^= *at == '\'';
        depth += quoted ? 0 : (*at == '(') - (*at == ')');
        if (*at == ',' && depth == 1 && !quoted)
            return true;
    }
    return false;
}

static bool read_address(bs_assembler *as, const char **at, bs_m68_written_operand *operand) {
    bs_value *value = &operand->value;
    if (!bs_asm_expression(as, at, value))
        return false;
    if (take(at, "("))
        return read_base(as, at, operand, true);
    bool forced_short = take(at, ".W"), fits = value->number == (int16_t)value->number;
    if (forced_short && ((value->number ^ (int16_t)value->number) & 0xFFFFFF))
        bs_asm_warn(as, operand->at, "as a short address this means $%06X.",
                    (int16_t)value->number & 0xFFFFFF);
    operand->mode =
        forced_short || (!take(at, ".L") && fits && !value->forward) ? M68_SHORT_ADDRESS : M68_LONG_ADDRESS;
    return true;
}

static bool read_mode(bs_assembler *as, const char **at, bs_m68_written_operand *operand) {
    static const char *const specials[] = {"SR", "CCR", "USP"};
    const char *start = *at;
    if (take(at, "#")) {
        operand->mode = M68_IMMEDIATE;
        bool good = bs_asm_expression(as, at, &operand->value);
        operand->stays_long = take(at, ".L");
        return good;
    }
    if ((operand->number = bs_m68_read_register(as, start)) >= 0) {
        operand->mode = operand->number < 8 ? M68_DATA_REGISTER : M68_ADDRESS_REGISTER;
        *at += 2;
        return true;
    }
    for (size_t i = 0; i < BS_COUNT(specials); i++)
        if (is_word(as, start, specials[i])) {
            operand->mode = (bs_m68_mode)(M68_SR + i);
            return take(at, specials[i]);
        }
    bool down = *start == '-';
    if (start[down] == '(' && base_register(as, bs_asm_skip_blanks(start + down + 1)) >= 0) {
        *at += down + 1;
        if (!read_base(as, at, operand, false))
            return false;
        if (down && operand->mode != M68_INDIRECT)
            return bs_asm_error(as, start, "predecrement is written -(An).");
        operand->mode = down ? M68_PREDECREMENT : operand->mode;
        return true;
    }
    if (*start != '(' || !has_inner_comma(start))
        return read_address(as, at, operand);
    *at = bs_asm_skip_blanks(start + 1);
    return bs_asm_expression(as, at, &operand->value) && bs_asm_comma(as, at) &&
           read_base(as, at, operand, true);
}

// An offset or a width: a data register, flagged by bit 5, or a number.
static bool read_field_part(bs_assembler *as, const char **at, int least, char end, uint16_t *field) {
    const char *start = *at = bs_asm_skip_blanks(*at);
    int32_t number = bs_m68_read_register(as, start);
    bool in_register = number >= 0 && number < 8;
    *at += in_register ? 2 : *start == '#';
    if (!in_register &&
        !(bs_asm_known(as, at, &number) &&
          bs_asm_fits(as, start, (bs_value){number}, least, least + 31, least ? "a width" : "an offset")))
        return false;
    *field = (uint16_t)(*field << 6 | in_register << 5 | (number & 31));
    *at = bs_asm_skip_blanks(*at);
    return take(at, (char[]){end, 0}) || bs_asm_error(as, *at, "a bit field is written {offset:width}.");
}

bool bs_m68_read_operand(bs_assembler *as, const char **at, bs_m68_written_operand *operand) {
    *operand = (bs_m68_written_operand){*at};
    if (!read_mode(as, at, operand))
        return false;
    const char *brace = bs_asm_skip_blanks(*at);
    operand->has_field = *brace == '{' && strncmp(as->line.operation, "BF", 2) == 0;
    if (!operand->has_field)
        return true;
    *at = brace + 1;
    return read_field_part(as, at, 0, ':', &operand->field) &&
           read_field_part(as, at, 1, '}', &operand->field);
}

static bool is_named_list(bs_assembler *as, const char *at, bs_value *list) {
    size_t length = bs_asm_name_length(as, at);
    bs_symbol_kind kind;
    return length && bs_asm_look_up(as, at, length, list, &kind) && kind == BS_REGISTER_LIST;
}

bool bs_m68_is_list(bs_assembler *as, const char *at) {
    return bs_m68_read_register(as, at) >= 0 || is_named_list(as, at, &(bs_value){0});
}

bool bs_m68_read_list(bs_assembler *as, const char **at, bs_value *list) {
    if (bs_m68_read_register(as, *at) < 0 && is_named_list(as, *at, list)) {
        const char *name = *at;
        *at += bs_asm_name_length(as, name);
        return !list->forward || bs_asm_error(as, name, "a register list must be defined before it is used.");
    }
    *list = (bs_value){0};
    do {
        int first = bs_m68_read_register(as, *at), last = first;
        if (first >= 0 && (*at)[2] == '-')
            last = bs_m68_read_register(as, *at += 3);
        if (last < 0)
            return bs_asm_error(as, *at, "a list of registers, such as D0-D3/A0, is expected here.");
        *at += 2;
        list->number |= (2 << BS_MAX(first, last)) - (1 << BS_MIN(first, last));
    } while (take(at, "/"));
    return true;
}
