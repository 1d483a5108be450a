#include "asm/arm_text.h"

#include "asm/arm_print.h"

#define UNDEFINED 0xE7F000F0u

enum { LONGEST_WORD = 40, LINK = 1 << 24, REGISTER_OFFSET = 1 << 25, HALF_IMMEDIATE = 1 << 22 };

typedef struct {
    char text[LONGEST_WORD];
} word;

typedef struct {
    word label;
    const char *instruction, *comment; // an instruction ends at its line's end, or at an @
} line;

typedef struct {
    bs_arm_code *code;
    const bs_arm_constant *constants;
    bs_strings *strings;
    BS_VECTOR(line) lines; // one for each instruction
    size_t first_literal, entry;
    const char *at;
    bool failed; // on this line
} assembler;

// ---- Words ----

static bool take(assembler *as, char wanted) {
    as->at += strspn(as->at, " ");
    bool found = *as->at == wanted;
    as->at += found;
    return found;
}

static void expect(assembler *as, char wanted) {
    as->failed |= !take(as, wanted);
}

static word take_word(assembler *as) {
    word taken = {0};
    as->at += strspn(as->at, " ");
    size_t length = strcspn(as->at, " ,:[]{}!-@\n");
    memcpy(taken.text, as->at, BS_MIN(length, LONGEST_WORD - 1));
    as->at += length;
    return taken;
}

