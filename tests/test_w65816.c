// The 65816's cycle counts against its data sheet, and the IIGS bus's timing. MAME checks the results.
#include "cpu/w65816_opcodes.h"
#include "machines/iigs/bus.h"
#include "support/support.h"

// From the data sheet's opcode matrix: 8-bit registers in native mode, no page crossed, no branch taken.
static const char base_cycles[] = "8684535632246465"
                                  "2557546624226475"
                                  "6684335642254465"
                                  "2557446624224475"
                                  "7624735632233465"
                                  "2557746624324475"
                                  "6664335642265465"
                                  "2557446624426475"
                                  "2644333622234445"
                                  "2657444625224555"
                                  "2624333622244445"
                                  "2557444624224445"
                                  "2634335622234465"
                                  "2557646624336475"
                                  "2634335622234465"
                                  "2557546624428475";

enum { CODE = 0x028000 };

static bs_iigs_bus *machine_with(const uint8_t *code, size_t size) {
    bs_iigs_bus *bus = bs_iigs_bus_new(3);
    memcpy(bs_iigs_memory(bus, CODE), code, size);
    bus->cpu.program_bank = CODE >> 16;
    bus->cpu.pc = CODE & 0xFFFF;
    bus->cpu.s = 0x0FFF;
    return bus;
}

static bool one_of(bs_w65_opcode op, const char *names) {
    return strstr(names, bs_w65_names[op.mnemonic]) != NULL;
}

// The data sheet's notes to the matrix.
static int expected_cycles(int opcode, uint8_t flags, bool unaligned_page) {
    bs_w65_opcode op = bs_w65_opcodes[opcode];
    int cycles = base_cycles[opcode] - '0';
    bool modifies = one_of(op, "ASL LSR ROL ROR INC DEC TSB TRB"),
         indexed = op.mode == W65_ABSX || op.mode == W65_ABSY || op.mode == W65_INDY;
    if (!(flags & W65_SHORT_A))
        cycles += one_of(op, "ADC AND BIT CMP EOR LDA ORA SBC STA STZ PHA PLA") ? 1
                  : modifies && op.mode != W65_ACC                              ? 2
                                                                                : 0;
    if (!(flags & W65_SHORT_INDEX))
        cycles += one_of(op, "CPX CPY LDX LDY STX STY PHX PHY PLX PLY") +
                  (indexed && !modifies && !one_of(op, "STA STZ"));
    return cycles + (unaligned_page && op.mode >= W65_DP && op.mode <= W65_FARY) +
           one_of(op, "BRA BPL BVC BCC BNE");
}

TEST(every_opcode_takes_the_cycles_of_the_data_sheet) {
    for (int opcode = 0; opcode < 256; opcode++)
        for (int variant = 0; variant < 8; variant++) {
            bs_iigs_bus *bus = machine_with((uint8_t[]){(uint8_t)opcode}, 1);
            uint8_t flags = bus->cpu.p = (uint8_t)((variant & 3) << 4);
            bus->cpu.d = (uint16_t)(variant >> 2);
            bs_w65_step(&bus->cpu);
            if ((int)bus->cycles != expected_cycles(opcode, flags, variant >> 2))
                fail_msg("opcode $%02X, P = $%02X, D = %d: %d cycles", opcode, flags, variant >> 2,
                         (int)bus->cycles);
            bs_iigs_bus_free(bus);
        }
}

static int cycles_of(const uint8_t *code, bool emulation) {
    bs_iigs_bus *bus = machine_with(code, 3);
    bus->cpu.p = W65_SHORT_A | W65_SHORT_INDEX;
    bus->cpu.emulation = emulation;
    bus->cpu.x = 1;
    bs_w65_step(&bus->cpu);
    int cycles = (int)bus->cycles;
    bs_iigs_bus_free(bus);
    return cycles;
}

TEST(crossing_a_page_costs_a_cycle_where_the_data_sheet_says) {
    assert_int_equal(cycles_of((uint8_t[]){0xBD, 0xFE, 0x10}, false), 4);
    assert_int_equal(cycles_of((uint8_t[]){0xBD, 0xFF, 0x10}, false), 5);
    assert_int_equal(cycles_of((uint8_t[]){0x80, 0xF0, 0}, false), 3);
    assert_int_equal(cycles_of((uint8_t[]){0x80, 0xF0, 0}, true), 4);
    assert_int_equal(cycles_of((uint8_t[]){0x00, 0, 0}, true), 7);
}

// Hundredths of a microsecond for each of a long run of one push.
static int time_of_push(const uint8_t *instruction, size_t size, uint8_t shadow) {
    enum { COUNT = 8000 };
    bs_iigs_bus *bus = machine_with(instruction, size);
    for (size_t i = 0; i < COUNT; i++)
        memcpy(bs_iigs_memory(bus, CODE) + i * size, instruction, size);
    bus->shadow = shadow;
    bus->state = IIGS_STATE_READ_BANK_1 | IIGS_STATE_WRITE_BANK_1;
    bus->cpu.s = 0x9CFF;
    bus->cpu.a = 0x1234;
    for (int i = 0; i < COUNT; i++)
        bs_w65_step(&bus->cpu);
    assert_int_equal(*bs_iigs_memory(bus, 0xE19CFF),
                     shadow & IIGS_SHADOW_NO_SCREEN ? 0 : *bs_iigs_memory(bus, 0x019CFF));
    assert_int_equal(*bs_iigs_memory(bus, 0x009CFF), 0);
    int time = (int)(bs_iigs_microseconds((double)bus->ticks) * 100 / COUNT + 0.5);
    bs_iigs_bus_free(bus);
    return time;
}

TEST(screen_writes_wait_for_the_slow_bus) {
    assert_int_equal(time_of_push((uint8_t[]){0x48}, 1, 0x17), 348);             // PHA
    assert_int_equal(time_of_push((uint8_t[]){0xF4, 0x34, 0x12}, 3, 0x17), 391); // PEA
    assert_int_equal(time_of_push((uint8_t[]){0xD4, 0x00}, 2, 0x17), 392);       // PEI
    // Unshadowed, four cycles of five ticks lose one tick in ten to refresh.
    assert_int_equal(time_of_push((uint8_t[]){0x48}, 1, 0x1F), 155);
}

RUN_TESTS(CASE(every_opcode_takes_the_cycles_of_the_data_sheet),
          CASE(crossing_a_page_costs_a_cycle_where_the_data_sheet_says),
          CASE(screen_writes_wait_for_the_slow_bus))
