#include "cpu/m6809_disassemble.h"

#include "base/buffer.h"
#include "cpu/m6809_opcodes.h"

#include <stdio.h>

static int word_at(const uint8_t *bytes) {
    return bytes[0] << 8 | bytes[1];
}

// Each of these is given the bytes after the opcode and their address, and returns how many it used, or -1.
static int add_indexed(const uint8_t *bytes, int address, bs_buffer *out) {
    int post = bytes[0], kind = post & 15, used = 1;
    char base = "xyus"[post >> 5 & 3];
    bool indirect = post >= 0x80 && post & 16;
    if (post < 0x80) {
        bs_buffer_printf(out, "%s%d,%c", post & 31 ? "" : "<<", kind - (post & 16), base);
        return used;
    }
    if (indirect ? kind == 0 || kind == 2 : kind == 15)
        return -1;
    bs_buffer_printf(out, "%s", indirect ? "[" : "");
    switch (kind) {
    case 0:
    case 1: bs_buffer_printf(out, ",%c%s", base, kind ? "++" : "+"); break;
    case 2:
    case 3: bs_buffer_printf(out, ",%s%c", kind == 3 ? "--" : "-", base); break;
    case 4: bs_buffer_printf(out, ",%c", base); break;
    case 5:
    case 6:
    case 11: bs_buffer_printf(out, "%c,%c", kind == 5 ? 'b' : kind == 6 ? 'a' : 'd', base); break;
    case 8: bs_buffer_printf(out, "<%d,%c", (int8_t)bytes[1], base); break;
    case 9: bs_buffer_printf(out, ">$%04X,%c", word_at(bytes + 1), base); break;
    case 12: bs_buffer_printf(out, "<$%04X,pcr", (address + 2 + (int8_t)bytes[1]) & 0xFFFF); break;
    case 13: bs_buffer_printf(out, ">$%04X,pcr", (address + 3 + word_at(bytes + 1)) & 0xFFFF); break;
    case 15: bs_buffer_printf(out, "$%04X", word_at(bytes + 1)); break;
    default: return -1;
    }
    bs_buffer_printf(out, "%s", indirect ? "]" : "");
    return used + (kind == 8 || kind == 12 ? 1 : kind == 9 || kind >= 13 ? 2 : 0);
}

static int add_operand(int opcode, const uint8_t *bytes, int address, bs_buffer *out) {
    const char *from = bs_m6809_registers[bytes[0] >> 4], *to = bs_m6809_registers[bytes[0] & 15];
    switch (bs_m6809_opcodes[opcode].mode) {
    case M6809_INHERENT: return 0;
    case M6809_IMMEDIATE_8: bs_buffer_printf(out, "#$%02X", bytes[0]); return 1;
    case M6809_IMMEDIATE_16: bs_buffer_printf(out, "#$%04X", word_at(bytes)); return 2;
    case M6809_DIRECT: bs_buffer_printf(out, "<$%02X", bytes[0]); return 1;
    case M6809_EXTENDED: bs_buffer_printf(out, "%s$%04X", bytes[0] ? "" : ">", word_at(bytes)); return 2;
    case M6809_INDEXED: return add_indexed(bytes, address, out);
    case M6809_RELATIVE_8: bs_buffer_printf(out, "$%04X", (address + 1 + (int8_t)*bytes) & 0xFFFF); return 1;
    case M6809_RELATIVE_16: bs_buffer_printf(out, "$%04X", (address + 2 + word_at(bytes)) & 0xFFFF); return 2;
    case M6809_PAIR:
        if (!from || !to)
            return -1;
        bs_buffer_printf(out, "%s,%s", from, to);
        return 1;
    case M6809_LIST:
        for (int bit = 0; bit < 8; bit++)
            if (bytes[0] >> bit & 1)
                bs_buffer_printf(out, "%s%s", out->size ? "," : "", bs_m6809_listed_register(opcode, bit));
        bs_buffer_printf(out, "%s", bytes[0] ? "" : "#0");
        return 1;
    default: return -1;
    }
}

int bs_m6809_disassemble(const uint8_t bytes[M6809_LONGEST], uint16_t address, char text[M6809_TEXT_SIZE]) {
    int size = (bytes[0] & ~1) == M6809_FIRST_PREFIX ? 2 : 1;
    int opcode = size == 1 ? bytes[0] : (bytes[0] - M6809_FIRST_PREFIX + 1) << 8 | bytes[1];
    bs_buffer operand = {0};
    int used = add_operand(opcode, bytes + size, address + size, &operand);
    snprintf(text, M6809_TEXT_SIZE, "%s%s%s", used < 0 ? "???" : bs_m6809_opcodes[opcode].name,
             used > 0 ? " " : "", used > 0 ? bs_buffer_text(&operand) : "");
    bs_buffer_free(&operand);
    return used < 0 ? 0 : size + used;
}
