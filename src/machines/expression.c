// A parser by precedence climbing, which evaluates as it goes. After the first error it only unwinds.
#include "machines/expression.h"

#include "base/text.h"

#include <ctype.h>

enum { DEEPEST = 64, LONGEST_EXTENT = 256 };

typedef struct {
    const bs_machine *machine;
    const char *text, *at;
    bool names_are_addresses;
    int depth;
    bs_diagnostics *diagnostics;
    bool failed;
} parser;

// ---- Symbols ----

const bs_label *bs_look_up(const bs_symbols *symbols, const char *name) {
    const bs_label *found = bs_find_label(symbols, name);
    BS_EACH(const bs_label, label, symbols->labels)
        if (!found && *label->name == '_' && strcmp(label->name + 1, name) == 0)
            found = label;
    BS_EACH(const bs_label, label, symbols->labels)
        if (!found && bs_equal_ignoring_case(label->name, name))
            found = label;
    BS_EACH(const bs_label, constant, symbols->constants)
        if (!found && bs_equal_ignoring_case(constant->name, name))
            found = constant;
    return found;
}

bool bs_is_variable(const bs_machine *machine, const bs_label *label) {
    const bs_line *line = bs_line_at(&machine->symbols.source, label->address);
    return !label->is_function && !label->is_constant && !(line && line->is_statement);
}

uint32_t bs_label_extent(const bs_machine *machine, const bs_label *label) {
    if (label->is_constant)
        return (uint32_t)machine->type->word_bytes;
    uint32_t end;
    bs_label_over(&machine->symbols, label->address, &end);
    if (label->size)
        return label->size;
    const bs_line *line = bs_line_at(&machine->symbols.source, label->address);
    if (end - label->address <= LONGEST_EXTENT)
        return end - label->address;
    return line && line->address == label->address ? line->size : (uint32_t)machine->type->word_bytes;
}

// ---- Parsing ----

static BS_PRINTF(2, 3) bs_value_of fail(parser *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *problem = bs_vformat(format, arguments);
    va_end(arguments);
    if (!reader->failed)
        bs_report(reader->diagnostics, BS_BAD_USAGE, "\"%.80s\": %s", reader->text, problem);
    reader->failed = true;
    free(problem);
    return (bs_value_of){0};
}

static bool take(parser *reader, const char *sign) {
    reader->at += strspn(reader->at, " \t");
    bool found = bs_starts_with(reader->at, sign);
    reader->at += found ? strlen(sign) : 0;
    return found;
}

static bs_value_of number(int64_t value) {
    return (bs_value_of){.kind = BS_NUMBER, .value = value};
}

// "-1.l" keeps the size that was written.
static bs_value_of negated(bs_value_of operand) {
    bs_value_of result = number((int64_t)(0 - (uint64_t)operand.value));
    result.size = operand.kind == BS_NUMBER ? operand.size : 0;
    return result;
}

static bs_value_of memory(const parser *reader, uint32_t address, uint32_t extent) {
    int size = extent == 1 || extent == 2 || extent == 4 ? (int)extent
               : extent % 2                              ? 1
                                                         : reader->machine->type->word_bytes;
    return (bs_value_of){.kind = BS_MEMORY,
                         .value = bs_peek(reader->machine, address, size),
                         .address = address,
                         .size = size,
                         .extent = extent};
}

bs_value_of bs_value_of_label(const bs_machine *machine, const bs_label *label) {
    bs_value_of named =
        memory(&(parser){.machine = machine}, label->address, bs_label_extent(machine, label));
    if (!bs_is_variable(machine, label))
        named.value = label->address;
    return named;
}

bool bs_is_global(const bs_machine *machine, const bs_label *label) {
    const bs_line_table *source = &machine->symbols.source;
    const bs_machine_type *type = machine->type;
    if (!source->lines.count || !bs_is_variable(machine, label) ||
        (!type->can_end && !type->starts_blank(machine, label->address)))
        return false;
    // Where code too is loaded into blank RAM, a label with no line may be a library's routine.
    return label->size || bs_line_at(source, label->address) ||
           !type->starts_blank(machine, source->lines.at->address);
}

static bs_value_of word_at(const parser *reader, int64_t address) {
    return memory(reader, (uint32_t)address, (uint32_t)reader->machine->type->word_bytes);
}

static bs_value_of of_register(const parser *reader, int index) {
    const bs_machine_type *type = reader->machine->type;
    return (bs_value_of){.kind = BS_REGISTER,
                         .value = type->get_register(reader->machine, index),
                         .address = (uint32_t)index,
                         .size = (type->registers[index].bits + 7) / 8};
}

