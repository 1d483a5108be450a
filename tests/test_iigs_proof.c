// The proof must notice wrong code, and the parts that it does not run must work too.
#include "support/options.h"
#include "support/support.h"
#include "targets/iigs/trial.h"

typedef struct {
    bs_strings inputs;
    bs_settings settings;
    bs_request request;
    iigs_build build;
} compilation;

static void start(compilation *work, const char *words) {
    bs_diagnostics diagnostics = {0};
    *work = (compilation){.request = {&work->inputs, &work->settings, .effort = 1, .workers.threads = 1}};
    parse_words(words, &work->settings, &work->inputs);
    if (!bs_iigs_build(&work->build, &work->request, &diagnostics))
        fail_msg("%s", diagnostics.error);
}

static void finish(compilation *work) {
    bs_iigs_build_free(&work->build);
    bs_settings_free(&work->settings);
    bs_strings_free(&work->inputs);
}

// The complaint, or NULL.
static const char *prove(const compilation *work) {
    bs_result result = {0};
    bs_diagnostics diagnostics = {0};
    bool proved = bs_iigs_prove(&work->build, &result, &diagnostics);
    assert_int_equal(diagnostics.status, proved ? BS_OK : BS_CHECK_FAILED);
    const char *complaint = proved ? NULL : text("%s", diagnostics.error);
    bs_result_free(&result);
    bs_diagnostics_free(&diagnostics);
    return complaint;
}

static uint8_t *code_of(compilation *work, const char *symbol) {
    bs_w65_program *program = &work->build.program;
    return program->image.data + bs_w65_symbol_value(program, symbol) - program->origin;
}

static const char ship[] = "...1234567.. ..1F000F2345 .12345678.9. 123456789ABC ..0......F..";

TEST(removing_any_one_instruction_fails_the_proof) {
    compilation work;
    save_sprite("ship.png", ship, true);
    start(&work, "ship.png aligned");
    assert_null(prove(&work));
    uint8_t *instruction = code_of(&work, "ship_draw"), saved[4];
    int spoilt = 0;
    BS_EACH(const bs_w65_line, line, work.build.program.pieces.at->code.lines) {
        if (!line->size)
            continue;
        memcpy(saved, instruction, line->size);
        memset(instruction, 0xEA, line->size); // NOP
        if (!prove(&work))
            fail_msg("the proof passed without instruction %d, opcode $%02X", spoilt, line->opcode);
        memcpy(instruction, saved, line->size);
        instruction += line->size;
        spoilt++;
    }
    assert_true(spoilt > 30);
    finish(&work);
}

static void expect_complaint(const char *code, size_t size, const char *complaint) {
    compilation work;
    start(&work, "dot.png");
    memcpy(code_of(&work, "dot_draw"), code, size);
    const char *actual = prove(&work);
    assert_non_null(actual);
    assert_contains(actual, complaint);
    finish(&work);
}

#define DRAW_DOT "\xAA\xA9\x12\x34\x9D\x00\x00" // TAX, LDA #$3412, STA 0,X

TEST(the_proof_names_what_went_wrong) {
    save_sprite("dot.png", "1234", true);
    expect_complaint("\xAA\xA9\x12\x35\x9D\x00\x00\x6B", 8, "row 0, byte 1 of its box is $35, not $34");
    expect_complaint(DRAW_DOT "\x9D\x02\x00\x6B", 11, "writes $12 to $012002");
    expect_complaint(DRAW_DOT "\x4B\xAB\x6B", 10, "B = $02");
    expect_complaint(DRAW_DOT "\xE2\x10\x6B", 10, "it returns with");
    expect_complaint("\x58" DRAW_DOT "\x78\x6B", 10, "interrupts enabled");
    expect_complaint(DRAW_DOT "\x80\xFE", 9, "does not return");
}

// Puts `source` in the rig's spare bank, with the program's symbols known to it.
static uint32_t load_caller(iigs_rig *rig, const char *source) {
    bs_w65_code code = {0};
    bs_w65_write(&code, "%s", source);
    bs_buffer bytes = bs_w65_assemble(&code, rig->spare_bank, &rig->build->program);
    memcpy(bs_iigs_memory(rig->bus, rig->spare_bank), bytes.data, bytes.size);
    bs_buffer_free(&bytes);
    return rig->spare_bank;
}

