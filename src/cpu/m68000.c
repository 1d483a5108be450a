// The run loop, exceptions, and the instructions that programs spend their time in.
#include "cpu/m68000_bus.h"

bs_m68000 *bs_m68_new(void) {
    bs_m68000 *cpu = bs_alloc(1, sizeof *cpu);
    cpu->memory = bs_alloc(M68_MEMORY, 1);
    cpu->decoded = bs_m68_decode_all();
    cpu->system = M68_SUPERVISOR;
    return cpu;
}

void bs_m68_free(bs_m68000 *cpu) {
    free(cpu->memory);
    free(cpu->decoded);
    free(cpu);
}

uint32_t bs_m68_peek(const bs_m68000 *cpu, uint32_t address, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | cpu->memory[address++ & M68_ADDRESS_MASK];
    return value;
}

void bs_m68_poke(bs_m68000 *cpu, uint32_t address, uint32_t value, int size) {
    while (size--)
        cpu->memory[address++ & M68_ADDRESS_MASK] = (uint8_t)(value >> 8 * size);
}

uint16_t bs_m68_sr(const bs_m68000 *cpu) {
    return (uint16_t)(cpu->system | cpu->x << 4 | cpu->n << 3 | cpu->z << 2 | cpu->v << 1 | cpu->c);
}

void bs_m68_set_sr(bs_m68000 *cpu, uint32_t sr) {
    if ((sr ^ cpu->system) & M68_SUPERVISOR) {
        uint32_t other = cpu->other_sp;
        cpu->other_sp = cpu->r[M68_SP];
        cpu->r[M68_SP] = other;
    }
    cpu->system = sr & (M68_TRACE | M68_SUPERVISOR | M68_LEVELS);
    cpu->x = sr & 16;
    cpu->n = sr & 8;
    cpu->z = sr & 4;
    cpu->v = sr & 2;
    cpu->c = sr & 1;
    if (cpu->pending || sr & M68_TRACE)
        cpu->deadline = 0;
}

// ---- Exceptions ----

void bs_m68_abort(bs_m68000 *cpu, bs_m68_vector vector, uint32_t address, int size, bool reading) {
    cpu->fault_size = size;
    cpu->fault_address = address;
    cpu->fault_reading = reading;
    longjmp(cpu->abort, (int)vector);
}

static bool is_intercepted(bs_m68000 *cpu, int vector) {
    return cpu->hooks.intercept && cpu->hooks.intercept(cpu->hooks.context, vector);
}

static void enter_exception(bs_m68000 *cpu) {
    uint16_t sr = bs_m68_sr(cpu);
    bs_m68_set_sr(cpu, (sr | M68_SUPERVISOR) & ~(uint32_t)M68_TRACE);
    cpu->stopped = false;
    m68_push(cpu, cpu->pc, 4);
    m68_push(cpu, sr, 2);
}

static void take_vector(bs_m68000 *cpu, int vector, int idle_cycles) {
    cpu->cycles += (unsigned)idle_cycles + 4;
    m68_jump(cpu, m68_read(cpu, (uint32_t)vector * 4, 4));
    m68_note_flow(cpu, M68_TOOK_EXCEPTION);
}

// An instruction that is refused is neither traced nor passed.
static bool is_refusal(int vector) {
    return vector == M68_ILLEGAL_INSTRUCTION || vector == M68_PRIVILEGE || vector == M68_LINE_A ||
           vector == M68_LINE_F;
}

void bs_m68_raise(bs_m68000 *cpu, int vector, int idle_cycles) {
    cpu->cycles -= 4;
    if (is_intercepted(cpu, vector))
        return;
    cpu->cycles += 4;
    if (is_refusal(vector))
        cpu->pc = cpu->instruction;
    enter_exception(cpu);
    take_vector(cpu, vector, idle_cycles);
    if (is_refusal(vector))
        longjmp(cpu->abort, 1);
}

