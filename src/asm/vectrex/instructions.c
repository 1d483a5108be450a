// Operands, and the shortest encoding of each.
#include "asm/vectrex/dialect.h"

#include "cpu/m6809_opcodes.h"

#include <ctype.h>

typedef struct {
    int opcodes[M6809_MODES]; // -1 where there is none
} forms;

typedef enum { ANY_SIZE, FIVE_BITS, ONE_BYTE, TWO_BYTES } forced_size;

enum { INDIRECT = 0x10 };

static bool find_forms(const char *operation, forms *found) {
    static const char *const aliases[][2] = {{"lsl", "asl"},  {"lsla", "asla"}, {"lslb", "aslb"},
                                             {"bhs", "bcc"},  {"lbhs", "lbcc"}, {"blo", "bcs"},
                                             {"lblo", "lbcs"}};
    char name[8] = "";
    for (size_t i = 0; i < sizeof name - 1 && operation[i]; i++)
        name[i] = (char)tolower((unsigned char)operation[i]);
    const char *wanted = name;
    for (size_t i = 0; i < BS_COUNT(aliases); i++)
        wanted = strcmp(name, aliases[i][0]) == 0 ? aliases[i][1] : wanted;
    bool any = false;
    memset(found, -1, sizeof *found);
    for (int opcode = 0; opcode < M6809_OPCODES; opcode++) {
        const bs_m6809_opcode *entry = &bs_m6809_opcodes[opcode];
        if (entry->name && *entry->name == *wanted && strcmp(entry->name, wanted) == 0) {
            found->opcodes[entry->mode] = opcode;
            any = true;
        }
    }
    return any;
}

static void emit_opcode(bs_assembler *as, int opcode) {
    if (opcode > 0xFF)
        bs_asm_emit(as, (uint32_t)(M6809_FIRST_PREFIX - 1 + (opcode >> 8)), 1);
    bs_asm_emit(as, (uint32_t)opcode, 1);
}

// Moves past the word if it is next, in either case.
static bool take_word(const bs_assembler *as, const char **at, const char *word) {
    size_t length = word ? strlen(word) : 0;
    if (!length || bs_asm_name_length(as, *at) != length)
        return false;
    for (size_t i = 0; i < length; i++)
        if (tolower((unsigned char)(*at)[i]) != word[i])
            return false;
    *at += length;
    return true;
}

static bool take_sign(const char **at, char sign) {
    bool found = **at == sign;
    *at += found;
    return found;
}

static int take_register(bs_assembler *as, const char **at) {
    for (int number = 0; number < 16; number++)
        if (take_word(as, at, bs_m6809_registers[number]))
            return number;
    bs_asm_error(as, *at, "a register is expected here: A, B, D, X, Y, U, S, PC, CC or DP.");
    return -1;
}

static bool assemble_pair(bs_assembler *as, const char **at) {
    const char *start = *at;
    int from = take_register(as, at), to = from >= 0 && bs_asm_comma(as, at) ? take_register(as, at) : -1;
    if (to >= 0 && (from ^ to) & 8)
        bs_asm_warn(as, start, "the two registers differ in size.");
    bs_asm_emit(as, (uint32_t)from << 4 | (uint32_t)to, 1);
    return to >= 0;
}

static bool assemble_immediate(bs_assembler *as, const char **at, int size) {
    const char *start = *at;
    bs_value value;
    bool good = bs_asm_expression(as, at, &value) && bs_asm_fits(as, start, value, size == 1 ? -256 : -65536,
                                                                 size == 1 ? 255 : 65535, "the value");
    bs_asm_emit(as, (uint32_t)value.number, size);
    return good;
}

static bool assemble_list(bs_assembler *as, const char **at, int opcode) {
    if (take_sign(at, '#'))
        return assemble_immediate(as, at, 1);
    uint32_t list = 0;
    do {
        uint32_t bits = take_word(as, at, "d") ? 6 : 0;
        for (int bit = 0; bit < 8 && !bits; bit++)
            bits = take_word(as, at, bs_m6809_listed_register(opcode, bit)) ? 1u << bit : 0;
        if (!bits)
            bs_asm_error(as, *at, "a register is expected here, and not the stack's own.");
        list |= bits;
    } while (**at == ',' && bs_asm_comma(as, at));
    bs_asm_emit(as, list, 1);
    return true;
}

static bool assemble_branch(bs_assembler *as, const char **at, int size) {
    const char *start = *at;
    bs_value target;
    bool good = bs_asm_expression(as, at, &target);
    int distance = (int16_t)((uint32_t)target.number - as->address - (uint32_t)size);
    if (good && size == 1 && !target.undefined && (distance < -128 || distance > 127))
        good = bs_asm_error(as, start, "the branch is %d bytes long, and reaches 127. Use L%s.",
                            abs(distance), as->line.operation);
    bs_asm_emit(as, (uint32_t)distance, size);
    return good;
}

// ---- Memory ----

static int take_base(bs_assembler *as, const char **at) {
    static const char *const bases[] = {"x", "y", "u", "s"};
    for (int i = 0; i < 4; i++)
        if (take_word(as, at, bases[i]))
            return i << 5;
    bs_asm_error(as, *at, "an index register is expected here: X, Y, U, S or PCR.");
    return 0;
}

static void assemble_stepped(bs_assembler *as, const char **at, int indirect) {
    const char *start = *at;
    int down = take_sign(at, '-');
    down += take_sign(at, '-');
    int base = take_base(as, at), up = !down && take_sign(at, '+');
    up += up && take_sign(at, '+');
    if (indirect && up + down == 1)
        bs_asm_error(as, start, "an indirect address steps by two: write ++ or --.");
    bs_asm_emit(as, (uint32_t)(0x80 | base | indirect | (up ? up - 1 : down ? down + 1 : 4)), 1);
}

