// The 68000's shifts, decimal arithmetic, multiplication and division, and the 68020's bit fields.
#include "cpu/m68000_bus.h"

// ---- Shifts ----

static bool sign_changes(const bs_m68000 *cpu, uint32_t value, int count, int size) {
    uint32_t mask = m68_mask(size);
    if (count >= 8 * size && (cpu->quirks ? value & 1 : value))
        return true;
    uint32_t passing = mask & ~(count >= 31 && !cpu->quirks ? 0 : mask >> (count + 1) % 32);
    return (value & passing) && (~value & passing);
}

static uint64_t rotated_left(uint64_t value, int count, int bits) {
    return (value << count | value >> (bits - count)) & ((UINT64_C(1) << bits) - 1);
}

static uint64_t shifted(const bs_m68000 *cpu, bs_m68_decoded op, uint64_t value, int count, bool *carry) {
    int bits = op.size == 4 ? 32 : op.size == 2 ? 16 : 8;
    switch (op.operation) {
    case M68_ASL:
    case M68_LSL: *carry = count && count <= bits && value >> (bits - count) & 1; return value << count;
    case M68_LSR: *carry = count && value >> (count - 1) & 1; return value >> count;
    case M68_ASR: {
        int64_t extended = (int32_t)m68_extend((uint32_t)value, op.size);
        *carry = count && extended >> (count - 1) & 1;
        return (uint64_t)(extended >> count);
    }
    case M68_ROL:
    case M68_ROR:
        value = rotated_left(value, op.operation == M68_ROL ? count % bits : bits - count % bits, bits);
        *carry = count && value >> (op.operation == M68_ROL ? 0 : bits - 1) & 1;
        return value;
    default:
        count %= bits + 1;
        value = rotated_left(value | (uint64_t)cpu->x << bits,
                             op.operation == M68_ROXL ? count : bits + 1 - count, bits + 1);
        *carry = value >> bits;
        return value;
    }
}

void bs_m68_shift(bs_m68000 *cpu, bs_m68_decoded op) {
    int count = op.modes[0] == M68_ABSENT ? 1 : (int)(m68_source(cpu, op) & 63);
    uint32_t address, value = m68_load(cpu, op, &address);
    bool carry;
    uint32_t result = m68_test(cpu, (uint32_t)shifted(cpu, op, value, count, &carry), op.size);
    cpu->v = op.operation == M68_ASL && count && sign_changes(cpu, value, count, op.size);
    cpu->c = carry;
    if (count && op.operation < M68_ROR)
        cpu->x = carry;
    if (op.modes[1] == M68_DATA_REGISTER)
        cpu->cycles += 2 * (unsigned)count + (op.size == 4 ? 4 : 2);
    m68_store(cpu, op, address, result);
}

// ---- Decimal ----

// N and V are undefined in the manual. These follow from how the chip corrects a binary result.
static uint32_t add_decimal(bs_m68000 *cpu, uint32_t a, uint32_t b) {
    uint32_t sum = a + b + cpu->x, carries = ((a & b) | ((a | b) & ~sum)) & 0x88;
    uint32_t over = carries | (((sum + 0x66) ^ sum) & 0x110) >> 1, result = sum + over - (over >> 2);
    cpu->c = (carries | (sum & ~result)) & 0x80;
    cpu->v = ~sum & result & 0x80;
    return result;
}

static uint32_t subtract_decimal(bs_m68000 *cpu, uint32_t a, uint32_t b) {
    uint32_t difference = a - b - cpu->x, borrows = ((~a & b) | ((~a | b) & difference)) & 0x88;
    uint32_t result = difference - (borrows - (borrows >> 2));
    cpu->c = (borrows | (~difference & result)) & 0x80;
    cpu->v = difference & ~result & 0x80;
    return result;
}

void bs_m68_decimal(bs_m68000 *cpu, bs_m68_decoded op) {
    bool negating = op.operation == M68_NBCD, overflow = cpu->v;
    uint32_t address, source = negating ? 0 : m68_source(cpu, op), value = m68_load(cpu, op, &address);
    cpu->cycles += op.modes[1] == M68_DATA_REGISTER ? 2 : 0;
    cpu->cycles -= op.modes[0] == M68_PREDECREMENT ? 2 : 0;
    value = op.operation == M68_ABCD ? add_decimal(cpu, value, source)
            : negating               ? subtract_decimal(cpu, 0, value)
                                     : subtract_decimal(cpu, value, source);
    cpu->x = cpu->c;
    cpu->z &= !(value & 0xFF);
    cpu->n = cpu->quirks ? !cpu->n : m68_sign(value, 1);
    cpu->v = cpu->quirks ? !overflow : cpu->v;
    m68_store(cpu, op, address, value);
}

// ---- Multiplying and dividing ----