static void take_fault(bs_m68000 *cpu, int vector) {
    if (is_intercepted(cpu, vector))
        return;
    cpu->halted = cpu->in_fault;
    cpu->in_fault = true;
    if (cpu->halted)
        return;
    uint32_t function = cpu->system & M68_SUPERVISOR ? 5 : 1;
    enter_exception(cpu);
    m68_push(cpu, cpu->opcode, 2);
    m68_push(cpu, cpu->fault_address, 4);
    m68_push(cpu, (cpu->opcode & 0xFFE0u) | (cpu->fault_reading ? 0x10 : 0) | function, 2);
    take_vector(cpu, vector, 10);
    cpu->in_fault = false;
}

static bool interrupt(bs_m68000 *cpu) {
    int level = 7;
    while (level && !(cpu->pending >> level & 1))
        level--;
    if (!level || (level < 7 && level <= (cpu->system & M68_LEVELS) >> 8))
        return false;
    cpu->pending &= (uint8_t) ~(1 << level);
    enter_exception(cpu);
    cpu->system = (uint16_t)((cpu->system & ~M68_LEVELS) | level << 8);
    take_vector(cpu, M68_AUTOVECTORS + level, 20);
    return true;
}

// ---- Instructions ----

M68_INLINE void move(bs_m68000 *cpu, bs_m68_decoded op) {
    uint32_t value = m68_test(cpu, m68_source(cpu, op), op.size), address = 0;
    if (op.modes[1] != M68_DATA_REGISTER) {
        address = m68_address(cpu, op.modes[1], op.registers[1], op.size);
        cpu->cycles -= op.modes[1] == M68_PREDECREMENT ? 2 : 0;
    }
    m68_store(cpu, op, address, value);
}

// A long result for a register takes two idle cycles, and two more unless a read from memory hides them.
M68_INLINE unsigned long_result_cycles(bs_m68_decoded op) {
    return op.modes[0] <= M68_ADDRESS_REGISTER || op.modes[0] >= M68_IMMEDIATE ? 4 : 2;
}

M68_INLINE void combine(bs_m68000 *cpu, bs_m68_decoded op) {
    uint32_t address, source = m68_source(cpu, op), value = m68_load(cpu, op, &address);
    if (op.size == 4 && op.modes[1] == M68_DATA_REGISTER)
        cpu->cycles += op.operation == M68_CMP ? 2 : long_result_cycles(op);
    switch (op.operation) {
    case M68_ADD: value = m68_add(cpu, value, source, false, op.size); break;
    case M68_SUB: value = m68_subtract(cpu, value, source, false, op.size); break;
    case M68_CMP: m68_subtract(cpu, value, source, false, op.size); return;
    case M68_AND: value = m68_test(cpu, value & source, op.size); break;
    case M68_OR: value = m68_test(cpu, value | source, op.size); break;
    default: value = m68_test(cpu, value ^ source, op.size);
    }
    if (op.operation <= M68_SUB)
        cpu->x = cpu->c;
    m68_store(cpu, op, address, value);
}

M68_INLINE void change_address(bs_m68000 *cpu, bs_m68_decoded op) {
    uint32_t source = m68_extend(m68_source(cpu, op), op.size), *address = &cpu->r[op.registers[1]];
    if (op.operation == M68_MOVEA) {
        *address = source;
    } else if (op.operation == M68_CMPA) {
        cpu->cycles += 2;
        m68_subtract(cpu, *address, source, false, 4);
    } else {
        cpu->cycles += op.size == 2 ? 4 : long_result_cycles(op);
        *address += op.operation == M68_ADDA ? source : -source;
    }
}

M68_INLINE void change(bs_m68000 *cpu, bs_m68_decoded op) {
    uint32_t address, value = m68_load(cpu, op, &address);
    if (op.operation == M68_NEG) {
        value = m68_subtract(cpu, 0, value, false, op.size);
        cpu->x = cpu->c;
    } else {
        value = m68_test(cpu,
                         op.operation == M68_CLR   ? 0
                         : op.operation == M68_NOT ? ~value
                                                   : value,
                         op.size);
    }
    if (op.operation == M68_TST)
        return;
    cpu->cycles += op.size == 4 && op.modes[1] == M68_DATA_REGISTER ? 2 : 0;
    m68_store(cpu, op, address, value);
}

