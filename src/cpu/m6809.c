#include "cpu/m6809.h"

#include "cpu/m6809_opcodes.h"

enum { D, X, Y, U, S, PC, A = 8, B, CC, DP }; // as TFR numbers them
enum { NZ = M6809_NEGATIVE | M6809_ZERO, NZV = NZ | M6809_OVERFLOW, NZVC = NZV | M6809_CARRY };
enum { BYTE = 0x80, WORD = 0x8000 }; // a width, as its sign bit
enum { IRQ_VECTOR = 0xFFF8, EVERY_REGISTER = 0xFF };

// ---- The bus ----

static uint8_t read_byte(bs_m6809 *cpu, unsigned address) {
    cpu->cycles++;
    return cpu->read(cpu->context, (uint16_t)address);
}

static void write_byte(bs_m6809 *cpu, unsigned address, unsigned value) {
    cpu->cycles++;
    cpu->write(cpu->context, (uint16_t)address, (uint8_t)value);
}

static uint16_t read_word(bs_m6809 *cpu, unsigned address) {
    unsigned high = read_byte(cpu, address);
    return (uint16_t)(high << 8 | read_byte(cpu, address + 1));
}

static uint8_t fetch_byte(bs_m6809 *cpu) {
    return read_byte(cpu, cpu->pc++);
}

static uint16_t fetch_word(bs_m6809 *cpu) {
    cpu->pc += 2;
    return read_word(cpu, cpu->pc - 2u);
}

static int extend(unsigned byte) {
    return (int)(byte ^ 0x80) - 0x80;
}

// ---- Registers and flags ----

static uint16_t *pointer_register(bs_m6809 *cpu, int number) {
    uint16_t *const all[] = {&cpu->x, &cpu->y, &cpu->u, &cpu->s, &cpu->pc};
    return all[number - X];
}

static uint8_t *byte_register(bs_m6809 *cpu, int number) {
    uint8_t *const all[] = {&cpu->a, &cpu->b, &cpu->cc, &cpu->dp};
    return all[number - A];
}

static unsigned get(bs_m6809 *cpu, int number) {
    return number == D  ? (unsigned)cpu->a << 8 | cpu->b
           : number < A ? *pointer_register(cpu, number)
                        : 0xFF00u | *byte_register(cpu, number);
}

static void put(bs_m6809 *cpu, int number, unsigned value) {
    if (number == D) {
        cpu->a = (uint8_t)(value >> 8);
        cpu->b = (uint8_t)value;
    } else if (number < A) {
        *pointer_register(cpu, number) = (uint16_t)value;
    } else {
        *byte_register(cpu, number) = (uint8_t)value;
    }
}

static void set_flags(bs_m6809 *cpu, unsigned which, unsigned values) {
    cpu->cc = (uint8_t)((cpu->cc & ~which) | (values & which));
}

// Sets N and Z by the result, and the rest of `which` from `others`.
static unsigned judge(bs_m6809 *cpu, unsigned result, unsigned sign, unsigned which, unsigned others) {
    result &= 2 * sign - 1;
    set_flags(cpu, which, (result & sign ? M6809_NEGATIVE : 0) | (result ? 0 : M6809_ZERO) | others);
    return result;
}

static unsigned add(bs_m6809 *cpu, unsigned left, unsigned right, unsigned carry, unsigned sign) {
    unsigned sum = left + right + carry;
    return judge(cpu, sum, sign, sign == BYTE ? NZVC | M6809_HALF_CARRY : NZVC,
                 (sum & 2 * sign ? M6809_CARRY : 0) |
                     ((left ^ sum) & (right ^ sum) & sign ? M6809_OVERFLOW : 0) |
                     ((left ^ right ^ sum) & 0x10 ? M6809_HALF_CARRY : 0));
}

