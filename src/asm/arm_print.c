#include "asm/arm_print.h"

enum { COMMENT_COLUMN = 48, WORDS_A_LINE = 6 };

const char *const bs_arm_condition_names[] = {"eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc",
                                              "hi", "ls", "ge", "lt", "gt", "le", "",   ""};
const char *const bs_arm_shift_names[] = {"lsl", "lsr", "asr", "ror"};
const char *const bs_arm_register_names[] = {"r0", "r1", "r2",  "r3",  "r4",  "r5", "r6", "r7",
                                             "r8", "r9", "r10", "r11", "r12", "sp", "lr", "pc"};

static const char *const *const registers = bs_arm_register_names;

static bool bit(uint32_t word, int number) {
    return word >> number & 1;
}

static uint32_t immediate_of(uint32_t word) {
    return arm_rotate(word & 0xFF, (int)(word >> 8 & 15) * 2);
}

// Whether an instruction is a branch, a load or an ADR within its own list, and to which index.
static bool refers_to(const bs_arm_code *code, size_t index, size_t *target) {
    uint32_t word = code->at[index].word;
    int32_t bytes;
    if (code->at[index].kind != ARM_INSTRUCTION)
        return false;
    if ((word & 0x0E000000) == 0x0A000000)
        bytes = (int32_t)(word << 8) / 64;
    else if ((word & 0x0FFF0000) == 0x051F0000)
        bytes = -(int32_t)(word & 0xFFF);
    else if ((word & 0x0FFF0000) == 0x028F0000)
        bytes = (int32_t)immediate_of(word);
    else
        return false;
    *target = (size_t)((int32_t)index + 2 + bytes / 4);
    return true;
}

static void add_mnemonic(bs_buffer *out, const char *name, const char *suffix, uint32_t word) {
    size_t start = out->size;
    bs_buffer_printf(out, "%s%s%s", name, suffix, bs_arm_condition_names[word >> 28]);
    bs_buffer_printf(out, "%*s", (int)(start + 8 - out->size), "");
}

static void spell_shifted(uint32_t word, bs_buffer *out) {
    bs_buffer_printf(out, "%s", registers[word & 15]);
    if (word & 0xFF0)
        bs_buffer_printf(out, ", %s #%u", bs_arm_shift_names[word >> 5 & 3], word >> 7 & 31);
}

static void spell_alu(uint32_t word, bs_buffer *out) {
    static const char *const names[] = {"and", "eor", "sub", "rsb", "add", "adc", "sbc", "rsc",
                                        "tst", "teq", "cmp", "cmn", "orr", "mov", "bic", "mvn"};
    uint32_t operation = word >> 21 & 15;
    bool compares = operation >= ARM_TST && operation < ARM_ORR;
    add_mnemonic(out, names[operation], bit(word, 20) && !compares ? "s" : "", word);
    if (!compares)
        bs_buffer_printf(out, "%s, ", registers[word >> 12 & 15]);
    if (operation != ARM_MOV && operation != ARM_MVN)
        bs_buffer_printf(out, "%s, ", registers[word >> 16 & 15]);
    bool is_distance = operation >= ARM_SUB && operation < ARM_ORR && immediate_of(word) < 0x20000;
    if (bit(word, 25))
        bs_buffer_printf(out, is_distance || immediate_of(word) < 10 ? "#%u" : "#0x%X", immediate_of(word));
    else
        spell_shifted(word, out);
}

static void spell_multiply(uint32_t word, bs_buffer *out) {
    add_mnemonic(out, bit(word, 21) ? "mla" : "mul", "", word);
    bs_buffer_printf(out, "%s, %s, %s", registers[word >> 16 & 15], registers[word & 15],
                     registers[word >> 8 & 15]);
    if (bit(word, 21))
        bs_buffer_printf(out, ", %s", registers[word >> 12 & 15]);
}

static void spell_single(uint32_t word, bs_buffer *out) {
    bool half = !bit(word, 26);
    int offset = (int)(half ? (word >> 4 & 0xF0) | (word & 15) : word & 0xFFF) * (bit(word, 23) ? 1 : -1);
    static const char *const half_sizes[] = {"", "h", "sb", "sh"};
    const char *size = half ? half_sizes[word >> 5 & 3] : bit(word, 22) ? "b" : "";
    add_mnemonic(out, bit(word, 20) ? "ldr" : "str", size, word);
    bs_buffer_printf(out, "%s, [%s", registers[word >> 12 & 15], registers[word >> 16 & 15]);
    if (half ? !bit(word, 22) : bit(word, 25)) { // the offset is a register
        bs_buffer_printf(out, ", ");
        spell_shifted(half ? word & 15 : word, out);
        bs_buffer_printf(out, "]");
    } else if (!offset) {
        bs_buffer_printf(out, "]");
    } else if (bit(word, 24)) {
        bs_buffer_printf(out, ", #%d]%s", offset, bit(word, 21) ? "!" : "");
    } else {
        bs_buffer_printf(out, "], #%d", offset);
    }
}

static void spell_multiple(uint32_t word, bs_buffer *out) {
    static const char *const directions[] = {"da", "ia", "db", "ib"};
    uint32_t form = word & 0x0FFF0000;
    if (form == 0x092D0000 || form == 0x08BD0000) {
        add_mnemonic(out, bit(word, 20) ? "pop" : "push", "", word);
    } else {
        add_mnemonic(out, bit(word, 20) ? "ldm" : "stm", directions[word >> 23 & 3], word);
        bs_buffer_printf(out, "%s%s, ", registers[word >> 16 & 15], bit(word, 21) ? "!" : "");
    }
    const char *separator = "{";
    for (int first = 0; first < 16; first++) {
        if (!bit(word, first))
            continue;
        int last = first;
        while (last < ARM_IP && bit(word, last + 1))
            last++;
        bs_buffer_printf(out, "%s%s", separator, registers[first]);
        if (last > first + 1)
            bs_buffer_printf(out, "-%s", registers[first = last]);
        separator = ", ";
    }
    bs_buffer_printf(out, "}");
}