M68_INLINE void branch(bs_m68000 *cpu, bs_m68_decoded op) {
    bool wide = !op.registers[1];
    uint32_t target =
        cpu->pc + (wide ? m68_extend(m68_word_at(cpu, cpu->pc), 2) : m68_extend(op.registers[1], 1));
    cpu->pc += wide ? 2 : 0;
    if (op.operation == M68_BSR) {
        m68_push(cpu, cpu->pc, 4);
        cpu->cycles += 6;
        m68_jump(cpu, target);
        m68_note_flow(cpu, M68_CALLED);
    } else if (m68_condition(cpu, op.condition)) {
        cpu->cycles += 6;
        m68_jump(cpu, target);
    } else {
        cpu->cycles += wide ? 8 : 4;
    }
}

M68_INLINE void count_down(bs_m68000 *cpu, bs_m68_decoded op) {
    uint32_t target = m68_address(cpu, M68_PC_DISPLACED, 0, 2), *counter = &cpu->r[op.registers[0]];
    if (m68_condition(cpu, op.condition)) {
        cpu->cycles += 4;
        return;
    }
    uint16_t left = (uint16_t)(*counter - 1);
    cpu->cycles += left == 0xFFFF ? 6 : 2;
    if (left != 0xFFFF || target & 1)
        m68_jump(cpu, target);
    *counter = (*counter & 0xFFFF0000) | left;
}

static void jump(bs_m68000 *cpu, bs_m68_decoded op) {
    int mode = op.modes[1];
    uint32_t target = m68_address(cpu, mode, op.registers[1], 4), next = cpu->pc;
    cpu->cycles += mode == M68_INDIRECT || m68_is_indexed(mode) ? 4 : mode == M68_LONG_ADDRESS ? 0 : 2;
    m68_jump(cpu, target);
    if (op.operation == M68_JSR) {
        m68_push(cpu, next, 4);
        m68_note_flow(cpu, M68_CALLED);
    }
}

M68_INLINE void return_from_call(bs_m68000 *cpu) {
    cpu->cycles += 4;
    m68_jump(cpu, m68_pop(cpu, 4));
    m68_note_flow(cpu, M68_RETURNED);
}

static uint32_t effective_address(bs_m68000 *cpu, int mode, int number) {
    cpu->cycles += m68_is_indexed(mode) ? 2 : 0;
    return m68_address(cpu, mode, number, 4) & (cpu->quirks ? M68_ADDRESS_MASK : UINT32_MAX);
}

static void move_many(bs_m68000 *cpu, bs_m68_decoded op) {
    bool loading = op.modes[1] == M68_LIST;
    int mode = op.modes[!loading], number = op.registers[!loading];
    bool stepping = mode == M68_POSTINCREMENT || mode == M68_PREDECREMENT;
    uint32_t list = m68_fetch(cpu),
             address = stepping ? cpu->r[number] : m68_address(cpu, mode, number, op.size);
    for (; list; list &= list - 1) {
        int bit = __builtin_ctz(list);
        if (mode == M68_PREDECREMENT)
            m68_write(cpu, address -= op.size, cpu->r[15 - bit], op.size);
        else if (loading)
            cpu->r[bit] = m68_extend(m68_read(cpu, address, op.size), op.size);
        else
            m68_write(cpu, address, cpu->r[bit], op.size);
        address += mode == M68_PREDECREMENT ? 0 : op.size;
    }
    // It reads one word too many.
    if (loading && address & 1)
        bs_m68_abort(cpu, M68_ADDRESS_ERROR, address, op.size, true);
    cpu->cycles += loading ? 4 : 0;
    if (stepping)
        cpu->r[number] = address;
}