static unsigned subtract(bs_m6809 *cpu, unsigned left, unsigned right, unsigned borrow, unsigned sign) {
    unsigned rest = left - right - borrow;
    return judge(cpu, rest, sign, NZVC,
                 (rest & 2 * sign ? M6809_CARRY : 0) |
                     ((left ^ right) & (left ^ rest) & sign ? M6809_OVERFLOW : 0));
}

// ---- Stacks ----

static const int stack_order[] = {CC, A, B, DP, X, Y, U, PC};

static void push(bs_m6809 *cpu, uint16_t *stack, unsigned list) {
    for (int bit = 7; bit >= 0; bit--) {
        if (!(list >> bit & 1))
            continue;
        int number = stack_order[bit] == U && stack == &cpu->u ? S : stack_order[bit];
        unsigned value = get(cpu, number);
        write_byte(cpu, --*stack, value);
        if (number < A)
            write_byte(cpu, --*stack, value >> 8);
    }
}

static void pull(bs_m6809 *cpu, uint16_t *stack, unsigned list) {
    for (int bit = 0; bit < 8; bit++) {
        if (!(list >> bit & 1))
            continue;
        int number = stack_order[bit] == U && stack == &cpu->u ? S : stack_order[bit];
        unsigned value = read_byte(cpu, (*stack)++);
        put(cpu, number, number < A ? value << 8 | read_byte(cpu, (*stack)++) : value);
    }
    cpu->cycles++;
}

static void call(bs_m6809 *cpu, unsigned address, unsigned idle) {
    cpu->cycles += idle;
    push(cpu, &cpu->s, 0x80);
    cpu->pc = (uint16_t)address;
}

static void save_everything(bs_m6809 *cpu) {
    cpu->cycles += 2;
    cpu->cc |= M6809_ENTIRE;
    push(cpu, &cpu->s, EVERY_REGISTER);
}

static void take_vector(bs_m6809 *cpu, unsigned vector, uint8_t masks) {
    cpu->cc |= masks;
    cpu->cycles++;
    cpu->pc = read_word(cpu, vector);
    cpu->cycles++;
}

// ---- Addresses ----

// -1 for a mode that the processor does not have.
static int indexed_address(bs_m6809 *cpu) {
    unsigned post = fetch_byte(cpu), kind = post & 15;
    uint16_t *base = pointer_register(cpu, X + (int)(post >> 5 & 3));
    if (post < 0x80) {
        cpu->cycles += 2;
        return (*base + (int)kind - (int)(post & 16)) & 0xFFFF;
    }
    static const uint8_t idle[16] = {3, 4, 3, 4, 1, 2, 2, 0, 1, 3, 0, 5, 1, 4, 0, 1};
    bool indirect = post & 16;
    if (!idle[kind] || (indirect && (kind == 0 || kind == 2)) || (kind == 15 && !indirect))
        return -1;
    int address = *base;
    switch (kind) {
    case 0:
    case 1: *base = (uint16_t)(*base + kind + 1); break;
    case 2:
    case 3: address = *base = (uint16_t)(*base - kind + 1); break;
    case 5: address += extend(cpu->b); break;
    case 6: address += extend(cpu->a); break;
    case 8: address += extend(fetch_byte(cpu)); break;
    case 9: address += fetch_word(cpu); break;
    case 11: address += (int)get(cpu, D); break;
    case 12: address = extend(fetch_byte(cpu)); break;
    case 13:
    case 15: address = fetch_word(cpu); break;
    default: break;
    }
    address = (address + (kind == 12 || kind == 13 ? cpu->pc : 0)) & 0xFFFF;
    cpu->cycles += idle[kind];
    if (indirect) {
        address = read_word(cpu, (unsigned)address);
        cpu->cycles++;
    }
    return address;
}

