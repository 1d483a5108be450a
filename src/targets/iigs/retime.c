#include "targets/iigs/retime.h"

enum { A = 1, X = 2, Y = 4, D = 8, S = 16, SCREEN = 32, WIDTHS = 64 };
enum { LONGEST_GROUP = 4, FARTHEST = 16, ROUNDS = 3 };

typedef struct {
    bs_w65_line line;
    int cycles;     // but for the writes
    int written;    // bytes
    unsigned reads; // registers, and the screen
    unsigned changes;
} instruction;

static unsigned base_of(bs_w65_mode mode) {
    return mode == W65_SR                         ? S | SCREEN
           : mode == W65_DP                       ? D | SCREEN
           : mode == W65_ABSX || mode == W65_LNGX ? X | SCREEN
                                                  : 0;
}

static void describe_access(instruction *op, bs_w65_opcode opcode, int width) {
    op->reads |= base_of(opcode.mode);
    op->cycles = width + (opcode.mode == W65_IMM ? 1 : op->reads & X && opcode.mode != W65_DP ? 4 : 3);
}

static void describe_store(instruction *op, bs_w65_opcode opcode, unsigned source, int width) {
    bool push = opcode.mode == W65_IMP || opcode.mnemonic == W65_PEA;
    describe_access(op, opcode, 0);
    if (push)
        op->cycles = opcode.mnemonic == W65_PEA ? 3 : 2;
    else if (opcode.mnemonic == W65_TSB || opcode.mnemonic == W65_TRB)
        op->cycles += width + 1;
    op->reads |= source | (push ? S : 0);
    op->changes = SCREEN | (push ? S : 0);
    op->written = width;
}

static instruction describe(bs_w65_line line) {
    static const uint8_t transfers[W65_MNEMONIC_COUNT][2] = {
        [W65_TAX] = {A, X}, [W65_TAY] = {A, Y}, [W65_TXA] = {X, A}, [W65_TYA] = {Y, A},
        [W65_TCD] = {A, D}, [W65_TDC] = {D, A}, [W65_TCS] = {A, S}, [W65_TSC] = {S, A},
        [W65_TSX] = {S, X}, [W65_INC] = {A, A}, [W65_DEC] = {A, A},
    };
    bs_w65_opcode opcode = bs_w65_opcodes[line.opcode];
    int a_width = line.mode_flags & W65_SHORT_A ? 1 : 2,
        index_width = line.mode_flags & W65_SHORT_INDEX ? 1 : 2;
    instruction op = {.line = line,
                      .cycles = 2,
                      .reads = WIDTHS | transfers[opcode.mnemonic][0],
                      .changes = transfers[opcode.mnemonic][1]};
    switch (opcode.mnemonic) {
    case W65_PHA:
    case W65_STA:
    case W65_TSB:
    case W65_TRB: describe_store(&op, opcode, A, a_width); break;
    case W65_PHX:
    case W65_STX: describe_store(&op, opcode, X, index_width); break;
    case W65_PHY:
    case W65_STY: describe_store(&op, opcode, Y, index_width); break;
    case W65_PHD: describe_store(&op, opcode, D, 2); break;
    case W65_PEA: describe_store(&op, opcode, 0, 2); break;
    case W65_PHB: describe_store(&op, opcode, 0, 1); break;
    case W65_STZ: describe_store(&op, opcode, 0, a_width); break;
    case W65_LDX:
    case W65_LDY:
        describe_access(&op, opcode, index_width);
        op.changes = opcode.mnemonic == W65_LDX ? X : Y;
        break;
    case W65_LDA:
    case W65_AND:
    case W65_ORA:
    case W65_ADC:
        describe_access(&op, opcode, a_width);
        op.changes = A;
        break;
    case W65_PLA:
        op = (instruction){
            .line = line, .cycles = 3 + a_width, .reads = WIDTHS | S | SCREEN, .changes = A | S};
        break;
    case W65_REP:
    case W65_SEP: op = (instruction){.line = line, .cycles = 3, .reads = WIDTHS, .changes = WIDTHS}; break;
    default: break;
    }
    return op;
}

