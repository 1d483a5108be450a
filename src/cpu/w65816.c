#include "cpu/w65816.h"

#include "cpu/w65816_opcodes.h"

enum { LONG_WRAP = 0xFFFFFF, BANK_WRAP = 0xFFFF };

// An operand's address, and the bits that carry when its second byte is reached.
typedef struct {
    uint32_t address, wrap;
} location;

static uint8_t read_byte(bs_w65816 *cpu, uint32_t address) {
    return cpu->bus.read(cpu->bus.context, address);
}

static void write_byte(bs_w65816 *cpu, uint32_t address, unsigned value) {
    cpu->bus.write(cpu->bus.context, address, (uint8_t)value);
}

static void idle(bs_w65816 *cpu) {
    cpu->bus.idle(cpu->bus.context);
}

static uint32_t fetch(bs_w65816 *cpu, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++, cpu->pc++)
        value |= (uint32_t)read_byte(cpu, bs_w65_address(cpu)) << 8 * i;
    return value;
}

static uint32_t byte_at(location at, unsigned offset) {
    return (at.address & ~at.wrap) | ((at.address + offset) & at.wrap);
}

static uint32_t read_from(bs_w65816 *cpu, location at, unsigned size) {
    uint32_t value = 0;
    for (unsigned i = 0; i < size; i++)
        value |= (uint32_t)read_byte(cpu, byte_at(at, i)) << 8 * i;
    return value;
}

// ---- Flags and the stack ----

static bool wide_a(const bs_w65816 *cpu) {
    return !(cpu->p & W65_SHORT_A);
}

static bool wide_index(const bs_w65816 *cpu) {
    return !(cpu->p & W65_SHORT_INDEX);
}

static unsigned all_bits(bool wide) {
    return wide ? 0xFFFF : 0xFF;
}

static unsigned sign_bit(bool wide) {
    return wide ? 0x8000 : 0x80;
}

static void set_flag(bs_w65816 *cpu, unsigned flag, bool on) {
    cpu->p = (uint8_t)(on ? cpu->p | flag : cpu->p & ~flag);
}

static uint16_t tested(bs_w65816 *cpu, unsigned value, bool wide) {
    value &= all_bits(wide);
    set_flag(cpu, W65_ZERO, value == 0);
    set_flag(cpu, W65_NEGATIVE, value & sign_bit(wide));
    return (uint16_t)value;
}

static void set_a(bs_w65816 *cpu, unsigned value) {
    cpu->a = (uint16_t)((cpu->a & ~all_bits(wide_a(cpu))) | tested(cpu, value, wide_a(cpu)));
}

static uint16_t as_index(bs_w65816 *cpu, unsigned value) {
    return tested(cpu, value, wide_index(cpu));
}

static void set_status(bs_w65816 *cpu, unsigned value) {
    cpu->p = (uint8_t)(cpu->emulation ? value | W65_SHORT_A | W65_SHORT_INDEX : value);
    if (!wide_index(cpu)) {
        cpu->x &= 0xFF;
        cpu->y &= 0xFF;
    }
}

static void confine_stack(bs_w65816 *cpu) {
    if (cpu->emulation)
        cpu->s = 0x100 | (cpu->s & 0xFF);
}

// In emulation mode the 6502's instructions keep each byte in page 1. The newer ones run out of the
// page, and S is confined only when they end.
typedef enum { IN_PAGE, FREELY } stack_rule;

static void push(bs_w65816 *cpu, uint32_t value, int size, stack_rule rule) {
    while (size-- > 0) {
        write_byte(cpu, cpu->s--, value >> 8 * size);
        if (rule == IN_PAGE)
            confine_stack(cpu);
    }
}

static uint32_t pull(bs_w65816 *cpu, int size, stack_rule rule) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++) {
        cpu->s++;
        if (rule == IN_PAGE)
            confine_stack(cpu);
        value |= (uint32_t)read_byte(cpu, cpu->s) << 8 * i;
    }
    return value;
}

static void push_register(bs_w65816 *cpu, unsigned value, bool wide, stack_rule rule) {
    idle(cpu);
    push(cpu, value, 1 + wide, rule);
}

