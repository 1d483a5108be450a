// How the 68000's instructions reach memory and their operands. Each word on the bus takes four cycles,
// so an instruction adds only the cycles in which the bus is idle.
#pragma once

#include "cpu/m68000.h"

#define M68_INLINE static inline __attribute__((always_inline))

// Abandons the instruction, for an address or bus error.
_Noreturn void bs_m68_abort(bs_m68000 *cpu, bs_m68_vector vector, uint32_t address, int size, bool reading);
void bs_m68_raise(bs_m68000 *cpu, int vector, int idle_cycles);

// The instructions that are too rare to be worth inlining.
void bs_m68_execute_rare(bs_m68000 *cpu, bs_m68_decoded op);
void bs_m68_shift(bs_m68000 *cpu, bs_m68_decoded op);
void bs_m68_decimal(bs_m68000 *cpu, bs_m68_decoded op);
void bs_m68_multiply(bs_m68000 *cpu, bs_m68_decoded op);
void bs_m68_divide(bs_m68000 *cpu, bs_m68_decoded op);
void bs_m68_bit_field(bs_m68000 *cpu, bs_m68_decoded op);

M68_INLINE uint32_t m68_mask(int size) {
    return size == 4 ? UINT32_MAX : size == 2 ? 0xFFFF : 0xFF;
}

M68_INLINE bool m68_sign(uint32_t value, int size) {
    return value >> (8 * size - 1) & 1;
}

M68_INLINE uint32_t m68_extend(uint32_t value, int size) {
    return size == 1 ? (uint32_t)(int8_t)value : size == 2 ? (uint32_t)(int16_t)value : value;
}

