// The 68000 against recorded single instructions, and what those leave out.
#include "cpu/m68000_disassemble.h"
#include "support/support.h"

#include <zlib.h>

static uint32_t number(const json_t *object, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(object, key));
}

static const char *register_key(int i) {
    static const char *const keys[] = {"d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7",
                                       "a0", "a1", "a2", "a3", "a4", "a5", "a6"};
    return keys[i];
}

static uint32_t pair(const json_t *ram, size_t i, size_t part) {
    return (uint32_t)json_integer_value(json_array_get(json_array_get(ram, i), part));
}

static void set_up(bs_m68000 *cpu, const json_t *state) {
    const json_t *ram = json_object_get(state, "ram");
    for (size_t i = 0; i < json_array_size(ram); i++)
        bs_m68_poke(cpu, pair(ram, i, 0), pair(ram, i, 1), 1);
    for (int i = 0; i < M68_SP; i++)
        cpu->r[i] = number(state, register_key(i));
    bs_m68_set_sr(cpu, M68_SUPERVISOR);
    cpu->r[M68_SP] = number(state, "ssp");
    cpu->other_sp = number(state, "usp");
    bs_m68_set_sr(cpu, number(state, "sr"));
    cpu->pc = number(state, "pc") - 4;
    cpu->cycles = 0;
    cpu->stopped = false;
}

static const char *difference(const bs_m68000 *cpu, const json_t *state, uint32_t cycles) {
    const json_t *ram = json_object_get(state, "ram");
    bool supervisor = cpu->system & M68_SUPERVISOR;
    for (int i = 0; i < M68_SP; i++)
        if (cpu->r[i] != number(state, register_key(i)))
            return register_key(i);
    for (size_t i = 0; i < json_array_size(ram); i++)
        if (bs_m68_peek(cpu, pair(ram, i, 0), 1) != pair(ram, i, 1))
            return "memory";
    if (cpu->r[M68_SP] != number(state, supervisor ? "ssp" : "usp") ||
        cpu->other_sp != number(state, supervisor ? "usp" : "ssp"))
        return "a stack pointer";
    if (bs_m68_sr(cpu) != number(state, "sr"))
        return text("SR %04X, not %04X", bs_m68_sr(cpu), number(state, "sr"));
    // A stopped processor has not refilled its prefetch queue.
    if (cpu->pc + (cpu->stopped ? 0 : 4) != number(state, "pc"))
        return text("PC %X, not %X", cpu->pc + 4, number(state, "pc"));
    return cpu->cycles == cycles ? NULL : text("%d cycles, not %u", (int)cpu->cycles, cycles);
}

// A recording ends before the trace exception that would follow.
static bool decline_trace(void *context, int vector) {
    (void)context;
    return vector == M68_TRACED;
}

TEST(every_recorded_case_passes) {
    gzFile cases = gzopen(corpus("cpu/m68000/cases.jsonl.gz"), "rb");
    bs_m68000 *cpu = bs_m68_new();
    cpu->hooks.intercept = decline_trace;
    static char line[1 << 16];
    int count = 0, failed = 0;
    for (; gzgets(cases, line, sizeof line); count++) {
        json_t *test = json_loads(line, 0, NULL), *after = json_object_get(test, "final");
        set_up(cpu, json_object_get(test, "initial"));
        bs_m68_run(cpu, 1);
        bool taken =
            cpu->pc + 4 == number(after, "pc") && cpu->pc == bs_m68_peek(cpu, 4 * M68_ADDRESS_ERROR, 4);
        const char *wrong = !json_is_true(json_object_get(test, "address_error"))
                                ? difference(cpu, after, number(test, "length"))
                            : taken ? NULL
                                    : "no address error";
        if (wrong && failed++ < 40)
            print_error("%s: %s\n", json_string_value(json_object_get(test, "name")), wrong);
        const json_t *used = json_object_get(after, "ram");
        for (size_t i = 0; i < json_array_size(used); i++)
            bs_m68_poke(cpu, pair(used, i, 0), 0, 1);
        json_decref(test);
    }
    gzclose(cases);
    bs_m68_free(cpu);
    assert_int_equal(count, 12500);
    assert_int_equal(failed, 0);
}

enum { START = 0x1000, STACK = 0x8000, HANDLERS = 0x4000 };

// Vector n leads to a NOP at HANDLERS + 16n.
static bs_m68000 *with_code(uint32_t first, uint32_t second) {
    bs_m68000 *cpu = bs_m68_new();
    for (uint32_t vector = 2; vector < 48; vector++) {
        bs_m68_poke(cpu, 4 * vector, HANDLERS + 16 * vector, 4);
        bs_m68_poke(cpu, HANDLERS + 16 * vector, 0x4E71, 2);
    }
    bs_m68_poke(cpu, START, first << 16 | second, 4);
    cpu->pc = START;
    cpu->r[M68_SP] = STACK;
    return cpu;
}