void bs_m68_multiply(bs_m68000 *cpu, bs_m68_decoded op) {
    uint32_t source = m68_source(cpu, op), *value = &cpu->r[op.registers[1]];
    bool is_signed = op.operation == M68_MULS, overflow = cpu->v;
    cpu->cycles +=
        34 + 2 * (unsigned)__builtin_popcount(is_signed ? (source ^ source << 1) & 0xFFFF : source);
    *value = m68_test(
        cpu, is_signed ? m68_extend(source, 2) * m68_extend(*value, 2) : source * (*value & 0xFFFF), 4);
    cpu->v = cpu->quirks && is_signed && overflow;
}

// The microcode finds the quotient a bit at a time, and each bit's time depends on its path.
static unsigned unsigned_cycles(uint32_t dividend, uint32_t divisor) {
    unsigned cycles = 72;
    for (int i = 0; i < 15; i++) {
        bool carried = dividend >> 31;
        dividend <<= 1;
        bool fits = carried || dividend >= divisor << 16;
        cycles += carried ? 0 : fits ? 2 : 4;
        dividend -= fits ? divisor << 16 : 0;
    }
    return cycles;
}

static unsigned signed_cycles(int64_t dividend, int64_t divisor) {
    uint32_t quotient = (uint32_t)(llabs(dividend) / llabs(divisor));
    unsigned signs = divisor < 0 ? (dividend < 0 ? 4 : 2) : dividend < 0 ? 6 : 0;
    return 116 + signs + 2 * (15 - (unsigned)__builtin_popcount(quotient >> 1));
}

void bs_m68_divide(bs_m68000 *cpu, bs_m68_decoded op) {
    uint32_t source = m68_source(cpu, op), *value = &cpu->r[op.registers[1]];
    bool is_signed = op.operation == M68_DIVS;
    int64_t dividend = is_signed ? (int64_t)(int32_t)*value : *value,
            divisor = is_signed ? (int64_t)(int16_t)source : source;
    if (!divisor) {
        m68_test(cpu, is_signed ? 0 : *value >> 16, 2);
        bs_m68_raise(cpu, M68_ZERO_DIVIDE, 10);
        return;
    }
    int64_t quotient = dividend / divisor;
    if (llabs(quotient) > 0xFFFF)
        cpu->cycles += !is_signed ? 6 : dividend < 0 ? 14 : 12;
    else
        cpu->cycles += is_signed ? signed_cycles(dividend, divisor) : unsigned_cycles(*value, source);
    if (quotient == (is_signed ? (int16_t)quotient : (uint16_t)quotient)) {
        *value = m68_test(cpu, (uint32_t)(dividend % divisor) << 16 | (uint16_t)quotient, 2);
        return;
    }
    if (!cpu->quirks)
        m68_test(cpu, 0x8000, 2);
    cpu->v = true;
}

// ---- Bit fields ----

enum { TEST, EXTRACT, CHANGE, EXTRACT_SIGNED, CLEAR, FIND_ONE, SET, INSERT };

// A 68000 has none of these, so their cycles are only those of the bus.
void bs_m68_bit_field(bs_m68000 *cpu, bs_m68_decoded op) {
    int kind = op.condition & 7, which = kind == INSERT || op.modes[0] == M68_ABSENT;
    uint32_t word = m68_fetch(cpu), *data = &cpu->r[word >> 12 & 7], *holder = &cpu->r[op.registers[which]];
    int32_t offset = (int32_t)(word & 0x800 ? cpu->r[word >> 6 & 7] : word >> 6 & 31);
    int width = (int)(((word & 0x20 ? cpu->r[word & 7] : word) - 1) & 31) + 1;
    bool in_register = op.modes[which] == M68_DATA_REGISTER;
    uint32_t address =
        in_register ? 0 : m68_address(cpu, op.modes[which], op.registers[which], 1) + (uint32_t)(offset >> 3);
    int bytes = ((offset & 7) + width + 7) / 8,
        below = in_register ? 32 - width : 8 * bytes - width - (offset & 7);
    uint64_t bits = in_register ? rotated_left(*holder, offset & 31, 32) : 0,
             ones = (UINT64_C(1) << width) - 1;
    for (int i = 0; i < bytes && !in_register; i++)
        bits = bits << 8 | m68_read(cpu, address + (uint32_t)i, 1);
    uint64_t field = kind == INSERT ? *data & ones : bits >> below & ones;
    uint32_t aligned = m68_test(cpu, (uint32_t)(field << (32 - width)), 4);
    if (kind == EXTRACT || kind == EXTRACT_SIGNED)
        *data = (uint32_t)(kind == EXTRACT_SIGNED && cpu->n ? field | ~ones : field);
    if (kind == FIND_ONE)
        *data = (uint32_t)offset + (uint32_t)(aligned ? __builtin_clz(aligned) : width);
    if (kind != CHANGE && kind != CLEAR && kind < SET)
        return;
    field = kind == CHANGE ? field ^ ones : kind == CLEAR ? 0 : kind == SET ? ones : field;
    bits = (bits & ~(ones << below)) | field << below;
    if (in_register)
        *holder = (uint32_t)rotated_left(bits, 32 - (offset & 31), 32);
    for (int i = 0; i < bytes && !in_register; i++)
        m68_write(cpu, address + (uint32_t)i, (uint32_t)(bits >> 8 * (bytes - 1 - i)), 1);
}