void bs_arm_spell(const bs_arm_code *code, size_t index, size_t first_label, bs_buffer *out) {
    const bs_arm_item *item = &code->at[index];
    uint32_t word = item->word;
    const char *branch = bit(word, 24) ? "bl" : "b";
    size_t target;
    if (item->kind == ARM_BRANCH) {
        add_mnemonic(out, branch, "", word);
        bs_buffer_printf(out, "%s", item->symbol);
    } else if (refers_to(code, index, &target)) {
        add_mnemonic(out, bit(word, 27) ? branch : bit(word, 26) ? "ldr" : "adr", "", word);
        if (!bit(word, 27))
            bs_buffer_printf(out, "%s, ", registers[word >> 12 & 15]);
        bs_buffer_printf(out, ".L%zu", first_label + target);
    } else if ((word & 0x0FFFFFF0) == 0x012FFF10) {
        add_mnemonic(out, "bx", "", word);
        bs_buffer_printf(out, "%s", registers[word & 15]);
    } else if (bit(word, 27)) {
        spell_multiple(word, out);
    } else if ((word & 0x0FC000F0) == 0x90) {
        spell_multiply(word, out);
    } else if (bit(word, 26) || (word & 0x02000090) == 0x90) {
        spell_single(word, out);
    } else {
        spell_alu(word, out);
    }
}

static void print_name(const bs_arm_piece *piece, bs_buffer *out) {
    bool is_code = !piece->reserved && piece->code.at[piece->entry].kind != ARM_DATA &&
                   piece->code.at[piece->entry].kind != ARM_ADDRESS;
    if (!piece->is_local)
        bs_buffer_printf(out, "    %-8s%s\n", piece->section == ARM_VARIABLE ? ".weak" : ".global",
                         piece->name);
    bs_buffer_printf(out, "    .type   %s, %%%s\n%s:\n", piece->name, is_code ? "function" : "object",
                     piece->name);
}

static void print_piece(const bs_arm_piece *piece, size_t first_label, bs_buffer *out) {
    const bs_arm_code *code = &piece->code;
    bool *labelled = bs_alloc(code->count, sizeof *labelled);
    for (size_t i = 0, target; i < code->count; i++)
        if (refers_to(code, i, &target))
            labelled[target] = true;
    bs_buffer_printf(out, "\n");
    if (piece->comment)
        bs_buffer_printf(out, "@ %s\n", piece->comment);
    for (size_t i = 0; i < code->count; i++) {
        const bs_arm_item *item = &code->at[i];
        if (i == piece->entry)
            print_name(piece, out);
        if (labelled[i])
            bs_buffer_printf(out, ".L%zu:\n", first_label + i);
        size_t start = out->size;
        bs_buffer_printf(out, "    ");
        if (item->kind == ARM_ADDRESS && item->word)
            bs_buffer_printf(out, ".word   %s + %u", item->symbol, item->word);
        else if (item->kind == ARM_ADDRESS)
            bs_buffer_printf(out, ".word   %s", item->symbol);
        else if (item->kind == ARM_DATA)
            bs_buffer_printf(out, ".word   0x%08X", item->word);
        else
            bs_arm_spell(code, i, first_label, out);
        for (int words = 1; item->kind == ARM_DATA && !item->comment && words < WORDS_A_LINE &&
                            i + 1 < code->count && i + 1 != piece->entry && !labelled[i + 1] &&
                            item[words].kind == ARM_DATA && !item[words].comment;
             words++)
            bs_buffer_printf(out, ", 0x%08X", code->at[++i].word);
        if (item->comment)
            bs_buffer_printf(out, "%*s@ %s", BS_MAX(COMMENT_COLUMN - (int)(out->size - start), 1), "",
                             item->comment);
        bs_buffer_printf(out, "\n");
    }
    if (piece->reserved) {
        print_name(piece, out);
        bs_buffer_printf(out, "    .space  %zu\n", piece->reserved);
    }
    bs_buffer_printf(out, "    .size   %s, . - %s\n", piece->name, piece->name);
    free(labelled);
}

void bs_arm_print(const bs_arm_program *program, bs_buffer *out) {
    static const char *const sections[] = {[ARM_IN_ROM] = ".text",
                                           [ARM_IN_IWRAM] = ".section .iwram, \"ax\", %progbits",
                                           [ARM_VARIABLE] = ".data",
                                           [ARM_IN_EWRAM] = ".section .sbss, \"aw\", %nobits"};
    size_t labels = 0;
    bs_buffer_printf(out, "\n    .syntax unified\n    .cpu    arm7tdmi\n    .arm\n");
    for (bs_arm_section section = 0; section < BS_COUNT(sections); section++) {
        bool begun = false;
        BS_EACH(const bs_arm_piece, piece, program->pieces) {
            if (piece->section != section || !sections[section])
                continue;
            if (!begun)
                bs_buffer_printf(out, "\n    %s\n    .balign 4\n", sections[section]);
            begun = true;
            print_piece(piece, labels, out);
            labels += piece->code.count;
        }
    }
    BS_EACH(const bs_arm_symbol, alias, program->aliases)
        if (alias->same_as)
            bs_buffer_printf(out, "\n    .global %s\n    .set    %s, %s\n", alias->name, alias->name,
                             alias->same_as);
}