static void check_tables(const char *words) {
    compilation work;
    start(&work, words);
    iigs_rig *rig = bs_iigs_rig_new(&work.build);
    bool standalone = work.build.options.mr_sprite;
    BS_EACH(const iigs_routine, routine, work.build.routines) {
        int index = bs_iigs_frame_number(routine) * work.build.options.phases + routine->phase;
        const char *source =
            text("%s #%d\n jml >sheet_%s_any", standalone ? "lda" : "ldx", standalone ? index : 2 * index,
                 bs_iigs_kind(routine->action, routine->style));
        iigs_trial trial = {routine, load_caller(rig, source), 0, standalone, .window = {0, 0, 160, 200}, -1};
        if (!bs_iigs_run_trial(rig, &trial, &(iigs_timing){0}))
            fail_msg("%s: %s", routine->name, rig->fault);
    }
    bs_iigs_rig_free(rig);
    finish(&work);
}

TEST(tables_lead_to_the_routine_of_each_frame_and_phase) {
    save_sprite("sheet.png", "12.345...12. .6.7.8....6.", true);
    check_tables("sheet.png frame=3x2 erase=9 clip clip-rows");
    check_tables("sheet.png frame=3x2 aligned");
    check_tables("sheet.png frame=3x2 calling=mrsprite");
    check_tables("sheet.png frame=3x2 syntax=binary org=0x02FFC0");
}

enum { HANDLER = 0x0300, SEEN = 0x0310 };

static uint8_t read_vector(void *context, uint32_t address) {
    bs_iigs_bus *bus = context;
    bus->cpu.irq = false;
    return (uint8_t)(address & 1 ? HANDLER >> 8 : HANDLER & 0xFF);
}

TEST(an_interrupt_waits_for_blit_breathe_and_meets_the_callers_stack) {
    compilation work;
    save_sprite("ship.png", ship, true);
    start(&work, "ship.png");
    iigs_rig *rig = bs_iigs_rig_new(&work.build);
    bs_iigs_bus *bus = rig->bus;
    uint32_t entry = load_caller(
        rig, "jsl >blit_begin\n cld\n lda #$2000\n clc\n jsl >ship_draw\n ldx #77\n jsl >blit_breathe\n"
             "stx |$0400\n lda #$4000\n clc\n jsl >ship_draw\n jsl >blit_end\n stp");
    memcpy(bs_iigs_memory(bus, HANDLER), "\x3B\x8F\x10\x03\x00\x40", 6); // TSC, STA SEEN, RTI
    bus->devices = (bs_iigs_devices){read_vector, .context = bus};
    bus->cpu = (bs_w65816){.s = 0x0FFF, .program_bank = (uint8_t)(entry >> 16), .bus = bus->cpu.bus};
    for (bool raised = false; !bus->cpu.stopped && bus->cycles < 10000; bs_w65_step(&bus->cpu))
        if (!raised && bus->cpu.s > IIGS_SCREEN)
            raised = bus->cpu.irq = true;
    assert_true(bus->cpu.stopped);
    assert_int_equal(*bs_iigs_memory(bus, SEEN + 1), 0x0F);
    assert_int_equal(*bs_iigs_memory(bus, 0x010400), 77);
    assert_int_equal(*bs_iigs_memory(bus, 0xE12002), 0x23);
    assert_memory_equal(bs_iigs_memory(bus, 0xE12000), bs_iigs_memory(bus, 0xE14000), 800);
    assert_int_equal(bus->cpu.s, 0x0FFF);
    assert_false(bus->cpu.p & W65_NO_IRQ);
    bs_iigs_rig_free(rig);
    finish(&work);
}

RUN_TESTS(CASE(removing_any_one_instruction_fails_the_proof), CASE(the_proof_names_what_went_wrong),
          CASE(tables_lead_to_the_routine_of_each_frame_and_phase),
          CASE(an_interrupt_waits_for_blit_breathe_and_meets_the_callers_stack))