// An immediate operand's address is its place in the code; a branch's is its destination.
static int operand_address(bs_m6809 *cpu, bs_m6809_mode mode) {
    int address = cpu->pc;
    switch (mode) {
    case M6809_INHERENT: return address;
    case M6809_INDEXED: return indexed_address(cpu);
    case M6809_IMMEDIATE_16: cpu->pc += 2; return address;
    case M6809_DIRECT: address = cpu->dp << 8 | fetch_byte(cpu); break;
    case M6809_EXTENDED: address = fetch_word(cpu); break;
    case M6809_RELATIVE_8: address += 1 + extend(fetch_byte(cpu)); break;
    case M6809_RELATIVE_16: address += 2 + fetch_word(cpu); break;
    default: cpu->pc++; return address;
    }
    cpu->cycles++;
    return address & 0xFFFF;
}

// ---- Instructions, by the regions of the opcode map ----

static unsigned modified(bs_m6809 *cpu, unsigned column, unsigned value) {
    unsigned carry = cpu->cc & M6809_CARRY, out_right = value & 1,
             out_left = value >> 7 | ((value ^ value << 1) & BYTE ? M6809_OVERFLOW : 0);
    switch (column) {
    case 0x0: return subtract(cpu, 0, value, 0, BYTE);
    case 0x3: return judge(cpu, ~value, BYTE, NZVC, M6809_CARRY);
    case 0x4: return judge(cpu, value >> 1, BYTE, NZ | M6809_CARRY, out_right);
    case 0x6: return judge(cpu, value >> 1 | carry << 7, BYTE, NZ | M6809_CARRY, out_right);
    case 0x7: return judge(cpu, value >> 1 | (value & BYTE), BYTE, NZ | M6809_CARRY, out_right);
    case 0x8: return judge(cpu, value << 1, BYTE, NZVC, out_left);
    case 0x9: return judge(cpu, value << 1 | carry, BYTE, NZVC, out_left);
    case 0xA: return judge(cpu, value - 1, BYTE, NZV, value == 0x80 ? M6809_OVERFLOW : 0);
    case 0xC: return judge(cpu, value + 1, BYTE, NZV, value == 0x7F ? M6809_OVERFLOW : 0);
    case 0xD: return judge(cpu, value, BYTE, NZV, 0);
    default: return judge(cpu, 0, BYTE, NZVC, 0);
    }
}

static void modify(bs_m6809 *cpu, unsigned opcode, unsigned address) {
    enum { TST = 0xD, JMP = 0xE };
    unsigned column = opcode & 15;
    if (column == JMP) {
        cpu->pc = (uint16_t)address;
    } else if (opcode >> 5 == 2) {
        uint8_t *accumulator = opcode & 0x10 ? &cpu->b : &cpu->a;
        *accumulator = (uint8_t)modified(cpu, column, *accumulator);
        cpu->cycles++;
    } else {
        unsigned value = modified(cpu, column, read_byte(cpu, address));
        cpu->cycles += column == TST ? 2 : 1;
        if (column != TST)
            write_byte(cpu, address, value);
    }
}

static bool holds(const bs_m6809 *cpu, unsigned condition) {
    bool c = cpu->cc & M6809_CARRY, v = cpu->cc & M6809_OVERFLOW, z = cpu->cc & M6809_ZERO,
         n = cpu->cc & M6809_NEGATIVE;
    const bool tests[] = {false, c || z, c, z, v, n, n != v, z || n != v};
    return tests[condition >> 1] == (condition & 1);
}