M68_INLINE uint32_t m68_word_at(const bs_m68000 *cpu, uint32_t address) {
    const uint8_t *bytes = cpu->memory + (address & M68_ADDRESS_MASK);
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

M68_INLINE void m68_put_word(const bs_m68000 *cpu, uint32_t address, uint32_t value) {
    uint8_t *bytes = cpu->memory + (address & M68_ADDRESS_MASK);
    bytes[0] = (uint8_t)(value >> 8);
    bytes[1] = (uint8_t)value;
}

M68_INLINE uint32_t m68_fetch(bs_m68000 *cpu) {
    cpu->cycles += 4;
    cpu->pc += 2;
    return m68_word_at(cpu, cpu->pc - 2);
}

M68_INLINE uint32_t m68_fetch_long(bs_m68000 *cpu) {
    uint32_t high = m68_fetch(cpu);
    return high << 16 | m68_fetch(cpu);
}

M68_INLINE bool m68_access(bs_m68000 *cpu, uint32_t address, int size, bool writing) {
    if (size > 1 && address & 1)
        bs_m68_abort(cpu, M68_ADDRESS_ERROR, address, size, !writing);
    cpu->cycles += size == 4 ? 8 : 4;
    bool is_device = (address & M68_ADDRESS_MASK & ~(M68_DEVICE_BYTES - 1u)) == cpu->devices;
    if (!cpu->watched && !(is_device && cpu->devices) && !(writing && address < cpu->guarded_below))
        return true;
    bs_m68_permission permission =
        cpu->hooks.watch(cpu->hooks.context, address & M68_ADDRESS_MASK, size, writing);
    if (permission == M68_REFUSE)
        bs_m68_abort(cpu, M68_BUS_ERROR, address, size, !writing);
    return permission == M68_ALLOW;
}

M68_INLINE uint32_t m68_read(bs_m68000 *cpu, uint32_t address, int size) {
    m68_access(cpu, address, size, false);
    return size == 1   ? cpu->memory[address & M68_ADDRESS_MASK]
           : size == 2 ? m68_word_at(cpu, address)
                       : m68_word_at(cpu, address) << 16 | m68_word_at(cpu, address + 2);
}

M68_INLINE void m68_write(bs_m68000 *cpu, uint32_t address, uint32_t value, int size) {
    if (!m68_access(cpu, address, size, true))
        return;
    if (size == 4)
        m68_put_word(cpu, address, value >> 16);
    if (size == 1)
        cpu->memory[address & M68_ADDRESS_MASK] = (uint8_t)value;
    else
        m68_put_word(cpu, address + (uint32_t)size - 2, value);
}

M68_INLINE void m68_push(bs_m68000 *cpu, uint32_t value, int size) {
    m68_write(cpu, cpu->r[M68_SP] -= (uint32_t)size, value, size);
}

M68_INLINE uint32_t m68_pop(bs_m68000 *cpu, int size) {
    uint32_t value = m68_read(cpu, cpu->r[M68_SP], size);
    cpu->r[M68_SP] += (uint32_t)size;
    return value;
}

M68_INLINE void m68_jump(bs_m68000 *cpu, uint32_t address) {
    if (address & 1)
        bs_m68_abort(cpu, M68_ADDRESS_ERROR, address, 0, true);
    cpu->jumped_from = cpu->instruction;
    cpu->jumped_to = address;
    cpu->pc = address;
}

M68_INLINE void m68_note_flow(bs_m68000 *cpu, bs_m68_flow flow) {
    if (cpu->hooks.flow)
        cpu->hooks.flow(cpu->hooks.context, flow);
}

M68_INLINE uint32_t m68_indexed(bs_m68000 *cpu, uint32_t base) {
    uint32_t word = m68_fetch(cpu), index = cpu->r[word >> 12];
    cpu->cycles += 2;
    return base + m68_extend(word, 1) + (word & 0x800 ? index : m68_extend(index, 2));
}

// The address of an operand in memory.
M68_INLINE uint32_t m68_address(bs_m68000 *cpu, int mode, int number, int size) {
    uint32_t *base = &cpu->r[number], step = size == 1 && number == M68_SP ? 2 : (uint32_t)size, pc = cpu->pc;
    switch (mode) {
    case M68_INDIRECT: return *base;
    case M68_POSTINCREMENT: return (*base += step) - step;
    case M68_PREDECREMENT: cpu->cycles += 2; return *base -= step;
    case M68_DISPLACED: return *base + m68_extend(m68_fetch(cpu), 2);
    case M68_INDEXED: return m68_indexed(cpu, *base);
    case M68_SHORT_ADDRESS: return m68_extend(m68_fetch(cpu), 2);
    case M68_LONG_ADDRESS: return m68_fetch_long(cpu);
    case M68_PC_DISPLACED: return pc + m68_extend(m68_fetch(cpu), 2);
    default: return m68_indexed(cpu, pc);
    }
}

M68_INLINE uint32_t m68_value(bs_m68000 *cpu, int mode, int number, int size) {
    if (mode <= M68_ADDRESS_REGISTER)
        return cpu->r[number] & m68_mask(size);
    if (mode == M68_IMMEDIATE)
        return size == 4 ? m68_fetch_long(cpu) : m68_fetch(cpu) & m68_mask(size);
    return mode == M68_QUICK ? (uint32_t)number : m68_read(cpu, m68_address(cpu, mode, number, size), size);
}

M68_INLINE uint32_t m68_source(bs_m68000 *cpu, bs_m68_decoded op) {
    return m68_value(cpu, op.modes[0], op.registers[0], op.size);
}

// Reads the second operand, and notes its address for m68_store.
M68_INLINE uint32_t m68_load(bs_m68000 *cpu, bs_m68_decoded op, uint32_t *address) {
    *address = op.modes[1] == M68_DATA_REGISTER ? 0 : m68_address(cpu, op.modes[1], op.registers[1], op.size);
    return op.modes[1] == M68_DATA_REGISTER ? cpu->r[op.registers[1]] & m68_mask(op.size)
                                            : m68_read(cpu, *address, op.size);
}

M68_INLINE void m68_store(bs_m68000 *cpu, bs_m68_decoded op, uint32_t address, uint32_t value) {
    uint32_t *data = &cpu->r[op.registers[1]], mask = m68_mask(op.size);
    if (op.modes[1] == M68_DATA_REGISTER)
        *data = (*data & ~mask) | (value & mask);
    else
        m68_write(cpu, address, value, op.size);
}

M68_INLINE uint32_t m68_test(bs_m68000 *cpu, uint32_t value, int size) {
    cpu->n = m68_sign(value, size);
    cpu->z = !(value & m68_mask(size));
    cpu->v = cpu->c = false;
    return value;
}

M68_INLINE uint32_t m68_add(bs_m68000 *cpu, uint32_t a, uint32_t b, bool carry, int size) {
    uint32_t sum = m68_test(cpu, a + b + carry, size);
    cpu->v = m68_sign((a ^ sum) & (b ^ sum), size);
    cpu->c = m68_sign((a & b) | ((a | b) & ~sum), size);
    return sum;
}

M68_INLINE uint32_t m68_subtract(bs_m68000 *cpu, uint32_t a, uint32_t b, bool borrow, int size) {
    uint32_t difference = m68_test(cpu, a - b - borrow, size);
    cpu->v = m68_sign((a ^ b) & (a ^ difference), size);
    cpu->c = m68_sign((~a & b) | ((~a | b) & difference), size);
    return difference;
}

M68_INLINE bool m68_condition(const bs_m68000 *cpu, int condition) {
    bool holds;
    switch (condition >> 1) {
    case 0: holds = true; break;
    case 1: holds = !cpu->c && !cpu->z; break;
    case 2: holds = !cpu->c; break;
    case 3: holds = !cpu->z; break;
    case 4: holds = !cpu->v; break;
    case 5: holds = !cpu->n; break;
    case 6: holds = cpu->n == cpu->v; break;
    default: holds = cpu->n == cpu->v && !cpu->z;
    }
    return holds != (condition & 1);
}

M68_INLINE bool m68_is_indexed(int mode) {
    return mode == M68_INDEXED || mode == M68_PC_INDEXED;
}
