#include "cpu/arm7.h"

enum { AND, EOR, SUB, RSB, ADD, ADC, SBC, RSC, TST, TEQ, CMP, CMN, ORR, MOV, BIC, MVN };
enum { LSL, LSR, ASR, ROR };

// Bits of an instruction, by number.
enum { SETS_FLAGS = 20, LOADS = 20, WRITES_BACK, ACCUMULATES = 21, BYTE, UP, BEFORE, LINKS = 24, IMMEDIATE };

static const bs_arm7_effect unknown = {.kind = ARM7_UNKNOWN};

static bool bit(uint32_t word, int number) {
    return word >> number & 1;
}

static uint32_t rotate(uint32_t value, uint32_t right) {
    return value >> (right & 31) | value << (-right & 31);
}

// Each odd condition is the opposite of the even one before it.
static bool holds(const bs_arm7 *cpu, uint32_t condition) {
    bool even;
    switch (condition / 2) {
    case 0: even = cpu->zero; break;
    case 1: even = cpu->carry; break;
    case 2: even = cpu->negative; break;
    case 3: even = cpu->overflow; break;
    case 4: even = cpu->carry && !cpu->zero; break;
    case 5: even = cpu->negative == cpu->overflow; break;
    case 6: even = cpu->negative == cpu->overflow && !cpu->zero; break;
    default: even = true;
    }
    return even != bit(condition, 0);
}

// ---- The ALU ----

typedef struct {
    uint32_t value;
    bool carry;
} operand;

// A shift by 0 stands for one by 32, or for a rotation through the carry; only LSL means it.
static operand shifted_register(const bs_arm7 *cpu, uint32_t instruction) {
    uint32_t value = cpu->r[instruction & 15], shift = instruction >> 5 & 3;
    int places = (int)(instruction >> 7 & 31);
    if (shift == LSL)
        return (operand){.value = value << places, .carry = places ? bit(value, 32 - places) : cpu->carry};
    if (shift == ROR && !places)
        return (operand){.value = (uint32_t)cpu->carry << 31 | value >> 1, .carry = bit(value, 0)};
    uint64_t above = shift == ROR ? value : shift == ASR && bit(value, 31) ? UINT32_MAX : 0; // what comes in
    places = places ? places : 32;
    return (operand){.value = (uint32_t)((above << 32 | value) >> places), .carry = bit(value, places - 1)};
}

static operand second_operand(const bs_arm7 *cpu, uint32_t instruction) {
    if (!bit(instruction, IMMEDIATE))
        return shifted_register(cpu, instruction);
    uint32_t rotation = (instruction >> 8 & 15) * 2, value = rotate(instruction & 0xFF, rotation);
    return (operand){.value = value, .carry = rotation ? bit(value, 31) : cpu->carry};
}

typedef struct {
    uint32_t value;
    bool carry, overflow;
} sum;

// A subtraction adds the complement, with a carry.
static sum add(uint32_t a, uint32_t b, bool carry) {
    uint64_t wide = (uint64_t)a + b + carry;
    uint32_t value = (uint32_t)wide;
    return (sum){.value = value, .carry = wide >> 32, .overflow = bit((a ^ value) & (b ^ value), 31)};
}

static sum compute(const bs_arm7 *cpu, uint32_t operation, uint32_t a, operand second) {
    uint32_t b = second.value;
    sum logical = {.carry = second.carry, .overflow = cpu->overflow};
    switch (operation) {
    case SUB:
    case CMP: return add(a, ~b, true);
    case RSB: return add(b, ~a, true);
    case ADD:
    case CMN: return add(a, b, false);
    case ADC: return add(a, b, cpu->carry);
    case SBC: return add(a, ~b, cpu->carry);
    case RSC: return add(b, ~a, cpu->carry);
    case AND:
    case TST: logical.value = a & b; break;
    case EOR:
    case TEQ: logical.value = a ^ b; break;
    case ORR: logical.value = a | b; break;
    case MOV: logical.value = b; break;
    case BIC: logical.value = a & ~b; break;
    default: logical.value = ~b;
    }
    return logical;
}