static bool is(const instruction *op, bs_w65_mnemonic mnemonic) {
    return bs_w65_opcodes[op->line.opcode].mnemonic == mnemonic;
}

// The cost of the wait that an instruction is part of, with `extra` more cycles in it.
static int32_t wait_cost(const instruction *ops, size_t count, size_t at, int extra,
                         const iigs_prices *prices) {
    while (at > 0 && !ops[at - 1].written)
        at--;
    for (; at < count; at++) {
        extra += ops[at].cycles;
        if (ops[at].written)
            return prices->wait[BS_MIN(extra, IIGS_LONGEST_WAIT - 1)];
    }
    return extra * prices->cycle;
}

// The addition that makes an address of what a TSC fetched. It can allow for pushes that come between.
static instruction *addition_after(instruction *ops, size_t count, size_t at) {
    if (!is(&ops[at], W65_TSC))
        return NULL;
    while (++at < count && !((ops[at].reads | ops[at].changes) & A))
        ;
    return at < count && is(&ops[at], W65_ADC) && ops[at].line.value > FARTHEST * 2 ? &ops[at] : NULL;
}

// Tries the group of instructions before each earlier store that it can pass, and moves it to the best.
static int32_t hoist(instruction *ops, size_t count, size_t first, size_t length, const iigs_prices *prices) {
    instruction group[LONGEST_GROUP], *addition = addition_after(ops, count, first);
    unsigned reads = 0, changes = 0;
    int cycles = 0, pushed = 0, best_pushed = 0;
    for (size_t i = 0; i < length; i++) {
        if (ops[first + i].written)
            return 0;
        reads |= ops[first + i].reads;
        changes |= ops[first + i].changes;
        cycles += ops[first + i].cycles;
    }
    bool follows_pushes = addition && length <= 2 && (length == 1 || addition == &ops[first + 1]);
    int32_t relief = wait_cost(ops, count, first, 0, prices) - wait_cost(ops, count, first, -cycles, prices),
            best = 0;
    size_t place = first;
    for (size_t at = first; at-- > 0 && first - at <= FARTHEST;) {
        bool allowed_for = follows_pushes && ops[at].written && ops[at].changes & S;
        if (ops[at].changes & (reads | changes) & ~(allowed_for ? (unsigned)S : 0) || ops[at].reads & changes)
            break;
        pushed += allowed_for ? ops[at].written : 0;
        int32_t gain = ops[at].written ? relief + wait_cost(ops, count, at, 0, prices) -
                                             wait_cost(ops, count, at, cycles, prices)
                                       : 0;
        if (gain > best) {
            best = gain;
            place = at;
            best_pushed = pushed;
        }
    }
    if (addition)
        addition->line.value -= best_pushed;
    memcpy(group, &ops[first], length * sizeof *ops);
    memmove(&ops[place + length], &ops[place], (first - place) * sizeof *ops);
    memcpy(&ops[place], group, length * sizeof *ops);
    return best;
}

int32_t bs_iigs_retime(bs_w65_code *code, const iigs_prices *prices) {
    size_t count = code->lines.count;
    instruction *ops = bs_alloc(count, sizeof *ops);
    for (size_t i = 0; i < count; i++)
        ops[i] = describe(code->lines.at[i]);
    int32_t saved = 0;
    for (int round = 0; round < ROUNDS; round++)
        for (size_t first = 0; first < count; first++)
            for (size_t length = 1; length <= LONGEST_GROUP && first + length <= count; length++)
                saved += hoist(ops, count, first, length, prices);
    for (size_t i = 0; i < count; i++)
        code->lines.at[i] = ops[i].line;
    free(ops);
    return saved;
}