static uint16_t pull_register(bs_w65816 *cpu, bool wide, stack_rule rule) {
    idle(cpu);
    idle(cpu);
    return (uint16_t)pull(cpu, 1 + wide, rule);
}

// ---- Addressing ----

static location in_bank_0(unsigned address) {
    return (location){address & BANK_WRAP, BANK_WRAP};
}

static location anywhere(uint32_t address) {
    return (location){address & LONG_WRAP, LONG_WRAP};
}

static unsigned direct_offset(bs_w65816 *cpu) {
    unsigned offset = fetch(cpu, 1);
    if (cpu->d & 0xFF)
        idle(cpu);
    return offset;
}

static location direct(bs_w65816 *cpu, unsigned offset) {
    if (cpu->emulation && !(cpu->d & 0xFF))
        return (location){cpu->d | (offset & 0xFF), 0xFF};
    return in_bank_0(cpu->d + offset);
}

static location direct_indexed(bs_w65816 *cpu, unsigned index) {
    unsigned offset = direct_offset(cpu);
    idle(cpu);
    return direct(cpu, offset + index);
}

static location stack_relative(bs_w65816 *cpu) {
    unsigned offset = fetch(cpu, 1);
    idle(cpu);
    return in_bank_0(cpu->s + offset);
}

static uint32_t in_data_bank(const bs_w65816 *cpu, uint32_t address) {
    return (uint32_t)cpu->data_bank << 16 | address;
}

static location indexed(bs_w65816 *cpu, uint32_t base, unsigned index, bool always_slow) {
    if (always_slow || wide_index(cpu) || (base & 0xFF) + index > 0xFF)
        idle(cpu);
    return anywhere(in_data_bank(cpu, base) + index);
}

static uint32_t long_pointer(bs_w65816 *cpu) {
    return read_from(cpu, in_bank_0(cpu->d + direct_offset(cpu)), 3);
}

static location locate(bs_w65816 *cpu, bs_w65_mode mode, bool writing) {
    switch (mode) {
    case W65_DP: return direct(cpu, direct_offset(cpu));
    case W65_DPX: return direct_indexed(cpu, cpu->x);
    case W65_DPY: return direct_indexed(cpu, cpu->y);
    case W65_IND: return anywhere(in_data_bank(cpu, read_from(cpu, direct(cpu, direct_offset(cpu)), 2)));
    case W65_INDX: return anywhere(in_data_bank(cpu, read_from(cpu, direct_indexed(cpu, cpu->x), 2)));
    case W65_INDY: return indexed(cpu, read_from(cpu, direct(cpu, direct_offset(cpu)), 2), cpu->y, writing);
    case W65_FAR: return anywhere(long_pointer(cpu));
    case W65_FARY: return anywhere(long_pointer(cpu) + cpu->y);
    case W65_SR: return stack_relative(cpu);
    case W65_SRY: return indexed(cpu, read_from(cpu, stack_relative(cpu), 2), cpu->y, true);
    case W65_ABS: return anywhere(in_data_bank(cpu, fetch(cpu, 2)));
    case W65_ABSX: return indexed(cpu, fetch(cpu, 2), cpu->x, writing);
    case W65_ABSY: return indexed(cpu, fetch(cpu, 2), cpu->y, writing);
    case W65_LNG: return anywhere(fetch(cpu, 3));
    default: return anywhere(fetch(cpu, 3) + cpu->x);
    }
}

static unsigned load(bs_w65816 *cpu, bs_w65_mode mode, bool wide) {
    return mode == W65_IMM ? fetch(cpu, 1 + wide) : read_from(cpu, locate(cpu, mode, false), 1u + wide);
}

static void store(bs_w65816 *cpu, bs_w65_mode mode, unsigned value, bool wide) {
    location at = locate(cpu, mode, true);
    write_byte(cpu, at.address, value);
    if (wide)
        write_byte(cpu, byte_at(at, 1), value >> 8);
}

// ---- Arithmetic ----