static bs_arm7_effect alu(bs_arm7 *cpu, uint32_t instruction) {
    uint32_t operation = instruction >> 21 & 15, rd = instruction >> 12 & 15;
    bool only_compares = operation >= TST && operation <= CMN, sets_flags = bit(instruction, SETS_FLAGS);
    bool shifts_by_register = !bit(instruction, IMMEDIATE) && bit(instruction, 4);
    if (shifts_by_register || (only_compares && !sets_flags) || (sets_flags && rd == ARM7_PC))
        return unknown;
    sum result = compute(cpu, operation, cpu->r[instruction >> 16 & 15], second_operand(cpu, instruction));
    if (sets_flags) {
        cpu->negative = bit(result.value, 31);
        cpu->zero = !result.value;
        cpu->carry = result.carry;
        cpu->overflow = result.overflow;
    }
    if (!only_compares)
        cpu->r[rd] = result.value;
    return (bs_arm7_effect){.jumped = rd == ARM7_PC};
}

// It takes a cycle for each byte of the multiplier, until only the sign is left.
static bs_arm7_effect multiply(bs_arm7 *cpu, uint32_t instruction) {
    uint32_t rd = instruction >> 16 & 15, multiplier = cpu->r[instruction >> 8 & 15];
    if (bit(instruction, SETS_FLAGS) || rd == ARM7_PC ||
        rd == (instruction & 15)) // the last is unpredictable
        return unknown;
    uint32_t addend = bit(instruction, ACCUMULATES) ? cpu->r[instruction >> 12 & 15] : 0;
    cpu->r[rd] = cpu->r[instruction & 15] * multiplier + addend;
    int cycles = 1;
    for (uint32_t rest = (bit(multiplier, 31) ? ~multiplier : multiplier) >> 8; rest; rest >>= 8)
        cycles++;
    return (bs_arm7_effect){.kind = ARM7_MULTIPLY, .count = cycles + bit(instruction, ACCUMULATES)};
}

// ---- Memory ----

static bs_arm7_effect transfer_one(bs_arm7 *cpu, uint32_t instruction, uint32_t offset, int size,
                                   bool is_signed) {
    uint32_t rd = instruction >> 12 & 15, rn = instruction >> 16 & 15;
    uint32_t moved = bit(instruction, UP) ? cpu->r[rn] + offset : cpu->r[rn] - offset;
    uint32_t address = bit(instruction, BEFORE) ? moved : cpu->r[rn];
    bool loads = bit(instruction, LOADS),
         writes_back = !bit(instruction, BEFORE) || bit(instruction, WRITES_BACK);
    // A console does odd things with an unaligned address. No routine should rely on them.
    if (address % (uint32_t)size || (!loads && (is_signed || rd == ARM7_PC)) ||
        (writes_back && rn == ARM7_PC))
        return unknown;
    uint32_t stored = cpu->r[rd];
    if (writes_back)
        cpu->r[rn] = moved;
    if (loads) {
        uint32_t sign = is_signed ? 1u << (8 * size - 1) : 0;
        cpu->r[rd] = (cpu->read(cpu->context, address, size) ^ sign) - sign;
    } else {
        cpu->write(cpu->context, address, size, stored);
    }
    return (bs_arm7_effect){.kind = loads ? ARM7_LOAD : ARM7_STORE,
                            .address = address,
                            .size = size,
                            .jumped = loads && rd == ARM7_PC};
}

static bs_arm7_effect transfer_word_or_byte(bs_arm7 *cpu, uint32_t instruction) {
    bool by_register = bit(instruction, IMMEDIATE); // here the bit means the opposite
    if (by_register && bit(instruction, 4))
        return unknown;
    uint32_t offset = by_register ? shifted_register(cpu, instruction).value : instruction & 0xFFF;
    return transfer_one(cpu, instruction, offset, bit(instruction, BYTE) ? 1 : 4, false);
}