// Each size gets its own copy of the code, in which the size is a constant.
#define BY_SIZE(code, action)                                                                                \
    case (code)*8 + 1: op.operation = (code), op.size = 1, action(cpu, op); break;                           \
    case (code)*8 + 2: op.operation = (code), op.size = 2, action(cpu, op); break;                           \
    case (code)*8 + 4: op.operation = (code), op.size = 4, action(cpu, op); break

M68_INLINE void execute(bs_m68000 *cpu) {
    cpu->instructions++;
    cpu->instruction = cpu->pc;
    cpu->opcode = (uint16_t)m68_fetch(cpu);
    bs_m68_decoded op = cpu->decoded[cpu->opcode];
    switch (op.operation * 8 + op.size) {
        BY_SIZE(M68_MOVE, move);
        BY_SIZE(M68_ADD, combine);
        BY_SIZE(M68_SUB, combine);
        BY_SIZE(M68_CMP, combine);
        BY_SIZE(M68_AND, combine);
        BY_SIZE(M68_OR, combine);
        BY_SIZE(M68_EOR, combine);
        BY_SIZE(M68_MOVEA, change_address);
        BY_SIZE(M68_ADDA, change_address);
        BY_SIZE(M68_SUBA, change_address);
        BY_SIZE(M68_CMPA, change_address);
        BY_SIZE(M68_NEG, change);
        BY_SIZE(M68_NOT, change);
        BY_SIZE(M68_CLR, change);
        BY_SIZE(M68_TST, change);
    case M68_MOVEQ * 8 + 4: cpu->r[op.registers[1]] = m68_test(cpu, m68_extend(op.registers[0], 1), 4); break;
    case M68_BRANCH * 8 + 2:
    case M68_BSR * 8 + 2: branch(cpu, op); break;
    case M68_DBCC * 8 + 2: count_down(cpu, op); break;
    case M68_JMP * 8 + 2:
    case M68_JSR * 8 + 2: jump(cpu, op); break;
    case M68_RTS * 8 + 2: return_from_call(cpu); break;
    case M68_LEA * 8 + 4:
        cpu->r[op.registers[1]] = effective_address(cpu, op.modes[0], op.registers[0]);
        break;
    case M68_PEA * 8 + 4: m68_push(cpu, effective_address(cpu, op.modes[1], op.registers[1]), 4); break;
    case M68_MOVEM * 8 + 2:
    case M68_MOVEM * 8 + 4: move_many(cpu, op); break;
    default: bs_m68_execute_rare(cpu, op);
    }
}

static __attribute__((noinline)) void run_to_deadline(bs_m68000 *cpu) {
    bool tracing = cpu->system & M68_TRACE;
    if (tracing)
        cpu->deadline = 0;
    if (cpu->pc & 1)
        bs_m68_abort(cpu, M68_ADDRESS_ERROR, cpu->pc, 0, true);
    do
        execute(cpu);
    while (cpu->instructions < cpu->deadline);
    if (tracing) {
        cpu->cycles += 4;
        bs_m68_raise(cpu, M68_TRACED, 6);
    }
}

static bool guarded(bs_m68000 *cpu, uint64_t count) {
    switch (setjmp(cpu->abort)) {
    case 0: break;
    case M68_BUS_ERROR: take_fault(cpu, M68_BUS_ERROR); return true;
    case M68_ADDRESS_ERROR: take_fault(cpu, M68_ADDRESS_ERROR); return true;
    default: return true;
    }
    bool interrupted = !cpu->halted && interrupt(cpu);
    cpu->deadline = cpu->instructions + count;
    if (count && !cpu->stopped && !cpu->halted)
        run_to_deadline(cpu);
    return interrupted;
}

void bs_m68_run(bs_m68000 *cpu, uint64_t count) {
    guarded(cpu, count);
}

bool bs_m68_take_interrupt(bs_m68000 *cpu) {
    return cpu->pending && guarded(cpu, 0);
}
