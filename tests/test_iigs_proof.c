// The proof must notice wrong code, in a routine and in all that leads to one.
#include "support/options.h"
#include "support/support.h"
#include "targets/iigs/harness.h"

typedef struct {
    bs_strings inputs;
    bs_settings settings;
    bs_request request;
    iigs_build *build;
} compilation;

static void start(compilation *work, const char *words) {
    bs_diagnostics diagnostics = {0};
    *work = (compilation){.request = {&work->inputs, &work->settings, .effort = 1, .workers.threads = 1}};
    parse_words(words, &work->settings, &work->inputs);
    work->build = (iigs_build *)bs_build_raster(&bs_iigs_back_end, &work->request, &diagnostics);
    if (!work->build)
        fail_msg("%s", diagnostics.error);
    bs_diagnostics_free(&diagnostics);
}

static void finish(compilation *work) {
    bs_raster_build_free(&work->build->raster);
    bs_settings_free(&work->settings);
    bs_strings_free(&work->inputs);
}

// The complaint, or NULL.
static const char *prove(const compilation *work) {
    bs_result result = {0};
    bs_diagnostics diagnostics = {0};
    bool proved = bs_prove_raster(&work->build->raster, &result, &diagnostics);
    assert_int_equal(diagnostics.status, proved ? BS_OK : BS_CHECK_FAILED);
    const char *complaint = proved ? NULL : text("%s", diagnostics.error);
    bs_result_free(&result);
    bs_diagnostics_free(&diagnostics);
    return complaint;
}

static uint8_t *code_of(compilation *work, const char *symbol) {
    bs_w65_program *program = &work->build->program;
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
    BS_EACH(const bs_w65_line, line, work.build->program.pieces.at->code.lines) {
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
    expect_complaint("\xAA\xA9\x12\x35\x9D\x00\x00\x6B", 8, "the pixel (3, 0) of its box is $5, not $4");
    expect_complaint(DRAW_DOT "\x9D\x02\x00\x6B", 11, "writes $12 to $012002");
    expect_complaint(DRAW_DOT "\x4B\xAB\x6B", 10, "B = $02");
    expect_complaint(DRAW_DOT "\xE2\x10\x6B", 10, "it returns with");
    expect_complaint("\x58" DRAW_DOT "\x78\x6B", 10, "interrupts enabled");
    expect_complaint(DRAW_DOT "\x80\xFE", 9, "does not return");
}

static void expect_spoilt_word_to_fail(const char *words, const char *table, int first, int count) {
    compilation work;
    start(&work, words);
    assert_null(prove(&work));
    uint8_t *entries = code_of(&work, table) + 2 * first;
    for (int i = 0; i < count; i++) {
        uint8_t saved[2];
        memcpy(saved, &entries[2 * i], 2);
        memcpy(&entries[2 * i], &entries[2 * ((i + 1) % count)], 2);
        if (!prove(&work))
            fail_msg("%s: the proof passed with entry %d of %s spoilt", words, first + i, table);
        memcpy(&entries[2 * i], saved, 2);
    }
    finish(&work);
}

TEST(a_wrong_entry_in_any_table_fails_the_proof) {
    save_sprite("sheet.png", "12.345...12. .6.7.8....6.", true);
    expect_spoilt_word_to_fail("sheet.png frame=3x2 erase=9 clip clip-rows", "sheet_rows_erase_table", 0, 4);
    expect_spoilt_word_to_fail("sheet.png frame=3x2 erase=9 clip", "sheet_clip_table", 0, 4);
    expect_spoilt_word_to_fail("sheet.png frame=3x2 aligned", "sheet_draw_table", 0, 3);
    expect_spoilt_word_to_fail("sheet.png frame=3x2 calling=mrsprite", "sheet_draw_table", 0, 4);
    expect_spoilt_word_to_fail("sheet.png frame=3x2 syntax=binary org=0x02FFC0", "sheet_draw_table", 0, 4);
    expect_spoilt_word_to_fail("sheet.png frame=3x2 font characters=ABCD", "sheet_glyphs", 'A', 3);
    expect_spoilt_word_to_fail("sheet.png frame=6x2 background=0 move=1,0", "sheet_move_table", 4, 2);
}

TEST(a_wrong_printer_fails_the_proof) {
    compilation work;
    save_sprite("sheet.png", "12.345...12. .6.7.8....6.", true);
    start(&work, "sheet.png frame=3x2 font characters=ABCD");
    uint8_t *advance = memmem(code_of(&work, "sheet_print_on"), 8, "\x69\x03\x00", 3); // ADC #3
    assert_non_null(advance);
    advance[1] = 2;
    assert_non_null(prove(&work));
    finish(&work);
}

// A glyph of odd width shares a byte with the one before it, which is then not the background.
TEST(narrow_glyphs_on_a_known_background_leave_their_neighbours_whole) {
    compilation work;
    save_sprite("sheet.png", "123456789ABC 123456789ABC", true);
    start(&work, "sheet.png frame=3x2 font characters=ABCD background=0 erase=0");
    assert_null(prove(&work));
    finish(&work);
}

// Puts `source` in the harness's spare bank, with the program's symbols known to it.
static uint32_t load_caller(iigs_harness *harness, const char *source) {
    bs_w65_code code = {0};
    bs_w65_write(&code, "%s", source);
    bs_buffer bytes = bs_w65_assemble(&code, harness->spare_bank, &harness->build->program);
    memcpy(bs_iigs_memory(harness->bus, harness->spare_bank), bytes.data, bytes.size);
    bs_buffer_free(&bytes);
    return harness->spare_bank;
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
    iigs_harness *harness = (iigs_harness *)bs_open_harness(&work.build->raster);
    bs_iigs_bus *bus = harness->bus;
    uint32_t entry = load_caller(
        harness, "jsl >blit_begin\n cld\n lda #$2000\n clc\n jsl >ship_draw\n ldx #77\n jsl >blit_breathe\n"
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
    bs_close_harness(&harness->shared);
    finish(&work);
}

RUN_TESTS(CASE(removing_any_one_instruction_fails_the_proof), CASE(the_proof_names_what_went_wrong),
          CASE(a_wrong_entry_in_any_table_fails_the_proof), CASE(a_wrong_printer_fails_the_proof),
          CASE(narrow_glyphs_on_a_known_background_leave_their_neighbours_whole),
          CASE(an_interrupt_waits_for_blit_breathe_and_meets_the_callers_stack))
