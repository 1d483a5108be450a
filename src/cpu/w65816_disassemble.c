#include "cpu/w65816_disassemble.h"

#include "cpu/w65816.h"
#include "cpu/w65816_opcodes.h"

#include <stdio.h>

void bs_w65_disassemble(const uint8_t bytes[4], uint16_t address, uint8_t status, char text[W65_TEXT_SIZE]) {
    bs_w65_opcode op = bs_w65_opcodes[bytes[0]];
    const char *name = bs_w65_names[op.mnemonic];
    int size = bs_w65_operand_size(bytes[0], status & W65_SHORT_A, status & W65_SHORT_INDEX);
    uint32_t value = 0;
    for (int i = size; i > 0; i--)
        value = value << 8 | bytes[i];
    if (op.mode == W65_REL || op.mode == W65_RELL)
        snprintf(text, W65_TEXT_SIZE, "%s $%04X", name,
                 (uint16_t)(address + 1 + size + (size == 1 ? (int8_t)value : (int)value)));
    else if (op.mode == W65_MOVE)
        snprintf(text, W65_TEXT_SIZE, "%s $%02X,$%02X", name, bytes[2], bytes[1]);
    else if (size)
        snprintf(text, W65_TEXT_SIZE, "%s %s$%0*X%s", name, bs_w65_notations[op.mode].before, 2 * size, value,
                 bs_w65_notations[op.mode].after);
    else
        snprintf(text, W65_TEXT_SIZE, "%s", name);
}
