// Operands, and the shortest encoding of each. AS09 differs where it is said below, and is followed to the
// byte.
#include "asm/vectrex/state.h"

#include "cpu/m6809_opcodes.h"

#include <ctype.h>

typedef struct {
    int opcodes[M6809_MODES]; // -1 where there is none
} forms;

typedef enum { ANY_SIZE, FIVE_BITS, ONE_BYTE, TWO_BYTES } forced_size;

enum { INDIRECT = 0x10 };
enum { NOP = 0x12, LBRA = 0x16, BRA = 0x20, JMP = 0x7E, JSR = 0xBD };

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

bool bs_m6809_is_inherent(const char *name, size_t length) {
    char operation[8] = "";
    forms found;
    memcpy(operation, name, BS_MIN(length, sizeof operation - 1));
    return find_forms(operation, &found) && found.opcodes[M6809_INHERENT] >= 0;
}

bool bs_m6809_fits(bs_assembler *as, const char *at, bs_value value, int size, const char *what) {
    int32_t most = (1 << 8 * size) - 1;
    if (!bs_m6809_is_as09(as))
        return bs_asm_fits(as, at, value, -most - 1, most, what);
    if (value.number < -most - 1 || value.number > most)
        bs_asm_warn(as, at, "%d does not fit %d bits, and is cut to $%X.", value.number, 8 * size,
                    value.number & most);
    return true;
}