static void operate_on_byte(bs_m6809 *cpu, unsigned opcode, unsigned address) {
    uint8_t *accumulator = opcode & 0x40 ? &cpu->b : &cpu->a;
    unsigned left = *accumulator, carry = cpu->cc & M6809_CARRY, column = opcode & 15;
    if (column == 0x7) {
        write_byte(cpu, address, judge(cpu, left, BYTE, NZV, 0));
        return;
    }
    unsigned right = read_byte(cpu, address);
    switch (column) {
    case 0x0: left = subtract(cpu, left, right, 0, BYTE); break;
    case 0x1: subtract(cpu, left, right, 0, BYTE); break;
    case 0x2: left = subtract(cpu, left, right, carry, BYTE); break;
    case 0x4: left = judge(cpu, left & right, BYTE, NZV, 0); break;
    case 0x5: judge(cpu, left & right, BYTE, NZV, 0); break;
    case 0x6: left = judge(cpu, right, BYTE, NZV, 0); break;
    case 0x8: left = judge(cpu, left ^ right, BYTE, NZV, 0); break;
    case 0x9: left = add(cpu, left, right, carry, BYTE); break;
    case 0xA: left = judge(cpu, left | right, BYTE, NZV, 0); break;
    default: left = add(cpu, left, right, 0, BYTE);
    }
    *accumulator = (uint8_t)left;
}

static void operate_on_word(bs_m6809 *cpu, unsigned opcode, unsigned address) {
    int page = (int)(opcode >> 8), pointer = (opcode & 0x40 ? U : X) + page;
    switch (opcode & 0x4F) {
    case 0x03:
        if (page)
            subtract(cpu, get(cpu, page == 1 ? D : U), read_word(cpu, address), 0, WORD);
        else
            put(cpu, D, subtract(cpu, get(cpu, D), read_word(cpu, address), 0, WORD));
        cpu->cycles++;
        break;
    case 0x43:
        put(cpu, D, add(cpu, get(cpu, D), read_word(cpu, address), 0, WORD));
        cpu->cycles++;
        break;
    case 0x0C:
        subtract(cpu, get(cpu, page == 2 ? S : pointer), read_word(cpu, address), 0, WORD);
        cpu->cycles++;
        break;
    case 0x0D: call(cpu, address, 2); break;
    case 0x4C:
    case 0x0E:
    case 0x4E: put(cpu, opcode & 2 ? pointer : D, judge(cpu, read_word(cpu, address), WORD, NZV, 0)); break;
    default: {
        unsigned value = judge(cpu, get(cpu, opcode & 2 ? pointer : D), WORD, NZV, 0);
        write_byte(cpu, address, value >> 8);
        write_byte(cpu, address + 1, value);
    }
    }
}

static void adjust_decimal(bs_m6809 *cpu) {
    unsigned sum = cpu->a + (cpu->cc & M6809_HALF_CARRY || (cpu->a & 15) > 9 ? 0x06u : 0) +
                   (cpu->cc & M6809_CARRY || cpu->a > 0x99 ? 0x60u : 0);
    cpu->a = (uint8_t)judge(cpu, sum, BYTE, NZVC, (cpu->cc | sum >> 8) & M6809_CARRY);
}

static bool transfer(bs_m6809 *cpu, unsigned pair, bool exchange) {
    int from = (int)(pair >> 4), to = pair & 15;
    if (!bs_m6809_registers[from] || !bs_m6809_registers[to])
        return false;
    unsigned replaced = get(cpu, to);
    put(cpu, to, get(cpu, from));
    if (exchange)
        put(cpu, from, replaced);
    return true;
}