static void assert_entered(const bs_m68000 *cpu, uint32_t vector, uint32_t sr, uint32_t from, int cycles) {
    assert_int_equal(cpu->pc, HANDLERS + 16 * vector);
    assert_int_equal(bs_m68_peek(cpu, STACK - 6, 2), sr);
    assert_int_equal(bs_m68_peek(cpu, STACK - 4, 4), from);
    assert_int_equal(cpu->cycles, cycles);
}

TEST(interrupts_respect_the_mask_and_wake_a_stop) {
    bs_m68000 *cpu = with_code(0x4E72, 0x2300); // STOP #$2300
    bs_m68_run(cpu, 5);
    cpu->pending = 1 << 3;
    assert_false(bs_m68_take_interrupt(cpu));
    assert_true(cpu->stopped);
    cpu->pending |= 1 << 5;
    assert_true(bs_m68_take_interrupt(cpu));
    assert_entered(cpu, M68_AUTOVECTORS + 5, 0x2300, START + 4, 4 + 44);
    assert_int_equal(bs_m68_sr(cpu), 0x2500);
    assert_int_equal(cpu->pending, 1 << 3);
    bs_m68_set_sr(cpu, 0x2700);
    cpu->pending = 1 << 7;
    assert_true(bs_m68_take_interrupt(cpu));
    bs_m68_free(cpu);
}

TEST(trace_trapv_and_tas) {
    bs_m68000 *cpu = with_code(0x4E71, 0);
    bs_m68_set_sr(cpu, 0xA000);
    bs_m68_run(cpu, 9);
    assert_entered(cpu, M68_TRACED, 0xA000, START + 2, 4 + 34);
    bs_m68_free(cpu);

    cpu = with_code(0x4E76, 0x4E76);
    bs_m68_run(cpu, 1);
    cpu->v = true;
    bs_m68_run(cpu, 1);
    assert_entered(cpu, M68_OVERFLOWED, 0x2002, START + 4, 4 + 34);
    bs_m68_free(cpu);

    cpu = with_code(0x4AD7, 0); // TAS (A7)
    bs_m68_run(cpu, 1);
    assert_true(cpu->z && cpu->cycles == 14 && bs_m68_peek(cpu, STACK, 1) == 0x80);
    bs_m68_free(cpu);
}

TEST(a_fault_within_a_fault_halts) {
    bs_m68000 *cpu = with_code(0x4E40, 0); // TRAP #0
    cpu->r[M68_SP] = STACK + 1;
    bs_m68_run(cpu, 9);
    assert_true(cpu->halted);
    bs_m68_free(cpu);
}

TEST(quirks_change_only_what_is_listed) {
    static const struct {
        uint32_t opcode, d0, d1, ccr;
        int result_register;
        uint32_t result[2], flags[2]; // without quirks, and with
    } cases[] = {
        {0xC1C1, 2, 3, 0x02, 0, {6, 6}, {0x00, 0x02}},                    // MULS D1,D0
        {0x80C1, 0x20000, 1, 0x01, 0, {0x20000, 0x20000}, {0x0A, 0x03}},  // DIVU D1,D0
        {0x43D0, 0, 0, 0x00, M68_A0 + 1, {0xFFFFFFFE, 0xFFFFFE}, {0, 0}}, // LEA (A0),A1
        {0xC101, 0x15, 0x27, 0x00, 0, {0x42, 0x42}, {0x00, 0x0A}},        // ABCD D1,D0
        {0xE3A0, 2, 32, 0x00, 0, {0, 0}, {0x06, 0x04}},                   // ASL.L D1,D0
        {0x4E5F, 0, 0, 0x00, M68_SP, {0, 4}, {0, 0}},                     // UNLK A7
    };
    for (size_t i = 0; i < 2 * BS_COUNT(cases); i++) {
        bs_m68000 *cpu = with_code(cases[i / 2].opcode, 0);
        cpu->quirks = i % 2;
        cpu->r[0] = cases[i / 2].d0;
        cpu->r[1] = cases[i / 2].d1;
        cpu->r[M68_A0] = 0xFFFFFFFE;
        bs_m68_set_sr(cpu, M68_SUPERVISOR | cases[i / 2].ccr);
        bs_m68_run(cpu, 1);
        assert_int_equal(cpu->r[cases[i / 2].result_register], cases[i / 2].result[i % 2]);
        assert_int_equal(bs_m68_sr(cpu) & 0x1F, cases[i / 2].flags[i % 2]);
        bs_m68_free(cpu);
    }
}

RUN_TESTS(CASE(every_recorded_case_passes), CASE(interrupts_respect_the_mask_and_wake_a_stop),
          CASE(trace_trapv_and_tas), CASE(a_fault_within_a_fault_halts),
          CASE(quirks_change_only_what_is_listed))
