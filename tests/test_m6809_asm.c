// The 6809's assembler and disassembler. test_vectrex_mame.c holds them, and the processor, against MAME's.
#include "asm/vectrex/dialect.h"
#include "cpu/m6809.h"
#include "cpu/m6809_disassemble.h"
#include "support/support.h"

// The bytes in hex, or the error.
static const char *assembled(const char *source) {
    bs_assembly assembly;
    bs_buffer image = {0}, hex = {0};
    bs_diagnostics diagnostics = {0};
    if (bs_assemble(&bs_vectrex_dialect, &(bs_source){"test.asm", source}, &assembly, &diagnostics))
        bs_vectrex_dialect.write_image(&assembly, "test.asm", &image, &diagnostics);
    for (size_t i = 0; i < image.size; i++)
        bs_buffer_printf(&hex, "%02X", image.data[i]);
    const char *result = text("%s", diagnostics.error ? diagnostics.error : bs_buffer_text(&hex));
    bs_assembly_free(&assembly);
    bs_diagnostics_free(&diagnostics);
    bs_buffer_free(&image);
    bs_buffer_free(&hex);
    return result;
}

TEST(source_gives_its_bytes) {
    static const char *const cases[][2] = {
        {" LDA #$12 ; a comment\n* another\n ldb #'A\n ldx #-2", "8612C6418EFFFE"},
        {" lda $12\n lda $1234\n lda >$12\n lda <$1234", "9612B61234B600129634"},
        {" setdp $D0\n sta $D001\n sta $01", "9701B70001"},
        {" setdp $D0\n sta later\nlater equ $D001", "9701"},
        {" lda ,x\n lda 0,x\n lda -16,y\n lda 16,u\n lda 128,s\n lda [5,y]",
         "A684A684A630A6C810A6E90080A6B805"},
        {" lda ,x+\n lda ,--y\n lda [,u++]\n lda b,s\n lda [$1234]", "A680A6A3A6D1A6E5A69F1234"},
        {"here leax here,pcr\n leay far,pcr\n rmb 200\nfar", "308CFD318D00C8"},
        {" org $10\n bra *\n beq *-2\n ldx #*\n fdb *,*", "20FE27FC8E001400170017"},
        {" pshs d,x,u,pc\n pulu s,cc\n tfr a,dp\n exg x,y", "34D637411F8B1E12"},
        {" bhs 1F\n1 lblo 1B\n lsla", "24001025FFFC48"},
        {"one\n.loop bra .loop\ntwo\n nop\n.loop bra .loop\nback@ bra back@", "20FE1220FE20FE"},
        {" fcb 1,%101,$F\n fdb 2+3*4\n fcc \"a;b\"\n fcs /hi/\n fcn \"z\"\n rzb 1\n fill 7,2",
         "01050F000E613B6268E97A00000707"},
        {"wait macro\n ldb #\\1\nagain@ decb\n bne again@\n endm\n wait 3\n wait 4", "C6035A26FDC6045A26FD"},
        {"n set 1\n ifeq n-1\n fcb 1\n else\n fcb 2\n endc\n ifndef m\n fcb 3\n endif\n end\n fcb 4", "0103"},
    };
    succeed("mkdir -p '%s/seeds'", BUILD_DIR);
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        assert_string_equal(assembled(cases[i][0]), cases[i][1]);
        write_text(text("%s/seeds/6809-%zu", BUILD_DIR, i), cases[i][0]); // for the fuzzer
    }
}

TEST(a_mistake_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {" nop\n sta #1", "test.asm:2"},
        {" sta #1", "cannot take an immediate"},
        {" lda #256", "the value"},
        {" bra far\n rmb 128\nfar", "Use LBRA"},
        {" lda [,x+]", "steps by two"},
        {" pshs s", "not the stack's own"},
        {" leax $1234", "indexed address"},
        {" lda 1,q", "index register"},
        {" bra 1F", "no label 1 after"},
        {" jmp nowhere", "nowhere"},
        {" nop\n org 0\n nop", "written twice"},
        {" nop\n org $C880\n fcb 0", "reserve room with RMB"},
    };
    for (size_t i = 0; i < BS_COUNT(cases); i++)
        assert_contains(assembled(cases[i][0]), cases[i][1]);
}

TEST(the_command_writes_a_cartridge_and_its_labels) {
    write_text("a b.asm", "\xEF\xBB\xBF include \"part.inc\"\r\nstart rts\r\n");
    write_text("part.inc", " nop\n");
    succeed("blitsmith asm 'a b.asm' -o out.vec");
    assert_string_equal(read_text("out.vec"), "\x12\x39");
    assert_contains(read_text("out.sym"), "start");
}

static uint8_t read_code(void *context, uint16_t address) {
    return address >= 0x4000 && address < 0x4000 + M6809_LONGEST
               ? ((const uint8_t *)context)[address - 0x4000]
               : 0;
}

static void write_nothing(void *context, uint16_t address, uint8_t value) {
    (void)context, (void)address, (void)value;
}

TEST(what_runs_is_what_disassembles_and_assembles_again) {
    bs_random random = {6809};
    int defined = 0;
    for (int round = rounds(4000, 200000); round--;) {
        uint8_t bytes[M6809_LONGEST];
        char first[M6809_TEXT_SIZE], second[M6809_TEXT_SIZE];
        bs_random_fill(&random, bytes, sizeof bytes);
        bytes[0] = round % 4 ? bytes[0] : 0x10 + bytes[0] % 2;
        int length = bs_m6809_disassemble(bytes, 0x4000, first);
        bs_m6809 cpu = {.pc = 0x4000, .read = read_code, .write = write_nothing, .context = bytes};
        assert_int_equal(bs_m6809_step(&cpu), length > 0);
        if (!length)
            continue;
        const char *hex = assembled(text(" org $4000\n %s", first));
        assert_int_equal(strlen(hex), 2 * length);
        for (size_t i = 0; i < (size_t)length; i++)
            bytes[i] = (uint8_t)strtol((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
        bs_m6809_disassemble(bytes, 0x4000, second);
        assert_string_equal(first, second);
        defined++;
    }
    assert_true(defined > 2000);
}

RUN_TESTS(CASE(source_gives_its_bytes), CASE(a_mistake_is_named_with_its_line),
          CASE(the_command_writes_a_cartridge_and_its_labels),
          CASE(what_runs_is_what_disassembles_and_assembles_again))