// "$d0" and "$pc" are registers, as in gdb, and "$D0" is a number. A label hides a bare register's name.
static bs_value_of meaning_of(parser *reader, const char *word) {
    const bs_machine *machine = reader->machine;
    bool has_dollar = *word == '$';
    int index = bs_equal_ignoring_case(word + has_dollar, "sp")
                    ? machine->type->stack_pointer
                    : bs_register_named(machine, word + has_dollar);
    const bs_label *label = bs_look_up(&machine->symbols, word);
    int64_t value;
    if (index >= 0 && (has_dollar ? islower((unsigned char)word[1]) : !label || label->is_constant))
        return of_register(reader, index);
    if (bs_parse_number(word, &value))
        return number(value);
    if (index >= 0 && has_dollar)
        return of_register(reader, index);
    if (!label)
        return fail(reader, "there is no register or symbol \"%.60s\".", word);
    bs_value_of named = bs_value_of_label(machine, label);
    if (reader->names_are_addresses)
        named.value = label->address;
    return named;
}

static int size_named(const char *suffix) {
    static const char *const suffixes[] = {[1] = ".b", [2] = ".w", [3] = "", [4] = ".l"};
    for (int size = 1; size <= 4 && *suffix; size++)
        if (bs_equal_ignoring_case(suffix, suffixes[size]))
            return size;
    return 0;
}

static bs_value_of read_word(parser *reader) {
    size_t length = 0;
    while (isalnum((unsigned char)reader->at[length]) ||
           (reader->at[length] && strchr("_$.", reader->at[length])))
        length++;
    if (!length)
        return *reader->at ? fail(reader, "a number or a name belongs at \"%.20s\".", reader->at)
                           : fail(reader, "a number or a name is missing at the end.");
    char *word = bs_format("%.*s", (int)length, reader->at);
    if (length > 2 && size_named(word + length - 2)) {
        length -= 2;
        word[length] = 0;
    }
    reader->at += length;
    // The IIGS's addresses are written as in $E1/2000.
    bool has_bank = reader->machine->type->has_banks && *word == '$' && length == 3 && *reader->at == '/' &&
                    strspn(reader->at + 1, "0123456789abcdefABCDEF") == 4;
    if (has_bank) {
        char *whole = bs_format("%s%.4s", word, reader->at + 1);
        free(word);
        word = whole;
        reader->at += strlen("/2000");
    }
    bs_value_of found = meaning_of(reader, word);
    free(word);
    return found;
}

// As in "%1010".
static bs_value_of read_binary_digits(parser *reader) {
    char *end;
    uint64_t value = strtoull(reader->at + 1, &end, 2);
    reader->at = end;
    return value > UINT32_MAX ? fail(reader, "a number has 32 bits at most.") : number((int64_t)value);
}

static bs_value_of read_size(parser *reader, bs_value_of sized) {
    int size = *reader->at == '.' && reader->at[1] ? size_named((char[]){'.', reader->at[1], 0}) : 0;
    if (!size)
        return sized;
    reader->at += 2;
    if (sized.kind == BS_MEMORY && !reader->names_are_addresses)
        return memory(reader, sized.address, (uint32_t)size);
    if (sized.kind == BS_REGISTER && !reader->names_are_addresses)
        sized.value &= (INT64_C(1) << 8 * size) - 1;
    sized.size = size;
    sized.extent = (uint32_t)size;
    return sized;
}

// NOLINTBEGIN(misc-no-recursion): its depth is limited
static bs_value_of read_binary(parser *reader, int least_precedence);

static bs_value_of read_inner(parser *reader, bool names_are_addresses, const char *closer) {
    bool outer = reader->names_are_addresses;
    reader->names_are_addresses = names_are_addresses;
    bs_value_of inner = read_binary(reader, 1);
    reader->names_are_addresses = outer;
    return take(reader, closer) ? inner : fail(reader, "a \"%s\" is missing.", closer);
}

static bs_value_of read_operand(parser *reader) {
    if (take(reader, "("))
        return read_size(reader, read_inner(reader, reader->names_are_addresses, ")"));
    if (take(reader, "[")) {
        bs_value_of found = word_at(reader, read_inner(reader, true, "]").value);
        found.value = reader->names_are_addresses ? found.address : found.value;
        return read_size(reader, found);
    }
    if (reader->at[0] == '\'' && reader->at[1] && reader->at[2] == '\'') {
        reader->at += 3;
        return number((uint8_t)reader->at[-2]);
    }
    if (reader->at[0] == '%' && (reader->at[1] == '0' || reader->at[1] == '1'))
        return read_size(reader, read_binary_digits(reader));
    return read_size(reader, read_word(reader));
}