// SBC adds the complement. In decimal mode each digit is corrected before it carries into the next,
// and V is taken before the last correction.
static void add(bs_w65816 *cpu, unsigned operand, bool subtract) {
    bool wide = wide_a(cpu), decimal = cpu->p & W65_DECIMAL;
    int a = (int)(cpu->a & all_bits(wide)), b = (int)((subtract ? ~operand : operand) & all_bits(wide));
    int bits = wide ? 16 : 8, step = decimal ? 4 : bits, carry = cpu->p & W65_CARRY, sum = 0;
    for (int shift = 0; shift < bits; shift += step) {
        int below = (1 << shift) - 1, digit = ((1 << step) - 1) << shift, most = digit | below;
        sum = (a & digit) + (b & digit) + (carry << shift) + (sum & below);
        set_flag(cpu, W65_OVERFLOW, (unsigned)(~(a ^ b) & (a ^ sum)) & sign_bit(wide));
        if (decimal && !subtract && sum >= 0xA << shift)
            sum += 6 << shift;
        if (decimal && subtract && sum <= most)
            sum -= 6 << shift;
        carry = sum > most;
    }
    set_flag(cpu, W65_CARRY, carry);
    set_a(cpu, (unsigned)sum);
}

static void compare(bs_w65816 *cpu, bs_w65_mode mode, unsigned value, bool wide) {
    unsigned operand = load(cpu, mode, wide);
    set_flag(cpu, W65_CARRY, (value & all_bits(wide)) >= operand);
    tested(cpu, value - operand, wide);
}

static void test_bits(bs_w65816 *cpu, bs_w65_mode mode) {
    bool wide = wide_a(cpu);
    unsigned operand = load(cpu, mode, wide);
    set_flag(cpu, W65_ZERO, !(operand & cpu->a));
    if (mode != W65_IMM) {
        set_flag(cpu, W65_NEGATIVE, operand & sign_bit(wide));
        set_flag(cpu, W65_OVERFLOW, operand & sign_bit(wide) >> 1);
    }
}

static unsigned modified(bs_w65816 *cpu, bs_w65_mnemonic mnemonic, unsigned value) {
    bool wide = wide_a(cpu), carry = cpu->p & W65_CARRY;
    switch (mnemonic) {
    case W65_INC: return tested(cpu, value + 1, wide);
    case W65_DEC: return tested(cpu, value - 1, wide);
    case W65_ASL:
    case W65_ROL:
        set_flag(cpu, W65_CARRY, value & sign_bit(wide));
        return tested(cpu, value << 1 | (mnemonic == W65_ROL && carry), wide);
    case W65_LSR:
    case W65_ROR:
        set_flag(cpu, W65_CARRY, value & 1);
        return tested(cpu, value >> 1 | (mnemonic == W65_ROR && carry ? sign_bit(wide) : 0), wide);
    default:
        set_flag(cpu, W65_ZERO, !(value & cpu->a));
        return mnemonic == W65_TSB ? value | cpu->a : value & ~(unsigned)cpu->a;
    }
}

static void modify(bs_w65816 *cpu, bs_w65_opcode op) {
    bool wide = wide_a(cpu);
    if (op.mode == W65_ACC) {
        idle(cpu);
        set_a(cpu, modified(cpu, op.mnemonic, cpu->a & all_bits(wide)));
        return;
    }
    location at = locate(cpu, op.mode, true);
    unsigned old = read_from(cpu, at, 1u + wide), value = modified(cpu, op.mnemonic, old);
    if (cpu->emulation)
        write_byte(cpu, at.address, old);
    else
        idle(cpu);
    if (wide)
        write_byte(cpu, byte_at(at, 1), value >> 8);
    write_byte(cpu, at.address, value);
}

// ---- Control ----

static void branch(bs_w65816 *cpu, bool taken) {
    int8_t distance = (int8_t)fetch(cpu, 1);
    uint16_t target = (uint16_t)(cpu->pc + distance);
    if (!taken)
        return;
    idle(cpu);
    if (cpu->emulation && (target ^ cpu->pc) & 0xFF00)
        idle(cpu);
    cpu->pc = target;
}

static uint16_t long_relative(bs_w65816 *cpu) {
    uint32_t distance = fetch(cpu, 2);
    idle(cpu);
    return (uint16_t)(cpu->pc + distance);
}

static void jump_long(bs_w65816 *cpu, uint32_t address) {
    cpu->program_bank = (uint8_t)(address >> 16);
    cpu->pc = (uint16_t)address;
}