static bool operate_otherwise(bs_m6809 *cpu, unsigned opcode, unsigned address, bs_m6809_mode mode) {
    bool has_byte = mode == M6809_IMMEDIATE_8 || mode == M6809_PAIR || mode == M6809_LIST;
    unsigned byte = has_byte ? read_byte(cpu, address) : 0, idle = 1;
    uint16_t *stack = opcode & 2 ? &cpu->u : &cpu->s;
    switch (opcode & 0xFF) {
    case 0x13: cpu->state = M6809_IN_SYNC; break;
    case 0x16: cpu->pc = (uint16_t)address; break;
    case 0x17: call(cpu, address, 3); return true;
    case 0x19: adjust_decimal(cpu); break;
    case 0x1A: cpu->cc |= (uint8_t)byte; break;
    case 0x1C: cpu->cc &= (uint8_t)byte; break;
    case 0x1D: put(cpu, D, judge(cpu, (unsigned)extend(cpu->b), WORD, NZ, 0)); break;
    case 0x1E: cpu->cycles += 6; return transfer(cpu, byte, true);
    case 0x1F: cpu->cycles += 4; return transfer(cpu, byte, false);
    case 0x30:
    case 0x31: put(cpu, opcode & 1 ? Y : X, judge(cpu, address, WORD, M6809_ZERO, 0)); break;
    case 0x32:
    case 0x33: put(cpu, opcode & 1 ? U : S, address); break;
    case 0x34:
    case 0x36:
        cpu->cycles += 3;
        push(cpu, stack, byte);
        return true;
    case 0x35:
    case 0x37:
        cpu->cycles += 2;
        pull(cpu, stack, byte);
        return true;
    case 0x39: pull(cpu, &cpu->s, 0x80); break;
    case 0x3A:
        cpu->x = (uint16_t)(cpu->x + cpu->b);
        idle = 2;
        break;
    case 0x3B:
        cpu->cc = read_byte(cpu, cpu->s++);
        pull(cpu, &cpu->s, cpu->cc & M6809_ENTIRE ? EVERY_REGISTER - 1 : 0x80);
        break;
    case 0x3C:
        cpu->cc &= (uint8_t)byte;
        save_everything(cpu);
        cpu->state = M6809_IN_CWAI;
        return true;
    case 0x3D:
        put(cpu, D, (unsigned)cpu->a * cpu->b);
        judge(cpu, get(cpu, D), WORD, M6809_ZERO | M6809_CARRY, cpu->b >> 7);
        idle = 10;
        break;
    case 0x3F:
        save_everything(cpu);
        if (opcode < 0x100)
            take_vector(cpu, 0xFFFA, M6809_NO_IRQ | M6809_NO_FIRQ);
        else
            take_vector(cpu, opcode < 0x200 ? 0xFFF4 : 0xFFF2, 0);
        return true;
    default: break;
    }
    cpu->cycles += idle;
    return true;
}

static bool execute(bs_m6809 *cpu) {
    unsigned opcode = fetch_byte(cpu);
    if ((opcode & ~1u) == M6809_FIRST_PREFIX)
        opcode = (opcode - M6809_FIRST_PREFIX + 1) << 8 | fetch_byte(cpu);
    bs_m6809_mode mode = bs_m6809_opcodes[opcode].mode;
    int found = mode == M6809_UNDEFINED ? -1 : operand_address(cpu, mode);
    if (found < 0)
        return false;
    unsigned address = (unsigned)found, row = opcode >> 4 & 15, column = opcode & 15;
    if (row >= 8 && (column == 3 || column >= 0xC)) {
        operate_on_word(cpu, opcode, address);
    } else if (row >= 8) {
        operate_on_byte(cpu, opcode, address);
    } else if (row == 0 || row >= 4) {
        modify(cpu, opcode, address);
    } else if (row != 2) {
        return operate_otherwise(cpu, opcode, address, mode);
    } else if (holds(cpu, column)) {
        cpu->pc = (uint16_t)address;
        cpu->cycles += mode == M6809_RELATIVE_16;
    }
    return true;
}

bool bs_m6809_step(bs_m6809 *cpu) {
    if (cpu->irq && !(cpu->cc & M6809_NO_IRQ) && cpu->state != M6809_IN_SYNC) {
        if (cpu->state == M6809_RUNNING) {
            cpu->cycles++;
            save_everything(cpu);
        }
        cpu->state = M6809_RUNNING;
        take_vector(cpu, IRQ_VECTOR, M6809_NO_IRQ);
    } else if (cpu->state == M6809_IN_SYNC && cpu->irq) {
        cpu->state = M6809_RUNNING;
        cpu->cycles++;
    } else if (cpu->state != M6809_RUNNING) {
        cpu->cycles++;
    } else {
        return execute(cpu);
    }
    return true;
}