static int index_in(const char *const *names, int count, const char *name) {
    for (int i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

static int take_one_of(assembler *as, const char *const *names, int count) {
    word name = take_word(as);
    int index = index_in(names, count, name.text);
    as->failed |= index < 0;
    return BS_MAX(index, 0);
}

// With any comma after it.
static int take_register(assembler *as) {
    int number = take_one_of(as, bs_arm_register_names, 16);
    take(as, ',');
    return number;
}

// A name that is not listed stands for the symbol of that name.
static bs_arm_constant take_constant(assembler *as) {
    word name = take_word(as);
    if (name.text[0] >= '0' && name.text[0] <= '9')
        return (bs_arm_constant){.value = (int32_t)strtoull(name.text, NULL, 0)};
    for (const bs_arm_constant *each = as->constants; each->name; each++)
        if (strcmp(each->name, name.text) == 0)
            return *each;
    return (bs_arm_constant){.symbol = bs_strings_add(as->strings, "%s", name.text)};
}

static int32_t take_number(assembler *as) {
    bs_arm_constant constant = take_constant(as);
    as->failed |= constant.symbol != NULL;
    return constant.value;
}

// ---- Operands ----

static uint32_t take_shifted_register(assembler *as) {
    int rm = take_register(as);
    if (as->at[-1] != ',')
        return (uint32_t)rm;
    int shift = take_one_of(as, bs_arm_shift_names, 4);
    expect(as, '#');
    return arm_shifted(rm, (bs_arm_shift)shift, take_number(as));
}

static uint32_t take_operand(assembler *as) {
    if (!take(as, '#'))
        return take_shifted_register(as);
    uint32_t immediate = bs_arm_immediate((uint32_t)take_number(as));
    as->failed |= !immediate;
    return immediate;
}

static unsigned take_register_list(assembler *as) {
    unsigned registers = 0;
    expect(as, '{');
    while (!as->failed && !take(as, '}')) {
        int first = take_register(as);
        int last = take(as, '-') ? take_register(as) : first;
        registers |= (2u << last) - (1u << first);
    }
    return registers;
}

// Gives its index. Each is added once, when it is first seen.
static size_t take_literal(assembler *as) {
    bs_arm_constant wanted = take_constant(as);
    for (size_t i = as->first_literal; i < as->entry; i++) {
        const bs_arm_item *item = &as->code->at[i];
        if (wanted.symbol ? item->symbol && strcmp(item->symbol, wanted.symbol) == 0
                          : !item->symbol && item->word == (uint32_t)wanted.value)
            return i;
    }
    as->entry++;
    return wanted.symbol ? bs_arm_add_address(as->code, wanted.symbol)
                         : bs_arm_add_data(as->code, (uint32_t)wanted.value);
}

// ---- Instructions. Each adds one, without its condition; `detail` comes from the table below ----

static void add_alu(assembler *as, uint32_t detail) {
    bs_arm_operation operation = detail & 15;
    bool has_one_register =
        operation == ARM_MOV || operation == ARM_MVN || operation == ARM_TST || operation == ARM_CMP;
    int rd = take_register(as);
    int rn = has_one_register ? rd : take_register(as);
    bs_arm_add(as->code, bs_arm_alu(operation, rd, rn, take_operand(as)) | (detail & ARM_SET_FLAGS));
}

static void add_multiply(assembler *as, uint32_t accumulates) {
    uint32_t instruction = 0x90 | accumulates << 21;
    instruction |= (uint32_t)take_register(as) << 16;
    instruction |= (uint32_t)take_register(as);
    instruction |= (uint32_t)take_register(as) << 8;
    if (accumulates)
        instruction |= (uint32_t)take_register(as) << 12;
    bs_arm_add(as->code, instruction);
}

static void add_single(assembler *as, uint32_t detail) {
    bs_arm_size size = detail & 15;
    int rd = take_register(as);
    if (take(as, '=')) {
        bs_arm_load_from(as->code, rd, take_literal(as));
        return;
    }
    expect(as, '[');
    int rn = take_register(as);
    uint32_t instruction = bs_arm_single(size, rd, rn, 0, ARM_OFFSET);
    if (take(as, '#')) {
        instruction = bs_arm_single(size, rd, rn, take_number(as), ARM_OFFSET);
    } else if (!take(as, ']')) {
        instruction ^= size == ARM_WORD || size == ARM_BYTE ? REGISTER_OFFSET : HALF_IMMEDIATE;
        instruction |= take_shifted_register(as);
    } else if (take(as, ',')) {
        expect(as, '#');
        instruction = bs_arm_single(size, rd, rn, take_number(as), ARM_POST_INDEX);
    }
    take(as, ']');
    bs_arm_add(as->code, instruction | (detail & ARM_LOAD));
}

static void add_multiple(assembler *as, uint32_t load) {
    int rn = take_register(as);
    uint32_t write_back = take(as, '!') ? ARM_WRITE_BACK : 0;
    take(as, ',');
    bs_arm_add(as->code, bs_arm_multiple(ARM_IA, rn, take_register_list(as)) | write_back | load);
}

static void add_stack(assembler *as, uint32_t pops) {
    (pops ? bs_arm_pop : bs_arm_push)(as->code, take_register_list(as));
}

static void add_branch(assembler *as, uint32_t link) {
    word target = take_word(as);
    size_t i = 0;
    while (i < as->lines.count && strcmp(as->lines.at[i].label.text, target.text) != 0)
        i++;
    if (i < as->lines.count)
        bs_arm_branch_to(as->code, ARM_ALWAYS, as->entry + i);
    else
        bs_arm_branch(as->code, ARM_ALWAYS, bs_strings_add(as->strings, "%s", target.text));
    as->code->at[as->code->count - 1].word |= link;
}

static void add_exchange(assembler *as, uint32_t unused) {
    (void)unused;
    bs_arm_add(as->code, (ARM_RETURN & ~15u) | (uint32_t)take_register(as));
}

static const struct {
    const char *name;
    void (*add)(assembler *as, uint32_t detail);
    uint32_t detail;
} mnemonics[] = {
    {"and", add_alu, ARM_AND},
    {"sub", add_alu, ARM_SUB},
    {"subs", add_alu, ARM_SUB | ARM_SET_FLAGS},
    {"rsb", add_alu, ARM_RSB},
    {"add", add_alu, ARM_ADD},
    {"adds", add_alu, ARM_ADD | ARM_SET_FLAGS},
    {"tst", add_alu, ARM_TST},
    {"cmp", add_alu, ARM_CMP},
    {"orr", add_alu, ARM_ORR},
    {"mov", add_alu, ARM_MOV},
    {"bic", add_alu, ARM_BIC},
    {"mvn", add_alu, ARM_MVN},
    {"mul", add_multiply, 0},
    {"mla", add_multiply, 1},
    {"ldr", add_single, ARM_WORD | ARM_LOAD},
    {"ldrh", add_single, ARM_HALF | ARM_LOAD},
    {"ldrb", add_single, ARM_BYTE | ARM_LOAD},
    {"ldrsb", add_single, ARM_SIGNED_BYTE | ARM_LOAD},
    {"str", add_single, ARM_WORD},
    {"strh", add_single, ARM_HALF},
    {"strb", add_single, ARM_BYTE},
    {"ldmia", add_multiple, ARM_LOAD},
    {"stmia", add_multiple, 0},
    {"push", add_stack, 0},
    {"pop", add_stack, 1},
    {"b", add_branch, 0},
    {"bl", add_branch, LINK},
    {"bx", add_exchange, 0},
};

static void add_instruction(assembler *as, const line *each) {
    size_t index = as->code->count;
    as->at = each->instruction;
    as->failed = false;
    word name = take_word(as);
    for (size_t i = 0; i < BS_COUNT(mnemonics) && as->code->count == index; i++) {
        size_t length = strlen(mnemonics[i].name);
        int condition = index_in(bs_arm_condition_names, 16, name.text + length);
        if (strncmp(name.text, mnemonics[i].name, length) != 0 || condition < 0)
            continue;
        mnemonics[i].add(as, mnemonics[i].detail);
        if (as->code->count > index)
            as->code->at[index].word = arm_if((bs_arm_condition)condition, as->code->at[index].word);
    }
    if (as->failed || as->code->count == index || !(take(as, '@') || take(as, '\n'))) {
        as->code->count = index;
        bs_arm_add(as->code, UNDEFINED);
    }
    bs_arm_comment(as->code, each->comment);
}

// ---- Lines ----

// Lists the instructions that are not skipped, and adds their literals.
static void list_lines(assembler *as, const char *source) {
    bool skipping = false;
    word label = {0};
    for (const char *end; (end = strchr(source, '\n')); source = end + 1) {
        as->at = source;
        word first = take_word(as);
        if (first.text[0] == '.') {
            bool is_if = strcmp(first.text, ".if") == 0, is_else = strcmp(first.text, ".else") == 0;
            skipping = is_if ? !take_number(as) : is_else && !skipping;
            continue;
        }
        if (skipping)
            continue;
        if (take(as, ':'))
            label = first;
        else
            as->at = source;
        if (take(as, '\n') || take(as, '@'))
            continue;
        line *added = BS_APPEND(as->lines);
        *added = (line){.label = label, .instruction = as->at};
        label = (word){0};
        as->at += strcspn(as->at, "=@\n");
        if (take(as, '='))
            take_literal(as);
        if (take(as, '@'))
            added->comment = bs_strings_add(as->strings, "%.*s", (int)(end - as->at - 1), as->at + 1);
    }
}

size_t bs_arm_assemble(bs_arm_code *code, const char *source, const bs_arm_constant *constants,
                       bs_strings *strings) {
    assembler as = {.code = code,
                    .constants = constants,
                    .strings = strings,
                    .first_literal = code->count,
                    .entry = code->count};
    list_lines(&as, source);
    BS_EACH(const line, each, as.lines)
        add_instruction(&as, each);
    free(as.lines.at);
    return as.entry;
}
