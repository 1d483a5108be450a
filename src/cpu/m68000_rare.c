// The 68000's less common instructions.
#include "cpu/m68000_bus.h"

static bool is_privileged(bs_m68000 *cpu) {
    if (cpu->system & M68_SUPERVISOR)
        return true;
    bs_m68_raise(cpu, M68_PRIVILEGE, 6);
    return false;
}

static void set_status(bs_m68000 *cpu, uint32_t value, bool whole) {
    bs_m68_set_sr(cpu, whole ? value : cpu->system | (value & 0xFF));
}

static void change_status(bs_m68000 *cpu, bs_m68_decoded op) {
    bool whole = op.modes[1] == M68_SR;
    if (whole && !is_privileged(cpu))
        return;
    uint32_t value = m68_source(cpu, op), sr = bs_m68_sr(cpu);
    cpu->cycles += op.operation == M68_MOVE_TO_SR ? 8 : 12;
    set_status(cpu,
               op.operation == M68_AND_SR   ? sr & value
               : op.operation == M68_OR_SR  ? sr | value
               : op.operation == M68_EOR_SR ? sr ^ value
                                            : value,
               whole);
}

static void return_with_status(bs_m68000 *cpu, bool whole) {
    if (whole && !is_privileged(cpu))
        return;
    uint32_t status = m68_pop(cpu, 2), address = m68_pop(cpu, 4);
    cpu->cycles += 4;
    set_status(cpu, status, whole);
    m68_jump(cpu, address);
    m68_note_flow(cpu, M68_RETURNED);
}

static void with_extend(bs_m68000 *cpu, bs_m68_decoded op) {
    bool negating = op.operation == M68_NEGX, zero = cpu->z;
    uint32_t address, source = negating ? 0 : m68_source(cpu, op), value = m68_load(cpu, op, &address);
    if (op.modes[1] == M68_DATA_REGISTER && op.size == 4)
        cpu->cycles += negating ? 2 : 4;
    cpu->cycles -= op.modes[0] == M68_PREDECREMENT ? 2 : 0;
    value = op.operation == M68_ADDX ? m68_add(cpu, value, source, cpu->x, op.size)
            : negating               ? m68_subtract(cpu, 0, value, cpu->x, op.size)
                                     : m68_subtract(cpu, value, source, cpu->x, op.size);
    cpu->x = cpu->c;
    cpu->z &= zero;
    m68_store(cpu, op, address, value);
}

static void change_bit(bs_m68000 *cpu, bs_m68_decoded op) {
    uint32_t bit = 1u << (m68_value(cpu, op.modes[0], op.registers[0], 1) & (8u * op.size - 1)), address = 0;
    bool immediate = op.modes[1] == M68_IMMEDIATE;
    uint32_t value = immediate ? m68_fetch(cpu) : m68_load(cpu, op, &address);
    cpu->z = !(value & bit);
    cpu->cycles += op.size == 4 || immediate ? 2 : 0;
    if (op.operation == M68_BTST)
        return;
    if (op.size == 4)
        cpu->cycles += (bit >> 16 ? 2u : 0) + (op.operation == M68_BCLR ? 2 : 0);
    m68_store(cpu, op, address,
              op.operation == M68_BCHG   ? value ^ bit
              : op.operation == M68_BCLR ? value & ~bit
                                         : value | bit);
}

// These three read their operand before they write it.
static void overwrite(bs_m68000 *cpu, bs_m68_decoded op) {
    uint32_t address, value = m68_load(cpu, op, &address);
    bool in_register = op.modes[1] == M68_DATA_REGISTER;
    if (op.operation == M68_TAS) {
        value = m68_test(cpu, value, 1) | 0x80;
        cpu->cycles += in_register ? 0 : 2;
    } else {
        value = op.operation == M68_MOVE_FROM_SR   ? bs_m68_sr(cpu)
                : m68_condition(cpu, op.condition) ? 0xFF
                                                   : 0;
        cpu->cycles += in_register && (value || op.operation == M68_MOVE_FROM_SR) ? 2 : 0;
    }
    m68_store(cpu, op, address, value);
}

static void move_peripheral(bs_m68000 *cpu, bs_m68_decoded op) {
    bool loading = op.modes[1] == M68_DATA_REGISTER;
    uint32_t address = m68_address(cpu, M68_DISPLACED, op.registers[!loading], 1), value = 0;
    for (int i = op.size; i--; address += 2)
        if (loading)
            value |= m68_read(cpu, address, 1) << 8 * i;
        else
            m68_write(cpu, address, cpu->r[op.registers[0]] >> 8 * i, 1);
    if (loading)
        m68_store(cpu, op, 0, value);
}

static void check_bounds(bs_m68000 *cpu, bs_m68_decoded op) {
    int16_t bound = (int16_t)m68_source(cpu, op), value = (int16_t)cpu->r[op.registers[1]];
    m68_test(cpu, (uint32_t)value, 2);
    if (value > bound || value < 0)
        bs_m68_raise(cpu, M68_CHK_FAILED, value > bound || (int16_t)(bound - value) < 0 ? 10 : 12);
    else
        cpu->cycles += 6;
}