static void assemble_offset(bs_assembler *as, const char **at, bs_value value, forced_size size,
                            int indirect) {
    const char *start = *at;
    bool relative = take_word(as, at, "pcr"), from_pc = relative || take_word(as, at, "pc");
    int post = 0x80 | indirect | (from_pc ? 0x0C : take_base(as, at) | 0x08);
    int offset = (int16_t)((uint32_t)value.number - (relative && !value.undefined ? as->address + 2 : 0));
    bool tiny = !from_pc && !indirect && offset >= -16 && offset < 16, small = offset >= -128 && offset < 128;
    if ((size == FIVE_BITS && !tiny) || (size == ONE_BYTE && !small))
        bs_asm_error(as, start, "the offset, %d, does not fit the size that \"<\" forces.", offset);
    if (size == ANY_SIZE && !from_pc && !offset) {
        bs_asm_emit(as, (uint32_t)(post ^ 0x0C), 1);
    } else if (size == FIVE_BITS || (size == ANY_SIZE && tiny)) {
        bs_asm_emit(as, (uint32_t)((post & 0x60) | (offset & 31)), 1);
    } else {
        int wide = size == TWO_BYTES || (size == ANY_SIZE && !small);
        bs_asm_emit(as, (uint32_t)(post | wide), 1);
        bs_asm_emit(as, (uint32_t)(offset - (relative && wide)), 1 + wide);
    }
}

// A, B or D before a comma; 0 if none is there.
static int take_accumulator(bs_assembler *as, const char **at) {
    const char *after = *at;
    int kind = take_word(as, &after, "a")   ? 6
               : take_word(as, &after, "b") ? 5
               : take_word(as, &after, "d") ? 11
                                            : 0;
    if (!kind || *after != ',')
        return 0;
    *at = after;
    return kind;
}

static bool assemble_address(bs_assembler *as, const forms *found, bs_value value, forced_size size) {
    const bs_m6809_assembly_state *state = as->state;
    if (found->opcodes[M6809_EXTENDED] < 0)
        return bs_asm_error(as, as->line.operands, "%s takes an indexed address, such as 1,X.",
                            as->line.operation);
    bool direct = size == ANY_SIZE ? !value.undefined && (uint16_t)value.number >> 8 == state->direct_page
                                   : size != TWO_BYTES;
    emit_opcode(as, found->opcodes[direct ? M6809_DIRECT : M6809_EXTENDED]);
    bs_asm_emit(as, (uint32_t)value.number, direct ? 1 : 2);
    return true;
}

static bool assemble_memory(bs_assembler *as, const char **at, const forms *found) {
    int indirect = take_sign(at, '[') ? INDIRECT : 0;
    forced_size size = take_sign(at, '>')    ? TWO_BYTES
                       : !take_sign(at, '<') ? ANY_SIZE
                       : take_sign(at, '<')  ? FIVE_BITS
                                             : ONE_BYTE;
    const char *start = *at;
    int accumulator = take_accumulator(as, at);
    bool has_value = **at != ',';
    bs_value value = {0};
    if (has_value && !bs_asm_expression(as, at, &value))
        return false;
    bs_asm_fits(as, start, value, -32768, 65535, "an address");
    bool indexed = **at == ',' && bs_asm_comma(as, at);
    if (!indexed && !indirect)
        return assemble_address(as, found, value, size);
    emit_opcode(as, found->opcodes[M6809_INDEXED]);
    if (!indexed)
        bs_asm_emit(as, 0x9F0000u | (uint16_t)value.number, 3);
    else if (accumulator)
        bs_asm_emit(as, (uint32_t)(0x80 | take_base(as, at) | indirect | accumulator), 1);
    else if (has_value)
        assemble_offset(as, at, value, size, indirect);
    else
        assemble_stepped(as, at, indirect);
    return !indirect || take_sign(at, ']') || bs_asm_error(as, *at, "a \"]\" is expected here.");
}

static bool assemble_operand(bs_assembler *as, const char **at, const forms *found) {
    const int *opcodes = found->opcodes;
    bool immediate = **at == '#';
    if (!immediate && opcodes[M6809_INDEXED] >= 0)
        return assemble_memory(as, at, found);
    bs_m6809_mode mode = M6809_MODES - 1;
    while (mode && (opcodes[mode] < 0 || (mode >= M6809_DIRECT && mode <= M6809_EXTENDED)))
        mode--;
    if (!mode)
        return bs_asm_error(as, *at, "%s cannot take an immediate value.", as->line.operation);
    emit_opcode(as, opcodes[mode]);
    switch (mode) {
    case M6809_PAIR: return assemble_pair(as, at);
    case M6809_LIST: return assemble_list(as, at, opcodes[mode]);
    case M6809_RELATIVE_8: return assemble_branch(as, at, 1);
    case M6809_RELATIVE_16: return assemble_branch(as, at, 2);
    default:
        return take_sign(at, '#')
                   ? assemble_immediate(as, at, mode == M6809_IMMEDIATE_8 ? 1 : 2)
                   : bs_asm_error(as, *at, "%s takes an immediate value, after #.", as->line.operation);
    }
}

bool bs_m6809_assemble_instruction(bs_assembler *as) {
    forms found;
    if (!find_forms(as->line.operation, &found))
        return false;
    bs_asm_place_label(as);
    const char *at = as->line.operands;
    bs_m6809_set_emitting(as, true);
    if (found.opcodes[M6809_INHERENT] >= 0)
        emit_opcode(as, found.opcodes[M6809_INHERENT]);
    else if (assemble_operand(as, &at, &found))
        bs_asm_ends(as, at);
    bs_m6809_set_emitting(as, false);
    return true;
}