static uint16_t indexed_vector(bs_w65816 *cpu, uint32_t table) {
    idle(cpu);
    location at = {(uint32_t)cpu->program_bank << 16 | ((table + cpu->x) & BANK_WRAP), BANK_WRAP};
    return (uint16_t)read_from(cpu, at, 2);
}

static void jump(bs_w65816 *cpu, bs_w65_mode mode) {
    uint32_t operand = fetch(cpu, mode == W65_LNG ? 3 : 2);
    switch (mode) {
    case W65_ABS: cpu->pc = (uint16_t)operand; break;
    case W65_VEC: cpu->pc = (uint16_t)read_from(cpu, in_bank_0(operand), 2); break;
    case W65_VECX: cpu->pc = indexed_vector(cpu, operand); break;
    case W65_VECL: jump_long(cpu, read_from(cpu, in_bank_0(operand), 3)); break;
    default: jump_long(cpu, operand); break;
    }
}

static void call(bs_w65816 *cpu, bs_w65_mode mode) {
    uint32_t target = fetch(cpu, mode == W65_VECX ? 1 : 2);
    if (mode == W65_ABS) {
        idle(cpu);
        push(cpu, cpu->pc - 1u, 2, IN_PAGE);
        cpu->pc = (uint16_t)target;
    } else if (mode == W65_VECX) {
        push(cpu, cpu->pc, 2, FREELY);
        cpu->pc = indexed_vector(cpu, target | fetch(cpu, 1) << 8);
    } else {
        push(cpu, cpu->program_bank, 1, FREELY);
        idle(cpu);
        target |= fetch(cpu, 1) << 16;
        push(cpu, cpu->pc - 1u, 2, FREELY);
        jump_long(cpu, target);
    }
}

static void interrupt(bs_w65816 *cpu, unsigned native_vector, unsigned emulation_vector, uint8_t status) {
    push(cpu, bs_w65_address(cpu), cpu->emulation ? 2 : 3, IN_PAGE);
    push(cpu, status, 1, IN_PAGE);
    set_flag(cpu, W65_NO_IRQ, true);
    set_flag(cpu, W65_DECIMAL, false);
    jump_long(cpu, read_from(cpu, in_bank_0(cpu->emulation ? emulation_vector : native_vector), 2));
}

static void return_from_interrupt(bs_w65816 *cpu) {
    set_status(cpu, pull_register(cpu, false, IN_PAGE));
    cpu->pc = (uint16_t)pull(cpu, 2, IN_PAGE);
    if (!cpu->emulation)
        cpu->program_bank = (uint8_t)pull(cpu, 1, IN_PAGE);
}

static void move_one_byte(bs_w65816 *cpu, int step) {
    cpu->data_bank = (uint8_t)fetch(cpu, 1);
    uint32_t source = fetch(cpu, 1) << 16 | cpu->x;
    write_byte(cpu, in_data_bank(cpu, cpu->y), read_byte(cpu, source));
    idle(cpu);
    idle(cpu);
    cpu->x = (uint16_t)((unsigned)(cpu->x + step) & all_bits(wide_index(cpu)));
    cpu->y = (uint16_t)((unsigned)(cpu->y + step) & all_bits(wide_index(cpu)));
    if (cpu->a-- != 0)
        cpu->pc -= 3;
}

static void exchange_carry(bs_w65816 *cpu) {
    bool was_emulation = cpu->emulation;
    cpu->emulation = cpu->p & W65_CARRY;
    set_flag(cpu, W65_CARRY, was_emulation);
    set_status(cpu, cpu->p);
}

