#include "cpu/m68000_disassemble.h"

typedef struct {
    const bs_m68000 *cpu;
    uint32_t at;
    uint32_t first_word; // an extension that comes before the operands' own
    bs_m68_decoded op;
    bs_buffer *out;
} reader;

static uint32_t take(reader *code, int size) {
    code->at += (uint32_t)size;
    return bs_m68_peek(code->cpu, code->at - (uint32_t)size, size);
}

static void add_register(bs_buffer *out, uint32_t number) {
    bs_buffer_printf(out, "%c%u", number & 8 ? 'A' : 'D', number & 7);
}

static void add_list(const reader *code) {
    bool backwards = code->op.modes[1] == M68_PREDECREMENT;
    const char *separator = "";
    for (uint32_t number = 0; number < 16; number++)
        if (code->first_word >> (backwards ? 15 - number : number) & 1) {
            bs_buffer_printf(code->out, "%s", separator);
            add_register(code->out, number);
            separator = "/";
        }
}

static void add_relative(reader *code, int mode, int number) {
    uint32_t from = code->at, word = take(code, 2);
    bool indexed = mode == M68_INDEXED || mode == M68_PC_INDEXED;
    int distance = indexed ? (int8_t)word : (int16_t)word;
    if (mode >= M68_PC_DISPLACED)
        bs_buffer_printf(code->out, "$%X(PC", from + (uint32_t)distance);
    else
        bs_buffer_printf(code->out, "%d(A%d", distance, number & 7);
    if (indexed) {
        bs_buffer_printf(code->out, ",");
        add_register(code->out, word >> 12);
        bs_buffer_printf(code->out, word & 0x800 ? ".L" : ".W");
    }
    bs_buffer_printf(code->out, ")");
}

static void add_mode(reader *code, int mode, int number) {
    bs_buffer *out = code->out;
    switch (mode) {
    case M68_DATA_REGISTER:
    case M68_ADDRESS_REGISTER: add_register(out, (uint32_t)number); break;
    case M68_INDIRECT: bs_buffer_printf(out, "(A%d)", number & 7); break;
    case M68_POSTINCREMENT: bs_buffer_printf(out, "(A%d)+", number & 7); break;
    case M68_PREDECREMENT: bs_buffer_printf(out, "-(A%d)", number & 7); break;
    case M68_SHORT_ADDRESS: bs_buffer_printf(out, "$%X.W", (uint32_t)(int16_t)take(code, 2)); break;
    case M68_LONG_ADDRESS: bs_buffer_printf(out, "$%X.L", take(code, 4)); break;
    case M68_IMMEDIATE:
        bs_buffer_printf(out, "#$%X",
                         take(code, BS_MAX(code->op.size, 2)) & (code->op.size > 1 ? UINT32_MAX : 0xFF));
        break;
    case M68_QUICK: bs_buffer_printf(out, "#%d", (int8_t)number); break;
    case M68_SR: bs_buffer_printf(out, "SR"); break;
    case M68_CCR: bs_buffer_printf(out, "CCR"); break;
    case M68_USP: bs_buffer_printf(out, "USP"); break;
    case M68_LIST: add_list(code); break;
    default: add_relative(code, mode, number);
    }
}

static void add_operand(reader *code, bs_m68_place place, int mode, int number) {
    uint32_t from = code->at, word = code->first_word;
    if (place == M68_IN_BRANCH && number)
        bs_buffer_printf(code->out, "$%X", (uint32_t)((int64_t)from + (int8_t)number));
    else if (place == M68_IN_BRANCH || place == M68_IN_DISTANCE)
        bs_buffer_printf(code->out, "$%X", (uint32_t)((int64_t)from + (int16_t)take(code, 2)));
    else if (place == M68_IN_WORD && mode == M68_IMMEDIATE)
        bs_buffer_printf(code->out, "#%d", (int16_t)word);
    else
        add_mode(code, mode, place == M68_IN_FIELD ? (int)(word >> 12 & 7) : number);
    if (code->op.operation == M68_BIT_FIELD && place == M68_IN_EA)
        bs_buffer_printf(code->out, "{%s%u:%s%u}", word & 0x800 ? "D" : "", word >> 6 & 31,
                         word & 0x20 ? "D" : "", word & 63 ? word & 31 : 32);
}

int bs_m68_disassemble(const bs_m68000 *cpu, uint32_t address, bs_buffer *text) {
    reader code = {cpu, address, .out = text};
    uint32_t opcode = take(&code, 2);
    bs_m68_decoded op = code.op = cpu->decoded[opcode];
    const bs_m68_form *form = &bs_m68_forms[op.form];
    if (!op.size) {
        bool halts = bs_m68_peek(cpu, address, 4) == UINT32_MAX;
        bs_buffer_printf(text, halts ? "SIMHALT" : "DC.W $%04X", opcode);
        return halts ? 4 : 2;
    }
    bs_buffer_printf(text, "%.*s%s", (int)strcspn(form->name, "?"), form->name,
                     strchr(form->name, '?') ? bs_m68_conditions[op.condition] : "");
    if (form->size_field != M68_FIXED_SIZE)
        bs_buffer_printf(text, ".%c", " BW L"[op.size]);
    if (form->operands[0].place == M68_IN_BRANCH)
        bs_buffer_printf(text, op.registers[1] ? ".S" : ".W");
    if (op.operation == M68_BIT_FIELD || form->operands[0].place == M68_IN_WORD ||
        form->operands[1].place == M68_IN_WORD)
        code.first_word = take(&code, 2);
    for (int i = 0, skipped = !form->operands[1].modes; i < 2 && form->operands[i].modes; i++) {
        bs_buffer_printf(text, i ? "," : " ");
        add_operand(&code, form->operands[i].place, op.modes[i + skipped], op.registers[i + skipped]);
    }
    return (int)(code.at - address);
}