static bs_value_of read_unary(parser *reader) {
    reader->at += strspn(reader->at, " \t");
    char sign = *reader->at && strchr("-+#!~*&", *reader->at) ? *reader->at++ : 0;
    if (reader->failed || reader->depth == DEEPEST)
        return fail(reader, "it is nested more than %d deep.", DEEPEST);
    reader->depth++;
    bs_value_of operand = sign ? read_unary(reader) : read_operand(reader);
    reader->depth--;
    switch (sign) {
    case '-': return negated(operand);
    case '!': return number(!operand.value);
    case '~': return number(~operand.value);
    case '*': return reader->names_are_addresses ? operand : word_at(reader, operand.value);
    case '&':
        return operand.kind == BS_MEMORY ? number(operand.address)
                                         : fail(reader, "only memory has an address.");
    default: return operand;
    }
}

typedef enum {
    EITHER,
    BOTH,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LEFT,
    RIGHT,
    LESS,
    MORE,
    OR,
    XOR,
    AND,
    PLUS,
    MINUS,
    TIMES,
    OVER,
    REMAINDER,
    OPERATORS
} operation;

// With C's precedence. A sign comes before any that it begins with.
static const struct {
    const char *sign;
    int precedence;
} operators[OPERATORS] = {
    [EITHER] = {"||", 1},  [BOTH] = {"&&", 2},      [EQUAL] = {"==", 6}, [UNEQUAL] = {"!=", 6},
    [AT_MOST] = {"<=", 7}, [AT_LEAST] = {">=", 7},  [LEFT] = {"<<", 8},  [RIGHT] = {">>", 8},
    [LESS] = {"<", 7},     [MORE] = {">", 7},       [OR] = {"|", 3},     [XOR] = {"^", 4},
    [AND] = {"&", 5},      [PLUS] = {"+", 9},       [MINUS] = {"-", 9},  [TIMES] = {"*", 10},
    [OVER] = {"/", 10},    [REMAINDER] = {"%", 10},
};

// Memory and registers have no sign, so -1 also equals all ones of their size.
static bool are_equal(bs_value_of a, bs_value_of b) {
    int size = a.value < 0 ? b.size : b.value < 0 ? a.size : 0;
    return a.value == b.value ||
           (size && (uint64_t)a.value - (uint64_t)b.value ==
                        (a.value < 0 ? 0 - (UINT64_C(1) << 8 * size) : UINT64_C(1) << 8 * size));
}

static int64_t with_sign(bs_value_of each) {
    bool has_size = each.kind != BS_NUMBER && each.size;
    int64_t range = INT64_C(1) << 8 * each.size;
    return has_size && each.value >= range / 2 && each.value < range ? each.value - range : each.value;
}

// Without a sign, "x < 0" and "x > -5" would come out the same whatever x held.
static bool asks_for_sign(operation kind, int64_t a, bs_value_of right) {
    bool orders = kind == LESS || kind == MORE || kind == AT_MOST || kind == AT_LEAST;
    bool is_zero = right.kind == BS_NUMBER && right.value == 0;
    return orders && (a < 0 || right.value < 0 || (is_zero && (kind == LESS || kind == AT_LEAST)));
}

static int64_t apply(parser *reader, operation kind, bs_value_of left, bs_value_of right) {
    bool is_signed = asks_for_sign(kind, left.value, right);
    int64_t a = is_signed ? with_sign(left) : left.value, b = is_signed ? with_sign(right) : right.value;
    switch (kind) {
    case EITHER: return a || b;
    case BOTH: return a && b;
    case EQUAL: return are_equal(left, right);
    case UNEQUAL: return !are_equal(left, right);
    case AT_MOST: return a <= b;
    case AT_LEAST: return a >= b;
    case LESS: return a < b;
    case MORE: return a > b;
    case LEFT: return (int64_t)((uint64_t)a << (b & 63));
    case RIGHT: return a >> (b & 63);
    case OR: return a | b;
    case XOR: return a ^ b;
    case AND: return a & b;
    case PLUS: return (int64_t)((uint64_t)a + (uint64_t)b);
    case MINUS: return (int64_t)((uint64_t)a - (uint64_t)b);
    case TIMES: return (int64_t)((uint64_t)a * (uint64_t)b);
    default:
        if (!b || (a == INT64_MIN && b == -1))
            return fail(reader, "it divides by zero, or overflows.").value;
        return kind == OVER ? a / b : a % b;
    }
}