static bs_arm7_effect transfer_half_or_signed(bs_arm7 *cpu, uint32_t instruction) {
    uint32_t offset =
        bit(instruction, 22) ? (instruction >> 4 & 0xF0) | (instruction & 15) : cpu->r[instruction & 15];
    return transfer_one(cpu, instruction, offset, bit(instruction, 5) ? 2 : 1, bit(instruction, 6));
}

// The lowest register always goes at the lowest address. The base's two low bits are ignored, but kept.
static bs_arm7_effect transfer_many(bs_arm7 *cpu, uint32_t instruction) {
    uint32_t rn = instruction >> 16 & 15, registers = instruction & 0xFFFF, base = cpu->r[rn];
    bool loads = bit(instruction, LOADS), up = bit(instruction, UP),
         writes_back = bit(instruction, WRITES_BACK);
    if (!registers || bit(instruction, 22) || rn == ARM7_PC || (!loads && bit(registers, ARM7_PC)) ||
        (writes_back && bit(registers, (int)rn)))
        return unknown;
    int count = __builtin_popcount(registers);
    uint32_t moved = up ? base + 4 * (uint32_t)count : base - 4 * (uint32_t)count;
    uint32_t lowest = ((up ? base : moved) + (bit(instruction, BEFORE) == up ? 4 : 0)) & ~3u;
    uint32_t address = lowest;
    for (uint32_t rest = registers; rest; rest &= rest - 1) {
        if (loads)
            cpu->r[__builtin_ctz(rest)] = cpu->read(cpu->context, address, 4);
        else
            cpu->write(cpu->context, address, 4, cpu->r[__builtin_ctz(rest)]);
        address += 4;
    }
    if (writes_back)
        cpu->r[rn] = moved;
    return (bs_arm7_effect){.kind = loads ? ARM7_LOAD_MANY : ARM7_STORE_MANY,
                            .address = lowest,
                            .count = count,
                            .jumped = bit(registers, ARM7_PC)};
}

// ---- Branches, and decoding ----

static bs_arm7_effect branch(bs_arm7 *cpu, uint32_t instruction) {
    uint32_t words = ((instruction & 0xFFFFFF) ^ 0x800000) - 0x800000;
    if (bit(instruction, LINKS))
        cpu->r[ARM7_LR] = cpu->r[ARM7_PC] - 4;
    cpu->r[ARM7_PC] += 4 * words;
    return (bs_arm7_effect){.jumped = true};
}

static bs_arm7_effect exchange(bs_arm7 *cpu, uint32_t instruction) {
    uint32_t target = cpu->r[instruction & 15];
    cpu->thumb = bit(target, 0);
    cpu->r[ARM7_PC] = target;
    return (bs_arm7_effect){.jumped = true};
}

static bs_arm7_effect decode(bs_arm7 *cpu, uint32_t instruction) {
    if ((instruction & 0x0FFFFFF0) == 0x012FFF10)
        return exchange(cpu, instruction);
    if ((instruction & 0x0FC000F0) == 0x00000090)
        return multiply(cpu, instruction);
    if ((instruction & 0x0E000090) == 0x00000090)
        return instruction & 0x60 ? transfer_half_or_signed(cpu, instruction) : unknown;
    switch (instruction >> 25 & 7) {
    case 0:
    case 1: return alu(cpu, instruction);
    case 2:
    case 3: return transfer_word_or_byte(cpu, instruction);
    case 4: return transfer_many(cpu, instruction);
    case 5: return branch(cpu, instruction);
    default: return unknown;
    }
}

bs_arm7_effect bs_arm7_execute(bs_arm7 *cpu, uint32_t instruction) {
    uint32_t address = cpu->r[ARM7_PC];
    cpu->r[ARM7_PC] = address + 8; // as an instruction reads it
    bs_arm7_effect effect = holds(cpu, instruction >> 28) ? decode(cpu, instruction) : (bs_arm7_effect){0};
    cpu->r[ARM7_PC] = effect.jumped ? cpu->r[ARM7_PC] & ~1u : address + 4;
    return effect;
}