// EASy68K takes A7 here to be the user's stack pointer, even in supervisor mode.
static uint32_t *frame_register(bs_m68000 *cpu, int number) {
    return cpu->quirks && number == M68_SP && cpu->system & M68_SUPERVISOR ? &cpu->other_sp : &cpu->r[number];
}

static void link_frame(bs_m68000 *cpu, int number) {
    uint32_t *frame = frame_register(cpu, number), distance = m68_extend(m68_fetch(cpu), 2);
    m68_push(cpu, *frame - (cpu->quirks && frame == &cpu->r[M68_SP] ? 4 : 0), 4);
    *frame = cpu->r[M68_SP];
    cpu->r[M68_SP] += distance;
}

static void unlink_frame(bs_m68000 *cpu, int number) {
    uint32_t *frame = frame_register(cpu, number), saved = m68_read(cpu, *frame, 4);
    cpu->r[M68_SP] = *frame + 4;
    *frame = saved + (cpu->quirks && frame == &cpu->r[M68_SP] ? 4 : 0);
}

static void exchange(bs_m68000 *cpu, int first, int second) {
    uint32_t value = cpu->r[first];
    cpu->r[first] = cpu->r[second];
    cpu->r[second] = value;
    cpu->cycles += 2;
    if (first == second && first < M68_A0 && cpu->hooks.mark)
        cpu->hooks.mark(cpu->hooks.context, first);
}

static void execute_privileged(bs_m68000 *cpu, bs_m68_decoded op) {
    if (!is_privileged(cpu))
        return;
    if (op.operation == M68_RESET) {
        cpu->cycles += 128;
    } else if (op.operation == M68_STOP) {
        bs_m68_set_sr(cpu, m68_fetch(cpu));
        cpu->cycles -= 4;
        cpu->stopped = true;
        cpu->deadline = 0;
    } else if (op.modes[1] == M68_USP) {
        cpu->other_sp = cpu->r[op.registers[0]];
    } else {
        cpu->r[op.registers[1]] = cpu->other_sp;
    }
}

static void refuse(bs_m68000 *cpu) {
    int line = cpu->opcode >> 12;
    bs_m68_raise(cpu, line == 0xA ? M68_LINE_A : line == 0xF ? M68_LINE_F : M68_ILLEGAL_INSTRUCTION, 6);
}

void bs_m68_execute_rare(bs_m68000 *cpu, bs_m68_decoded op) {
    uint32_t *last = &cpu->r[op.registers[1] & 15];
    // clang-format off
    switch (op.operation) {
    case M68_TRAP: bs_m68_raise(cpu, M68_TRAPS + op.registers[1], 6); break;
    case M68_ASR: case M68_ASL: case M68_LSR: case M68_LSL:
    case M68_ROXR: case M68_ROXL: case M68_ROR: case M68_ROL: bs_m68_shift(cpu, op); break;
    case M68_MULU: case M68_MULS: bs_m68_multiply(cpu, op); break;
    case M68_DIVU: case M68_DIVS: bs_m68_divide(cpu, op); break;
    case M68_ABCD: case M68_SBCD: case M68_NBCD: bs_m68_decimal(cpu, op); break;
    case M68_ADDX: case M68_SUBX: case M68_NEGX: with_extend(cpu, op); break;
    case M68_BTST: case M68_BCHG: case M68_BCLR: case M68_BSET: change_bit(cpu, op); break;
    case M68_SCC: case M68_TAS: case M68_MOVE_FROM_SR: overwrite(cpu, op); break;
    case M68_MOVE_TO_SR: case M68_AND_SR: case M68_OR_SR: case M68_EOR_SR: change_status(cpu, op); break;
    case M68_RTE: case M68_RTR: return_with_status(cpu, op.operation == M68_RTE); break;
    case M68_RESET: case M68_STOP: case M68_MOVE_USP: execute_privileged(cpu, op); break;
    case M68_EXT: m68_store(cpu, op, 0, m68_test(cpu, m68_extend(*last, op.size / 2), op.size)); break;
    case M68_SWAP: *last = m68_test(cpu, *last << 16 | *last >> 16, 4); break;
    case M68_EXG: exchange(cpu, op.registers[0], op.registers[1]); break;
    case M68_MOVEP: move_peripheral(cpu, op); break;
    case M68_CHK: check_bounds(cpu, op); break;
    case M68_LINK: link_frame(cpu, op.registers[0]); break;
    case M68_UNLK: unlink_frame(cpu, op.registers[1]); break;
    case M68_TRAPV: if (cpu->v) bs_m68_raise(cpu, M68_OVERFLOWED, 6); break;
    case M68_NOP: break;
    default:
        if (op.operation == M68_BIT_FIELD && cpu->bit_fields)
            bs_m68_bit_field(cpu, op);
        else
            refuse(cpu);
    }
    // clang-format on
}