static void skip_allowed_blanks(const bs_assembler *as, const char **at) {
    if (as->dialect->spaced)
        *at = bs_asm_skip_blanks(*at);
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
    skip_allowed_blanks(as, at);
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
    bool good = bs_asm_expression(as, at, &value) && bs_m6809_fits(as, start, value, size, "the value");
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
    const char *next = bs_asm_skip_blanks(*at), *after = next;
    for (int number = 0; number < 16 && after == next; number++)
        take_word(as, &after, bs_m6809_registers[number]);
    if (after != next && strchr(",;", *bs_asm_skip_blanks(after)))
        bs_asm_warn(as, next, "this is taken for a comment. Put a comma between registers.");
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

// ---- AS09's jumps ----

static bool shortens_jumps(const bs_assembler *as) {
    return bs_m6809_is_as09(as) && !((const bs_m6809_assembly_state *)as->state)->keeps_jumps;
}

// Writes BRA if the target is at most `farthest` beyond an instruction of `size` bytes. Three bytes have been
// set aside for a jump forwards by the time that its target is known, so a NOP fills them up.
static bool shorten_jump(bs_assembler *as, bs_value target, int size, int farthest) {
    int64_t distance = (int64_t)target.number - as->address - size;
    if (target.undefined || distance < -128 || distance > farthest)
        return false;
    bs_asm_emit(as, BRA << 8 | (uint8_t)(distance + size - 2), 2);
    bs_asm_fill(as, target.forward, NOP, 1);
    return true;
}

// A branch backwards that does not reach is made long, and LBRA becomes BRA or JMP. False if neither applies.
static bool change_branch(bs_assembler *as, const char **at, const forms *found) {
    const char *after = *at;
    int opcode = BS_MAX(found->opcodes[M6809_RELATIVE_8], found->opcodes[M6809_RELATIVE_16]);
    bs_value target;
    if (opcode < 0 || !bs_asm_expression(as, &after, &target))
        return false;
    int distance = (int16_t)((uint32_t)target.number - as->address - 2);
    if (found->opcodes[M6809_RELATIVE_8] >= 0 && !target.forward && (distance < -128 || distance > 127)) {
        char name[8] = "L";
        forms longer;
        memcpy(name + 1, as->line.operation, 4);
        find_forms(name, &longer);
        opcode = longer.opcodes[M6809_RELATIVE_16];
        bs_asm_warn(as, *at, "the branch does not reach, so it is made %s.", name);
    } else if (opcode != LBRA || !shortens_jumps(as)) {
        return false;
    }
    if (opcode != LBRA || !shortens_jumps(as)) {
        emit_opcode(as, opcode);
        bs_asm_emit(as, (uint32_t)target.number - as->address - 2, 2);
    } else if (!shorten_jump(as, target, 3, 125) && !shorten_jump(as, target, 2, 126)) {
        bs_asm_emit(as, JMP << 16 | (uint16_t)target.number, 3);
    }
    *at = after;
    return true;
}

// ---- Memory ----

static int take_base(bs_assembler *as, const char **at) {
    static const char *const bases[] = {"x", "y", "u", "s"};
    for (int i = 0; i < 4; i++)
        if (take_word(as, at, bases[i]))
            return i << 5;
    if (take_word(as, at, "sp")) // another name for S
        return 3 << 5;
    bs_asm_error(as, *at, "an index register is expected here: X, Y, U, S or PCR.");
    return 0;
}

static void assemble_stepped(bs_assembler *as, const char **at, int indirect) {
    const char *start = *at;
    int down = take_sign(at, '-');
    down += take_sign(at, '-');
    int base = take_base(as, at);
    int up = !down && take_sign(at, '+');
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
    if (size == ANY_SIZE && value.forward && bs_m6809_is_as09(as)) // it makes one pass
        size = TWO_BYTES;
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

// A cartridge starts with DP at $D0, so unless the source says what DP holds, a label in its first page is
// not direct. A small number is, as in lwasm: it can only be meant as an offset in the page.
static bool is_in_direct_page(const bs_assembler *as, const forms *found, bs_value value) {
    const bs_m6809_assembly_state *state = as->state;
    int page = (uint16_t)value.number >> 8, extended = found->opcodes[M6809_EXTENDED];
    if (bs_m6809_is_as09(as))
        return state->has_direct_page && page == state->direct_page && !value.forward && extended != JMP &&
               extended != JSR;
    if (!state->has_direct_page)
        return page == 0 && !value.forward && !value.placed;
    return !value.undefined && page == state->direct_page;
}

static bool assemble_address(bs_assembler *as, const forms *found, bs_value value, forced_size size) {
    if (found->opcodes[M6809_EXTENDED] < 0)
        return bs_asm_error(as, as->line.operands, "%s takes an indexed address, such as 1,X.",
                            as->line.operation);
    bool direct = size == ANY_SIZE ? is_in_direct_page(as, found, value) : size != TWO_BYTES;
    if (!direct && found->opcodes[M6809_EXTENDED] == JMP && shortens_jumps(as) &&
        shorten_jump(as, value, 2, 126))
        return true;
    emit_opcode(as, found->opcodes[direct ? M6809_DIRECT : M6809_EXTENDED]);
    bs_asm_emit(as, (uint32_t)value.number, direct ? 1 : 2);
    return true;
}

static forced_size take_size(const char **at) {
    if (take_sign(at, '>'))
        return TWO_BYTES;
    if (!take_sign(at, '<'))
        return ANY_SIZE;
    return take_sign(at, '<') ? FIVE_BITS : ONE_BYTE;
}

// X+ or -X, where others write a comma first.
static bool lacks_comma(const bs_assembler *as, const char *at) {
    at += strspn(at, "-");
    return bs_m6809_is_as09(as) && bs_asm_name_length(as, at) == 1 && strchr("xyusXYUS", *at);
}

// Whether the index register that starts here is stepped.
static bool steps(const char *at) {
    return *at == '-' || (*at && at[1] == '+');
}

static bool assemble_memory(bs_assembler *as, const char **at, const forms *found) {
    forced_size size = take_size(at);
    int indirect = take_sign(at, '[') ? INDIRECT : 0;
    skip_allowed_blanks(as, at);
    size = size == ANY_SIZE ? take_size(at) : size;
    const char *start = *at;
    int accumulator = take_accumulator(as, at);
    bool bare = lacks_comma(as, *at), has_value = **at != ',' && !bare;
    bs_value value = {0};
    if (has_value && !bs_asm_expression(as, at, &value))
        return false;
    bs_asm_fits(as, start, value, -32768, 65535, "an address");
    bool indexed = bare || (**at == ',' && bs_asm_comma(as, at));
    if (indexed && has_value && !indirect && take_word(as, at, "dp"))
        return assemble_address(as, found, value, ONE_BYTE);
    if (!indexed && !indirect)
        return assemble_address(as, found, value, size);
    emit_opcode(as, found->opcodes[M6809_INDEXED]);
    if (!indexed)
        bs_asm_emit(as, 0x9F0000u | (uint16_t)value.number, 3);
    else if (accumulator)
        bs_asm_emit(as, (uint32_t)(0x80 | take_base(as, at) | indirect | accumulator), 1);
    else if (has_value && (value.number || value.forward || !steps(*at)))
        assemble_offset(as, at, value, size, indirect);
    else
        assemble_stepped(as, at, indirect);
    skip_allowed_blanks(as, at);
    return !indirect || take_sign(at, ']') || bs_asm_error(as, *at, "a \"]\" is expected here.");
}

static bool assemble_operand(bs_assembler *as, const char **at, const forms *found) {
    const int *opcodes = found->opcodes;
    bool as09 = bs_m6809_is_as09(as), immediate = **at == '#';
    if (as09 && change_branch(as, at, found))
        return true;
    if (as09 && immediate && opcodes[M6809_INDEXED] >= 0 && opcodes[M6809_IMMEDIATE_8] < 0 &&
        opcodes[M6809_IMMEDIATE_16] < 0) {
        bs_asm_warn(as, *at, "%s takes no immediate value, so this is an address.", as->line.operation);
        immediate = false;
        ++*at;
    }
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

// AS09's NOP may say how many, but what follows it may also be a comment.
static bool has_count(bs_assembler *as, const char *at) {
    size_t length = bs_asm_name_length(as, at);
    return length ? bs_asm_is_above(as, at, length) : isdigit((unsigned char)*at) || *at == '$' || *at == '(';
}

bool bs_m6809_assemble_instruction(bs_assembler *as) {
    forms found;
    if (!find_forms(as->line.operation, &found))
        return false;
    bs_asm_place_label(as);
    const char *at = as->line.operands;
    bs_m6809_set_emitting(as, true);
    if (found.opcodes[M6809_INHERENT] == NOP && bs_m6809_is_as09(as) && has_count(as, at)) {
        int32_t count;
        if (bs_m6809_read_known(as, &count))
            bs_asm_fill(as, count, NOP, 1);
    } else if (found.opcodes[M6809_INHERENT] >= 0) {
        emit_opcode(as, found.opcodes[M6809_INHERENT]);
        bs_asm_takes_nothing(as);
    } else if (assemble_operand(as, &at, &found)) {
        bs_asm_ends(as, at);
    }
    bs_m6809_set_emitting(as, false);
    return true;
}