// The instructions that stay inside the processor, after an opcode and one internal cycle.
static void execute_internal(bs_w65816 *cpu, bs_w65_mnemonic mnemonic) {
    idle(cpu);
    switch (mnemonic) {
    case W65_CLC:
    case W65_SEC: set_flag(cpu, W65_CARRY, mnemonic == W65_SEC); break;
    case W65_CLD:
    case W65_SED: set_flag(cpu, W65_DECIMAL, mnemonic == W65_SED); break;
    case W65_CLI:
    case W65_SEI: set_flag(cpu, W65_NO_IRQ, mnemonic == W65_SEI); break;
    case W65_CLV: set_flag(cpu, W65_OVERFLOW, false); break;
    case W65_DEX: cpu->x = as_index(cpu, cpu->x - 1u); break;
    case W65_DEY: cpu->y = as_index(cpu, cpu->y - 1u); break;
    case W65_INX: cpu->x = as_index(cpu, cpu->x + 1u); break;
    case W65_INY: cpu->y = as_index(cpu, cpu->y + 1u); break;
    case W65_TAX: cpu->x = as_index(cpu, cpu->a); break;
    case W65_TAY: cpu->y = as_index(cpu, cpu->a); break;
    case W65_TSX: cpu->x = as_index(cpu, cpu->s); break;
    case W65_TXY: cpu->y = as_index(cpu, cpu->x); break;
    case W65_TYX: cpu->x = as_index(cpu, cpu->y); break;
    case W65_TXA: set_a(cpu, cpu->x); break;
    case W65_TYA: set_a(cpu, cpu->y); break;
    case W65_TCD: cpu->d = tested(cpu, cpu->a, true); break;
    case W65_TDC: cpu->a = tested(cpu, cpu->d, true); break;
    case W65_TSC: cpu->a = tested(cpu, cpu->s, true); break;
    case W65_TCS: cpu->s = cpu->a; break;
    case W65_TXS: cpu->s = cpu->x; break;
    case W65_XCE: exchange_carry(cpu); break;
    case W65_XBA:
        idle(cpu);
        cpu->a = (uint16_t)(cpu->a << 8 | tested(cpu, cpu->a >> 8, false));
        break;
    case W65_WAI:
    case W65_STP:
        idle(cpu);
        *(mnemonic == W65_WAI ? &cpu->waiting : &cpu->stopped) = true;
        break;
    default: break;
    }
}