static bs_value_of read_binary(parser *reader, int least_precedence) {
    bs_value_of left = read_unary(reader);
    while (!reader->failed) {
        const char *before = reader->at;
        operation kind = 0;
        while (kind < OPERATORS && !take(reader, operators[kind].sign))
            kind++;
        if (kind == OPERATORS || operators[kind].precedence < least_precedence) {
            reader->at = before;
            break;
        }
        bs_value_of right = read_binary(reader, operators[kind].precedence + 1);
        int size =
            right.kind == BS_NUMBER && reader->names_are_addresses ? right.size : 0; // as in "table+4.b"
        left = number(apply(reader, kind, left, right));
        left.size = size;
    }
    return left;
}
// NOLINTEND(misc-no-recursion)

static bool read_to_end(parser *reader) {
    reader->at += strspn(reader->at, " \t");
    if (*reader->at)
        fail(reader, "it makes no sense from \"%.20s\".", reader->at);
    return !reader->failed;
}

static bs_value_of as_place(const parser *reader, bs_value_of found) {
    if (found.kind == BS_MEMORY)
        return found;
    int size = found.kind == BS_NUMBER && found.size ? found.size : reader->machine->type->word_bytes;
    return memory(reader, (uint32_t)found.value, (uint32_t)size);
}

bool bs_evaluate(const bs_machine *machine, const char *text, bs_value_of *result,
                 bs_diagnostics *diagnostics) {
    parser reader = {.machine = machine, .text = text, .at = text, .diagnostics = diagnostics};
    *result = read_binary(&reader, 1);
    return read_to_end(&reader);
}

bool bs_evaluate_place(const bs_machine *machine, const char *text, bs_value_of *result,
                       bs_diagnostics *diagnostics) {
    parser reader = {.machine = machine,
                     .text = text,
                     .at = text,
                     .names_are_addresses = true,
                     .diagnostics = diagnostics};
    *result = as_place(&reader, read_binary(&reader, 1));
    result->value = bs_peek(machine, result->address, result->size);
    return read_to_end(&reader);
}

// ---- Assigning ----

// Gives the target as it is for the next value.
static bs_value_of store(parser *reader, bs_machine *machine, bs_value_of target, int64_t value) {
    int bits = 8 * target.size;
    uint32_t mask = (uint32_t)((UINT64_C(1) << bits) - 1);
    if (reader->failed)
        return target;
    if (value > mask || value < -(INT64_C(1) << (bits - 1)))
        return fail(reader, "the value does not fit in %d bits. A size such as .l goes after the place.",
                    bits);
    if (target.kind == BS_REGISTER) {
        uint32_t kept = machine->type->get_register(machine, (int)target.address) & ~mask;
        machine->type->set_register(machine, (int)target.address, kept | ((uint32_t)value & mask));
        return target;
    }
    if (!bs_poke(machine, target.address, target.size, (uint32_t)value))
        return fail(reader, "there is no RAM at $%X.", target.address);
    bs_note_access(machine, target.address, target.size, true);
    target.address += (uint32_t)target.size;
    return target;
}

static bs_value_of store_text(parser *reader, bs_machine *machine, bs_value_of target) {
    const char *end = strchr(reader->at, '"');
    if (!end || target.kind == BS_REGISTER)
        return fail(reader, "text goes into memory, between two double quotes.");
    bs_value_of next = {.kind = BS_MEMORY, .address = target.address, .size = 1};
    for (; reader->at <= end && !reader->failed; reader->at++)
        next = store(reader, machine, next, reader->at < end ? (uint8_t)*reader->at : 0);
    target.address = next.address;
    return target;
}

bool bs_assign(bs_machine *machine, const char *text, bs_diagnostics *diagnostics) {
    parser reader = {.machine = machine,
                     .text = text,
                     .at = text,
                     .names_are_addresses = true,
                     .diagnostics = diagnostics};
    bool is_indirect = take(&reader, "*");
    bs_value_of target = read_binary(&reader, 1);
    if (target.kind != BS_REGISTER || is_indirect)
        target = as_place(&reader, target);
    if (!take(&reader, "="))
        fail(&reader, "an assignment is like d0=5, or table.w=1,2,3.");
    reader.names_are_addresses = false;
    while (!reader.failed) {
        if (take(&reader, "\""))
            target = store_text(&reader, machine, target);
        else
            target = store(&reader, machine, target, read_binary(&reader, 1).value);
        if (target.kind == BS_REGISTER || !take(&reader, ","))
            break;
    }
    return read_to_end(&reader);
}