static void execute(bs_w65816 *cpu, bs_w65_opcode op) {
    bool wide = wide_a(cpu), wide_xy = wide_index(cpu);
    switch ((bs_w65_mnemonic)op.mnemonic) {
    case W65_LDA: set_a(cpu, load(cpu, op.mode, wide)); break;
    case W65_LDX: cpu->x = as_index(cpu, load(cpu, op.mode, wide_xy)); break;
    case W65_LDY: cpu->y = as_index(cpu, load(cpu, op.mode, wide_xy)); break;
    case W65_STA: store(cpu, op.mode, cpu->a, wide); break;
    case W65_STX: store(cpu, op.mode, cpu->x, wide_xy); break;
    case W65_STY: store(cpu, op.mode, cpu->y, wide_xy); break;
    case W65_STZ: store(cpu, op.mode, 0, wide); break;
    case W65_AND: set_a(cpu, cpu->a & load(cpu, op.mode, wide)); break;
    case W65_ORA: set_a(cpu, cpu->a | load(cpu, op.mode, wide)); break;
    case W65_EOR: set_a(cpu, cpu->a ^ load(cpu, op.mode, wide)); break;
    case W65_ADC:
    case W65_SBC: add(cpu, load(cpu, op.mode, wide), op.mnemonic == W65_SBC); break;
    case W65_CMP: compare(cpu, op.mode, cpu->a, wide); break;
    case W65_CPX: compare(cpu, op.mode, cpu->x, wide_xy); break;
    case W65_CPY: compare(cpu, op.mode, cpu->y, wide_xy); break;
    case W65_BIT: test_bits(cpu, op.mode); break;
    case W65_ASL:
    case W65_LSR:
    case W65_ROL:
    case W65_ROR:
    case W65_INC:
    case W65_DEC:
    case W65_TSB:
    case W65_TRB: modify(cpu, op); break;

    case W65_BRA: branch(cpu, true); break;
    case W65_BCC: branch(cpu, !(cpu->p & W65_CARRY)); break;
    case W65_BCS: branch(cpu, cpu->p & W65_CARRY); break;
    case W65_BNE: branch(cpu, !(cpu->p & W65_ZERO)); break;
    case W65_BEQ: branch(cpu, cpu->p & W65_ZERO); break;
    case W65_BPL: branch(cpu, !(cpu->p & W65_NEGATIVE)); break;
    case W65_BMI: branch(cpu, cpu->p & W65_NEGATIVE); break;
    case W65_BVC: branch(cpu, !(cpu->p & W65_OVERFLOW)); break;
    case W65_BVS: branch(cpu, cpu->p & W65_OVERFLOW); break;
    case W65_BRL: cpu->pc = long_relative(cpu); break;
    case W65_JMP:
    case W65_JML: jump(cpu, op.mode); break;
    case W65_JSR:
    case W65_JSL: call(cpu, op.mode); break;
    case W65_RTS:
        cpu->pc = (uint16_t)(pull_register(cpu, true, IN_PAGE) + 1);
        idle(cpu);
        break;
    case W65_RTL:
        cpu->pc = (uint16_t)(pull_register(cpu, true, FREELY) + 1);
        cpu->program_bank = (uint8_t)pull(cpu, 1, FREELY);
        break;
    case W65_RTI: return_from_interrupt(cpu); break;
    case W65_BRK:
        fetch(cpu, 1);
        interrupt(cpu, 0xFFE6, 0xFFFE, cpu->p);
        break;
    case W65_COP:
        fetch(cpu, 1);
        interrupt(cpu, 0xFFE4, 0xFFF4, cpu->p);
        break;
    case W65_WDM: fetch(cpu, 1); break;

    case W65_PHA: push_register(cpu, cpu->a, wide, IN_PAGE); break;
    case W65_PHX: push_register(cpu, cpu->x, wide_xy, IN_PAGE); break;
    case W65_PHY: push_register(cpu, cpu->y, wide_xy, IN_PAGE); break;
    case W65_PHP: push_register(cpu, cpu->p, false, IN_PAGE); break;
    case W65_PHB: push_register(cpu, cpu->data_bank, false, IN_PAGE); break;
    case W65_PHK: push_register(cpu, cpu->program_bank, false, IN_PAGE); break;
    case W65_PHD: push_register(cpu, cpu->d, true, FREELY); break;
    case W65_PEA: push(cpu, fetch(cpu, 2), 2, FREELY); break;
    case W65_PEI: push(cpu, read_from(cpu, in_bank_0(cpu->d + direct_offset(cpu)), 2), 2, FREELY); break;
    case W65_PER: push(cpu, long_relative(cpu), 2, FREELY); break;
    case W65_PLA: set_a(cpu, pull_register(cpu, wide, IN_PAGE)); break;
    case W65_PLX: cpu->x = as_index(cpu, pull_register(cpu, wide_xy, IN_PAGE)); break;
    case W65_PLY: cpu->y = as_index(cpu, pull_register(cpu, wide_xy, IN_PAGE)); break;
    case W65_PLP: set_status(cpu, pull_register(cpu, false, IN_PAGE)); break;
    case W65_PLB: cpu->data_bank = (uint8_t)tested(cpu, pull_register(cpu, false, FREELY), false); break;
    case W65_PLD: cpu->d = tested(cpu, pull_register(cpu, true, FREELY), true); break;

    case W65_REP:
    case W65_SEP: {
        unsigned flags = fetch(cpu, 1);
        idle(cpu);
        set_status(cpu, op.mnemonic == W65_SEP ? cpu->p | flags : cpu->p & ~flags);
        break;
    }
    case W65_MVN: move_one_byte(cpu, 1); break;
    case W65_MVP: move_one_byte(cpu, -1); break;
    default: execute_internal(cpu, op.mnemonic); break;
    }
}

void bs_w65_step(bs_w65816 *cpu) {
    if (cpu->irq)
        cpu->waiting = false;
    if (cpu->waiting || cpu->stopped) {
        idle(cpu);
    } else if (cpu->irq && !(cpu->p & W65_NO_IRQ)) {
        idle(cpu);
        idle(cpu);
        // In emulation mode the index flag's place tells a BRK from an interrupt.
        interrupt(cpu, 0xFFEE, 0xFFFE, (uint8_t)(cpu->emulation ? cpu->p & ~W65_SHORT_INDEX : cpu->p));
    } else {
        execute(cpu, bs_w65_opcodes[fetch(cpu, 1)]);
    }
    confine_stack(cpu);
}
